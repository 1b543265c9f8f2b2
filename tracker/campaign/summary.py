"""What a campaign needs to know of one encounter, read from its current line of play."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache

from attrs import evolve, frozen

from rules.core.commands.party import BRING, SOURCE_ID, departures_in, sources_of
from rules.core.model.combatant import DEAD, Combatant
from rules.core.model.events import Event, FightStarted, Joined, Renamed, Replaced
from rules.core.model.state import State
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
    """The heroes that one `bring` took from one source. At step 0 it is the party that `--from` gave."""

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
        living = (who for who in self.state.combatants.values() if who.in_party and who.out != DEAD.id)
        return [evolve(who, moves=self.state.moves_of(who)) for who in living]


@frozen
class Unreadable:
    save: SaveInfo
    cause: Text


@lru_cache(maxsize=4096)
def summarize(save: SaveInfo) -> Summary | Unreadable:
    """Read a save's summary, or say why it cannot be read. A changed file has a new `SaveInfo`."""
    try:
        return summarize_history(save, SaveReader(save.path).history)
    except Refusal as refusal:
        return Unreadable(save, refusal.cause)
    except Exception as error:  # One save must not keep the home screen, and so all the others, from opening.
        return Unreadable(save, msg("It cannot be read ({error}).", error=repr(error)))


def summarize_history(save: SaveInfo, history: History) -> Summary:
    state = history.state
    arrivals, came_as = list(arrivals_in(history)), _first_names(history)
    moves = {
        name: state.moves_of(who)
        for who in state.combatants.values()
        if who.in_party or who.moves
        for name in (came_as.get(fold(who.name), fold(who.name)), fold(who.name))
    }
    hidden = history.concealment.hidden
    return Summary(save, history.header.created, state, hidden, first_start(history), tuple(arrivals), moves)


def _first_names(history: History) -> dict[str, str]:
    """Map each later name of a brought hero to the name that it came with. All are folded."""
    first = {who.id: fold(who.name) for who in history.origin.combatants.values()}
    names = {}
    for node in history.line[: history.at]:
        for event in node.summary.events:
            if (type(event) is Joined or type(event) is Replaced) and event.combatant.moves:
                first[event.combatant.id] = fold(event.combatant.name)
            elif type(event) is Renamed and event.who in first:
                names[fold(event.name)] = first[event.who]
    return names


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
                ids = SOURCE_ID.get(command, "").split("\n")
                for source, (_, names), party in zip(
                    ids, sources_of(command), departures_in(command), strict=True
                ):
                    yield Arrival(node.number, source, tuple(names), party)
