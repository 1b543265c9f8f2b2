"""Answers each verb. The rules' actions make a step, and the rest have a function here."""

from collections.abc import Callable, Mapping
from functools import partial

from attrs import evolve

from rules.core.analysis.mob_odds import odds_of_command
from rules.core.commands.departure import after_the_fight
from rules.core.commands.loot import LOOT
from rules.core.commands.roster import FILE
from rules.core.definitions.defining import BOOK
from rules.core.engine.planning import plans_of
from rules.core.mechanics.targets import distance_between
from rules.core.model.command import Command
from rules.core.model.events import Gained, Lost
from rules.core.protocol.system import system_of
from rules.core.syntax.common import FORCE, GROUP, WHO
from rules.core.syntax.suggestions import some_of
from rules.dice.typed_faces import SLOT_IDS
from rules.text import Refusal, Text, captioned, counted, dotted, listing, msg
from tracker.history import moves
from tracker.history.amend import revise, state_before
from tracker.history.records import Move
from tracker.history.steps import next_step
from tracker.history.tree import History
from tracker.language import grammar
from tracker.language.formatter import write_step
from tracker.present import chances, summaries
from tracker.present.contract import result_json
from tracker.present.digest import gist_of_step
from tracker.present.narration import tell, tell_step
from tracker.session.answers import (
    AmendmentAnswer,
    Answer,
    BranchesAnswer,
    ExportAnswer,
    MoveAnswer,
    OddsAnswer,
    StepAnswer,
)
from tracker.session.context import Context
from tracker.storage.files import typed_path

_MOST_STEPS_NAMED = 2


def answer_to(context: Context, command: Command) -> Answer:
    return _BY_VERB.get(command.verb, _step)(context, command)


def _step(context: Context, command: Command) -> StepAnswer:
    before = context.history.state
    command, remarks = context.with_contents(before, command)
    step, decision = next_step(context.history, command, context.throws)
    lines = [tell(step, before, decision.state), *remarks, *decision.remarks]
    result = result_json(step, decision.state, context.language)
    return StepAnswer(lines, result, record=step, before=before, after=decision.state)


def _loot(context: Context, command: Command) -> StepAnswer:
    """Refuse to loot one whose `hide` was undone, since the rules know only whom the state hides."""
    answer, history = _step(context, command), context.history
    for event in answer.record.events:
        if not (isinstance(event, Gained | Lost) and event.who in history.concealment.hidden):
            continue
        if not (bearer := history.state.who(event.who)).in_party:
            problem = msg("{name} is still hidden from the players. “reveal” it, or name other things.")
            raise Refusal(problem.fill(name=bearer.name))
    return answer


def _destination(history: History, command: Command) -> Move:
    if command.verb == grammar.UNDO.id:
        return moves.undo(history, grammar.HOW_FAR.get(command, 1))
    if command.verb == grammar.REDO.id:
        return moves.redo(history, grammar.HOW_MANY.get(command, 1))
    if command.verb == grammar.GOTO.id:
        return moves.goto(history, grammar.STEP.of(command))
    return moves.switch(history, grammar.BRANCH.of(command))


def _move(context: Context, command: Command) -> MoveAnswer:
    history, move = context.history, _destination(context.history, command)
    if move.kind != "seek":
        there = msg("Branch {branch}, step {step}", branch=move.branch, step=move.step)
        return MoveAnswer(
            [msg("Taken back: {where}", where=there) if move.kind == "return" else there], record=move
        )
    if move.step == history.at:
        return MoveAnswer(
            [msg("Already at step {step}.", step=history.at)], record=move if history.way_back else None
        )
    back = move.step < history.at
    passed = range(history.at, move.step, -1) if back else range(history.at + 1, move.step + 1)
    named = passed[: _MOST_STEPS_NAMED if len(passed) <= _MOST_STEPS_NAMED else 1]
    unnamed = len(passed) - len(named)
    rest = counted("and {n} more step", "and {n} more steps", unnamed) if unnamed else ""
    told = (msg("{number} {text}", number=number, text=gist_of_step(history, number)) for number in named)
    steps = listing([*told, rest], "; ")
    return MoveAnswer(
        [(msg("Undid {steps}") if back else msg("Redid {steps}")).fill(steps=steps)], record=move
    )


