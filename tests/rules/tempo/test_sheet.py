"""Attributes, their point-buy, skills and checks."""

import pytest

LEGAL = """
    add Mira side=party
    skill Mira melee 3
    skill Mira haggling 3 group=social
    skill Mira botany 3 group=science
"""


def test_a_new_sheet_has_the_starting_values(new_table):
    table = new_table("tempo", "add Mira\nstart")
    mira = table["Mira"]
    assert (mira["hp"], mira["max_hp"], mira["budget"], mira["luck"], mira["points"]) == (20, 20, 10, 0, 0)


@pytest.mark.parametrize(
    ("attribute", "level"),
    [
        ("strength", 1),
        ("constitution", 1),
        ("dexterity", 1),
        ("speed", 10),
        ("knowledge", 1),
        ("intellect", 1),
        ("charisma", 1),
        ("luck", 0),
    ],
)
def test_each_attribute_starts_at_the_books_value(new_table, attribute, level):
    table = new_table("tempo", "add Mira")
    assert table.play(f"check riddles by=Mira attr={attribute} roll=3")["total"] == 3 + level


def test_hit_points_are_entered_and_owe_nothing_to_constitution(new_table):
    table = new_table("tempo", "add Mira con=5\nadd Brute hp=33")
    assert (table["Mira"]["max_hp"], table["Brute"]["max_hp"]) == (20, 33)


def test_the_books_russian_abbreviations_name_the_attributes(new_table):
    table = new_table("tempo", "добавить Мира сл=2 тл=2 лв=3 с=9 з=2 и=2 х=2 у=2\nначать")
    mira = table["Мира"]
    assert (mira["points"], mira["budget"], mira["luck"]) == (10, 9, 2)


def test_a_speed_of_nothing_is_refused(new_table):
    assert "speed" in new_table("tempo").refused("add Statue speed=0")


@pytest.mark.parametrize(
    ("level", "points"), [(1, 0), (2, 1), (5, 4), (6, 6), (7, 10), (8, 18), (9, 34), (10, 66)]
)
def test_levels_cost_one_up_to_five_and_then_double(new_table, level, points):
    assert new_table("tempo", f"add Mira charisma={level}")["Mira"]["points"] == points


@pytest.mark.parametrize(("luck", "points"), [(1, 1), (5, 5), (6, 7)])
def test_luck_is_bought_from_nothing(new_table, luck, points):
    assert new_table("tempo", f"add Mira luck={luck}")["Mira"]["points"] == points


@pytest.mark.parametrize(("speed", "points"), [(9, 1), (11, 1), (6, 4), (14, 4), (5, 6), (15, 6), (16, 10)])
def test_speed_costs_the_same_in_either_direction(new_table, speed, points):
    assert new_table("tempo", f"add Mira speed={speed}")["Mira"]["points"] == points


def test_size_and_hit_points_cost_nothing(new_table):
    assert new_table("tempo", "add Mira size=3 hp=90")["Mira"]["points"] == 0


def test_twelve_attribute_points_are_legal_and_thirteen_are_not(new_table):
    table = new_table("tempo", LEGAL + "set Mira dex=7 luck=2")
    assert (table["Mira"]["points"], table["Mira"]["problems"]) == (12, [])
    table.play("set Mira speed=9")
    assert table["Mira"]["problems"] == ["attribute points: 13 of 12"]


def test_an_attribute_below_its_start_refunds_nothing_and_is_a_problem(new_table):
    mira = new_table("tempo", LEGAL + "set Mira str=0 dex=3")["Mira"]
    assert (mira["points"], mira["problems"]) == (2, ["strength is outside 1 to 10"])


def test_a_sheet_with_problems_still_fights(new_table):
    table = new_table("tempo", "add Titan str=12\nadd Mira\nstart")
    assert "strength is outside 1 to 10" in table["Titan"]["problems"]
    assert table.play("strike Mira roll=8 dmg=2")["damage"] == 12


def test_nine_skill_points_are_legal_and_ten_are_not(new_table):
    table = new_table("tempo", LEGAL)
    assert table["Mira"]["problems"] == []
    table.play("skill Mira clockwork 1 group=technical")
    assert table["Mira"]["problems"] == ["skill points: 10 of 9"]


def test_a_skill_stops_at_five(new_table):
    table = new_table("tempo", LEGAL + "skill Mira botany 1\nskill Mira haggling 1\nskill Mira melee 5")
    assert table["Mira"]["problems"] == []
    table.play("skill Mira melee 6")
    assert table["Mira"]["problems"] == ["melee is above 5"]


