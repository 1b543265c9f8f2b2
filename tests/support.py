"""What the tests share: an encounter to play by typed lines, and the installed program."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rules.registry import load_system
from rules.text import Refusal
from tracker.i18n import language_named
from tracker.present.contract import state_json
from tracker.storage.manage import new_history
from tracker.storage.reader import SaveReader

TRACKER = str(Path(sys.executable).with_name("tracker"))


# That of the reader whom the running test stands for.
_spoken = [language_named("en")]


def use_language(code):
    _spoken[0] = language_named(code)


def language():
    return _spoken[0]


def tr(text):
    return language().tr(text)


def state_of(history):
    return state_json(history.state, history.at, language())


class Table:
    """An encounter in a real save, played as `tracker run --json` plays it."""

    def __init__(self, session):
        self.session = session
        self.text = ""

    def play(self, script):
        """Apply each line, and return the last one's result."""
        result, self.session.language = {}, language()
        for line in filter(None, map(str.strip, script.splitlines())):
            try:
                done = self.session.execute(line)
            except Refusal as refusal:
                pytest.fail(f"{line!r} was refused: {tr(refusal.reason)}")
            result, self.text = done.result, "\n".join(map(tr, done.lines))
        return result

    def refused(self, line):
        """The reason why a line is refused. Fails unless it is, with the state and the save untouched."""
        before, self.session.language = (self.state, self.path.read_bytes()), language()
        with pytest.raises(Refusal) as refusal:
            self.session.execute(line)
        assert (self.state, self.path.read_bytes()) == before
        return tr(refusal.value.reason)

    @property
    def path(self):
        return self.session.save.path

    @property
    def state(self):
        return state_of(self.session.history)

    def __getitem__(self, name):
        return self.state["combatants"][name]


def call(*arguments, script="", **options):
    """Run the installed program. A script given as bytes goes in as it is."""
    data = script if isinstance(script, bytes) else script.encode()
    done = subprocess.run(
        [TRACKER, *map(str, arguments)], input=data, capture_output=True, timeout=120, **options
    )
    done.stdout, done.stderr = (one.decode().replace(os.linesep, "\n") for one in (done.stdout, done.stderr))
    assert "Traceback" not in done.stderr
    return done


def shown(path, *arguments):
    """The state that `tracker show --json` prints."""
    done = call("show", path, "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def on_disk(path):
    """The same state, read in this process."""
    return state_of(SaveReader(path).history)


DUEL = """
    add Ivan side=party str=3 dex=2 speed=8 luck=2
    add Orc con=2 speed=12 hp=15
    add Goblin x2 speed=13 hp=7
    weapon Ivan axe d6 heavy
    skill Ivan melee 9
    start
"""


def empty_encounter(title, system_id, seed=None):
    return new_history(title, load_system(system_id).new_state(), seed=seed)
