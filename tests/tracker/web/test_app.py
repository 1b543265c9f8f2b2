"""The game master's side: starting, the dialog, requests and dice."""

import re
import socket
import subprocess
import sys

import pytest

from tests.support import DUEL, on_disk
from tests.tracker.web.client import Client
from tracker.storage.settings import load_settings, settings_path
from tracker.ui.phones import dialog
from tracker.web.server import Server
from tracker.web.site import Site

LONGEST_ADDRESS = "http://192.168.100.200:8420/" + "k7m2xq9p4t" * 2
DODGING = """
    add Ivan side=party init=1 hp=30
    add Orc init=9
    skill Ivan dodge 2
    rule dice party
    start
"""


def client_shown(app):
    return Client("http://" + re.search(r"127\.0\.0\.1:\d+/\w+", app.screen)[0], app.run)


def phone_of_ivan(app):
    ivan = client_shown(app.press("W", "j"))
    app.press("escape")
    return ivan


@pytest.fixture
def asked(fight):
    """The app, and Ivan's phone, which has asked to strike."""
    app = fight("tempo", DUEL)
    ivan = phone_of_ivan(app)
    ivan.act("strike", who="Orc", roll="7", dmg="4")
    return app.wait_for("Ivan asks"), ivan


def test_nothing_of_the_server_is_imported_until_it_is_asked_for():
    script = "import sys, tracker.cli, tracker.ui.launch, tracker.ui.screens.fight; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not re.search(r"aiohttp|jinja2|segno|tracker\.web", loaded)


def test_the_header_shows_while_the_server_listens(fight):
    app = fight("tempo", DUEL)
    assert "☎" not in app.screen
    table = client_shown(app.press("W"))
    page = table.open_page()
    app.wait_for("● open").press("escape").wait_for("☎ on, 1 open")
    app.press("n")
    page.wait_for("Orc's turn")
    assert "☎" not in app.press("W", "s").screen
    page.wait_until_closed()
    assert app.app.phones is None
    assert client_shown(app.press("W")).get().status == 200


def test_a_request_for_an_area_shows_whom_it_reaches_and_its_odds(fight):
    script = (
        "add Ivan side=party init=9 at=0\nadd Rat x3 init=1 at=30\nweapon Ivan bomb d6 ranged radius=9\nstart"
    )
    app = fight("pentad", script)
    phone_of_ivan(app).act("attack", who="Rat 1", roll="?", dmg="?")
    heading, outcome = app.wait_for("Ivan asks").lines[:2]
    assert "It reaches: Rat ×3" in heading
    assert "=?" not in heading
    assert "%" in outcome


def test_the_board_is_painted_before_any_page_is_made(fight, monkeypatch):
    app, order, make_page = fight("tempo", DUEL), [], Site.page
    page = phone_of_ivan(app).open_page()
    app.wait_for("1 open").settle(0.1)
    monkeypatch.setattr(app.app, "post_display_hook", lambda: order.append("board"))
    monkeypatch.setattr(Site, "page", lambda *given: order.append("page") or make_page(*given))
    app.press("n")
    page.wait_for("Orc's turn")
    assert (order[0], order[-1]) == ("board", "page")


def test_the_help_has_the_keys_for_a_request(fight):
    assert re.search(r"F2 Ctrl\+G +Accept it", fight("tempo", DUEL).resize(140, 60).press("?").screen)


def test_the_dialog(fight, expect_screen, language, monkeypatch):
    monkeypatch.setattr(Server, "address", lambda *_: LONGEST_ADDRESS)
    app = fight("tempo", DUEL + "add Olga side=party\nadd Traitor side=party hidden", language=language)
    expect_screen(app.press("W", "j"), "phones")


@pytest.mark.parametrize("unseen", ["hidden", "reserve", "hidden reserve"])
def test_the_dialog_names_no_hero_before_the_players_see_it(fight, unseen):
    app = fight("tempo", f"add Ivan side=party\nadd Prisoner side=party {unseen}").press("W")
    assert not any("Prisoner" in app.press("j").screen for _ in range(3))
    app.press("escape").command("reveal Prisoner", *["enter Prisoner"] * ("reserve" in unseen))
    assert "Prisoner" in app.press("W").screen


@pytest.mark.parametrize("colourless", ["", "1"])
def test_the_dialog_hides_the_board_in_a_large_window(fight, monkeypatch, colourless):
    monkeypatch.setenv("NO_COLOR", colourless)
    assert "Orc" not in fight("tempo", DUEL, size=(140, 45)).press("W").screen


