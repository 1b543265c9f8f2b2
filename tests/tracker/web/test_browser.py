"""The real program, a real browser, and the save."""

import time

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser import CHROMIUM, PHONE, TELEVISION, chromium, hosting
from tests.support import DUEL, on_disk

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="Chromium is not on PATH, so no page was tried in a browser"
)
F2 = "\x1bOQ"
expect.set_options(timeout=30_000)


def test_a_turn_is_played_from_a_phone_to_the_save(new_table):
    table = new_table("tempo", DUEL + "place Ivan 0\nplace Orc 1\nplace g1 0,1\nplace g2 9")
    table.session.close()
    with hosting("open", table.path) as (terminal, addresses), chromium() as visit:
        phone, television = visit(addresses["Ivan"], PHONE), visit(addresses["The table"], TELEVISION)
        expect(phone.locator("#banner")).to_contain_text("Your turn!")
        phone.locator("[data-target='Goblin 1']").tap()
        expect(phone.locator("[aria-pressed=true]")).to_contain_text("Goblin 1")
        phone.locator("summary", has_text="Quick strike").tap()
        phone.locator("[open] [name=roll]").fill("7")

        # What is half typed outlives a change of the page.
        terminal.send(":damage Ivan 2\r")
        expect(phone.locator("#vitals")).to_contain_text("18/20")
        phone.locator("[open] [name=dmg]").fill("4")
        phone.locator("[open] .main").tap()
        expect(phone.locator("#request")).to_contain_text("Your d10: 7")
        terminal.wait_for("Ivan asks")
        terminal.send(F2)
        expect(television.locator(".log")).to_contain_text("Ivan strikes Goblin 1")
        assert on_disk(table.path)["combatants"]["Goblin 1"]["hp"] < 7

        expect(phone.locator("#request")).to_have_count(0)
        terminal.send(":damage g1 7\r")
        expect(phone.locator("[aria-pressed=true]")).to_contain_text("Orc")

        # The second half of a double tap falls on "Take it back".
        end = phone.get_by_text("End my turn")
        end.tap(trial=True)
        box = end.bounding_box()
        phone.clock.install()
        phone.clock.pause_at(time.time() + 1)
        for _ in range(2):
            phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            terminal.wait_for("Ivan asks: next")
            expect(phone.locator("#request")).to_be_visible()
        phone.clock.resume()
        terminal.send(F2)
        expect(phone.locator("#banner")).to_contain_text("Orc's turn")
        assert on_disk(table.path)["turn"] == "Orc"

        # A page that has lost the server catches up by itself.
        terminal.send("Ws")
        expect(phone.locator("#toast")).to_contain_text("No connection")
        terminal.send("nW")
        expect(phone.locator("#banner")).to_contain_text("Goblin 2's turn")
        expect(phone.locator("#toast")).to_be_hidden()

        # A new key for the table takes the fight off the old page.
        terminal.send("r\r")
        expect(television.locator("#toast")).to_contain_text("This address opens nothing")
        expect(television.locator("main")).to_be_empty()

        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        assert phone.complaints == television.complaints == []
