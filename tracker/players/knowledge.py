"""Follows a history step by step, keeping track of what the players know."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from attrs import evolve, field, frozen

from rules.core.commands.turns import NEXT
from rules.core.definitions.actions import is_possible
from rules.core.definitions.recipes import verb_for
from rules.core.mechanics.copy_names import without_number
from rules.core.model.apply import apply_events
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Landmark
from rules.core.model.events import Acted, Damaged, Healed, Left, Reaction, TakenOut, TurnBegan
from rules.core.model.state import State
from rules.core.protocol.transaction import NewIds
from rules.dice.roller import DiceRoller
from rules.text import Refusal, fold
from tracker.history.steps import make_step
from tracker.history.tree import History, Node
from tracker.players.landmarks import with_hidden
from tracker.players.late_secrets import LateSecret, kept_at, late_secrets, with_secrets
from tracker.players.log import LogLine, in_brief, log_lines
from tracker.players.news import Phrase, Witness
from tracker.players.replay import known_checks
from tracker.players.sight import Sight, may_change_sight, public_names

# Past this many unseen turns in a row, an action is shown late rather than worked ahead.
_MOST_TURNS_AHEAD = 40


@frozen
class _Moment:
    """What the players know after one step of the line."""

    node: Node | None
    sight: Sight
    # The last step that they have been shown. It falls behind while someone unseen has the turn.
    shown: int
    # The last step after which the turn was with someone seen, or with nobody.
    turn_shown: int
    # Those whose actions since `shown` are still to be told.
    waiting: frozenset[int] = frozenset()
    # What they are shown in place of the step's own state: the same, once the unseen have passed their turns.
    ahead: State | None = None
    # The reactions that the party takes to be on offer to it.
    reactions: tuple[Reaction, ...] = ()
    # The step that last made a landmark, by its folded label.
    landmarks: Mapping[str, int] = field(factory=dict)


def _involved(reaction: Reaction) -> Iterator[int]:
    return filter(None, (reaction.by, reaction.target, reaction.source))


def _landmarks_made(earlier: Mapping[str, int], node: Node, before: State, after: State) -> Mapping[str, int]:
    if after.stock is before.stock:
        return earlier
    old, now = ({fold(one.label) for one in state.stocked(Landmark)} for state in (before, after))
    return {**earlier, **dict.fromkeys(now - old, node.number)}


class Knowledge:
    """What the table knows, or one hero, who also sees itself while it is hidden from the rest.

    Keep one for as long as its history lasts: `update` then works only on the steps that are new.
    """

    def __init__(self, history: History, hero: int | None = None) -> None:
        self.history, self.hero = history, hero
        opening = history.visibility_at(0).hidden - {hero}
        self._moments = [_Moment(None, Sight().after((), history.origin, opening), 0, 0)]
        # What the players call everyone of whom they may be told.
        self.names: Mapping[int, str] = {}
        self._ever_hidden = set(opening)
        # Those made on the line so far, and those of them that are not past the cursor.
        self._all_secrets: list[LateSecret] = []
        self._secrets: list[LateSecret] = []
        # The landmarks that are hidden now, each with the step that made it.
        self._hidden_landmarks: dict[str, int] = {}
        self._log: dict[int, list[LogLine]] = {}
        self.update()

    @property
    def step(self) -> int:
        """The last step that the players have been shown. The number itself is secret."""
        return self._moments[self.history.at].shown

    @property
    def state(self) -> State:
        """The state at that step, with its secrets still in it."""
        return self._shown_at(self.step)

    @property
    def turn_state(self) -> State:
        """The same kind of state, in which the turn is the one that the players think is running."""
        return self._shown_at(self._moments[self.history.at].turn_shown)

    @property
    def reactions(self) -> list[Reaction]:
        """Those on offer to the party, but for any that someone unseen set off."""
        offered = self._moments[self.step].reactions
        return [one for one in offered if all(map(self.sees, _involved(one)))]

    def sees(self, who: int | None) -> bool:
        return who in self._moments[self.step].sight.seen and who in self.names

    def is_shared_by(self, hero: int) -> bool:
        """Whether a hero knows just what the table does, as one does who has never been hidden."""
        self.update()
        return hero not in self._ever_hidden and hero not in self.history.concealment.hidden

    def roster_place(self, who: Combatant) -> tuple[bool, str, int, str]:
        """Give a sort key: the party as it joined, then the rest by name, to hide when they were added."""
        name = "" if who.in_party else self.names[who.id]
        return bool(name), fold(without_number(name)), len(name), name

    def update(self) -> None:
        """Catch up with whatever has been done to the history."""
        history, moments = self.history, self._moments
        shared = min(len(moments) - 1, history.at)
        if moments[shared].node is not history.node_at(shared):
            while moments[shared].node is not history.node_at(shared):
                shared -= 1
            del moments[shared + 1 :]
            self._all_secrets = [one for one in self._all_secrets if one.steps[-1] <= shared]
            self._log.clear()
        if shared < history.at:
            before = history.state_at(shared)
            for node in history.line[shared : history.at]:
                with history.guard():
                    after = node.state or apply_events(before, node.summary.events)
                moment = self._next_moment(node, before, after)
                if after.reactions or moments[-1].reactions:
                    moment = evolve(moment, reactions=self._reactions_at(moment.sight, node, before, after))
                if made := _landmarks_made(moments[-1].landmarks, node, before, after):
                    moment = evolve(moment, landmarks=made)
                moments.append(moment)
                self._all_secrets += late_secrets(history, node, before)
                before = after
        self._update_names()
        if (secrets := [one for one in self._all_secrets if one.steps[-1] <= history.at]) != self._secrets:
            self._secrets = secrets
            self._log.clear()

    def log(self, length: int) -> list[LogLine]:
        """The last so many lines that the players have been told."""
        parts, count, last = [], 0, self.step
        while last and count < length:
            earlier = self._moments[last - 1].shown
            if last not in self._log:
                nodes = self.history.line[earlier:last]
                self._log[last] = log_lines(phrase for node in nodes for phrase in self._in_brief(node))
            parts.append(self._log[last])
            count, last = count + len(parts[-1]), earlier
        return [line for part in reversed(parts) for line in part][-length:]

    def witnessed(self) -> Iterator[tuple[Node, Witness, bool]]:
        """Give each step so far, a witness with all its numbers, and whether it was shown at once."""
        for node, before, after in self.history.played():
            if node.number <= self.step:
                witness = self._witness(node.number, before, after, all_numbers=True)
                yield node, witness, self._moments[node.number].shown == node.number

    def _shown_at(self, number: int) -> State:
        state = self._moments[number].ahead or self.history.state_at(number)
        state = self._as_hidden_at(number, with_secrets(state, secrets := kept_at(self._secrets, number)))
        if not (first := state.fight.first_conditions):
            return state
        # A turn's budgets are worked out from these.
        known = (
            one
            for one in first
            if not one.secret
            and (state.fight.turn, fold(one.label)) not in secrets
            and not (one.from_zone and self._was_secret(number, one.label))
        )
        return evolve(state, fight=evolve(state.fight, first_conditions=tuple(known)))

    def _was_secret(self, number: int, label: str) -> bool:
        """Whether a condition with which the running turn began came from a zone that is hidden."""
        line = self.history.line
        while number and TurnBegan not in map(type, line[number - 1].summary.events):
            number -= 1
        active = self._as_hidden_at(number, self.history.state_at(number)).active
        return bool(active and (borne := active.condition(label)) and borne.secret)

    def _as_hidden_at(self, number: int, state: State) -> State:
        """Hide the landmarks that were hidden at a step, and those of that time that are hidden now."""
        since = {label for label, made in self._hidden_landmarks.items() if made <= number}
        labels = since | self.history.visibility_at(number).landmarks
        return with_hidden(state, labels) if labels else state

    def _notice(self, node: Node, before: State, after: State, sight: Sight) -> list[Phrase]:
        """What the players were told of a step as it was played."""
        if labels := self.history.visibility_at(node.number - 1).landmarks:
            before = with_hidden(before, labels)
        if labels := node.visibility.landmarks:
            after = with_hidden(after, labels)
        witness = Witness(before, after, self._moments[-1].sight.seen, sight.seen, sight.names)
        return witness.phrases(node.step.events)

    def _in_brief(self, node: Node) -> Iterator[Phrase]:
        before, after = self.history.state_after(node.parent), self.history.state_after(node)
        return in_brief(self._witness(node.number, before, after), node.step.events)

    def _witness(self, number: int, before: State, after: State, *, all_numbers: bool = False) -> Witness:
        earlier, later = self._moments[number - 1].sight, self._moments[number].sight
        secrets = kept_at(self._secrets, number)
        before = self._as_hidden_at(number - 1, with_secrets(before, secrets))
        after = self._as_hidden_at(number, with_secrets(after, secrets))
        with self.history.guard():
            checks = known_checks(before, self.history.line[number - 1].step)
        return Witness(before, after, earlier.seen, later.seen, self.names, all_numbers, secrets, checks)

    def _update_names(self) -> None:
        """Work out the public names. What is hidden now leaves the past too, to mend a late `hide`."""
        sight, hidden = self._moments[self.step].sight, self.history.concealment.hidden - {self.hero}
        names = public_names(
            {who: name for who, name in sight.names.items() if who not in hidden}, self.state
        )
        made = self._moments[self.history.at].landmarks
        landmarks = {label: made.get(label, 0) for label in self.history.concealment.landmarks}
        if (names, landmarks) != (self.names, self._hidden_landmarks):
            self.names, self._hidden_landmarks = names, landmarks
            self._log.clear()

    def _next_moment(self, node: Node, before: State, after: State) -> _Moment:
        last, number, events = self._moments[-1], node.number, node.summary.events
        sight, hidden = last.sight, node.visibility.hidden
        if may_change_sight(events, after) or hidden is not self.history.visibility_at(number - 1).hidden:
            sight = sight.after(events, after, hidden - {self.hero})
            self._ever_hidden |= hidden
        if after.fight.turn is None or after.fight.turn in sight.seen:
            return _Moment(node, sight, number, number)
        told = self._notice(node, before, after, sight)
        if told and not any(isinstance(event, TurnBegan) for event in events):
            return _Moment(node, sight, number, last.turn_shown)
        # A step that passes the turn waits for the next turn that is seen, as if none came between.
        # One that did more than pass it, as a mob's or any action on a clock does, should not be late.
        waiting = last.waiting | {
            event.who for event, _ in told if isinstance(event, Acted | TakenOut | Left)
        }
        if waiting and (ahead := self._at_the_next_seen_turn(after, sight)):
            return _Moment(node, sight, number, number, ahead=ahead)
        # An unseen attack waits no longer than the attacker's own next turn.
        if after.fight.turn in waiting:
            return _Moment(node, sight, number, last.turn_shown)
        return _Moment(node, sight, last.shown, last.turn_shown, waiting)

    def _reactions_at(self, sight: Sight, node: Node, before: State, after: State) -> tuple[Reaction, ...]:
        """Offers lapse with any step, but for the players only with one that they notice."""
        last, events = self._moments[-1], node.step.events
        if any(type(event) is TurnBegan for event in events):
            is_noticed = before.fight.turn is None or before.fight.turn in last.sight.seen
        else:
            is_noticed = bool(self._notice(node, before, after, sight))
        open_now = (one for one in after.reactions if after.who(one.by).in_party)
        known = (one for one in open_now if sight.seen.issuperset(_involved(one)))
        left = last.reactions
        if is_noticed:
            # Taking one leaves the rest, even if a secret step has ended them all.
            command = node.step.command
            rest = [one for one in left if (one.by, verb_for(one.action)) != (command.actor, command.verb)]
            left = tuple(one for one in rest if len(rest) < len(left) and is_possible(after, one))
        return tuple(dict.fromkeys((*left, *known)))

    def _at_the_next_seen_turn(self, state: State, sight: Sight) -> State | None:
        """Pass the unseen turns and give the state then, or None if the players would notice anything."""
        with self.history.guard(), suppress(Refusal):
            for _ in range(_MOST_TURNS_AHEAD):
                step, passed = make_step(state, NEXT.command(), DiceRoller(seed=0, asks=False), NewIds())
                witness = Witness(state, passed.state, sight.seen, sight.seen, sight.names)
                hurt = {
                    one.who for one in step.events if isinstance(one, Damaged | Healed) and one.hp != one.was
                }
                if hurt & sight.seen or witness.phrases(step.events):
                    return None
                if (state := passed.state).fight.turn in sight.seen:
                    return state
        return None
