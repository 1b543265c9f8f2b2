"""What moving and being placed do to cover, a melee and the kind of a strike."""

import pytest

FIELD = """
add Olga side=party speed=8 str=4 at=0
add Thug speed=10 hp=40 at=1
add Brute speed=12 hp=40 at=0,1
weapon Olga maul d8 heavy
start
"""


@pytest.mark.parametrize("move", ["step to=9", "run to=9", "charge Olga miss"])
def test_a_move_leaves_cover_and_range_behind(new_table, move):
    table = new_table("tempo", FIELD + "cond Thug cover\ncond Thug far\ncond Thug near\ncond Thug obscured")
    table.play("place Thug 5")
    assert table["Thug"]["conditions"] == ["cover", "far", "near", "obscured"]
    table.play(f"{move} by=Thug")
    assert set(table["Thug"]["conditions"]) - {"engaged"} == {"obscured"}


@pytest.mark.parametrize(
    ("line", "engaged"),
    [
        ("place Thug 48", ["Olga", "Brute"]),
        ("deploy 20 Thug", ["Olga", "Brute"]),
        ("place Olga 48", []),
        ("place Olga,Thug 48", ["Olga", "Thug"]),
        ("place Thug -1", ["Olga", "Thug", "Brute"]),
        ("place Thug off", ["Olga", "Thug", "Brute"]),
        ("weapon Thug pike d6 reach=3\nplace Thug 3", ["Olga", "Thug", "Brute"]),
    ],
)
def test_placing_ends_only_the_melees_that_it_parts(new_table, line, engaged):
    table = new_table("tempo", f"{FIELD}strike Thug quick miss\nstrike Brute quick miss\n{line}")
    assert [name for name in ("Olga", "Thug", "Brute") if table[name]["conditions"]] == engaged


@pytest.mark.parametrize(("apart", "budget"), [(2, 4), (6, 0)])
def test_a_windup_from_afar_is_never_a_charge(new_table, apart, budget):
    table = new_table("tempo", f"{FIELD}place Thug {apart}\nstrike Thug windup hit approach")
    assert (table["Thug"]["hp"], table["Olga"]["budget"]) == (40, budget)
    assert table.play("distance Olga Thug")["distance"] == 1


@pytest.mark.parametrize(("kind", "left"), [("quick", 6), ("", 4), ("windup", 2)])
def test_a_melee_weapon_may_have_a_cost_of_its_own(new_table, kind, left):
    table = new_table("tempo", f"{FIELD}weapon Olga maul d8 heavy melee cost=4\nstrike Thug {kind} miss")
    assert table["Olga"]["budget"] == left
    assert "needs a weapon" in table.refused("shoot Thug free")


def test_a_called_shot_is_never_made_with_an_area(new_table):
    table = new_table("tempo", FIELD + "weapon Olga bomb 2d6 cost=2 radius=3\ntarget Thug\naim")
    assert "hits an area" in table.refused("shoot Thug called free hit")
    table.play("weapon Olga bow d6 ranged\nshoot Thug called free hit")
    assert (table["Thug"]["conditions"], table["Brute"]["conditions"]) == (["critical"], [])


def test_a_move_needs_places_for_its_direction(new_table):
    table = new_table("tempo", FIELD + "place Thug off")
    assert "Thug has no place" in table.refused("run to=Thug")
    assert "Thug has no place" in table.refused("run away=Olga by=Thug")
