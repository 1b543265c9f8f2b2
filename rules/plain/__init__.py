"""Any other game: initiative, health and conditions, with no budgets, checks or attacks."""

from rules.core.commands import action_table, rule_table
from rules.core.commands.misc import act_row
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import System, Vocabulary
from rules.core.protocol.views import Row
from rules.core.syntax.common import BY, FORCE, FREE
from rules.text import msg

DEFAULT_HP = 10

_VOCABULARY = Vocabulary()
_RULES = rule_table()
_ACT = act_row(lambda state, command: Plan(label=f"text:{command.args['text']}"), (BY, FORCE, FREE))

SYSTEM = System(
    id="plain",
    title=msg("Plain"),
    about=msg("any other game: initiative, hit points and conditions"),
    actions=action_table([_ACT], _VOCABULARY, _RULES),
    house_rules=_RULES,
    vocabulary=_VOCABULARY,
    max_hp=lambda fields: DEFAULT_HP,
    initiative=lambda rules, who: (-who.fields.get("init", 0),),
    figures=lambda state, who: {"movement": None},
    status_lines=lambda state, who: [Row(msg("Initiative"), who.fields.get("init", 0))],
)
