"""Stored ids as words, and rolls as sums."""

import re
from collections.abc import Iterable, Iterator

from rules.core.definitions.recipes import verb_for
from rules.core.definitions.views import resistance_rows
from rules.core.mechanics.abilities import HANDS
from rules.core.mechanics.copy_names import without_number
from rules.core.mechanics.counters import RECHARGING
from rules.core.model.combatant import Combatant
from rules.core.model.entries import ACT, MOVE, Condition, Landmark
from rules.core.model.events import Score, Term
from rules.core.model.labels import ACTION_LABEL, CONDITION_LABEL, SKILL_LABEL, WEAPON_LABEL, split_label
from rules.core.model.moments import REASONS
from rules.core.model.state import State
from rules.core.protocol.system import System, system_of
from rules.core.protocol.views import Tone
from rules.core.syntax.suggestions import some_of
from rules.text import Text, Word, counted, dice_text, dotted, listing, msg, signed, spaced, word_for
from tracker.present.sums import grouped

_REASONS = {
    "difficulty": msg("difficulty"),
    "mod": msg("modifier"),
    "deal": msg("given"),
    "doubled": msg("doubled"),
    "half": msg("half"),
    "resists": msg("resistance"),
    "immune": msg("immunity"),
    "weak": msg("weakness"),
}
_PURPOSES = {
    "vs": msg("to defend"),
    "damage": msg("for damage"),
    "condition": msg("for damage over time"),
    "initiative": msg("for initiative"),
    "hp": msg("for hit points"),
    "regen": msg("for regeneration"),
    "recharge": msg("to recharge {label}"),
}
_FORBIDDEN = {MOVE.id: msg("cannot move"), ACT.id: msg("cannot act")}
_ENDINGS = {
    "move": msg("on moving"),
    "act": msg("on acting"),
    "hurt": msg("on being hurt"),
    "down": msg("on going down"),
}
_MOST_FACES_SHOWN = 20
# Dice that are kept, taken away or multiplied.
_NOT_A_SUM = re.compile(r"k|\*|-[(\d]*d")


def name_of(system: System, stored: str) -> Text:
    """Give the name to show for a reason or a "kind:label". A user's own label stays as it was typed."""
    vocabulary = system.vocabulary
    if known := vocabulary.reasons.get(stored) or _REASONS.get(stored):
        return known
    if action := ACTION_LABEL.label_in(stored):
        return ability_name(system, action)
    kind, label = split_label(stored)
    words = {
        SKILL_LABEL.id: vocabulary.skills,
        CONDITION_LABEL.id: vocabulary.conditions,
        WEAPON_LABEL.id: (HANDS,),
    }
    return (
        word_for(stored, vocabulary.damage_types) if label is None else word_for(label, words.get(kind, ()))
    )


def purpose_of(system: System, purpose: str) -> Text:
    """Say what dice are rolled for. It is empty where that goes without saying."""
    kind, label = split_label(purpose)
    told = system.vocabulary.purposes.get(kind) or _PURPOSES.get(kind)
    name = ability_name(system, label) if label else ""
    if isinstance(name, Word) and not (told and "{label}" in told.id):
        return spaced(told or "", msg("for “{action}”", action=name))
    return told.fill(label=name if kind == RECHARGING.id else label or "") if told else ""


def ability_name(system: System, label: str) -> Text:
    """Give an ability's name: in the reader's alphabet for a defined action, and otherwise as typed."""
    action = system.actions.get(verb_for(label))
    return action.defined.in_prose if action and action.defined else label


def trigger_reason(moment: str) -> Text:
    """Say what set an action off. It is empty if nothing did."""
    return next((reason for word, reason in REASONS.items() if word.id == moment), "")


def thrown(score: Score) -> Text:
    """Write the dice and how they fell, as in `2d6 (3+5)`."""
    # Faces that are not simply added up must not look like a sum.
    separator = "," if _NOT_A_SUM.search(score.dice) else "+"
    shown = separator.join(map(str, score.faces[:_MOST_FACES_SHOWN]))
    shown += "…" if len(score.faces) > _MOST_FACES_SHOWN else ""
    faces = f"({shown})" if len(score.faces) > 1 else shown
    return spaced(dice_text(score.dice), faces, msg("(typed)") if score.typed else "")


def explain(system: System, score: Score, total: int | None = None, less: Iterable[Term] = ()) -> Text:
    """Write a total term by term, as in `d10 4 + melee 3 + DEX 2 = 9`."""
    terms = [*score.terms, *((reason, -value) for reason, value in less)]
    total = score.total if total is None else total
    parts = _addends(system, score, terms)
    alone = score.faces == (total,) if score.dice else not terms or terms[0][1] == total
    return spaced(*parts) if len(parts) == 1 and alone else spaced(*parts, "=" if parts else "", total)


