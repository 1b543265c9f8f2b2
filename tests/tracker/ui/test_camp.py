"""Making camp."""

import pytest

from tests.support import on_disk

TIRED = """
    add Mira side=party metabolism=2 hp=10 wounds=5 strain=4
    add Bor side=party hp=12
    add Mule hp=9
    wait 47
    spend Mira,Bor strength 5
    cond Mira poisoned hours=3
"""
BOR_KEEPS_WATCH = ["z", "down", "down", "space", "down", "down", "space"]


def test_the_whole_screen(fight, expect_screen, language):
    expect_screen(fight("pentad", TIRED, language=language).press(*BOR_KEEPS_WATCH), "camp")


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        (["z"], "sleep 8"),
        (BOR_KEEPS_WATCH, "sleep 8 care for=Mira,Mule"),
        (["z", "2", "tab", "right", "tab", "space"], "rest 2"),
    ],
)
def test_a_camp_is_one_step_and_the_same_as_its_command(fight, new_table, keys, typed):
    app = fight("pentad", TIRED).press(*keys, "enter")
    assert on_disk(app.path) == new_table("pentad", TIRED + typed).state


def test_everyone_can_keep_watch(fight):
    app = fight("pentad", "add Mira side=party").press("z", *"24", "up", "space", "enter")
    assert on_disk(app.path)["combatants"]["Mira"]["fatigue"] == 1


def test_the_preview_gives_a_die_as_its_range(fight):
    assert "1 → 2–5" in fight("pentad", TIRED).press(*BOR_KEEPS_WATCH).screen


def test_wrong_hours_are_refused_in_words(fight):
    assert "“Hours” needs a whole number" in fight("pentad", TIRED).press("z", "x", "enter").screen


def test_a_fight_is_ended_first(fight):
    app = fight("pentad", TIRED + "start").press("z")
    assert "End it, and make camp?" in app.screen
    assert "Who rests" in app.press("enter").screen
    assert on_disk(app.path)["round"] == 0


def test_in_tempo_a_camp_returns_luck(fight):
    app = fight("tempo", "add Ann side=party luck=2\nluck bonus by=Ann").press("z")
    assert "1 → 2" in app.screen
    assert on_disk(app.press("enter").path)["combatants"]["Ann"]["luck"] == 2


def test_plain_rules_offer_to_heal_the_party(fight):
    app = fight("plain", "add Ann side=party hp=9 wounds=5\nadd Rat hp=4 wounds=1").press("z")
    assert "The party can be healed" in app.screen
    everyone = on_disk(app.press("enter", "3", "enter").path)["combatants"]
    assert (everyone["Ann"]["hp"], everyone["Rat"]["hp"]) == (7, 3)


def test_a_camp_says_which_counters_it_refills(fight):
    app = fight("plain", "add Ann side=party\nitem Ann slots x3 refill=camp used=2").press("z")
    assert "Full again: slots (Ann)" in app.screen
    assert on_disk(app.press("enter").path)["combatants"]["Ann"]["items"] == {"slots": 3}
