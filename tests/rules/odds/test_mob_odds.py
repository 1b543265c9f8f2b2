"""The odds of `each` stop, and deal the targets again, as the step does."""

from statistics import mean

import pytest

from rules.core.engine.decide import decide
from rules.dice.roller import DiceRoller

MOB = """
    add Goblin x{count} mob speed=8
    add Ann side=party hp={hp}
    add Bob side=party hp=9
    weapon g* knife {dice}
    start"""


def test_nobody_strikes_a_target_that_has_fallen(new_table):
    """Each hits on 8 to 10 for all 4 points, so the damage is 4 unless all three miss."""
    table = new_table("tempo", MOB.format(count=3, hp=4, dice="4"))
    assert table.play("odds each strike Ann")["damage"] == pytest.approx(4 * (1 - 0.7**3))


@pytest.mark.parametrize(
    "line", ["each strike Ann", "each strike Ann,Bob", "each strike Ann,Bob quick then strike quick"]
)
def test_the_odds_agree_with_play(new_table, line):
    session = new_table("tempo", MOB.format(count=7, hp=5, dice="d8") + "\nskill g* melee 4").session
    odds = session.execute(f"odds {line}").odds
    plays = [decide(session.state, session.parse(line), DiceRoller(seed, asks=False)) for seed in range(600)]
    for target in odds.targets:
        wounds = [
            [one.amount for one in play.events if hasattr(one, "amount") and one.who == target.who]
            for play in plays
        ]
        assert target.mean_damage == pytest.approx(mean(map(sum, wounds)), abs=0.4)
        assert target.chance == pytest.approx(mean(map(bool, wounds)), abs=0.04)
        assert target.down == pytest.approx(mean(play.state.who(target.who).down for play in plays), abs=0.05)
