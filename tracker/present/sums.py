"""Sums up a run of events. The board gives it all of a step's, and the players' log those that they saw."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from attrs import evolve

from rules.core.model import events as ev
from rules.text import Text, msg

T = TypeVar("T")
_COUNTS = {
    "attack": msg("{count} of {all} hit"),
    "check": msg("{count} of {all} succeed"),
    "save": msg("{count} of {all} avoid it"),
}


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """Put items with the same key together, in the order in which each key first comes up."""
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def split(items: Iterable[T], opens: Callable[[T, T], bool]) -> list[list[T]]:
    """Cut items into runs. `opens` is given an item and the one before, and says if a new run starts."""
    runs: list[list[T]] = []
    for item in items:
        if not runs or opens(item, runs[-1][-1]):
            runs.append([])
        runs[-1].append(item)
    return runs


def counted_checks(
    events: Sequence[ev.Event], alone: Callable[[ev.Checked], Text]
) -> Iterator[tuple[list[ev.Checked], Text]]:
    """Give the checks of each kind, and how many succeeded. The only one of its kind is told by `alone`."""
    for kind, count in _COUNTS.items():
        if checks := [event for event in events if isinstance(event, ev.Checked) and event.kind == kind]:
            told = count.fill(count=sum(one.success for one in checks), all=len(checks))
            if critical := sum(one.critical for one in checks):
                told = msg("{outcome} ({count} critical)", outcome=told, count=critical)
            yield checks, told if len(checks) > 1 else alone(checks[0])


def net_changes(events: Iterable[ev.Event]) -> Iterator[ev.Damaged | ev.Healed]:
    """Merge each combatant's changes of hit points into one, from the first value to the last."""
    changes = [event for event in events if isinstance(event, ev.Damaged | ev.Healed)]
    for own in grouped(changes, lambda event: event.who):
        wounds = sum(event.amount for event in own if isinstance(event, ev.Damaged))
        net = evolve(own[-1], was=own[0].was)
        yield evolve(net, amount=wounds) if isinstance(net, ev.Damaged) else net
