"""What a form adds for a command that changes the rules: its common keys, and what the new rule comes to."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from rules.core.analysis.offers import offered_commands, weigh
from rules.core.commands.turns import START
from rules.core.definitions import defining, keys
from rules.core.definitions.recipes import flag_word, recipes_of
from rules.core.definitions.wording import formula_in, name_in
from rules.core.engine.decide import decide
from rules.core.mechanics.values import SheetValues
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import ACTION_KIND, FIELD_KIND, POOL_KIND
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import NewIds
from rules.core.syntax.common import FORCE, GROUP, LABEL, TARGET
from rules.core.syntax.formulas import FormulaText, NamedFormulas
from rules.core.syntax.param import Param, Signature
from rules.core.syntax.words import Reference
from rules.dice.formula import name_key
from rules.dice.roller import DiceRoller
from rules.text import Refusal, Text, captioned, dotted, listing, msg
from tracker.history.steps import trial_step
from tracker.i18n import Language
from tracker.present.chances import offer_cost, offer_sentence
from tracker.ui.command_runner import CommandRunner


def is_seldom_wanted(state: State, signature: Signature, param: Param[Any]) -> bool:
    """Say whether a parameter is one of those keys of a defined action that this system seldom uses."""
    if signature.param(keys.ATTACK.id) is not keys.ATTACK:
        return False
    if system_of(state).hooks.skill_check is None:
        return param in (keys.COST, keys.SKILL, keys.LIKE, defining.FOR)
    has_pools = bool(state.definitions.of_kind(POOL_KIND))
    return param in (keys.ATTACK, keys.SAVE, keys.LIKE, defining.FOR) or (
        param is keys.SPENDS and not has_pools
    )


def in_the_readers_words(state: State, signature: Signature, command: Command, language: Language) -> Command:
    """Respell the names in a command's formulas and keys in the reader's language."""
    args, tr = dict(command.args), language.tr
    for key, value in command.args.items():
        param = (signature.param(key) or LABEL).settled(command.args)
        if isinstance(param, FormulaText):
            args[key] = tr(formula_in(state, value))
        elif isinstance(param, NamedFormulas):
            args[key] = tuple(
                (tr(name_in(state, param, name)), one if isinstance(one, int) else tr(formula_in(state, one)))
                for name, one in value
            )
        elif isinstance(param, Reference):
            args[key] = tr(name_in(state, param, value))
        elif param is keys.FLAGS:
            args[key] = tuple(tr(flag_word(one)) for one in value)
    if defining.kind_of(command) and defining.NAME.given(command):
        key = defining.definition_in(command).key
        if old := next((one for one in state.definitions.items if one.key == key), None):
            # Defining it again under another of its spellings keeps the first.
            args[defining.NAME.id] = name = next(
                one for one in old.spellings if name_key(one) == name_key(tr(old.word))
            )
            if others := tuple(one for one in args.pop(keys.ALSO.id, ()) if one != name):
                args[keys.ALSO.id] = others
    return evolve(command, args=args)


def with_whole_flags(state: State, command: Command) -> Command:
    """Restore the other spellings of an action's flags, since a form shows only one of each."""
    is_own = command.verb == defining.OWN_ACTION.id
    if not ((is_own or defining.kind_of(command)) and keys.FLAGS.given(command)):
        return command
    bearers = (GROUP if is_own else defining.FOR).among(state, command)
    old = recipes_of(state, *bearers[:1]).find((LABEL if is_own else defining.NAME).get(command, ""))
    before = keys.FLAGS.get(old.keys, ()) if old else ()
    whole = {name_key(spelling): one for one in before for spelling in one.split("/")}
    flags = tuple(whole.get(name_key(one), one) for one in keys.FLAGS.of(command))
    return command.with_args(keys.FLAGS.to(flags))


def tried_out(runner: CommandRunner, command: Command) -> Text:
    """Show a new action, field or pool at work on two combatants. For any other command, give no text."""
    is_own = command.verb == defining.OWN_ACTION.id
    kind = ACTION_KIND.id if is_own else defining.kind_of(command)
    if kind not in (ACTION_KIND.id, FIELD_KIND.id, POOL_KIND.id):
        return ""
    state = trial_step(runner.session.history, command)[1].state
    name = (LABEL if is_own else defining.NAME).of(command)
    two = _selected_two(runner, state, (GROUP if is_own else defining.FOR).get(command, ()))
    if not two:
        return ""
    if kind == ACTION_KIND.id:
        return _action_outlook(state, name, two[0], two[-1])
    defined = state.definitions.find(FIELD_KIND if kind == FIELD_KIND.id else POOL_KIND, name)
    assert defined
    return dotted(*(captioned(who.name, SheetValues(state, who).number(defined.word)) for who in two))


def _selected_two(runner: CommandRunner, state: State, bearers: Sequence[int]) -> list[Combatant]:
    """Pick an actor and a target to try a rule on.

    The actor is its bearer or else has the turn. The target is selected or marked, or else a foe."""
    model = runner.model
    chosen = [who.id for who in (state.active, model.selected, *model.targets) if who]
    if not (ids := [*bearers[:1], *chosen]):
        return []
    actor = state.who(ids[0])
    picked = [state.who(one) for one in chosen[bool(state.active) :]]
    others = (*picked, *sorted(state.present, key=lambda who: (actor.is_friend(who), not who.stands)))
    return [actor, *[who for who in others if who.id != actor.id][:1]]


def _action_outlook(state: State, name: str, actor: Combatant, target: Combatant) -> Text:
    """Tell an action's cost and odds as if the actor had the turn, since it has no cost otherwise."""
    try:
        if not state.fight.round:
            state = decide(state, START.command(), DiceRoller(seed=0, asks=False), NewIds(0)).state
        state = evolve(state, fight=evolve(state.fight, turn=actor.id))
        actor, recipe = state.who(actor.id), recipes_of(state, actor).named(name)
        aimed = Command(recipe.verb, {} if recipe.is_on_self else TARGET.to(target.id))
        command = next(
            (one for one in offered_commands(state, actor, target) if one.verb == recipe.verb), aimed
        )
        # What is out of reach or already spent has odds all the same.
        offer = weigh(state, command.with_args(FORCE.to()))
    except Refusal:
        return ""
    if offer.refusal and target.id == actor.id and not recipe.is_on_self:
        return msg("Its odds will show once there is someone to aim it at.")
    who = listing([actor.name, *(state.who(one).name for one in TARGET.ids(command))], " → ")
    cost = offer_cost(state, offer)
    told = offer.refusal.cause if offer.refusal else offer_sentence(state, offer)
    return captioned(who, dotted(msg("costs {cost}", cost=cost) if cost else "", told))
