"""Dealing targets to the members of a mob, and remembering who had whom."""

from collections.abc import Mapping, Sequence

from rules.core.model.command import Args, Command
from rules.core.model.state import State

# This argument is never typed. Deciding a mob's step pins a row in it for each member who acted: its id, and
# then those of the targets that it went for.
DEALT = "dealt"
# Each list of targets, with the place in it of the next to be dealt.
Progress = tuple[tuple[tuple[int, ...], int], ...]


def dealt_in(command: Command) -> dict[int, Sequence[int]]:
    return {member: targets for member, *targets in command.args.get(DEALT, ())}


def dealing(targets: Mapping[int, Sequence[int]]) -> Args:
    return {DEALT: tuple((member, *its) for member, its in targets.items())}


class TargetDealer:
    """Deals each list of targets round, in the order named, skipping those who no longer stand.

    When a step is decided again, a member keeps the target that it had, for as long as that one stands.
    """

    def __init__(self, command: Command, progress: Progress = ()) -> None:
        self._earlier = dealt_in(command)
        self._next = dict(progress)
        self.dealt: dict[int, list[int]] = {}

    @property
    def progress(self) -> Progress:
        return tuple((named, index % len(named)) for named, index in self._next.items())

    def admits(self, member: int) -> bool:
        """Whether a member may act. A step that is decided again is only for those who acted in it."""
        return not self._earlier or member in self._earlier

    def deal(self, state: State, member: int, named: tuple[int, ...]) -> int | None:
        first = self._next.get(named, 0) % len(named)
        standing = [who for who in named[first:] + named[:first] if state.who(who).stands]
        target = self.keep(member, standing, next(iter(standing), None))
        if target is not None:
            self._next[named] = named.index(target) + 1
        return target

    def keep(self, member: int, possible: Sequence[int], otherwise: int | None) -> int | None:
        """Pick a member's next target: the next that it had and is `possible`, or else `otherwise`."""
        so_far = self.dealt.setdefault(member, [])
        earlier = self._earlier.get(member, ())[len(so_far) :]
        target = next((who for who in earlier if who in possible), otherwise)
        if target is not None:
            so_far.append(target)
        return target
