"""What the board shows: a moment of a history, and where the game master's attention is."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar, cast

from attrs import evolve

from rules.core.analysis.offers import Offer, offers
from rules.core.commands.turns import DELAY, NEXT, RESUME
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Landmark
from rules.core.model.events import Acted
from rules.core.model.state import State
from rules.core.protocol.views import Badge, Tone
from rules.core.syntax.common import BY, GROUP
from rules.text import Text, fold, listing, msg
from tracker.history.tree import History, Node
from tracker.i18n import Language
from tracker.present.digest import Digest, digest
from tracker.present.narration import tell_step
from tracker.present.summaries import badges_of, in_order
from tracker.session.answers import AmendmentAnswer, Answer, StepAnswer
from tracker.ui.board.alerts import Alerts
from tracker.ui.board.entries import RosterEntry, roster_entries
from tracker.ui.board.narrowing import narrowed
from tracker.ui.board.reactions import aimed
from tracker.ui.board.targets import usual_target
from tracker.ui.lines import joined
from tracker.ui.styles import Spans

T = TypeVar("T")
# The menu is open with no row highlighted.
NO_ROW = -1


class BoardModel:
    def __init__(self, history: History, at: int | None = None) -> None:
        self.history = history
        # The step shown by a replay. Otherwise the board follows the history's own cursor.
        self.pinned = at
        self.marked: set[int] = set()
        # The highlighted row of the action menu, while that is open.
        self.menu: int | None = None
        # The letters that narrow it.
        self.sought = ""
        # The cost of the action being typed or highlighted.
        self.pending_cost: float = 0
        # What the last command had to say, and what stands under the log now: that, a preview or a refusal.
        self.said: tuple[Text, Tone] = ("", "plain")
        self.notice: tuple[Text, Tone] = self.said
        # The steps that the log is narrowed to, if it is.
        self.only_steps: Sequence[int] | None = None
        self.picked_by_hand = False
        self.alerts = Alerts(history)
        self._open_mobs: frozenset[str] = frozenset()
        self._digests: dict[Node, Digest] = {}
        # The targets of the action being typed or highlighted.
        self.caught: frozenset[int] = frozenset()
        self._turn = self.state.fight.turn
        # The state in which a step last passed the turn by itself.
        self._passed_to: State | None = None
        self._selected: int | None = None
        self._told: dict[tuple[Node, str], str] = {}
        # The state that was last shown, and what has been worked out from it.
        self._worked_out: tuple[State | None, dict[Hashable, Any]] = (None, {})
        # How many offered reactions have been stepped past, and in which state.
        self._stepped: tuple[State | None, int] = (None, 0)

    @property
    def at(self) -> int:
        return self.history.at if self.pinned is None else min(self.pinned, len(self.history.line))

    @property
    def state(self) -> State:
        return self.history.state_at(self.at)

    def _once(self, key: Hashable, work: Callable[[State], T]) -> T:
        """Work something out from the state shown, once for each key while that state is shown."""
        if self._worked_out[0] is not (state := self.state):
            self._worked_out = state, {}
        if key not in (known := self._worked_out[1]):
            known[key] = work(state)
        return cast(T, known[key])

    @property
    def everyone(self) -> list[Combatant]:
        return self._once("everyone", in_order)

    @property
    def entries(self) -> list[RosterEntry]:
        return self._once(
            ("entries", self._open_mobs), lambda _: roster_entries(self.everyone, self._open_mobs)
        )

    @property
    def has_field(self) -> bool:
        return any(who.at for who in self.everyone)

    @property
    def the_marked(self) -> list[Combatant]:
        return [who for who in self.everyone if who.id in self.marked] if self.marked else []

    @property
    def selected(self) -> Combatant | None:
        state = self.state
        return state.combatants.get(self._selected or 0) or state.active or next(iter(self.everyone), None)

    @property
    def targets(self) -> list[Combatant]:
        """Those on whom a key acts: the marked, or else the selected one."""
        return self.the_marked or list(filter(None, [self.selected]))

    @property
    def offers(self) -> list[Offer]:
        """The rows of the turn panel, which is the action menu."""
        if not (every := self.every_offer):
            return []
        return self._once(
            ("sought", id(every), self.sought), lambda state: narrowed(state, every, self.sought)
        )

    @property
    def every_offer(self) -> list[Offer]:
        actor, target = self.state.active, self.selected
        if actor is None or target is None:
            return []
        key = "offers", target.id, frozenset(self.marked)
        return self._once(key, lambda state: offers(state, actor, target, self.the_marked))

    @property
    def reaction_index(self) -> int:
        state, index = self._stepped
        return index if state is self.state else 0

    @property
    def reaction(self) -> Offer | None:
        """The one that is shown of the reactions on offer."""
        if not self.state.reactions:
            return None
        index, by_hand = self.reaction_index, self.picked_by_hand
        return self._once(
            ("reaction", index, self._selected, by_hand),
            lambda state: aimed(state, state.reactions[index], self.selected, by_hand=by_hand),
        )

    def show_next_reaction(self) -> None:
        self._stepped = self.state, (self.reaction_index + 1) % max(1, len(self.state.reactions))

    def is_unseen(self, who: Combatant) -> bool:
        """Say whether the players cannot see someone. That can outlast an undo of the hiding."""
        return who.hidden or (self.pinned is None and who.id in self.history.concealment.hidden)

    def as_hidden(self, landmark: Landmark) -> Landmark:
        """Mark a landmark as hidden if the players cannot see it, which can outlast an undo too."""
        is_kept = self.pinned is None and fold(landmark.label) in self.history.concealment.landmarks
        return evolve(landmark, hidden=True) if is_kept else landmark

    def index_of(self, who: Combatant | None) -> int:
        """Return the index of the roster's row that holds a combatant."""
        for index, entry in enumerate(self.entries):
            for member in () if entry.is_heading else entry.members:
                if member is who:
                    return index
        return 0

    def select(self, who: int) -> None:
        self._selected, self.picked_by_hand = who, True

    def select_next(self, direction: int) -> None:
        """Select the next row of the roster, skipping the heading of an open mob."""
        if entries := self.entries:
            index = (self.index_of(self.selected) + direction) % len(entries)
            index += direction if entries[index].is_heading else 0
            self.select(entries[index % len(entries)].nearest(self.state).id)

    def toggle_mob(self) -> None:
        """Open the selected one's mob into its members, or close it."""
        if self.selected and self.selected.mob:
            self._open_mobs ^= {self.selected.mob}

    def toggle_mark(self) -> None:
        """Mark or unmark the selected one, or all the standing members of a closed mob."""
        entry = self.entries[self.index_of(self.selected)]
        ids = {who.id for who in entry.standing}
        self.marked = (
            self.marked - {who.id for who in entry.members} if ids <= self.marked else self.marked | ids
        )

    def follow(self, answer: Answer) -> None:
        """Say what an answer did, and keep the selection on what the game master is dealing with."""
        if isinstance(answer, StepAnswer):
            self.said = (listing([*answer.lines[1:], self._about_the_turn(answer)], " ") or "", "warning")
            self._follow_step(answer)
        elif isinstance(answer, AmendmentAnswer):
            self.said = (msg("Amended. One undo takes it back."), "good")
        else:
            self.said = (answer.lines[0], "warning")
        if self.state.fight.turn != self._turn:
            self._turn = self.state.fight.turn
            self.pick_target()

    def _about_the_turn(self, answer: StepAnswer) -> Text:
        """Say that a step has passed the turn by itself, or that a `next` from habit has then skipped one."""
        before, after, verb = answer.before.active, answer.after.active, answer.record.command.verb
        if before is None or after is None or before.id == after.id or verb in (DELAY.id, RESUME.id):
            return ""
        if verb != NEXT.id:
            self._passed_to = answer.after
            return msg("The turn has already passed to {name}.", name=after.name)
        skipped = msg("{name} did nothing this turn. Undo gives it back.", name=before.name)
        return skipped if answer.before is self._passed_to else ""

    def _follow_step(self, answer: StepAnswer) -> None:
        step = answer.record
        first = step.events[0] if step.events else None
        # A command on the marked clears the marks, or the next damage would hit them all by surprise.
        for command in (step.command, *step.command.parts):
            named = {*GROUP.ids(command), *BY.ids(command)}
            if named == self.marked or len(named & self.marked) > 1:
                self.marked.clear()
        if step.minted and not answer.before.fight.round:
            self.select(step.minted[0])
        elif isinstance(first, Acted) and first.target not in (None, first.who) and first.in_turn:
            self.select(first.target or 0)
            if answer.after.who(first.target).down:
                self.pick_target()
        elif (who := self.selected) and who.out and not answer.before.who(who.id).out:
            self.pick_target()
        elif who and who.mob not in self._open_mobs and who.mob and who.down:
            # Its row is the whole mob's, so nothing would show that the keys still aim at one who has fallen.
            self._selected = self.entries[self.index_of(who)].nearest(self.state).id

    def pick_target(self) -> None:
        self.picked_by_hand = False
        if target := usual_target(self.state, self.everyone, self._selected):
            self._selected = target.id

    def marks(self, who: Combatant, language: Language) -> Spans:
        """Return the words that stand beside a name, such as its conditions."""
        is_unseen = self.is_unseen(who) and not who.hidden

        def written(state: State) -> Spans:
            unseen = [Badge(msg("unseen by players"), "muted")] if is_unseen else []
            badges = [*unseen, *badges_of(state, who)]
            return joined(((language.tr(badge.text), badge.tone) for badge in badges), ", ")

        return self._once(("marks", who.id, is_unseen, language), written)

    def earlier(self, who: Combatant) -> Combatant | None:
        """In a replay, the combatant as it was before the step shown, if that step changed it."""
        if self.pinned is None or not self.at:
            return None
        before = self.history.state_at(self.at - 1).combatants.get(who.id)
        return None if before is who else before or who

    def digest(self, number: int) -> Digest:
        history, node = self.history, self.history.line[number - 1]
        if node not in self._digests:
            self._digests[node] = digest(node.step, history.state_at(number - 1), history.state_at(number))
        return self._digests[node]

    def told(self, number: int, language: Language) -> str:
        history = self.history
        key = history.line[number - 1], language.code
        if key not in self._told:
            self._told[key] = language.tr(tell_step(history, number))
        return self._told[key]
