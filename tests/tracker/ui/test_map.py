"""The map, its drawing, and the dialog that sets the field up."""

import random

import pytest
from textual.events import MouseDown, MouseMove, MouseUp

from rules.core.model.entries import Landmark
from rules.core.protocol.system import METRES
from tests.support import on_disk, tr
from tracker.ui.battlefield.drawing import FOE, HERO, MapScene, Marker, draw_field
from tracker.ui.lines import width_of

SIDES = """
    add Ivan side=party speed=8
    add Olga side=party speed=9
    add Orc x2 speed=12
    weapon Ivan bomb d1+2 cost=2 radius=2
"""
FIELD = f"{SIDES}\nplace Ivan 0\nplace Olga 0,4\nplace o1 12\nplace o2 12,-4\nlandmark well -6\nstart"


def drawn(markers, width=60, height=9, **options):
    lines = draw_field(tr, MapScene(METRES, markers, **options), width, height)
    return "\n".join("".join(text for text, _ in line) for line in lines)


def place_of(app, name):
    return on_disk(app.path)["combatants"][name]["at"]


def test_the_drawing_needs_no_colour():
    picture = drawn(
        [
            Marker("Ivan", (0, 0), HERO, active=True),
            Marker("Olga", (0, 4), HERO, caught=True),
            Marker("Orc", (9, 4), FOE, down=True),
            *(Marker(f"Rat {number}", (12, 0), FOE) for number in (1, 2, 3)),
        ]
    )
    assert [one for one in ("[●] Ivan", "●! Olga", "× Orc", "▲3 Rat 1, 2 +1") if one not in picture] == []
    assert drawn([]) == ""


def test_those_drawn_as_one_keep_their_sides_of_it_and_only_the_caught_are_marked():
    far = Marker("Archer", (200, 0), FOE)
    melee = [Marker("Ivan", (0, 0), HERO, caught=True), Marker("Orc", (2, 0), FOE, active=True)]
    assert "●![▲]" in drawn([*melee, far])


def test_the_drawing_is_to_scale_with_cells_twice_as_tall_as_wide():
    lines = drawn([Marker("A", (0, 0), HERO), Marker("B", (5, 0), FOE), Marker("C", (0, 5), FOE)], 40, 7)
    lines = lines.splitlines()
    rows = [row for row, line in enumerate(lines) if "A" in line or "C" in line]
    across = lines[rows[1]].index("▲") - lines[rows[1]].index("●")
    assert (across, rows[1] - rows[0]) == (10, 5)
    assert lines[-1].startswith("├───┤ 2 m")


@pytest.mark.parametrize("seed", range(20))
def test_everyone_is_counted_and_nothing_spills(seed):
    rng = random.Random(seed)
    spread, width, height = rng.choice([2, 40, 100_000]), rng.randint(20, 130), rng.randint(2, 30)

    def point():
        return rng.randint(-spread, spread), rng.randint(-spread, spread)

    markers = [
        Marker("名前" * rng.randint(1, 9), point(), FOE, not one) for one in range(rng.randint(1, 200))
    ]
    scene = MapScene(METRES, markers, [Landmark("well", point())], 10, (point(), 5))
    lines = draw_field(tr, scene, width, height)
    tokens = [text.strip("[]") for line in lines[:-1] for text, _ in line if "▲" in text]
    assert sum(int(token[1:] or 1) for token in tokens) == len(markers)
    assert len(lines) == height
    assert max(map(width_of, lines)) <= width


def test_setting_up_is_one_dialog_and_one_undo(fight, language, expect_screen):
    app = fight("tempo", SIDES, language=language).press("m", "3", "0", "up", "up")
    expect_screen(app, "deploy")
    app.press("enter")
    assert [place_of(app, name) for name in ("Ivan", "Orc 1", "Orc 2")] == [[0, 0], [30, 0], [-30, 0]]
    app.press("u")
    assert place_of(app, "Ivan") is None


def test_a_bad_distance_stays_to_be_mended_and_its_unit_may_be_typed(fight):
    app = fight("tempo", SIDES).press("m", *"far", "enter")
    assert "needs a whole number" in app.screen
    app.press(*["backspace"] * 3, *"7 m", "enter")
    assert place_of(app, "Orc 1") == [7, 0]


def test_each_can_be_placed_by_hand_in_turn(fight):
    app = fight("tempo", SIDES).press("m", "escape", "p", "enter", "right", "right", "enter")
    ivan, olga = place_of(app, "Ivan"), place_of(app, "Olga")
    assert olga[0] > ivan[0]
    assert "no place yet: Orc 1, Orc 2" in app.screen


