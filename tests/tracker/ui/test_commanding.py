"""The command line, the action menu, forms, the palette, and asking for real dice."""

import pytest
from textual.events import Paste

from tests.support import DUEL, on_disk


def test_the_preview_gives_the_cost_and_odds_or_the_refusal(fight):
    app = fight("tempo", DUEL, size=(160, 24)).type(":strike orc quick")
    assert "costs 4 · chance 100% · expected damage 3.5" in app.screen
    assert "Nobody is called “elf”" in app.press("escape").type(":strike elf ").screen
    assert "HP 15 → 11" in app.press("escape").type("d4").screen
    assert on_disk(app.path)["step"] == 6


def test_a_refusal_says_why_and_keeps_what_was_typed(fight):
    app = fight("tempo", DUEL).command("strke Orc")
    assert "“strike”?" in app.screen
    assert ": strke Orc" in app.screen


def test_tab_completes_and_cycles(fight):
    app = fight("tempo", DUEL).type(":stri").press("tab", "g", "tab")
    assert ': strike "Goblin 1"' in app.screen
    assert ': strike "Goblin 2" quick' in app.press("tab", "q", "tab").screen


def test_up_recalls_earlier_lines(fight):
    app = fight("tempo", DUEL).command("damage Orc 1", "damage Orc 4").press(":", "up", "up", "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 9


def test_a_digit_in_the_menu_is_the_face_of_a_real_die(fight):
    app = fight("tempo", DUEL).press("enter", "7", *" dmg=2", "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 12
    assert "d10 7 (typed)" in app.resize(200, 24).screen


def test_real_dice_are_asked_for_one_by_one_and_make_one_step(fight):
    app = fight("tempo", "rule dice party\n" + DUEL + "skill Ivan melee 1").press("enter", "enter")
    assert "Ivan rolls d10" in app.screen
    assert "“11” cannot come up. Type 1 to 10." in app.press("1", "1", "enter").screen
    assert "“n” cannot come up." in app.press("n", "enter").screen
    assert "Ivan rolls d6 for damage" in app.press("9", "enter").screen
    assert on_disk(app.path)["step"] == 8
    app.press("enter")
    state = on_disk(app.path)
    assert state["step"] == 9
    assert 8 <= state["combatants"]["Orc"]["hp"] <= 13


def test_damage_is_not_asked_for_after_a_miss_and_cancelling_changes_nothing(fight):
    app = fight("tempo", "rule dice party\n" + DUEL + "skill Ivan melee 1").press(
        "enter", "enter", "9", "enter", "escape"
    )
    assert on_disk(app.path)["step"] == 8
    app.press("enter", "enter", "1", "enter")
    assert "miss" in app.screen
    assert on_disk(app.path)["step"] == 9


def test_only_the_partys_die_is_asked_for_in_an_opposed_roll(fight):
    app = fight("pentad", "rule dice party\nadd Wolf\nadd Mira side=party\nstart").press("enter", "enter")
    assert "Mira rolls d4 to defend" in app.screen
    assert "against d4 4 (typed)" in app.press("4", "enter").resize(200, 24).screen


def test_a_mobs_step_says_what_each_real_die_is_for_and_can_have_the_rest_rolled(fight):
    cast = "add Wolf x6 mob character=15\nadd Mira side=party hp=900\nweapon w* fangs d4"
    app = fight("pentad", f"rule dice party\n{cast}\nstart")
    before = on_disk(app.path)["step"]
    assert "│ Wolf 1 attacks Mira (fangs)  " in app.press("enter", "enter").screen
    app.press("1", "enter")
    assert "roll 2 of this step" in app.screen
    assert "│ Wolf 1 attacks Mira (fangs) · " in app.screen
    assert "│ Wolf 2 attacks Mira (fangs)  " in app.screen
    assert "Your roll" not in app.press("2", "tab").screen
    assert on_disk(app.path)["step"] == before + 1
    assert app.resize(80, 40).press("L").screen.count("(typed)") == 2


def test_odds_open_with_their_histogram(fight):
    app = fight("tempo", DUEL).command("odds roll 2d6")
    assert "2 to 12, 7 on average" in app.screen
    assert " 7  17% ████" in app.screen


def test_the_language_changes_at_once(fight):
    assert "шаг 6" in fight("tempo", DUEL).press("o", *"language", "enter", "escape").lines[0]


def test_help_lists_the_keys_and_the_commands(fight):
    app = fight("tempo", DUEL).press("?")
    assert "Undo a step" in app.screen
    assert "amend STEP COMMAND" in app.press("end").screen


def test_a_step_that_cannot_be_saved_is_not_shown(fight):
    app = fight("tempo", DUEL)
    app.path.unlink()
    app.press("d", "5", "enter")
    assert "15/15" in app.screen
    assert "step 6" in app.lines[0]
    assert ": damage Orc 5" in app.screen


def test_a_line_longer_than_the_screen_scrolls_with_the_cursor(fight):
    app = fight("plain").type(":note " + "long " * 30 + "END")
    assert "END" in app.lines[-2]
    assert "note long" in app.press("home").lines[-2]


def test_a_paste_or_a_click_opens_the_command_line(fight):
    app = fight("tempo", DUEL)
    app.app.post_message(Paste("damage Orc 2\nnext"))
    assert "Only the first line was pasted" in app.settle().screen
    app.press("enter").click((30, 22)).press(*"next", "enter")
    assert on_disk(app.path)["step"] == 8


def test_a_decided_fight_offers_its_end(fight):
    app = fight("tempo", DUEL + "damage @foes 99")
    assert "Only one side is left standing." in app.screen
    app.press("enter", "enter")
    assert on_disk(app.path)["round"] == 0


def test_a_selected_ally_spends_its_own_luck_out_of_turn(fight):
    app = fight("tempo", DUEL + "add Olga side=party luck=1 speed=20").press("k", "k")
    app.press("p", *"luck", "enter", *"bonus", "enter")
    combatants = on_disk(app.path)["combatants"]
    assert (combatants["Olga"]["luck"], combatants["Ivan"]["luck"]) == (0, 2)


def test_help_typed_at_the_prompt_opens_help(fight):
    assert "Undo a step" in fight("plain").command("help").screen


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("roll=1", "chance 25% · expected damage 0.6"),
        ("roll=4", "chance 100% · expected damage 2.5"),
        ("vs=2 dmg=4", "chance 75% · expected damage 3"),
    ],
)
def test_the_preview_takes_the_typed_faces_as_given(fight, typed, told):
    sheets = "add Mira\nadd Wolf hp=30\nweapon Mira knife d4\nskill Mira melee 1\nstart"
    assert told in fight("pentad", sheets, size=(160, 24)).type(f":attack Wolf {typed}").screen


