"""The processes that play a forecast."""

import multiprocessing
import os
import subprocess
import time
from collections import deque
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from rules.core.analysis.sweep import Forecast, Trial
from rules.text import Refusal
from tests.support import TRACKER
from tracker.session import forecast_pool
from tracker.session.forecast_pool import Workers, usable_cores
from tracker.session.forecaster import play
from tracker.session.tries import tries_of

BRAWL = "add Ada x2 side=party hp=4\nadd Orc x2 hp=4\nweapon @all knife d4"


def last_tally(workers, state, seed=7, margin=0):
    return deque(play(workers, Forecast(Trial(state, seed), 200, margin)), maxlen=1)[0].tallies[0]


@pytest.mark.parametrize("margin", [0, 0.1])
def test_a_seed_gives_one_answer_on_any_number_of_cores(new_table, monkeypatch, margin):
    state, answers = new_table("tempo", BRAWL).session.state, []
    for cores, seed in ((1, 7), (3, 7), (3, 8)):
        monkeypatch.setattr(forecast_pool, "usable_cores", lambda cores=cores: cores)
        with closing(Workers()) as workers:
            answers.append(last_tally(workers, state, seed, margin))
    assert answers[0] == answers[1] != answers[2]
    assert (answers[0].fights < 200) == (margin > 0)


def test_a_seed_gives_the_same_tries_on_any_number_of_cores(new_table, monkeypatch):
    session, answers = new_table("tempo", BRAWL).session, []
    trial = Trial(session.state, 7, tries=tries_of(session.context, session.state, ["add Rat x{1,3} hp=1"]))
    for cores in (1, 3):
        monkeypatch.setattr(forecast_pool, "usable_cores", lambda cores=cores: cores)
        with closing(Workers()) as workers:
            answers.append(deque(play(workers, Forecast(trial, 200, 0.14)), maxlen=1)[0].tallies)
    assert answers[0] == answers[1]
    assert answers[0][0].fights == answers[0][2].fights < 200


def test_workers_are_kept_and_a_killed_one_is_a_refusal(new_table):
    state = new_table("tempo", BRAWL).session.state
    with closing(Workers()) as workers:
        first, children = last_tally(workers, state), set(multiprocessing.active_children())
        assert (last_tally(workers, state), set(multiprocessing.active_children())) == (first, children)
        children.pop().kill()
        with pytest.raises(Refusal):
            deque(play(workers, Forecast(Trial(state), 100_000)), maxlen=0)
        assert last_tally(workers, state) == first
    assert not multiprocessing.active_children()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it makes a fork fail")
def test_a_worker_that_cannot_start_is_a_refusal(new_table, monkeypatch):
    def fail():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", fail)
    with closing(Workers("fork")) as workers, pytest.raises(Refusal):
        last_tally(workers, new_table("tempo", BRAWL).session.state)


def test_there_are_as_many_workers_as_may_run(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(100)), raising=False)
    monkeypatch.setattr(forecast_pool.sys, "platform", "linux")
    assert usable_cores() == 100
    monkeypatch.setattr(forecast_pool.sys, "platform", "win32")
    assert usable_cores() == 61


@pytest.mark.skipif(
    os.name == "nt" or not Path("/proc/thread-self/children").exists(), reason="it finds the workers in /proc"
)
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_workers_die_with_their_parent(new_table, ending):
    command = [TRACKER, "forecast", new_table("tempo", BRAWL).path, "--fights", "1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        while (
            parent.poll() is None and not Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text()
        ):
            time.sleep(0.02)
        getattr(parent, ending)()
        # The pipe ends only once every process that holds it has.
        assert parent.communicate(timeout=20)[0] == b""


def test_slow_work_that_is_given_up_does_not_hold_up_the_next():
    with closing(Workers()) as workers:
        asked = count()
        assert list(workers.results([partial(time.sleep, 600)] * 9, lambda: next(asked) > 0)) == []
        assert list(workers.results([int], bool)) == [0]
