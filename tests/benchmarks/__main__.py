"""`make bench`: prints the tables of docs/performance.md. Name sections to run only those."""

import compileall
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import app, calls, engine
from tests.benchmarks.fights import build
from tracker.session.examples import copy_example
from tracker.storage.folder import Folder

SECTIONS = (app.start_up, app.keys, engine.history, engine.odds, engine.forecasts, calls.growth)


def make_saves(folder):
    saves = {}
    for rules in ("tempo", "pentad"):
        example = copy_example(Folder(folder), rules)
        example.close()
        saves[rules] = example.path
        saves[f"even {rules}"] = build(folder / f"even-{rules}.jsonl", rules, 8, 0, hp=20)
    saves["large"] = build(folder / "large.jsonl", "tempo", 200, 10_000)
    saves["large pentad"] = build(folder / "large-pentad.jsonl", "pentad", 200, 10_000)
    return saves


# Installing compiles the source, and a checkout has to be made equal to that.
for package in ("rules", "tracker"):
    compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)

with TemporaryDirectory() as scratch:
    os.environ.update(TRACKER_SAVES=scratch, TRACKER_SETTINGS=f"{scratch}/settings.toml", LANGUAGE="en")
    made = make_saves(Path(scratch))
    for section in SECTIONS:
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            section(made)
