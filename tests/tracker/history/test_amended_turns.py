"""An amendment never costs the turns already played."""

import pytest

from tracker.storage.reader import SaveReader

THREE = "add Ann init=9\nadd Bob init=5\nadd Cid init=1\nstart\n"
PASSING = "Turns that pass with nothing done, by step:\n"


def standing(table):
    SaveReader(table.path, audited=True)
    return table.state["round"], table.state["turn"]


def test_a_newcomers_turns_pass_within_the_steps_that_reach_them(new_table):
    table = new_table("plain", "add Ann init=5\nadd Imp x2\nstart\n" + "next\n" * 6 + "act waits")
    assert table.play("amend 2 add Imp x3") == {"dropped": []}
    assert PASSING + "  6 Imp 3\n  9 Imp 3" in table.text
    assert (table.state["step"], standing(table)) == (10, (3, "Ann"))
    table.play("goto 6\ngoto 5")
    assert "Imp 3's turn · Imp 3 does nothing · Round 2 · Ann's turn" in table.text


def test_a_newcomer_who_would_open_the_fight_waits(new_table):
    table = new_table("plain", "note slip\n" + THREE + "next")
    assert table.play("amend 1 add Zed init=20") == {"dropped": []}
    assert standing(table) == (1, "Bob")


@pytest.mark.parametrize("blow", ["damage Bob 10", "out Bob fled", "remove Bob"])
def test_the_turns_of_one_who_is_no_longer_gone_pass(new_table, blow):
    table = new_table("plain", THREE + blow + "\nnext\nnext\nact waits")
    assert table.play("amend 5 damage Bob 3") == {"dropped": []}
    assert PASSING + "  6 Bob" in table.text
    assert standing(table) == (2, "Ann")


def test_the_turn_that_comes_after_the_amendment_is_the_newcomers_own(new_table):
    table = new_table("plain", THREE + "damage Bob 10\nnext\nnext\namend 5 damage Bob 3\nnext")
    assert standing(table) == (2, "Bob")


@pytest.mark.parametrize("later", ["", "note over", "damage Ann 1"])
def test_no_turn_passes_unless_a_later_step_needs_that(new_table, later):
    table = new_table("plain", THREE + "damage Bob 10\nnext\n" + later)
    assert table.play("amend 5 damage Bob 3") == {"dropped": []}
    assert PASSING not in table.text
    assert standing(table) == (1, "Bob")


def test_no_turn_passes_for_the_sake_of_the_next_fight(new_table):
    table = new_table("plain", THREE + "damage Bob 10\nnext\nend\nheal Bob 10\nstart\nnext")
    assert table.play("amend 5 damage Bob 3") == {"dropped": []}
    assert PASSING not in table.text


def test_what_happens_on_a_turn_still_happens_on_one_that_passes(new_table):
    table = new_table("plain", THREE + "damage Bob 10\ncond Bob burning dot=2\nnext\nact waits")
    table.play("amend 5 damage Bob 3")
    assert (table["Bob"]["hp"], standing(table)) == (5, (1, "Cid"))


def test_a_turn_that_passed_once_passes_in_a_further_amendment(new_table, restart):
    table = new_table("plain", THREE + "damage Bob 10\nnext\nnext\nnext\nact waits\namend 5 damage Bob 3")
    restart(table)
    assert table.play("amend 5 damage Bob 4") == {"dropped": []}
    assert standing(table) == (2, "Cid")


def test_a_turn_that_was_skipped_passes_even_if_the_step_that_skipped_it_is_gone(new_table):
    table = new_table("plain", THREE + "next\nnext\nnote slip\nnext\nact hits\ndamage Bob 10\nundo 1")
    table.play("act fells\ndamage Bob 10\nnext\nact waits")
    assert table.play("amend 7 damage Ann 10") == {"dropped": [9, 10, 12]}
    assert standing(table) == (2, "Cid")


