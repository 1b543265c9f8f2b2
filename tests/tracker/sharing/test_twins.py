import os

import pytest
from attrs import evolve

from rules.core.model.definitions import NO_DEFINITIONS
from tests.support import tr
from tests.tracker.sharing.twins import CLOCKS, MARK, play_twins
from tracker.i18n import language_named
from tracker.players.hero import hero_world
from tracker.players.knowledge import Knowledge
from tracker.players.view import players_view
from tracker.players.world import known_state
from tracker.report import report
from tracker.storage.reader import SaveReader

# Ann is the first to be added.
ANN = 1


def view_for(hero):
    def observer(table):
        knowledge = Knowledge(table.session.history, hero)
        return lambda: players_view(knowledge)

    return observer


def anns_world(table):
    """All that is in it, and what it offers against one of the others. Ids are not for the players."""
    knowledge = Knowledge(table.session.history, ANN)

    def read():
        if (world := hero_world(known_state(knowledge), ANN)) is None:
            return None
        state, target = world.state, [world.hero, *world.others][-1]
        name = {0: None, None: None} | {who.id: who.name for who in state.combatants.values()}
        everyone = [
            evolve(
                who,
                id=0,
                tracks={
                    key: name[value] if key == "target" else value
                    for key, value in who.tracks.items()
                    if value
                },
                conditions=[
                    (evolve(one, of=name[one.of], others=()), *map(name.get, one.others))
                    for one in who.conditions
                ],
            )
            for who in state.combatants.values()
        ]
        fight = state.fight
        turn = fight.round, name[fight.turn], [evolve(deed, who=0) for deed in fight.deeds]
        offers = [
            (
                one.command.verb,
                one.cost,
                one.refusal and tr(one.refusal.reason),
                [who.name for who in world.caught_by(one)],
            )
            for one in (*world.offers(target), *world.reactions(target))
        ]
        reactions = [evolve(one, by=name[one.by], target=name[one.target]) for one in state.reactions]
        # The world plays by the book, of which a hero is shown only its sheet and its offers.
        known = evolve(
            state, combatants=everyone, fight=turn, reactions=reactions, definitions=NO_DEFINITIONS
        )
        return known, [name[who] for who in fight.held], offers

    return read


OBSERVERS = {"table": view_for(None), "hero": view_for(ANN), "world": anns_world}


def shared_report(twin):
    return "\n".join(report(twin.table.session.history, language_named("en"), for_game_master=False))


@pytest.mark.parametrize("seed", range(int(os.environ.get("TWINS", 3))))
@pytest.mark.parametrize("clock", CLOCKS)
def test_secrets_change_nothing_that_the_players_get(new_table, clock, seed):
    for count, (one, other, line) in enumerate(play_twins(new_table, clock, seed, OBSERVERS), 1):
        for name in OBSERVERS:
            assert one.readings[name] == other.readings[name], (name, line)
        if count % 10 == 0:
            assert shared_report(one) == shared_report(other), line
    frames = one.readings["table"]
    assert len(frames) > 15
    assert MARK not in repr(one.readings) + shared_report(one)
    assert players_view(Knowledge(SaveReader(one.table.path).history)) == frames[-1]
