"""How long conditions last, and what they do."""

import pytest


def ends_at(table, name):
    """The round and the turn in which the bearer is first seen free of its conditions."""
    for _ in range(20):
        table.play("next")
        if not table[name]["conditions"]:
            return table.state["round"], table.state["turn"]
    return None


@pytest.mark.parametrize(
    ("bearer", "length", "end"),
    [
        ("Cora", "", None),
        ("Cora", "1", (1, "Dov")),
        ("Cora", "3", (3, "Dov")),
        ("Cora", "2 until=end", (2, "Dov")),
        ("Ada", "1", (2, "Bran")),
        ("Bran", "1", (2, "Cora")),
        ("Dov", "1", (2, "Ada")),
        ("Cora", "1 until=start", (1, "Cora")),
        ("Cora", "2 until=start", (2, "Cora")),
        ("Bran", "1 until=start", (2, "Bran")),
        ("Ada", "1 of=Cora", (1, "Dov")),
        ("Dov", "1 of=Bran", (2, "Cora")),
        ("Dov", "2 of=Bran until=start", (3, "Bran")),
    ],
)
def test_a_length_counts_turns_that_begin_after_it_was_applied(fight, bearer, length, end):
    fight.play(f"next\ncond {bearer} dazed {length}")
    assert ends_at(fight, bearer) == end


def test_the_bearers_turns_count_again_once_the_other_has_left(fight):
    fight.play("cond Dov dazed 2 of=Bran\nnext\nnext\nremove Bran")
    assert ends_at(fight, "Dov") == (2, "Ada")


def test_leaving_in_the_last_counted_turn_ends_that_turn(fight):
    fight.play("cond Dov dazed 1 of=Bran\nnext\nremove Bran")
    assert fight["Dov"]["conditions"] == []


def test_a_skipped_turn_still_counts_and_still_hurts(fight):
    fight.play("damage Bran 10\ntemp Bran 5\ncond Bran burning 1 dot=2\ncond Dov dazed 1 of=Bran\nnext")
    assert fight.state["turn"] == "Cora"
    assert (fight["Bran"]["temp"], fight["Bran"]["conditions"], fight["Dov"]["conditions"]) == (3, [], [])


@pytest.mark.parametrize(
    ("length", "hp"),
    [("", 4), ("1", 8), ("2", 6), ("1 until=start", 10), ("2 until=start", 8), ("2 of=Dov", 6)],
)
def test_damage_over_time_falls_at_the_start_of_the_bearers_turn(fight, turns, length, hp):
    fight.play(f"cond Bran burning {length} dot=2")
    turns(fight, 9)
    assert fight["Bran"]["hp"] == hp


def test_damage_over_time_that_fells_its_bearer_passes_the_turn_on(fight):
    fight.play("cond Bran,Cora burning dot=d6+5\nnext dmg=5,4")
    assert (fight.state["turn"], fight["Bran"]["hp"], fight["Cora"]["hp"]) == ("Cora", 0, 1)


def test_damage_over_time_is_untyped_so_nothing_absorbs_it(new_table):
    table = new_table("pentad", "add Ada hp=9 endurance=2 fortitude=2\narmour Ada mail iron:9/2")
    table.play("cond Ada burning dot=3\nstart")
    assert table["Ada"]["hp"] == 6


@pytest.mark.parametrize(("rules", "unhindered"), [("tempo", 4), ("pentad", 2)])
def test_modifiers_add_to_the_bearers_rolls_alone(new_table, rules, unhindered):
    table = new_table(rules, "add Ada\nadd Bran\ncond Ada blessed mod=4\ncond Ada dazed mod=-1")
    assert table.play("check lore by=Ada roll=3")["total"] == unhindered + 3
    assert table.play("check lore by=Bran roll=3")["total"] == unhindered


def test_a_label_applied_again_replaces_all_of_the_old_one(fight):
    fight.play("cond Bran burning dot=5\ncond Bran BURNING 1")
    assert len(fight["Bran"]["conditions"]) == 1
    assert ends_at(fight, "Bran") == (1, "Cora")
    assert fight["Bran"]["hp"] == 10


def test_applying_it_again_in_its_last_turn_starts_the_count_afresh(fight):
    fight.play("cond Bran dazed 1\nnext\ncond Bran dazed 1")
    assert ends_at(fight, "Bran") == (2, "Cora")


def test_a_condition_is_lifted_from_those_of_a_group_that_have_it(fight):
    fight.play("cond Ada,Bran prone\ncond Bran dazed\nuncond Bran,Cora prone")
    assert (fight["Ada"]["conditions"], fight["Bran"]["conditions"]) == (["prone"], ["dazed"])
    assert "Cora has no “prone”" in fight.refused("uncond Cora prone")


def test_what_is_left_of_a_length_waits_for_the_next_fight(fight):
    fight.play("cond Bran dazed 1\ncond Bran slowed 2\nnext\nend")
    assert fight["Bran"]["conditions"] == ["slowed"]
    fight.play("start")
    assert ends_at(fight, "Bran") == (1, "Cora")


@pytest.mark.parametrize("options", ["of=Ada", "until=start", "0", "dot=-1"])
def test_senseless_options_are_refused(fight, options):
    fight.refused(f"cond Bran dazed {options}")


def test_on_the_tick_clock_a_leaver_does_not_cut_a_length_short(new_table):
    table = new_table("tempo", "rule clock ticks\nadd Ada\nadd Bran\nadd Cora\nstart")
    table.play("cond Bran dazed 1 of=Cora\nrun\nrun\nrun\nremove Cora")
    assert (table.state["round"], table["Bran"]["conditions"]) == (2, ["dazed"])
    assert ends_at(table, "Bran") == (3, "Ada")


def test_on_the_tick_clock_a_reserves_conditions_wait_for_it_too(new_table):
    table = new_table("tempo", "rule clock ticks\nadd Ada\nadd Bran reserve\ncond Bran blessed 1\nstart")
    table.play("run\nrun\nrun")
    assert (table.state["round"], table["Bran"]["conditions"]) == (4, ["blessed"])


def test_the_log_says_what_a_condition_replaced(fight):
    fight.play("cond Bran cursed 3 mod=-2\ncond Bran cursed 1")
    assert "(in place of cursed" in fight.text


def test_regeneration_comes_after_damage_over_time_and_raises_the_downed(fight):
    fight.play("cond Bran troll regen=4\ncond Bran burning dot=3\ndamage Bran 9\nnext")
    assert (fight["Bran"]["hp"], fight.state["turn"]) == (4, "Bran")


def test_hours_end_a_length_in_rounds_and_not_a_lasting_condition(new_table):
    table = new_table("pentad", "add Ada\ncond Ada dazed 50\ncond Ada cursed\ncond Ada drunk hours=2\nwait 1")
    assert table["Ada"]["conditions"] == ["cursed", "drunk"]
