"""What a campaign needs to know of one encounter, read from its current line of play."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache

from rules.core.commands.party import BRING, HEROES, SOURCE_ID
from rules.core.model.combatant import DEAD, Combatant
from rules.core.model.events import Event, FightStarted, Joined, Replaced
from rules.core.model.state import State
from rules.frozen import frozen
from rules.text import Refusal, Text, fold, msg
from tracker.history.tree import History
from tracker.storage.folder import SaveInfo
from tracker.storage.reader import SaveReader


class Stage(Enum):
    PREPARED = auto()
    UNDER_WAY = auto()
    DONE = auto()


@frozen
class Arrival:
    """A `bring`, or at step 0 the party that `--from` carried over."""

    step: int
    source_id: str
    # Empty for the whole party.
    names: tuple[str, ...]
    party: tuple[Event, ...]

    @property
    def heroes(self) -> list[Combatant]:
        return [event.combatant for event in self.party if isinstance(event, Joined)]


@frozen(eq=False)
class Summary:
    save: SaveInfo
    created: str
    state: State
    hidden: frozenset[int]
    # The step that began its first fight.
    started_at: int | None
    arrivals: tuple[Arrival, ...]
    # Everyone's count of moves by folded name, which for a renamed hero is also the name that it came with.
    moves: Mapping[str, int]

    @property
    def stage(self) -> Stage:
        if self.started_at is None:
            return Stage.PREPARED
        return Stage.UNDER_WAY if self.state.fight.round else Stage.DONE

    @property
    def heroes(self) -> list[Combatant]:
        """The party, without its dead."""
        return [who for who in self.state.combatants.values() if who.in_party and who.out != DEAD.id]


@frozen
class Unreadable:
    save: SaveInfo
    cause: Text


@lru_cache(maxsize=4096)
def summarize(save: SaveInfo) -> Summary | Unreadable:
    """A file that has changed has another `SaveInfo`, and is read again."""
    try:
        return summary_of(save, SaveReader(save.path).history)
    except Refusal as refusal:
        return Unreadable(save, refusal.cause)
    except Exception as error:  # One save must not keep the home screen, and so all the others, from opening.
        return Unreadable(save, msg("It cannot be read ({error}).", error=repr(error)))


def summary_of(save: SaveInfo, history: History) -> Summary:
    state = history.state
    came_as = {who.id: who.name for who in history.origin.combatants.values()}
    arrivals = list(arrivals_in(history))
    for arrival in arrivals:
        events = history.line[arrival.step - 1].summary.events if arrival.step else ()
        came_as |= {
            one.combatant.id: one.combatant.name for one in events if isinstance(one, Joined | Replaced)
        }
    moves = {
        fold(name): who.moves
        for who in state.combatants.values()
        if who.in_party or who.moves
        for name in (came_as.get(who.id, who.name), who.name)
    }
    hidden = history.concealment.hidden
    return Summary(save, history.header.created, state, hidden, first_start(history), tuple(arrivals), moves)


def first_start(history: History) -> int | None:
    played = history.line[: history.at]
    return next((node.number for node in played if FightStarted in map(type, node.summary.events)), None)


def arrivals_in(history: History) -> Iterator[Arrival]:
    if history.header.opening:
        yield Arrival(0, history.header.source, (), history.header.opening)
    for node in history.line[: history.at]:
        # The events are at hand, and the command has to be read from the file's line.
        if any(isinstance(one, Joined | Replaced) and one.combatant.moves for one in node.summary.events):
            command = node.step.command
            if command.verb == BRING.id:
                names = tuple(HEROES.get(command, ()))
                yield Arrival(node.number, SOURCE_ID.get(command, ""), names, command.party)
