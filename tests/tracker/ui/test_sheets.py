"""Adding combatants, and editing, reading and handing out their sheets."""

import pytest

from tests.sheets import PENTAD, TEMPO
from tests.support import on_disk
from tracker.ui.sheet import draft

NOTED = PENTAD + "about Mira owes the guild"


def hero(app, name):
    return on_disk(app.path)["combatants"][name]


def to_row(app, text):
    """Move the list's cursor down to the row that has this text."""
    editor = app.app.screen
    rows = [editor.tr(row.label) for row in editor.entries.choices if row.value]
    return app.press("home", *["down"] * next(index for index, row in enumerate(rows) if text in row))


def test_the_screens_of_a_pentad_sheet(fight, expect_screen, language):
    app = fight("pentad", NOTED, language=language)
    expect_screen(app.press("e"), "sheet-pentad")
    expect_screen(app.press("escape", "i"), "sheet-viewer")


def test_the_screens_of_a_tempo_sheet(fight, expect_screen, language):
    app = fight("tempo", TEMPO, language=language)
    expect_screen(app.press("e", "f2"), "sheet-tempo")
    expect_screen(app.press("escape", "a", *"Vera", "enter"), "sheet-new")


def test_points_and_problems_follow_the_typing(fight):
    app = fight("tempo", "add Vera side=party").press("e", *["tab"] * 4, "6")
    assert "Attribute points: 6 left" in app.screen
    assert "Strike damage +5" in app.screen
    assert "attribute points: 18 of 12" in app.press("backspace", "8").screen
    assert on_disk(app.path)["step"] == 1
    assert hero(app.press("enter"), "Vera")["points"] == 18


def test_a_monster_has_neither_points_nor_problems(fight):
    app = fight("tempo", "add Troll strength=12")
    for key in "ei":
        box = app.press(key).screen
        assert ("Strike damage +11" in box, "Attribute points" in box, "! " in box) == (True, False, False)
        app.press("escape")


def test_derived_figures_follow_the_typing(fight):
    app = fight("pentad", "add Mira").press("e", *["tab"] * 10, "9")
    assert "Hit points 4" in app.lines[app.find("Vitality")[1]]
    assert "Hit points 6" in app.press("tab", "2").lines[app.find("Vitality")[1]]
    assert "needs a whole number" in app.press("x").screen
    assert "Sheet of Mira" in app.press("enter").screen


def test_a_draft_is_decided_once_for_each_change(fight, monkeypatch):
    app, decided, real = fight("pentad", PENTAD), [], draft.trial_step
    monkeypatch.setattr(draft, "trial_step", lambda *given: decided.append(given) or real(*given))
    app.press("e", *["tab"] * 4, "9", "tab", "down", "f2", "down")
    assert len(decided) == 1


def test_cells_keep_what_is_typed_and_take_clicks(fight):
    app = (
        fight("pentad", "add Mira").press("e", *"pa", "tab").click("Will").press("2").click("Mind").press("9")
    )
    assert app.lines[app.find("Will")[1]].split()[1:7] == ["Character", "12", "Charisma", "0", "Will", "2"]
    mira = hero(app.press("enter"), "Mira")
    assert (mira["side"], mira["initiative"], mira["skill_slots"]) == ("party", 7, 4)


def test_new_foes_can_be_several_and_hidden(fight):
    app = fight("tempo").press(
        "a",
        *"Imp",
        "enter",
        *["shift+tab"] * 3,
        "space",
        *["shift+tab"] * 4,
        "ctrl+n",
        "shift+tab",
        "2",
        "enter",
    )
    added = on_disk(app.path)["combatants"]
    assert {name: (who["side"], who["hidden"]) for name, who in added.items()} == dict.fromkeys(
        ("Imp 1", "Imp 2"), ("foes", True)
    )
    assert "Sheet of" not in app.screen


def test_enter_leaves_an_untouched_sheet_open_to_be_typed_in(fight):
    app = fight("pentad", "add Mira").press("e", "enter")
    assert "Just type the new value" in app.screen
    assert "Sheet of" not in app.press("escape").screen
    assert on_disk(app.path)["step"] == 1
    assert "Sheet of" not in app.press("e", "tab", "enter", *"33", "enter").screen
    assert on_disk(app.path)["combatants"]["Mira"]["hp"] == 33


def test_weapons_are_added_changed_and_removed_from_the_sheet(fight):
    app = to_row(fight("tempo", "add Vera").press("e", "f2"), "+ weapon")
    app.press("enter", *"long sword", "tab", *"d8", "enter")
    assert "long sword  d8" in app.screen
    app.press("up", "enter", *"d10", "enter")
    assert "long sword  d10" in app.screen
    assert "long sword  d" not in app.press("delete").screen
    assert on_disk(app.path)["step"] == 4


def test_an_entry_saved_as_it_is_stays_as_it_was(fight):
    app = fight(
        "pentad", PENTAD + "weapon Mira horn d4 recharge=3\nadd Orc\nstart\nattack Orc with=horn miss"
    )
    before = app.app.screen.runner.session.state.who(1)
    app.press("k", "e", "f2")
    for row in ("fencing", "melee", "sailing", "bow", "horn", "jerkin", "spark", "rations", "rope"):
        assert "Sheet of Mira" in to_row(app, row).press("enter", "enter").lines[0], row
    assert set(app.app.screen.runner.session.state.who(1).entries) == set(before.entries)


