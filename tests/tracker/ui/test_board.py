"""What the fight's screen shows."""

import os
import shutil
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.support import DUEL, on_disk
from tracker.ui.lines import fitted

AWKWARD_NAMES = [
    "Orc[/]",
    "[b]x",
    "[BOSS] Orc",
    "\x1b[31mRed\x07",
    "👹👹 ogre",
    "鬼武者",
    "a\u202eb",
    "x" * 90,
]


def test_the_board_answers_whose_turn_what_is_left_and_who_is_hurt(fight):
    app = fight("tempo", DUEL + "strike Orc quick roll=4 dmg=5")
    for text in (
        "▶ Ivan",
        "Ivan's turn",
        "4 of 8",
        "8 m → 1 m (strike: quick)",
        "10/15",
        "┃2",
    ):
        assert text in app.screen
    assert "needs 4 more" in app.press("enter", *"str").screen
    assert "d10 4 (typed) + melee 9 + DEX 2" in " ".join(app.resize(200, 45).screen.split())


def test_each_action_shows_its_cost_and_odds_against_the_selected(fight):
    app = fight("tempo", DUEL + "skill Ivan melee 3")
    strike = next(line for line in app.lines if "Strike, axe" in line)
    assert strike.split()[2:5] == ["8", "70%", "3.1"]
    assert next(line for line in app.press("j").lines if "Strike, axe" in line).split()[5] == "23%"
    assert "Action Cost Hit Dmg KO" in " ".join(app.screen.split())


def test_a_borrowed_cost_shows_as_a_debt(fight):
    app = fight("tempo", DUEL + "strike Orc windup miss")
    assert "▒" in app.screen
    assert "0 of 8, owes 4" in app.screen


def test_pentad_shows_the_chain_the_penalty_and_the_combo(fight):
    app = fight(
        "pentad", "add Mira accuracy=1 character=15\nadd Wolf\nstart\nattack Wolf miss\nattack Wolf miss"
    )
    assert "30 ft → 20 → 10" in app.screen
    assert "−4 after attack, attack" in app.screen
    app.command("set Mira coordination=3", "combo", "attack Wolf miss")
    assert "✗─○─○" in app.screen


def test_the_status_panel_shows_only_what_a_combatant_has(launch):
    app = launch("demo", "pentad", size=(140, 45))
    assert "shield" not in "".join(line[80:] for line in app.lines[24:])
    app.click("Dana")
    assert "nightshade · 6 h" in app.screen
    assert "vest" in app.screen


def test_the_tick_clock_previews_where_an_action_lands(fight):
    app = fight("tempo", "rule clock ticks\n" + DUEL)
    assert "@8" in app.screen
    app.press("enter")
    assert app.lines[2].split() == ["▶", "Ivan", "Orc", "Goblin", "1", "Goblin", "2", "↳", "Ivan"]
    assert "@16" in app.lines[3]
    assert app.press("down").lines[2].split()[:5] == ["▶", "Ivan", "Orc", "↳", "Ivan"]


def test_the_lane_and_the_roster_scroll_with_the_turn(fight):
    app = fight("plain", "add Rat x60\nstart\n" + "next\n" * 41)
    assert "▶ Rat 42" in app.lines[2]
    assert "›Rat 60" in app.press("k").screen


@pytest.mark.parametrize("size", [(140, 45), (80, 24), (60, 18), (33, 9), (5, 3), (250, 70)])
def test_every_screen_survives_any_size(launch, size):
    app = launch("demo", "pentad").resize(*size)
    for keys in ((), ("enter",), ("tab",), ("escape", "e"), ("escape", "?"), ("escape", "r"), ("q", "H")):
        app.press(*keys)
        assert {cell_len(line) for line in app.lines} == {size[0]}
    assert "Resume" in app.resize(80, 24).screen


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_any_name_is_harmless_text_everywhere(fight, name):
    script = f'add "{name}" side=party\nadd Foe\nweapon @party "{name}" d6\ncond @party "{name}"\nstart'
    app = fight("tempo", script).press("k")
    for keys in (
        "",
        "d",
        ("5", "enter"),
        "e",
        ("escape", "r"),
        "e",
        ("escape", "enter", "tab"),
        ("escape", "p"),
    ):
        app.press(*keys)
        assert not {"\x1b", "\x07", "\u202e"} & set(app.screen)
        assert {cell_len(line) for line in app.lines} == {80}
    assert on_disk(app.path)["combatants"][name]["hp"] == 15
    assert name[:6].replace("\x1b", "�").replace("\u202e", "�") in app.press("escape").screen


