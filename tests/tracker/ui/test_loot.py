"""Loot and handing over, by keys and in Russian."""

import pytest

from rules.core.model.entries import Item
from tests.support import on_disk

WON = """
    add Аня side=party
    add Борис side=party
    add Гоблин x3 mob
    add Волк from=Wolf
    add Тень hidden
    weapon Гоб* копьё d6
    item Гоб* золото x7
    item Тень яд
    start
    damage @foes 99
    end
"""


@pytest.fixture
def won(fight):
    return fight("tempo", WON, language="ru")


def test_the_list_is_dealt_out_as_one_step(won, new_table, expect_screen):
    before = on_disk(won.path)
    assert "l добыча" in won.lines[-1]
    expect_screen(won.press("l", "1", "2", "2", "="), "loot")
    won.press("enter")
    typed = "loot Аня:копьё:1,Борис:копьё:2,Аня:золото:11,Борис:золото:10"
    assert on_disk(won.path) == new_table("tempo", WON + typed).state
    assert "Аня: добыча (копьё, золото ×11)" in won.screen
    assert "l добыча" not in won.lines[-1]
    assert "С павших нечего взять." in won.press("l").screen
    assert on_disk(won.press("u").path)["combatants"] == before["combatants"]


def test_a_share_can_be_changed_left_or_typed(won):
    assert "→ Борис ×21" in won.press("l", "down", "1", "2", "9").screen
    assert "Нажмите номер героя" in won.press("0", "enter").screen
    won.press("1", "tab", "end", *":5", "enter")
    assert "Аня: добыча (золото ×5)" in won.screen


def test_a_hero_hands_a_thing_to_another(fight):
    app = fight("plain", "add Аня side=party\nadd Борис side=party\nitem Аня зелье x2", language="ru")
    session = app.app.screen.session
    app.press("g", "з", "tab", "tab", "б", "enter")
    assert [who.every(Item) for who in session.state.combatants.values()] == [[], [Item("зелье", 2)]]
    assert "Аня: передавать нечего." in app.press("g").screen
