"""Adding combatants and editing their sheets."""

from tests.support import on_disk


def test_points_and_problems_follow_the_typing(fight):
    app = fight("tempo", "add Vera side=party").press("e", *["tab"] * 4, "6")
    assert "Attribute points left 6" in app.screen
    assert "attribute points: 18 of 12" in app.press("backspace", "8").screen
    assert on_disk(app.path)["step"] == 1
    app.press("enter")
    assert on_disk(app.path)["combatants"]["Vera"]["points"] == 18


def test_derived_figures_follow_the_typing(fight):
    app = fight("pentad", "add Mira").press("e", *["tab"] * 10, "9")
    assert "HP 4/4" in app.screen
    assert "HP 6/6" in app.press("tab", "2").screen
    assert "needs a whole number" in app.press("x").screen


def test_closing_an_untouched_sheet_makes_no_step(fight):
    app = fight("pentad", "add Mira").press("e", "enter")
    assert on_disk(app.path)["step"] == 1
    assert "Sheet of" not in app.screen


def test_weapons_are_added_changed_and_removed_from_the_sheet(fight):
    app = fight("tempo", "add Vera").press("e", "f2", "down", "enter", *"long sword", "tab", *"d8", "enter")
    assert "long sword d8" in app.screen
    app.press("up", "enter", *"d10", "enter")
    assert "long sword d10" in app.screen
    assert "long sword" not in app.press("delete").screen
    assert on_disk(app.path)["step"] == 4


def test_a_new_name_makes_a_new_party_member(fight):
    app = fight("tempo").press("a", *"Old Tom", "enter", *["tab"] * 3, *"31", "enter")
    assert "+ weapon" in app.screen
    tom = on_disk(app.path)["combatants"]["Old Tom"]
    assert (tom["side"], tom["max_hp"]) == ("party", 31)


def test_a_sheet_kept_in_the_library_is_found_by_its_name(fight):
    app = fight("tempo", "add Zorn hp=33 wounds=9 hidden\nweapon Zorn whip d4").press("e", "shift+tab")
    app.click("Keep in the library").press("enter", "escape", "a", *"zor")
    assert "Zorn  HP 33  whip d4" in app.screen
    app.press("enter")
    assert on_disk(app.path)["combatants"]["Zorn 2"]["hp"] == 33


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
