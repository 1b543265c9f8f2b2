"""Making and carrying."""

import pytest


@pytest.fixture
def smith(new_table):
    return new_table("pentad", "add Ada side=party\nskill Ada smithing 3\nskill Ada picking 5")


def test_the_total_of_crafting_is_the_difficulty_of_the_thing(smith):
    assert smith.play("craft lock smithing by=Ada roll=6 mod=1")["total"] == 7
    assert smith["Ada"]["items"] == {"lock": 1}
    results = [smith.play(f"check picking dc=lock by=Ada roll={face}") for face in (7, 8)]
    assert [(one["difficulty"], one["success"]) for one in results] == [(7, False), (7, True)]


def test_a_second_thing_of_that_name_keeps_its_own_quality(smith):
    smith.play("craft lock smithing by=Ada roll=6\ncraft lock smithing by=Ada roll=2")
    assert smith.play('check picking dc="lock 2" by=Ada')["difficulty"] == 2
    assert smith.play("check picking dc=lock by=Ada")["difficulty"] == 6


def test_more_than_the_load_is_a_problem_until_some_is_used(smith):
    problems = len(smith["Ada"]["problems"])
    smith.play("weapon Ada maul d8 weight=10\narmour Ada coat cloth weight=2\nitem Ada ore x12 weight=4")
    assert (smith["Ada"]["weight"], smith["Ada"]["load"], len(smith["Ada"]["problems"])) == (60, 60, problems)
    smith.play("item Ada feather weight=0.5")
    assert len(smith["Ada"]["problems"]) == problems + 1
    smith.play("use Ada ore")
    assert (smith["Ada"]["weight"], len(smith["Ada"]["problems"])) == (56.5, problems)
