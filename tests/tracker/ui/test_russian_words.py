"""What the Russian app shows where an id or a stiff phrase could slip in."""

import re

import pytest

from rules.registry import SYSTEM_IDS

CAST = """
    add Аня side=party
    add Орк x3 hp=30 mob
    add Тень hidden
    item Аня зелье x1 used=1
"""


@pytest.mark.parametrize(
    ("rules", "script", "typed", "shown"),
    [
        ("pentad", "skill Аня magic 2\nspell Аня missile", "снять Аня ъ", "Варианты: магия, снаряд"),
        ("tempo", "boon Аня bonus 2", "снять Аня ъ", "бонус,"),
        ("tempo", "skill Аня shooting 2", "снять Аня стрельба", "Аня: "),
        ("tempo", "cond Аня cover", "состояние Тень страх пока=Аня:", "Аня:укрытие"),
        ("tempo", "", "правило врем", "время"),
        ("plain", "", "использовать Аня зелье", "«зелье» больше не осталось"),
        ("plain", "", "убрать Тень", "Убрано: Тень"),
        ("plain", "", "предмет Аня золото x0", "«штук»"),
        ("plain", "", "", "скрыто"),
        ("tempo", "", "проверка драка от=Орк* промах", "удалось 0 из 3"),
    ],
)
def test_a_line_is_previewed_in_plain_russian(fight, rules, script, typed, shown):
    screen = fight(rules, CAST + script, language="ru").press(":", *typed).screen
    assert shown in screen
    assert not any(word in screen for word in ("magic", "missile", "bonus", "shooting", "cover"))


@pytest.mark.parametrize(("rules", "has_skills"), [("plain", False), ("tempo", True)])
def test_a_skill_check_is_offered_only_where_there_are_skills(fight, rules, has_skills):
    app = fight(rules, CAST, language="ru").press("p", *"навык")
    assert ("Проверка навыка" in app.screen) == has_skills
    assert ("Проверка навыка" in app.resize(140, 90).press("escape", "?").screen) == has_skills


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_the_library_lists_no_english(fight, rules):
    app = fight(rules, language="ru", size=(160, 70))
    shown = app.press("a").screen
    rows = [line for line in shown.splitlines() if "ХП" in line]
    assert len(rows) > 10
    assert [row for row in rows if re.search("[a-z]{3}", row)] == []
