"""Attacks against a dodge, Muscle, and what absorbs each type of damage."""

import pytest

DUEL = """
add Bor muscle=2 accuracy=1
add Wolf coordination=1 hp=30
skill Wolf dodge 2
"""
ARMED = DUEL + "weapon Bor sword d8\nskill Bor melee 3\n"
# A shield of 1, armour 3/2, and a different figure for each absorbing parameter.
WARDED = """
add Monk endurance=4 fortitude=5 will=6 hp=30
armour Monk vest bone:3/2
cast darkness by=Monk hit
"""


def test_an_attack_is_skill_and_accuracy_against_dodge_and_coordination(new_table):
    table = new_table("pentad", ARMED)
    result = table.play("attack Wolf by=Bor roll=5 vs=4 dmg=3")
    assert result == {"total": 6, "difficulty": 5, "success": True, "fumble": False, "damage": 5, "cues": []}
    assert table.text == (
        "Bor attacks Wolf (sword) · d8 5 (typed) + accuracy 1 = 6 against d6 4 (typed) + coordination 1 = 5:"
        " hit · Wolf takes d8 3 (typed) + muscle 2 = 5: HP 30 → 25"
    )


def test_a_tie_is_a_miss(new_table):
    table = new_table("pentad", ARMED)
    result = table.play("attack Wolf by=Bor roll=4 vs=4 dmg=8")
    assert (result["success"], result["damage"], table["Wolf"]["hp"]) == (False, 0, 30)


@pytest.mark.parametrize(
    ("options", "skill", "damage"),
    [
        ("", "melee", 5),
        ("ranged", "shooting", 3),
        ("thrown", "throwing", 5),
        ("ranged skill=slings", "slings", 3),
    ],
)
def test_a_weapon_picks_the_skill_and_muscle_adds_unless_it_shoots(new_table, options, skill, damage):
    table = new_table("pentad", DUEL + f"skill Bor {skill} 5\nweapon Bor thing d6 {options}")
    result = table.play("attack Wolf by=Bor roll=12 vs=1 dmg=3")
    assert (result["total"], result["damage"]) == (13, damage)


def test_bare_hands_brawl_for_one_impact_damage_and_muscle(new_table):
    table = new_table("pentad", DUEL + "skill Bor brawl 5\nset Wolf endurance=1")
    result = table.play("attack Wolf by=Bor roll=12 vs=1")
    assert (result["total"], result["damage"]) == (13, 2)
    assert "1 + muscle 2 − endurance 1 = 2 (impact)" in table.text


def test_the_first_weapon_is_used_unless_another_is_named(new_table):
    table = new_table("pentad", ARMED + "weapon Bor knife 4")
    assert table.play("attack Wolf by=Bor hit dmg=8")["damage"] == 10
    assert table.play("attack Wolf by=Bor hit with=knife")["damage"] == 6
    assert table.play("attack Wolf by=Bor hit with=hands")["damage"] == 3
    assert "hands, sword, knife" in table.refused("attack Wolf by=Bor with=axe")


def test_a_brutal_brawl_has_muscle_in_place_of_accuracy(new_table):
    table = new_table("pentad", ARMED + "skill Bor brawl 2")
    result = table.play("attack Wolf by=Bor brutal roll=4 vs=1")
    assert (result["total"], result["damage"]) == (6, 3)


def test_without_the_skill_muscle_is_the_whole_brutal_check(new_table):
    table = new_table("pentad", DUEL + "set Bor muscle=3")
    result = table.play("attack Wolf by=Bor brutal vs=1")
    assert (result["total"], result["success"]) == (3, True)
    assert "No die is rolled" in table.refused("attack Wolf by=Bor brutal roll=2")


def test_a_brutal_check_with_no_die_still_takes_penalties(new_table):
    table = new_table("pentad", DUEL + "armour Bor vest bone:1/1\nset Bor init=9\nstart\nact roar")
    assert table.play("attack Wolf brutal")["total"] == -1


def test_only_a_brawl_is_brutal_unless_forced(new_table):
    table = new_table("pentad", ARMED)
    assert "Only a brawl" in table.refused("attack Wolf by=Bor brutal with=sword")
    assert table.play("attack Wolf by=Bor brutal with=sword force roll=5")["total"] == 7


@pytest.mark.parametrize(("muscle", "reach"), [(0, 10), (1, 20), (3, 40)])
def test_a_throw_reaches_ten_feet_and_ten_for_each_muscle(new_table, muscle, reach):
    table = new_table("pentad", DUEL + f"set Bor muscle={muscle}\nweapon Bor spear d6 thrown")
    assert table["Bor"]["throw"] == reach
    table.play(f"attack Wolf by=Bor dist={reach}")
    assert f"only {reach} ft" in table.refused(f"attack Wolf by=Bor dist={reach + 1}")


