"""The map, as measured and tapped in a browser."""

from itertools import combinations
from math import dist

import pytest

from tests.support import Table, language
from tests.tracker.web.rendered import SMALL_PHONE, flaws_of, overlap, show, visit, words_in
from tracker.session.start import open_example

__all__ = ["show", "visit"]

PARTY = "".join(
    f"add {name} side=party at=0,{y}\n" for y, name in enumerate(("Mira", "Mike", "Ivan", "Olga"))
)
RANK = PARTY + "add Goblin x15 mob at=10\nadd Archer at=150\nstart"
_MARKS = """(map) => Array.from(map.querySelectorAll(".shown .mark"), (mark) => {
  const box = mark.querySelector("rect").getBoundingClientRect(), taps = JSON.parse(map.dataset.taps);
  return {
    names: mark.dataset.pins.split(" ").map((index) => taps[index].who), label: mark.textContent.trim(),
    centre: [box.left + box.width / 2, box.top + box.height / 2],
    box: [box.left, box.top, box.right, box.bottom],
  };
})"""


class Map:
    """The one that a phone shows."""

    def __init__(self, page, within=""):
        self.page, self.element = page, page.locator(f"{within} .map:visible").first
        self.element.evaluate("map => map.scrollIntoView({block: 'center'})")
        page.evaluate("window.taps = []; addEventListener('maptap', (event) => taps.push(event.detail))")

    @property
    def marks(self):
        return self.element.evaluate(_MARKS)

    @property
    def taps(self):
        return self.page.evaluate("taps")

    def mark_of(self, name):
        return next(mark for mark in self.marks if name in mark["names"])

    def tap(self, name):
        mark = self.mark_of(name)
        self.page.touchscreen.tap(*mark["centre"])
        if len(mark["names"]) > 1:
            assert not overlap(mark["box"], self.box_of(".pick"))
            self.element.locator(".pick").get_by_text(name, exact=True).tap()

    def centre_of(self, selector):
        left, top, right, bottom = self.box_of(selector)
        return (left + right) / 2, (top + bottom) / 2

    def box_of(self, selector):
        box = self.element.locator(selector).bounding_box()
        return box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]

    def drag(self, *moves):
        """Each finger goes from one point to another."""
        touch = self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), *(("touchMove", step / 4) for step in range(1, 5))):
            points = [{"x": x + (u - x) * share, "y": y + (v - y) * share} for (x, y), (u, v) in moves]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        # Lifted in motion, a finger would fling the page, and the next tap would only stop that.
        self.page.wait_for_timeout(200)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def places(table):
    return {who.name: who.at for who in table.session.state.combatants.values()}


def test_a_rank_is_drawn_as_a_rank_with_everyone_counted(show, new_table):
    table = new_table("tempo", RANK)
    field, at = Map(show(table).page(device=SMALL_PHONE)), places(table)
    marks = field.marks
    assert sorted(name for mark in marks for name in mark["names"]) == sorted(at)
    archer, ivan = field.mark_of("Archer")["centre"], field.mark_of("Ivan")["centre"]
    metre = (archer[0] - ivan[0]) / 150
    for mark in marks:
        drawn = [(ivan[0] + x * metre, archer[1] - y * metre) for x, y in map(at.get, mark["names"])]
        assert dist(mark["centre"], drawn[0]) < 0.5
        assert max(dist(mark["centre"], one) for one in drawn) < 9
        if "Goblin" in mark["names"][0] and len(drawn) > 1:
            assert mark["label"] == f"×{len(drawn)}"
    assert not any(overlap(one["box"], other["box"]) for one, other in combinations(marks, 2))
    assert flaws_of(field.element) == []


def test_zooming_parts_a_crowd_and_outlasts_a_step(show, new_table):
    shown = show(new_table("tempo", RANK))
    field = Map(shown.page(device=SMALL_PHONE))
    for _ in range(4):
        field.element.get_by_label("Zoom in").tap()
    assert all(len(mark["names"]) == 1 and mark["label"] for mark in field.marks)
    was = field.mark_of("Ivan")["centre"]
    shown.play("place Archer 170")
    field.page.wait_for_selector(".map[data-taps*='170']")
    assert field.mark_of("Ivan")["centre"] == pytest.approx(was, abs=0.5)
    for _ in range(5):
        field.element.get_by_label("Zoom out").tap()
    assert overlap(field.mark_of("Archer")["box"], field.box_of("svg"))


