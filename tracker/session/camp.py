"""What a camp would do to each hero, told without giving away a roll."""

from attrs import evolve, frozen

from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.transaction import NewIds
from rules.dice.notation import parse_dice
from rules.dice.roller import DiceRoller
from tracker.history.steps import make_step, trial_step
from tracker.history.tree import History


@frozen
class CampResult:
    """A hero now, and afterwards with every die at its lowest and at its highest."""

    before: Combatant
    low: Combatant
    high: Combatant


def campers(state: State) -> list[Combatant]:
    """List those who would camp: the party, or everyone if nobody has that side."""
    here = [who for who in state.combatants.values() if who.out is None]
    return [who for who in here if who.in_party] or here


def outcomes(history: History, command: Command) -> list[CampResult]:
    step, decision = trial_step(history, command)

    def with_every_die_at(end: int) -> State:
        if not step.dice:
            return decision.state
        kept = [evolve(draw, tally=parse_dice(draw.dice).tallies[end]) for draw in step.dice]
        roller = DiceRoller(seed=0, kept=kept, asks=False)
        return make_step(history.state, command, roller, NewIds(history.next_id))[1].state

    low, high = with_every_die_at(0), with_every_die_at(-1)
    return [CampResult(who, low.who(who.id), high.who(who.id)) for who in campers(history.state)]
