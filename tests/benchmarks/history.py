"""Opening a long save beside its baseline, amending it and reporting it."""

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


SECTIONS = (history,)
