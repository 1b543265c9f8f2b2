"""The forecast, against duels that can be solved by hand."""

import json
from collections import deque

import pytest

from rules.core.analysis.forecast import Fights
from rules.core.analysis.sweep import Forecast, Trial
from tests.support import call
from tracker.present.forecasts import forecast_json
from tracker.session.forecaster import play

SIDES = ("party", "foes")
# Any hit fells, and each has two quick strikes a turn: Ada's hit on 8 to 10, the Ogre's on 7 to 10.
TEMPO_DUEL = """
    add Ada side=party speed=8 hp=1
    add Ogre speed=10 hp=1 dex=2
    weapon @all knife d4
"""
# Any hit fells. Untrained against untrained hits 6 times in 16, and a second try at −2 is not worth making.
PENTAD_DUEL = """
    add Ada side=party character=15 hp=1
    add Ogre hp=1
    weapon @all knife 9
"""


def forecast_of(table, fights=20, seed=1, **options):
    state = table.session.state
    return forecast_json(
        Forecast(Trial(state), fights).adding(0, Fights(state, **options).play(seed, range(fights)))
    )


class NoWorkers:
    """Plays every batch in this process."""

    def results(self, works, is_cancelled):
        return (work() for work in works)


@pytest.mark.parametrize(
    ("rules", "duel", "ada_fells", "ogre_fells"),
    [("tempo", TEMPO_DUEL, 1 - 0.7**2, 1 - 0.6**2), ("pentad", PENTAD_DUEL, 6 / 16, 6 / 16)],
    ids=["tempo", "pentad"],
)
def test_a_duel_comes_out_as_solved_by_hand(new_table, rules, duel, ada_fells, ogre_fells):
    told = forecast_of(new_table(rules, duel), 2000)
    round_decides = 1 - (1 - ada_fells) * (1 - ogre_fells)
    assert 0.015 < told["margins"]["party"] < 0.025
    assert told["wins"]["party"] == pytest.approx(ada_fells / round_decides, abs=told["margins"]["party"])
    assert told["rounds"] == pytest.approx(1 / round_decides, abs=0.06)
    assert told["down"] == {"Ada": told["wins"]["foes"], "Ogre": told["wins"]["party"]}
    assert told["draws"] == 0


def test_it_plays_on_from_the_present_moment(new_table):
    table = new_table("tempo", f"{TEMPO_DUEL}\nrule difficulty 0\nstart")
    assert forecast_of(table)["wins"] == {"party": 1, "foes": 0}
    table.play("run")
    told = forecast_of(table)
    assert (told["wins"], told["rounds"]) == ({"party": 0, "foes": 1}, 1)


def test_the_margin_covers_the_true_chance_when_stopping_early(new_table):
    state, ada_fells, ogre_fells = new_table("tempo", TEMPO_DUEL).session.state, 1 - 0.7**2, 1 - 0.6**2
    truth, covered = ada_fells / (1 - (1 - ada_fells) * (1 - ogre_fells)), 0
    for seed in range(200):
        tally = deque(play(NoWorkers(), Forecast(Trial(state, seed), 10_000, 0.11)), maxlen=1)[0].tallies[0]
        margin = tally.margin(tally.wins["party"])
        assert (margin <= 0.11, tally.fights <= 120) == (True, True)
        covered += abs(tally.wins["party"] / tally.fights - truth) <= margin
    assert covered >= 190


@pytest.mark.parametrize("rules", ["tempo", "pentad"])
def test_swapping_two_sides_swaps_their_chances(new_table, rules):
    sheets = "add Ada x2 side={} hp=6\nadd Orc x3 side={} hp=4\nweapon @all knife d4"
    one, other = (forecast_of(new_table(rules, sheets.format(*two)), 60) for two in (SIDES, SIDES[::-1]))
    assert 0 < one["wins"]["party"] < 1
    assert (one["wins"]["party"], one["wins"]["foes"]) == (other["wins"]["foes"], other["wins"]["party"])


def test_foes_that_spread_out_fell_a_hero_less_often(new_table):
    sheets = (
        "add Ada x3 side=party speed=12 hp=9\nadd Orc x3 speed=8 hp=1\nweapon @all pin 2\nrule difficulty 0"
    )
    table = new_table("tempo", sheets)
    assert (forecast_of(table)["hero_down"], forecast_of(table, spread=True)["hero_down"]) == (1, 0)