def test_a_key_is_replaced_only_after_a_warning(fight):
    app = fight("tempo", DUEL)
    old = client_shown(app.press("W"))
    app.press("r", "escape")
    assert old.get().status == 200
    assert client_shown(app.press("r", "enter")).get().status == 200
    assert old.get().status == 403


def test_the_server_can_move_to_another_address(fight, monkeypatch):
    monkeypatch.setattr(dialog, "hosts_for_phones", lambda: ["localhost", "127.0.0.1"])
    app = fight("tempo", DUEL).press("W")
    assert "localhost:" in app.screen
    assert "Ivan's turn" in client_shown(app.press("n")).words


def test_keys_that_cannot_be_kept_start_nothing(fight, tmp_path):
    (tmp_path / "keys").write_text("a file in the folder's place")
    app = fight("tempo", DUEL).press("W")
    assert "keys" in app.screen
    assert app.app.phones is None


def test_a_port_that_is_taken_or_mistyped_is_named(fight, monkeypatch):
    app = fight("tempo", DUEL)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port, told in ((taken.getsockname()[1], "is taken"), ("web", "TRACKER_PORT is")):
            monkeypatch.setenv("TRACKER_PORT", str(port))
            assert told in app.press("W").screen
            assert app.app.phones is None


def test_the_pages_follow_the_game_master_home_and_back(fight):
    app = fight("tempo", DUEL)
    ivan = phone_of_ivan(app)
    page = ivan.open_page()
    assert "☎ on" in app.press("H").screen
    page.wait_for("Waiting for the game master")
    app.press("enter")
    page.wait_for("Your turn!")
    ivan.act("next")
    assert "Orc's turn" in app.wait_for("Ivan asks").press("f2").screen
    assert on_disk(app.path)["turn"] == "Orc"


def test_a_request_on_the_screen(fight, expect_screen, language):
    app = fight("tempo", DUEL, language=language)
    phone_of_ivan(app).act("strike", who="Orc", roll="7")
    expect_screen(app.press(":", *"cond g").wait_for("F2"), "request")


@pytest.mark.parametrize("key", ["f2", "ctrl+g"])
def test_accepting_makes_an_ordinary_step_and_keeps_the_typed_line(asked, key):
    app, ivan = asked
    app.press(":", *"damage g1 ", key, "3", "enter")
    state = on_disk(app.path)["combatants"]
    assert (state["Orc"]["hp"], state["Goblin 1"]["hp"]) == (10, 4)
    assert "Ivan asks" not in app.screen
    assert "Ivan strikes Orc" in ivan.words
    assert ivan.card.startswith("Done")
    assert on_disk(app.press("u", "u").path)["combatants"]["Orc"]["hp"] == 15


def test_declining_tells_the_phone(asked):
    app, ivan = asked
    assert "Ivan asks" not in app.press("f4").screen
    assert "The game master has declined that." in ivan.words
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 15


def test_changing_opens_a_form_which_can_be_cancelled(asked):
    app, ivan = asked
    app.press(":", *"note a trap", "f3", "escape")
    assert "Ivan asks" in app.screen
    app.press("f3", "enter").settle(0.05)
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 10
    assert "note a trap" in app.screen
    assert "not done" not in ivan.words


def test_a_key_never_accepts_a_request_that_was_not_shown(asked, monkeypatch):
    app, ivan = asked
    monkeypatch.setattr(app.app.phones.site, "on_news", lambda: None)
    app.settle(0.1)
    ivan.post("withdraw", {})
    ivan.act("next")
    assert "taken back" in app.press("f2").screen
    assert on_disk(app.path)["turn"] == "Ivan"


def test_the_setting_lets_actions_through_but_not_beneath_a_dialog(fight):
    app = fight("tempo", DUEL)
    ivan = client_shown(app.press("W", "j", "a"))
    assert load_settings(settings_path(None)).requests == "accept"
    ivan.act("next")
    assert on_disk(app.settle(0.1).path)["turn"] == "Ivan"
    app.press("escape").wait_for("step 7")
    assert on_disk(app.path)["turn"] == "Orc"


def test_the_phone_can_give_the_die_that_the_tracker_asks_for(fight):
    app = fight("pentad", DODGING)
    ivan = phone_of_ivan(app)
    page = ivan.open_page()
    assert "the phone is asking too" in app.command("attack Ivan roll=2").screen
    page.wait_for("to defend")
    assert ivan.answer("99").status == 409
    assert ivan.answer("3").status == 202
    app.wait_for("3 (typed)")
    assert "Your roll" not in app.screen


