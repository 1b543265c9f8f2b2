import pytest

from tests.tracker.sharing.twins import CLOCKS, MARK, play_twins
from tracker.i18n import language_named
from tracker.players.knowledge import Knowledge
from tracker.players.report import report
from tracker.players.view import players_view
from tracker.storage.reader import SaveReader

# Ann is the first to be added.
ANN = 1


def view_for(hero):
    def observer(table):
        knowledge = Knowledge(table.session.history, hero)
        return lambda: players_view(knowledge)

    return observer


OBSERVERS = {"table": view_for(None), "hero": view_for(ANN)}


def shared_report(twin):
    return "\n".join(report(twin.table.session.history, language_named("en"), for_game_master=False))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("clock", CLOCKS)
def test_secrets_change_nothing_that_the_players_get(new_table, clock, seed):
    for count, (one, other, line) in enumerate(play_twins(new_table, clock, seed, OBSERVERS), 1):
        assert one.readings == other.readings, line
        if count % 10 == 0:
            assert shared_report(one) == shared_report(other), line
    frames = one.readings["table"]
    assert len(frames) > 15
    assert MARK not in repr(frames) + shared_report(one)
    assert players_view(Knowledge(SaveReader(one.table.path).history)) == frames[-1]
