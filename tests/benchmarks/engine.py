"""Opening, amending and odds, beside their baselines."""

import shutil
from contextlib import closing
from functools import partial

import attrs
import icepool
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from rules.core.analysis.offers import offers
from rules.dice.distribution import weights
from rules.dice.notation import parse_dice
from tests.benchmarks.measuring import heading, interleaved, ms, row, timed, times
from tests.support import language
from tracker.players.knowledge import Knowledge
from tracker.players.view import players_view
from tracker.session.start import open_session
from tracker.storage.folder import Folder
from tracker.storage.reader import SaveReader

TITLES = {
    "tempo": "the Tempo example",
    "pentad": "the Pentad example",
    "large pentad": "200 in Pentad",
    "even tempo": "four against four in Tempo, from the start",
    "even pentad": "four against four in Pentad, all in armour",
}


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
    works = [
        lambda: store.repository.get(counter.id),
        *(partial(_open, saves[name]) for name in ("large", "large pentad")),
    ]
    baseline, *ours = interleaved([partial(timed, work) for work in works], 7)
    heading("History", "Work", "Time", "Against the baseline")
    row("eventsourcing rebuilds 10,000 events from SQLite", ms(baseline), "")
    for name, took in zip(("Tempo", "Pentad"), ours, strict=True):
        row(f"Opening 10,000 {name} steps of 200 combatants", ms(took), times(took, baseline))
    with closing(
        open_session(Folder(large.parent), shutil.copy(large, large.with_name("amended.jsonl")), language())
    ) as session:
        amend = partial(timed, lambda: session.execute("amend 9900 damage Fighter1a 3"))
        row("Amending 100 steps back, the disk write included", ms(interleaved([amend], 5)[0]), "")
        view = partial(players_view, Knowledge(session.history))
        view()
        _, following = interleaved(
            [partial(timed, partial(session.execute, "next")), partial(timed, view)], 9
        )
        row("The players' view after one more step", ms(following), "")


def odds(saves):
    heading("Odds", "Work", "Time", "Against the baseline")
    for name in ("tempo", "pentad", "large pentad"):
        state = SaveReader(saves[name]).history.state
        slowest = max(_panel_times(state))
        row(f"The whole turn panel, at its slowest: {TITLES[name]}", ms(slowest), "")
    exploding = open_session(
        Folder(saves["pentad"].parent),
        shutil.copy(saves["pentad"], saves["pentad"].with_name("exploding.jsonl")),
        language(),
    )
    with closing(exploding):
        exploding.execute("rule explode on")
        row(f"The same: {TITLES['pentad']} under `explode on`", ms(max(_panel_times(exploding.state))), "")
    # A fresh die each time, since icepool remembers the sums of a die that it has seen.
    works = [lambda: 100 @ icepool.Die(range(1, 11)), lambda: weights(parse_dice("100d10"))]
    theirs, ours = interleaved([partial(timed, work) for work in works], 5)
    row("icepool, 100d10", ms(theirs), "")
    row("The exact distribution of 100d10", ms(ours), f"{theirs / ours:.0f} × faster")


def _open(path):
    return SaveReader(path).history.state


def _panel_times(state):
    for actor in list(state.combatants.values())[:8]:
        turn = attrs.evolve(state, fight=attrs.evolve(state.fight, turn=actor.id, deeds=()))
        for target in list(state.combatants.values())[:8]:
            yield interleaved([partial(timed, partial(offers, turn, actor, target))], 3)[0]


SECTIONS = (history, odds)
