"""Targets, aim, hip fire, called shots and the shooting modifiers."""

import pytest

# Mira's plain shot is the die + 5.
GALLERY = """
    add Mira side=party str=4 dex=3
    add Brute speed=12 con=5 hp=60
    add Imp speed=14
    weapon Mira carbine d8 cost=3
    skill Mira shooting 2
    start
"""
A_ROUND = "next\nnext\nnext"
AIMED = "target Brute free\naim free\naim free\n"


@pytest.fixture
def gallery(new_table):
    return new_table("tempo", GALLERY)


def sights(table):
    return table["Mira"]["target"], table["Mira"]["aim"]


def test_a_shot_rolls_shooting_and_ignores_strength_and_constitution(gallery):
    result = gallery.play("shoot Brute roll=4 dmg=6")
    assert (result["total"], result["success"], result["damage"]) == (9, True, 6)
    assert gallery["Brute"]["conditions"] == []


def test_a_first_shot_pays_for_taking_the_target_and_a_second_does_not(gallery):
    gallery.play("shoot Brute")
    assert (gallery["Mira"]["budget"], sights(gallery)) == (2, ("Brute", 0))
    gallery.play(f"{A_ROUND}\nshoot\nshoot Brute")
    assert gallery["Mira"]["budget"] == 4


def test_taking_the_target_and_shooting_are_refused_together(gallery):
    gallery.play("step")
    assert "costs 8, and Mira has 5 left" in gallery.refused("shoot Brute")


def test_taking_the_target_and_a_slow_shot_borrow_as_one_cost(gallery):
    gallery.play(f"weapon Mira musket d12 cost=9\nshoot Brute with=musket\n{A_ROUND}")
    assert gallery["Mira"]["budget"] == 6


@pytest.mark.parametrize(("options", "left"), [("ranged", 5), ("cost=1.5", 8.5), ("ranged cost=0", 10)])
def test_a_shot_costs_what_its_weapon_says_or_half_a_speed(gallery, options, left):
    gallery.play(f"weapon Mira darts d4 {options}\ntarget Brute free\nshoot with=darts")
    assert gallery["Mira"]["budget"] == left


def test_a_set_price_covers_taking_the_target_too(gallery):
    gallery.play("shoot Brute cost=1")
    assert (gallery["Mira"]["budget"], sights(gallery)) == (9, ("Brute", 0))


def test_a_shot_needs_someone_to_shoot_at(gallery):
    assert "has no target" in gallery.refused("shoot force")


def test_throwing_a_melee_weapon_takes_force(gallery):
    gallery.play("weapon Brute hatchet d6")
    assert "needs a weapon" in gallery.refused("shoot Mira by=Brute")
    assert gallery.play("shoot Mira by=Brute with=hatchet force roll=8 dmg=6")["damage"] == 6


def test_aim_needs_a_target(gallery):
    assert "needs a target" in gallery.refused("aim")


def test_taking_the_same_target_again_is_refused_and_if_forced_keeps_the_aim(gallery):
    gallery.play(AIMED)
    assert "already the target" in gallery.refused("target Brute")
    gallery.play("target Brute force")
    assert sights(gallery) == ("Brute", 2)


def test_aim_builds_across_turns_and_stops_at_five(gallery):
    gallery.play(f"target Brute\naim\n{A_ROUND}\naim\naim\n{A_ROUND}\naim\naim\n{A_ROUND}")
    assert "+5" in gallery.refused("aim")
    gallery.play("aim force")
    assert gallery.play("shoot roll=1")["total"] == 1 + 5 + 5


@pytest.mark.parametrize(
    "action", ["shoot miss", "shoot Imp hip", "step", "run", "strike Imp quick", "charge Imp"]
)
def test_shooting_moving_and_striking_lose_the_aim_but_keep_the_target(gallery, action):
    gallery.play(AIMED + action)
    assert sights(gallery) == ("Brute", 0)


@pytest.mark.parametrize(
    "event", ["check climbing", "act shout", "grapple Imp", "strike Mira by=Brute hit", "run by=Brute"]
)
def test_aim_survives_everything_else(gallery, event):
    gallery.play(AIMED + event)
    assert sights(gallery) == ("Brute", 2)


def test_changing_target_loses_the_aim(gallery):
    gallery.play(AIMED + "target Imp")
    assert (sights(gallery), gallery["Mira"]["budget"]) == (("Imp", 0), 5)


def test_aim_at_one_does_not_help_a_shot_at_another(gallery):
    assert gallery.play(AIMED + "shoot Imp roll=2")["total"] == 7
    assert sights(gallery) == ("Imp", 0)


def test_the_target_is_followed_through_a_renaming(gallery):
    gallery.play(AIMED + "rename Brute Chief")
    assert sights(gallery) == ("Chief", 2)


@pytest.mark.parametrize("event", ["remove Brute", "end"])
def test_target_and_aim_go_with_the_target_or_the_fight(gallery, event):
    gallery.play(AIMED + event)
    assert sights(gallery) == (None, 0)


def test_aim_taken_in_ambush_carries_into_the_fight(gallery):
    gallery.play("end\ntarget Brute by=Mira\naim by=Mira\nstart")
    assert gallery.play("shoot roll=2")["total"] == 8
    assert gallery["Mira"]["budget"] == 7


