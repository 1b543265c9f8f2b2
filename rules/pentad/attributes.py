"""The five attributes, their ten parameters, Table 1, spent points, and the limits at creation."""

from collections.abc import Iterator, Mapping

from attrs import frozen

from rules.core.commands.awards import ATTRIBUTE_AWARD, SKILL_AWARD, Award
from rules.core.commands.sheet import typed_initiative
from rules.core.mechanics.values import rule_count
from rules.core.model.combatant import Combatant, Rank
from rules.core.model.events import Reported
from rules.core.model.state import State
from rules.core.protocol.keys import Field, Track, lasting_track
from rules.core.protocol.transaction import Transaction
from rules.pentad import numbers
from rules.text import Text, Word, msg

DEFAULT_ATTRIBUTE = 12
FEET_PER_POINT = 5
PARAMETER_AWARD = Award.named(
    Word("parameters", "параметры"),
    Word("awarded-parameters", "награда-параметры"),
    msg("parameter points beyond the usual"),
)

MUSCLE = Field(Word("muscle", "мускулатура"), msg("adds to damage, and to the reach of a throw"))
ENDURANCE = Field(Word("endurance", "выносливость"), msg("absorbs impact"))
COORDINATION = Field(Word("coordination", "координация"), msg("adds to dodging, and sets a combo's length"))
ACCURACY = Field(Word("accuracy", "точность"), msg("adds to attacks"))
FORTITUDE = Field(Word("fortitude", "стойкость"), msg("absorbs poison, disease, weather and the elements"))
METABOLISM = Field(Word("metabolism", "метаболизм"), msg("heals in sleep, and shortens poisons"))
CHARISMA = Field(Word("charisma", "харизма"), msg("adds to social checks"))
WILL = Field(Word("will", "воля"), msg("resists influence, and absorbs mental damage"))
THINKING = Field(Word("thinking", "мышление"), msg("enlarges bundles, and makes spells harder to resist"))
ERUDITION = Field(Word("erudition", "эрудиция"), msg("gives bundles, and makes spells easier to cast"))


@frozen(eq=False)
class Attribute:
    field: Field
    parameters: tuple[Field, Field]
    spent: Track[int]
    # Those of the spent points that a poison took, which lower speed, action order and load.
    drained: Track[int]

    def pair_sum(self, fields: Mapping[str, int]) -> int:
        return self.parameters[0].among(fields) + self.parameters[1].among(fields)

    def derived(self, fields: Mapping[str, int], less: int = 0) -> int:
        """Add to the tier as much of the two parameters as that tier allows."""
        base = tier(max(0, self.field.among(fields) - less))
        return base + min(base, self.pair_sum(fields))

    def after_draining(self, who: Combatant) -> int:
        return max(0, self.field.of(who) - self.drained.of(who))

    def unspent(self, who: Combatant) -> int:
        return max(0, self.field.of(who) - self.spent.of(who))


def _attribute(word: Word, hint: Text, first: Field, second: Field) -> Attribute:
    spent = Word(f"spent-{word.id}", f"потрачено-{word.russian}")
    drained = Word(f"drained-{word.id}", f"истощено-{word.russian}")
    return Attribute(
        Field(word, hint, DEFAULT_ATTRIBUTE),
        (first, second),
        lasting_track(f"spent:{word.id}", spent, msg("points of that attribute that are spent")),
        lasting_track(f"drained:{word.id}", drained, msg("those of its spent points that a poison drained")),
    )


STRENGTH = _attribute(Word("strength", "сила"), msg("gives load"), MUSCLE, ENDURANCE)
AGILITY = _attribute(Word("agility", "проворность"), msg("gives speed"), COORDINATION, ACCURACY)
VITALITY = _attribute(Word("vitality", "живучесть"), msg("gives hit points"), FORTITUDE, METABOLISM)
CHARACTER = _attribute(Word("character", "характер"), msg("gives action order"), CHARISMA, WILL)
MIND = _attribute(Word("mind", "разум"), msg("gives the number of skills"), THINKING, ERUDITION)
ATTRIBUTES = (STRENGTH, AGILITY, VITALITY, CHARACTER, MIND)
ATTRIBUTE_WORDS = tuple(one.field.word for one in ATTRIBUTES)
ATTRIBUTES_BY_ID = {one.field.id: one for one in ATTRIBUTES}
FIELDS = tuple(field for one in ATTRIBUTES for field in (one.field, *one.parameters))


def tier(level: int) -> int:
    return level // 3 + 1


