"""The five attributes, their ten parameters, Table 1 and the limits at creation."""

from collections.abc import Iterator, Mapping

from rules.core.model.state import Combatant, HouseRules, Rank
from rules.core.syntax.common import sheet_field
from rules.text import Text, Word, msg

DEFAULT_ATTRIBUTE = 12
ATTRIBUTE_POINTS = 60
PARAMETER_POINTS = 15
TOP_PARAMETER = 3
TOP_FOR_HUMANOIDS = 16
FEET_PER_POINT = 5

STRENGTH = Word("strength", "сила")
AGILITY = Word("agility", "проворность")
VITALITY = Word("vitality", "живучесть")
CHARACTER = Word("character", "характер")
MIND = Word("mind", "разум")
ATTRIBUTES = (STRENGTH, AGILITY, VITALITY, CHARACTER, MIND)

FIELDS = (
    sheet_field(STRENGTH, msg("gives load")),
    sheet_field(Word("muscle", "мускулатура"), msg("adds to damage, and to the reach of a throw")),
    sheet_field(Word("endurance", "выносливость"), msg("absorbs impact")),
    sheet_field(AGILITY, msg("gives speed")),
    sheet_field(Word("coordination", "координация"), msg("adds to dodging, and sets a combo's length")),
    sheet_field(Word("accuracy", "точность"), msg("adds to attacks")),
    sheet_field(VITALITY, msg("gives hit points")),
    sheet_field(Word("fortitude", "стойкость"), msg("absorbs poison, disease, weather and the elements")),
    sheet_field(Word("metabolism", "метаболизм"), msg("heals in sleep, and shortens poisons")),
    sheet_field(CHARACTER, msg("gives action order")),
    sheet_field(Word("charisma", "харизма"), msg("adds to social checks")),
    sheet_field(Word("will", "воля"), msg("resists influence, and absorbs mental damage")),
    sheet_field(MIND, msg("gives the number of skills")),
    sheet_field(Word("thinking", "мышление"), msg("enlarges bundles, and makes spells harder to resist")),
    sheet_field(Word("erudition", "эрудиция"), msg("gives bundles, and makes spells easier to cast")),
)
# Each attribute is followed by its two parameters.
PAIRS = {FIELDS[index].id: (FIELDS[index + 1].id, FIELDS[index + 2].id) for index in range(0, len(FIELDS), 3)}
DEFAULT_FIELDS = {param.id: DEFAULT_ATTRIBUTE if param.id in PAIRS else 0 for param in FIELDS}

Fields = Mapping[str, int]


def tier(fields: Fields, attribute: str) -> int:
    return fields[attribute] // 3 + 1


def pair_sum(fields: Fields, attribute: str) -> int:
    first, second = PAIRS[attribute]
    return fields[first] + fields[second]


def derived(fields: Fields, attribute: str) -> int:
    """The tier, and as much of the attribute's two parameters as the tier allows."""
    base = tier(fields, attribute)
    return base + min(base, pair_sum(fields, attribute))


def max_hp(fields: Fields) -> int:
    return derived(fields, VITALITY.id)


def speed(who: Combatant) -> int:
    return FEET_PER_POINT * derived(who.fields, AGILITY.id)


def skill_slots(who: Combatant) -> int:
    return derived(who.fields, MIND.id)


def action_order(who: Combatant) -> int:
    return who.fields.get("init", derived(who.fields, CHARACTER.id))


def load(who: Combatant) -> int:
    base = tier(who.fields, STRENGTH.id)
    return who.fields[STRENGTH.id] * base + derived(who.fields, STRENGTH.id) - base


def throw(who: Combatant) -> int:
    return 10 + 10 * who.fields["muscle"]


def languages(who: Combatant) -> int:
    return 1 + who.fields["erudition"]


def initiative(rules: HouseRules, who: Combatant) -> Rank:
    return (-action_order(who), -who.fields[AGILITY.id])


def attribute_points(who: Combatant) -> int:
    return sum(who.fields[attribute] for attribute in PAIRS)


def parameter_points(who: Combatant) -> int:
    return sum(pair_sum(who.fields, attribute) for attribute in PAIRS)


def problems(who: Combatant) -> Iterator[Text]:
    if (spent := attribute_points(who)) > ATTRIBUTE_POINTS:
        yield msg("attribute points: {spent} of {limit}", spent=spent, limit=ATTRIBUTE_POINTS)
    if (spent := parameter_points(who)) > PARAMETER_POINTS:
        yield msg("parameter points: {spent} of {limit}", spent=spent, limit=PARAMETER_POINTS)
    for param in FIELDS:
        if param.id not in PAIRS:
            if who.fields[param.id] > TOP_PARAMETER:
                yield msg("{field} is above {limit}", field=param.word, limit=TOP_PARAMETER)
        elif pair_sum(who.fields, param.id) > (most := tier(who.fields, param.id)):
            yield msg("the parameters of {field} add up to more than {limit}", field=param.word, limit=most)


def hints(who: Combatant) -> Iterator[Text]:
    for word in ATTRIBUTES:
        if who.fields[word.id] > TOP_FOR_HUMANOIDS:
            yield msg("{field} above {limit} is unusual for a humanoid", field=word, limit=TOP_FOR_HUMANOIDS)
