"""A slip in the name of a flag, a field, a track or a house rule is found before the program runs."""

import re
from pathlib import Path

import pytest

api = pytest.importorskip("mypy.api")

ROOT = Path(__file__).parent.parent
SLIPS = """
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.syntax import common
from rules.tempo import house, sheet, ticks

def slips(who: Combatant, command: Command) -> None:
    common.FORSE.of(command)
    sheet.SPED.of(who)
    ticks.TIK.of(who)
    house.CLOK
    sheet.SPEED.of(command)
    common.MOD.get(command, 0).upper()
"""


def test_mypy_finds_each_slip(tmp_path, monkeypatch):
    (tmp_path / "slips.py").write_text(SLIPS)
    monkeypatch.chdir(ROOT)
    report, _, _ = api.run([str(tmp_path / "slips.py")])
    assert re.findall(r"slips\.py:(\d+): error", report) == ["8", "9", "10", "11", "12", "13"]
