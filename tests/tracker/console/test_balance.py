"""`tracker balance`, against separate forecasts."""

import json

import pytest

from tests.support import call

# Nobody misses. Ada acts first and fells two rats a round, and each that is left deals her 2.
RATS = "add Ada side=party speed=5 hp={}\nadd Rat x2 hp=1\nweapon @all pin 1\nrule difficulty 0"


def balance_of(table, who, win):
    return json.loads(call("balance", table.path, who, "--win", win, "--seed", 3, "--json").stdout)


def test_each_row_is_the_forecast_of_that_count(new_table):
    sheets = "add Ada side=party dex=4 hp=12\nadd Orc x{} hp=4\nweapon @all knife d4"
    told = balance_of(new_table("tempo", sheets.format(2)), "orc", 70)
    assert told["count"] == max(row["count"] for row in told["rows"] if row["wins"] >= 0.7)
    assert len({row["fights"] for row in told["rows"]}) > 1
    for row in told["rows"][:4]:
        path = new_table("tempo", sheets.format(row["count"])).path
        alone = json.loads(call("forecast", path, "--fights", row["fights"], "--seed", 3, "--json").stdout)
        assert (row["wins"], row["margin"]) == (alone["wins"]["party"], alone["margins"]["party"])


@pytest.mark.parametrize(("hp", "count"), [(1, 2), (13, 6), (221, 22)])
def test_the_count_is_that_worked_out_by_hand(new_table, hp, count):
    assert balance_of(new_table("tempo", RATS.format(hp)), "r1", 50)["count"] == count


def test_the_answer_is_told_in_words_and_the_save_left_alone(new_table):
    table = new_table("tempo", f"{RATS.format(13)}\nadd Dragon hp=99 reserve")
    save = table.path.read_bytes()
    assert "can face Rat ×6 and still win 50%" in call("balance", table.path, "r*", "--win", 50).stdout
    assert table.path.read_bytes() == save
    table.play("enter Dragon")
    assert "Even against Rat ×1" in call("balance", table.path, "Rat", "--win", 50).stdout


@pytest.mark.parametrize(
    ("who", "reason"), [("Ada", "not one kind"), ("@foes", "not one kind"), ("Zed", "Zed")]
)
def test_only_one_kind_of_foe_can_be_varied(new_table, who, reason):
    done = call("balance", new_table("tempo", f"{RATS.format(5)}\nadd Orc").path, who, "--win", 50)
    assert (done.returncode, reason in done.stderr) == (1, True)


def test_a_fight_that_the_party_has_lost_is_said_to_be_decided(new_table):
    path = new_table("tempo", f"{RATS.format(5)}\ndamage Ada 5").path
    assert "already decided" in call("forecast", path, "--fights", 1).stdout
    assert "can both still fight" in call("balance", path, "Rat", "--win", 50).stderr


def test_new_copies_are_unhurt_whatever_the_first_one_is(new_table):
    """Ada deals 2 a round. She beats the hurt rat and two whole ones, and would beat four hurt ones."""
    sheets = "add Ada side=party speed=5 hp=9\nadd Rat hp=2 wounds=1\nweapon @all pin 1\nrule difficulty 0"
    assert balance_of(new_table("tempo", sheets), "rat", 50)["count"] == 3
