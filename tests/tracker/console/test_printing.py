import json
import re

import pytest
from rich.cells import cell_len

from rules.core.syntax.tokens import quote
from tests.support import call, shown

FIGHT = """
add Ann side=party hp=20 speed=6 dex=2
add Orc hp=12 speed=9
weapon Ann axe d8
skill Ann melee 3
start
strike Orc roll=9 dmg=5
"""


@pytest.fixture
def table(new_table):
    return new_table("tempo", FIGHT)


def test_show_prints_whose_turn_it_is_and_who_is_hurt(table):
    heading, ann, orc, *_ = call("show", table.path).stdout.splitlines()
    assert heading == "Test · Tempo · Round 1 · Ann's turn · step 6"
    assert ann.split()[:4] == ["▶", "Ann", "party", "20/20"]
    assert orc.split()[:3] == ["Orc", "foes", f"{table['Orc']['hp']}/12"]


def test_show_at_gives_a_past_state_and_changes_nothing(table):
    before = table.path.read_bytes()
    assert shown(table.path, "--at", 0)["combatants"] == {}
    assert shown(table.path, "--at", 5)["combatants"]["Orc"]["hp"] == 12
    assert shown(table.path, "--at", 6) == table.state
    beyond = call("show", table.path, "--at", 7)
    assert (beyond.returncode, beyond.stdout, "6" in beyond.stderr) == (1, "", True)
    assert table.path.read_bytes() == before


def test_log_explains_each_roll_up_to_the_present_step(table):
    table.play("note regretted\nundo")
    lines = call("log", table.path).stdout.splitlines()
    assert [line.split()[0] for line in lines] == list("123456")
    assert "d10 9 (typed) + melee 3 + DEX 2 = 14 against 8: hit" in lines[-1]


@pytest.mark.parametrize(
    ("arguments", "own", "foreign"),
    [([], "strike", "cast"), (["pentad"], "cast", "strike"), (["plain", "--lang", "ru"], "урон", "удар")],
)
def test_commands_lists_one_systems_verbs(arguments, own, foreign):
    verbs = re.findall(r"^  (\S+)", call("commands", *arguments).stdout, re.MULTILINE)
    assert (own in verbs, foreign in verbs) == (True, False)


def test_any_name_is_harmless_in_plain_output_and_exact_in_json():
    names = ["Orc[/]", "[b]x", "{name}%s", "🐉漢字", "\x1b[2JRed\x07", "\x9b31mCsi", "\u202eevil"]
    script = "\n".join(f"add {quote(name)}" for name in names) + "\nstart\nnote \x1b]0;x\x07\ndamage \x1bz 1"
    played = call("run", "\x1b[1mfight", "--rules", "plain", script=script)
    printed = [call(*words, "\x1b[1mfight").stdout for words in (["show"], ["log"], ["show", "--json"])]
    for text in (played.stdout, *printed):
        assert all(name in text for name in names[:4])
    for text in (played.stdout, played.stderr, call("report", "--gm", "\x1b[1mfight").stdout, *printed):
        assert text.replace("\n", "").isprintable()
    assert json.loads(printed[-1])["order"] == names


def test_columns_line_up_under_wide_letters(new_table):
    table = new_table("plain", "add Ann\nadd 漢字漢字\nadd 🐉\nadd Zoe\u0308")
    rows = call("show", table.path).stdout.splitlines()[1:]
    assert [cell_len(row.partition("foes")[0]) for row in rows] == [12] * 4
