"""The tactic: attack for as long as an action is still worth its penalty."""

from collections.abc import Hashable
from contextlib import suppress

from rules.core.analysis.odds import odds_of
from rules.core.engine.planning import plans_of, prepare
from rules.core.mechanics.targets import distance_between
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.syntax.common import APPROACH, TARGET
from rules.pentad.absorption import SHIELD
from rules.pentad.armour import Armour
from rules.pentad.attacks import ATTACK
from rules.pentad.attributes import COORDINATION, exhausted
from rules.pentad.cast import CAST
from rules.pentad.combos import COMBO, SHORTEST_COMBO
from rules.pentad.spells import STRAIN
from rules.pentad.turn import MEDITATE_VERB, open_combo, penalty
from rules.text import Refusal, msg

MOST_ACTIONS = 3
LEAST_CHANCE = 0.2
NOTES = msg(
    "Everyone attacks the foe with the fewest hit points, with the weapon or level 0 spell that has the most "
    "expected damage. A turn opens with a combo if it can, and goes on for up to three actions while the "
    "chance of success is one in five or more. Left out: distance and moving, shields, healing, "
    "meditation, poisons, fleeing and reserves."
)


class Pressing:
    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[float, float, Command] | None] = {}

    def __call__(self, state: State, target: Combatant) -> Command | None:
        actor, deeds = state.who(state.fight.turn), state.fight.deeds
        paid = [deed.verb for deed in deeds if deed.cost]
        if (
            not actor.hp
            or exhausted(actor)
            or MEDITATE_VERB.id in paid
            or (len(paid) >= MOST_ACTIONS and not open_combo(actor))
        ):
            return None
        key = (
            actor.id,
            target.id,
            penalty(state, actor),
            STRAIN.of(actor),
            SHIELD.of(target),
            actor.conditions,
            target.conditions,
            distance_between(actor, target),
            *[getattr(entry, "is_ready", bool)(state.fight.round) for entry in actor.entries],
            *[
                (piece.absorption(kinetic=False), piece.absorption(kinetic=True))
                for piece in target.every(Armour)
            ],
        )
        if key not in self._known:
            self._known[key] = _weigh(state, actor, target)
        if (best := self._known[key]) is None:
            closing = ATTACK.command(TARGET.to(target.id) | APPROACH.to())
            with suppress(Refusal):
                return closing if list(plans_of(state, closing)) else None
            return None
        if not deeds and COORDINATION.of(actor) >= SHORTEST_COMBO:
            return COMBO.command()
        return best[2] if best[1] >= LEAST_CHANCE or not paid else None


def _weigh(state: State, actor: Combatant, target: Combatant) -> tuple[float, float, Command] | None:
    weighed = []
    for action in (ATTACK, CAST):
        for variant in action.variants(state, actor, target) if action.variants else ():
            with suppress(Refusal):
                command, plan = prepare(state, action.command({**variant, **TARGET.to(target.id)}))
                if plan.harms:
                    odds = odds_of(state, plan)
                    weighed.append((odds.mean_damage or 0, odds.chance or 0, command))
    return max(weighed, key=lambda choice: choice[:2], default=None)