@pytest.mark.parametrize(
    ("skill", "group"), [("melee", "combat"), ("haggling", "social"), ("botany", "science")]
)
def test_each_of_three_groups_needs_a_skill_and_level_zero_removes_one(new_table, skill, group):
    table = new_table("tempo", LEGAL + f"skill Mira {skill} 0")
    assert table["Mira"]["problems"] == [f"no skill in the group “{group}”"]


def test_a_technical_skill_does_not_stand_in_for_a_science(new_table):
    table = new_table("tempo", LEGAL + "skill Mira botany 3 group=technical")
    assert table["Mira"]["problems"] == ["no skill in the group “science”"]


def test_a_new_level_replaces_the_old_and_keeps_the_group(new_table):
    table = new_table("tempo", LEGAL + "set Mira knowledge=4\nskill Mira botany 2")
    assert table.play("check botany by=Mira roll=1")["total"] == 1 + 2 + 4


def test_the_books_lock_is_picked(new_table):
    table = new_table("tempo", "add Mira dex=2\nskill Mira lockpicking 3")
    result = table.play("check lockpicking by=Mira dc=8 roll=4")
    assert (result["total"], result["difficulty"], result["success"]) == (9, 8, True)
    assert "d10 4 (typed) + lockpicking 3 + DEX 2 = 9 against 8: success" in table.text


def test_matching_the_difficulty_fails(new_table):
    result = new_table("tempo", "add Mira").play("check climbing by=Mira roll=7")
    assert (result["total"], result["difficulty"], result["success"]) == (8, 8, False)


@pytest.mark.parametrize(
    ("option", "attribute"),
    [("", 2), ("group=combat", 2), ("group=science", 3), ("group=technical", 4), ("group=social", 5)],
)
def test_a_skills_group_picks_its_attribute(new_table, option, attribute):
    table = new_table(
        "tempo", f"add Mira dex=2 knowledge=3 intellect=4 charisma=5\nskill Mira lore 2 {option}"
    )
    assert table.play("check lore by=Mira roll=6")["total"] == 6 + 2 + attribute


def test_an_unknown_skill_is_level_zero_with_dexterity(new_table):
    assert new_table("tempo", "add Mira dex=4").play("check juggling by=Mira roll=2")["total"] == 6


def test_attr_replaces_the_usual_attribute(new_table):
    table = new_table("tempo", LEGAL + "set Mira str=5 charisma=2")
    assert table.play("check haggling by=Mira attr=strength roll=1")["total"] == 1 + 3 + 5


def test_modifiers_and_conditions_add_to_a_check(new_table):
    table = new_table("tempo", "add Mira\ncond Mira dazed mod=-3")
    assert table.play("check climbing by=Mira mod=1 roll=9")["total"] == 9 + 1 - 3 + 1
    assert "− dazed 3 + modifier 1" in table.text


def test_the_ends_of_the_die_are_nothing_special(new_table):
    table = new_table("tempo", "add Mira")
    lowest = table.play("check climbing by=Mira dc=1 roll=1")
    assert (lowest["success"], lowest["fumble"]) == (True, False)
    assert table.play("check climbing by=Mira dc=11 roll=10")["success"] is False


def test_a_check_costs_no_speed_unless_given_a_price(new_table):
    table = new_table("tempo", "add Mira\nstart\ncheck climbing")
    assert table["Mira"]["budget"] == 10
    table.play("check climbing cost=10\ncheck climbing")
    assert table["Mira"]["budget"] == 0


@pytest.mark.parametrize("action", ["check climbing", "strike Brute", "shoot Brute", "grapple Brute"])
def test_the_house_difficulty_serves_wherever_none_is_given(new_table, action):
    table = new_table("tempo", "add Mira\nadd Brute\nweapon Mira sling d4 ranged\nrule difficulty 11")
    assert table.play(f"{action} by=Mira roll=1")["difficulty"] == 11
    assert table.play(f"{action} by=Mira roll=1 dc=4")["difficulty"] == 4


def test_awarded_points_may_be_spent(new_table):
    table = new_table("tempo", "add Ada side=party str=5 con=5 dex=5")
    problems = table["Ada"]["problems"]
    table.play("set Ada luck=2")
    assert len(table["Ada"]["problems"]) == len(problems) + 1
    table.play("award Ada attributes=1\naward Ada attributes=1")
    assert table["Ada"]["problems"] == problems
