"""The forecast and balancing on screen."""

import multiprocessing
from collections import Counter

from attrs import evolve

from rules.core.analysis.tally import Tally
from tests.campaigns import the_road
from tests.support import on_disk
from tracker.ui.forecast import chart

SHEETS = {
    "en": "add Ann x2 side=party dex=4 hp=12\nadd Rat x2 hp=4\nadd Wolf speed=12 hp=3\nweapon @all knife d4",
    "ru": "add Аня x2 side=party dex=4 hp=12\nadd Крыса x2 hp=4\nadd Волк speed=12 hp=3\nweapon @all нож d4",
}
# Nobody misses. Ann acts first and fells two rats, and the third deals her 2.
RATS = "add Ann side=party speed=5 hp=2\nadd Rat x3 mob hp=1\nweapon @all pin 1\nrule difficulty 0"
PLAYED = {"en": "1000 fights", "ru": "1000 боёв"}
SETTLED = {"en": "can face", "ru": "Предел"}


def test_the_screens(fight, expect_screen, language):
    app = fight("tempo", SHEETS[language], language=language)
    before = app.path.read_bytes()
    expect_screen(app.press("f").wait_for(PLAYED[language]), "forecast")
    expect_screen(app.press("b").wait_for(SETTLED[language]), "balance")
    app.press("escape", "f", "escape")
    assert app.path.read_bytes() == before


def test_one_key_makes_it_so_in_one_step(fight):
    app = fight(
        "tempo", "add Ann side=party speed=5 hp=13\nadd Rat x2 mob hp=1\nweapon @all pin 1\nrule difficulty 0"
    )
    before = on_disk(app.path)
    app.press("f", "b").wait_for("can face Rat ×6").press("enter")
    after = on_disk(app.path)
    assert (after["step"], len(after["combatants"])) == (before["step"] + 1, 7)
    assert after["combatants"]["Rat 6"]["mob"] == "Rat"
    assert "Forecast" not in app.screen
    app.press("f", "b").wait_for("can face Rat ×6")
    assert "just so many" in app.press("enter").screen
    app.press("left", "left", "enter")
    assert list(on_disk(app.path)["combatants"]) == ["Ann", "Rat 1", "Rat 2", "Rat 3", "Rat 4"]
    app.press("u", "u")
    assert on_disk(app.path) == before


def test_the_goal_the_foe_and_their_targets_can_be_changed(fight):
    app = fight("tempo", SHEETS["en"]).press("f", "s").wait_for("1000 fights")
    assert "foes spread out" in app.press("end").screen.split("what if?")[0]
    app.press("b", "down", "down").wait_for("win 70% of the time")
    app.press("tab").wait_for("can face Wolf")


def test_a_killed_worker_is_told_and_the_app_goes_on(fight):
    app = fight("tempo", SHEETS["en"]).press("f").wait_for("1000 fights")
    multiprocessing.active_children()[0].kill()
    app.press("s").wait_for("was stopped").press("s").wait_for("1000 fights")


def test_copies_that_join_a_fight_are_unhurt_and_stand_behind(fight):
    sheets = "add Ann side=party speed=5 hp=9 at=0\nadd Rat hp=3 at=4 hidden\nweapon Rat teeth 2"
    app = fight("tempo", f"{sheets}\nstart\ndamage Rat 1").press("f", "b").wait_for("can face")
    app.press(*["left"] * 30, "right", "enter")
    rat = on_disk(app.path)["combatants"]["Rat 2"]
    assert (rat["hp"], rat["at"], rat["hidden"]) == (3, [5, 0], True)


def test_a_prepared_encounter_is_played_with_the_party_as_it_stands(launch):
    screen = launch("open", the_road()[2]).press("escape", "f").screen
    assert "With the party as it stands in “Ford”" in screen


def test_a_sweep_is_charted_and_enter_makes_the_chosen_try_real(fight, expect_screen, language):
    app = fight("tempo", RATS, language=language)
    before = on_disk(app.path)
    app.press("f", "t", *"set Ann hp={1..4}", "enter").wait_for(PLAYED[language]).press(
        "right", "right", "right"
    )
    expect_screen(app.wait_for(PLAYED[language]), "tries")
    assert on_disk(app.path) == before
    app.press("left", "enter")
    assert on_disk(app.path)["combatants"]["Ann"]["hp"] == 3
    app.press("u")
    assert on_disk(app.path) == before


def test_the_command_line_can_be_tried_and_the_try_corrected(fight):
    app = fight("tempo", RATS)
    before = on_disk(app.path)
    assert "Cannot try “remove Zed”" in app.press(":", *"remove Zed", "ctrl+t").screen
    app.press("ctrl+u", *"set Ann hp=9", "ctrl+t").wait_for("change in wins +100")
    assert "as it is. Pick" in app.press("left", "enter").screen
    app.press("t", "end", *"; remo", "tab", *"r3", "enter").wait_for("It takes 2 steps")
    assert on_disk(app.path) == before
    after = on_disk(app.press("enter").path)
    assert (after["step"], list(after["combatants"])) == (before["step"] + 2, ["Ann", "Rat 1", "Rat 2"])


def test_the_forecast_lists_what_gets_used(fight):
    app = fight("tempo", RATS).press("f").wait_for("1000 fights")
    assert "Rat ×3" in app.screen
    assert "Never worth taking: Strike, pin." in app.screen


def test_the_rules_screen_tries_the_change_that_is_being_typed(fight):
    app = fight("tempo", RATS)
    before = app.path.read_bytes()
    app.press("R", *"quick cost", "enter", "ctrl+u", "1").wait_for("party win 0% → 100%")
    assert "→" not in app.press("+").screen
    assert app.path.read_bytes() == before


def test_a_try_on_a_party_that_is_not_here_yet_cannot_be_made_real_in_part(launch):
    app = launch("open", path := the_road()[2]).press("escape")
    before = path.read_bytes()
    app.press(":", *"note a; set @party hp=30", "ctrl+t").wait_for("change in wins")
    assert "Cannot try “set @party hp=30”" in " ".join(app.press("enter").screen.split())
    assert path.read_bytes() == before


def test_rough_columns_are_hatched_and_none_rises_with_more_foes(fight, monkeypatch):
    wins = {1: (80, 80), 2: (8, 20), 3: (12, 20), 4: (0, 20), 5: (4, 20)}
    tallies = {
        count: Tally(Counter({1: fights}), Counter(party=won)) for count, (won, fights) in wins.items()
    }
    monkeypatch.setattr(chart, "follow", lambda _, sweep, show: show(evolve(sweep, tallies=tallies), False))
    app = fight("tempo", RATS).press("f", "b", "right")
    x, y = app.find("100% │")
    columns = ["".join(line[x + 2 + 5 * count] for line in app.lines[y : y + 10]) for count in wins]
    assert [(one.count("█"), one.count("▒")) for one in columns] == [(10, 0), (0, 6), (0, 6), (0, 2), (0, 2)]
    assert "Rat ×2 · party win ≈60%" in app.screen


def test_a_change_within_the_margin_is_not_given_as_a_figure(fight):
    app = fight("tempo", RATS).press(":", *"item Ann rope", "ctrl+t").wait_for("1000 fights")
    assert "change in wins too small to tell" in app.screen
    assert "±" not in app.screen
