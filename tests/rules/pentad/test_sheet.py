"""Attributes, Table 1, and the limits at creation."""

import pytest

from rules.core.protocol.system import views_of
from tests.support import tr

# Attribute values, then the most parameter points (also the base figure), base speed and the three loads.
TABLE_ONE = [
    ((0, 1, 2), 1, 5, (0, 1, 2)),
    ((3, 4, 5), 2, 10, (6, 8, 10)),
    ((6, 7, 8), 3, 15, (18, 21, 24)),
    ((9, 10, 11), 4, 20, (36, 40, 44)),
    ((12, 13, 14), 5, 25, (60, 65, 70)),
    ((15, 16, 17), 6, 30, (90, 96, 102)),
    ((18, 19, 20), 7, 35, (126, 133, 140)),
]
CELLS = [
    (value, base, speed, load)
    for values, base, speed, loads in TABLE_ONE
    for value, load in zip(values, loads, strict=True)
]
GIVES = {
    "strength": ("load", "muscle", "endurance"),
    "agility": ("speed", "coordination", "accuracy"),
    "vitality": ("max_hp", "fortitude", "metabolism"),
    "character": ("initiative", "charisma", "will"),
    "mind": ("skill_slots", "thinking", "erudition"),
}
DEFAULT = {"load": 60, "speed": 25, "max_hp": 5, "initiative": 5, "skill_slots": 5}


def figures(sheet):
    return {key: sheet[key] for key in DEFAULT}


def sheet_of(table):
    state = table.session.state
    (who,) = state.combatants.values()
    return views_of(state).sheet(state, who)


def test_a_blank_sheet_has_twelve_in_each_attribute_and_no_parameters(new_table):
    mira = new_table("pentad", "add Mira")["Mira"]
    assert figures(mira) == DEFAULT
    assert (mira["hp"], mira["throw"], mira["bundles"], mira["problems"]) == (5, 10, [], [])


@pytest.mark.parametrize("attribute", GIVES)
def test_an_attribute_and_its_two_parameters_feed_one_figure_and_no_other(new_table, attribute):
    figure, first, second = GIVES[attribute]
    table = new_table("pentad", f"add A {attribute}=9\nadd B {first}=1\nadd C {second}=2")
    point = 5 if figure == "speed" else 1
    at_nine = {"load": 36, "speed": 20}.get(figure, 4)
    assert figures(table["A"]) == {**DEFAULT, figure: at_nine}
    assert figures(table["B"]) == {**DEFAULT, figure: DEFAULT[figure] + point}
    assert figures(table["C"]) == {**DEFAULT, figure: DEFAULT[figure] + 2 * point}


@pytest.mark.parametrize(("value", "base", "speed", "load"), CELLS)
def test_table_one_from_no_parameters_to_one_more_than_count(new_table, value, base, speed, load):
    table = new_table("pentad", "add Mira " + " ".join(f"{attribute}={value}" for attribute in GIVES))
    for points in range(base + 2):
        pairs = (f"{one}={points // 2} {other}={points - points // 2}" for _, one, other in GIVES.values())
        table.play("set Mira " + " ".join(pairs))
        counted = min(points, base)
        assert figures(table["Mira"]) == {
            "load": load + counted,
            "speed": speed + 5 * counted,
            "max_hp": base + counted,
            "initiative": base + counted,
            "skill_slots": base + counted,
        }
        overfull = [problem for problem in table["Mira"]["problems"] if "add up to" in problem]
        assert len(overfull) == (5 if points > base else 0)


def test_vitality_nine_gives_four_hit_points_and_up_to_eight(new_table):
    table = new_table("pentad", "add A vitality=9\nadd B vitality=9 fortitude=3 metabolism=1")
    assert (table["A"]["max_hp"], table["B"]["max_hp"]) == (4, 8)


def test_the_formulas_go_on_above_twenty(new_table):
    table = new_table("pentad", "add Giant strength=24 agility=21 vitality=30 muscle=2")
    assert figures(table["Giant"]) == {**DEFAULT, "load": 218, "speed": 40, "max_hp": 11}


def test_typed_hit_points_outlast_a_change_of_vitality(new_table):
    assert new_table("pentad", "add Ogre hp=30\nset Ogre vitality=3")["Ogre"]["max_hp"] == 30


def test_more_vitality_keeps_the_wounds(new_table):
    mira = new_table("pentad", "add Mira\ndamage Mira 2\nset Mira vitality=18")["Mira"]
    assert (mira["hp"], mira["max_hp"]) == (5, 7)


FIFTEEN = "muscle=3 coordination=3 fortitude=3 will=3 thinking=3"


@pytest.mark.parametrize(
    ("fields", "problems"),
    [
        (FIFTEEN, []),
        ("strength=3", []),
        ("strength=13", ["attribute points: 61 of 60"]),
        (f"{FIFTEEN} accuracy=1", ["parameter points: 16 of 15"]),
        ("muscle=4", ["muscle is above 3"]),
        ("muscle=3 endurance=2", []),
        ("muscle=3 endurance=3", ["the parameters of strength add up to more than 5"]),
    ],
)
def test_the_limits_at_creation(new_table, fields, problems):
    assert new_table("pentad", f"add Mira {fields}")["Mira"]["problems"] == problems


def test_more_than_sixteen_is_a_hint_and_not_a_problem(new_table):
    table = new_table("pentad", "add Bor side=party strength=16 mind=7")
    hint = "strength above 16 is unusual for a humanoid"
    assert hint not in map(tr, sheet_of(table).hints)
    table.play("set Bor strength=17")
    assert hint in map(tr, sheet_of(table).hints)
    assert table["Bor"]["problems"] == []


def test_a_sheet_with_problems_still_fights(new_table):
    table = new_table("pentad", "add Troll strength=30 muscle=6\nadd Mira hp=10\nstart")
    assert len(table["Troll"]["problems"]) == 2
    assert table.play("attack Mira roll=4 vs=1")["damage"] == 7


def test_the_sheet_counts_points_left_and_languages(new_table):
    sheet = sheet_of(new_table("pentad", "add Mira strength=8 erudition=2"))
    assert [points.left for points in sheet.points] == [4, 13, 7]
    assert {tr(row.label): row.text for row in sheet.derived}["Languages"] == 3


def test_fields_have_russian_names(new_table):
    table = new_table("pentad", "add Мира живучесть=9 стойкость=2 проворность=15 точность=1")
    assert (table["Мира"]["max_hp"], table["Мира"]["speed"]) == (6, 35)