def test_the_mouse_selects_acts_and_presses_hints(fight):
    app = fight("tempo", DUEL).click("Goblin 2")
    assert "→ Goblin 2" in app.screen
    app.click("Quick strike").click("Quick strike")
    assert "Ivan strikes Goblin 2" in app.screen
    app.click("n next")
    assert on_disk(app.path)["turn"] == "Orc"


def colours(app):
    styles = [segment.style for strip in app.strips for segment in strip if segment.style]
    return {
        colour
        for style in styles
        for colour in (style.color, style.bgcolor)
        if colour and not colour.is_default
    }


def test_the_theme_switches_and_is_remembered(fight, tmp_path):
    (tmp_path / "settings.toml").write_text("# mine\n")
    app = fight("tempo", DUEL)
    dark = colours(app)
    assert colours(app.press("t")) != dark
    assert (tmp_path / "settings.toml").read_text().split() == ["#", "mine", "theme", "=", '"light"']


def test_no_color_leaves_no_colour_and_loses_no_meaning(fight, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    app = fight("tempo", DUEL + "damage g1 7")
    assert all(text in app.screen for text in ("▶ Ivan", "›Orc", "down"))
    for keys in ((), ("enter", "tab"), ("escape", "a"), ("escape", ":", "s")):
        assert not colours(app.press(*keys))


@pytest.mark.skipif(os.name == "nt", reason="there the console says how many colours it has, not TERM")
def test_a_sixteen_colour_terminal_gets_its_own_colours(fight, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM")
    assert {colour.number for colour in colours(fight("tempo", DUEL))} <= set(range(16))


def test_what_does_not_fit_is_a_key_away(launch):
    app = launch("demo", "pentad")
    assert "Added: Mira" not in app.screen
    assert "Added: Mira" in app.press(*["pageup"] * 50).screen
    assert "erudition" in app.click("Dana").press("i").screen.lower()


def test_the_landing_stays_in_view_in_a_crowd(fight):
    app = fight("tempo", "rule clock ticks\nadd Ann side=party speed=9\nadd Rat x20\nstart").press("enter")
    assert app.lines[2].rstrip().endswith("↳ Ann")
    assert app.lines[3].rstrip().endswith("@18")


def test_the_frames_close_and_open_as_the_height_alone_changes(fight):
    app = fight("tempo", DUEL).resize(80, 40)
    assert [app.lines[y][0] for y in (1, 5, 6)] == ["╭", "╰", "╭"]
    assert "Ivan's turn" in app.resize(80, 24).lines[4]


def test_a_list_that_is_cut_does_not_keep_its_last_number():
    assert fitted((("Ivan, Vera, Wolf ×3", "plain"),), 12)[0][0] == "Ivan, Vera,…"
    assert fitted((("Dire timber wolf 3", "plain"),), 12)[0][0] == "Dire timbe…3"


@pytest.mark.parametrize("dot", ["3", "d1000"])
def test_the_odds_after_passing_the_turn_are_those_of_the_turn_as_it_came(fight, launch, dot):
    app = fight("tempo", f"add Ada speed=8\nadd Rat side=party hp=2000\ncond Rat burnt dot={dot}\nstart")
    app.command("cond Rat dazed mod=-3").press("n")
    fresh = launch("open", Path(shutil.copy(app.path, "copy.jsonl")))
    assert app.lines[4:12] == fresh.lines[4:12]
    assert "Rat's turn" in app.lines[4]
