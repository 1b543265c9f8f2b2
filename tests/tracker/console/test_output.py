"""`--output`, which writes a document to a file."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support import call
from tracker.console.arguments import PRINT_A_DOCUMENT

ARGUMENTS = {
    "show": "Test",
    "log": "Test",
    "report": "Test",
    "forecast": "Test --fights 5",
    "balance": "Test Орк --win 99",
    "sheet": "Test Иван --html",
    "commands": "plain",
    "book": "tempo",
}


@pytest.fixture
def table(new_table):
    return new_table("tempo", "add Иван side=party hp=1\nadd Орк str=5\nweapon Орк axe d8\nskill Орк melee 9")


@pytest.mark.parametrize("name", PRINT_A_DOCUMENT)
def test_the_file_holds_what_would_be_printed_as_utf8(table, name):
    words = name, *ARGUMENTS[name].split(), "--lang", "ru"
    Path("итог.txt").write_text("An earlier one")
    done = call(*words, "--output", "итог.txt")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    written = Path("итог.txt").read_text("utf-8")
    assert (written, written.isascii()) == (call(*words).stdout, False)


def test_a_campaigns_report_is_written_too():
    call("run", "Тракт/Брод", "--rules", "plain", script="add Иван side=party")
    call("report", "Тракт", "--output", "road.md")
    assert Path("road.md").read_text("utf-8").startswith("# Тракт\n")


def test_no_save_is_overwritten_whatever_it_is_called(table):
    saved = table.path.read_bytes()
    shutil.copy(table.path, "copy.bak")
    os.link(table.path, "link.md")
    Path("damaged.txt").write_bytes(b"\0" * 20 + b"\n" + saved[20:])
    for target in map(Path, (table.path, "copy.bak", "link.md", "damaged.txt")):
        before = target.read_bytes()
        done = call("report", "Test", "--output", target)
        assert (done.returncode, "is a save" in done.stderr, target.read_bytes()) == (1, True, before)


def test_no_document_is_left_to_pass_for_a_save(table, folder):
    assert call("log", "Test", "--output", folder.path / "log.JSONL").returncode == 1
    assert not (folder.path / "log.JSONL").exists()


def test_a_refused_call_leaves_the_file_as_it_was(table):
    Path("sheet.md").write_text("An earlier one")
    assert call("sheet", "Test", "Nobody", "--output", "sheet.md").returncode == 1
    assert Path("sheet.md").read_text() == "An earlier one"


@pytest.mark.parametrize("target", ["missing/log.txt", "saves"])
def test_a_place_that_cannot_be_written_is_named(table, target):
    done = call("log", "Test", "--output", target)
    assert (done.returncode, done.stdout, str(Path(target)) in done.stderr) == (1, "", True)