def test_a_hero_who_gets_up_again_still_went_down(new_table):
    sheets = "add Ada side=party speed=12 hp=9 luck=1\nadd Orc speed=8 hp=1 dex=5\nweapon Orc axe 9 cost=8"
    told = forecast_of(new_table("tempo", f"{sheets}\nweapon Ada pin 1\nrule difficulty 0"))
    assert (told["wins"]["party"], told["hero_down"], told["down"]["Ada"]) == (1, 1, 1)


def test_an_arrival_fights_and_is_counted(new_table):
    told = forecast_of(new_table("tempo", "add Ada side=party hp=1\nadd Dragon hp=500 dex=10 arrives=3"))
    assert (told["wins"], told["down"]) == ({"party": 0, "foes": 1}, {"Ada": 1, "Dragon": 0})
    assert told["likely_rounds"][0] == 3


@pytest.mark.parametrize("dice", ["30d1000", "1000d1000", "100d6!"])
def test_dice_too_large_for_exact_odds_are_still_played(new_table, dice):
    table = new_table("tempo", f"add Ada side=party\nadd Bob\nweapon Ada pin 1\nweapon Ada bomb {dice}")
    table.play("rule difficulty 0")
    told = forecast_of(table, 2)
    assert (told["wins"]["party"], told["rounds"]) == (1, 1)


def test_a_tie_between_the_sides_is_told_until_it_is_settled(new_table):
    table = new_table("tempo", "add Ada side=party\nadd Bob side=party\nadd Orc")
    assert forecast_of(table, 1)["tie"] == ["Bob", "Orc"]
    assert "Bob and Orc tie on initiative" in call("forecast", table.path, "--fights", 1).stdout
    table.play("order Orc before=Ada")
    assert forecast_of(table, 1)["tie"] is None


def test_another_party_takes_the_place_of_its_own(new_table):
    here = new_table("tempo", "add Ada side=party hp=1 at=0\nadd Ogre hp=30 dex=5 at=35")
    there = new_table("tempo", "add Ivan side=party hp=500 dex=9\nweapon Ivan axe 30\nadd Rat")
    told = json.loads(call("forecast", here.path, "--party", there.path, "--fights", 5, "--json").stdout)
    assert (told["wins"]["party"], told["down"]) == (1, {"Ogre": 1, "Ivan": 0})
    assert told["rounds"] > 1
    assert "rules" in call("forecast", here.path, "--party", new_table("pentad", PENTAD_DUEL).path).stderr


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("tempo", f"{TEMPO_DUEL}\nrule difficulty 99"),
        ("tempo", f"{TEMPO_DUEL}\nrule difficulty 99\nrule clock ticks"),
        ("tempo", f"{TEMPO_DUEL}\nrule difficulty 99\nstart\nnext\nnext\nnext"),
        ("pentad", "add Ada side=party endurance=3\nadd Ogre endurance=3"),
    ],
    ids=["tempo", "ticks", "under way", "pentad"],
)
def test_a_stalemate_is_a_draw_after_fifty_rounds(new_table, rules, script):
    told = forecast_of(new_table(rules, script), 2)
    assert (told["draws"], told["rounds"], told["wins"]) == (1, 50, {"party": 0, "foes": 0})


def test_a_reserve_is_left_out_until_it_enters(new_table):
    table = new_table("tempo", TEMPO_DUEL)
    alone = forecast_of(table)
    table.play("add Dragon hp=500 dex=10 reserve")
    assert forecast_of(table) == alone
    table.play("enter Dragon")
    assert forecast_of(table)["wins"] == {"party": 0, "foes": 1}


@pytest.mark.parametrize(("rules", "duel"), [("tempo", TEMPO_DUEL), ("pentad", PENTAD_DUEL)], ids=["t", "p"])
def test_real_dice_make_no_difference(new_table, rules, duel):
    table = new_table(rules, duel)
    rolled = forecast_of(table)
    table.play("rule dice all")
    assert forecast_of(table) == rolled


