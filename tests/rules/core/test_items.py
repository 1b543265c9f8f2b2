"""Items add up, refill at their time, and are handed over; a weapon may recharge on a die."""

import pytest

LOOTERS = "add Ann side=party\nadd Bob side=party\nadd Orc"


@pytest.mark.parametrize("rules", ["plain", "tempo", "pentad"])
def test_an_item_adds_to_what_is_there_unless_the_count_is_said(new_table, rules):
    table = new_table(
        rules, f"{LOOTERS}\nitem Ann gold x50\nuse Ann gold 10\nitem Ann Gold x20\nitem Ann gold"
    )
    assert table["Ann"]["items"] == {"gold": 61}
    table.play("item Ann gold count=5")
    assert table["Ann"]["items"] == {"gold": 5}
    assert "do not go together" in table.refused("item Ann gold x2 count=5")
    assert "at most 999999" in table.refused("item Ann gold x999999")


def test_a_counter_that_refills_is_given_its_size(new_table):
    table = new_table("plain", f"{LOOTERS}\nitem Orc parry x2 refill\nitem Orc parry x3 refill")
    assert table["Orc"]["items"] == {"parry": 3}


@pytest.mark.parametrize(
    ("rules", "period", "too_soon", "in_time"),
    [
        ("plain", "turn", "next\nnext", "next"),
        ("plain", "round", "next\nnext", "next"),
        ("plain", "fight", "next\nnext\nnext", "end"),
        ("plain", "camp", "next\nend", "camp"),
        ("tempo", "camp", "end", "refresh"),
        ("pentad", "camp", "end\nrest 9\nsleep 7\nsleep 8 for=Bob", "sleep 8"),
    ],
)
def test_a_counter_refills_at_its_time(new_table, rules, period, too_soon, in_time):
    table = new_table(
        rules, f"{LOOTERS}\nitem Ann slots x3 refill={period}\nstart\nuse Ann slots 2\n{too_soon}"
    )
    assert table["Ann"]["items"] == {"slots": 1}
    table.play(in_time)
    assert table["Ann"]["items"] == {"slots": 3}


def test_loot_goes_from_the_dead_to_the_living(new_table):
    table = new_table("plain", f"{LOOTERS}\nitem Ann,Orc gold x9\nout Orc\ngive Orc gold to=Ann")
    assert table.text == "Orc gives Ann gold ×9"
    table.play("give Ann gold 5 to=Bob")
    assert [table[name]["items"] for name in ("Ann", "Bob", "Orc")] == [{"gold": 13}, {"gold": 5}, {}]
    assert "only 13" in table.refused("give Ann gold 14 to=Bob")
    assert "already has it" in table.refused("give Ann gold to=Ann")


def test_gear_is_handed_over_as_it_is_and_replaces_nothing(new_table):
    table = new_table(
        "pentad",
        f"""{LOOTERS}
        weapon Ann bow d6 ranged uses=5
        weapon Orc bow d8 ranged uses=3 used=2
        armour Orc mail bone:3/1/4
        item Ann ring quality=3
        item Orc ring quality=13
        give Orc bow to=Ann
        give Orc mail to=Ann
        give Orc ring to=Ann""",
    )
    assert table["Ann"]["uses"] == {"bow": 5, "bow 2": 1}
    assert table["Ann"]["items"] == {"ring": 1, "ring 2": 1}
    assert table["Ann"]["armour"]["mail"]["durability"] == 11
    assert (table["Orc"]["uses"], table["Orc"]["armour"]) == ({}, {})


def test_a_weapon_recharges_on_a_d6_as_its_bearers_turn_starts(new_table):
    table = new_table(
        "tempo",
        "add Drake speed=4\nadd Ann side=party hp=99\nweapon Drake flame d6 recharge=5-6\nstart\nstrike Ann",
    )
    table.play("next\nnext roll=4")
    assert "to recharge flame d6 4" in table.text
    assert "until a d6 shows 5-6" in table.refused("strike Ann with=flame")
    table.play("next\nnext roll=5\nstrike Ann with=flame")
    assert "from 1 to 6" in table.refused("weapon Drake flame d6 recharge=5-7")


def test_a_camp_with_nothing_to_refill_says_so(new_table):
    assert new_table("plain", "add Ann\ncamp").text == "Make camp · nothing changes"


@pytest.mark.parametrize("word", ["fight", "Бой"])
def test_what_recharges_by_the_fight_is_used_once_in_each(new_table, word):
    table = new_table("plain", f"define action roar self temp=2 recharge={word}\nadd Ann\nstart\nroar\nnext")
    assert "only once a fight" in table.refused("roar")
    table.play("end\nstart\nroar")
    assert "Ann: roar" in table.text


@pytest.mark.parametrize("own", ["", "define action roar like=roar for=Ann"])
@pytest.mark.parametrize(
    ("old", "new", "passing", "is_ready"),
    [("fight", "1", "next", True), ("fight", "5-6", "next roll=6", True), ("1-6", "fight", "next", False)],
)
def test_an_action_waits_by_its_new_recharge_once_that_is_changed(
    new_table, own, old, new, passing, is_ready
):
    roar = "define action roar self temp=2 recharge="
    table = new_table("plain", f"{roar}{old}\nadd Ann\n{own}\nstart\nroar\n{roar}{new}\n{passing}")
    if is_ready:
        table.play("roar")
    else:
        assert "d6" not in table.text
        assert "only once a fight" in table.refused("roar")


def test_a_second_weapon_of_a_name_does_not_read_as_more_dice(new_table):
    table = new_table("plain", 'add Ann\nweapon Ann "spear 2" d6 recharge=fight')
    assert "spear 2: d6, once a fight" in table.text
