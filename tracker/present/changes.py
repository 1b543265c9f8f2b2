"""What differs between two versions of a sheet, of the stock or of the rules, one thing at a time."""

from collections.abc import Iterable, Iterator
from typing import Any

from rules.core.commands.health import RESISTANCES
from rules.core.commands.sheet import INIT
from rules.core.definitions.defining import command_making
from rules.core.definitions.wording import value_in
from rules.core.mechanics.counters import counter_name, left_of
from rules.core.model.combatant import SIDES, Combatant
from rules.core.model.definitions import Definition
from rules.core.model.entries import Entry
from rules.core.model.labels import POOL_LABEL
from rules.core.model.state import State
from rules.core.protocol.system import System, system_of
from rules.core.syntax.param import Param
from rules.text import Message, Text, captioned, dice_text, fold, listing, msg, spaced, word_for
from tracker.present.terms import brief_condition, describe_condition

DEFINED, UNDEFINED = msg("Defined: {kind} “{name}”"), msg("No longer defined: {kind} “{name}”")


def change(before: Text, after: Text) -> Text:
    if before and after:
        return spaced(before, "→", after)
    return msg("now {what}", what=after) if after else msg("no longer {what}", what=before)


def sheet_changes(old: State, new: State, was: Combatant, now: Combatant) -> Iterator[Text]:
    """Describe the changes to a sheet that a row of the roster would not show."""
    system = system_of(new)
    if was.side != now.side:
        yield msg("side {side}", side=change(word_for(was.side, SIDES), word_for(now.side, SIDES)))
    numbers: list[tuple[Text, Text, Text]] = [
        *(
            (one.word.in_prose, was.fields.get(one.id, "—"), now.fields.get(one.id, "—"))
            for one in system.fields
        ),
    ]
    for track in system.lasting_tracks:
        if track.param and track.of(was) != track.of(now):
            # A pool's track has what is spent, and people think of what is left.
            pool = POOL_LABEL.label_in(track.id)
            numbers.append(
                (counter_name(new, pool), left_of(old, was, pool), left_of(new, now, pool))
                if pool
                else (track.param.word.in_prose, track.of(was), track.of(now))
            )
    yield from (spaced(name, str(one), "→", str(other)) for name, one, other in numbers if one != other)
    if was.init_dice != now.init_dice:
        yield spaced(INIT.word.in_prose, change(*(dice_text(who.init_dice or "—") for who in (was, now))))
    if was.init_total != now.init_total:
        totals = ("—" if who.init_total is None else str(who.init_total) for who in (was, now))
        yield spaced(INIT.word.in_prose, change(*totals))
    for before in was.conditions:
        after = now.condition(before.label)
        if after and brief_condition(system, before) == brief_condition(system, after):
            told = describe_condition(old, before), describe_condition(new, after)
            if told[0] != told[1]:
                yield change(*told)
    for key in RESISTANCES:
        lists = getattr(was, key.id), getattr(now, key.id)
        if lists[0] != lists[1]:
            types = (listing(word_for(one, system.vocabulary.damage_types) for one in some) for some in lists)
            yield spaced(key.word, change(*(some or "—" for some in types)))
    yield from _entry_changes(new, was.entries, now.entries)
    if was.about != now.about:
        yield msg("the notes differ")


def stock_changes(old: State, new: State) -> Iterator[Text]:
    return (msg("The party's stock: {what}", what=one) for one in _entry_changes(new, old.stock, new.stock))


def rule_changes(old: State, new: State) -> Iterator[Text]:
    for name, rule in system_of(new).house_rules.items():
        if old.rules[name] != new.rules[name]:
            values = change(*(value_in(state, rule.param, state.rules[name]) for state in (old, new)))
            yield house_rule_set(rule.param, values)
    yield from _definition_changes(old, new)


def _definition_changes(old: State, new: State) -> Iterator[Text]:
    system = system_of(new)
    for one in {one.key: one for one in (*old.definitions.items, *new.definitions.items)}.values():
        was, now = (state.definitions.with_key(one.key) for state in (old, new))
        if was is None or now is None:
            yield naming(system, one, DEFINED if now else UNDEFINED)
        elif was != now:
            keys = (
                spaced(param.word, change(*(_written(new, param, each) for each in (was, now))))
                for param in system.actions[command_making(one).verb].params
                if was.args.get(param.id) != now.args.get(param.id)
            )
            yield captioned(naming(system, one, msg("Changed: {kind} “{name}”")), listing(keys))


def house_rule_set(rule: Param[Any], value: Text) -> Text:
    return msg("House rule “{rule}”: {value}", rule=rule.word.in_prose, value=value)


def naming(system: System, definition: Definition, told: Message) -> Text:
    """Fill a message in with a definition's kind and name."""
    kind = system.actions[command_making(definition).verb].defined_kind
    return told.fill(kind=kind or "", name=definition.word.in_prose)


def _written(state: State, param: Param[Any], definition: Definition) -> Text:
    if (value := definition.args.get(param.id)) is None:
        return "—"
    return "✓" if value is True else value_in(state, param, value) or "—"


def _entry_changes(state: State, old: Iterable[Entry], new: Iterable[Entry]) -> Iterator[Text]:
    were, are = ({(one.tag, fold(one.label)): one for one in entries} for entries in (old, new))
    for key in were | are:
        was, now = were.get(key), are.get(key)
        if was != now:
            before, after = (one.describe(state.definitions) if one else "" for one in (was, now))
            yield change(before, after) if before != after else msg("{what} has changed", what=after)
