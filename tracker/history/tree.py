"""History as a tree: acting after an undo starts a branch, and nothing is ever discarded."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from copy import copy, deepcopy
from typing import NamedTuple

from attrs import define, evolve

from rules.core.model.apply import apply_events
from rules.core.model.definitions import Definitions
from rules.core.model.events import Event
from rules.core.model.state import State
from rules.dice.detour import Detour
from rules.registry import load_system
from tracker.history.concealment import Concealment, Visibility
from tracker.history.records import (
    Amendment,
    Copied,
    Header,
    Move,
    Record,
    Reseeded,
    Retitled,
    Step,
    StepSummary,
    implied_id,
)

# A state is kept for good at every so many steps, and for a while where one was asked for.
CHECKPOINT_EVERY = 32
RECENT_STATES = 256


@define(eq=False, repr=False)
class Node:
    summary: Step | StepSummary
    parent: "Node | None"
    number: int
    visibility: Visibility
    state: State | None = None

    @property
    def step(self) -> Step:
        if isinstance(self.summary, StepSummary):
            self.summary = self.summary.whole()
        return self.summary


@define(eq=False)
class Branch:
    number: int
    # The branch that it left, and the last step that the two share.
    source: int
    fork: int
    tip: Node | None
    next_draw: int
    amended: bool = False
    detour: Detour | None = None

    @property
    def length(self) -> int:
        return self.tip.number if self.tip else 0


class Position(NamedTuple):
    branch: int
    step: int


class History:
    """The tree of steps. `line` is the current branch's steps, and the cursor stands after step `at`."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.title, self.seed = header.title, header.seed
        self._stored_id = header.id
        system = load_system(header.rules)
        own = (
            None if header.definitions in (None, system.book.items) else Definitions(header.definitions or ())
        )
        empty = evolve(system.new_state(header.house_rules, own), book_name=header.book_name)
        self.origin = apply_events(empty, header.opening)
        self.branches = [Branch(1, 0, 0, None, 0)]
        self.branch = self.branches[0]
        self.line: list[Node] = []
        self.at = 0
        # Ids are unique over the whole tree, so that one id is one combatant on every branch.
        self.next_id = max(self.origin.combatants, default=0) + 1
        # Where `undo` goes straight after an amendment or a switch, and where `redo` goes after that.
        self.way_back: Position | None = None
        self.way_forth: Position | None = None
        self.concealment = Concealment()
        self._opening_visibility = self.concealment.observe(header.opening)
        # Goes around work on stored steps, so that a save's reader can trace a failure to a damaged line.
        self.guard: Callable[[], AbstractContextManager[None]] = nullcontext
        self._recent: deque[Node] = deque()

    @property
    def id(self) -> str:
        """The encounter's id, which outlasts renaming and moving, and is new in a copy."""
        return self._stored_id or implied_id(self.header.created, self.seed, self.header.title)

    @property
    def state(self) -> State:
        return self.state_at(self.at)

    @property
    def position(self) -> Position:
        return Position(self.branch.number, self.at)

    @property
    def next_draw(self) -> int:
        """The count of the next die. After an undo it is the undone step's, so retyping rolls the same."""
        return self.line[self.at].summary.first_draw if self.at < len(self.line) else self.branch.next_draw

    def scratch_copy(self, state: State) -> "History":
        """Make a history to play on and throw away. If `state` is not this one's, it starts from there."""
        if state is not self.state:
            other = History(self.header)
            other.origin, other.next_id = state, max(self.next_id, max(state.combatants, default=0) + 1)
            return other
        other = copy(self)
        other.branches, other.line, other._recent = list(map(copy, self.branches)), self.line.copy(), deque()
        other.branch, other.concealment = other.branches[self.branch.number - 1], deepcopy(self.concealment)
        return other

    def seed_count(self, count: int) -> int:
        return self.branch.detour.seed_count(count) if self.branch.detour else count

    def node_at(self, number: int) -> Node | None:
        return self.line[number - 1] if number else None

    def visibility_at(self, number: int) -> Visibility:
        return self.line[number - 1].visibility if number else self._opening_visibility

    def state_at(self, number: int) -> State:
        return self.state_after(self.node_at(number))

    def state_after(self, node: Node | None) -> State:
        if node and node.state:
            return node.state
        pending = []
        while node is not None and node.state is None:
            pending.append(node)
            node = node.parent
        state = node.state if node and node.state else self.origin
        wanted = pending[0].number if pending else 0
        events: list[Event] = []
        for node in reversed(pending):
            events += node.summary.events
            if node.number % CHECKPOINT_EVERY == 0 or wanted - node.number < CHECKPOINT_EVERY:
                state, events = self._fold(state, events), []
                self.remember(node, state)
        return state

    def played(self) -> Iterator[tuple[Node, State, State]]:
        """Each step up to the cursor, with the states before and after it."""
        before = self.origin
        for node in self.line[: self.at]:
            after = node.state or self._fold(before, node.summary.events)
            yield node, before, after
            before = after

    def apply(self, record: Record) -> None:
        """Add a record to the tree. One that points outside the tree raises `IndexError`."""
        match record:
            case StepSummary() | Step():
                self.way_back = self.way_forth = None
                if self.at < len(self.line):
                    self._fork(self.at, record.first_draw)
                self._grow(record)
            case Amendment():
                self.way_back, self.way_forth = self.position, None
                old = [(node.summary.events, node.visibility) for node in self.line[record.after : self.at]]
                branch = self._fork(record.after, record.next_draw)
                branch.amended, branch.detour = True, _detour(record, branch.detour)
                self.concealment.begin_amendment(self.visibility_at(record.after), old)
                for step in record.steps:
                    self._grow(step)
                self.concealment.end_amendment()
            case Move():
                self.way_back = self.position if record.kind == "switch" else None
                self.way_forth = self.position if record.kind == "return" else None
                self._go(record.branch, record.step)
                self.concealment.move_to(self.visibility_at(self.at))
            case Retitled():
                self.title = record.title
            case Reseeded():
                self.seed = record.seed
                for branch in self.branches:
                    branch.detour = None
            case Copied():
                self._stored_id = record.id

    def _fold(self, state: State, events: Iterable[Event]) -> State:
        with self.guard():
            return apply_events(state, events)

    def _fork(self, after: int, next_draw: int) -> Branch:
        if not 0 <= after <= len(self.line):
            raise IndexError(after)
        del self.line[after:]
        self.at = after
        source = self.branch
        self.branch = Branch(
            len(self.branches) + 1, source.number, after, self.node_at(after), next_draw, detour=source.detour
        )
        self.branches.append(self.branch)
        return self.branch

    def _grow(self, step: Step | StepSummary) -> None:
        branch = self.branch
        self.at += 1
        branch.tip = Node(step, branch.tip, self.at, self.concealment.observe(step.events))
        branch.next_draw = max(branch.next_draw, step.next_draw)
        self.line.append(branch.tip)
        if step.minted:
            self.next_id = max(self.next_id, max(step.minted) + 1)

    def _go(self, branch: int, at: int) -> None:
        if branch < 1 or not 0 <= at <= self.branches[branch - 1].length:
            raise IndexError(branch, at)
        self.branch, self.at = self.branches[branch - 1], at
        node, own = self.branch.tip, []
        while node is not None and (node.number > len(self.line) or self.line[node.number - 1] is not node):
            own.append(node)
            node = node.parent
        self.line[node.number if node else 0 :] = reversed(own)

    def remember(self, node: Node, state: State) -> None:
        node.state = state
        if node.number % CHECKPOINT_EVERY:
            self._recent.append(node)
            if len(self._recent) > RECENT_STATES:
                self._recent.popleft().state = None


def _detour(amendment: Amendment, earlier: Detour | None) -> Detour:
    """Record an amendment's dice, so that undoing one of its steps and retyping it rolls the same."""
    throws = {}
    for step in amendment.steps:
        count = step.first_draw
        for draw in step.dice:
            if not draw.typed and count < step.next_draw:
                throws[count] = draw.dice, draw.faces
                count += len(draw.faces)
    start = amendment.steps[0].first_draw if amendment.steps else amendment.next_draw
    return Detour(start, amendment.next_draw, amendment.shift, throws, earlier)
