"""The players' view: it holds only what they may know, so their screen cannot show more."""

from attrs import frozen

from rules.core.model.state import PARTY, Combatant, State
from rules.core.protocol.system import system_of
from rules.text import Text, listing
from tracker.history.tree import History
from tracker.present.secrecy import SOMEONE, secrets_of, tell_players
from tracker.present.terms import brief_condition, condition_name, health_in_words, hit_points

LOG_LENGTH = 60
# How far back the log looks for steps that the players saw.
_MOST_STEPS_SEARCHED = 600


@frozen
class Figure:
    name: str
    in_party: bool
    active: bool
    down: bool
    health: Text
    # Of its hit points, for the party alone.
    share: float | None
    conditions: Text


@frozen
class PlayersView:
    title: str
    round: int
    turn: Text
    figures: list[Figure]
    log: list[Text]


def players_view(history: History) -> PlayersView:
    state, secrets = history.state, secrets_of(history)
    unseen = secrets.unseen
    # Before the fight, the order would tell who is quicker than whom.
    order = system_of(state).scheduler(state.rules).order(state) if state.fight.round else state.combatants
    active = state.active
    turn = "" if active is None else SOMEONE if active.id in unseen else active.name
    log: list[Text] = []
    for number in range(history.at, max(0, history.at - _MOST_STEPS_SEARCHED), -1):
        step = history.line[number - 1].step
        if told := tell_players(step, history.state_at(number - 1), history.state_at(number), secrets):
            log.append(told)
        if len(log) == LOG_LENGTH:
            break
    figures = [_figure(state, state.combatants[who]) for who in order if who not in unseen]
    return PlayersView(history.title, state.fight.round, turn, figures, log[::-1])


def _figure(state: State, who: Combatant) -> Figure:
    active = who.id == state.fight.turn
    if who.side != PARTY.id:
        conditions = listing(condition_name(system_of(state), one.label) for one in who.conditions)
        return Figure(
            who.name, False, active, who.down, health_in_words(who.hp, who.max_hp), None, conditions
        )
    marks = [
        *(brief_condition(system_of(state), one) for one in who.conditions),
        *(badge.text for badge in system_of(state).badges(who)),
    ]
    return Figure(who.name, True, active, who.down, hit_points(who), who.hp / who.max_hp, listing(marks))