def test_two_fingers_zoom_one_pans_and_a_tap_still_means_the_true_point(show, new_table):
    field = Map(show(new_table("tempo", RANK)).page(device=SMALL_PHONE))
    (x, y), archer = field.mark_of("Ivan")["centre"], field.mark_of("Archer")["centre"]
    field.drag(((x - 8, y), (x - 24, y)), ((x + 8, y), (x + 24, y)))
    field.drag(((x + 60, y), (x + 110, y + 20)))
    assert field.mark_of("Ivan")["centre"] == pytest.approx((x + 50, y + 20), abs=2)
    assert field.taps == []
    metre = 3 * (archer[0] - x) / 150
    field.page.touchscreen.tap(x + 50 + 30 * metre, y + 20 + 6 * metre)
    assert field.taps == [{"who": None, "at": [30, -4]}]


def open_form(page, row):
    page.locator(".row", has_text=row).first.tap()
    page.wait_for_selector("#panel:not(.changing) .map")
    return Map(page, "#panel")


@pytest.mark.parametrize(
    ("example", "hero", "area"), [("tempo-boss", "Olga", "grenade"), ("pentad-boss", "Ilya", "fireball")]
)
def test_a_tap_on_any_token_of_a_boss_fight_aims_at_that_combatant(show, folder, example, hero, area):
    table = Table(open_example(folder, example, language()))
    page, at = show(table).page(hero), places(table)
    field = open_form(page, area)
    seen = [name for mark in field.marks for name in mark["names"] if name]
    assert len(seen) == 20
    assert flaws_of(field.element) == []
    for name in seen:
        field.tap(name)
        page.wait_for_selector("#panel:not(.edited)")
        assert field.taps[-1] == {"who": name, "at": list(at[name])}
        assert page.locator("#panel [name='@aim']").input_value() == name
        caught = [one.split(" (")[0] for one in page.locator("#outlook .caught b").all_inner_texts()]
        # An area spares whoever makes it.
        assert (name in caught) == (name != hero)
        assert dist(field.centre_of(".area"), field.mark_of(name)["centre"]) < 12
    table.session.close()


def test_a_move_shows_the_reach_and_where_it_ends_and_the_zoom_outlasts_a_preview(show, new_table):
    script = "add Ivan side=party init=20 at=0\nadd Orc init=1 at=400\nstart"
    field = open_form(show(new_table("pentad", script)).page("Ivan"), "Move")
    field.element.get_by_label("Zoom in").tap()
    x, y = field.mark_of("Ivan")["centre"]
    field.page.touchscreen.tap(x + 140, y)
    field.page.wait_for_selector("#panel:not(.edited) .aim")
    assert field.centre_of(".aim") == pytest.approx((x + 140, y), abs=2)
    assert field.centre_of(".reach") == pytest.approx((x, y), abs=1)
    assert field.centre_of(".stop") == pytest.approx((field.box_of(".reach")[2], y), abs=4)


def test_like_names_have_unlike_tokens(show, new_table):
    kinds = ("Goblin", "Guard", "Goblin archer", "Gob", "Go")
    foes = "".join(f'add "{kind}" x2 at={10 + 3 * index}\n' for index, kind in enumerate(kinds))
    page = show(new_table("tempo", PARTY + foes + "add G1 at=5\nadd Mi at=3\nstart")).page()
    tokens = page.locator(".card .token:not(.letters)").all_text_contents()
    assert len(set(map(str.lower, tokens))) == 16
    assert {"Mir", "Mik", "Gu1", "GA2"} <= set(tokens)
    assert set(tokens) <= set(page.locator(".map text").all_text_contents())


def test_a_landmarks_name_is_whole_at_the_edge_and_under_a_token(show, new_table):
    names = {
        "Разрушенная сторожевая башня у старого брода": "-40",
        "gate": "10",
        "Wide western wall": "150,30",
    }
    landmarks = "".join(f'landmark "{name}" {at}\n' for name, at in names.items())
    field = Map(show(new_table("tempo", landmarks + RANK)).page(device=SMALL_PHONE))
    words, marks = words_in(field.element.locator("svg")), field.marks
    assert " ".join(names) in " ".join(word["text"] for word in words)
    assert flaws_of(field.element) == []
    named = [word for word in words if word["text"] in " ".join(names).split()]
    assert not any(overlap(word["box"], mark["box"]) for word in named for mark in marks)
