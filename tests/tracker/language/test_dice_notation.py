import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.notation import parse_dice
from rules.text import Refusal


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("2d6+1 roll=12", 13),
        ("D10 roll=10", 10),
        ("д6 roll=6", 6),
        ("2к4 roll=8", 8),
        ("2К4−3 roll=2", -1),
        ("d4/2+1 roll=3", 3),
        ("d4/2+1 roll=1", 2),
        ("d1", 1),
        ("3d1+2d1-d1+10", 14),
        ("5d1/2+7/2", 7),
        ('"2d1 +   1"', 3),
        ("7", 7),
    ],
)
def test_dice_come_to(new_table, typed, total):
    assert new_table("plain").play(f"roll {typed}")["total"] == total


@pytest.mark.parametrize(
    "typed",
    ["d", "2d", "d0", "0d6", "d6/0", "d6+", "d6++1", "2d6d6", "1.5d6", "d6*2", "(d6)", "d²", '"d6 1"', "six"],
)
def test_what_is_not_dice_is_refused(new_table, typed):
    assert "dice" in new_table("plain").refused(f"roll {typed}")


@pytest.mark.parametrize("typed", ["2d6 roll=1", "2d6 roll=13", "d6 roll=0", "d6 roll=-1"])
def test_a_face_that_the_dice_cannot_show_is_refused(new_table, typed):
    new_table("plain").refused(f"roll {typed}")


@given(st.lists(st.sampled_from(["d6", "2к4", "д", "+", "-", "/", "0", "3", "999", " "])).map("".join))
def test_dice_are_refused_or_written_back_as_they_read(text):
    try:
        dice = parse_dice(text)
    except Refusal:
        return
    assert parse_dice(str(dice)) == dice
