from pathlib import Path

import pytest

from tests.support import call
from tracker.storage.settings import load_settings, store_setting

SETTINGS = '# Мои клавиши\nLanguage = "RU"\n\n[keys]\nnext = "т"  # под рукой\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_settings_read_the_same_with_or_without_a_byte_order_mark(encoding):
    path = Path("settings.toml")
    path.write_text(SETTINGS, encoding, newline="\r\n")
    settings = load_settings(path)
    assert (settings.language, settings.theme, settings.keys) == ("ru", "dark", {"next": "т"})


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251", "cp866", "mac-cyrillic"])
def test_settings_in_another_encoding_are_refused_with_what_to_do(encoding):
    Path("mine.toml").write_text(SETTINGS, encoding)
    done = call("commands", "--settings", "mine.toml")
    assert done.returncode == 1
    assert [words for words in ("mine.toml", "Save it again as UTF-8") if words not in done.stderr] == []


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ('them = "dark"', "Did you mean “theme”?"),
        ('theme = "ligth"', "Did you mean “light”?"),
        ("theme = 3", "dark, light"),
        ("theme = dark", "TOML"),
        ('keys = "n"', "[keys]"),
        ("[kyes]", "Did you mean “keys”?"),
    ],
)
def test_a_mistake_names_its_line(mistake, said):
    Path("mine.toml").write_text(f'# theme = "light"\nlanguage = "en"\n{mistake}\n')
    done = call("commands", "--settings", "mine.toml")
    assert done.returncode == 1
    assert [words for words in ("mine.toml", "line 3", said) if words not in done.stderr] == []


def test_storing_a_setting_keeps_the_rest_of_the_file():
    path = Path("settings.toml")
    path.write_text(SETTINGS, "utf-8")
    store_setting(path, "theme", "light")
    store_setting(path, "language", "en")
    settings = load_settings(path)
    assert (settings.language, settings.theme, settings.keys) == ("en", "light", {"next": "т"})
    assert settings.text.splitlines()[0] == "# Мои клавиши"
    assert "# под рукой" in settings.text
