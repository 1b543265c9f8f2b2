"""Dice for initiative stay on the sheet, and each total serves one fight."""

import pytest

PAIR = "add Ann side=party init=d20\nadd Bob init=d20"


def test_each_fight_has_its_own_totals(new_table):
    table = new_table("plain", f"{PAIR}\nstart init=Ann:3,Bob:17")
    assert table.state["order"] == ["Bob", "Ann"]
    table.play("end\nstart roll=19,2")
    assert table.state["order"] == ["Ann", "Bob"]


def test_the_tracker_rolls_again_for_each_fight(new_table):
    table, orders = new_table("plain", PAIR), set()
    for _ in range(12):
        table.play("start")
        orders.add(tuple(table.state["order"]))
        table.play("end")
    assert len(orders) == 2


def test_a_typed_total_does_not_outlast_its_fight(new_table):
    table = new_table("plain", "add Ann init=5\nadd Bob init=9\nstart init=Ann:20")
    assert table.state["order"] == ["Ann", "Bob"]
    table.play("end\nstart")
    assert table.state["order"] == ["Bob", "Ann"]


def test_a_face_typed_with_the_dice_serves_the_next_fight_and_once_keeps_it(new_table):
    table = new_table("plain", "add Ann init=d20 roll=2\nadd Bob init=d20 roll=9 once\nstart")
    assert table.state["order"] == ["Bob", "Ann"]
    table.play("end\nstart roll=10")
    assert table.state["order"] == ["Ann", "Bob"]


def test_a_mob_shares_a_roll_and_a_newcomer_rolls_as_it_joins(new_table):
    table = new_table("plain", "add Rat x2 mob init=d20\nadd Ann init=10\nadd Bear init=d20 arrives=2")
    table.play("start roll=4")
    assert table.state["order"] == ["Ann", "Rat 1", "Rat 2"]
    table.play("add Owl init=d20 roll=7\nnext\nnext\nnext\nnext roll=20")
    assert table.state["order"] == ["Bear", "Ann", "Owl", "Rat 1", "Rat 2"]
    table.play("end\nstart init=Rat:15,Bear:1,Owl:2")
    assert table.state["order"] == ["Rat 1", "Rat 2", "Ann", "Owl", "Bear"]


@pytest.mark.parametrize(
    ("rule", "faces", "order"), [("fight", "", "Ann Bob"), ("round", "roll=1,2", "Bob Ann")]
)
def test_the_house_rule_rolls_again_each_round(new_table, rule, faces, order):
    table = new_table("plain", f"{PAIR}\nrule reroll {rule}\nstart roll=9,8\nnext\nnext {faces}")
    assert (table.state["order"], table.state["turn"]) == (order.split(), order.split()[0])


@pytest.mark.parametrize(("face", "order"), [(20, ["Orc", "Ann"]), (4, ["Ann", "Orc"])])
def test_a_mob_goes_on_rolling_once_its_first_member_has_left(new_table, face, order):
    table = new_table("plain", "add Chief init=d20\nadd Orc init=10\nadd Ann init=5\nmob Chief,Orc")
    table.play(f"rule reroll round\nstart roll=9\nout Chief fled\nnext\nnext roll={face}")
    assert table.state["order"] == order


def test_whoever_was_moved_before_the_start_stays_ahead_whatever_the_dice(new_table):
    table = new_table("plain", f"{PAIR}\nadd Cat init=10\norder Bob before=Ann\nstart roll=15,1")
    assert table.state["order"] == ["Bob", "Ann", "Cat"]


def test_real_dice_are_asked_for_as_the_fight_starts(new_table):
    table = new_table("plain", f"rule dice party\n{PAIR}")
    assert "Ann rolls real dice" in table.refused("start")
    table.play("start init=Ann:21")
    assert table.state["turn"] == "Ann"


def test_the_dice_go_with_the_sheet(new_table):
    new_table("plain", f"{PAIR}\nstart init=Ann:1\nexport Ann ann.toml")
    table = new_table("plain", "add Cat init=10\nimport ann.toml\nstart roll=11")
    assert table.state["order"] == ["Ann", "Cat"]


@pytest.mark.parametrize(("rules", "setup"), [("plain", ""), ("tempo", "rule clock ticks")])
def test_a_downed_heros_turn_passes_with_a_reminder(new_table, rules, setup):
    table = new_table(rules, f"{setup}\nadd Orc\nadd Ann side=party\nadd Rat\ndamage Ann,Rat 99\nstart")
    assert table.play("next")["cues"] == ["Ann is down, and misses this turn"]
    assert "⚑ Ann is down" in table.text


def test_an_arrival_can_be_moved_or_called_off(new_table):
    table = new_table("plain", "add Ann\nadd Bear arrives=2\nadd Wolf\nset Bear,Wolf arrives=3\nstart\nnext")
    assert table.state["order"] == ["Ann"]
    table.play("set Wolf arrives=0\nnext")
    assert table.state["order"] == ["Ann", "Bear"]
    assert "already begun" in table.refused("set Wolf arrives=3")
    assert "not waiting" in table.refused("set Bear arrives=5")


def test_an_amendment_says_how_initiative_differs(new_table):
    table = new_table("plain", "add Ann init=d20\nstart init=Ann:5\namend 2 start init=Ann:9")
    assert "Ann: init 5 → 9" in table.text
    table.play("amend 1 add Ann init=d6")
    assert "Ann: init d20 → d6" in table.text


def test_whoever_ends_the_round_is_named_in_the_next_ones_rolls(new_table):
    table = new_table("tempo", "rule reroll round\nadd Ann side=party init=d20 hp=99\nadd Bob init=0 hp=99")
    table.play("weapon Ann axe 1\nstart\nnext\nauto")
    assert "Round 2 · Ann: for initiative d20" in table.text
