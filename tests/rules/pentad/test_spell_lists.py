"""Which spells a sheet is offered, their own dice, and whom their areas take."""

import pytest

from rules.core.analysis.offers import offered_commands
from tests.support import use_language

FIELD = """
add Mira side=party init=20 at=0 hp=30 wounds=10
add Guard side=allies at=5 hp=30 wounds=10
add Hostage side=neutral at=6 hp=30 wounds=10
add Orc at=8 hp=30 wounds=10
skill Mira magic 5
start
"""


def health(table):
    return [table[name]["hp"] for name in ("Mira", "Guard", "Hostage", "Orc")]


def offered(table):
    state = table.session.state
    return [
        one.args["spell"] for one in offered_commands(state, state.who(1), state.who(4)) if one.verb == "cast"
    ]


def test_a_sheet_that_lists_spells_is_offered_only_those(new_table):
    table = new_table("pentad", FIELD)
    assert offered(table) == ["missile", "darkness"]
    table.play("spell Mira mend effects=1 heals")
    assert offered(table) == ["mend"]
    assert table.play("cast missile Orc hit")["success"]
    table.play("spell Mira снаряд")
    assert offered(table) == ["mend", "missile"]
    assert "takes no options" in table.refused("spell Mira missile range=30")
    assert "effects=" in table.refused("spell Mira zap harms")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_list_survives_a_roster(new_table, language):
    use_language(language)
    spells = "spell Mira darkness\nspell Mira zap effects=1 harms dice=2d6 area only=foes"
    source = new_table("pentad", f"{FIELD}{spells}\nexport Mira mira.toml")
    copy = new_table("pentad", "import mira.toml")
    assert copy.session.state.who(1).entries == source.session.state.who(1).entries


def test_the_marsh_hag_casts_only_what_her_card_lists(new_table):
    table = new_table("pentad", 'add Ann side=party hp=500\nadd Hag from="Marsh hag" init=30\nstart')
    told = ""
    for _ in range(8):
        table.play("auto")
        told += table.text
    assert "casts ague" in told
    assert "missile" not in told


@pytest.mark.parametrize("typed", ["roll=12", "level=3 roll=8", "hit"])
def test_a_spells_own_dice_do_not_grow(new_table, typed):
    table = new_table(
        "pentad", f"{FIELD}spell Mira zap effects=1 harms dice=2d6+1\ncast zap Orc {typed} dmg=7"
    )
    assert table["Orc"]["hp"] == 12
    assert "does nothing without" in table.refused("spell Mira hold effects=1 gives=held dice=d6")


@pytest.mark.parametrize(
    ("traits", "aim", "after"),
    [
        ("heals radius=10", "", [24, 24, 20, 20]),
        ("heals radius=10", "Orc", [24, 24, 20, 20]),
        ("heals radius=3", "Orc", [20, 24, 20, 20]),
        ("heals radius=10", "@all", [24, 24, 20, 20]),
        ("heals area", "@all", [24, 24, 24, 24]),
        ("harms radius=10", "Orc", [20, 16, 16, 16]),
        ("harms radius=10 only=foes", "Orc", [20, 20, 20, 16]),
        ("harms radius=10 only=friends", "Orc", [20, 16, 20, 20]),
        ("harms area only=foes", "@all", [20, 20, 20, 16]),
    ],
)
def test_whom_an_area_takes(new_table, traits, aim, after):
    table = new_table("pentad", f"{FIELD}spell Mira wave effects=1 dice=4 {traits}\ncast wave {aim} hit")
    assert health(table) == after


def test_an_area_that_would_take_nobody_is_refused(new_table):
    table = new_table("pentad", FIELD + "spell Mira wave effects=1 harms area only=foes")
    assert "spares everyone named" in table.refused("cast wave Guard,Hostage")
    assert "narrows an area" in table.refused("weapon Mira sword d6 only=foes")
    assert "takes no foe" in table.refused("spell Mira mend effects=1 heals radius=5 only=foes")


def test_the_tactic_heals_itself_with_a_radius(new_table):
    table = new_table(
        "pentad", FIELD + "spell Mira mend effects=1 heals radius=10 dice=9\nset Mira wounds=28 erudition=9"
    )
    table.play("auto")
    assert table["Mira"]["hp"] > 2
    assert table["Orc"]["hp"] <= 20
