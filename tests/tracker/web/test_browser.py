"""The real program, a real browser, and the save."""

import signal
from contextlib import contextmanager

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser import CHROMIUM, PHONE, TELEVISION, chromium, hosting
from tests.support import DUEL, on_disk
from tests.tracker.web.test_map import Map

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="Chromium is not on PATH, so no page was tried in a browser"
)
F2, F4 = "\x1bOQ", "\x1bOS"
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
FIELD = DUEL + "place Ivan 0\nplace Orc 1\nplace g1 0,1\nplace g2 9\nweapon Ivan grenade d6 ranged radius=2"
expect.set_options(timeout=30_000)


@contextmanager
def playing(table):
    """The game master's terminal, Ivan's phone, and a function that opens a page by its name."""
    table.session.close()
    with hosting("open", table.path) as (terminal, addresses), chromium() as visit:
        phone = visit(addresses["Ivan"], SMALL_PHONE)
        yield terminal, phone, lambda name: visit(addresses[name], TELEVISION)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        assert phone.complaints == []


def choose(phone, row):
    phone.locator(".row", has_text=row).first.tap()
    expect(phone.locator("#form-foot")).to_be_visible()


def set_hidden(page, is_hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def test_a_turn_is_played_from_a_phone_to_the_save(new_table):
    table = new_table("tempo", FIELD)
    with playing(table) as (terminal, phone, visit):
        television = visit("The table")
        phone.locator("[data-target='Goblin 1']").tap()
        choose(phone, "Quick strike, axe → Goblin 1")
        phone.locator("[name=roll]").fill("7")

        # What is half typed outlives a change of the page.
        terminal.send(":damage Ivan 2\r")
        expect(phone.locator("#vitals")).to_contain_text("18/20")
        phone.locator("[name=dmg]").fill("4")
        phone.locator("#panel .main").tap()
        expect(phone.locator("#request")).to_contain_text("Your d10: 7")
        terminal.wait_for("Ivan asks")
        taking_back = phone.locator(".withdraw").bounding_box()
        terminal.send(F2)
        expect(television.locator("main")).to_contain_text("Ivan strikes Goblin 1")
        assert on_disk(table.path)["combatants"]["Goblin 1"]["hp"] < 7

        # No button takes the place of "Take it back".
        expect(phone.locator("#request h2")).to_have_text("Done")
        phone.locator("#request button").tap(trial=True)
        middle = [taking_back["x"] + taking_back["width"] / 2, taking_back["y"] + taking_back["height"] / 2]
        assert phone.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button')", middle) is None

        phone.locator("#request button").tap()
        choose(phone, "End my turn")
        expect(phone.locator("#outlook")).to_contain_text("You still have: Speed 4 of 8")
        phone.get_by_text("Send anyway").tap()
        terminal.wait_for("Ivan asks: next")
        terminal.send(F2)
        expect(phone.locator("#banner")).to_contain_text("Orc's turn")

        # A new key for the table takes the fight off the old page.
        terminal.send("Wr\r")
        expect(television.locator("#toast")).to_contain_text("This address opens nothing")
        expect(television.locator("main")).to_be_empty()
        assert television.complaints == []


def test_a_preview_follows_the_aim_and_the_fight_and_is_what_is_sent(new_table):
    with playing(new_table("tempo", FIELD)) as (terminal, phone, _):
        outlook = phone.locator("#outlook")
        choose(phone, "Shot, grenade")
        phone.locator("[name='@aim']").fill("5, -5")
        expect(outlook).to_have_text("It catches nobody that you can see.")
        terminal.send(":place Orc 5,-4\r")
        expect(outlook).to_have_text("It reaches: Orc")
        Map(phone, "#panel").tap("Goblin 2")
        expect(outlook).to_have_text("It reaches: Goblin 2")
        phone.locator(".back").tap()
        choose(phone, "Shot, grenade → Goblin 2")
        expect(outlook).to_have_text("It reaches: Goblin 2")
        phone.get_by_text("Roll for me").tap()
        terminal.wait_for("Goblin 2")
        expect(phone.locator("#request p").first).to_have_text("Shot, grenade → Goblin 2 · Goblin 2")


def test_an_area_off_the_field_takes_a_list_and_luck_a_choice(new_table):
    with playing(new_table("tempo", DUEL + "weapon Ivan grenade d6 ranged radius=2")) as (terminal, phone, _):
        choose(phone, "Shot, grenade → Goblin 1")
        phone.get_by_label("Goblin 2").check()
        expect(phone.locator("#outlook")).to_have_text("It reaches: Goblin 1, Goblin 2")
        phone.locator(".back").tap()
        choose(phone, "Spend Luck")
        expect(phone.locator("#panel .main")).to_be_disabled()
        phone.get_by_label("+2 to your next roll").check()
        phone.locator("#panel .main").tap()
        terminal.wait_for("Ivan asks: luck bonus")


def test_the_end_of_a_request_is_shown_on_any_tab_until_it_is_seen(new_table):
    with playing(new_table("tempo", FIELD)) as (terminal, phone, _):
        card = phone.locator("#request")
        choose(phone, "Strike")
        phone.locator("#panel .main").tap()
        phone.locator("#tabs [data-tab=sheet]").tap()
        terminal.wait_for("Ivan asks")
        terminal.send(F4)
        expect(card).to_contain_text("declined")
        phone.reload()
        card.get_by_text("OK").tap()
        phone.reload()
        expect(card).to_be_hidden()

        choose(phone, "Strike")
        phone.locator("#panel .main").tap()
        expect(card.locator(".withdraw")).to_be_visible()
        terminal.wait_for("Ivan asks")
        terminal.send("Ws")
        expect(phone.locator("#toast")).to_contain_text("No connection")
        terminal.send("nWq")
        expect(card).to_contain_text("no longer waiting")
        expect(card).to_contain_text("Strike, axe")
        expect(phone.locator("#toast")).to_be_hidden()
        expect(phone.locator("#banner")).to_contain_text("Orc's turn")


def test_a_hidden_page_lets_go_and_comes_back_to_its_heros_news(new_table):
    with playing(new_table("tempo", FIELD + "\ndamage Ivan 1")) as (terminal, phone, _):
        terminal.wait_for("1 open")
        set_hidden(phone, True)
        terminal.wait_for("0 open")
        terminal.send(":damage Ivan 2\r:damage Orc 3\r")
        terminal.wait_for("12/15")
        set_hidden(phone, False)
        expect(phone.locator("#news li:visible")).to_have_text(["Ivan takes 2: HP 19 → 17"])


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Only POSIX can suspend a program")
def test_a_silent_server_is_noticed_and_a_failed_send_is_told(new_table):
    with playing(new_table("tempo", FIELD)) as (terminal, phone, visit):
        choose(phone, "Strike")
        phone.route("**/act", lambda route: route.abort())
        phone.locator("#panel .main").tap()
        expect(phone.locator("#toast")).to_have_text("No answer from the tracker. Trying again…")
        expect(phone.locator("#toast")).to_contain_text("You can send it again")

        television = visit("The table")
        television.clock.install()
        television.reload()
        terminal.send(":damage Ivan 2\r")
        expect(television.locator("main")).to_contain_text("18/20")
        terminal.process.send_signal(signal.SIGSTOP)
        try:
            television.clock.fast_forward(25_000)
            assert "No connection" in television.locator("#toast").inner_text()
            assert television.evaluate("parseFloat(getComputedStyle(toast).fontSize)") > 40
        finally:
            terminal.process.send_signal(signal.SIGCONT)
        expect(television.locator("#toast")).to_be_hidden()


def test_earlier_rounds_are_read_and_a_die_is_given_from_the_phone(new_table):
    past = "".join(f"act shouts{number} free\n" for number in range(40))
    with playing(new_table("tempo", DUEL + past + "rule dice party")) as (terminal, phone, _):
        phone.locator("#tabs [data-tab=fight]").tap()
        phone.get_by_text("Earlier…").tap()
        expect(phone.locator("#panel")).to_contain_text("shouts0")
        phone.locator(".back").tap()
        terminal.send(":strike Orc dmg=4\r")
        phone.locator(".die [name=faces]").fill("7")
        phone.locator(".die .main").tap()
        terminal.wait_for("10/15")
