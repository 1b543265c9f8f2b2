"""Every example in the manual is run, and what is generated for it is current."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.driving import running
from tests.support import TRACKER, call, on_disk
from tests.tools import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
KEY_NAMES = {"Enter": "enter", "Tab": "tab", "Esc": "escape", "↓": "down"}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(kind):
    """The fenced blocks whose opening line starts so: the rest of that line, and the text."""
    return [
        pytest.param(
            found[1].strip(), found[2], id=f"{name_of(page)}:{text[: found.start()].count(chr(10)) + 1}"
        )
        for page in PAGES
        for text in [page.read_text("utf-8")]
        for found in re.finditer(rf"^```{kind}\b(.*)\n((?s:.*?))^```$", text, re.MULTILINE)
    ]


@pytest.mark.parametrize(("rules", "script"), blocks("tracker"))
def test_a_script_plays(new_table, rules, script):
    for book in blocks("book"):
        Path(book.values[0]).write_text(book.values[1], "utf-8")
    table = new_table(rules, "\n".join(line for line in script.splitlines() if not line.startswith("#")))
    assert table.state["step"] > 0


@pytest.mark.parametrize(("_", "text"), blocks("toml roster"))
def test_a_toml_roster_imports(new_table, _, text):
    Path("roster.toml").write_text(text, "utf-8")
    assert new_table("tempo", "import roster.toml")["Ferryman"]["hp"] == 18


@pytest.mark.parametrize(("_", "text"), blocks("csv roster"))
def test_a_csv_roster_imports(new_table, _, text):
    Path("roster.csv").write_text(text, "utf-8")
    assert new_table("tempo", "import roster.csv")["Паромщик"]["side"] == "party"


@pytest.mark.parametrize(("_", "text"), blocks("toml settings"))
def test_the_settings_work(tmp_path, _, text):
    (tmp_path / "settings.toml").write_text(text, "utf-8")
    assert "открыть" in call("--help").stdout
    with running("demo", "tempo") as app:
        assert "Undid" in app.press("f5", "z").screen


@pytest.mark.parametrize(("_", "text"), blocks("json"))
def test_the_sample_save_opens(_, text):
    Path("sample.jsonl").write_text(text, "utf-8")
    assert on_disk(Path("sample.jsonl"))["combatants"]["Rat"]["hp"] == 6


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(("_", "script"), blocks("sh"))
def test_a_shell_session_runs(monkeypatch, _, script):
    monkeypatch.setenv("PATH", str(Path(TRACKER).parent), prepend=os.pathsep)
    done = subprocess.run(["sh", "-ec", script], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_first_fight_plays_as_the_readme_says(monkeypatch):
    monkeypatch.setattr("tracker.storage.manage.new_seed", lambda: 1)
    steps = re.findall(r"^\| (`.*`) \| .* \| `(.*)` \|$", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert len(steps) == 15
    with running() as app:
        for keys, seen in steps:
            for key in re.findall("`(.*?)`", keys):
                app.press(*([KEY_NAMES[key]] if key in KEY_NAMES else key))
            assert seen in app.screen


@pytest.mark.parametrize("code", reference.PAGES)
def test_the_reference_is_current(code):
    assert reference.PAGES[code].read_text("utf-8") == reference.page(code), "run make reference"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_wheel_holds_all_that_a_demo_needs(tmp_path, monkeypatch):
    build_wheel = pytest.importorskip("hatchling.build").build_wheel
    with monkeypatch.context() as inside:
        inside.chdir(ROOT)
        wheel = tmp_path / build_wheel(str(tmp_path))
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    program = """
import tracker
from tests.driving import running
with running("demo", "pentad", language="ru") as app:
    print(tracker.__file__, app.press("a").screen)
"""
    paths = os.pathsep.join(map(str, (tmp_path / "site", ROOT)))
    environment = {**os.environ, "PYTHONPATH": paths, "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, encoding="utf-8")
    assert printed.startswith(str(tmp_path / "site"))
    assert "Гоблин" in printed
    pages = Path("tracker/web/assets")
    assert all((tmp_path / "site" / pages / one.name).is_file() for one in (ROOT / pages).iterdir())
