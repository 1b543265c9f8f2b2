"""The Russian catalog, the choice of language, and the Russian examples."""

import json
import re

import pytest

from tests.driving import running
from tests.support import Table, call, language, use_language
from tests.tools.messages import MO, compiled, source_messages, stored_catalog, texts_of
from tracker.i18n import language_named
from tracker.session.start import open_example

EXAMPLES = ("tempo", "pentad")
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)s|%s|[{}]")
LATIN = re.compile(r"[A-Za-z]+")
# Single letters are keys, or the d of dice.
KEY_NAMES = {"Ctrl", "Del", "Delete", "End", "Esc", "Home", "PgDn", "PgUp", "Space", "Tab"}
# Calls, file formats and the settings file have no Russian spelling.
UNTRANSLATABLE = {
    *("tracker", "run", "show", "commands", "recover", "from", "output", "rules"),
    *("CSV", "csv", "JSON", "Markdown", "TOML", "toml", "xlsx", "ods", "UTF", "Windows", "WSL"),
    *("TRACKER", "PORT", "Word", "txt"),
    *("combatant", "keys", "next", "space", "ctrl", "kh"),
}


@pytest.fixture(scope="module")
def catalog():
    return stored_catalog()


def translations(catalog):
    """Each English text with each of its Russian forms."""
    for message in catalog:
        if message.pluralizable:
            yield from ((message.id[1], form) for form in message.string)
        elif message.id:
            yield message.id, message.string


def latin_words(text):
    return (
        {word for word in LATIN.findall(text.replace("docs/ru/README.md", "")) if len(word) > 1}
        - KEY_NAMES
        - {"xN"}
    )


def test_the_catalog_has_exactly_the_messages_of_the_source(catalog):
    used, stored = set(source_messages()), {message.id for message in catalog if message.id}
    assert used - stored == set(), "new messages: run `make messages` and translate them"
    assert stored - used == set(), "obsolete messages: run `make messages`"
    assert not catalog.obsolete


def test_every_message_is_translated(catalog):
    assert [english for english, russian in translations(catalog) if not russian] == []
    assert [message.id for message in catalog if message.fuzzy] == []
    assert {len(message.string) for message in catalog if message.pluralizable} == {3}


def test_translations_keep_their_placeholders(catalog):
    assert [
        (english, russian)
        for english, russian in translations(catalog)
        if russian and set(PLACEHOLDER.findall(english)) != set(PLACEHOLDER.findall(russian))
    ] == []


def test_translations_name_commands_in_russian(catalog):
    assert [
        russian
        for _, russian in translations(catalog)
        if latin_words(PLACEHOLDER.sub("", russian)) - UNTRANSLATABLE
    ] == []


def test_the_compiled_catalog_is_fresh(catalog):
    assert texts_of(MO.read_bytes()) == texts_of(compiled(catalog)), "run `make messages`"


@pytest.mark.parametrize(
    "rounds",
    ["1 раунд", "2 раунда", "4 раунда", "5 раундов", "11 раундов", "12 раундов", "21 раунд", "22 раунда"],
)
def test_a_condition_counts_its_rounds(new_table, rounds):
    use_language("ru")
    table = new_table("tempo", f"добавить Вера\nсостояние Вера страх {rounds.split()[0]}")
    assert table.text.endswith(f"Вера: страх · {rounds}")


@pytest.mark.parametrize("steps", ["1 шаг", "3 шага", "5 шагов"])
def test_a_refusal_counts_its_steps(new_table, steps):
    use_language("ru")
    table = new_table("plain", "заметка тишина\n" * int(steps.split()[0]))
    assert table.refused("отмена 9") == f"Отменить можно только {steps}."


