"""`make bench`: prints the tables of docs/performance.md. Name sections to run only those."""

import compileall
import os
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory

from tests.benchmarks.fights import build
from tests.support import language
from tracker.session.examples import copy_example
from tracker.storage.folder import Folder

# Each module beside this one lists its own tables in `SECTIONS`.
MODULES = (
    import_module(f"{__package__}.{one.name}")
    for one in iter_modules([str(Path(__file__).parent)])
    if one.name not in ("__main__", "floor")
)
SECTIONS = {section.__name__: section for module in MODULES for section in getattr(module, "SECTIONS", ())}


def make_saves(folder):
    saves = {}
    for rules in ("tempo", "pentad"):
        example = copy_example(Folder(folder), rules, language())
        example.close()
        saves[rules] = example.path
    saves["large"] = build(folder / "large.jsonl", 200, 10_000)
    return saves


if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"There is no section {min(unknown)}. The sections are: {', '.join(SECTIONS)}.")

# Installing compiles the source, and a checkout has to be made equal to that.
for package in ("rules", "tracker"):
    compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)

with TemporaryDirectory() as scratch:
    os.environ.update(TRACKER_SAVES=scratch, TRACKER_SETTINGS=f"{scratch}/settings.toml", LANGUAGE="en")
    # A start is timed with a settings file, as it is for anyone who has chosen a language or a theme.
    Path(scratch, "settings.toml").write_text('language = "en"\n')
    made = make_saves(Path(scratch))
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name](made)
