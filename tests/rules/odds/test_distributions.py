"""The distributions of dice, against icepool's, and how `odds` draws them."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.distribution import weights
from rules.dice.notation import parse_dice

# A sign, a count, the sides (none for a constant), and a divisor.
TERMS = st.tuples(
    st.sampled_from("+-"),
    st.integers(1, 7),
    st.sampled_from([None, 1, 2, 3, 4, 6, 7, 10, 20]),
    st.sampled_from([1, 1, 2, 3, 5]),
)


def shares(ways):
    every = sum(ways.values())
    return {total: Fraction(count, every) for total, count in ways.items()}


@given(st.lists(TERMS, min_size=1, max_size=4))
def test_any_expression_has_icepools_distribution(terms):
    written, expected = "", icepool.Die([0])
    for sign, count, sides, divisor in terms:
        written += f"{sign}{count}" + (f"d{sides}" if sides else "") + (f"/{divisor}" if divisor > 1 else "")
        rounded_up = ((count @ icepool.d(sides) if sides else count) + divisor - 1) // divisor
        expected = expected + rounded_up if sign == "+" else expected - rounded_up
    assert shares(weights(parse_dice(written))) == shares(dict(expected.items()))


def test_a_great_many_dice_are_still_exact():
    assert weights(parse_dice("100d10")) == dict((100 @ icepool.d10).items())


@pytest.fixture
def table(new_table):
    return new_table("plain", "add Ada hp=4")


def bars(table):
    return [line.split() for line in table.text.splitlines()[1:]]


def test_a_roll_is_drawn_with_a_bar_for_each_total(table):
    result = table.play("odds roll 2d3 mod=1")
    assert result["mean"] == pytest.approx(5)
    assert result["distribution"] == pytest.approx(
        {"3": 1 / 9, "4": 2 / 9, "5": 3 / 9, "6": 2 / 9, "7": 1 / 9}
    )
    assert table.text.splitlines() == [
        "3 to 7, 5 on average",
        "3  11% ████████",
        "4  22% ████████████████",
        "5  33% ████████████████████████",
        "6  22% ████████████████",
        "7  11% ████████",
    ]


@pytest.mark.parametrize(
    ("dice", "low", "high"), [("100d10", 100, 1000), ("d100", 1, 100), ("d4-3d20", -59, 1)]
)
def test_many_totals_share_a_few_bars_with_none_left_out(table, dice, low, high):
    table.play(f"odds roll {dice}")
    runs = [[int(end) for end in bar[0].split("…")] for bar in bars(table)]
    assert len(runs) <= 16
    assert [total for run in runs for total in range(run[0], run[-1] + 1)] == list(range(low, high + 1))


def test_damage_is_drawn_with_its_chance_of_bringing_down(table):
    table.play("odds damage Ada d4+1")
    assert table.text.splitlines()[0] == "expected damage 3.5 · brings down 50%"
    assert [bar[:2] for bar in bars(table)] == [[str(amount), "25%"] for amount in range(2, 6)]


def test_damage_to_several_is_not_passed_off_as_the_first_ones(table):
    table.play("add Bran hp=30")
    result = table.play("odds damage @all d4+1")
    assert (result["mean"], "down" in result) == (3.5, False)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("odds roll 1000d1000", "too many outcomes"),
        ("odds roll d6 roll=3", "not yet rolled"),
        ("odds note hello", "rolls nothing"),
        ("odds undo", "Only a command that makes a step"),
    ],
)
def test_what_has_no_odds_is_refused(table, line, reason):
    assert reason in table.refused(line)
