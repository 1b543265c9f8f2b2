"""Changing, dropping or inserting one past step, and deciding the later ones again on top of it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from attrs import evolve

from rules.core.commands.loot import LOOT, with_piles_of
from rules.core.commands.mobs import with_targets_of
from rules.core.commands.party import SOURCE_ID, departures_in
from rules.core.commands.roster import ADD, NAME
from rules.core.commands.sheet import SIDE
from rules.core.engine.decide import Decision
from rules.core.mechanics.dealing import DEALT
from rules.core.model.apply import apply_events
from rules.core.model.combatant import PARTY
from rules.core.model.command import Command
from rules.core.model.events import Joined, Replaced, TurnPassed, VisibilitySet
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import NewIds
from rules.core.syntax.combatants import match_again
from rules.dice.roller import DiceRoller, DieNeeded, Draw
from rules.dice.typed_faces import Throw
from rules.text import Refusal, Text, fold, msg
from tracker.history.moves import require_step
from tracker.history.old_turns import OldTurns
from tracker.history.records import Amendment, Step
from tracker.history.steps import make_step
from tracker.history.tree import History


class Edit(Enum):
    """What an amendment does to the step that it names."""

    REPLACE = auto()
    INSERT = auto()
    DROP = auto()


class Revision(NamedTuple):
    """An amendment and what it would lead to. Step numbers are those of the old line."""

    record: Amendment
    edit: Edit
    state: State
    dropped: dict[int, Text]
    first_rolled: list[tuple[int, Draw]]
    # The names of those whose turns pass with nothing done.
    idle: dict[int, list[str]]


def state_before(history: History, number: int) -> State:
    require_step(history, number)
    if number == 0:
        raise Refusal(msg("Steps are numbered from 1."))
    if number > history.at:
        raise Refusal(
            msg("Step {number} has been undone. “redo” or “goto” brings it back first.", number=number)
        )
    return history.state_at(number - 1)


def revise(
    history: History,
    number: int,
    command: Command | None,
    throws: Sequence[Throw] | None = None,
    *,
    inserts: bool = False,
) -> Revision:
    """Put a command in place of step `number`, or before it. With no command, drop the step.

    `throws` are the real dice given so far. With None, nobody can be asked for one, and it is rolled.
    """
    edit = Edit.DROP if command is None else Edit.INSERT if inserts else Edit.REPLACE
    with history.guard():
        return _revise(history, number, edit, command, throws)


def _steps_to_decide(
    history: History, number: int, edit: Edit, command: Command | None
) -> Iterator[tuple[int, Step | None, Command | None]]:
    """Give for each step of the new line its old number, the old step if any, and the new command if any."""
    named, *later = history.line[number - 1 : history.at]
    if edit is Edit.REPLACE:
        yield number, named.step, command
    elif edit is Edit.INSERT:
        yield number, None, command
        yield number, named.step, None
    yield from ((node.number, node.step, None) for node in later)


def _revise(
    history: History, number: int, edit: Edit, command: Command | None, throws: Sequence[Throw] | None
) -> Revision:
    state, first_unused, answers = state_before(history, number), history.next_id, throws or ()
    # New dice come from beyond all that the line has rolled. The steps count every die, kept ones too.
    fresh, count = history.seed_count(history.branch.next_draw), history.line[number - 1].summary.first_draw
    steps, dropped, first_rolled, idle, is_unchanged = [], {}, [], {}, True
    for at, old, new in _steps_to_decide(history, number, edit, command):
        # Until something differs the steps stay as they were played, whatever today's rules would say.
        is_unchanged = is_unchanged and state == history.state_at(at - 1)
        kept = old.dice if old else ()
        roller = DiceRoller(history.seed, fresh, kept, asks=throws is not None, answers=answers)
        if old and is_unchanged and (new is None or _asks_the_same(new, old.command)):
            step = old
        else:
            seen = _as_looters_see_it(history, at, state, new or (old.command if old else None))
            try:
                step, decision = _decide_again(history, at, seen, old, new, roller, first_unused)
            except Refusal as refusal:
                if new or isinstance(refusal, DieNeeded):
                    raise
                dropped[at], answers = refusal.cause, roller.answers
                continue
            answers = roller.answers
        if old and (step is old or (is_unchanged and _is_retyped(step, old))):
            step, state, faces = old, history.state_at(at), old.next_draw - old.first_draw
        else:
            rolled = [draw for draw in roller.draws if not draw.typed]
            state = decision.state if seen is state else apply_events(state, step.events)
            faces, fresh = sum(len(draw.faces) for draw in rolled), roller.counter
            first_rolled += [(at, draw) for draw in _not_among(rolled, kept)]
            if passed := [state.who(event.who).name for event in step.events if type(event) is TurnPassed]:
                idle[at] = list(dict.fromkeys(passed))
        steps.append(evolve(step, first_draw=count, next_draw=count + faces))
        first_unused, count = max((first_unused - 1, *step.minted)) + 1, count + faces
    record = Amendment(number - 1, tuple(steps), count, shift=fresh - count)
    return Revision(record, edit, state, dropped, first_rolled, idle)


def _as_looters_see_it(history: History, number: int, state: State, command: Command | None) -> State:
    """For a `loot`, hide whoever was unseen at that step, even if the amendment drops the `hide`."""
    if command is None or command.verb != LOOT.id:
        return state
    unseen = history.visibility_at(number - 1).hidden.intersection(state.combatants)
    return apply_events(state, (VisibilitySet(who, True) for who in unseen))


def _decide_again(
    history: History,
    number: int,
    state: State,
    old: Step | None,
    new: Command | None,
    roller: DiceRoller,
    first_unused: int,
) -> tuple[Step, Decision]:
    """Decide step `number` of the old line in `state`, or the `new` command in its place or before it."""
    if old is None:
        assert new
        later = (one.step for one in history.line[number - 1 : history.at])
        return make_step(state, new, roller, NewIds(first_unused, _ids_of_stand_ins(new, later)))
    turns = OldTurns(history, number)
    if old.command.verb not in system_of(history.state_at(number - 1)).actions:
        raise ValueError(old.command)  # It could not have been played, so the save is damaged.
    if new:
        later = (one.step for one in history.line[number : history.at])
        command, ids = with_targets_of(state, new, old.command), _ids_for(new, old, first_unused, later)
    else:
        command = _matched_again(state, turns.for_those_left(state, old.command))
        command = with_piles_of(history.state_at(number - 1), state, command)
        # Copies keep their ids in order, however they are numbered now. Brought heroes keep theirs by name.
        ids = _ids_for(command, old, first_unused) if command.party else NewIds(first_unused, {}, old.minted)
    return make_step(state, command, roller, ids, turns.is_idle)


def _asks_the_same(command: Command, stored: Command) -> bool:
    """Whether a typed command is the stored one, apart from what deciding wrote into it."""
    return evolve(command, actor=stored.actor, in_turn=stored.in_turn).without(DEALT) == stored.without(DEALT)


def _is_retyped(step: Step, old: Step) -> bool:
    """Whether a step is the old one in other words: it has the same command and the same dice."""

    def throws(dice: Iterable[Draw]) -> Counter[tuple[object, ...]]:
        return Counter((draw.purpose, draw.who, draw.part, draw.against, draw.tally) for draw in dice)

    typed = (draw for draw in step.dice if draw.typed)
    return step.command == old.command and throws(typed) <= throws(old.dice) <= throws(step.dice)


def _not_among(draws: Iterable[Draw], kept: Iterable[Draw]) -> Iterable[Draw]:
    new, old = (Counter(evolve(draw, against=None) for draw in some) for some in (draws, kept))
    return (new - old).elements()


def _ids_for(command: Command, old: Step, first_unused: int, later: Iterable[Step] = ()) -> NewIds:
    """Give newcomers the ids that their names had in the old step. In an `add`, the rest pair in order."""
    by_name = _under_new_names(_ids_of_stand_ins(command, later) | _ids_by_name([old]), old.command, command)
    return NewIds(first_unused, by_name, old.minted if command.verb == old.command.verb == ADD.id else ())


def _ids_of_stand_ins(command: Command, later: Iterable[Step]) -> dict[str, int]:
    """A hero and the stand-in that `bring` replaces are one person, even if one line lacks the stand-in."""
    sheets = (one for one in (command, *command.parts) if one.verb == ADD.id and SIDE.holds(one, PARTY))
    stand_ins = {fold(NAME.of(sheet)) for sheet in sheets}
    brought = _ids_by_name(step for step in later if step.command.party) if stand_ins else {}
    return {name: who for name, who in brought.items() if name in stand_ins}


def _under_new_names(ids: dict[str, int], old: Command, new: Command) -> dict[str, int]:
    """Update the names in `ids` for heroes who have since been renamed in the source of a `bring`."""
    if SOURCE_ID.get(old) != SOURCE_ID.get(new):
        return ids
    was, now = (
        {
            (source, one.combatant.id): fold(one.combatant.name)
            for source, party in enumerate(departures_in(command))
            for one in party
            if isinstance(one, Joined)
        }
        for command in (old, new)
    )
    same = {now[hero]: ids[name] for hero, name in was.items() if hero in now and name in ids}
    return {name: who for name, who in ids.items() if who not in same.values()} | same


def _ids_by_name(steps: Iterable[Step]) -> dict[str, int]:
    """Map newcomers' names to ids. A brought hero goes by its name in the source, even if renumbered."""
    ids: dict[str, int] = {}
    for step in steps:
        arrived = [event.combatant for event in step.events if isinstance(event, Joined | Replaced)]
        heroes = [one.combatant for one in step.command.party if isinstance(one, Joined)]
        named = [who for who in heroes if not who.out] or arrived
        ids |= {fold(one.name): who.id for one, who in zip(named, arrived, strict=True)}
    return ids


def _matched_again(state: State, command: Command) -> Command:
    action = system_of(state).actions[command.verb]
    if action.inner_plans:
        command = evolve(command, parts=tuple(_matched_again(state, part) for part in command.parts))
    return match_again(state, action, command)
