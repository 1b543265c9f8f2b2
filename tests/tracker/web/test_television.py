"""The table's page on a television, and a hero's in large type, as measured in a browser."""

import re

import pytest

from tests.support import DUEL
from tests.tracker.web.rendered import flaws_of, show, visit, words_in

__all__ = ["show", "visit"]

LONG_NAMES = {
    "en": ("Wilhelmina Montgomery-Warwick{}", "Mountain hobgoblin warmonger {}"),
    "ru": ("Всеволод Ждан-Пушкин Старший {}", "Широкоплечий шаман-душегубец {}"),
}
LETTERS = "ABCDEFGHIJ"


def battle(hero, foe, kinds, copies):
    """Four heroes, whose turns are spread through the round, and foes who are hurt in various ways."""
    lines = []
    for index, letter in enumerate(LETTERS[:4]):
        name = hero.format(letter)
        lines += [f'add "{name}" side=party hp=120 init={99 - 30 * index} at=0,{5 * index}']
        lines += [f'cond "{name}" poisoned 3', f'cond "{name}" burning 2']
    for index, letter in enumerate(LETTERS[:kinds]):
        name = foe.format(letter)
        lines += [f'add "{name}" x{copies} hp=10 init={90 - 9 * index} at={20 + 10 * index}']
        lines += [f'damage "{name} {copy}" {4 * copy}' for copy in (1, 2, 3)]
        lines += [f'cond "{name} {copy}" stunned 2' for copy in (1, 2)]
    return "\n".join([*lines, "start"])


def assert_readable(page):
    assert flaws_of(page.locator("#table")) == []
    assert min(word["size"] for word in words_in(page.locator("#table")) if not word["inMap"]) >= 18
    assert page.evaluate("document.documentElement.scrollHeight") == 720
    assert page.complaints == []


def counted(page, selector):
    return sum(int(one.get_attribute("data-count") or 1) for one in page.locator(selector).all())


def noted(page, column, label):
    found = re.search(rf"{label}: (\d+)", page.locator(column).inner_text())
    return int(found[1]) if found else 0


def test_five_kinds_of_three_are_folded_and_none_is_left_out(show, new_table):
    page = show(new_table("pentad", battle("Hero {}", "Goblin {}", 5, 3))).page()
    assert_readable(page)
    assert counted(page, ".strangers .card:visible") == 15
    assert all("stunned" in card for card in page.locator(".strangers .card").all_inner_texts())


@pytest.mark.parametrize("rules", ["tempo", "pentad"])
@pytest.mark.parametrize("code", ["en", "ru"])
def test_fifty_foes_with_long_names_are_read_across_a_room(show, new_table, rules, code):
    assert {len(name.format("A")) for name in LONG_NAMES[code]} == {30}
    page = show(new_table(rules, battle(*LONG_NAMES[code], 10, 5))).page(locale=code)
    assert_readable(page)
    assert page.locator(".heroes .card:visible").count() == page.locator(".lane .party:visible").count() == 4
    labels = page.locator("#table").evaluate("table => ({...table.dataset})")
    left_out = noted(page, ".strangers", labels["leftOut"].rstrip(":"))
    assert counted(page, ".strangers .card:visible") + left_out == 50
    bare = counted(page, ".strangers .card:visible:not(:has(p:visible))")
    assert noted(page, ".strangers", labels["folded"].rstrip(":")) == bare
    later = sum(map(int, page.locator(".lane .added").all_inner_texts()))
    assert counted(page, ".lane .foe:visible") + later == 40


def test_more_kinds_than_there_are_lines_are_counted_and_the_page_follows_the_fight(show, new_table):
    foes = "".join(f"add {one}{other}ling at=9\n" for one in "BCD" for other in "abcdefghijklmno")
    shown = show(new_table("plain", f"add Ivan side=party init=1 at=0\n{foes}start"))
    page = shown.page()
    shown.play("add Zombie init=-9 at=3\nnext")
    page.wait_for_selector(".card:has-text('Zombie')", state="attached")
    assert_readable(page)
    assert counted(page, ".strangers .card:visible") + noted(page, ".strangers", "Not shown") == 46
    assert page.locator(".strangers .active").is_visible()


def test_a_line_of_the_log_that_is_too_long_says_how_much_is_missing(show, new_table):
    script = battle(*LONG_NAMES["en"], 10, 5) + "\ndamage Mountain* 1"
    page = show(new_table("pentad", script)).page()
    assert_readable(page)
    assert noted(page, ".log", "Words not shown") > 0


@pytest.mark.parametrize("size", ["100%", "200%"])
def test_no_word_or_number_is_broken_on_a_phone_with_large_type(show, new_table, size):
    script = "add Александра side=party hp=120 init=9 at=0\nadd Рыцарь hp=9 at=5\nstart\ndamage Рыцарь 8"
    page = show(new_table("pentad", script)).page("Александра", locale="ru")
    page.evaluate("size => document.documentElement.style.fontSize = size", size)
    page.locator("#tabs [data-tab=fight]").tap()
    assert [flaws_of(page.locator(part)) for part in ("#banner", "#vitals", "#fight", "#tabs")] == [[]] * 4


def test_a_television_that_cannot_run_the_script_reloads_and_says_when_the_server_has_gone(show, new_table):
    shown = show(new_table("tempo", DUEL))
    page = shown.page()
    page.add_init_script("delete window.EventSource; delete window.fetch")
    page.reload()
    shown.play("next")
    page.wait_for_selector("h1:has-text('Orc')")
    shown.stop()
    page.wait_for_selector("#toast:has-text('No connection')")


def test_a_television_without_any_scripts_reloads(show, new_table):
    shown = show(new_table("tempo", DUEL))
    page = shown.page(java_script_enabled=False)
    shown.play("next")
    page.wait_for_selector("h1:has-text('Orc')")
