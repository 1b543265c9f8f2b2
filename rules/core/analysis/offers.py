"""What an actor could do to a target now: the rows of the turn panel and the action menu."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from operator import itemgetter

from attrs import evolve, frozen

from rules.core.analysis.known_faces import with_known_faces
from rules.core.analysis.mob_odds import odds_of_command
from rules.core.analysis.odds import Odds
from rules.core.commands.mobs import AUTO, EACH, FOES_NAMED, members_to_act
from rules.core.commands.turns import NEXT, WHOLE_MOB
from rules.core.engine.planning import draft, plans_of
from rules.core.mechanics.abilities import WITH
from rules.core.mechanics.foes import spares
from rules.core.mechanics.moves import AWAY, TO
from rules.core.mechanics.targets import OutOfReach, distance_between, melee_reach
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.entries import Landmark
from rules.core.model.geometry import distance
from rules.core.model.state import State
from rules.core.protocol.action import Action, Planned
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.core.syntax.combatants import Naming
from rules.core.syntax.common import APPROACH, BY, TARGET
from rules.text import Refusal

_NEAREST_LANDMARKS = 4


@frozen
class Offer:
    """An offer that lacks arguments is not `complete`, and has to go through a form."""

    command: Command
    complete: bool = True
    # The simple actions that it comes to: one, unless it closes in first or is a mob's or a group's.
    steps: Sequence[Planned] = ()
    odds: Odds | None = None
    refusal: Refusal | None = None

    @property
    def plan(self) -> Plan | None:
        """The plan of its last action."""
        return self.steps[-1].plan if self.steps else None

    @property
    def cost(self) -> float:
        """What it costs its first actor."""
        return sum([one.plan.cost for one in self.steps if one.command.actor == self.steps[0].command.actor])

    @property
    def harms(self) -> bool:
        return any(one.plan.harms for one in self.steps)

    @property
    def kind(self) -> object:
        """What it has in common with the same offer against another target."""
        return [
            (one.verb, AWAY.given(one), _unaimed(one).args) for one in (self.command, *self.command.parts)
        ]

    @property
    def is_attack(self) -> bool:
        """Whether someone does harm by it, and can do so now."""
        return self.harms and self.steps[-1].command.actor is not None and not self.refusal

    @property
    def is_futile(self) -> bool:
        return self.odds is not None and self.odds.chance == 0 and not self.odds.mean_damage

    @property
    def is_area(self) -> bool:
        return any(one.plan.ability and one.plan.ability.takes_several for one in self.steps)

    @property
    def caught(self) -> list[int]:
        """Everyone whom it would affect."""
        return list(dict.fromkeys(effect.target for one in self.steps for effect in one.plan.effects))

    @property
    def friends_caught(self) -> list[Combatant]:
        """The actor's friends, and the neutral, whom its area would harm."""
        if not (self.is_area and self.harms):
            return []
        state = self.steps[0].state
        actor = state.who(self.steps[0].command.actor)
        return [who for who in map(state.who, self.caught) if spares(actor, who)]


def offers(
    state: State, actor: Combatant, target: Combatant, marked: Sequence[Combatant] = ()
) -> list[Offer]:
    """List what an actor could do to a target, in the order of the menu.

    A mob's attacks come first, then areas on the marked, and then the attacks in the order of the sheet's
    weapons. A move up to the target goes before those that cannot reach it. Whatever cannot succeed, and
    then whatever cannot be done, comes last.
    """
    actions, weapons = system_of(state).actions, [entry.label for entry in actor.entries]
    commands = [*offered_commands(state, actor, target), *_moves_to_landmarks(state, actor)]
    own = [closing_in(state, weigh(state, _for_the_marked(state, one, marked))) for one in commands]
    own = [offer for offer in own if not _goes_nowhere(offer)]
    is_far = any(isinstance(offer.refusal, OutOfReach) or len(offer.steps) > 1 for offer in own)

    def place(offer: Offer) -> tuple[int, float]:
        action, label = actions[offer.command.verb], WITH.get(offer.command)
        if action.comes_first:
            return 0, 0
        if marked and offer.is_area and offer.is_attack:
            return 2, 0
        if is_far and TO.get(offer.command) == target.id and not offer.refusal:
            return 4, -offer.cost
        if label is not None or offer.is_attack:
            rank = 5 if isinstance(offer.refusal, OutOfReach) else 3
            return rank, weapons.index(label) if label in weapons else len(weapons)
        return (6 if action.deed else 8), bool(action.deed) and not offer.complete

    ranked = [(place(offer), offer) for offer in own]
    members = members_to_act(state)
    if len(members) > 1:
        ranked += [((1, 0), one) for one in _mob_attacks(state, members, own, marked or [target])]
        ranked.append(((1, 2), Offer(NEXT.command(WHOLE_MOB.to()))))
    if system_of(state).tactic:
        ranked.append(((1 if len(members) > 1 else 7, 1), Offer(auto_command(marked))))
    in_order = [offer for _, offer in sorted(ranked, key=itemgetter(0))]
    return sorted(in_order, key=lambda offer: (offer.refusal is not None, offer.is_futile))