def test_the_first_answer_counts(fight):
    app = fight("pentad", DODGING)
    ivan = phone_of_ivan(app)
    app.command("attack Ivan roll=2")
    question = ivan.question
    app.press("3", "enter")
    assert ivan.post("die", {"question": question, "faces": "1"}).body == "That die has been given already."
    assert "3 (typed)" in app.screen


def test_a_cancelled_die_leaves_the_phone(fight):
    app = fight("pentad", DODGING)
    page = phone_of_ivan(app).open_page()
    app.command("attack Ivan roll=2")
    page.wait_for("to defend")
    app.press("escape")
    assert "to defend" not in page.next()


def test_the_die_of_a_secret_condition_is_not_asked_of_the_phone(fight):
    app = fight("pentad", DODGING + "cond Ivan cursed dot=d4 secret")
    ivan = phone_of_ivan(app)
    assert "Ivan rolls d4" in app.press("n").screen
    assert ivan.question is None


def test_a_form_says_that_its_request_was_taken_back_and_does_not_do_it(asked):
    app, ivan = asked
    app.press("f3")
    ivan.post("withdraw", {})
    assert "taken back" in app.wait_for("taken back").press("enter").screen
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 15


def test_taking_back_while_the_game_master_is_asked_for_a_die_is_too_late(fight):
    app = fight("tempo", DUEL + "rule dice all")
    ivan = phone_of_ivan(app)
    ivan.act("strike", "Orc", dmg="4")
    app.wait_for("Ivan asks").press("f2")
    ivan.post("withdraw", {})
    app.press("7", "enter")
    assert ivan.card.startswith("Too late")


def test_each_die_against_a_mob_says_whose_attack_it_is_for_and_how_the_last_went(fight):
    rats = "add Rat x3 mob init=9\nweapon Rat* teeth 3"
    app = fight("pentad", DODGING.replace("add Orc init=9", rats))
    ivan = phone_of_ivan(app)
    app.command("each attack Ivan roll=2,2,2")
    assert "Rat 1 → Ivan: attack · 1 of 3 Roll d6 to defend" in ivan.words
    ivan.answer("5")
    app.wait_for("roll 2")
    assert "Before that: Rat 1 → Ivan: attack · miss Rat 2 → Ivan: attack · 2 of 3 Roll" in ivan.words


@pytest.mark.parametrize("key", ["f2", "f4"])
def test_the_game_master_is_told_of_another_fights_pages_and_can_let_them_in(fight, new_table, key):
    other = Site()
    other.play(new_table("tempo", DUEL).session)
    other_key, app = other.key_of(other.table), fight("tempo", DUEL)
    table = client_shown(app.press("W"))
    page = table.with_key(other_key).open_page()
    page.wait_for("Waiting for the game master")
    app.press("escape").wait_for("Pages of another fight are waiting: The table").press(key).settle(0.1)
    assert "another fight" not in app.screen
    assert "Ivan" not in table.with_key(other_key).words
    if key == "f2":
        page.next()
        assert f'data-moved-to="{table.address.path[1:]}"' in page.pages[-1]


@pytest.fixture
def reacting(fight):
    """The app, and Ivan's phone, which has taken an offer that a secret step had ended."""
    script = """
        add Ivan side=party init=1 at=0
        add Orc hp=30 init=9 at=5
        add Spy hidden init=0
        weapon Ivan axe d6
        start
        move to=30
        cond Spy calm
    """
    app = fight("d20", script)
    ivan = phone_of_ivan(app)
    ivan.act("do opportunity", "Orc", roll="15", dmg="4")
    return app.wait_for("Ivan asks"), ivan


@pytest.mark.parametrize("keys", [["f2"], ["f3", "enter"]])
def test_an_offer_that_a_secret_step_ended_can_still_be_played(reacting, keys):
    app, ivan = reacting
    app.press(*keys).settle(0.1)
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 26
    assert "Ivan asks" not in app.screen
    assert "Done" in ivan.card
    assert not any(words in ivan.words for words in ("You can react", "force", "changed it"))


def test_an_offer_that_a_secret_has_made_impossible_is_not_forced(reacting):
    app, ivan = reacting
    app.press(":", *"cond Ivan stunned secret", "enter").settle(0.1).press("f2")
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 30
    app.press("f4")
    assert "declined" in ivan.card
