"""Brewing, and what a dose does."""

import pytest

LAB = """
add Witch thinking=2
add Guard hp=20
skill Witch alchemy 4
skill Guard fortitude 5
"""
# Difficulty 6. On a 7 it is resisted at 11 and lasts 9.
BREW = "brew venom by=Witch potency=5 property=1 component=2"


@pytest.fixture
def table(new_table):
    return new_table("pentad", LAB)


def test_the_three_figures_of_a_brew(table):
    result = table.play(f"{BREW} roll=7")
    assert result == {
        "total": 7,
        "difficulty": 6,
        "success": True,
        "fumble": False,
        "resist": 11,
        "hours": 9,
        "cues": [],
    }
    assert "against potency 5 + property 1 = 6" in table.text


def test_the_face_and_not_the_total_sets_its_strength(table):
    result = table.play(f"{BREW} roll=1 mod=9")
    assert (result["total"], result["resist"], result["hours"]) == (10, 5, 3)


def test_a_brew_may_last_days(table):
    assert table.play(f"{BREW} roll=7 days")["hours"] == 216
    assert table.play("set Guard metabolism=3\ndose Guard venom vs=2")["hours"] == 72


def test_a_failed_brew_leaves_nothing_to_give(table):
    assert not table.play(f"{BREW} roll=6")["success"]
    assert "venom" in table.refused("dose Guard venom")


def test_brewing_a_label_again_replaces_it_only_on_a_success(table):
    table.play(f"{BREW} roll=7\n{BREW} roll=2")
    assert table.play("dose Guard venom")["difficulty"] == 11
    table.play(f"{BREW.replace('venom', 'Venom')} roll=10")
    assert table.play("dose Guard venom")["difficulty"] == 14


def test_a_brew_outlives_its_brewer_and_is_not_used_up(table):
    table.play(f"{BREW} roll=7\nremove Witch\ndose Guard venom vs=2\ndose Guard venom vs=2")
    assert (table["Guard"]["hp"], table["Guard"]["conditions"]) == (10, ["venom"])


def test_a_recipe_needs_all_three_numbers_and_one_purpose(table):
    assert "component" in table.refused("brew venom by=Witch potency=5 property=1")
    assert "drains" in table.refused(f"{BREW} heals drains=mind")


@pytest.mark.parametrize(
    ("fields", "face", "success", "damage", "hours"),
    [
        ("fortitude=0", 11, False, 5, 9),
        ("fortitude=0", 12, True, 2, 5),
        ("fortitude=1", 10, False, 4, 9),
        ("fortitude=1", 11, True, 1, 5),
        ("fortitude=3", 9, True, 0, 5),
        ("metabolism=1", 2, False, 5, 9),
        ("metabolism=2", 2, False, 5, 5),
        ("metabolism=3", 2, False, 5, 3),
        ("metabolism=2", 12, True, 2, 3),
    ],
)
def test_a_check_halves_fortitude_absorbs_and_metabolism_divides(table, fields, face, success, damage, hours):
    result = table.play(f"{BREW} roll=7\nset Guard {fields}\ndose Guard venom vs={face}")
    assert (result["success"], result["damage"], result["hours"]) == (success, damage, hours)
    assert (table["Guard"]["hp"], table["Guard"]["conditions"]) == (20 - damage, ["venom"])


def test_the_log_names_what_was_resisted_and_absorbed(table):
    table.play(f"{BREW} roll=7\nset Guard fortitude=1\ndose Guard venom vs=11")
    assert "5 − resisted 3 − fortitude 1 = 1 (poison)" in table.text


@pytest.mark.parametrize(("face", "hp", "conditions"), [(12, 20, []), (11, 15, ["venom"])])
def test_a_check_cancels_a_brew_that_negates(table, face, hp, conditions):
    table.play(f"{BREW} roll=7 negates\ndose Guard venom vs={face}")
    assert (table["Guard"]["hp"], table["Guard"]["conditions"]) == (hp, conditions)


def test_poison_passes_shield_and_armour(table):
    table.play(f"{BREW} roll=7\narmour Guard mail iron:9/2\ncast darkness by=Guard hit")
    result = table.play("dose Guard venom vs=4 mod=1")
    assert (result["total"], result["damage"], table["Guard"]["shield"]) == (5, 5, 1)


def test_a_dose_is_nobodys_action_and_hurts_once(table):
    table.play(f"{BREW} roll=7\nset Guard init=9\nstart\nact shout")
    assert table.play("dose Guard venom vs=4")["total"] == 4
    assert table["Guard"]["penalty"] == 2
    table.play("next\nnext\nend")
    assert (table["Guard"]["hp"], table["Guard"]["conditions"]) == (15, ["venom"])


@pytest.mark.parametrize("passing", ["wait", "rest", "sleep"])
def test_a_poison_wears_off_on_the_hour(table, passing):
    table.play(f"{BREW} roll=7\ndose Guard venom vs=2\n{passing} 8")
    assert table["Guard"]["conditions"] == ["venom"]
    table.play(f"{passing} 1")
    assert table["Guard"]["conditions"] == []


