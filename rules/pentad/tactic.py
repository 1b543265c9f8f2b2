"""What the tactic has to know of Pentad: spell levels and their strain, combos, and when a turn stops."""

from collections.abc import Hashable, Sequence

from rules.core.analysis.tactic.style import Price, Style
from rules.core.commands.moving import HOW_FAR
from rules.core.mechanics.foes import nearest_foe
from rules.core.mechanics.moves import AWAY
from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.model.abilities import Ability
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.labels import WEAPON_LABEL
from rules.core.model.state import State
from rules.core.protocol.system import Prepared
from rules.pentad.absorption import SHIELD, defences
from rules.pentad.alchemy import Brew
from rules.pentad.attacks import PentadWeapon
from rules.pentad.attributes import exhausted, speed, throw
from rules.pentad.cast import CAST, LEVEL
from rules.pentad.combos import COMBO
from rules.pentad.skills import TOP_RANK
from rules.pentad.spells import SPELL_LABEL, STRAIN, Spell, spells_of
from rules.pentad.turn import MEDITATE_VERB, MOVE, listed_actions, movement, open_combo, penalty_terms
from rules.text import msg

NOTES = msg(
    "Everyone takes the weapon, spell and level that do most for the strain, opens a combo if it can, and "
    "helps a friend who is nearly down. A turn has up to three actions, while the chance is one in five or "
    "more. Left out: meditation, potions, items and fleeing."
)
_MOST_ACTIONS = 3
_LEAST_CHANCE = 0.2
# About how much of the next spell's worth each point of strain takes.
_STRAIN_EFFORT = 0.15


def _techniques(command: Command) -> list[Command]:
    """List a spell at each level that brings a larger die, and any other command as it is."""
    if command.verb != CAST.id:
        return [command]
    return [command, *(command.with_args(LEVEL.to(level)) for level in range(1, TOP_RANK + 1))]


def _actions_taken(state: State) -> int:
    return sum([deed.actions for deed in state.fight.deeds])


def _has_done_more_than_move(state: State) -> bool:
    return any(deed.actions and deed.verb != MOVE.id for deed in state.fight.deeds)


def _goes_on(state: State, actor: Combatant) -> bool:
    return _actions_taken(state) < _MOST_ACTIONS or open_combo(actor) is not None


def _price(state: State, actor: Combatant, steps: Sequence[Prepared], chance: float) -> Price | None:
    if chance < _LEAST_CHANCE and _has_done_more_than_move(state):
        return None
    effort = float(
        sum([max(1, listed_actions(plan.listed_cost)) for one, plan in steps if one.verb != MOVE.id])
    )
    command, plan = steps[-1]
    if isinstance(spell := plan.ability, Spell):
        if spell.shields and not (spell.harms or spell.heals) and SHIELD.of(state.who(plan.target)):
            return None
        strain = spell.energy + LEVEL.get(command, 0)
        effort *= (1 + _STRAIN_EFFORT * strain) / (1 + _STRAIN_EFFORT * STRAIN.of(actor))
    return Price(effort)


def _withdrawal(state: State, actor: Combatant, choice: Prepared | None) -> Command | None:
    """Back away after the last shot or spell, since the feet left are free and a pursuer pays an action."""
    if choice or not state.fight.deeds or not (used := _ranged_ability(actor, state.fight.deeds[-1].label)):
        return None
    if not (foe := nearest_foe(state, actor)) or _shoots(foe):
        return None
    apart, feet = distance_between(actor, foe) or 0, movement(state, actor)
    if apart > speed(foe) + melee_reach(state):
        return None
    if (carries := used.reach if used.range is None else used.range) is not None:
        feet = min(feet, carries - apart)
    return MOVE.command(AWAY.to(foe.id) | HOW_FAR.to(feet)) if feet > 0 else None


def _ranged_ability(who: Combatant, deed_label: str) -> Ability | None:
    """Find the shooting weapon or the spell that a deed used, if it used one."""
    if label := WEAPON_LABEL.label_in(deed_label):
        return weapon if (weapon := who.find(PentadWeapon, label)) and weapon.ranged else None
    return next((one for one in spells_of(who) if SPELL_LABEL.of(one.label) == deed_label), None)


def _shoots(who: Combatant) -> bool:
    return any(one.ranged for one in who.every(PentadWeapon)) or any(one.harms for one in spells_of(who))


def _situation(state: State, actor: Combatant, target: Combatant) -> Hashable:
    has_acted, may_act, had_a_combo = False, True, False
    for deed in state.fight.deeds:
        if deed.verb == COMBO.id:
            had_a_combo = True
        elif deed.actions:
            has_acted, may_act = True, may_act and deed.verb != MEDITATE_VERB.id
    combo = open_combo(actor)
    return (
        has_acted,
        has_acted and _has_done_more_than_move(state),
        may_act and not (actor.tracks and exhausted(actor)),
        had_a_combo,
        combo and bool(combo.links),
        STRAIN.of(actor),
        *penalty_terms(state, actor),
        *[one.doses for one in state.stock if type(one) is Brew],
    )


STYLE = Style(
    techniques=_techniques,
    goes_on=_goes_on,
    price=_price,
    withdrawal=_withdrawal,
    opening=COMBO.command(),
    situation=_situation,
    defences=defences,
    distances=lambda state, actor: (throw(state, actor),),
)
