"""Any other game: initiative, health and conditions, with no budgets, checks or attacks."""

from rules.core.commands.items import CAMP, MAKE_CAMP, item_row
from rules.core.commands.misc import act_row
from rules.core.commands.sheet import initiative_text, typed_initiative
from rules.core.commands.table import action_table, rule_table
from rules.core.display.sheet_parts import item_section
from rules.core.mechanics.order import in_rounds
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Item
from rules.core.model.state import State
from rules.core.protocol.sheet import Sheet
from rules.core.protocol.system import Hooks, System, Views, Vocabulary
from rules.core.protocol.views import Row
from rules.core.syntax.common import BY, FORCE, FREE
from rules.text import msg

DEFAULT_HP = 10

_VOCABULARY = Vocabulary()
_HOUSE_RULES = rule_table()
_ENTRY_KINDS = (Item,)
_ROWS = (item_row(), MAKE_CAMP, act_row(lambda state, command: 0, (BY, FORCE, FREE)))


def _initiative(state: State, who: Combatant) -> tuple[Row]:
    return (Row(msg("Initiative"), initiative_text(who, 0)),)


SYSTEM = System(
    id="plain",
    title=msg("Plain"),
    about=msg("any other game: initiative, hit points and conditions"),
    actions=action_table(_ROWS, _VOCABULARY, _HOUSE_RULES, _ENTRY_KINDS),
    house_rules=_HOUSE_RULES,
    vocabulary=_VOCABULARY,
    entry_kinds=_ENTRY_KINDS,
    hooks=Hooks(
        max_hp=lambda fields: DEFAULT_HP,
        initiative=lambda state, who: (-typed_initiative(who, 0),),
        scheduler=in_rounds,
    ),
    camp=CAMP,
    views=Views(
        json_fields=lambda state, who: {"movement": None},
        sheet=lambda state, who: Sheet(derived=_initiative(state, who), sections=(item_section(who),)),
        status_lines=_initiative,
    ),
)
