"""Random sittings against a model in which each branch is a plain list of what was done."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.support import Table, empty_encounter, language
from tracker.session.start import create_session, open_session
from tracker.storage.folder import Folder
from tracker.storage.reader import SaveReader

FULL = 30
TURNS = ("start", "next")


class Deed(NamedTuple):
    verb: str
    who: str = ""
    amount: int = 0
    # How many turns an amendment has made pass after it.
    passes: int = 0


class ModelFight:
    """Plain rules, for a fight in which initiative falls in the order of the alphabet."""

    def __init__(self, deeds=()):
        self.hp, self.round, self.turn = {}, 0, None
        for deed in deeds:
            assert self.do(deed)

    def do(self, deed):
        """Says whether the deed was possible."""
        standing = sorted(name for name, hp in self.hp.items() if hp)
        match deed.verb:
            case "add":
                self.hp[deed.who] = FULL
            case "damage" if deed.who in self.hp:
                self.hp[deed.who] = max(0, self.hp[deed.who] - deed.amount)
            case "heal" if deed.who in self.hp:
                self.hp[deed.who] = min(FULL, self.hp[deed.who] + deed.amount)
            case "start" if standing and not self.round:
                self.round, self.turn = 1, standing[0]
            case "next" if deed.who == self.turn:
                self.pass_turn()
            case _:
                return False
        for _ in range(deed.passes):
            self.pass_turn()
        return True

    def pass_turn(self):
        able = sorted(name for name, hp in self.hp.items() if hp) or sorted(self.hp)
        later = [name for name in able if name > self.turn]
        self.round, self.turn = self.round + (not later), (later or able)[0]

    def do_again(self, deed, old, number):
        """The deed, with the turns that pass on the way to the next one of the old line that can be taken."""
        if not self.do(deed := deed._replace(passes=0)):
            return None
        while deed.verb in TURNS and self.has_a_turn_that_was_not_played(old, number):
            self.pass_turn()
            deed = deed._replace(passes=deed.passes + 1)
        return deed

    def has_a_turn_that_was_not_played(self, old, number):
        jumped = False
        for step in range(number, len(old) + 1):
            if old[step - 1].verb in TURNS:
                before, after = ModelFight(old[: step - 1]), ModelFight(old[:step])
                if after.turn == self.turn:
                    return False
                place = [(one, self.turn) for one in range(max(before.round, 1), after.round + 1)]
                between = any(
                    (before.round, before.turn or "") < one < (after.round, after.turn) for one in place
                )
                jumped = jumped or (between and self.turn in after.hp)
                if self.hp.get(after.turn):
                    is_needed = any(later.verb == "next" for later in old[step:])
                    return is_needed and (jumped or not after.hp.get(self.turn))
        return False


NAMES = ("Ada", "Bat", "Cat")
OPENING = [*(Deed("add", name) for name in NAMES), Deed("start")]
deeds = st.one_of(
    st.builds(
        Deed,
        st.sampled_from(["damage", "damage", "heal"]),
        st.sampled_from(NAMES),
        st.integers(1, 25),
        st.just(0),
    ),
    st.sampled_from([Deed("next"), Deed("next"), Deed("next"), Deed("start")]),
)
picks = st.integers(0, 1000)


def typed(deed):
    if deed.verb == "add":
        return f"add {deed.who} hp={FULL} init={9 - NAMES.index(deed.who)}"
    return f"{deed.verb} {deed.who} {deed.amount}" if deed.amount else deed.verb


def pinned(deed, fight):
    return deed._replace(who=fight.turn or "") if deed.verb == "next" else deed


class Sitting(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Folder(Path(tempfile.mkdtemp(dir=Path.cwd())))
        self.table = Table(create_session(self.folder, empty_encounter("Model", "plain", 7), language()))
        self.table.play("\n".join(map(typed, OPENING)))
        self.watcher = SaveReader(self.table.path)
        self.lines, self.branch, self.at = [list(OPENING)], 0, len(OPENING)
        self.back = self.forth = None

    def teardown(self):
        self.table.session.close()
        shutil.rmtree(self.folder.path)

    @property
    def line(self):
        return self.lines[self.branch]

    def go(self, branch, at, *, back=None, forth=None):
        self.branch, self.at, self.back, self.forth = branch, at, back, forth

    def seek(self, command, at):
        if at is None or not 0 <= at <= len(self.line):
            self.table.refused(command)
            return
        self.table.play(command)
        if at != self.at or self.back:
            self.go(self.branch, at)

    def record(self, deed):
        if self.at < len(self.line):
            self.lines.append(self.line[: self.at])
            self.branch = len(self.lines) - 1
        self.line.append(deed)
        self.go(self.branch, self.at + 1)

    @rule(several=st.lists(deeds, min_size=1, max_size=4))
    def play(self, several):
        for deed in several:
            fight = ModelFight(self.line[: self.at])
            if fight.do(deed := pinned(deed, fight)):
                self.table.play(typed(deed))
                self.record(deed)
            else:
                self.table.refused(typed(deed))

    @rule(who=st.sampled_from(NAMES))
    def roll(self, who):
        """To the model a roll is a number, so an amendment that rolled again would differ from it."""
        if who in ModelFight(self.line[: self.at]).hp:
            self.table.play(f"damage {who} d12")
            self.record(Deed("damage", who, self.table.session.history.line[-1].step.dice[0].tally))

    @rule(count=st.sampled_from([1, 1, 1, 2, 5]))
    def undo(self, count):
        if count == 1 and self.back:
            self.table.play("undo")
            self.go(*self.back, forth=(self.branch, self.at))
        else:
            self.seek(f"undo {count}", self.at - count)

    @rule(count=st.sampled_from([1, 1, 3]))
    def redo(self, count):
        if count == 1 and self.forth:
            self.table.play("redo")
            self.go(*self.forth, back=(self.branch, self.at))
        else:
            self.seek(f"redo {count}", self.at + count)

    @rule(unit=st.sampled_from(["turn", "round"]))
    def undo_to_a_beginning(self, unit):
        def mark(step):
            fight = ModelFight(self.line[:step])
            return fight.round, fight.turn if unit == "turn" else None

        began = [step for step in range(1, self.at) if mark(step) != mark(step - 1)]
        self.seek(f"undo {unit}", max(began, default=None))

    @rule(pick=picks)
    def goto(self, pick):
        step = len(self.line) + 1 - pick % (len(self.line) + 2)
        self.seek(f"goto {step}", step)

    @rule(pick=picks)
    def switch(self, pick):
        branch = pick % len(self.lines)
        self.table.play(f"switch {branch + 1}")
        self.go(branch, len(self.lines[branch]), back=(self.branch, self.at))

    @rule(pick=picks, deed=st.none() | deeds)
    def amend(self, pick, deed):
        if not self.at:
            return
        number = self.at - pick % self.at
        command = f"amend {number} {typed(deed)}" if deed else f"drop {number}"
        kept, dropped = self.line[: number - 1], []
        fight, line = ModelFight(kept), self.line[: self.at]
        if deed:
            if not (deed := fight.do_again(pinned(deed, fight), line, number)):
                self.table.refused(command)
                return
            kept.append(deed)
        for old, later in enumerate(self.line[number : self.at], number + 1):
            if again := fight.do_again(later, line, old):
                kept.append(again)
            else:
                dropped.append(old)
        assert self.table.play(command) == {"dropped": dropped}
        self.lines.append(kept)
        self.go(len(self.lines) - 1, len(kept), back=(self.branch, self.at))

    @rule()
    def reopen(self):
        self.table.session.close()
        self.table.session = open_session(self.folder, self.table.path, language())
        SaveReader(self.table.path, audited=True)

    @invariant()
    def the_tracker_agrees_with_the_model(self):
        fight, state = ModelFight(self.line[: self.at]), self.table.state
        assert (state["step"], state["round"], state["turn"]) == (self.at, fight.round, fight.turn)
        assert {name: who["hp"] for name, who in state["combatants"].items()} == fight.hp
        listed = self.table.play("branches")
        assert listed["branch"] == self.branch + 1
        assert [one["steps"] for one in listed["branches"]] == list(map(len, self.lines))

    @invariant()
    def a_reader_sees_the_same(self):
        self.watcher.refresh()
        assert self.watcher.history.state == self.table.session.state


TestSitting = Sitting.TestCase
TestSitting.settings = settings(max_examples=40, stateful_step_count=40)