def usual(state: State, choices: list[Offer]) -> Offer | None:
    """Pick the offer on which the menu opens: the end of a decided fight, an attack, or a move to the foe.

    An attack that cannot succeed is the last resort."""
    if choices and system_of(state).actions[choices[0].command.verb].comes_first:
        return choices[0]
    attacks = [offer for offer in choices if offer.is_attack and not offer.friends_caught]
    hopeful = (offer for offer in attacks if not offer.is_futile)
    moves = (offer for offer in choices if _closes_the_gap(offer) and not offer.is_futile)
    return next(chain(hopeful, moves, attacks), None)


def auto_command(marked: Sequence[Combatant]) -> Command:
    return AUTO.command(FOES_NAMED.naming(who.id for who in marked) if marked else {})


def weigh(state: State, command: Command) -> Offer:
    """Work out a command's cost and odds, or why it cannot be done."""
    if not (command.parts or system_of(state).actions[command.verb].is_complete(command.args)):
        return Offer(command, complete=False)
    try:
        steps = list(plans_of(state, command))
    except OutOfReach as refusal:
        return Offer(command, refusal=refusal)
    except Refusal as refusal:
        with suppress(Refusal):
            return Offer(command, steps=[Planned(state, *draft(state, command))], refusal=refusal)
        return Offer(command, refusal=refusal)
    known = [
        Planned(one.state, one.command, plan)
        for one in steps
        if (plan := with_known_faces(one.plan, one.command.args))
    ]
    with suppress(Refusal):
        return Offer(
            command,
            steps=steps,
            odds=odds_of_command(state, command, known) if known and len(known) == len(steps) else None,
        )
    return Offer(command, steps=steps)


def offered_commands(state: State, actor: Combatant, target: Combatant) -> Iterator[Command]:
    for action in system_of(state).actions.values():
        if action.deed or action.variants:
            for variant in action.variants(state, actor, target) if action.variants else ({},):
                args = {**_aimed(action, target), **variant}
                yield action.command({key: value for key, value in args.items() if value is not None})


def _moves_to_landmarks(state: State, actor: Combatant) -> Iterator[Command]:
    if (here := actor.at) is None:
        return
    elsewhere = [one for one in state.stocked(Landmark) if distance(here, one.at)]
    for landmark in sorted(elsewhere, key=lambda one: distance(here, one.at))[:_NEAREST_LANDMARKS]:
        moves = (action for action in system_of(state).actions.values() if action.param(TO.id) is TO)
        yield from (action.command(TO.to(landmark.label)) for action in moves)


def _for_the_marked(state: State, command: Command, marked: Sequence[Combatant]) -> Command:
    """Aim an area at the marked, or have them make a check together. Other commands stay as they are."""
    action = system_of(state).actions[command.verb]
    if marked and action.for_groups:
        return command.with_args(BY.naming(who.id for who in marked))
    others = [who.id for who in marked if who is not state.active]
    if others and action.ability and state.active:
        with suppress(Refusal):
            if action.ability(state, command.acted_by(state.active.id, in_turn=True)).takes_several:
                return command.with_args(TARGET.naming(others))
    return command


def _mob_attacks(
    state: State, members: Sequence[Combatant], own: Sequence[Offer], targets: Sequence[Combatant]
) -> Iterator[Offer]:
    """The whole mob's attack with each weapon or spell, in the first way that the active member has."""
    reach, seen = melee_reach(state), set()
    is_far = any((distance_between(member, who) or 0) > reach for member in members for who in targets)
    for offer in own:
        action = system_of(state).actions[offer.command.verb]
        closes_in = is_far and action.param(APPROACH.id) is not None
        if action.ability and (offer.is_attack or (closes_in and isinstance(offer.refusal, OutOfReach))):
            part = offer.command.with_args(TARGET.naming(who.id for who in targets))
            ability = action.ability(state, offer.command.acted_by(members[0].id, in_turn=True))
            if ability.label not in seen:
                seen.add(ability.label)
                parts = (part.with_args(APPROACH.to()) if closes_in else part,)
                yield weigh(state, evolve(EACH.command(), parts=parts))


def _goes_nowhere(offer: Offer) -> bool:
    """Whether it is a move to someone who is already within reach."""
    return TO.given(offer.command) and any(
        one.plan.destination == one.state.who(one.command.actor).at for one in offer.steps
    )


def _closes_the_gap(offer: Offer) -> bool:
    """Whether it is a move towards someone, or a mob's attack that as yet is only moves."""
    return not offer.refusal and any(isinstance(TO.get(one.command), int) for one in offer.steps)


def closing_in(state: State, offer: Offer) -> Offer:
    """Turn an attack that is out of reach into a move and that attack, where the turn allows both."""
    action = system_of(state).actions[offer.command.verb]
    if isinstance(offer.refusal, OutOfReach) and action.param(APPROACH.id):
        closer = weigh(state, offer.command.with_args(APPROACH.to()))
        if not closer.refusal and closer.steps[-1].command.verb == action.id:
            return closer
    return offer


def _unaimed(command: Command) -> Command:
    """Take the target out of a command. A move to a landmark keeps its goal."""
    goals = () if isinstance(TO.get(command), str) else (TO.id,)
    return command.without(TARGET.id, APPROACH.id, AWAY.id, *goals)


def _aimed(action: Action, target: Combatant) -> Args:
    who = action.param(TARGET.id)
    return who.naming([target.id]) if isinstance(who, Naming) else {}
