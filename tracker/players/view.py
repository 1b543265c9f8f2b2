"""The players' view. It holds only what they may know, so a screen or a page may show all of it."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import evolve, frozen

from rules.core.mechanics.copy_names import without_number
from rules.core.model.combatant import WAYS_OUT, Combatant
from rules.core.model.entries import Condition, Landmark
from rules.core.model.geometry import Point
from rules.core.model.state import State
from rules.core.protocol.system import Scale, scheduler_of, system_of, views_of
from rules.core.protocol.views import Badge, Gauge, Line
from rules.text import Text, word_for
from tracker.players.conditions import condition_label
from tracker.players.knowledge import Knowledge
from tracker.players.landmarks import known_landmarks
from tracker.present.terms import brief_condition, health_in_words, hit_points

LOG_LENGTH = 60


@frozen
class CombatantView:
    # No two in a view have the same.
    name: str
    # The name without a copy's number, by which like foes can be folded into one row.
    kind: str
    in_party: bool
    active: bool
    down: bool
    # Hit points for the party, and a word for anyone else.
    health: Text
    conditions: tuple[Text, ...]
    # Why it is out of the fight, in a word; empty while it is in.
    out: Text = ""
    # What the players call its mob, if they see another member of it in the fight.
    mob: str | None = None
    # Its place, during a fight only: until then, where everyone stands is preparation.
    at: Point | None = None
    # The rest is for the party alone. `share` is of its hit points, and Luck is among the gauges.
    share: float | None = None
    badges: tuple[Badge, ...] = ()
    gauges: tuple[Gauge, ...] = ()
    tick: float | None = None


@frozen
class Turn:
    name: str
    round: int


@frozen
class PlayersView:
    """Two views are equal unless the players can tell them apart."""

    round: int
    # In the order of play, during a fight, and then those who are out of it.
    combatants: tuple[CombatantView, ...]
    # What is left of the turn, and of its move, if it is a hero's.
    turn_lines: tuple[Line, ...]
    movement: int
    log: tuple[Text, ...]
    # The turn that is running, and then the next turn of everyone else who is seen and stands.
    lane: tuple[Turn, ...]
    # There are none unless someone who is seen has a place.
    landmarks: tuple[Landmark, ...]
    # The unit of places and distances.
    scale: Scale

    @property
    def active(self) -> CombatantView | None:
        return next((who for who in self.combatants if who.active), None)


def players_view(knowledge: Knowledge) -> PlayersView:
    knowledge.update()
    state, turn_state = knowledge.state, knowledge.turn_state
    scheduler, active = scheduler_of(state), turn_state.active
    # Before the fight, the order would tell who is quicker than whom.
    seen = sorted(
        (who for who in state.combatants.values() if knowledge.sees(who.id)), key=knowledge.roster_place
    )
    ticks, mobs = {}, {}
    if state.fight.round:
        places = {who: place for place, who in enumerate(scheduler.order(state))}
        seen.sort(key=lambda who: places.get(who.id, len(places)))
        ticks, mobs = {entry.who: entry.time for entry in scheduler.lane(state)}, _mobs(knowledge, seen)
    views = tuple(
        _view_of(knowledge, state, who, turn_state.fight.turn, ticks.get(who.id), mobs.get(who.id))
        for who in seen
    )
    turn_lines: tuple[Line, ...] = ()
    movement = 0
    if active and active.in_party and knowledge.sees(active.id):
        hero = _as_known(knowledge, active)
        turn_lines = tuple(views_of(state).turn_lines(turn_state, hero))
        movement = views_of(state).movement(turn_state, hero) or 0
    return PlayersView(
        state.fight.round,
        views,
        turn_lines,
        movement,
        tuple(line.text for line in knowledge.log(LOG_LENGTH)),
        _lane(knowledge, state, turn_state),
        tuple(known_landmarks(state).values()) if any(who.at for who in views) else (),
        system_of(state).scale,
    )


def _lane(knowledge: Knowledge, state: State, turn_state: State) -> tuple[Turn, ...]:
    turns: dict[int, Turn] = {}
    for entry in scheduler_of(turn_state).lane(turn_state) if turn_state.fight.round else ():
        if knowledge.sees(entry.who) and not entry.done and (entry.active or state.who(entry.who).stands):
            turns.setdefault(entry.who, Turn(knowledge.names[entry.who], entry.round))
    return tuple(turns.values())


def _mobs(knowledge: Knowledge, seen: Iterable[Combatant]) -> dict[int, str]:
    """A mob's own name can be that of a hidden member, so it is named after the first who is seen."""
    members = defaultdict(list)
    for who in sorted(seen, key=lambda who: who.mob_place):
        if who.mob is not None and who.present:
            members[who.mob].append(who.id)
    named: dict[str, list[int]] = {}
    for mob in sorted(members.values(), key=lambda mob: knowledge.names[mob[0]]):
        if len(mob) > 1:
            first = knowledge.names[mob[0]]
            named[first if without_number(first) in named else without_number(first)] = mob
    return {who: name for name, mob in named.items() for who in mob}


def _view_of(
    knowledge: Knowledge, state: State, who: Combatant, turn: int | None, tick: float | None, mob: str | None
) -> CombatantView:
    name, system, in_party = knowledge.names[who.id], system_of(state), who.in_party
    labels = [(one, condition_label(state, one)) for one in _known_conditions(knowledge, who)]
    view = CombatantView(
        name,
        without_number(name),
        in_party,
        who.id == turn,
        who.down,
        hit_points(who) if in_party else health_in_words(who.hp, who.max_hp),
        tuple(brief_condition(system, one, label) if in_party else label for one, label in labels),
        word_for(who.out, WAYS_OUT) if who.out else "",
        mob,
        who.at if state.fight.round and who.present else None,
    )
    if not in_party:
        return view
    hero = _as_known(knowledge, who)
    return evolve(
        view,
        share=who.hp / who.max_hp,
        badges=tuple(system.views.badges(state, hero)),
        # The other lines of a status can name a target.
        gauges=tuple(line for line in system.views.status_lines(state, hero) if isinstance(line, Gauge)),
        tick=tick,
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
