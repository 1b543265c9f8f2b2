"""Opening a long save beside its baseline, amending it and reporting it."""

import subprocess
import sys
from contextlib import closing
from functools import partial

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from tests.benchmarks.fights import copy_of
from tests.benchmarks.measuring import call_time, heading, interleaved, ms, row, timed, times
from tests.support import language
from tracker.session.start import open_session
from tracker.storage.folder import Folder
from tracker.storage.reader import SaveReader

OPENING = """
import gc, pathlib, sys, time
from rules.core.protocol.system import system_of
from tracker.storage.reader import SaveReader
gc.disable()  # As the app does until its first frame.
start = time.process_time()
state = SaveReader(pathlib.Path(sys.argv[1])).history.state
for who in state.combatants.values():
    list(system_of(state).views.badges(state, who))
print(time.process_time() - start)
"""


class Counter(Aggregate):
    def __init__(self):
        self.hp = 0

    @event("Damaged")
    def damage(self, amount):
        self.hp -= amount


def history(saves):
    large = saves["large"]
    store = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(large.with_suffix(".db"))}
    )
    counter = Counter()
    for amount in range(10_000):
        counter.damage(amount)
    store.save(counter)
    works = [lambda: store.repository.get(counter.id), lambda: SaveReader(large).history.state]
    baseline, ours = interleaved([partial(timed, work) for work in works], 7)
    heading("A long history", "Work", "Time")
    row("eventsourcing rebuilds 10,000 events from SQLite", ms(baseline))
    row("Opening the large fight", f"{ms(ours)}, {times(ours, baseline)} that")
    with closing(open_session(Folder(large.parent), copy_of(large, "amended"), language())) as session:
        amend = partial(timed, lambda: session.execute("amend 9900 damage Fighter1a 3"))
        row("Amending 100 steps back, the disk write included", ms(*interleaved([amend], 5)))
    row("`tracker report` of the large fight", ms(*interleaved([partial(call_time, "report", large)], 3)))


def long_book(definitions):
    lines = (
        "define field stat{n} {n} also=свойство{n}",
        'define field guard{n} "7 + stat{n} / 2"',
        'define pool mana{n} "2 + stat{n}" refill=camp',
        "define condition curse{n} mod=-1 adds=stat{n}:-1",
        'define action hex{n} spends=mana{n} attack="d20 + stat{n}" against=target.guard{n} damage=d6',
        "define action blight{n} like=hex{n} gives=curse{n} rounds=2",
    )
    return "\n".join(line.format(n=n) for n in range(definitions // len(lines)) for line in lines)


def books(saves):
    """Each opening is in a process of its own, since a second one would find the rules assembled."""
    folder, cast = saves["large"].parent, "add Ann side=party\nadd Orc x4\nstart"
    (book := folder / "long.txt").write_text(long_book(300), "utf-8")
    paths = [folder / f"{name}.jsonl" for name in ("bare", "founded", "applied")]
    for path, rules, first in zip(paths, ("plain", book, "plain"), ("", "", f'book "{book}"'), strict=True):
        call_time("run", path, "--rules", rules, script=f"{first}\n{cast}")

    def opening(path):
        return float(subprocess.check_output([sys.executable, "-c", OPENING, path]))

    bare, founded, applied = interleaved([partial(opening, path) for path in paths], 7)
    heading("A book of 300 definitions", "Encounter", "Process time added to opening")
    row("Started from the book", ms(founded - bare))
    row("With the book as a step", ms(applied - bare))


SECTIONS = (history, books)
