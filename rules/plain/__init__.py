"""Any other game: initiative, health and conditions, and whatever its definitions add to those."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen

from rules.core.analysis.tactic import new_chooser
from rules.core.commands.gear import RANGED, reload_row, weapon_row
from rules.core.commands.items import CAMP, MAKE_CAMP, item_row
from rules.core.commands.misc import act_row
from rules.core.commands.sheet import initiative_text, typed_initiative
from rules.core.commands.table import rule_table
from rules.core.display.sheet_parts import item_section, weapon_section
from rules.core.mechanics.initiative import initiative_dice
from rules.core.mechanics.order import in_rounds
from rules.core.mechanics.values import rule_dice
from rules.core.model.abilities import Weapon
from rules.core.model.combatant import Combatant, Rank
from rules.core.model.definitions import Definitions
from rules.core.model.entries import Item
from rules.core.model.state import State
from rules.core.protocol.keys import UNIT, formula_rule
from rules.core.protocol.sheet import Sheet
from rules.core.protocol.system import Hooks, System, Views, Vocabulary
from rules.core.protocol.views import Row
from rules.core.syntax.common import BY, FORCE, FREE
from rules.dice.notation import Dice
from rules.plain import tactic
from rules.text import Text, Word, msg

INIT = formula_rule(
    Word("init", "инициатива"),
    msg("The initiative of a sheet that has no init= of its own."),
    takes_dice=True,
)
_ACTING = (BY, FORCE, FREE)


@frozen
class PlainWeapon(Weapon):
    ranged: bool = False

    @property
    def is_melee(self) -> bool:
        return not self.ranged

    def traits(self, definitions: Definitions) -> list[Text]:
        return [RANGED.word if self.ranged else "", *super().traits(definitions)]


def _usual_dice(state: State, who: Combatant) -> Dice | None:
    return dice if isinstance(INIT.of(state), str) and (dice := rule_dice(state, INIT, who)).rolls else None


def _usual_figure(state: State, who: Combatant) -> int:
    return written if isinstance(written := INIT.of(state), int) else rule_dice(state, INIT, who).constant


def _rank(state: State, who: Combatant) -> Rank:
    return (-typed_initiative(who, _usual_figure(state, who) if who.init_total is None else 0),)


def _initiative_row(state: State, who: Combatant) -> Row:
    dice = initiative_dice(state, who)
    sheet = evolve(who, init_dice=str(dice) if dice else None)
    return Row(msg("Initiative"), initiative_text(sheet, _usual_figure(state, who)))


def _sheet(state: State, who: Combatant) -> Sheet:
    sections = weapon_section(state, who, PlainWeapon), item_section(who)
    return Sheet(derived=(_initiative_row(state, who),), sections=sections)


def _status_lines(state: State, who: Combatant) -> Iterator[Row]:
    yield _initiative_row(state, who)
    yield from (Row("", weapon.describe(state.definitions)) for weapon in who.every(PlainWeapon))


BASE = System(
    id="plain",
    rows=(
        weapon_row(PlainWeapon, (RANGED,)),
        item_row(),
        reload_row(lambda state, command: 0, _ACTING),
        MAKE_CAMP,
        act_row(lambda state, command: 0, _ACTING),
    ),
    house_rules=rule_table(INIT, UNIT),
    vocabulary=Vocabulary(),
    entry_kinds=(PlainWeapon, Item),
    hooks=Hooks(
        initiative=_rank,
        usual_init=_usual_dice,
        scheduler=in_rounds,
    ),
    camp=CAMP,
    views=Views(json_fields=lambda state, who: {}, sheet=_sheet, status_lines=_status_lines),
    acting=_ACTING,
    tactic=partial(new_chooser, tactic.STYLE),
    tactic_notes=tactic.NOTES,
)
