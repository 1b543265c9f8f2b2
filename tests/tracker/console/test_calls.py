"""How the program is called: files, folders, languages, and calls that are wrong."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support import TRACKER, call, shown


def test_a_name_is_an_encounter_in_the_saves_folder(folder):
    call("run", "Засада у брода", "--rules", "plain", script="add Ann")
    (saved,) = folder.encounters()
    for name in ("Засада у брода", "засада у брода", saved.path.stem, saved.path.name, saved.path):
        assert shown(name)["order"] == ["Ann"]


@pytest.mark.parametrize("path", ["fight.jsonl", "./fight", "night/fight.jsonl"])
def test_a_path_is_used_as_it_is(folder, path):
    Path("night").mkdir()
    call("run", path, "--rules", "plain", script="add Ann")
    assert (Path(path).is_file(), folder.encounters()) == (True, [])
    assert shown(path)["order"] == ["Ann"]


def test_saves_wins_over_the_environment_before_the_call_or_after(folder):
    call("--saves", "other", "run", "fight", "--rules", "plain", script="add Ann")
    assert (Path("other/fight.jsonl").is_file(), folder.encounters()) == (True, [])
    assert shown("fight", "--saves", "other")["order"] == ["Ann"]


@pytest.mark.parametrize(
    ("locale", "setting", "option", "verb"),
    [
        ("ru_RU.UTF-8", "", [], "добавить"),
        ("de_DE.UTF-8", "", [], "add"),
        ("C", 'language = "ru"', [], "добавить"),
        ("C", "", ["--lang", "ru"], "добавить"),
        ("ru_RU.UTF-8", 'language = "ru"', ["--lang=EN"], "add"),
    ],
)
def test_the_option_wins_over_the_setting_and_that_over_the_locale(
    monkeypatch, locale, setting, option, verb
):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", locale)
    Path("settings.toml").write_text(setting)
    assert call("commands", *option).stdout.splitlines()[1].split()[0] == verb


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("shwo fight", "Did you mean “show”?"),
        ("show", "FILE"),
        ("show fight --jsn", "Did you mean “--json”?"),
        ("show fight extra", "extra"),
        ("show fight --at soon", "soon"),
        ("log fight --gm", "--gm"),
        ("run fight --rules tmpo", "Did you mean “tempo”?"),
        ("run fight --rules plain --seed 1.5", "1.5"),
        ("run fight --rules plain --lang de", "en, ru"),
        ("demo pentda", "Did you mean “pentad”?"),
        ("forecast fight --fights 0", "from 1"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_what_would_work(folder, words, said):
    done = call(*words.split())
    assert (done.returncode, done.stdout, folder.path.exists()) == (2, "", False)
    assert said in done.stderr


@pytest.mark.parametrize("name", ["show", "log", "report", "run"])
def test_a_missing_or_foreign_file_exits_with_1(new_table, name):
    new_table("plain")
    Path("letter.txt").write_text("Dear Ann\n")
    missing, foreign = call(name, "Tset"), call(name, "letter.txt")
    assert (missing.returncode, missing.stdout, foreign.returncode, foreign.stdout) == (1, "", 1, "")
    assert "Did you mean “Test”?" in missing.stderr
    assert "letter.txt" in foreign.stderr
    assert Path("letter.txt").read_text() == "Dear Ann\n"


@pytest.mark.parametrize("words", ["", "demo", "open fight", "replay fight", "watch fight"])
def test_without_a_terminal_the_full_screen_points_to_run(folder, words):
    done = call(*words.split())
    assert (done.returncode, done.stdout, folder.path.exists()) == (1, "", False)
    assert "tracker run" in done.stderr


@pytest.mark.parametrize("words", ["--help", "show Test", "report Test", "run new --rules tempo"])
def test_a_printing_call_never_imports_textual(new_table, monkeypatch, words):
    new_table("tempo", "add Ann")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = call(*words.split(), script="add Ann")
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert (done.returncode, imported & {"tracker", "textual"}) == (0, {"tracker"})


@pytest.mark.parametrize("words", ["commands", "log Test", "report Test", "show Test --json"])
def test_a_reader_that_has_left_gets_no_complaint(new_table, words):
    new_table("plain", "add Ann")
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([TRACKER, *words.split()], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""
