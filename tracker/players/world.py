"""The encounter as a state that holds only what the players know, so that the rules can be asked about it."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from rules.core.mechanics.conditions import condition_named
from rules.core.mechanics.endings import release
from rules.core.model.abilities import own_definitions
from rules.core.model.combatant import FOES, Combatant
from rules.core.model.entries import Condition, Entry, Preparation
from rules.core.model.state import Fight, State
from rules.core.protocol.system import hooks_of, system_of
from rules.core.protocol.transaction import NewIds, Transaction
from rules.dice.roller import DiceRoller
from tracker.players.knowledge import Knowledge
from tracker.players.landmarks import known_landmarks
from tracker.players.rulebook import known_definitions, known_entry


def known_state(knowledge: Knowledge) -> State:
    """It has those who are seen, under their public names. Outside the party, sheets are blank.

    It has no order of play, and its ids are the real ones, which are not for the players.
    """
    knowledge.update()
    state = _untied_from_the_unseen(knowledge)
    seen = sorted(
        (who for who in state.combatants.values() if knowledge.sees(who.id)), key=knowledge.roster_place
    )
    everyone = {
        who.id: _as_known(state, who, knowledge.names[who.id], place) for place, who in enumerate(seen)
    }
    stock: list[Entry] = [one for one in state.stocked(Preparation) if one.by_party]
    if any(who.at for who in everyone.values()):
        stock += known_landmarks(state).values()
    return State(
        state.system_id,
        state.rules,
        everyone,
        _known_fight(knowledge),
        frozenset(who.name for who in everyone.values()),
        state.hours,
        tuple(stock),
        definitions=known_definitions(state.definitions.items),
        own_actions=known_definitions(
            tuple(one for who in everyone.values() for one in own_definitions(who))
        ),
        # What a foe took of a blow would tell of its resistances.
        reactions=tuple(evolve(one, dealt=0, source=None) for one in knowledge.reactions),
    )


def _untied_from_the_unseen(knowledge: Knowledge) -> State:
    """The rules know what ties one to another, as a melee or a shooter's target does."""
    tx = Transaction(knowledge.state, DiceRoller(seed=0), NewIds())
    for who in knowledge.state.combatants:
        if not knowledge.sees(who):
            release(tx, who)
            hooks_of(tx.state).leaving(tx, who)
            tx.events.clear()
    return tx.state


def _known_fight(knowledge: Knowledge) -> Fight:
    fight, active = knowledge.turn_state.fight, knowledge.turn_state.active
    if active is None or not knowledge.sees(active.id):
        return Fight(knowledge.state.fight.round)
    deeds = (evolve(deed, target=None, others=()) for deed in fight.deeds if active.in_party)
    return Fight(
        knowledge.state.fight.round,
        active.id,
        tuple(deeds),
        held=tuple(filter(knowledge.sees, fight.held)),
        resumed=tuple(filter(knowledge.sees, fight.resumed)),
        first_conditions=tuple(
            Condition(one.label, adds=one.adds)
            for one in _conditions(knowledge.state, fight.first_conditions)
            if active.in_party
        ),
    )


def _as_known(state: State, who: Combatant, name: str, place: int) -> Combatant:
    stranger = Combatant(
        who.id,
        name,
        FOES.id,
        hp=min(1, who.hp),
        max_hp=1,
        joined=place,
        fields=system_of(state).default_fields,
        # What the book says of a condition is no secret, and may decide which dice a hero rolls.
        conditions=tuple(
            Condition(one.label, others=one.others, adds=condition_named(state, one.label).adds)
            for one in _conditions(state, who.conditions)
        ),
        out=who.out,
        at=who.at if state.fight.round and who.present else None,
    )
    if not who.in_party:
        return stranger
    brews = [one.label for one in state.stocked(Preparation) if one.by_party]
    return evolve(
        stranger,
        side=who.side,
        hp=who.hp,
        max_hp=who.max_hp,
        temp=who.temp,
        fields=who.fields,
        init_dice=who.init_dice,
        init_total=who.init_total,
        tracks=who.tracks,
        conditions=tuple(_conditions(state, who.conditions)),
        entries=tuple(known_entry(entry.naming_only(brews)) for entry in who.entries),
        resists=who.resists,
        immune=who.immune,
        weak=who.weak,
    )


def _conditions(state: State, borne: Iterable[Condition]) -> Iterator[Condition]:
    return (evolve(one, link=None) for one in borne if not one.secret and not state.is_strange_poison(one))
