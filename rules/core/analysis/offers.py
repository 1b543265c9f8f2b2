"""What an actor could do to a target now: the rows of the turn panel and the action menu."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from rules.core.analysis.known_faces import with_known_faces
from rules.core.analysis.odds import Odds, odds_of_all
from rules.core.engine.planning import draft, plans_of
from rules.core.mechanics.abilities import WITH
from rules.core.mechanics.targets import OutOfReach
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.state import State
from rules.core.protocol.action import Action, Planned
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.core.syntax.combatants import Naming
from rules.core.syntax.common import APPROACH, TARGET
from rules.text import Refusal


@frozen(slots=False)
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
        """That of its last action."""
        return self.steps[-1].plan if self.steps else None

    @property
    def cost(self) -> float:
        """What it costs its first actor."""
        return sum([one.plan.cost for one in self.steps if one.command.actor == self.steps[0].command.actor])

    @property
    def harms(self) -> bool:
        return any(one.plan.harms for one in self.steps)


def offers(state: State, actor: Combatant, target: Combatant) -> list[Offer]:
    """The attacks come first, in the order of the sheet's weapons, and the game master's commands last."""
    actions, weapons = system_of(state).actions, [entry.label for entry in actor.entries]

    def place(offer: Offer) -> int:
        action, label = actions[offer.command.verb], WITH.get(offer.command)
        if action.comes_first:
            return -1
        if label is not None:
            return weapons.index(label) if label in weapons else len(weapons)
        return len(weapons) + (1 if action.deed else 2)

    return sorted(
        (_closing_in(state, weigh(state, one)) for one in offered_commands(state, actor, target)), key=place
    )


def usual(state: State, choices: list[Offer]) -> Offer | None:
    """The first attack that can be made, or ending a fight that is decided."""
    if choices and system_of(state).actions[choices[0].command.verb].comes_first:
        return choices[0]
    return next(
        (offer for offer in choices if offer.harms and offer.steps[-1].command.actor and not offer.refusal),
        None,
    )


def weigh(state: State, command: Command) -> Offer:
    """A command's cost and odds, or why it cannot be done."""
    if not system_of(state).actions[command.verb].is_complete(command.args):
        return Offer(command, complete=False)
    try:
        steps = list(plans_of(state, command))
    except Refusal as refusal:
        with suppress(Refusal):
            return Offer(command, steps=[Planned(state, *draft(state, command))], refusal=refusal)
        return Offer(command, refusal=refusal)
    known = [
        evolve(one, plan=plan) for one in steps if (plan := with_known_faces(one.plan, one.command.args))
    ]
    with suppress(Refusal):
        return Offer(
            command, steps=steps, odds=odds_of_all(known) if known and len(known) == len(steps) else None
        )
    return Offer(command, steps=steps)


def offered_commands(state: State, actor: Combatant, target: Combatant) -> Iterator[Command]:
    for action in system_of(state).actions.values():
        if action.deed or action.variants:
            for variant in action.variants(state, actor, target) if action.variants else ({},):
                args = {**_aimed(action, target), **variant}
                yield action.command({key: value for key, value in args.items() if value is not None})


def _closing_in(state: State, offer: Offer) -> Offer:
    """An attack that is out of reach becomes a move and that attack, where the turn allows both."""
    action = system_of(state).actions[offer.command.verb]
    if isinstance(offer.refusal, OutOfReach) and action.param(APPROACH.id):
        closer = weigh(state, offer.command.with_args(APPROACH.to()))
        if not closer.refusal and closer.steps[-1].command.verb == action.id:
            return closer
    return offer


def _aimed(action: Action, target: Combatant) -> Args:
    who = action.param(TARGET.id)
    return who.naming([target.id]) if isinstance(who, Naming) else {}
