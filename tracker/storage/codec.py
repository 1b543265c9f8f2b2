"""Records to plain JSON values and back. The models know nothing of this."""

from collections.abc import Callable, Mapping, Set
from functools import cache
from itertools import repeat
from types import NoneType
from typing import Any, get_args

from attrs import fields, resolve_types
from cattrs import Converter

from rules.core.model.apply import ONLY_TOLD
from rules.core.model.command import Command
from rules.core.model.entries import Cue, Entry, Landmark
from rules.core.model.events import EVENTS, Event
from rules.core.protocol.system import System
from tracker.history.records import RECORDS, Record, Step, StepSummary

# Above anything that can be typed or rolled. Rules count up to a field's value, and would never finish.
_LARGEST_FIGURE = 10**7
_TAGS = {kind: tag for tag, kind in (*EVENTS.items(), *RECORDS.items())}
_ONLY_TOLD = {tag for tag, kind in EVENTS.items() if kind in ONLY_TOLD}


def stored_record(record: Record) -> dict[str, Any]:
    return {"record": _TAGS[type(record)], **stored_fields(record)}


def stored_fields(value: Any) -> dict[str, Any]:
    """Give the fields that differ from their defaults, after the tag of an event or an entry.

    It goes one level deep, and JSON's encoder calls it for each part. cattrs would first compile a writer for
    every class, which takes longer than writing a whole fight.
    """
    kind: type = type(value)
    stored = {name: one for name, default in _defaults(kind) if (one := getattr(value, name)) != default}
    if isinstance(value, Event):
        return {"event": _TAGS[kind], **stored}
    return {"entry": value.tag, **stored} if isinstance(value, Entry) else stored


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    written: list[tuple[str, Any]] = [(one.name, one.default) for one in fields(kind)]
    return [(name, one.factory() if hasattr(one, "factory") else one) for name, one in written]


def converter(system: System) -> Converter:
    """Give the reader of all that a save of this system can hold."""
    return _converter(system.entry_kinds)  # type: ignore[arg-type]


@cache
def _converter(own_kinds: tuple[type[Entry], ...]) -> Converter:
    made = Converter(forbid_extra_keys=True, detailed_validation=False)
    # By default cattrs would read 3.9 as 3, null as "None" and "false" as true.
    for annotation, types in (
        (int, {int}),
        (float, {int, float}),
        (str, {str}),
        (bool, {bool}),
        (int | str, {int, str}),
        (int | str | None, {int, str, NoneType}),
        (int | None, {int, NoneType}),
        (str | None, {str, NoneType}),
        (float | None, {int, float, NoneType}),
    ):
        made.register_structure_hook(annotation, _only(types))
    made.register_structure_hook_factory(lambda annotation: get_args(annotation)[1:] == (...,), _tuple_of)
    made.register_structure_hook_func(lambda annotation: annotation is Any, _plain_value)
    made.register_structure_hook_func(lambda annotation: annotation == Mapping[str, int], _sheet_fields)
    # cattrs does not follow the quoted name by which a command holds its parts.
    resolve_types(Command)
    entry_kinds: tuple[type[Entry], ...] = (*own_kinds, Cue, Landmark)
    _tag(made, Entry, "entry", {kind.tag: kind for kind in entry_kinds})
    _tag(made, Event, "event", EVENTS)
    _tag(made, Record, "record", RECORDS)
    return made


def summary_reader(system: System) -> Callable[[Any, Callable[[], Step]], StepSummary]:
    """Make the reader of a stored step's summary, which takes half the time that the whole step does."""
    made = converter(system)

    def read(stored: Any, whole: Callable[[], Step]) -> StepSummary:
        events = []
        for event in stored["events"]:
            tag = event.pop("event")
            if tag not in _ONLY_TOLD:
                event.pop("score", None)
                kind: Any = EVENTS[tag]
                events.append(_reader(made, kind)(event, kind))
        draws = stored.get("first_draw", 0), stored.get("next_draw", 0)
        return StepSummary(tuple(events), *draws, stored.get("minted", ()), whole)

    return read


@cache
def _reader(made: Converter, annotation: Any) -> Callable[[Any, Any], Any]:
    """Compile the reader of a type once. cattrs forgets its own whenever it meets a new kind of mapping."""
    return made.get_structure_hook(annotation)


def _only(types: Set[object]) -> Callable[[Any, Any], Any]:
    def check(value: Any, annotation: Any) -> Any:
        if type(value) not in types:
            raise TypeError(value)
        return value

    return check


def _tuple_of(annotation: Any, made: Converter) -> Callable[[Any, Any], Any]:
    """Make the reader of a tuple. That of cattrs would look up its items' reader again for every tuple."""
    item = get_args(annotation)[0]
    return lambda stored, _: tuple(map(_reader(made, item), stored, repeat(item)))


def _sheet_fields(stored: Any, annotation: Any) -> Any:
    for value in stored.values():
        if type(value) is not int or abs(value) > _LARGEST_FIGURE:
            raise ValueError(value)
    return stored


def _plain_value(value: Any, annotation: Any = None) -> Any:
    if type(value) is int and abs(value) > _LARGEST_FIGURE:
        raise ValueError(value)
    return tuple(map(_plain_value, value)) if type(value) is list else value


def _tag(made: Converter, base: type, key: str, kinds: Mapping[str, Any]) -> None:
    """Read each subclass of `base` by its tag.

    cattrs' own tagged unions compile every member at once, which a fight that uses a few would wait for.
    """

    def read(stored: Any, annotation: Any) -> Any:
        kind = kinds[stored.pop(key)]
        return _reader(made, kind)(stored, kind)

    made.register_structure_hook_func(lambda annotation: annotation is base, read)