def test_hip_fire_is_two_worse_and_takes_no_target(gallery):
    assert gallery.play("shoot Brute hip roll=6")["total"] == 9
    assert (gallery["Mira"]["budget"], sights(gallery)) == (7, (None, 0))


def test_hip_fire_has_no_use_for_aim_and_is_never_critical(gallery):
    gallery.play(AIMED)
    assert "do not go together" in gallery.refused("shoot hip called force")
    result = gallery.play("shoot hip roll=10 dmg=8")
    assert (result["total"], result["damage"], gallery["Brute"]["conditions"]) == (13, 8, [])


@pytest.mark.parametrize(("roll", "damage", "conditions"), [(6, 0, []), (7, 10, ["critical"])])
def test_a_called_shot_is_five_worse_and_a_hit_doubles_and_wounds(gallery, roll, damage, conditions):
    result = gallery.play(AIMED + f"shoot called roll={roll} dmg=5")
    assert (result["total"], result["damage"]) == (roll + 5 + 2 - 5, damage)
    assert gallery["Brute"]["conditions"] == conditions


@pytest.mark.parametrize("before", ["", "target Imp free", AIMED])
def test_a_called_shot_needs_aim_at_that_target_or_force(gallery, before):
    gallery.play(before)
    assert "needs aim" in gallery.refused("shoot Imp called")
    assert gallery.play("shoot Imp called force roll=9 dmg=2")["damage"] == 4


def test_a_called_shot_doubles_the_whole_damage_before_the_blunt_one_comes_off(gallery):
    gallery.play("weapon Mira sling d4+1 ranged blunt\n" + AIMED)
    assert gallery.play("shoot called with=sling hit dmg=3")["damage"] == 7


def test_damage_given_for_a_called_shot_is_not_doubled(gallery):
    assert gallery.play(AIMED + "shoot called hit deal=5")["damage"] == 5
    assert gallery["Brute"]["conditions"] == ["critical"]


@pytest.mark.parametrize(
    ("flags", "modifier"),
    [
        ("near", 3),
        ("far", -2),
        ("cover", -2),
        ("obscured", -2),
        ("invisible", -5),
        ("obscured invisible", -5),
        ("near cover", 1),
        ("far cover obscured", -6),
        ("hip far cover invisible", -11),
    ],
)
def test_modifiers_add_up_except_that_invisible_replaces_obscured(gallery, flags, modifier):
    assert gallery.play(f"shoot Brute {flags} roll=5")["total"] == 10 + modifier


def test_a_target_is_not_both_near_and_far(gallery):
    assert "do not go together" in gallery.refused("shoot Brute near far")


@pytest.mark.parametrize("size", [-3, 2])
def test_the_targets_size_is_added_and_the_shooters_is_not(gallery, size):
    gallery.play(f"set Brute size={size}\nset Mira size=9")
    assert gallery.play("shoot Brute roll=5")["total"] == 10 + size


@pytest.mark.parametrize(
    ("condition", "flag", "modifier"),
    [
        ("cover", "", -2),
        ("cover", "cover", -2),
        ("укрытие", "cover", -2),
        ("obscured", "", -2),
        ("obscured", "invisible", -5),
        ("invisible", "", -5),
        ("invisible", "obscured", -5),
    ],
)
def test_a_condition_on_the_target_counts_as_its_flag_once(gallery, condition, flag, modifier):
    assert gallery.play(f"cond Brute {condition}\nshoot Brute {flag} roll=5")["total"] == 10 + modifier


def test_the_shooters_own_cover_does_not_hinder_it(gallery):
    assert gallery.play("cond Mira cover\nshoot Brute roll=5")["total"] == 10


@pytest.mark.parametrize(
    ("before", "total"),
    [
        ("strike Mira by=Brute miss", 10),
        ("strike Brute by=Imp miss", 10),
        ("cond Brute engaged", 10),
        ("strike Mira by=Imp miss", 13),
        ("strike Brute by=Imp miss\nstep by=Imp", 13),
    ],
)
def test_point_blank_helps_only_against_a_target_that_is_not_engaged(gallery, before, total):
    assert gallery.play(f"{before}\nshoot Brute near roll=5")["total"] == total


def test_the_log_names_every_modifier(gallery):
    gallery.play(AIMED + "set Brute size=2\nshoot called far cover roll=10 dmg=3")
    assert "shooting 2 + DEX 3 + aim 2 − called 5 − far 2 − cover 2 + size 2 = 10 against 8" in gallery.text
    assert "d8 3 (typed) + doubled 3 = 6: HP 60 → 54" in gallery.text


@pytest.mark.parametrize(("label", "flag", "total"), [("near", "", 9), ("far", "", 4), ("far", "far", 4)])
def test_near_and_far_as_conditions_count_as_the_flags_once(new_table, label, flag, total):
    table = new_table("tempo", f"add Ada\nadd Rat\nweapon Ada bow d6 ranged\ncond Rat {label}")
    assert table.play(f"shoot Rat {flag} by=Ada roll=5")["total"] == total
