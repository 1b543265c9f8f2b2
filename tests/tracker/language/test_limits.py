"""Input at each limit is taken, and input past it is refused with the limit named."""

from pathlib import Path

import pytest

from rules import limits
from tests.support import call


@pytest.mark.parametrize(
    ("rules", "limit", "line"),
    [
        ("plain", limits.DICE_PER_ROLL, lambda n: f"roll {n}d6"),
        ("plain", limits.DICE_PER_ROLL, lambda n: f"roll {n - 1}d6+d4"),
        ("plain", limits.SIDES, lambda n: f"roll d{n}"),
        ("plain", limits.DIGITS, lambda n: f"damage Ann {'9' * n}"),
        ("plain", limits.DIGITS, lambda n: f"set Ann hp={'9' * n}"),
        ("plain", limits.COPIES, lambda n: f"add Rat x{n}"),
        ("plain", limits.NAME_LENGTH, lambda n: f"add {'я' * n}"),
        ("plain", limits.NAME_LENGTH, lambda n: f"cond Ann {'я' * n}"),
        ("plain", limits.LINE_LENGTH, lambda n: "note ".ljust(n, "a")),
        ("tempo", limits.FIELD, lambda n: f"set Ann strength={n}"),
        ("tempo", limits.COST, lambda n: f"weapon Ann gun d6 cost={n}"),
        ("pentad", limits.HOURS, lambda n: f"wait {n}"),
        ("pentad", limits.LAYERS, lambda n: "armour Ann coat" + " cloth" * n),
    ],
)
def test_the_limit_is_the_last_that_is_taken(new_table, rules, limit, line):
    table = new_table(rules, "add Ann")
    assert str(limit) in table.refused(line(limit + 1))
    table.play(line(limit))
    assert table.state["step"] == 2


@pytest.mark.parametrize(
    "line",
    [
        "roll 999999999d999999999",
        "add Rat x999999999",
        "wait 999999999",
        f"roll {limits.NUMBER}+1",
        f"roll {'9' * 9000}",
        f"undo {'9' * 9000}",
    ],
    ids=lambda line: line[:30],
)
def test_a_huge_number_is_refused(new_table, line):
    assert str(limits.DIGITS) in new_table("pentad", "add Ann").refused(line)


def test_typed_faces(new_table):
    faces = ",".join("1" * (limits.DICE_PER_ROLL + 1))
    assert str(limits.DICE_PER_ROLL) in new_table("plain").refused(f"roll d6 roll={faces}")


def test_combatants(new_table):
    table = new_table("plain", f"add Rat x{limits.COPIES}\n" * (limits.COMBATANTS // limits.COPIES))
    assert str(limits.COMBATANTS) in table.refused("add Cat")


@pytest.mark.parametrize("shape", ["weapon Ann w{} d6", "cond Ann c{}"])
def test_entries_on_a_sheet(new_table, shape):
    table = new_table("tempo", "\n".join(["add Ann", *map(shape.format, range(limits.ENTRIES_PER_SHEET))]))
    assert str(limits.ENTRIES_PER_SHEET) in table.refused(shape.format("last"))


def test_a_files_size(new_table):
    Path("big.csv").write_bytes(b"name\nAnn".ljust(limits.FILE_BYTES + 1, b"\n"))
    assert str(limits.FILE_BYTES) in new_table("plain").refused("import big.csv")


def test_odds_too_large_to_work_out(new_table):
    assert "too many" in new_table("plain").refused(f"odds roll {limits.DICE_PER_ROLL}d{limits.SIDES}")


@pytest.mark.parametrize("verb", ["odds ", "amend 1 "])
def test_nesting(new_table, verb):
    assert "makes a step" in new_table("plain", "add Ann").refused(verb * 1200 + "roll d6")


def test_fights_in_a_forecast():
    done = call("forecast", "any", "--fights", limits.FIGHTS + 1)
    assert (done.returncode, str(limits.FIGHTS) in done.stderr) == (2, True)


def test_a_script_with_no_line_end():
    done = call("run", "fight", "--rules", "plain", script=b"a" * (limits.FILE_BYTES + 1))
    assert (done.returncode, str(limits.LINE_LENGTH) in done.stderr) == (1, True)
