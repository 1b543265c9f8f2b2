"""The fewest keys, on any layout, however fast they come."""

import pytest

from rules.text import Refusal
from tests.support import DUEL, on_disk, tr


def test_dealing_five_damage_takes_three_keys(fight):
    app = fight("tempo", DUEL).press("d", "5", "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 10
    assert "10/15" in app.screen
    assert "step 7" in app.screen


def test_the_usual_attack_takes_two_keys(fight):
    app = fight("tempo", DUEL).press("enter", "enter")
    state = on_disk(app.path)["combatants"]
    assert state["Orc"]["hp"] < 15
    assert state["Ivan"]["budget"] == 0
    assert "Ivan strikes Orc (axe)" in app.screen


def test_the_usual_attack_is_a_quick_one_when_only_that_is_within_reach(fight):
    app = fight("tempo", DUEL + "step").press("enter", "enter")
    assert "(axe, quick)" in app.screen


def test_a_known_condition_for_two_rounds_takes_six_keys(fight):
    app = fight("tempo", DUEL).press("c", "s", "t", "tab", "2", "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["conditions"] == ["stunned"]
    assert "stunned · 2 rounds" in app.screen


@pytest.mark.parametrize("rules", ["tempo", "pentad", "plain"])
def test_four_goblins_from_the_library_take_six_keys(fight, rules):
    app = fight(rules).press("a", "g", "o", "b", "4", "enter")
    assert list(on_disk(app.path)["combatants"]) == [f"Goblin {number}" for number in (1, 2, 3, 4)]


def test_next_undo_and_redo_take_one_key_each(fight):
    app = fight("tempo", DUEL)
    assert "Orc's turn" in app.press("n").screen
    assert "Undid 7 Orc's turn" in app.press("u").screen
    assert on_disk(app.path)["turn"] == "Ivan"
    app.press("U")
    assert on_disk(app.path)["turn"] == "Orc"


def test_several_can_be_marked_and_hit_in_one_step(fight):
    app = fight("tempo", DUEL).press("j", "space", "down", "space", "d", "3", "enter")
    state = on_disk(app.path)
    assert [who["hp"] for who in state["combatants"].values()] == [20, 15, 4, 4]
    assert state["step"] == 7
    assert "●" not in app.screen


def test_a_burst_of_keys_is_taken_in_order(fight):
    app = fight("tempo", DUEL).press(
        *"d59", "backspace", "enter", *"h2", "enter", "n", "a", *"gob", "enter", "u"
    )
    state = on_disk(app.path)
    assert (state["combatants"]["Orc"]["hp"], state["turn"], state["step"]) == (12, "Orc", 9)


def test_the_keys_work_on_a_russian_layout(fight):
    app = fight("tempo", DUEL).press("в", "5", "enter", "т", "г", "Г", "ctrl+я", "Ж", *"урон Orc 1", "enter")
    state = on_disk(app.path)
    assert (state["combatants"]["Orc"]["hp"], state["turn"]) == (9, "Ivan")
    assert "Help" in app.press(",").screen


def test_undo_does_not_fire_while_typing(fight):
    app = fight("tempo", DUEL).press(":", "u", "n", "q", "ctrl+z")
    assert on_disk(app.path)["step"] == 6
    assert ": unq" in app.screen


def test_hold_and_resume_by_key(fight):
    app = fight("tempo", DUEL).press("w")
    assert "holding" in app.screen
    app.press("w", "n")
    assert on_disk(app.path)["order"][:2] == ["Orc", "Ivan"]
    assert on_disk(app.path)["turn"] == "Ivan"


def test_keys_are_rebound_in_the_settings(fight, tmp_path):
    (tmp_path / "settings.toml").write_text('[keys]\nnext = ["F5", "ctrl+n"]\nundo = "z"\n')
    app = fight("tempo", DUEL).press("n", "f5", "ctrl+n", "u", "z")
    assert on_disk(app.path)["step"] == 7
    assert "F5 next" in app.screen


def test_keys_can_be_swapped_or_taken_away_and_the_menu_follows(fight, tmp_path):
    (tmp_path / "settings.toml").write_text('[keys]\nnext = "d"\ndamage = "n"\nact = ","\nhelp = []\n')
    app = fight("tempo", DUEL).press("?", "n", "5", "enter", ",", ",", "d")
    assert (on_disk(app.path)["step"], on_disk(app.path)["turn"]) == (9, "Orc")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('nxet = "m"', "Did you mean “next”?"),
        ('next = "spacebar"', "is not a key"),
        ("next = 5", "is not a key"),
        ('next = "d"', "already the key for “damage”"),
    ],
)
def test_a_mistake_in_the_keys_names_its_line(launch, tmp_path, line, told):
    (tmp_path / "settings.toml").write_text(f'theme = "light"\n\n[keys]\n{line}\n')
    with pytest.raises(Refusal) as refusal:
        launch()
    assert "line 4" in tr(refusal.value.reason)
    assert told in tr(refusal.value.reason)
