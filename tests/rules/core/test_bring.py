"""The party moves on to a prepared encounter."""

import pytest

from tests.support import Table, empty_encounter, language
from tracker.session.start import create_session


@pytest.fixture
def road(folder):
    table = Table(create_session(folder, empty_encounter("Road", "pentad", 1), language()))
    table.play(
        """add Ada side=party hp=20
        add Bran side=party hp=20
        add Cora side=party hp=20
        add Wolf
        rule explode on
        rule moving free
        brew tea potency=1 property=0 component=1 heals by=Ada hit
        wait 5
        damage Ada 7
        cond Ada cursed
        out Bran fled
        out Cora"""
    )
    yield table
    table.session.close()


def test_the_living_arrive_as_they_stand_in_one_step(road, new_table):
    cave = new_table("pentad", "add Troll\nbring Road")
    assert list(cave.state["combatants"]) == ["Troll", "Ada", "Bran"]
    assert (cave["Ada"]["hp"], cave["Ada"]["conditions"], cave["Bran"]["out"]) == (13, ["cursed"], None)
    cave.play("undo")
    assert (list(cave.state["combatants"]), cave.state["clock"]) == (["Troll"], 0)


def test_a_stand_in_is_replaced_in_its_place_and_that_of_the_dead_is_removed(road, new_table):
    cave = new_table(
        "pentad", "add Ada side=party at=5,5\nadd Cora side=party\nadd Troll\norder Troll before=Ada"
    )
    cave.play("start\nbring Road")
    assert (cave["Ada"]["hp"], cave["Ada"]["at"]) == (13, [5, 5])
    assert "Cora" not in cave.state["combatants"]
    assert cave.state["order"].index("Troll") < cave.state["order"].index("Ada")


def test_the_whole_party_brings_the_hours_the_brews_and_the_rules_not_set_here(road, new_table):
    cave = new_table("pentad", "rule moving action\nbring Road\ndose Ada tea")
    assert (cave.state["clock"], cave["Ada"]["hp"]) == (5, 14)
    assert (cave.state["house_rules"]["explode"], cave.state["house_rules"]["moving"]) == ("on", "action")


def test_those_named_come_alone_with_the_hours_the_brews_and_the_rules(road, new_table):
    cave = new_table("pentad", "rule moving action\nbring Road Ada\ndose Ada tea")
    assert (list(cave.state["combatants"]), cave.state["clock"], cave["Ada"]["hp"]) == (["Ada"], 5, 14)
    assert (cave.state["house_rules"]["explode"], cave.state["house_rules"]["moving"]) == ("on", "action")
    cave.play("wait 2\nbring Road Bran")
    assert cave.state["clock"] == 7


def test_allies_stay_behind(road, new_table):
    road.play("add Guard side=allies")
    assert "Guard" not in new_table("pentad", "bring Road").state["combatants"]


def test_heroes_come_from_several_encounters_in_one_step(road, new_table):
    inn = new_table("pentad", 'add "Dan: the Bold" side=party\nadd Ada side=party\nwait 9')
    cave = new_table("pentad", f'note slip\nbring Road Ada also="Dan:: the Bold:{inn.path}"\ndamage Dan 1')
    assert cave.play("amend 1 add Troll") == {"dropped": []}
    assert {name: who["hp"] for name, who in cave.state["combatants"].items()} == {
        "Troll": 5,
        "Ada": 13,
        "Dan: the Bold": 4,
    }
    assert (cave.state["clock"], cave.state["step"]) == (9, 3)
    assert "two encounters" in cave.refused(f'bring Road also="Ada:{inn.path}"')
    assert "such as Ann:Ford" in cave.refused("bring Road also=Ada")


def test_another_systems_party_is_refused(road, new_table):
    assert new_table("tempo").refused("bring Road") == "“Road” is played by the rules pentad, not tempo."


def test_an_amendment_brings_the_party_as_it_stood_then(road, new_table):
    cave = new_table("pentad", "note slip\nbring Road\ndamage Bran 2")
    road.play("damage Ada 5")
    assert cave.play("amend 1 add Ada side=party") == {"dropped": []}
    assert (cave["Ada"]["hp"], cave["Bran"]["hp"]) == (13, 18)


@pytest.mark.parametrize(
    ("first", "amendment"), [("note slip", "amend 1 add Ada side=party"), ("add Ada side=party", "drop 1")]
)
def test_later_steps_stay_with_a_hero_whose_stand_in_comes_or_goes(road, new_table, first, amendment):
    cave = new_table("pentad", f"{first}\nbring Road\ndamage Ada 2\nstart\nact waits\nnext")
    assert cave.play(amendment) == {"dropped": []}
    assert (cave["Ada"]["hp"], cave.state["turn"]) == (11, "Bran")


def test_a_foe_of_a_heros_name_takes_none_of_the_heros_steps(road, new_table):
    cave = new_table("pentad", "note slip\nbring Road\ndamage Ada 2\namend 1 add Ada")
    assert (cave["Ada"]["hp"], cave["Ada 2"]["hp"]) == (5, 11)


@pytest.mark.parametrize(("who", "names"), [("@party", ["Ada", "Bran"]), ("b*", ["Bran"])])
def test_a_side_or_a_pattern_names_heroes_too(road, new_table, who, names):
    assert list(new_table("pentad", f"bring Road {who}").state["combatants"]) == names


def test_a_hero_who_got_a_number_keeps_its_steps_through_an_amendment(road, new_table):
    cave = new_table("pentad", "note slip\nadd Ada\nbring Road\ndamage a2 2")
    assert cave.play("amend 1 note other") == {"dropped": []}
    assert cave["Ada 2"]["hp"] == 11


def test_a_hero_whose_name_a_foe_has_is_not_doubled_by_a_second_bring(road, new_table):
    cave = new_table("pentad", "add Ada\nbring Road\ndamage a2 3\nbring Road")
    assert list(cave.state["combatants"]) == ["Ada", "Ada 2", "Bran"]
    assert cave["Ada 2"]["hp"] == 13
