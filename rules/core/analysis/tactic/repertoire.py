"""The commands with which a combatant can harm or help, picked out of the action table's offers."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from attrs import field, frozen

from rules.core.analysis.offers import offered_commands
from rules.core.analysis.tactic.style import Style
from rules.core.definitions.actions import begin_use
from rules.core.definitions.recipes import Recipe, recipes_of
from rules.core.engine.planning import deed_of, draft
from rules.core.mechanics.abilities import HANDS, WITH
from rules.core.model.abilities import Ability, Weapon
from rules.core.model.apply import replace
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.events import Acted
from rules.core.model.labels import WEAPON_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Actor
from rules.core.protocol.plan import Healing, Plan, Shield
from rules.core.protocol.system import Prepared, system_of
from rules.core.syntax.common import FORCE, TARGET
from rules.dice.formula import FormulaError
from rules.text import Refusal


@frozen(eq=False)
class Technique:
    """A command that lacks only its actor and its target."""

    command: Command
    ability: Ability | None
    # Whether it takes a target. Otherwise it works on the actor alone.
    is_aimed: bool
    # How the log would tell it, if it tells it.
    deed: Acted | None
    is_area: bool = field(init=False)

    @is_area.default
    def _takes_several(self) -> bool:
        return self.ability is not None and self.ability.takes_several

    def aimed(self, state: State, actor: Combatant, targets: Iterable[int]) -> Command:
        args = {**self.command.args, **TARGET.naming(list(targets))} if self.is_aimed else self.command.args
        return Command(self.command.verb, args, actor.id, actor.id == state.fight.turn)


def only(state: State, *combatants: Combatant) -> State:
    return replace(state, combatants={who.id: who for who in combatants})


def off_the_field(state: State) -> State:
    return only(state, *(replace(who, at=None) for who in state.combatants.values()))


def techniques_for(state: State, style: Style, actor: Combatant, target: Combatant) -> list[Technique]:
    """Those that harm if the target is a foe, or else those that help. They hold for a whole fight."""
    state = off_the_field(only(state, actor, target))
    actor, target, techniques = state.who(actor.id), state.who(target.id), []
    own = recipes_of(state, actor)
    recipes = {one.verb: one for one in own.all}
    for command in _with_bare_hands(actor, list(offered_commands(state, actor, target))):
        action = system_of(state).actions[command.verb]
        # What has no actor is the game master's to do.
        if action.actor not in (Actor.ACTS, Actor.ASIDE) or not action.is_complete(command.args):
            continue
        recipe = recipes.get(command.verb)
        for technique in style.techniques(command):
            with suppress(Refusal):
                forced = technique.with_args(FORCE.to()).acted_by(actor.id, in_turn=False)
                pinned, plan = _outline(state, forced, recipe)
                if recipe:
                    # Its keys decide, as an amount that is 0 now may not be later.
                    serves = recipe.helps if actor.is_friend(target) else own.harms(recipe)
                else:
                    serves = _helps(plan) if actor.is_friend(target) else plan.harms
                if serves:
                    deed = deed_of(state, action, pinned, plan) if action.deed else None
                    is_aimed = action.param(TARGET.id) is not None
                    techniques.append(Technique(technique, plan.ability, is_aimed, deed))
    return techniques


def _outline(state: State, command: Command, recipe: Recipe | None) -> Prepared:
    """Draft a command. A formula that fails now, as by dividing by 0, leaves a plan of only its weapon."""
    try:
        return draft(state, command)
    except FormulaError:
        if recipe is None:
            raise
    use = begin_use(state, command, recipe)
    return command, Plan(label=WEAPON_LABEL.of(use.weapon.label) if use.weapon else "", ability=use.traits)


def _with_bare_hands(actor: Combatant, commands: list[Command]) -> Iterator[Command]:
    """Add attacks with bare hands for someone whose weapons all recharge or could hit friends."""
    yield from commands
    weapons = [one for one in actor.entries if isinstance(one, Weapon)]
    if weapons and all(one.recharge or one.takes_several for one in weapons):
        yield from (one.with_args(WITH.to(HANDS.id)) for one in commands if WITH.get(one) == weapons[0].label)


def _helps(plan: Plan) -> bool:
    return any(isinstance(one, Healing | Shield) for effect in plan.effects for one in effect.outcomes)
