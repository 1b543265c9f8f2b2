"""The cost and dice of each of a hero's actions, read from the plans that the rules make for them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from rules.core.analysis.offers import Offer, offered_commands
from rules.core.definitions.actions import begin_use, command_for, is_possible
from rules.core.definitions.keys import ASK, SKILL
from rules.core.definitions.recipes import recipes_of
from rules.core.display.sheet_parts import roll_text
from rules.core.engine.planning import draft
from rules.core.mechanics.counters import period_of
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import POOL_KIND
from rules.core.model.entries import AT_CAMP, Condition
from rules.core.model.events import Reaction
from rules.core.model.labels import POOL_LABEL, SKILL_LABEL
from rules.core.model.state import Fight, State
from rules.core.protocol.action import Action, Actor, Planned
from rules.core.protocol.plan import Check, Damage, Effect, Healing, Outcome, Plan, Shield, total_of
from rules.core.protocol.system import System, system_of
from rules.core.syntax.common import FORCE
from rules.text import Refusal, Text, dice_text, listing, msg, spaced
from tracker.handouts.defined import defined_effect, defined_rolls
from tracker.present.chances import offer_cost, offer_name
from tracker.present.terms import condition_name, name_of


class ActionLine(NamedTuple):
    name: Text
    cost: Text
    roll: Text
    # What the roll must beat: a number, or the target's own roll.
    against: Text
    effect: Text


def action_lines(state: State, who: Combatant) -> Iterator[ActionLine]:
    """Describe each action as the first of a turn, against a blank foe. `state` holds `who` alone.

    Last, with only their summaries, come those that are no part of a turn, and those that cannot be planned
    until more is said, such as which skill to check.
    """
    system = system_of(state)
    foe = Combatant(who.id + 1, "", f"not {who.side}", 1, 1, fields=system.default_fields)
    # With nothing spent, since a price may depend on what is left.
    actor = system.views.facing(evolve(who, tracks=_unspent(state, who)), foe.id)
    duel = evolve(state, combatants={who.id: actor, foe.id: foe}, fight=Fight(round=1, turn=who.id))
    summarised: dict[Action, ActionLine] = {}
    asked = (one for one in recipes_of(duel, actor).all if one.has(ASK) and not one.definition.is_hidden)
    reactions = (Reaction(who.id, one.definition.name, who.id if one.is_on_self else foe.id) for one in asked)
    for command in (
        *offered_commands(duel, actor, foe),
        *(command_for(duel, one) for one in reactions if is_possible(duel, one)),
    ):
        action = system.actions[command.verb]
        if action.actor is Actor.ACTS and action.is_complete(command.args):
            with suppress(Refusal):
                yield _line(duel, command)
        elif action.actor in (Actor.ACTS, Actor.ASIDE):
            summarised[action] = ActionLine(action.title or action.word, "", "", "", _summary(duel, action))
    yield from summarised.values()


def _unspent(state: State, who: Combatant) -> dict[str, float]:
    pools = (one for one in state.definitions.of_kind(POOL_KIND) if period_of(one) != AT_CAMP.id)
    refilled = {POOL_LABEL.of(pool.name) for pool in pools}
    return {name: value for name, value in who.tracks.items() if name not in refilled}


def _line(state: State, command: Command) -> ActionLine:
    system, planned = system_of(state), Planned(state, *draft(state, command.with_args(FORCE.to())))
    action, plan = system.actions[command.verb], planned.plan
    check = plan.check or next((effect.defence for effect in plan.effects), None)
    roll, against = (roll_text(check.roll), _against(system, check)) if check else ("", "")
    effects = [_effect(system, plan, effect) for effect in plan.effects]
    if action.defined and (recipe := recipes_of(state, state.active).find(action.defined.id)):
        use = begin_use(state, planned.command, recipe)
        effects.append(defined_effect(use))
        if check and not recipe.has(SKILL):
            roll, against = defined_rolls(use, state.who(plan.effects[0].target), check)
    name, cost = offer_name(state, Offer(command)), offer_cost(state, Offer(command, steps=[planned]))
    return ActionLine(name, cost, roll, against, listing(effects, "; ") or _summary(state, action))


def _summary(state: State, action: Action) -> Text:
    """Say what each of an action's choices does for the actor, where they have amounts."""
    who, explained = state.who(state.fight.turn), (param.meanings for param in action.params)
    return next((listing(meanings(state, who), "; ") for meanings in explained if meanings), action.summary)


def _against(system: System, check: Check) -> Text:
    if check.against is None:
        return ""
    return (
        name_of(system, SKILL_LABEL.of(check.against.skill)) if check.against.sides else check.against.bonus
    )


def _effect(system: System, plan: Plan, effect: Effect) -> Text:
    told: Text = listing(_outcome(system, outcome) for outcome in effect.outcomes)
    if told and plan.check and plan.check.ladder and not effect.is_flat:
        told = msg("{effect} for each level passed", effect=told)
    if effect.times > 1:
        told = spaced(effect.times, "×", told)
    if (save := effect.defence) and save.kind == "save" and save.roll.skill and not effect.undefended:
        skill = name_of(system, SKILL_LABEL.of(save.roll.skill))
        told = listing([told, msg("avoided by: {skill}", skill=skill)], "; ")
    return told


def _outcome(system: System, outcome: Outcome) -> Text:
    match outcome:
        case Damage(dice, terms=terms, factor=factor):
            amount = dice_text(str(dice.plus(total_of(terms))))
            return spaced(msg("damage {amount}", amount=amount), f"×{factor}" if factor > 1 else "")
        case Healing(dice):
            return msg("heals {amount}", amount=dice_text(str(dice)))
        case Shield(dice):
            return msg("shield {value}", value=dice_text(str(dice)))
        case Condition(label):
            return msg("gives {condition}", condition=condition_name(system, label))
    return ""
