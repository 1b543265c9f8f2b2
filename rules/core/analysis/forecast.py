"""Playing a fight out many times, by the same rules that the table plays by."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from rules import limits
from rules.core.analysis.fallen import is_inert, left_alone_when_down
from rules.core.analysis.tally import Tally, Use, use_of
from rules.core.commands.mobs import take_reactions
from rules.core.commands.turns import NEXT, START
from rules.core.definitions import keys
from rules.core.definitions.actions import fitting_weapons
from rules.core.definitions.effects import FOLLOWS
from rules.core.definitions.recipes import Recipe, recipes_of
from rules.core.engine.decide import carry_out
from rules.core.engine.planning import prepare
from rules.core.mechanics.foes import likeliest_foe, weakest_foe
from rules.core.mechanics.initiative import awaits_roll
from rules.core.mechanics.seating import leaders, ranks, standing_teams
from rules.core.model.combatant import DEAD, PARTY, Combatant, Rank
from rules.core.model.events import Acted, Damaged, Event, Healed, ReactionsSet, TakenOut
from rules.core.model.state import State
from rules.core.protocol.plan import NOTHING_TO_PLAN
from rules.core.protocol.system import Prepared, Tactic, hooks_of, new_tactic, system_of
from rules.core.protocol.transaction import NewIds, Transaction
from rules.dice.keyed import KeyedRoller
from rules.dice.roller import scramble
from rules.text import Refusal, Word, msg

_COUNTED = frozenset({Acted, Damaged, TakenOut, Healed})


def teams_of(state: State) -> list[str]:
    """The teams that could win, the party first."""
    teams = dict.fromkeys(who.team for who in state.combatants.values() if who.due and not who.is_neutral)
    return sorted(teams, key=lambda team: team != PARTY.id)


def require_forecast(state: State) -> None:
    if system_of(state).tactic is None:
        raise Refusal(msg("These rules have no attacks, so there is no fight to forecast."))
    if len(teams_of(state)) < 2:
        raise Refusal(msg("A forecast needs two sides. Add someone with side=party, and someone without."))


def tied_for_initiative(state: State) -> tuple[Combatant, Combatant] | None:
    """The first two foes whose order is only that in which they joined."""
    ranked = ranks(state)
    moved = {seat.who for seat in state.fight.seats if seat.place != seat.own}
    initiative, first = hooks_of(state).initiative, leaders(state)

    def figure(who: Combatant) -> Rank:
        return initiative(state, who if who.mob is None else first[who.mob])

    standing = (
        who for who in state.present if who.hp and who.id not in moved and not awaits_roll(state, who)
    )
    pairs = pairwise(sorted(standing, key=lambda who: ranked[who.id]))
    return next(
        (pair for pair in pairs if pair[0].is_foe(pair[1]) and figure(pair[0]) == figure(pair[1])), None
    )


def unarmed(state: State) -> list[Combatant]:
    """Those in the fight who can harm nobody, since all their attacks need a weapon that they lack."""

    def is_unarmed(who: Combatant) -> bool:
        recipes = recipes_of(state, who)
        attacks = [
            one
            for one in recipes.all
            if not one.definition.is_hidden and any(map(harms, recipes.reachable_from(one)))
        ]
        return bool(attacks) and all(
            one.has(keys.WEAPON) and not fitting_weapons(who, one) for one in attacks
        )

    def harms(recipe: Recipe) -> bool:
        return recipe.has(keys.DAMAGE) and not recipe.is_on_self

    # A system with skills has attacks of its own, which bare hands can make.
    if hooks_of(state).skill_check is not None:
        return []
    return [who for who in state.combatants.values() if who.due and not who.is_neutral and is_unarmed(who)]


def actions_left_out(state: State) -> list[Word]:
    """The defined actions of those in the fight that a forecast never plays."""
    tactic, due = new_tactic(state), (who for who in state.combatants.values() if who.due)
    return list(dict.fromkeys(word for who in due for word in tactic.left_out(state, who)))


class Fights:
    """Plays one state out again and again. Each fight has its own dice, from the seed and its number."""

    def __init__(self, state: State, *, spread: bool = False, tactic: Tactic | None = None) -> None:
        """Prepare the fights. With `spread`, foes pick targets as in `auto`, and not the weakest."""
        self._state, self._spread, self._tactic = state, spread, tactic or new_tactic(state)
        self._left_alone = left_alone_when_down(state, self._tactic)

    def play(self, seed: int, numbers: range) -> Tally:
        tally = Tally()
        for index, number in enumerate(numbers):
            tally.won |= self._play(KeyedRoller(scramble(seed, number)), tally) << index
        if 0 in numbers:
            due = (who for who in self._state.combatants.values() if who.due)
            tally.weighed = tuple(
                use_of(one) for who in due for one in self._tactic.repertoire(self._state, who)
            )
        return tally

    def _play(self, roller: KeyedRoller, tally: Tally) -> bool:
        """Play one fight into the tally, and say whether the party won."""
        tx, first_round = Transaction(self._state, roller, NewIds()), self._state.fight.round or 1
        tx.is_simulated = True
        already_down = [who.id for who in self._state.present if who.down]
        sides, last_round, fallen = self._sides_after(tx, already_down, tally), first_round - 1, set[int]()
        too_long = first_round + limits.FORECAST_ROUNDS
        while len(sides) > 1 and (round_now := tx.state.fight.round) < too_long:
            # The round in which the last blow fell, although on a clock its cost may reach into the next.
            last_round = round_now or 1
            command, plan = self._next(tx.state)
            roller.actor, roller.target = command.actor, plan.target
            carry_out(tx, command, plan)
            if tx.state.reactions:
                take_reactions(tx, self._tactic, bool)
                tx.emit(ReactionsSet())
            tx.fired.clear()
            if upsets := _count(tx, tally):
                felled = [one.who for one in upsets if type(one) is Damaged]
                fallen.update(felled)
                sides = self._sides_after(tx, felled, tally)
        tally.lengths[last_round - first_round + 1] += 1
        tally.down.update(fallen.union(already_down))
        tally.hero_down += any(tx.who(who).in_party for who in fallen)
        if len(sides) == 1:
            tally.wins.update(sides)
        return sides == {PARTY.id}

    def _next(self, state: State) -> Prepared:
        if state.fight.turn is None:
            return prepare(state, START.command())
        actor = state.combatants[state.fight.turn]
        if state.fight.deeds and self._tactic.has_finished(state, actor):
            return _passing(actor.id)
        target = (likeliest_foe if self._spread and actor.team != PARTY.id else weakest_foe)(state, actor)
        choice = target and self._tactic.choose(state, target)
        return choice or _passing(actor.id)

    def _sides_after(self, tx: Transaction, felled: Iterable[int], tally: Tally) -> set[str]:
        """Those that still stand, once whoever can get up by itself has done so."""
        for who in felled:
            if tx.who(who).down and (choice := self._tactic.rise(tx.state, tx.who(who))):
                carry_out(tx, *choice)
                _count(tx, tally)
            elif who in self._left_alone and is_inert(tx.state, tx.who(who)):
                tx.emit(TakenOut(who, DEAD.id))
                tx.events.clear()
        return standing_teams(tx.state.combatants.values())


@lru_cache(maxsize=1024)
def _passing(actor: int) -> Prepared:
    return NEXT.command().acted_by(actor, in_turn=True), NOTHING_TO_PLAN


def _count(tx: Transaction, tally: Tally) -> list[Event]:
    """Move the events so far into the tally, and return those that may have changed who stands.

    Damage counts for its dealer's last action, or for a follow-up if it is to that one's target.
    """
    latest: dict[int | None, Use] = {}
    upsets: list[Event] = []
    follow_up = None
    for event in tx.events:
        if type(event) not in _COUNTED:
            continue
        if type(event) is Acted:
            tally.uses[use := use_of(event)] += 1
            follow_up = event if event.trigger == FOLLOWS else None
            if follow_up is None:
                latest[event.who] = use
        elif type(event) is Damaged:
            if event.by in latest and event.by != event.who:
                if follow_up and (follow_up.who, follow_up.target) == (event.by, event.who):
                    tally.damage[use_of(follow_up)] += event.amount
                else:
                    tally.damage[latest[event.by]] += event.amount
            if event.was and not event.hp:
                upsets.append(event)
        else:
            upsets.append(event)
    tx.events.clear()
    return upsets
