"""What an actor could do to a target now: the rows of the turn panel and the action menu."""

from collections.abc import Iterator

from attrs import frozen

from rules.core.analysis.odds import Odds, given_faces, odds_of
from rules.core.engine.decide import draft, permit
from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Kind
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.text import Refusal


@frozen(slots=False)
class Offer:
    """An offer that lacks arguments is not `complete`, and has to go through a form."""

    command: Command
    complete: bool = True
    plan: Plan | None = None
    odds: Odds | None = None
    refusal: Refusal | None = None


def offers(state: State, actor: Combatant, target: Combatant) -> list[Offer]:
    """The attacks come first, in the order of the sheet's weapons, and the game master's commands last."""
    weapons = [entry.label for entry in actor.entries]

    def place(offer: Offer) -> int:
        label = offer.command.args.get("with")
        if offer.command.verb == "end":
            return -1
        if label is not None:
            return weapons.index(label) if label in weapons else len(weapons)
        return len(weapons) + (1 if system_of(state).actions[offer.command.verb].deed else 2)

    return sorted((weigh(state, command) for command in _commands(state, actor, target)), key=place)


def usual(choices: list[Offer]) -> Offer | None:
    """The first attack that is within reach, or ending a fight that is decided."""
    if choices and choices[0].command.verb == "end":
        return choices[0]
    return next((offer for offer in choices if offer.plan and offer.plan.blow and not offer.refusal), None)


def weigh(state: State, command: Command) -> Offer:
    """A command's cost and odds, and why it is out of reach if it is."""
    action = system_of(state).actions[command.verb]
    if not action.required <= command.args.keys():
        return Offer(command, complete=False)
    plan = None
    try:
        pinned, plan = draft(state, command)
        permit(state, pinned, plan)
    except Refusal as refusal:
        return Offer(command, plan=plan, refusal=refusal)
    try:
        known = given_faces(plan, command.args)
        return Offer(command, plan=plan, odds=odds_of(state, known) if known else None)
    except Refusal:
        return Offer(command, plan=plan)


def _commands(state: State, actor: Combatant, target: Combatant) -> Iterator[Command]:
    for action in system_of(state).actions.values():
        if action.deed or action.variants:
            for variant in action.variants(state, actor) if action.variants else ({},):
                args = {**_aimed(action, target), **variant}
                yield Command(
                    action.word.id, {key: value for key, value in args.items() if value is not None}
                )


def _aimed(action: Action, target: Combatant) -> dict[str, object]:
    who = action.param("who")
    return {} if who is None else {"who": (target.id,) if who.kind is Kind.GROUP else target.id}
