"""What an actor can do to one other, weighed once for each situation and then remembered."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import attrgetter, itemgetter
from typing import Any

from attrs import frozen

from rules.core.analysis.odds import TargetOdds
from rules.core.analysis.tactic.repertoire import Technique, off_the_field, only, techniques_for
from rules.core.analysis.tactic.situation import Situations
from rules.core.analysis.tactic.spent import can_pay_for_any
from rules.core.analysis.tactic.stakes import Stakes, gist, stakes_of
from rules.core.analysis.tactic.style import Price, Setup, Style
from rules.core.commands.gear import RELOAD
from rules.core.engine.planning import draft, permit, plans_of, prepare
from rules.core.mechanics.counters import require_enough
from rules.core.mechanics.targets import OutOfReach
from rules.core.model.abilities import Weapon
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import POOL_KIND
from rules.core.model.entries import Condition
from rules.core.model.state import State
from rules.core.protocol.plan import Effect, FollowUp, Plan
from rules.core.protocol.system import Prepared, system_of
from rules.core.protocol.transaction import NewIds, Transaction
from rules.core.syntax.common import APPROACH, LABEL
from rules.dice.roller import DiceRoller
from rules.text import Refusal

# A long forecast of a large fight would otherwise fill the memory.
_MOST_SITUATIONS = 50_000
_VERB_AND_COST, _AMOUNT = attrgetter("verb", "cost"), itemgetter(1)


@frozen(eq=False)
class Candidate:
    technique: Technique
    stakes: Stakes
    price: Price
    # The action that sets it up, if it needs one; otherwise its own.
    first: Prepared
    is_set_up: bool = False
    too_far: bool = False


@frozen
class Approach:
    """A way to close in on a target. Only its first action is taken, as a better one may then come up."""

    first: Prepared
    # What its last action would do, by target. It has no price if this turn only brings that nearer.
    stakes: Mapping[int, Stakes]
    price: Price | None


Rated = tuple[float, Candidate | None]


class Candidates:
    """The candidates of one situation."""

    def __init__(self, weighed: Sequence[Candidate], opening: Prepared | None, *, friendly: bool) -> None:
        self.opening = opening
        self.areas = [one for one in weighed if one.technique.is_area and not one.too_far]
        self._near = [one for one in weighed if not one.technique.is_area and not one.too_far]
        # An area may turn out to catch friends once it is near, so it must not hide the best single blow.
        far = [one for one in weighed if one.too_far]
        kinds = (
            [one for one in far if not one.technique.is_area],
            [one for one in far if one.technique.is_area],
        )
        self._far = [kind for kind in kinds if kind]
        self._friendly = friendly
        self._matters_up_to = max((one.stakes.matters_up_to for one in weighed), default=0)
        self._best: dict[tuple[int, int] | None, tuple[Rated, list[Rated]]] = {}

    def best(self, target: Combatant) -> tuple[Rated, list[Rated]]:
        """The best for this target alone that is within reach, and of each kind the best that is not."""
        health = (target.hp, target.temp) if target.hp + target.temp <= self._matters_up_to else None
        if (found := self._best.get(health)) is None:
            far = [self._best_of(kind, target) for kind in self._far]
            found = self._best[health] = self._best_of(self._near, target), far
        return found

    def _best_of(self, weighed: Sequence[Candidate], target: Combatant) -> Rated:
        best: Rated = 0, None
        for candidate in weighed:
            if (rate := candidate.price.rate(candidate.stakes.worth(target, friendly=self._friendly))) > best[
                0
            ]:
                best = rate, candidate
        return best


class Appraiser:
    """Weighs actions and remembers the results, which hold while sheets and house rules stay the same."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._techniques: dict[tuple[int, bool], list[Technique]] = {}
        self._situations: dict[int, Situations] = {}
        self._candidates: dict[Hashable, Candidates] = {}
        self._splashes: dict[Hashable, dict[Technique, Stakes]] = {}
        self._approaches: dict[Hashable, Approach | None] = {}
        self._stakes: dict[Hashable, Stakes] = {}
        self._spent: dict[Hashable, bool] = {}

    def techniques(self, state: State, actor: Combatant, target: Combatant) -> list[Technique]:
        key = actor.id, (friendly := actor is target or actor.is_friend(target))
        if (techniques := self._techniques.get(key)) is None:
            techniques = self._techniques[key] = techniques_for(
                state, self._style, actor, actor if friendly else target
            )
        return techniques

    def candidates(self, state: State, actor: Combatant, target: Combatant) -> Candidates:
        key = self._situations_of(state, actor).now(state, actor, target)
        if (candidates := self._candidates.get(key)) is None:
            self._make_room()
            candidates = self._candidates[key] = self._weigh(only(state, actor, target), actor, target)
        return candidates

    def is_spent(self, state: State, actor: Combatant) -> bool:
        """Whether the actor is known to have too little left for any defined action that harms or helps."""
        if (key := self._situations_of(state, actor).of_the_pools(state, actor)) is None:
            return False
        if key not in self._spent:
            self._spent[key] = not can_pay_for_any(state, actor)
        return self._spent[key]

    def splash(
        self, state: State, actor: Combatant, who: Combatant, techniques: Sequence[Technique]
    ) -> list[Stakes]:
        """What each of these areas would do to someone whom it caught."""
        known = self._splashes.setdefault(self._situations_of(state, actor).now(state, actor, who), {})
        for technique in techniques:
            if technique not in known:
                pair = off_the_field(only(state, actor, who))
                try:
                    plan = draft(pair, technique.aimed(pair, actor, [who.id]))[1]
                except Refusal:
                    # An area passes over someone on whom it cannot be used, as when its `if=` fails.
                    known[technique] = Stakes(TargetOdds(who.id))
                else:
                    known[technique] = self.stakes(pair, plan, plan.effects[0])
        return [known[technique] for technique in techniques]

    def approach(
        self, state: State, actor: Combatant, target: Combatant, candidate: Candidate
    ) -> Approach | None:
        """How to close in for a candidate that is too far; None if there is no way."""
        if candidate.technique.is_area:
            # It depends on where everyone stands.
            return self._approach(state, actor, candidate)
        key = (
            candidate,
            actor.at,
            target.at,
            _pools(state, actor),
            *map(_VERB_AND_COST, state.fight.deeds),
        )
        try:
            return self._approaches[key]
        except KeyError:
            self._make_room()
        return self._approaches.setdefault(key, self._approach(state, actor, candidate))

    def stakes(self, state: State, plan: Plan, effect: Effect) -> Stakes:
        if any(type(one) is FollowUp for one in (*effect.outcomes, *effect.on_escape)):
            # It is planned from the state in which it comes, so its odds hold for no other.
            return stakes_of(state, plan.check, effect)
        key = (
            gist(plan.check, effect),
            self._style.defences(who := state.combatants[effect.target]),
            _resistances(who),
        )
        if (stakes := self._stakes.get(key)) is None:
            stakes = self._stakes[key] = stakes_of(state, plan.check, effect)
        return stakes

    def _make_room(self) -> None:
        memories: list[dict[Hashable, Any]] = [
            self._candidates,
            self._splashes,
            self._approaches,
            self._stakes,
            self._spent,
        ]
        if sum([len(memory) for memory in memories]) > _MOST_SITUATIONS:
            for memory in memories:
                memory.clear()

    def _approach(self, state: State, actor: Combatant, candidate: Candidate) -> Approach | None:
        try:
            planned = list(plans_of(state, candidate.first[0].with_args(APPROACH.to())))
        except Refusal:
            return None
        steps, last = [(one.command, one.plan) for one in planned], planned[-1]
        if planned[0].plan.destination == actor.at:
            return None
        stakes = {effect.target: self.stakes(last.state, last.plan, effect) for effect in last.plan.effects}
        chance = max([one.chance for one in stakes.values()], default=0)
        return Approach(steps[0], stakes, self._style.price(state, actor, steps, chance) if chance else None)

    def _situations_of(self, state: State, actor: Combatant) -> Situations:
        if actor.id not in self._situations:
            self._situations[actor.id] = Situations(self._style, state, actor)
        return self._situations[actor.id]

    def _weigh(self, state: State, actor: Combatant, target: Combatant) -> Candidates:
        techniques = [one for one in self.techniques(state, actor, target) if one.is_aimed or target is actor]
        weighed = list(self._weighed(state, state, actor, target, techniques, []))
        for setup in (*self._style.setups(state, actor, target), *_reloads(actor, techniques)):
            if served := [one for one in techniques if setup.serves(one.command)]:
                with suppress(Refusal):
                    after, steps = _set_up(state, actor, setup)
                    weighed += self._weighed(state, after, actor, target, served, steps)
        opening = None
        with suppress(Refusal):
            opening = prepare(state, self._style.opening) if self._style.opening and weighed else None
        return Candidates(weighed, opening, friendly=actor.is_friend(target))

    def _weighed(
        self,
        state: State,
        after: State,
        actor: Combatant,
        target: Combatant,
        techniques: Sequence[Technique],
        setup: Sequence[Prepared],
    ) -> Iterator[Candidate]:
        """Yield a candidate for each technique that is usable in `after`, the state once `setup` is done."""
        for technique in techniques:
            with suppress(Refusal):
                (command, plan), too_far = _drafted(after, technique.aimed(after, actor, [target.id]))
                if (too_far and setup) or (plan.ability and not plan.ability.is_ready(state.fight.round)):
                    continue
                # What is set up, or still out of reach, may have to wait for another turn.
                if not too_far and not any(earlier.cost for _, earlier in setup):
                    permit(after, command, plan)
                else:
                    require_enough(after, command, plan)
                for effect in plan.effects:
                    stakes, steps = self.stakes(after, plan, effect), [*setup, (command, plan)]
                    if price := self._style.price(state, actor, steps, 1 if too_far else stakes.chance):
                        yield Candidate(technique, stakes, price, steps[0], bool(setup), too_far)


