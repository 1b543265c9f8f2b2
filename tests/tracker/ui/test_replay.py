"""Replay, branches and amending, in the app."""

import pytest

from tests.support import DUEL, on_disk

# Steps 7 to 14; the second round begins with step 13.
PLAYED = DUEL + "damage Orc 8\nstrike Orc roll=9 dmg=1\nnext\nnext\nnext\ndamage g1 2\nnext\nheal Orc 1"


@pytest.fixture
def replay(fight):
    return fight("tempo", PLAYED, size=(120, 30)).press("r")


def step(app):
    return int(app.screen.split("step ")[1].split()[0])


def test_moving_by_step_turn_round_and_to_the_ends(replay):
    before = replay.path.read_bytes()
    keys = ["left", "[", "[", "{", "]", "}", "right", "right", "home", "end"]
    assert [step(replay.press(key)) for key in keys] == [13, 11, 10, 6, 9, 13, 14, 14, 0, 14]
    assert "REPLAY" not in replay.press("left", "escape").screen
    assert step(replay) == 14
    assert replay.path.read_bytes() == before


def test_what_a_step_changed_is_highlighted(replay):
    assert "7/15 −8" in replay.press("home", "]", "right").screen


def test_dragging_along_the_timeline(replay):
    assert step(replay.drag((110, 28), (57, 28))) == 7


def test_playing_runs_to_the_end_at_the_chosen_speed(replay):
    assert "×16" in replay.press(*"++++", "space").screen
    replay.wait_for("step 14 · REPLAY ‖")


def test_the_log_is_searched_and_filtered(replay):
    replay.press("/", *"STRIKES", "enter")
    assert step(replay) == 8
    assert "Only STRIKES; steps: 1" in replay.screen
    replay.press("/", "backspace", "enter").click("Goblin 1").press("f", "end")
    assert [step(replay.press("left")) for _ in range(3)] == [12, 10, 3]


def test_playing_on_from_the_past_keeps_the_old_line(replay):
    replay.press("home", "]", "p", "d", "1", "enter")
    assert "branch 2 · step 7" in replay.press("r").screen
    replay.press("escape")
    assert "left branch 1 after step 6" in replay.press("b").screen
    replay.press("up", "enter")
    assert on_disk(replay.path)["step"] == 14


def test_an_amendment_is_shown_before_it_is_accepted(replay):
    replay.press("escape").resize(160, 45).click("7 Orc takes 8").press("E")
    assert ": amend 7 damage Orc 8" in replay.screen
    assert "Step 7 was: Orc takes 8" in replay.screen
    before = replay.path.read_bytes()
    replay.press("backspace", "backspace", "3", "enter")
    assert "Orc: 6/15 → 11/15" in replay.screen
    assert replay.path.read_bytes() == before
    replay.press("enter")
    assert on_disk(replay.path)["combatants"]["Orc"]["hp"] == 11
    replay.press("u")
    assert on_disk(replay.path)["combatants"]["Orc"]["hp"] == 6


def test_a_step_is_inserted_at_the_moment_that_is_shown(replay):
    replay.press("escape").resize(160, 45).click("7 Orc takes 8").press("left", "i")
    assert ": insert 7 " in replay.screen
    replay.press(*"temp Orc 5")
    assert "Before step 7: Orc takes 8" in replay.screen
    replay.press("enter", "enter")
    assert on_disk(replay.path)["combatants"]["Orc"]["hp"] == 11


def test_new_dice_and_lost_steps_are_named_and_cancelling_changes_nothing(fight):
    app = fight("tempo", DUEL + "step\nstrike Orc quick").command("amend 7 strike g1")
    assert "Dice rolled for the first time" in app.screen
    assert "8 That costs 4, and Ivan has 0 left." in app.screen
    app.press("escape")
    assert on_disk(app.path)["combatants"]["Goblin 1"]["hp"] == 7


def test_a_step_is_dropped_from_the_replay(replay):
    replay.press("x", "enter")
    assert on_disk(replay.path)["combatants"]["Orc"]["hp"] == 5


def test_the_replay_of_a_file_reads_beside_its_writer_and_plays_on_only_once_that_is_gone(launch, new_table):
    table = new_table("tempo", PLAYED)
    app = launch("replay", table.path, size=(200, 24)).press("[", "p")
    # The path in the refusal decides where it wraps.
    assert {"open", "another", "REPLAY"} <= set(app.screen.replace("▌", " ").split())
    table.session.close()
    app.press("p")
    assert on_disk(table.path)["step"] == 13
    assert "REPLAY" not in app.screen


def test_a_double_click_on_the_log_opens_one_replay(fight):
    app = fight("tempo", PLAYED).click("14 Orc", times=2).press("x", "enter")
    assert "REPLAY" not in app.screen
    assert on_disk(app.path)["step"] == 13


def test_only_real_differences_are_listed(fight):
    app = fight("plain", "add Ann\nadd Bob").command("drop 1")
    assert "Ann is gone" in app.screen
    assert "Bob:" not in app.screen


def test_amending_a_players_miss_to_a_hit_asks_for_the_damage(fight):
    app = fight("tempo", "rule dice party\n" + DUEL + "strike Orc miss").command("amend 8 strike Orc hit")
    assert "Ivan rolls d6 for damage" in app.screen
    app.press("4", "enter", "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 10
