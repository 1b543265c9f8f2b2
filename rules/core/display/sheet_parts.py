"""The parts of a sheet that the systems make in the same way."""

from rules.core.commands.items import GIVE, USE
from rules.core.model.abilities import Ability, Weapon
from rules.core.model.combatant import Combatant
from rules.core.model.entries import REFILLS, Item, weight_text
from rules.core.model.state import State
from rules.core.protocol.plan import Roll
from rules.core.protocol.sheet import EntryLine, Section
from rules.core.syntax.common import GROUP, LABEL
from rules.text import Text, dice_text, listing, msg, signed

ATTRIBUTE_POINTS = msg("Attribute points")
SKILLS = msg("Skills")


def share(part: float, whole: float) -> Text:
    return msg("{left} of {all}", left=part, all=whole)


def with_bonus(dice: str, bonus: int) -> Text:
    return dice_text(dice + (signed(bonus) if bonus else ""))


def roll_text(roll: Roll) -> Text:
    """The die and the sum of its modifiers."""
    return with_bonus(f"d{roll.sides}{'!' * roll.explodes}", roll.bonus) if roll.sides else roll.bonus


def ability_line(state: State, ability: Ability, value: Text) -> EntryLine:
    round_now = state.fight.round
    detail = listing(
        [*ability.traits(state.definitions), ability.wait() if ability.is_recharging(round_now) else ""]
    )
    return EntryLine(
        ability.label, value, detail, "plain" if ability.is_ready(round_now) else "warning", ability
    )


def weapon_section(state: State, who: Combatant, kind: type[Weapon]) -> Section:
    lines = tuple(ability_line(state, one, dice_text(one.dice)) for one in who.every(kind))
    return Section(msg("Weapons"), lines, (kind.tag,))


def item_section(who: Combatant, note: Text = "") -> Section:
    return Section(
        msg("Items"), tuple(_item_line(who, item) for item in who.every(Item)), (Item.tag, GIVE.id), note
    )


def _item_line(who: Combatant, item: Item) -> EntryLine:
    detail = [
        REFILLS[item.period] if item.refill else "",
        "" if item.quality is None else msg("quality {value}", value=item.quality),
        weight_text(item.weight and item.weight * item.left),
    ]
    return EntryLine(
        item.label,
        share(item.left, item.count) if item.used or item.refill else f"×{item.count}",
        listing(detail),
        "plain" if item.left else "muted",
        item,
        USE.command(GROUP.to((who.id,)) | LABEL.to(item.label)) if item.left else None,
    )
