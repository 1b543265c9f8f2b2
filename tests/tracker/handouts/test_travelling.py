"""Whatever play has made of a hero, its sheet is the same wherever it is carried."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from rules.core.commands.party import after_the_fight
from rules.core.model.combatant import DEAD
from rules.core.protocol.system import system_of
from rules.text import Refusal
from tests.rules.random_play import random_line
from tests.sheets import PENTAD, TEMPO
from tracker.handouts.player_sheet import player_sheet
from tracker.session.start import encounter_with_party

HEROES = {"pentad": PENTAD, "tempo": TEMPO, "plain": "add Ada side=party\nitem Ada ember x3 refill\n"}
SEEDS, LINES = 3, 120
# These would leave no party to carry, or need files.
LEFT_OUT = ("remove", "import", "bring")


def play_at_random(table, rng):
    accepted = Counter()
    for _ in range(LINES):
        with suppress(Refusal):
            command = table.session.parse(random_line(rng, table.session.state, accepted))
            if command.verb not in LEFT_OUT:
                answer = table.session.propose(command)
                if hasattr(answer, "after") and party_of(answer.after):
                    table.session.commit(answer)
            accepted[command.verb] += 1


def party_of(state):
    return [who for who in state.combatants.values() if who.in_party and who.out != DEAD.id]


def stored(state):
    """All that a sheet stores, apart from ids and the order in which kinds of entry were made."""
    return {
        who.name: (
            (who.hp, who.max_hp, who.temp, who.about, who.fields),
            [track.of(who) for track in system_of(state).lasting_tracks],
            [who.every(kind) for kind in system_of(state).entry_kinds],
            [evolve(one, of=None) for one in who.conditions],
        )
        for who in party_of(state)
    }


def shown(state):
    return {who.name: player_sheet(state, who) for who in party_of(state)}


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("rules", HEROES)
def test_a_sheet_is_the_same_after_bring_from_and_a_roster_file(new_table, rules, seed):
    source = new_table(rules, HEROES[rules] + "add Bran side=party hp=30\nadd Rat x2 hp=30")
    play_at_random(source, Random(seed))
    left = after_the_fight(source.session.state)

    brought = new_table(rules, f'add Wolf\nbring "{source.path}"').session.state
    carried = encounter_with_party("Next", source.path).state
    assert stored(brought) == stored(carried) == stored(left)
    assert shown(brought) == shown(carried) == shown(left)

    # A roster file has the sheets alone, without the encounter's brews and house rules.
    source.play("export " + ",".join(f'"{who.name}"' for who in party_of(left)) + " party.toml")
    assert stored(new_table(rules, "import party.toml").session.state) == stored(left)
