"""Whom an action is aimed at."""

from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.text import Refusal, msg


def opponent(state: State, command: Command, target: int | None = None) -> Combatant:
    """The target of an attack, which is never the attacker."""
    foe = state.who(command.args.get("who", target))
    if foe.id == command.actor:
        problem = msg("{name} cannot be its own target. Pick another.", name=foe.name)
        raise Refusal(problem, brief=msg("pick a target"))
    return foe
