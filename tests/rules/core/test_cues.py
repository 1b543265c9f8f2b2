"""Reminders and reinforcements."""

import pytest


def fired(table, count):
    return [table.play("next")["cues"] for _ in range(count)]


def test_a_cue_fires_as_each_round_starts_or_only_in_its_own(new_table):
    table = new_table("plain", "add Ada\ncue lair\ncue flood round=3")
    assert table.play("start")["cues"] == ["lair"]
    assert fired(table, 3) == [["lair"], ["lair", "flood"], ["lair"]]


def test_a_cue_for_someone_fires_even_on_a_skipped_turn(fight):
    fight.play("cue regrows who=Bran")
    assert fired(fight, 4) == [["regrows"], [], [], []]
    fight.play("damage Bran 10")
    assert (fired(fight, 1), fight.state["turn"]) == ([["regrows"]], "Cora")


def test_a_cue_for_hit_points_fires_once_when_they_first_fall_so_far(fight):
    fight.play("cue flees who=Bran hp=5")
    blows = ("damage Bran 4", "damage Bran 1", "heal Bran 9", "damage Bran 8")
    assert [fight.play(blow)["cues"] for blow in blows] == [[], ["flees"], [], []]


def test_a_removed_cue_is_silent(fight):
    fight.play("cue lair\nuncue lair")
    assert fired(fight, 4) == [[]] * 4


def test_an_arrival_enters_as_its_round_starts_and_acts_in_it(fight, turns):
    fight.play("add Eve init=50 arrives=2")
    assert fight["Eve"]["reserve"]
    assert turns(fight, 5) == "Bran Cora Dov | Eve Ada"


@pytest.mark.parametrize("line", ["add Eve arrives=1", "cue late round=1"])
def test_a_round_that_has_begun_is_refused(fight, line):
    assert "has already begun" in fight.refused(line)