@pytest.mark.parametrize(
    ("environment", "setting", "option", "expected"),
    [
        ({}, None, None, "No fight"),
        ({"LANG": "ru_RU.UTF-8"}, None, None, "Вне боя"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "ru_RU.UTF-8"}, None, None, "Вне боя"),
        ({"LANG": "ru_RU.UTF-8", "LC_MESSAGES": "de_DE.UTF-8"}, None, None, "No fight"),
        ({"LANGUAGE": "uk:ru", "LANG": "uk_UA.UTF-8"}, None, None, "Вне боя"),
        ({"LANG": "en_US.UTF-8"}, "ru", None, "Вне боя"),
        ({"LANG": "ru_RU.UTF-8"}, "en", None, "No fight"),
        ({"LANG": "en_US.UTF-8"}, "en", "ru", "Вне боя"),
        ({"LANG": "ru_RU.UTF-8"}, "ru", "en", "No fight"),
    ],
)
def test_the_option_beats_the_setting_and_the_setting_beats_the_locale(
    new_table, tmp_path, monkeypatch, environment, setting, option, expected
):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    if setting:
        (tmp_path / "settings.toml").write_text(f'language = "{setting}"\n')
    done = call("show", new_table("plain").path, *(("--lang", option) if option else ()))
    assert expected in done.stdout


def test_a_wrong_call_is_explained_in_russian():
    done = call("--lang", "ru", "show")
    assert done.returncode == 2
    assert done.stderr.startswith("вызов: tracker show")
    assert "ошибка: не хватает аргументов" in done.stderr


@pytest.mark.parametrize(
    ("made_in", "script", "read_in", "told"),
    [
        (
            "ru",
            "добавить Ян ЛВ=3\nдобавить Ива хп=9\nнавык Ян рукопашный 2\nудар Ива от=Ян бросок=7 нанести=4",
            "en",
            ["Ян strikes Ива (hands)", "melee 2 + DEX 3 = 12 against 8: hit", "HP 9 → 5"],
        ),
        (
            "en",
            "add Jan dex=3\nadd Iva hp=9\nskill Jan melee 2\nstrike Iva by=Jan roll=7 deal=4",
            "ru",
            ["Jan → Iva: удар (руки)", "рукопашный 2 + ЛВ 3 = 12 против 8: попадание", "ХП 9 → 5"],
        ),
    ],
    ids=["ru-en", "en-ru"],
)
def test_a_save_reads_in_the_other_language(made_in, script, read_in, told):
    made = call("--lang", made_in, "run", "duel", "--rules", "tempo", script=script)
    assert made.returncode == 0, made.stderr
    log = call("--lang", read_in, "log", "duel").stdout
    assert [phrase for phrase in told if phrase not in log] == [], log


def numbers_by_step(folder, rules, language):
    """An example's states from the last to the first, with every name and label left out."""

    def numbers(value):
        if isinstance(value, dict | list):
            return [numbers(item) for item in (value.values() if isinstance(value, dict) else value)]
        return "" if isinstance(value, str) else value

    use_language(language)
    table = Table(open_example(folder, rules, language_named(language)))
    states = [json.dumps(numbers(table.state))]
    while table.state["step"]:
        table.play("undo")
        states.append(json.dumps(numbers(table.state)))
    table.session.close()
    return states


@pytest.mark.parametrize("rules", EXAMPLES)
def test_a_russian_example_has_the_numbers_of_the_english_one(folder, rules):
    english = numbers_by_step(folder, rules, "en")
    assert len(english) > 50
    assert numbers_by_step(folder, rules, "ru") == english


@pytest.mark.parametrize("rules", EXAMPLES)
def test_the_screens_of_a_russian_example_have_no_english(rules):
    with running("demo", rules, language="ru") as terminal:
        assert "Раунд 2" in terminal.lines[0]
        assert latin_words(terminal.screen) == set()
        for key, sign in [
            ("enter", "свой кубик"),
            ("e", "Лист: "),
            ("a", "новый враг"),
            ("p", "Все действия"),
            ("?", "Справка"),
            ("b", "исходная ветка"),
            ("r", "ЗАПИСЬ"),
        ]:
            screen = terminal.press(key).screen
            assert sign in screen
            assert latin_words(screen) == set(), screen
            terminal.press("escape")


@pytest.mark.parametrize("rules", EXAMPLES)
def test_what_is_printed_of_a_russian_example_has_no_english(folder, rules):
    use_language("ru")
    session = open_example(folder, rules, language())
    session.close()
    for sign, name, *options in (
        ["ХП", "log"],
        ["ХП", "report", "--gm"],
        ["партия", "show"],
        ["Бросок", "sheet", "@партия"],
        ["победа", "forecast", "--fights", 2],
    ):
        printed = call("--lang", "ru", name, session.save.path, *options).stdout
        assert sign in printed
        assert latin_words(printed) == set()
