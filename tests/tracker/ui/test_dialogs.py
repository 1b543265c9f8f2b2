"""Each dialog, and the replay, as a whole screen."""

import pytest

from tests.support import DUEL

SCREENS = {
    "palette": ["p"],
    "palette-search": ["p", *"luck"],
    "library": ["a"],
    "library-search": ["a", *"gob 4"],
    "help": ["?"],
    "settings": ["o"],
    "branches": ["u", "d", "1", "enter", "b"],
    "odds": [*":odds roll 2d6", "enter"],
    "amendment": [*":amend 7 damage Orc 3", "enter"],
    "die": [*":rule dice party", "enter", "enter", "enter"],
    "replay": ["r", "left"],
    "replay-help": ["r", "?"],
}


@pytest.mark.parametrize("name", SCREENS)
def test_the_whole_screen(fight, expect_screen, language, name):
    app = fight("tempo", DUEL + "damage Orc 8\ndamage g1 2", language=language)
    expect_screen(app.press(*SCREENS[name]), name)


def test_a_wide_help_sets_each_command_beside_what_it_does(fight):
    screen = fight("tempo", size=(140, 45)).press("?", "end").screen
    assert "goto STEP Go to just after a step" in " ".join(screen.split())


def test_a_click_chooses_a_row(fight):
    assert "Wolf" in fight("tempo").press("a", *"wolf").click("HP ").screen.split("Roster")[1]


def test_keys_typed_ahead_scroll_a_dialog_that_has_only_just_opened(fight):
    assert "amend STEP COMMAND" in fight("tempo").press("?", "end").screen
    assert "On the command line" in fight("tempo").press("?", *["pagedown"] * 3).screen


def test_the_settings_change_language_while_open(fight):
    assert "Настройки" in fight("plain").press("o", *"language", "enter").screen
