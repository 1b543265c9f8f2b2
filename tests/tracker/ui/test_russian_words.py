"""What the Russian app shows where an id or a stiff phrase could slip in."""

import re

import pytest

from rules.registry import SYSTEM_IDS
from tests.support import on_disk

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


NAMES = ("Милана", "Ян", "Оля", "Илья", "Артём", "Мария", "Тень", "Древний дракон", "Гоблин 1", "Гоблин 2")


def test_a_name_may_be_declined(fight):
    app = fight("plain", "\n".join(f'add "{name}" hp=20' for name in NAMES), language="ru")
    typed = ("Милане,Яну,Олей,Илью", "артема", "Марии", "Тенью", "древнему дракону", "Гоблину 1", "Гоблина 2")
    app.command(*(f"урон {name} 3" for name in typed))
    assert {who["hp"] for who in on_disk(app.path)["combatants"].values()} == {17}
    assert on_disk(app.command("урон дракону 1").path)["combatants"]["Древний дракон"]["hp"] == 16


def test_a_declined_name_may_drop_its_last_vowel(fight):
    names = ("Павел", "Лев", "Боец", "Меткий стрелок", "Пёс", "Камень")
    app = fight("plain", "\n".join(f'add "{name}" hp=20' for name in names), language="ru")
    app.command("урон Павлу,Льву,Бойцом,Пса,Камню 3", "урон меткому стрелку 3")
    assert {who["hp"] for who in on_disk(app.path)["combatants"].values()} == {17}


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("урон Милану 3", "Милан, Милана"),
        ("урон Оле 3", "Олег, Оля"),
        ("каждый удар Оле", "Олег, Оля"),
        ("урон Орку 3", "Орк 1, Орк 2"),
    ],
)
def test_a_declined_name_that_could_be_two_is_refused(fight, line, shown):
    script = "add Милан\nadd Милана\nadd Олег\nadd Оля\nadd Орк x2\nstart"
    app = fight("tempo", script, language="ru", size=(160, 30))
    assert shown in app.command(line).screen
    assert shown in app.press("ctrl+o", "enter").screen
    assert on_disk(app.path)["step"] == 6


def test_in_a_script_the_start_of_a_name_comes_before_a_declined_one(fight):
    app = fight("plain", "add Олег hp=9\nadd Оля\nурон Оле 3")
    assert on_disk(app.path)["combatants"]["Олег"]["hp"] == 6