def test_an_exploding_real_die_says_why_it_is_asked_for_again(fight):
    app = fight("pentad", "rule dice all\nrule explode on\nadd Mira\nadd Wolf\nstart").press("enter", "enter")
    assert "Mira rolls d4 again, after the 4" in app.press("4", "enter").screen


def test_the_command_key_after_a_refusal_starts_a_new_line_and_the_old_one_is_recalled(fight):
    app = fight("tempo", DUEL).command("damage Elf 1", "damage Orc 2")
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 13
    assert ": damage Elf 1" in app.press(":", "up", "up").screen


@pytest.mark.parametrize(
    ("typed", "label"), [("stun", "stunned"), ("cov", "cover"), ('"stun"', "stun"), ("hex", "hex")]
)
def test_the_start_of_a_known_condition_means_it_unless_it_is_in_quotes(fight, typed, label):
    app = fight("tempo", DUEL).press("c", *typed, "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["conditions"] == [label]


def test_a_form_finishes_a_known_label_too(fight):
    app = fight("tempo", DUEL).press("p", *"give a cond", "enter", *"stun", "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["conditions"] == ["stunned"]


def test_the_form_adds_to_an_item(fight):
    app = fight("plain", "add Ann side=party\nitem Ann gold x50").press("p", *"counter", "enter")
    app.press(*"gold", "tab", *"20", "enter")
    assert on_disk(app.path)["combatants"]["Ann"]["items"] == {"gold": 70}


def test_a_downed_hero_stays_in_the_lane_and_its_turn_is_a_reminder(fight):
    app = fight("plain", "add Orc\nadd Ann side=party\nadd Rat\nadd Imp\ndamage Ann,Rat 10\nstart")
    assert ("✗ Ann" in app.lines[2], "Rat" in app.lines[2]) == (True, False)
    assert app.press("n").screen.count("⚑ Ann is down, and misses this") == 2


def test_a_new_sheet_shows_the_initiative_that_it_saves(fight):
    app = fight("plain", "add Ann side=party init=d20+2").press("e")
    assert app.screen.count("d20+2") >= 2