@pytest.mark.parametrize(
    ("face", "spent", "told"), [(2, 4, "less fortitude 1"), (11, 1, "less resisted 3 · less fortitude 1")]
)
def test_a_draining_poison_spends_an_attribute_and_the_log_explains_it(table, face, spent, told):
    table.play(f"{BREW} roll=7 drains=strength\nset Guard fortitude=1\ndose Guard venom vs={face}")
    assert (table["Guard"]["hp"], table["Guard"]["spent"]) == (20, spent)
    assert f"{told} · Guard: strength spent: {spent}" in table.text


def test_a_drain_stops_at_what_the_attribute_has(table):
    table.play(f"{BREW} roll=7 drains=mind\nset Guard mind=3\ndose Guard venom vs=2")
    assert table["Guard"]["spent"] == 3


def test_a_potion_heals_its_potency_for_sure_and_does_not_last(table):
    assert table.play(f"{BREW} roll=7 heals")["hours"] == 0
    assert "success" not in table.play("set Guard fortitude=3\ndamage Guard 20\ndose Guard venom")
    assert (table["Guard"]["hp"], table["Guard"]["conditions"]) == (5, [])


def test_the_odds_of_a_weapon_coated_with_a_potion_count_its_healing(table):
    table.play(f"{BREW} roll=7 heals\ndamage Guard 10\nweapon Witch dart 1 dose=venom")
    assert table.play("odds attack Guard by=Witch hit")["targets"]["Guard"]["healing"] == 5


def test_a_sure_potion_ignores_a_typed_face_but_not_an_impossible_one(table):
    table.play(f"{BREW} roll=7 heals\ndamage Guard 10\ndose Guard venom vs=1")
    assert table["Guard"]["hp"] == 15
    assert "impossible" in table.refused("dose Guard venom vs=13")


@pytest.mark.parametrize(("face", "hp", "told"), [(12, 15, "success"), (11, 12, "failure")])
def test_by_house_rule_a_potion_needs_a_check_and_a_failure_heals_half(table, face, hp, told):
    table.play(f"rule potions check\n{BREW} roll=7 heals\ndamage Guard 10\ndose Guard venom vs={face}")
    assert table["Guard"]["hp"] == hp
    assert f"against 11: {told}" in table.text


def test_drained_points_lower_speed_and_order_and_load(new_table):
    table = new_table("pentad", "add Ada\nadd Rat")
    for attribute in ("agility", "character", "strength"):
        table.play(
            f"brew {attribute} potency=4 property=0 component=9 drains={attribute} by=Ada roll=4 mod=9"
        )
        table.play(f"dose Rat {attribute} vs=1")
    assert [table["Rat"][key] for key in ("speed", "initiative", "load")] == [15, 3, 24]


def test_a_weapon_doses_whoever_it_wounds_while_doses_last(new_table):
    table = new_table("pentad", "add Ada\nadd Rat hp=30\nadd Bat hp=30")
    table.play("brew venom potency=4 property=0 component=9 doses=1 by=Ada roll=4 mod=9")
    table.play(
        "weapon Ada fang 2 dose=venom\nattack Rat by=Ada miss\nattack Rat by=Ada hit\nattack Bat by=Ada hit"
    )
    assert [(table[name]["hp"], table[name]["conditions"]) for name in ("Rat", "Bat")] == [
        (24, ["venom"]),
        (28, []),
    ]
    assert table.refused("dose Bat venom")


def test_each_victim_of_a_coated_sweep_takes_a_dose_of_its_own(new_table):
    table = new_table("pentad", "add Ada\nadd Rat x4 hp=30\nweapon Ada tail 2 area dose=venom")
    table.play("brew venom potency=4 property=0 component=9 doses=2 by=Ada roll=4 mod=9")
    table.play("cond r1 nimble mod=9\nattack r* by=Ada roll=4 mod=2")
    assert [table[f"Rat {number}"]["hp"] for number in (1, 2, 3, 4)] == [30, 24, 24, 28]


@pytest.mark.parametrize(("flag", "hours"), [("lasts", 3), ("days", 72)])
def test_a_lasting_potion_stays_as_a_condition_and_heals_once(new_table, flag, hours):
    table = new_table("pentad", "add Ann hp=20 wounds=10 metabolism=2\nskill Ann alchemy 5")
    table.play(f"brew tonic by=Ann potency=3 property=0 component=1 heals {flag} roll=5")
    assert table.play("dose Ann tonic")["hours"] == hours
    table.play(f"rest {hours - 1}")
    assert (table["Ann"]["hp"], table["Ann"]["conditions"]) == (13, ["tonic"])
    table.play("rest 1")
    assert (table["Ann"]["hp"], table["Ann"]["conditions"]) == (13, [])
