"""The players' view. It holds only what they may know, so a screen or a page may show all of it."""

from attrs import evolve, frozen

from rules.core.model.combatant import Combatant
from rules.core.model.entries import Condition
from rules.core.model.state import State
from rules.core.protocol.system import scheduler_of, system_of, views_of
from rules.core.protocol.views import Badge, Gauge, Line
from rules.text import Text
from tracker.players.knowledge import Knowledge
from tracker.players.news import condition_label
from tracker.players.sight import stem_of
from tracker.present.terms import brief_condition, health_in_words, hit_points

LOG_LENGTH = 60


@frozen
class CombatantView:
    # No two in a view have the same, and `Knowledge.id_of` leads back from it.
    name: str
    # The name without a copy's number, by which like foes can be folded into one row.
    kind: str
    in_party: bool
    active: bool
    down: bool
    # Hit points for the party, and a word for anyone else.
    health: Text
    conditions: tuple[Text, ...]
    # The rest is for the party alone. `share` is of its hit points, and Luck is among the gauges.
    share: float | None = None
    badges: tuple[Badge, ...] = ()
    gauges: tuple[Gauge, ...] = ()
    tick: float | None = None
    is_viewer: bool = False


@frozen
class PlayersView:
    """Two views are equal unless the players can tell them apart."""

    round: int
    # In the order of play, during a fight.
    combatants: tuple[CombatantView, ...]
    # What is left of the turn, if it is a hero's.
    turn_lines: tuple[Line, ...]
    log: tuple[Text, ...]

    @property
    def active(self) -> CombatantView | None:
        return next((who for who in self.combatants if who.active), None)


def players_view(knowledge: Knowledge) -> PlayersView:
    knowledge.update()
    state, turn_state = knowledge.state, knowledge.turn_state
    scheduler, active = scheduler_of(state), turn_state.active
    if state.fight.round:
        seen = [state.combatants[who] for who in scheduler.order(state) if knowledge.sees(who)]
        ticks = {entry.who: entry.time for entry in scheduler.lane(state)}
    else:
        # Before the fight, the order would tell who is quicker than whom.
        seen = sorted((who for who in state.present if knowledge.sees(who.id)), key=knowledge.roster_place)
        ticks = {}
    turn_lines: tuple[Line, ...] = ()
    if active and active.in_party and knowledge.sees(active.id):
        turn_lines = tuple(views_of(state).turn_lines(turn_state, _as_known(knowledge, active)))
    return PlayersView(
        state.fight.round,
        tuple(_view_of(knowledge, state, who, turn_state.fight.turn, ticks.get(who.id)) for who in seen),
        turn_lines,
        tuple(line.text for line in knowledge.log(LOG_LENGTH)),
    )


def _view_of(
    knowledge: Knowledge, state: State, who: Combatant, turn: int | None, tick: float | None
) -> CombatantView:
    name, system, in_party = knowledge.names[who.id], system_of(state), who.in_party
    labels = [(one, condition_label(state, one)) for one in _known_conditions(knowledge, who)]
    view = CombatantView(
        name,
        stem_of(name),
        in_party,
        who.id == turn,
        who.down,
        hit_points(who) if in_party else health_in_words(who.hp, who.max_hp),
        tuple(brief_condition(system, one, label) if in_party else label for one, label in labels),
    )
    if not in_party:
        return view
    hero = _as_known(knowledge, who)
    return evolve(
        view,
        share=who.hp / who.max_hp,
        badges=tuple(system.views.badges(hero)),
        # The other lines of a status can name a target.
        gauges=tuple(line for line in system.views.status_lines(state, hero) if isinstance(line, Gauge)),
        tick=tick,
        is_viewer=who.id == knowledge.hero,
    )


def _known_conditions(knowledge: Knowledge, who: Combatant) -> tuple[Condition, ...]:
    """A condition that is shared with the unseen alone, as a melee can be, would tell that they are near."""
    return tuple(
        one
        for one in who.conditions
        if not one.secret and (not one.others or any(map(knowledge.sees, one.others)))
    )


def _as_known(knowledge: Knowledge, who: Combatant) -> Combatant:
    """The combatant to hand to a system's views, which would name a secret condition as a cause."""
    return evolve(who, conditions=_known_conditions(knowledge, who))
