"""Russian messages as they are rendered, where pieces that are right alone can be wrong together."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from rules.registry import SYSTEM_IDS, load_system
from rules.text import Refusal
from tests.driving import running
from tests.rules.random_play import random_line
from tests.support import call, language, tr, use_language
from tracker.language.formatter import write
from tracker.session.preview import preview

HEROES = """
    добавить Милана сторона=партия хп=30
    добавить Борислав сторона=партия хп=30
    добавить Орк хп=30
"""
FIRST_EVENING = Path(__file__).parents[2] / "docs/ru/first-evening.md"
KEY_NAMES = {"Enter": "enter", "Tab": "tab", "Esc": "escape", "↓": "down"}
SLIPS = {
    "a word with the hyphens of a command": r"[а-яё]-[а-яё]",
    "a nominative after «против»": r"против [а-яё]{2}",
    "English dice": r"\bd\d|\dd\d",
    "a change from nothing": r"— →",
    "a masculine form after a name": r"\b(мёртв|сбежал|сдался|схвачен|невидим)\b",
}


@pytest.fixture
def russian(new_table):
    use_language("ru")
    return lambda rules, script="": new_table(rules, HEROES + script)


@pytest.mark.parametrize(
    ("rules", "script", "told"),
    [
        (
            "pentad",
            "сварить яд от=Милана сила=3 особенность=1 компонент=1 бросок=3",
            "против 4 (сила 3 + особенность 1): неудача",
        ),
        ("pentad", "потратить Милана проворность 5", "Милана: потрачено 5 (проворность)"),
        ("pentad", "атака Орк грубо от=Милана промах", "Милана → Орк: атака (руки, грубо)"),
        ("pentad", "колдовать щит-тьмы от=Милана промах", "заклинание (щит тьмы)"),
        ("pentad", "оружие Милана меч d8", "Милана: меч д8"),
        ("tempo", "оружие Орк сеть 1 gives=grappled", "сеть 1, состояние «в захвате»"),
        ("tempo", "оружие Орк молот д8 тяжёлое\nудар Милана замах от=Орк промах", "удар (молот, с замахом)"),
        ("tempo", "состояние Милана плохо-виден", "Милана: плохо видно"),
        ("plain", "урон Милана 3\nотмена", "Отменено: шаг 4 · Милана: урон 3"),
        ("plain", "задать Милана иниц=12", "Милана: инициатива 12"),
        ("plain", "выбыл Милана сбежала", "Милана: бегство"),
        ("plain", "описание Милана боится огня", "Милана: заметка «боится огня»"),
        ("plain", "заметка тишина\nисправить 4 урон Милана 30", "Милана: 30/30 → 0/30; теперь без сил"),
        ("plain", "урон Милана 30\nвыбросить 4", "Милана: 0/30 → 30/30; снято «без сил»"),
    ],
)
def test_a_step_is_told_in_good_russian(russian, rules, script, told):
    assert told in russian(rules, script).text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("проверка", "Не указано: название навыка."),
        ("оружие Борислав ", "Не указано: название. Затем: "),
    ],
)
def test_a_half_typed_line_is_explained_in_good_russian(russian, typed, shown):
    assert shown in tr(preview(russian("pentad").session, typed).text)


def test_the_list_of_commands_puts_no_nominative_after_a_preposition():
    listed = call("--lang", "ru", "commands", "pentad").stdout
    assert "Повлиять на цель; её Воля прибавляется к сложности" in listed
    assert not re.search(r"против \d", listed)


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_the_log_of_random_play_has_no_known_slip(russian, rules):
    table, rng, accepted, log = russian(rules), random.Random(1), Counter(), []
    for _ in range(400):
        line = random_line(rng, table.session.state, accepted)
        try:
            verb = table.session.parse(line).verb
            log += map(tr, table.session.execute(line).lines)
        except Refusal:
            continue
        accepted[verb] += 1
    assert len(log) > 100
    assert [(slip, line) for line in log for slip, sign in SLIPS.items() if re.search(sign, line)] == []


@pytest.mark.parametrize("rules", ["tempo", "pentad"])
def test_a_condition_can_be_typed_as_it_is_shown(russian, rules):
    table = russian(rules)
    for word in load_system(rules).vocabulary.conditions:
        table.play(f'состояние Орк "{tr(word.in_prose)}"')
        assert table.session.state.who(3).condition(word.id)


@pytest.mark.parametrize("line", ["бросок 2д4+1", "задать Орк хп=2д6 иниц=д20", "оружие Орк меч д8"])
def test_a_command_is_written_back_with_russian_dice(russian, line):
    session = russian("tempo").session
    assert write(session.state, session.parse(line), language()) == line


def test_a_form_lists_and_holds_a_keyword_as_it_is_read():
    with running("demo", "pentad-boss", language="ru") as app:
        assert "│ щит тьмы" in app.press(":", *"колдовать ", "ctrl+o").screen
        app.press("escape", "escape", ":", *"колдовать щит-тьмы ", "ctrl+o")
        assert re.search(r"Заклинание \* +щит тьмы", app.screen)
        assert "заклинание (щит тьмы)" in app.press("enter").screen


def test_a_long_entrys_arithmetic_gives_way_to_who_did_what():
    with running("demo", "pentad-boss", language="ru") as app:
        screen = app.command("колдовать щит-тьмы roll=1").screen
        assert "Илья → Илья: заклинание (щит тьмы)" in screen
        assert "┊ д12 1" in screen


@pytest.mark.parametrize(("part", "opened"), [(0, ()), (1, ("demo", "tempo-boss"))], ids=["evening", "boss"])
def test_the_first_evening_plays_as_it_says(monkeypatch, part, opened):
    monkeypatch.setattr("tracker.storage.manage.new_seed", lambda: 1)
    text = FIRST_EVENING.read_text("utf-8").split("## Большой бой")[part]
    steps = re.findall(r"^\| (`.*`) \| .* \| `(.*)` \|$", text, re.MULTILINE)
    assert len(steps) >= 5
    with running(*opened, language="ru") as app:
        for keys, seen in steps:
            for key in re.findall("`(.*?)`", keys):
                app.press(*([KEY_NAMES[key]] if key in KEY_NAMES else key))
            app.wait_for(seen)