def _amend(context: Context, command: Command) -> AmendmentAnswer:
    history, number, line = context.history, grammar.STEP.of(command), grammar.COMMAND.get(command)
    before = state_before(history, number)
    if inserts := command.verb == grammar.INSERT.id:
        new: Command | None = context.parse_action(before, grammar.COMMAND.of(command))
    else:
        new = None if line is None else _replacement(context, number, line)
    revision = revise(history, number, new, context.throws, inserts=inserts)
    lines = list(summaries.revision_lines(revision, partial(tell_step, history), before, history.state))
    return AmendmentAnswer(lines, {"dropped": list(revision.dropped)}, revision=revision)


def _replacement(context: Context, number: int, line: str) -> Command:
    """Read an amendment's line. If it is the old step's own text, keep that step and the sheets it read.

    Only a party or a book is read again, since that is how one that is out of date is brought anew.
    """
    before, old = context.history.state_at(number - 1), context.history.line[number - 1].step.command
    if not old.party and old.verb != BOOK.id and line == write_step(before, old, context.language):
        return old
    return context.parse_action(before, line)


def _branches(context: Context, command: Command) -> BranchesAnswer:
    history = context.history
    lines = [captioned(branch.label, branch.standing) for branch in summaries.branch_tree(history)]
    listed = [{"branch": one.number, "fork": one.fork, "steps": one.length} for one in history.branches]
    return BranchesAnswer(lines, {"branch": history.branch.number, "branches": listed})


def _odds(context: Context, command: Command) -> OddsAnswer:
    state = context.history.state
    action = context.parse_action(state, grammar.COMMAND.of(command))
    if any(not SLOT_IDS.isdisjoint(one.args) for one in (action, *action.parts)):
        raise Refusal(msg("Odds are for dice not yet rolled. Leave out the typed faces."))
    odds = odds_of_command(state, action, list(plans_of(state, action)))
    if odds.chance is None and odds.mean_damage is None and not odds.totals:
        raise Refusal(msg("That rolls nothing that has odds."))
    return OddsAnswer(list(chances.odds_lines(state, odds)), chances.odds_json(state, odds), odds=odds)


def _distance(context: Context, command: Command) -> Answer:
    state = context.history.state
    one, other = WHO.one(state, command), grammar.OTHER.one(state, command)
    if (apart := distance_between(one, other)) is None:
        unplaced = other if one.at else one
        raise Refusal(msg("{name} has no place on the field. “place” gives it one.", name=unplaced.name))
    length = system_of(state).scale.length(apart)
    told = msg("{one} and {other} are {distance} apart", one=one.name, other=other.name, distance=length)
    return Answer([told], {"distance": apart})


def _export(context: Context, command: Command) -> ExportAnswer:
    from tracker.storage.rosters import roster_bytes, write_roster

    state, hidden = after_the_fight(context.history.state), context.history.concealment.hidden
    group = [evolve(who, hidden=who.id in hidden) for who in GROUP.among(state, command)]
    path = typed_path(FILE.of(command))
    data = roster_bytes(
        state, group, path, context.language, overwrite=FORCE.of(command), fresh=grammar.FRESH.of(command)
    )
    told: Text = counted("{n} sheet goes to {path}", "{n} sheets go to {path}", len(group), path=str(path))
    matched = GROUP.but(includes_out=True).matched_again(state, command)
    left_out = [state.who(who).name for who in GROUP.ids(matched) if who not in GROUP.ids(command)]
    if left_out:
        remark = msg("left out, being out of the fight: {names}", names=some_of(left_out))
        told = dotted(told, remark)
    return ExportAnswer([told], write=partial(write_roster, path, data))


_BY_VERB: Mapping[str, Callable[[Context, Command], Answer]] = {
    **dict.fromkeys((grammar.UNDO.id, grammar.REDO.id, grammar.GOTO.id, grammar.SWITCH.id), _move),
    LOOT.id: _loot,
    grammar.AMEND.id: _amend,
    grammar.DROP.id: _amend,
    grammar.INSERT.id: _amend,
    grammar.BRANCHES.id: _branches,
    grammar.ODDS.id: _odds,
    grammar.DISTANCE.id: _distance,
    grammar.EXPORT.id: _export,
}
