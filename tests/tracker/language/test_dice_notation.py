import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.notation import dice_in, parse_dice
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
        ("(2d6+3)*2 roll=7", 20),
        ("2×(д6−1)+1 roll=4", 7),
        ("2d20kl1+3 roll=4", 7),
        ("d% roll=100", 100),
        ("d6! roll=15", 15),
        ("d6*10+d4 roll=32", 32),
        ("5d1kh3*2d1", 6),
        ("(d4-4)/2 roll=1", -1),
    ],
)
def test_dice_come_to(new_table, typed, total):
    assert new_table("plain").play(f"roll {typed}")["total"] == total


@pytest.mark.parametrize(
    "typed",
    [
        "d",
        "2d",
        "d0",
        "0d6",
        "d6/0",
        "d6+",
        "d6++1",
        "2d6d6",
        "1.5d6",
        "d6*",
        "(d6",
        "d6)",
        "()",
        "2(d6)",
        "d6/d4",
        "d6!!",
        "2d6kh3",
        "2d6kh0",
        "d²",
        '"d6 1"',
        "six",
    ],
)
def test_what_is_not_dice_is_refused(new_table, typed):
    assert "dice" in new_table("plain").refused(f"roll {typed}")


@pytest.mark.parametrize(
    "typed",
    [
        "2d6 roll=1",
        "2d6 roll=13",
        "d6 roll=0",
        "d6 roll=-1",
        "4d6kh3 roll=19",
        "d6! roll=12",
        "2d2! roll=5",
        "d6*10+d4 roll=35",
    ],
)
def test_a_face_that_the_dice_cannot_show_is_refused(new_table, typed):
    new_table("plain").refused(f"roll {typed}")


@given(
    st.lists(
        st.sampled_from(["d6", "2к4", "д", "+", "-", "/", "0", "3", "999", " ", "*", "(", ")", "!", "kl"])
    ).map("".join)
)
def test_dice_are_refused_or_written_back_as_they_read(text):
    try:
        dice = parse_dice(text)
    except Refusal:
        return
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(
    ("typed", "written", "constant"),
    [
        ("1 + 1d6/1 - 7/2", "d6-3", -3),
        ("2d20k", "2d20kh1", 0),
        ("2К20 KL", "2d20kl1", 0),
        ("4d6k3!", "4d6!kh3", 0),
        ("2d6kl2", "2d6", 0),
        ("d%", "d100", 0),
        ("d4 - (d6 - 2*3)", "d4-d6+6", 6),
        ("( 2d6 + 3 ) × 2 + 1", "(2d6+3)*2+1", 1),
        ("((d6))*(1-3)/(1+1)", "d6*(-2)/2", 0),
        ("(-d4)/2", "(-d4)/2", 0),
    ],
)
def test_dice_are_written_one_way(typed, written, constant):
    dice = parse_dice(typed)
    assert (str(dice), dice.constant) == (written, constant)
    assert parse_dice(written) == parse_dice(dice_in("ru", written)) == dice


def test_russian_has_its_own_letter():
    assert [dice_in(code, "2d6+d4") for code in ("en", "ru")] == ["2d6+d4", "2д6+д4"]


@pytest.mark.parametrize(
    ("typed", "faces", "tally", "worth"),
    [
        ("2d20kh1", (4, 17), 17, 17),
        ("2d20kl1+3", (4, 17), 4, 4),
        ("(2d6+3)*2", (3, 4), 7, 20),
        ("2d6!", (6, 6, 1, 3), 16, 16),
        ("2d6!kh1", (5, 6, 2), 8, 8),
        ("d4!*10-3d6kl2/2", (4, 1, 6, 2, 1), 48, 48),
        ("d2!", (2,) * 101, 202, 202),
    ],
)
def test_faces_come_to(typed, faces, tally, worth):
    dice, remaining = parse_dice(typed), iter(faces)
    assert dice.throw(lambda sides: next(remaining)) == faces
    assert (dice.tally(faces), dice.worth(tally)) == (tally, worth)
    assert dice.can_tally(tally)
    assert dice.is_throw(faces)
    for wrong in (faces[:-1], (*faces, 1), (0, *faces[1:]), (*faces[:-1], 21)):
        assert not dice.is_throw(wrong)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("(" * 11 + "d6" + ")" * 11, "at most 10 deep"),
        ("d1000*d1000", "product"),
        ("9*" * 4000 + "9", "product"),
        ("(600d6+1)*(600d6-1)", "at most 1000 dice"),
        ("d1!", "for ever"),
        ("d6/(1-1)", "1 or more"),
    ],
    ids=lambda text: text[:20],
)
def test_dice_past_a_limit_are_refused(new_table, typed, reason):
    assert reason in new_table("plain").refused(f"roll {typed}")


@pytest.mark.parametrize(
    ("dice", "shown"), [("d1+2d1", "(1+1+1)"), ("2d1-d1", "(1,1,1)"), ("d1*2d1", "(1,1,1)")]
)
def test_only_faces_that_are_added_up_are_shown_as_a_sum(new_table, dice, shown):
    assert shown in new_table("plain", f"roll {dice}").text
