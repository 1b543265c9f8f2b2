"""What a parameter makes of text that has a field to itself."""

import pytest

from rules.core.commands.roster import NAME
from rules.core.commands.sheet import SIDE
from rules.core.syntax.common import COPIES, GROUP, ROLL, WHO
from rules.core.syntax.param import Scope


@pytest.mark.parametrize(
    ("param", "text", "value"),
    [
        (NAME, 'Bo, "the Bold', 'Bo, "the Bold'),
        (WHO, "Ann, Jr", 2),
        (GROUP, 'Bob, "Ann, Jr"', (1, 2)),
        (SIDE, '"partu"', "partu"),
        (COPIES, "×3", 3),
        (ROLL, "3 4.5, ?", (3, 4, 5, None)),
    ],
)
def test_quotes_and_commas_are_syntax_only_where_the_value_needs_them(new_table, param, text, value):
    state = new_table("plain", 'add Bob\nadd "Ann, Jr"').session.state
    assert param.parse(param.token_in_field(text), Scope(state)) == value