def _resistances(who: Combatant) -> Hashable:
    holders: tuple[Combatant | Condition, ...] = (who, *who.conditions)
    return tuple(
        [(one.resists, one.immune, one.weak) for one in holders if one.resists or one.immune or one.weak]
    )


def _pools(state: State, actor: Combatant) -> Hashable:
    tracks = actor.tracks.items() if state.definitions.of_kind(POOL_KIND) else ()
    return frozenset(filter(_AMOUNT, tracks))


def _drafted(state: State, command: Command) -> tuple[Prepared, bool]:
    """The plan, and whether its target is too far, in which case it is the plan for one that is not."""
    try:
        return draft(state, command), False
    except OutOfReach:
        return draft(off_the_field(state), command), True


def _reloads(actor: Combatant, techniques: Sequence[Technique]) -> Iterator[Setup]:
    for entry in actor.entries:
        # Any other uses are the limit for the fight, and more of them are the game master's to allow.
        if isinstance(entry, Weapon) and entry.uses_left == 0 and entry.takes_ammunition:
            commands = [one.command for one in techniques if one.ability and one.ability.label == entry.label]
            yield Setup([Command(RELOAD.id, LABEL.to(entry.label))], commands.__contains__)


def _set_up(state: State, actor: Combatant, setup: Setup) -> tuple[State, list[Prepared]]:
    """The state with a setup done and not paid for, and its actions. The first must be allowed now."""
    tx, steps = Transaction(state, DiceRoller(seed=0), NewIds()), list[Prepared]()
    for one in setup.commands:
        command = one.acted_by(actor.id, in_turn=actor.id == state.fight.turn)
        steps.append((draft if steps else prepare)(tx.state, command))
        if handler := system_of(state).actions[command.verb].handler:
            handler(tx, *steps[-1])
    return tx.state, steps