def test_a_hero_is_made_from_start_to_finish_by_keys(fight):
    app = fight("pentad").press("a", *"Old Tom", "enter", "tab", "9", "down", *"15", "tab", "2", "enter")
    app.press("enter", *"melee", "tab", "3", "enter").press("enter", *"dodge", "tab", "1", "enter")
    assert "Skill slots: 3 left" in app.screen
    to_row(app, "+ weapon").press("enter", *"axe", "tab", *"d6", "enter", "escape")
    tom = hero(app, "Old Tom")
    assert (tom["side"], tom["load"], tom["speed"], tom["problems"]) == ("party", 36, 40, [])
    assert list(tom["progress"]) == ["melee", "dodge"]
    assert "axe  d6" in app.press("i").screen


def test_a_new_sheet_needs_a_name_and_counts_points_without_one(fight):
    app = fight("tempo").press("a", "enter", "tab", "3")
    assert "Attribute points: 10 left" in app.screen
    assert "Give it a name." in app.press("enter").screen
    assert on_disk(app.path)["step"] == 0


def test_space_advances_a_skill_uses_an_item_and_repairs_armour(fight):
    app = fight("pentad", PENTAD).press("e", "f2")
    for row in ("melee", "dodge", "rations", "jerkin"):
        to_row(app, row).press("space")
    mira = hero(app, "Mira")
    assert (mira["progress"]["melee"], mira["progress"]["dodge"], mira["items"]["rations"]) == (0, 3, 2)
    assert mira["armour"]["jerkin"]["durability"] == 10


def test_a_typed_change_is_applied_once_before_the_list_is_used(fight):
    app = fight("tempo", TEMPO).press("e", "tab", *"+5", "f2")
    to_row(app, "arrows").press("space", "space", "f2", "enter")
    assert (hero(app, "Ivan")["max_hp"], hero(app, "Ivan")["items"]) == (29, {"arrows": 14})


def test_points_are_awarded_from_the_sheet(fight):
    app = to_row(fight("tempo", TEMPO).press("e", "f2"), "Award").press("enter", "2", "enter")
    assert "Attribute points: 6 left (+2 awarded)" in app.screen


def test_notes_are_added_changed_and_removed(fight):
    app = to_row(fight("plain", "add Bob\nabout Bob tall").press("e", "f2"), "+ note")
    assert hero(app.press("enter", *"[b]shy", "enter"), "Bob")["about"] == "tall\n[b]shy"
    assert hero(to_row(app, "tall").press("enter", *"short", "enter"), "Bob")["about"] == "short\n[b]shy"
    assert hero(app.press("delete"), "Bob")["about"] == "[b]shy"
    assert "│ [b]shy" in app.press("escape", "i").screen


def test_a_sheet_kept_in_the_library_is_found_by_its_name(fight):
    app = fight("tempo", "add Zorn hp=33 wounds=9 hidden\nweapon Zorn whip d4").press("e", "shift+tab")
    to_row(app, "Keep in the library").press("enter").press("enter", "escape", "a", *"zor", "enter")
    assert hero(app, "Zorn 2")["hp"] == 33


def test_a_handout_gets_a_safe_name_and_overwrites_nothing(fight, folder):
    app = fight("tempo", 'add "../Ivan" side=party\nabout @party a werewolf', size=(140, 30))
    app.press("P", "escape").command("damage @party 3").press("P")
    first, second = (folder.path / "handouts" / name for name in ("Ivan.html", "Ivan-2.html"))
    assert "The sheet is written to:" in app.screen
    assert "20/20" in first.read_text("utf-8")
    assert "17/20" in second.read_text("utf-8")
    assert "werewolf" not in second.read_text("utf-8")


def test_a_handout_that_cannot_be_written_says_why(fight, folder):
    app = fight("tempo", TEMPO, size=(200, 30))
    (folder.path / "handouts").write_text("")
    # The path before it is of any length, so the message may wrap anywhere.
    assert {"already", "file"} <= set(app.press("P").screen.split())


def test_an_empty_encounter_says_what_to_press(fight):
    app = fight("plain")
    assert "a  add the party and their foes" in app.screen
    assert "Press a" in app.press("d").screen


def test_the_library_adds_foes_hidden_or_in_reserve(fight):
    app = fight("tempo").press("a", *"gob 2 hidden", "enter", "a", *"wolf reserve", "enter")
    added = on_disk(app.path)["combatants"]
    assert [(who["hidden"], who["reserve"]) for who in added.values()] == [(True, False)] * 2 + [
        (False, True)
    ]


@pytest.mark.parametrize(("typed", "side"), [("al", "allies"), ('"al"', "al"), ("orcs", "orcs")])
def test_the_start_of_a_known_side_means_it_unless_it_is_in_quotes(fight, typed, side):
    app = fight("plain", "add Guard").press("e", "ctrl+u", *typed, "enter")
    assert on_disk(app.path)["combatants"]["Guard"]["side"] == side
