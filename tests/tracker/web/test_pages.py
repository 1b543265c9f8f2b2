"""What the pages show, and when they are sent."""

import re

import pytest

from tests.support import DUEL, TRACKER
from tests.terminal import PseudoTerminal
from tests.tracker.web.client import Client
from tracker.web.server import language_asked

FIELD = "place Ivan 0\nplace Orc 5\nplace g* 12,3\nlandmark gate 20\n"


def test_the_table_sees_the_lane_the_map_the_partys_health_and_the_log(serve, new_table):
    table = serve(new_table("tempo", DUEL + FIELD + "damage Ivan 3\ndamage Orc 4")).client()
    words = table.words
    assert "Round 1 Ivan Orc Goblin 1 Goblin 2" in words
    assert "Ivan 17/20" in words
    assert "gate" in words
    assert "a square is 5 m" in words
    assert "Orc wounded" in words
    assert "11/15" not in table.get().body


def test_a_hero_sees_how_soon_its_turn_comes(serve, new_table):
    served = serve(new_table("tempo", DUEL))
    page = served.client("Ivan").open_page()
    page.wait_for("Your turn!")
    for told in ("3 turns before yours", "2 turns before yours", "You are next", "Your turn!"):
        served.table.play("next")
        assert told in page.next()


def test_a_mobs_turns_count_as_one_before_a_heros(serve, new_table):
    script = "add Ivan side=party init=1\nadd Orc init=9\nadd Rat x5 mob init=5\nstart"
    assert "2 turns before yours" in serve(new_table("plain", script)).client("Ivan").words


def test_a_hero_who_hides_stops_sharing_the_tables_view(serve, new_table):
    served = serve(new_table("tempo", "add Olga side=party speed=14\n" + DUEL))
    table, ivan, olga = served.client(), served.client("Ivan"), served.client("Olga")
    assert all("Olga" in client.words for client in (table, ivan, olga))
    for line in ("hide Olga\ndamage Olga 3", "undo\nundo"):
        served.table.play(line)
        assert ["Olga" in client.words for client in (table, ivan, olga)] == [False, False, True]
    served.table.play("damage Olga 3\nreveal Olga")
    assert ["Olga takes 3" in client.words for client in (table, ivan, olga)] == [False, False, True]


def test_a_heros_sheet_is_live(serve, new_table):
    served = serve(new_table("tempo", DUEL))
    page = served.client("Ivan").open_page()
    served.table.play("item Ivan torch x3\ncond Ivan burning 2\nluck bonus")
    for told in ("torch", "burning · 2 rounds", "Luck 1 of 2", "Strength 3"):
        page.wait_for(told)


def test_actions_have_costs_and_distances_and_no_odds(serve, new_table):
    ivan = serve(new_table("tempo", DUEL + FIELD)).client("Ivan")
    assert "Orc 5 m · unhurt" in ivan.words
    assert "Charge, axe → Orc 8" in ivan.words
    assert "%" not in ivan.words
    ivan.post("target", {"name": "Goblin 2"})
    assert "Run → Goblin 2" in ivan.words


def test_a_secret_step_sends_nothing_at_all(serve, new_table):
    served = serve(new_table("tempo", DUEL))
    pages = [served.client(name).open_page() for name in ("", "Ivan")]
    served.table.play("add Assassin hidden speed=14\nnote a trap\ncond Ivan cursed mod=-2 secret")
    assert all(page.is_silent() for page in pages)


def test_a_run_of_steps_makes_one_page(serve, new_table):
    served = serve(new_table("tempo", DUEL))
    page = served.client().open_page()
    served.table.play("next\nnext\nnext")
    assert "Goblin 2's turn" in page.next()
    assert page.is_silent()


def test_names_stay_text(serve, new_table):
    name = "<img src=x onerror='a()'>{{7*7}}"
    script = (
        f'add "{name}" side=party at=0\nadd Orc at=1\nweapon @party "<u>&" d6\nlandmark "</svg>" 3\nstart'
    )
    served = serve(new_table("tempo", script))
    for client in (served.client(), served.client(name)):
        assert name in client.words
        assert not re.search("<img|<u>|onerror='", client.get().body)


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ("ru-RU,ru;q=0.9,en;q=0.8", "ru"),
        ("de, en;q=0.3, RU;q=0.7", "ru"),
        ("en-GB,ru", "en"),
        ("ru;q=0", "en"),
        ("ru;q=x, ;;", "en"),
        ("", "en"),
    ],
)
def test_the_phones_language_is_the_one_that_it_prefers(asked, code):
    assert language_asked(asked).code == code


def test_two_phones_are_served_in_two_languages(serve, new_table):
    ivan = serve(new_table("tempo", DUEL)).client("Ivan")
    ivan.open_page(Accept_Language="ru").wait_for("Ваш ход!")
    ivan.open_page().wait_for("Your turn!")


def test_serve_follows_a_save_read_only_on_this_machine_alone(serve, new_table):
    table = new_table("tempo", DUEL)
    run = serve(new_table("plain")).run
    with PseudoTerminal(TRACKER, "serve", table.path, "--port", 0) as program:
        program.wait_for("Ctrl+C")
        first, second = program.screen.splitlines()[:2]
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\w{8}", first.strip())
        page, ivan = Client(first.strip(), run).open_page(), Client(second.split()[1], run)
        assert "Strike, axe" in ivan.words
        assert ivan.post("act", {"verb": "next"}).status == 403
        table.play("next")
        page.wait_for("Orc's turn")
        table.path.rename(table.path.with_name("away"))
        page.wait_for("Waiting for the game master")
        table.path.with_name("away").rename(table.path)
        page.wait_for("Orc's turn")
        program.process.send_signal(2)
        assert program.wait_for_exit() == 130
        assert "Traceback" not in program.screen