def test_a_distance_picks_the_first_weapon_that_reaches(new_table):
    table = new_table("pentad", ARMED + "weapon Bor spear d6 thrown\nweapon Bor bow d6 ranged")
    for feet, weapon in [(30, "spear"), (300, "bow")]:
        table.play(f"attack Wolf by=Bor dist={feet}")
        assert f"({weapon})" in table.text


def test_a_forced_throw_uses_the_thrown_weapon_and_not_the_sword(new_table):
    table = new_table("pentad", ARMED + "weapon Bor spear d6 thrown\nattack Wolf by=Bor dist=50 force")
    assert "(spear) [game master: force]" in table.text


@pytest.mark.parametrize("faces", ["roll=9", "roll=0", "vs=7", "dmg=9", "miss dmg=9"])
def test_an_impossible_face_is_refused(new_table, faces):
    new_table("pentad", ARMED).refused(f"attack Wolf by=Bor {faces}")


def test_nobody_attacks_itself(new_table):
    assert "own target" in new_table("pentad", ARMED).refused("attack Bor by=Bor force")


def test_hit_and_miss_overrule_the_dice(new_table):
    table = new_table("pentad", ARMED)
    assert table.play("attack Wolf by=Bor hit roll=2 vs=6 dmg=1")["damage"] == 3
    assert table.play("attack Wolf by=Bor miss roll=8 vs=1 dmg=1")["damage"] == 0


def test_dealt_damage_is_final_and_wears_nothing(new_table):
    table = new_table("pentad", ARMED + WARDED)
    assert table.play("attack Monk by=Bor miss deal=7")["damage"] == 0
    assert table.play("attack Monk by=Bor hit deal=7")["damage"] == 7
    monk = table["Monk"]
    assert (monk["hp"], monk["shield"], monk["armour"]["vest"]["durability"]) == (23, 1, 15)


@pytest.mark.parametrize(
    ("kind", "parts", "damage", "shield", "durability"),
    [
        ("weapon", "shield 1 − vest 3", 16, 0, 12),
        ("impact", "shield 1 − vest 2 − endurance 4", 13, 0, 13),
        ("poison", "fortitude 5", 15, 1, 15),
        ("disease", "fortitude 5", 15, 1, 15),
        ("weather", "shield 1 − fortitude 5", 14, 0, 15),
        ("elemental", "shield 1 − fortitude 5", 14, 0, 15),
        ("mental", "will 6", 14, 1, 15),
        ("magic", "shield 1", 19, 0, 15),
    ],
)
def test_each_type_meets_its_own_defences_and_the_log_names_them(
    new_table, kind, parts, damage, shield, durability
):
    table = new_table("pentad", WARDED)
    assert table.play(f"damage Monk 20 type={kind}")["damage"] == damage
    assert f"20 − {parts} = {damage}" in table.text
    monk = table["Monk"]
    assert (monk["hp"], monk["shield"]) == (30 - damage, shield)
    assert monk["armour"]["vest"]["durability"] == durability


def test_damage_without_a_type_goes_straight_to_hit_points(new_table):
    monk = new_table("pentad", WARDED + "damage Monk 20")["Monk"]
    assert (monk["hp"], monk["shield"], monk["armour"]["vest"]["durability"]) == (10, 1, 15)


def test_the_shield_is_used_before_armour_and_armour_before_endurance(new_table):
    monk = new_table("pentad", WARDED + "damage Monk 2 type=impact")["Monk"]
    assert (monk["hp"], monk["shield"], monk["armour"]["vest"]["durability"]) == (30, 0, 14)


def test_temporary_points_take_only_what_was_not_absorbed(new_table):
    monk = new_table("pentad", WARDED + "temp Monk 5\ndamage Monk 6 type=weapon")["Monk"]
    assert (monk["hp"], monk["temp"]) == (30, 3)


@pytest.mark.parametrize(("option", "damage"), [("", 8), ("type=impact", 5), ("type=mental", 6)])
def test_a_weapon_deals_weapon_damage_unless_told(new_table, option, damage):
    table = new_table("pentad", DUEL + WARDED + f"weapon Bor thing 10 {option}")
    assert table.play("attack Monk by=Bor hit")["damage"] == damage


def test_a_distance_that_no_weapon_reaches_is_refused_and_one_that_does_is_taken(new_table):
    table = new_table("pentad", "add Ada\nadd Rat hp=30\nweapon Ada sword d8")
    assert "35" in table.refused("attack Rat by=Ada dist=35")
    table.play("weapon Ada bow 3 ranged\nattack Rat by=Ada dist=35 hit")
    assert table["Rat"]["hp"] == 27
