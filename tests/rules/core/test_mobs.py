"""Mobs, and playing all their turns in one step."""

import pytest

# With Strength 1 and Constitution 1, a blade deals just what its die shows.
HORDE = """
    add Ada side=party speed=12 hp=30
    add Bran side=party speed=13 hp=30
    add Imp x4 mob speed=8
    weapon i* knife d6
"""


@pytest.fixture
def horde(new_table):
    return new_table("tempo", HORDE + "start")


def hit_points(table, *names):
    return [table[name]["hp"] for name in names]


def test_a_mob_is_named_after_its_first_member_and_shares_one_initiative_roll(new_table):
    table = new_table("plain", "add Ada init=50\nadd Imp x3 mob init=d100 roll=70")
    assert (table["Imp 3"]["mob"], table["Ada"]["mob"]) == ("Imp", None)
    assert table.state["order"] == ["Imp 1", "Imp 2", "Imp 3", "Ada"]


def test_a_mob_made_in_a_fight_sits_together_from_the_next_round(fight, turns):
    fight.play("mob Ada,Dov")
    assert turns(fight, 7) == "Bran Cora Dov | Ada Dov Bran Cora"
    fight.play("unmob Dov")
    assert turns(fight, 4) == "| Ada Bran Cora Dov"


def test_next_mob_passes_the_turn_until_it_leaves_the_mob_in_one_step(horde):
    horde.play("next\nnext mob")
    assert horde.state["turn"] == "Ada"
    horde.play("undo")
    assert horde.state["turn"] == "Imp 2"


def test_each_is_the_same_as_its_commands_typed_one_by_one(new_table):
    together, apart = (new_table("tempo", HORDE + "start", seed=5) for _ in range(2))
    together.play("each strike Ada,Bran quick mod=3 then strike Ada,Bran quick")
    for target in ("Ada", "Bran", "Ada", "Bran"):
        apart.play(f"strike {target} quick mod=3\nstrike {target} quick\nnext")
    assert together.session.state == apart.session.state
    assert hit_points(together, "Ada", "Bran") != [30, 30]


def test_targets_are_dealt_round_and_typed_faces_are_used_in_order(horde):
    assert horde.play("each strike Bran,Ada roll=10,10,1,10 dmg=1,2,4")["damage"] == 7
    assert (hit_points(horde, "Ada", "Bran"), horde.state["turn"]) == ([24, 29], "Ada")


def test_a_count_leaves_the_turn_with_the_next_member(horde):
    horde.play("each 3 strike Ada hit deal=1")
    assert (horde["Ada"]["hp"], horde.state["turn"]) == (27, "Imp 4")


def test_a_target_who_goes_down_is_skipped_and_with_none_left_it_stops(horde):
    horde.play("damage Ada 25\neach strike Ada,Bran hit deal=15")
    assert (hit_points(horde, "Ada", "Bran"), horde.state["turn"]) == ([0, 0], "Imp 4")
    assert horde["Imp 4"]["budget"] == 8


def test_a_members_turn_ends_when_its_target_falls(horde):
    horde.play("each 1 strike Ada,Bran quick hit deal=30 then strike Ada,Bran quick hit deal=30")
    assert (hit_points(horde, "Ada", "Bran"), horde.state["turn"]) == ([0, 30], "Imp 2")


def test_a_refusal_for_the_first_member_refuses_the_step(horde):
    horde.play("unequip i1 knife")
    assert "knife" in horde.refused("each strike Ada with=knife")


def test_a_refusal_for_a_later_member_stops_there_and_says_why(horde):
    horde.play("cond i3 grappled\neach strike Ada quick hit deal=1 then step")
    assert (horde["Ada"]["hp"], horde.state["turn"], horde["Imp 3"]["budget"]) == (28, "Imp 3", 8)
    assert "stopped before Imp 3" in horde.text
    assert "grappled" in horde.text


def test_a_downed_member_is_passed_over(horde):
    horde.play("damage i2 99\neach strike Ada hit deal=1")
    assert (horde["Ada"]["hp"], horde.state["turn"]) == (27, "Ada")


def test_an_area_takes_the_whole_list(horde):
    horde.play("weapon i* flail d6 area\neach 2 strike Ada,Bran with=flail hit deal=3")
    assert hit_points(horde, "Ada", "Bran") == [24, 24]


def test_on_the_tick_clock_nobody_waits_and_then_is_refused(new_table):
    table = new_table("tempo", "rule clock ticks\n" + HORDE + "start")
    assert "“then”" in table.refused("each strike Ada quick then step")
    table.play("each strike Ada hit deal=1")
    assert (table["Ada"]["hp"], table["Imp 4"]["tick"], table.state["turn"]) == (26, 16, "Ada")


def test_auto_plays_the_mob_against_those_named(horde):
    horde.play("set Ada,Bran hp=500\nskill i* melee 20\nauto 3 Bran")
    assert (horde["Ada"]["hp"], horde.state["turn"]) == (500, "Imp 4")
    assert horde["Bran"]["hp"] <= 497


def test_a_command_after_then_keeps_the_target_without_naming_it(horde):
    horde.play("each 3 strike Ada,Bran quick hit deal=1 then strike quick hit deal=2")
    assert hit_points(horde, "Ada", "Bran") == [24, 27]


def test_a_target_who_is_out_of_the_fight_is_dealt_to_nobody(horde):
    horde.play("out Ada surrendered\neach strike Ada,Bran hit deal=1")
    assert hit_points(horde, "Ada", "Bran") == [30, 26]


def test_the_one_handful_of_an_each_may_be_typed_face_by_face(horde):
    horde.play("weapon i* maul 2d6")
    assert "dmg=1" in horde.refused("each 2 strike Ada with=maul hit dmg=1,4")
    horde.play("each 1 strike Ada with=maul roll=10 dmg=3,4")
    assert horde["Ada"]["hp"] == 23


def test_on_the_tick_clock_next_mob_waits_until_someone_else_is_due(new_table):
    table = new_table("tempo", "rule clock ticks\nadd Ada speed=11\nadd Imp x2 mob speed=4\nstart\nnext mob")
    assert (table.state["turn"], table["Imp 1"]["tick"], table["Imp 2"]["tick"]) == ("Ada", 12, 12)


def test_with_nobody_else_standing_next_mob_passes_each_turn_once(horde):
    horde.play("damage @party 99\nnext mob")
    assert (horde.state["round"], horde.state["turn"]) == (2, "Imp 1")


def test_a_mob_that_would_wait_past_the_limit_is_refused(new_table):
    table = new_table("tempo", "rule clock ticks\nadd Ada speed=100\nadd Imp x6 mob speed=1\nstart")
    assert "A mob can wait at most" in table.refused("next mob")


def test_a_second_shot_from_the_hip_keeps_the_target_too(horde):
    horde.play("weapon i* bow d6 ranged\neach 3 shoot Ada,Bran hip miss then shoot hip hit deal=1")
    assert hit_points(horde, "Ada", "Bran") == [28, 29]