def opposition(system: System, score: Score) -> Text:
    """Write what a roll had to beat. Russian puts the number first, as a term cannot follow «против»."""
    if score.dice:
        return explain(system, score)
    if len(score.terms) <= 1:
        return score.total
    return msg("{terms} = {total}", terms=spaced(*_addends(system, score, score.terms)), total=score.total)


def _addends(system: System, score: Score, terms: Iterable[Term]) -> list[Text]:
    parts = [thrown(score)] if score.dice else []
    for reason, value in terms:
        sign = "−" if value < 0 else "+" if parts else ""
        parts.append(spaced(sign, name_of(system, reason), abs(value)))
    return parts


def condition_name(system: System, label: str) -> Text:
    return word_for(label, system.vocabulary.conditions)


def brief_condition(system: System, condition: Condition, label: Text = "") -> Text:
    length: Text = msg("{hours} h", hours=condition.hours) if condition.hours else condition.rounds or ""
    return listing([label or condition_name(system, condition.label), length], "·")


def describe_condition(state: State, condition: Condition, label: Text = "") -> Text:
    anchor = state.combatants.get(condition.of or 0)
    parts: list[Text] = [
        spaced(
            label or condition_name(system_of(state), condition.label),
            signed(condition.mod) if condition.mod else "",
            msg("{dice} a turn", dice=dice_text(condition.dot)) if condition.dot else "",
            msg("heals {dice} a turn", dice=dice_text(condition.regen)) if condition.regen else "",
            msg("(secret)") if condition.secret else "",
        )
    ]
    parts += _effects(state, condition)
    parts.append(listing(state.who(other).name for other in condition.others if other in state.combatants))
    if condition.hours:
        parts.append(msg("{hours} h", hours=condition.hours))
    if condition.rounds is not None:
        rounds = counted("{n} round", "{n} rounds", condition.rounds) if condition.rounds else msg("ending")
        parts.append(spaced(rounds, f"({anchor.name})" if anchor else ""))
    return dotted(*parts)


def _effects(state: State, condition: Condition) -> Iterator[Text]:
    """Tell what a condition changes besides rolls and hit points, and what ends it besides time."""
    system = system_of(state)
    if condition.attacked:
        yield msg("attacks on it {mod}", mod=signed(condition.attacked))
    if condition.adds:
        shown = {one.id: one.word.in_prose for one in system.fields if not one.hidden}
        yield listing(spaced(shown[name], signed(more)) for name, more in condition.adds if name in shown)
    for name in condition.forbids:
        action = system.actions.get(verb_for(name)) or system.actions.get(name)
        what = (action.defined or action.word).in_prose if action else name
        yield _FORBIDDEN.get(name) or msg("no “{action}”", action=what)
    yield from (spaced(row.label, row.text) for row in resistance_rows(state, condition))
    # A zone gives its condition again to whoever is still in it.
    if condition.ends and not condition.from_zone:
        yield msg("ends {when}", when=listing(_ENDINGS[ending] for ending in condition.ends))
    if (link := condition.link) and (keeper := state.combatants.get(link.who)):
        if link.label:
            yield msg(
                "while {name} has “{label}”", name=keeper.name, label=condition_name(system, link.label)
            )
        else:
            yield msg("while {name} stands", name=keeper.name)
    if condition.from_zone:
        yield msg("in a zone")


def describe_landmark(state: State, landmark: Landmark) -> Text:
    gives = landmark.gives and condition_name(system_of(state), landmark.gives)
    return listing(
        [landmark.describe(state.definitions), msg("gives “{label}”", label=gives) if gives else ""]
    )


def arrival(in_round: int | None) -> Text:
    return msg("arrives in round {round}", round=in_round) if in_round else msg("reserve")


def with_count(label: Text, count: int) -> Text:
    return spaced(label, f"×{count}" if count > 1 else "")


def names_in_brief(names: Iterable[str]) -> Text:
    """List names, counting three copies or more as one: "Ivan, Goblin ×9"."""
    return some_of(
        name
        for found in grouped(names, without_number)
        for name in (found if len(found) < 3 else [f"{without_number(found[0])} ×{len(found)}"])
    )


def hit_points(who: Combatant) -> str:
    return f"{who.hp}/{who.max_hp}" + (f"+{who.temp}" if who.temp else "")


def health_band(share: float) -> tuple[Text, Tone]:
    """Give the word and the tone for someone who has this share of its hit points."""
    if share >= 1:
        return msg("unhurt"), "good"
    if share > 1 / 2:
        return msg("wounded"), "good"
    if share > 1 / 4:
        return msg("badly wounded"), "warning"
    return msg("barely standing") if share else msg("down"), "bad"


def health_in_words(hp: int, max_hp: int) -> Text:
    return health_band(hp / max_hp)[0]


def percent(chance: float) -> str:
    """Write a chance as a percentage. Only what is certain shows as 0% or 100%."""
    rounded = round(round(chance * 100, 9))
    if rounded == 0 and chance > 1e-12:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 - 1e-12 else f"{rounded}%"
