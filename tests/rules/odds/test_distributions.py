"""The distributions of dice, against icepool's, and how `odds` draws them."""

from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.distribution import chances, weights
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


@st.composite
def pools(draw):
    count, sides = draw(st.integers(1, 4)), draw(st.integers(1, 6))
    kept, end = draw(st.integers(1, count)), draw(st.sampled_from(["highest", "lowest"]))
    return f"{count}d{sides}k{end[0]}{kept}", getattr(icepool.d(sides), end)(count, kept)


@st.composite
def operations(draw, operands):
    (text, die), (other_text, other) = draw(operands), draw(operands)
    divisor = draw(st.integers(1, 4))
    return draw(
        st.sampled_from(
            [
                (f"({text} + {other_text})", die + other),
                (f"({text}-{other_text})", die - other),
                (f"({text}*{other_text})", die * other),
                (f"(-{text}/{divisor})", -((die + divisor - 1) // divisor)),
            ]
        )
    )


NUMBERS = st.integers(0, 5).map(lambda number: (str(number), icepool.Die([number])))


@given(st.recursive(pools() | NUMBERS, operations, max_leaves=4), st.integers(0, 99))
def test_kept_dice_and_arithmetic_agree_with_icepool(expression, seed):
    written, expected = expression
    dice = parse_dice(written)
    assert shares(weights(dice)) == shares(dict(expected.items()))
    assert parse_dice(str(dice)) == dice
    possible = [tally for tally in dice.tallies if dice.can_tally(tally)]
    assert {dice.worth(tally) + dice.constant for tally in possible} == set(expected.outcomes())
    assert (possible[0], possible[-1]) == (dice.tallies[0], dice.tallies[-1])
    random = Random(seed)
    assert dice.tally(dice.throw(lambda sides: random.randint(1, sides))) in possible


def exploding(sides):
    return icepool.d(sides).explode(depth=40 if sides == 2 else 16)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("d6!", lambda: exploding(6)),
        ("3d2!", lambda: 3 @ exploding(2)),
        ("4d6!+1", lambda: 4 @ exploding(6) + 1),
        ("3d6!kh2", lambda: exploding(6).highest(3, 2)),
        ("2d8!kl1", lambda: exploding(8).lowest(2, 1)),
        ("d6!*2-d8!", lambda: exploding(6) * 2 - exploding(8)),
        ("20d10kh10", lambda: icepool.d10.highest(20, 10)),
    ],
)
def test_exploding_and_many_kept_dice_agree_with_icepool(written, expected):
    ours, theirs = chances(parse_dice(written)), shares(dict(expected().items()))
    assert set(ours) <= set(theirs)
    assert sum(abs(ours.get(total, 0) - share) for total, share in theirs.items()) < 1e-9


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


@pytest.mark.parametrize("dice", ["1000d100kh500", "1000d100!", "d999*d999*(d2-1)"])
def test_dice_too_costly_for_odds_are_still_rolled(table, dice):
    assert "too many outcomes" in table.refused(f"odds roll {dice}")
    assert table.play(f"roll {dice}")["total"] in parse_dice(dice).tallies