def test_no_turn_that_the_old_line_had_passes_by_itself(new_table):
    table = new_table("plain", THREE + "next\nact waits\nnext")
    assert table.play("amend 3 add Cid init=7") == {"dropped": [6, 7]}
    assert PASSING not in table.text
    assert standing(table) == (1, "Cid")


def test_with_nobody_of_the_old_line_left_no_turn_passes(new_table, tmp_path):
    (tmp_path / "one.csv").write_text("name,hp\nAnn,9\n")
    (tmp_path / "two.csv").write_text("name,hp\nBob,9\n")
    table = new_table("plain", "import one.csv\nstart\nnext")
    assert table.play("amend 1 import two.csv") == {"dropped": [3]}
    assert standing(table) == (1, "Bob")


def test_on_the_tick_clock_a_newcomer_waits(new_table):
    table = new_table(
        "tempo", "rule clock ticks\nadd Ann speed=8\nadd Imp x2 speed=9\nstart\n" + "next\n" * 7
    )
    old = standing(table), table["Ann"]["tick"], table["Imp 2"]["tick"]
    assert table.play("amend 3 add Imp x3 speed=9") == {"dropped": []}
    assert (standing(table), table["Ann"]["tick"], table["Imp 2"]["tick"]) == old


class TestMobs:
    @pytest.fixture
    def horde(self, new_table):
        return new_table(
            "tempo",
            "add Ann side=party hp=40 speed=12\nadd Imp x3 mob speed=8\nweapon i* club d6\nnote slip\nstart",
        )

    def test_a_new_member_adds_no_blow_to_those_struck(self, horde):
        horde.play("each strike Ann roll=10,10,10 dmg=1,2,4\nact waits")
        assert horde.play("amend 2 add Imp x4 mob speed=8") == {"dropped": []}
        assert (horde["Ann"]["hp"], standing(horde)) == (33, (1, "Ann"))

    @pytest.mark.parametrize(("downed", "hp"), [(1, 34), (2, 35), (3, 37)])
    def test_the_members_who_are_left_still_strike_with_their_own_dice(self, horde, downed, hp):
        horde.play("undo\nundo\ndamage i1 1\nstart\neach strike Ann roll=10,10,10 dmg=1,2,4\nact waits")
        assert horde.play(f"amend 4 damage i{downed} 99") == {"dropped": []}
        assert (horde["Ann"]["hp"], standing(horde)) == (hp, (1, "Ann"))

    def test_a_step_for_some_of_the_members_takes_in_no_others(self, horde):
        horde.play("each 2 strike Ann roll=10,10 dmg=1,2\nstrike Ann roll=10 dmg=4")
        assert horde.play("amend 4 damage i2 99") == {"dropped": []}
        assert (horde["Ann"]["hp"], standing(horde)) == (35, (1, "Imp 3"))

    def test_one_whom_the_amended_last_step_no_longer_downs_has_her_turn(self, horde):
        horde.play("add Bob side=party speed=13\neach strike Ann hit deal=14")
        assert standing(horde) == (1, "Bob")
        horde.play("amend 7 each strike Ann hit deal=1")
        assert (horde["Ann"]["hp"], standing(horde)) == (37, (1, "Ann"))

    def test_in_the_last_step_a_turn_passes_only_on_the_way_to_a_member_who_acted(self, horde):
        horde.play("undo 2\nout i2\nstart\neach strike Ann roll=10,10 dmg=1,4\ndrop 4")
        assert PASSING + "  6 Imp 2" in horde.text
        horde.play("amend 2 add Imp x4 mob speed=8")
        assert (horde["Ann"]["hp"], standing(horde)) == (35, (1, "Imp 4"))

    def test_each_action_of_a_member_keeps_its_own_dice(self, horde):
        horde.play("each strike Ann quick miss then strike quick roll=10,10,10 dmg=1,2,4")
        horde.play("amend 4 note other")
        assert horde["Ann"]["hp"] == 33
        horde.play("amend 6 each strike Ann quick hit dmg=6,6,6 then strike quick")
        assert horde["Ann"]["hp"] == 15