def test_a_move_is_shown_with_its_cost_before_it_is_made(fight, language, expect_screen):
    app = fight("tempo", FIELD, language=language).press("m", "m")
    expect_screen(app, "map-move")
    assert place_of(app, "Ivan") == [0, 0]
    assert place_of(app.press("enter"), "Ivan") == [8, 0]


def test_the_cheapest_move_that_gets_there_is_chosen_and_a_refusal_is_shown(fight):
    app = fight("tempo", FIELD).press("m", "shift+tab", "shift+tab", "right")
    assert "Step · 1 m · costs 4" in app.screen
    app.press("enter", "right", "enter", "right")
    assert place_of(app, "Ivan") == [2, 0]
    assert "left" in app.lines[-4]
    assert place_of(app.press("enter"), "Ivan") == [2, 0]


@pytest.mark.parametrize(
    ("keys", "place"), [("W", [0, 5]), ("S", [0, -5]), ("A", [-5, 0]), ("D", [5, 0]), ("Ц", [0, 5])]
)
def test_a_long_step_needs_no_shifted_arrow(fight, keys, place):
    app = fight("tempo", "add Ivan side=party\nplace Ivan 0").press("m", keys, "enter")
    assert place_of(app, "Ivan") == place


def test_a_move_that_leads_nowhere_is_not_paid_for(fight):
    app = fight("tempo", f"{FIELD}\nplace o1 1").press("m", "m", "enter")
    assert "Ivan is already there." in app.screen
    assert "can move 8 m" in app.screen


def test_one_moves_to_a_landmark_or_away_from_a_foe(fight):
    app = fight("tempo", FIELD).press("m", "m", "tab", "tab", "enter")
    assert place_of(app, "Ivan") == [-6, 0]
    assert place_of(app.press("u", "m", "m", "enter"), "Ivan") == [-8, 0]


def test_an_area_shows_whom_it_catches_friends_included(fight, language, expect_screen):
    app = fight("tempo", f"{FIELD}\nplace Olga 11,1\nrule difficulty 1", language=language).press("m", "a")
    expect_screen(app, "map-area")
    app.press("enter")
    assert [who["hp"] for who in on_disk(app.path)["combatants"].values()] == [20, 17, 17, 20]


def test_a_cue_that_comes_due_is_shown_on_the_map(fight):
    app = fight("tempo", f"{FIELD}\ncue Thunder who=Olga").press("m", "n", "n")
    assert "⚑ Olga: Thunder" in app.screen


def test_a_landmark_is_named_and_taken_off(fight):
    app = fight("tempo", FIELD).press("m", "l", "up", "up", "up", "enter", "5", "enter")
    assert "would be read as a place" in app.screen
    assert "◇ old oak" in app.press(*"old oak", "enter").screen
    assert "◇ well" not in app.press("l").click("well").press("x").screen


def test_the_mouse_selects_drags_and_moves(fight):
    app = fight("tempo", FIELD).press("m")
    assert "Orc 2 20/20" in app.click("Orc 2").screen
    well = app.find("well")
    app.click("●] Ivan").click(well)
    assert place_of(app, "Ivan") == [0, 0]
    assert place_of(app.click(well), "Ivan") == [-6, 0]
    app.click("Orc 2").press("space")
    olga, orc = app.find("Olga"), app.find("Orc 1")
    for kind, (x, y) in ((MouseDown, olga), (MouseMove, (40, 9)), (MouseMove, orc), (MouseUp, orc)):
        app.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    assert place_of(app.settle(), "Olga") == [11.1, 0.3]


def test_plain_rules_have_no_move_to_pay_for(fight):
    app = fight("plain", "add Ada side=party init=9 at=0\nadd Orc at=60\nstart").press(
        "m", "m", "tab", "enter"
    )
    assert place_of(app, "Ada") == [55, 0]


@pytest.mark.parametrize("script", ["", "add Ivan side=party", FIELD])
def test_no_key_breaks_the_map(fight, script):
    app, rng = fight("tempo", script).press("m"), random.Random(1)
    keys = ["left", "shift+up", "tab", "enter", "space", *"mpalxnuU+-0"]
    app.press(*rng.choices(keys, k=120)).resize(20, 6).press("+", "left").resize(80, 24)
    assert app.press("escape", "escape", "escape").app.return_code is None


def test_a_landmark_is_still_marked_as_hidden_once_its_hide_is_undone(fight):
    app = fight("tempo", "add Ann side=party at=0\nadd Orc at=20\nlandmark pit 10,3\nstart\nhide pit")
    assert "pit (hidden)" in app.press("u", "m").screen
