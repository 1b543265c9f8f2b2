"""The forecast's tactic: go for the weakest foe, for as long as an action is still worth its penalty."""

from collections.abc import Hashable

from rules.core.analysis.forecast import weakest_foe
from rules.core.analysis.odds import mean, odds_of
from rules.core.engine.decide import draft
from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.pentad.armour import Armour
from rules.pentad.attacks import attacks
from rules.pentad.cast import casts
from rules.pentad.spells import spell_of
from rules.pentad.turn import SHORTEST_COMBO, open_combo, penalty
from rules.text import msg

MOST_ACTIONS = 3
LEAST_CHANCE = 0.2

NOTES = msg(
    "Everyone attacks the foe with the fewest hit points, with the weapon or level 0 spell that has the most "
    "expected damage. A turn opens with a combo if it can, and goes on for up to three actions while the "
    "chance of success is one in five or more. Left out: distance and moving, shields, healing, "
    "meditation, poisons, fleeing and reserves."
)


class Pressing:
    """A choice is remembered by everything that its odds depend on."""

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[Command, float]] = {}

    def __call__(self, state: State) -> Command:
        actor, deeds = state.who(state.fight.turn), state.fight.deeds
        combo = open_combo(actor)
        paid = [deed.verb for deed in deeds if deed.cost]
        if actor.hp and "meditate" not in paid and (combo or len(paid) < MOST_ACTIONS):
            if not deeds and actor.fields["coordination"] >= SHORTEST_COMBO:
                return Command("combo", {}, actor.id, True)
            command, chance = self._best(state, actor, weakest_foe(state, actor))
            if chance >= LEAST_CHANCE or not paid:
                return command
        return Command("next", {}, actor.id, True)

    def _best(self, state: State, actor: Combatant, target: Combatant) -> tuple[Command, float]:
        hindrance = penalty(state, actor) - sum([condition.mod for condition in actor.conditions])
        defence = (
            target.track("shield"),
            sum([condition.mod for condition in target.conditions]),
            *[(piece.absorption("weapon"), piece.absorption("impact")) for piece in target.every(Armour)],
        )
        key = (actor.id, target.id, hindrance, actor.track("strain"), defence)
        if key not in self._known:
            self._known[key] = _weigh(state, actor, target)
        return self._known[key]


def _weigh(state: State, actor: Combatant, target: Combatant) -> tuple[Command, float]:
    choices = [("attack", variant) for variant in attacks(state, actor)]
    choices += [
        ("cast", variant) for variant in casts(state, actor) if spell_of(actor, str(variant["spell"])).harms
    ]
    weighed = []
    for verb, variant in choices:
        command, plan = draft(state, Command(verb, {"who": target.id, **variant}, actor.id, True))
        odds = odds_of(state, plan)
        weighed.append((mean(odds.damage or {}), odds.chance or 0, command))
    _, chance, command = max(weighed, key=lambda choice: choice[:2])
    return command, chance
