"""Several targets."""

import pytest


@pytest.fixture
def sweep(new_table):
    return new_table(
        "tempo",
        """add Ada str=3 speed=8
        add Rat hp=30
        add Ox con=3 hp=30
        weapon Ada flail d8 area
        weapon Ada knife d4
        start""",
    )


def test_one_cost_one_roll_and_one_damage_roll_meet_each_targets_own_absorption(sweep):
    assert sweep.play("strike Rat,Ox with=flail roll=10 dmg=5")["damage"] == 12
    assert (sweep["Rat"]["hp"], sweep["Ox"]["hp"], sweep["Ada"]["budget"]) == (23, 25, 0)


def test_a_weapon_without_an_area_refuses_a_list(sweep):
    assert "takes one target, not several" in sweep.refused("strike Rat,Ox with=knife")


def test_deal_is_for_each(sweep):
    sweep.play("strike Rat,Ox with=flail hit deal=4")
    assert (sweep["Rat"]["hp"], sweep["Ox"]["hp"]) == (26, 26)


def test_each_target_has_its_own_modifiers(sweep):
    sweep.play("weapon Ada shotgun d6 ranged area\ncond Ox cover\nshoot Rat,Ox with=shotgun roll=9 dmg=4")
    assert (sweep["Rat"]["hp"], sweep["Ox"]["hp"]) == (26, 30)


def test_one_who_escapes_takes_half_rounded_down_before_absorption_and_nothing_else(new_table):
    table = new_table(
        "pentad",
        """add Ada
        add Rat hp=30 endurance=1
        add Bat hp=30 endurance=1
        weapon Ada quake d10 area half type=impact gives=prone
        attack Bat,Rat by=Ada roll=3 vs=4,1 dmg=7""",
    )
    assert (table["Bat"]["hp"], table["Bat"]["conditions"]) == (28, [])
    assert (table["Rat"]["hp"], table["Rat"]["conditions"]) == (24, ["prone"])


def test_half_by_hand_is_rounded_down(fight):
    fight.play("damage Ada,Bran,Cora d8 dmg=7 half=Bran")
    assert [fight[name]["hp"] for name in ("Ada", "Bran", "Cora")] == [3, 7, 3]


def test_a_group_check_rolls_for_each_out_of_turn(new_table):
    table = new_table("pentad", "add Ada\nadd Bran\nadd Cora\nskill @all climb 3\nstart")
    assert table.play("check climb by=Cora,Ada,Bran roll=6,5,8")["successes"] == ["Cora", "Bran"]
    assert table["Ada"]["penalty"] == 0


def test_a_side_of_one_is_still_a_group(new_table):
    table = new_table("pentad", "add Ada side=party\nadd Rat\nskill Ada climb 3\nstart")
    assert table.play("check climb by=@party roll=6")["successes"] == ["Ada"]
    assert table["Ada"]["penalty"] == 0


@pytest.mark.parametrize(("rules", "verb"), [("tempo", "strike"), ("pentad", "attack")])
def test_a_melee_radius_whose_bearer_has_no_place_takes_only_those_named(new_table, rules, verb):
    table = new_table(rules, "add Ada\nadd Rat x2 hp=9 at=0\nweapon Ada whirl d4 radius=10")
    table.play(f"{verb} r1 by=Ada hit deal=2")
    assert (table["Rat 1"]["hp"], table["Rat 2"]["hp"]) == (7, 9)


def test_a_radius_around_the_caster_does_not_name_it_as_a_target(new_table):
    table = new_table("pentad", "add Ada at=0\nadd Bran at=5\nspell Ada aura effects=1 gives=dazed radius=5")
    table.play("cast aura by=Ada hit")
    assert table.text.startswith("Ada casts aura on Bran ")
    assert (table["Ada"]["conditions"], table["Bran"]["conditions"]) == ([], ["dazed"])
