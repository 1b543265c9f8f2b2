"""The cues and arrivals that have come due, and those still to come."""

from collections.abc import Iterator

from rules.core.model.entries import Cue
from rules.core.model.events import CueFired, Entered, FightEnded, RoundBegan, TurnSkipped
from rules.core.model.state import State
from rules.text import Text, captioned, listing, msg
from tracker.history.tree import History, Node
from tracker.present.narration import reminder
from tracker.present.terms import names_in_brief

# Reading more steps than this whole would hold up the first frame of a long round.
_STEPS_RECALLED = 60


class Alerts:
    """Keeps the cues and arrivals that have come due in view, until the round ends or they are dismissed."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._dismissed: set[Node] = set()
        # Each step's alerts, and whether it began a round or ended the fight.
        self._read: dict[Node, tuple[list[Text], bool]] = {}

    def due(self, at: int) -> list[Text]:
        """List the alerts to show at a step, the newest first."""
        return [alert for node in self._this_round(at) for alert in self._read[node][0]]

    def dismiss(self, at: int) -> None:
        self._dismissed.update(self._this_round(at))

    def _this_round(self, at: int) -> Iterator[Node]:
        for node in reversed(self._history.line[max(0, at - _STEPS_RECALLED) : at]):
            if node not in self._read:
                is_first = any(isinstance(event, RoundBegan | FightEnded) for event in node.step.events)
                self._read[node] = list(self._of(node)), is_first
            if node not in self._dismissed:
                yield node
            if self._read[node][1]:
                return

    def _of(self, node: Node) -> Iterator[Text]:
        events = node.step.events
        if due := [event for event in events if isinstance(event, CueFired | Entered | TurnSkipped)]:
            before, after = (self._history.state_at(at) for at in (node.number - 1, node.number))
            everyone = {**after.combatants, **before.combatants}
            arrivals = [everyone[event.who] for event in due if isinstance(event, Entered)]
            if RoundBegan in map(type, events) and (names := [who.name for who in arrivals if who.arrives]):
                yield msg("Arriving now: {names}", names=names_in_brief(names))
            for cue in (event for event in due if isinstance(event, CueFired)):
                name = everyone[cue.who].name if cue.who else ""
                yield captioned("" if cue.text.startswith(name) else name, cue.text)
            yield from filter(None, (reminder(after, one) for one in due if isinstance(one, TurnSkipped)))


def coming(state: State) -> dict[int, Text]:
    """Who arrives and what is cued in each later round, the soonest first."""
    arriving: dict[int, list[str]] = {}
    for who in state.combatants.values():
        if who.reserve and who.arrives and not who.out:
            arriving.setdefault(max(who.arrives, state.fight.round + 1), []).append(who.name)
    due: dict[int, list[Text]] = {number: [names_in_brief(names)] for number, names in arriving.items()}
    for cue in state.stocked(Cue):
        if cue.round and cue.round > state.fight.round:
            due.setdefault(cue.round, []).append(cue.text)
    return {number: listing(due[number], "; ") for number in sorted(due)}
