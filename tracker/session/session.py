"""A line becomes a command, a command a proposal, and a proposal a record on disk."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve, field, frozen

from rules.core.analysis.odds import odds_of
from rules.core.engine.decide import prepare
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.dice.roller import SLOT_IDS
from rules.text import Refusal, Text, counted, listing, msg, spaced
from tracker.history import moves
from tracker.history.amend import revise, state_before
from tracker.history.records import Move, Record
from tracker.history.steps import next_step
from tracker.history.tree import History
from tracker.i18n import language, language_named
from tracker.language.parser import parse
from tracker.present import chances, summaries
from tracker.present.contract import result_json
from tracker.present.narration import tell, tell_step
from tracker.storage.folder import Folder
from tracker.storage.writer import SaveWriter

_MOST_STEPS_NAMED = 2


@frozen
class Proposal:
    """What a command would do and say. Nothing has happened until it is committed."""

    lines: Sequence[Text]
    result: dict[str, Any] = field(factory=dict)
    record: Record | None = None
    # The state that a step leads to, which deciding it has already worked out.
    state: State | None = None
    effect: Callable[[], None] | None = None


class Session:
    def __init__(self, save: SaveWriter, folder: Folder) -> None:
        self.save = save
        self.folder = folder
        self._remarks: list[Text] = []

    @property
    def history(self) -> History:
        return self.save.history

    @property
    def state(self) -> State:
        return self.save.history.state

    def notices(self) -> list[Text]:
        """What the user should be told on opening."""
        if self.save.torn_tail is None:
            return []
        return [
            msg(
                "The last command had not been written whole. Its remains are in {path}.",
                path=str(self.save.torn_tail),
            )
        ]

    def close(self) -> None:
        self.save.close()

    def execute(self, line: str) -> Proposal:
        return self.commit(self.propose(self.parse(line)))

    def parse(self, line: str, state: State | None = None) -> Command:
        """The command, with the contents of any file that it names."""
        state = state or self.state
        command = parse(state, line)
        # Rosters bring in csv and tomllib, which a start need not wait for.
        if command.verb == "import":
            from tracker.storage.rosters import read_roster, roster_path

            roster = read_roster(state, roster_path(command.args["file"]), language_named(language()))
            self._remarks = roster.remarks()
            return evolve(command.without("file", "side", "only", "bare"), parts=roster.parts(command.args))
        if "from" in command.args:
            from tracker.storage.library import Library

            return Library(state, self.folder.library, language_named(language())).fill(command)
        return command

    def parse_action(self, line: str, state: State) -> Command:
        """The command inside `amend` or `odds`, which nests no deeper."""
        command = self.parse(line, state)
        if command.verb not in system_of(state).actions:
            raise Refusal(msg("Only a command that makes a step can go here."))
        return command

    def propose(self, command: Command) -> Proposal:
        history, args = self.history, command.args
        match command.verb:
            case "undo":
                return self._move(moves.undo(history, args.get("count", 1)))
            case "redo":
                return self._move(moves.redo(history, args.get("count", 1)))
            case "goto":
                return self._move(moves.goto(history, args["step"]))
            case "switch":
                return self._move(moves.switch(history, args["branch"]))
            case "amend" | "drop":
                return self._amend(args["step"], args.get("command"))
            case "branches":
                return self._branches()
            case "odds":
                return self._odds(self.parse_action(args["command"], self.state))
            case "export":
                return self._export(command)
        step, after = next_step(history, command)
        return Proposal(
            [tell(step, self.state, after), *(self._remarks if command.verb == "import" else ())],
            result_json(system_of(after), step.events),
            step,
            after,
        )

    def commit(self, proposal: Proposal) -> Proposal:
        if proposal.effect:
            proposal.effect()
        if proposal.record:
            self.save.append(proposal.record)
        if proposal.state:
            self.history.remember(self.history.line[-1], proposal.state)
        return proposal

    def told(self, number: int) -> Text:
        return tell_step(self.history, number)

    def _move(self, move: Move) -> Proposal:
        at = self.history.at
        if move.kind != "seek":
            there = msg("Branch {branch}, step {step}", branch=move.branch, step=move.step)
            return Proposal(
                [msg("Taken back: {where}", where=there) if move.kind == "return" else there], record=move
            )
        if move.step == at:
            return Proposal(
                [msg("Already at step {step}.", step=at)], record=move if self.history.way_back else None
            )
        passed = range(at, move.step, -1) if move.step < at else range(at + 1, move.step + 1)
        named = [
            spaced(number, self.told(number))
            for number in passed[: _MOST_STEPS_NAMED if len(passed) <= _MOST_STEPS_NAMED else 1]
        ]
        unnamed = len(passed) - len(named)
        steps = listing(
            [*named, counted("and {n} more step", "and {n} more steps", unnamed) if unnamed else ""], "; "
        )
        return Proposal(
            [(msg("Undid {steps}") if move.step < at else msg("Redid {steps}")).fill(steps=steps)],
            record=move,
        )

    def _amend(self, number: int, line: str | None) -> Proposal:
        before = state_before(self.history, number)
        revision = revise(self.history, number, None if line is None else self.parse_action(line, before))
        lines = list(summaries.revision_lines(revision, self.told, before, self.state))
        return Proposal(lines, {"dropped": list(revision.dropped)}, revision.record)

    def _branches(self) -> Proposal:
        lines = [
            listing([branch.label, branch.standing], ": ") for branch in summaries.branch_tree(self.history)
        ]
        listed = [
            {"branch": one.number, "fork": one.fork, "steps": one.length} for one in self.history.branches
        ]
        return Proposal(lines, {"branch": self.history.branch.number, "branches": listed})

    def _odds(self, command: Command) -> Proposal:
        if not SLOT_IDS.isdisjoint(command.args):
            raise Refusal(msg("Odds are for dice not yet rolled. Leave out the typed faces."))
        odds = odds_of(self.state, prepare(self.state, command)[1])
        outcomes = odds.damage or odds.totals
        if odds.chance is None and not outcomes:
            raise Refusal(msg("That rolls nothing that has odds."))
        return Proposal(
            [chances.odds_sentence(odds), *(chances.histogram(outcomes) if outcomes else ())],
            chances.odds_json(odds),
        )

    def _export(self, command: Command) -> Proposal:
        from tracker.storage.rosters import roster_bytes, roster_path, write_roster

        group, path = self.state.group(command), roster_path(command.args["file"])
        data = roster_bytes(
            self.state,
            group,
            path,
            language_named(language()),
            overwrite="force" in command.args,
            fresh="fresh" in command.args,
        )
        told = counted("{n} sheet goes to {path}", "{n} sheets go to {path}", len(group), path=str(path))
        return Proposal([told], effect=lambda: write_roster(path, data))