def max_hp(fields: Mapping[str, int]) -> int:
    return VITALITY.derived(fields)


def speed(who: Combatant) -> int:
    return FEET_PER_POINT * AGILITY.derived(who.fields_now, AGILITY.drained.of(who))


def skill_slots(who: Combatant) -> int:
    return MIND.derived(who.fields_now) + SKILL_AWARD.of(who)


def action_order(who: Combatant) -> int:
    return typed_initiative(who, CHARACTER.derived(who.fields_now, CHARACTER.drained.of(who)))


def load(who: Combatant) -> int:
    strength = STRENGTH.after_draining(who)
    return strength * tier(strength) + min(tier(strength), STRENGTH.pair_sum(who.fields_now))


def throw(state: State, who: Combatant) -> int:
    return rule_count(state, numbers.THROW_RANGE, who)


def languages(who: Combatant) -> int:
    return 1 + ERUDITION.of(who)


def initiative(state: State, who: Combatant) -> Rank:
    return (-action_order(who), -AGILITY.after_draining(who))


def spent_points(who: Combatant) -> dict[Attribute, int]:
    return {one: points for one in ATTRIBUTES if (points := one.spent.of(who))} if who.tracks else {}


def exhausted(who: Combatant) -> Attribute | None:
    """Find an attribute whose last point is spent."""
    return next((one for one in spent_points(who) if not one.unspent(who)), None)


def spend_points(
    tx: Transaction, who: int, attribute: Attribute, points: int, *, drained: bool = False
) -> None:
    """Spend as many of the points as the attribute still has."""
    spender = tx.who(who)
    points = min(points, attribute.unspent(spender))
    tx.emit(Reported("points", points, who))
    tracks = (attribute.spent, attribute.drained) if drained else (attribute.spent,)
    tx.set_tracks(who, {track: track.of(spender) + points for track in tracks})


def recover_points(tx: Transaction, who: Combatant, points: int) -> None:
    """Give back spent points. Within an attribute, the drained ones come back first."""
    for attribute, owed in spent_points(who).items():
        returned = min(owed, points)
        points -= returned
        drained = max(0, attribute.drained.of(who) - returned)
        tx.set_tracks(who.id, {attribute.spent: owed - returned, attribute.drained: drained})


def keep_drained_within_spent(tx: Transaction, before: Combatant) -> None:
    who = tx.who(before.id)
    tx.set_tracks(who.id, {one.drained: min(one.drained.of(who), one.spent.of(who)) for one in ATTRIBUTES})


def attribute_points(state: State, who: Combatant) -> tuple[int, int]:
    """Count the points that the sheet has spent, and those that it may spend."""
    allowed = rule_count(state, numbers.ATTRIBUTE_POINTS, who)
    return sum(one.field.of(who) for one in ATTRIBUTES), allowed + ATTRIBUTE_AWARD.of(who)


def parameter_points(state: State, who: Combatant) -> tuple[int, int]:
    """Count the points that the sheet has spent, and those that it may spend."""
    allowed = rule_count(state, numbers.PARAMETER_POINTS, who)
    return sum(one.pair_sum(who.fields) for one in ATTRIBUTES), allowed + PARAMETER_AWARD.of(who)


def problems(state: State, who: Combatant) -> Iterator[Text]:
    spent, limit = attribute_points(state, who)
    if spent > limit:
        yield msg("attribute points: {spent} of {limit}", spent=spent, limit=limit)
    spent, limit = parameter_points(state, who)
    if spent > limit:
        yield msg("parameter points: {spent} of {limit}", spent=spent, limit=limit)
    top = rule_count(state, numbers.PARAMETER_LIMIT, who)
    # Awarded points may go past the top.
    past_the_top = sum(max(0, field.of(who) - top) for one in ATTRIBUTES for field in one.parameters)
    for one in ATTRIBUTES:
        if one.pair_sum(who.fields) > (most := tier(one.field.of(who))):
            yield msg(
                "the parameters of {field} add up to more than {limit}", field=one.field.word, limit=most
            )
        for field in one.parameters:
            if field.of(who) > top and past_the_top > PARAMETER_AWARD.of(who):
                yield msg("{field} is above {limit}", field=field.word, limit=top)


def hints(state: State, who: Combatant) -> Iterator[Text]:
    top = rule_count(state, numbers.HUMANOID_LIMIT, who)
    for one in ATTRIBUTES:
        if one.field.of(who) > top:
            yield msg("{field} above {limit} is unusual for a humanoid", field=one.field.word, limit=top)
