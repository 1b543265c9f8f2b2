"""`apply_event` assigns what an event says. It holds no rule, so no later fix can change a stored fight."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from attrs import evolve

from rules import limits
from rules.core.model import events as ev
from rules.core.model.abilities import OwnAction, own_definitions
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Condition, Entry
from rules.core.model.state import Fight, State
from rules.text import fold

Frozen = TypeVar("Frozen", State, Fight, Combatant)
Labelled = TypeVar("Labelled", bound=Entry | Condition)
_new, _set_attribute = object.__new__, object.__setattr__


def apply_event(state: State, event: ev.Event) -> State:
    return ASSIGN[type(event)](state, event)


def apply_events(state: State, events: Iterable[ev.Event]) -> State:
    for event in events:
        state = ASSIGN[type(event)](state, event)
    return state


def replace(old: Frozen, **changes: Any) -> Frozen:
    """A copy with some changes, for the classes that have no slots.

    `attrs.evolve` walks over every field, which took most of the time of a replay.
    """
    if type(old) is State:
        changes["known_system"] = None
    # Python 3.11 would be slow to read the attributes of a dictionary that was made with `|` or `copy`.
    _set_attribute(new := _new(type(old)), "__dict__", {**old.__dict__, **changes})
    return new


# Nearly every event is one of these two, so they do what `replace` does in place of calling it.
def _change(state: State, who: int, **changes: Any) -> State:
    _set_attribute(changed := _new(Combatant), "__dict__", {**state.combatants[who].__dict__, **changes})
    combatants = {**state.combatants, who: changed}
    _set_attribute(new := _new(State), "__dict__", {**state.__dict__, "combatants": combatants})
    return new


def _in_fight(state: State, **changes: Any) -> State:
    _set_attribute(fight := _new(Fight), "__dict__", {**state.fight.__dict__, **changes})
    _set_attribute(new := _new(State), "__dict__", {**state.__dict__, "fight": fight})
    return new


def _same(one: Labelled, other: Labelled) -> bool:
    return type(one) is type(other) and (one.label == other.label or fold(one.label) == fold(other.label))


def _put(items: tuple[Labelled, ...], item: Labelled) -> tuple[Labelled, ...]:
    for index, old in enumerate(items):
        if type(old) is type(item) and _same(old, item):
            return (*items[:index], item, *items[index + 1 :])
    return (*items, item)


def _but(ids: tuple[int, ...], who: int) -> tuple[int, ...]:
    return tuple([other for other in ids if other != who])


def _joined(state: State, event: ev.Joined | ev.Replaced) -> State:
    who = event.combatant
    own_actions = state.own_actions.besides(own_definitions(who))
    state = replace(state, combatants={**state.combatants, who.id: who}, own_actions=own_actions)
    return _named(state, who.name, who.moves)


def _named(state: State, name: str, moves: int) -> State:
    counts = {**state.moves, fold(name): moves} if moves else state.moves
    return replace(state, names=state.names | {name}, moves=counts)


def _unseat(state: State, who: int) -> State:
    fight = state.fight
    return _in_fight(
        state,
        turn=None if fight.turn == who else fight.turn,
        seats=tuple([seat for seat in fight.seats if seat.who != who]),
        held=_but(fight.held, who),
        resumed=_but(fight.resumed, who),
    )


def _left(state: State, event: ev.Left) -> State:
    combatants = dict(state.combatants)
    del combatants[event.who]
    return _unseat(replace(state, combatants=combatants), event.who)


def _entered(state: State, event: ev.Entered) -> State:
    return _change(state, event.who, reserve=False, out=None, arrives=None, joined=event.joined)


def _arrival_set(state: State, event: ev.ArrivalSet) -> State:
    return _unseat(_change(state, event.who, reserve=True, arrives=event.round), event.who)


def _initiative_set(state: State, event: ev.InitiativeSet) -> State:
    return _change(state, event.who, init_dice=event.dice, init_total=event.total)


def _unstocked(state: State, event: ev.Unstocked) -> State:
    return replace(state, stock=tuple(old for old in state.stock if not _same(old, event.entry)))


def _reactions_set(state: State, event: ev.ReactionsSet) -> State:
    lapsed = state.lapsed if event.reactions else (*state.reactions, *state.lapsed)[: limits.REACTIONS]
    return replace(state, reactions=event.reactions, lapsed=lapsed)


def _counting(state: State, name: str, event: ev.RuleSet | ev.Defined | ev.Undefined) -> State:
    """Note that a rule has changed, and whether it was changed here."""
    own_rules = state.own_rules if event.brought else state.own_rules | {name}
    changes = event.changes if event.brought else state.rule_changes.get(name, 0) + 1
    return replace(state, own_rules=own_rules, rule_changes={**state.rule_changes, name: changes})


def _rule_set(state: State, event: ev.RuleSet) -> State:
    return replace(_counting(state, event.name, event), rules={**state.rules, event.name: event.value})


def _defined(state: State, event: ev.Defined) -> State:
    definitions = state.definitions.with_one(event.definition)
    return replace(_counting(state, event.definition.key, event), definitions=definitions)


def _undefined(state: State, event: ev.Undefined) -> State:
    definitions = state.definitions.without(event.definition)
    return replace(_counting(state, event.definition.key, event), definitions=definitions)


def _resistances_set(state: State, event: ev.ResistancesSet) -> State:
    return _change(state, event.who, resists=event.resists, immune=event.immune, weak=event.weak)


def _renamed(state: State, event: ev.Renamed) -> State:
    moves = state.moves_of(state.combatants[event.who])
    return _named(_change(state, event.who, name=event.name), event.name, moves)


def _sheet_set(state: State, event: ev.SheetSet) -> State:
    fields = {**state.combatants[event.who].fields, **event.fields}
    for name in event.cleared:
        fields.pop(name, None)
    return _change(state, event.who, side=event.side, fields=fields, hp=event.hp, max_hp=event.max_hp)


def _tracks_set(state: State, event: ev.TracksSet) -> State:
    return _change(state, event.who, tracks={**state.combatants[event.who].tracks, **event.tracks})


def _gained(state: State, event: ev.Gained) -> State:
    if type(event.entry) is OwnAction and event.entry.args:
        state = replace(state, own_actions=state.own_actions.besides([event.entry.definition]))
    return _change(state, event.who, entries=_put(state.combatants[event.who].entries, event.entry))


def _lost(state: State, event: ev.Lost) -> State:
    entries = state.combatants[event.who].entries
    return _change(state, event.who, entries=tuple(old for old in entries if not _same(old, event.entry)))


def _condition_set(state: State, event: ev.ConditionSet) -> State:
    bearer, condition = state.combatants[event.who], event.condition
    # Older saves run a dose's hours down without saying again that it is one.
    if event.quiet and condition.hours and (old := bearer.condition(condition.label)) and old.dose:
        condition = evolve(condition, dose=True)
    return _change(state, event.who, conditions=_put(bearer.conditions, condition))


def _condition_ended(state: State, event: ev.ConditionEnded) -> State:
    conditions = state.combatants[event.who].conditions
    return _change(
        state, event.who, conditions=tuple([old for old in conditions if old.label != event.label])
    )


def _acted(state: State, event: ev.Acted) -> State:
    if not event.in_turn:
        return state
    opponents, target = state.fight.opponents, event.target
    if (
        target
        and opponents.get(event.who) != target
        and not state.who(target).is_friend(state.who(event.who))
    ):
        opponents = {**opponents, event.who: target}
    return _in_fight(state, deeds=(*state.fight.deeds, event), opponents=opponents)


def _turn_reached(state: State, event: ev.TurnBegan | ev.TurnSkipped) -> State:
    fight, who, borne = state.fight, event.who, state.combatants[event.who].conditions
    if who not in fight.held:
        return _in_fight(state, turn=who, deeds=(), done=fight.done | {who}, first_conditions=borne)
    return _in_fight(
        state,
        turn=who,
        first_conditions=borne,
        deeds=tuple(deed for deed in fight.held_deeds if deed.who == who and who in fight.resumed),
        done=fight.done | {who},
        held=_but(fight.held, who),
        resumed=_but(fight.resumed, who),
        held_deeds=tuple(deed for deed in fight.held_deeds if deed.who != who),
    )


def _held(state: State, event: ev.Held) -> State:
    fight = state.fight
    return _in_fight(state, held=(*fight.held, event.who), held_deeds=(*fight.held_deeds, *fight.deeds))


def _seated(state: State, event: ev.Seated) -> State:
    fight, who = state.fight, event.seat.who
    seats = [seat for seat in fight.seats if seat.who != who]
    index = next((index for index, seat in enumerate(seats) if seat.who == event.before), len(seats))
    seats.insert(index, event.seat)
    return _in_fight(state, seats=tuple(seats), done=fight.done | {who} if event.passed else fight.done)


# These are for the log, and change no state.
ONLY_TOLD = (
    ev.Checked,
    ev.Rolled,
    ev.Reported,
    ev.Noted,
    ev.CueFired,
    ev.Used,
    ev.Handed,
    ev.Looted,
    ev.Counted,
    ev.Stopped,
    ev.TurnPassed,
)
# The commonest of those that change no definition, and nobody's fields, entries, conditions or side.
LEAVE_SHEETS_ALONE = frozenset(
    (*ONLY_TOLD, ev.Acted, ev.Damaged, ev.Healed, ev.Placed, ev.TracksSet, ev.ReactionsSet, ev.TakenOut)
) | {ev.InitiativeSet, ev.FightStarted, ev.RoundBegan, ev.TurnBegan, ev.TurnSkipped}

ASSIGN: Mapping[type[ev.Event], Callable[[State, Any], State]] = {
    ev.Joined: _joined,
    ev.Left: _left,
    ev.Renamed: _renamed,
    ev.VisibilitySet: lambda state, event: _change(state, event.who, hidden=event.hidden),
    ev.Entered: _entered,
    ev.ArrivalSet: _arrival_set,
    ev.InitiativeSet: _initiative_set,
    ev.Replaced: _joined,
    ev.AboutSet: lambda state, event: _change(state, event.who, about=event.about),
    ev.TakenOut: lambda state, event: _unseat(_change(state, event.who, out=event.why), event.who),
    ev.MobSet: lambda state, event: _change(state, event.who, mob=event.mob, mob_place=event.place),
    ev.Placed: lambda state, event: _change(state, event.who, at=event.at),
    ev.Unstocked: _unstocked,
    ev.SheetSet: _sheet_set,
    ev.TracksSet: _tracks_set,
    ev.Gained: _gained,
    ev.Lost: _lost,
    ev.Stocked: lambda state, event: replace(state, stock=_put(state.stock, event.entry)),
    ev.ConditionSet: _condition_set,
    ev.ConditionEnded: _condition_ended,
    ev.Acted: _acted,
    ev.Damaged: lambda state, event: _change(state, event.who, hp=event.hp, temp=event.temp),
    ev.Healed: lambda state, event: _change(state, event.who, hp=event.hp),
    ev.TempSet: lambda state, event: _change(state, event.who, temp=event.temp),
    ev.FightStarted: lambda state, event: replace(state, fight=Fight(seats=event.seats, origin=event.origin)),
    ev.FightEnded: lambda state, event: replace(state, fight=Fight()),
    ev.RoundBegan: lambda state, event: _in_fight(state, round=event.round, done=frozenset()),
    ev.TurnBegan: _turn_reached,
    ev.TurnSkipped: _turn_reached,
    ev.Seated: _seated,
    ev.Held: _held,
    ev.Resumed: lambda state, event: _in_fight(state, resumed=(*state.fight.resumed, event.who)),
    ev.RuleSet: _rule_set,
    ev.Defined: _defined,
    ev.Undefined: _undefined,
    ev.ResistancesSet: _resistances_set,
    ev.ReactionsSet: _reactions_set,
    ev.TimePassed: lambda state, event: replace(state, hours=event.clock),
    **dict.fromkeys(ONLY_TOLD, lambda state, event: state),
}


def as_its_turn_began(state: State, who: Combatant) -> Combatant:
    """The combatant whose fields set its budgets, which a condition does not change once they are given."""
    first = state.fight.first_conditions
    return (
        replace(who, conditions=first) if who.id == state.fight.turn and who.conditions is not first else who
    )
