"""What one hero can do, worked out in a world that holds nothing secret."""

from typing import Any

from attrs import evolve, frozen

from rules.core.analysis.offers import Offer, offered_commands, offers, weigh
from rules.core.commands.items import USE
from rules.core.commands.turns import DELAY, NEXT, RESUME
from rules.core.mechanics.targets import distance_between
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.system import system_of
from rules.core.syntax.common import DOT_FACES, GROUP
from rules.core.syntax.param import Param
from rules.text import Refusal, msg
from tracker.players.own_dice import require_possible_faces

# A player may ask for these, and for any action that the log tells as a deed.
_OTHER_ACTIONS = (NEXT, DELAY, RESUME, USE)
# The choices that are a player's own, besides what is typed by position. The rest are the game master's.
PLAYERS_OPTIONS = frozenset(
    {"roll", "dmg", "with", "at", "to", "away", "approach"}
    | {"quick", "windup", "hip", "called", "for"}
    | {"brutal", "level", "end"}
)


@frozen
class HeroWorld:
    """Its offers and refusals may be shown as they are. Those of the real encounter never may."""

    state: State
    hero: Combatant

    @property
    def has_turn(self) -> bool:
        return self.state.fight.turn == self.hero.id

    @property
    def others(self) -> list[Combatant]:
        """Everyone else who is seen and in the fight, the party first."""
        return [who for who in self.state.present if who is not self.hero]

    def named(self, name: str) -> Combatant:
        for who in self.state.combatants.values():
            if who.name == name:
                return who
        raise Refusal(msg("There is nobody called “{name}” in sight.", name=name))

    def distance_to(self, who: Combatant) -> int | None:
        return distance_between(self.hero, who)

    def offers(self, target: Combatant) -> list[Offer]:
        """What the hero could do to a target now, with costs and never with odds."""
        if self.has_turn:
            found = offers(self.state, self.hero, target)
        else:
            commands = offered_commands(self.state, self.hero, target)
            found = [weigh(self.state, self._pinned(one)) for one in commands if self._is_open(one)]
        return [self._for_the_player(offer) for offer in found if self._is_open(offer.command)]

    def check(self, command: Command) -> Offer:
        """Refuse a request, or weigh it. The offer's command is the one to put to the real encounter.

        That can still refuse it, as during an unseen turn, and the player must not be told why.
        """
        self._require_allowed(command)
        offer = self._for_the_player(weigh(self.state, self._pinned(command)))
        if offer.refusal:
            raise offer.refusal
        if not offer.complete:
            raise Refusal(msg("That needs more to be said."))
        require_possible_faces(offer)
        return offer

    def caught_by(self, offer: Offer) -> list[Combatant]:
        """Those whom the hero can see that it would reach, friends included."""
        return [self.state.who(effect.target) for effect in offer.plan.effects] if offer.plan else []

    def _for_the_player(self, offer: Offer) -> Offer:
        """Odds against a blank sheet would be wrong, and advice on overruling is for the game master."""
        refusal = offer.refusal and Refusal(offer.refusal.cause, offer.refusal.brief)
        return evolve(offer, command=self._pinned(offer.command), odds=None, refusal=refusal)

    def _pinned(self, command: Command) -> Command:
        if system_of(self.state).actions[command.verb].actor is Actor.NONE:
            return command
        return command.acted_by(self.hero.id, in_turn=self.has_turn)

    def _is_open(self, command: Command) -> bool:
        try:
            self._require_allowed(command)
        except Refusal:
            return False
        return True

    def _require_allowed(self, command: Command) -> None:
        action = system_of(self.state).actions.get(command.verb)
        if action is None or not is_for_players(action) or not self._is_own(action, command):
            raise Refusal(msg("Only the game master can do that."))
        takes_a_turn = action.actor is Actor.TURN or (action.actor is Actor.ACTS and self.state.fight.round)
        if takes_a_turn and not self.has_turn:
            raise Refusal(msg("It is not your turn."))

    def _is_own(self, action: Action, command: Command) -> bool:
        if not command.args.keys() <= {param.id for param in players_params(action)}:
            return False
        if command.parts or command.party or command.patterns or command.actor not in (None, self.hero.id):
            return False
        return action.actor is not Actor.NONE or GROUP.ids(command) == (self.hero.id,)


def hero_world(known: State, who: int) -> HeroWorld | None:
    """From the `known_state` of a hero. None while that hero is in reserve, or not in the party."""
    hero = known.combatants.get(who)
    return HeroWorld(known, hero) if hero and hero.in_party else None


def players_params(action: Action) -> list[Param[Any]]:
    """The parameters of an action that a player may fill in. The dice of damage over time are anyone's."""
    allowed = (param for param in action.params if param.positional or param.id in PLAYERS_OPTIONS)
    return [param for param in allowed if param is not DOT_FACES]


def is_for_players(action: Action) -> bool:
    required = {param for param in action.params if param.required}
    return (action.deed is not None or action in _OTHER_ACTIONS) and required <= set(players_params(action))