def test_on_the_tick_clock_the_faster_one_strikes_more_often(new_table):
    # Each quick strike deals 1. Ada's four fall at ticks 4 to 10, and she wins the tie with the Ogre's first.
    sheets = "add Ada side=party speed=4 hp=2\nadd Ogre speed=10 hp=4\nweapon @all pin 1\nrule difficulty 0"
    told = forecast_of(new_table("tempo", f"{sheets}\nrule clock ticks"))
    assert (told["wins"]["party"], told["rounds"]) == (1, 1)
    assert forecast_of(new_table("tempo", sheets))["wins"]["party"] == 0


def test_an_open_combo_is_played_out(new_table):
    # Only the two links that are left can fell the Ogre before it answers, and nothing misses.
    sheets = "add Ada side=party character=15 coordination=3 hp=1\nadd Ogre hp=2"
    table = new_table(
        "pentad", f"{sheets}\nset @all accuracy=20\nstart\nact waits\nact waits\ncombo\nact feints"
    )
    told = forecast_of(table)
    assert told["rounds"] == 1
    assert told["wins"]["party"] == 1


@pytest.mark.parametrize("clock", ["turns", "ticks"])
@pytest.mark.parametrize(("dice", "draws"), [("d4", 0), ("0", 1)])
def test_a_weapon_that_costs_nothing_is_not_fired_for_ever(new_table, clock, dice, draws):
    sheets = "add Ada side=party\nadd Ogre\nweapon @all feather 0"
    table = new_table("tempo", f"{sheets}\nweapon Ada wand {dice} cost=0\nrule clock {clock}")
    told = forecast_of(table, 2)
    assert (told["draws"], told["wins"]["party"]) == (draws, 1 - draws)


def test_the_program_prints_json_and_leaves_the_save_alone(new_table):
    table = new_table("tempo", f"{TEMPO_DUEL}\nadd Wolf side=wild hp=1\nstart")
    save = table.path.read_bytes()
    told = json.loads(call("forecast", table.path, "--fights", 40, "--seed", 3, "--json").stdout)
    assert told == forecast_of(table, 40, seed=3)
    assert told.keys() >= {"fights", "wins", "draws", "rounds", "down"}
    assert (told["fights"], set(told["wins"])) == (40, {"party", "foes", "wild"})
    assert sum(told["wins"].values()) + told["draws"] == pytest.approx(1)
    assert table.path.read_bytes() == save


def test_a_mob_of_foes_is_one_row_of_the_text(new_table):
    table = new_table("tempo", "add Ada side=party hp=900\nskill Ada melee 9\nadd Imp x3 mob hp=1")
    assert "Imp ×3  100%" in call("forecast", table.path, "--fights", 5).stdout


def test_the_program_states_its_margin_its_limit_and_what_it_leaves_out(new_table):
    told = " ".join(call("forecast", new_table("pentad", PENTAD_DUEL).path, "--fights", 30).stdout.split())
    for phrase in ("30 fights", "party win", "±", "Chance of going down", "Left out:", "50 rounds is a draw"):
        assert phrase in told


@pytest.mark.parametrize(
    ("rules", "script", "reason"),
    [
        ("plain", "add Ada side=party\nadd Ogre", "no attacks"),
        ("tempo", "add Ada side=party\nadd Ogre reserve", "needs two sides"),
    ],
)
def test_what_cannot_be_forecast_is_refused(new_table, rules, script, reason):
    done = call("forecast", new_table(rules, script).path)
    assert (done.returncode, done.stdout) == (1, "")
    assert reason in done.stderr


def test_the_length_counts_rounds_in_which_blows_fall(new_table):
    sheets = "add Ada side=party speed=4 hp=2\nadd Ogre hp=5\nweapon @all pin 1\nrule difficulty 0"
    table = new_table("tempo", f"{sheets}\nrule clock ticks")
    assert forecast_of(table)["rounds"] == 1
    table.play("start\ndamage Ogre 5")
    assert forecast_of(table)["rounds"] == 0


def test_nobody_keeps_shooting_at_a_reserve(new_table):
    sheets = "add Ada side=party hp=99\nweapon Ada bow d8 ranged\nadd Rat hp=1\nadd Wolf reserve hp=500"
    assert forecast_of(new_table("tempo", f"{sheets}\ntarget Wolf by=Ada"))["wins"]["party"] == 1
