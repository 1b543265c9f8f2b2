"""What the tests of saves share: child processes, and saves taken apart and sealed again."""

import json
import os
import pickle
import subprocess
from contextlib import contextmanager
from functools import partial

import pytest

from rules.text import Refusal
from tests.support import TRACKER, tr
from tracker.i18n import language_named
from tracker.storage import lines, manage

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes and permissions")
duplicate = partial(manage.duplicate, language=language_named("en"))
recover = partial(manage.recover, language=language_named("en"))


def reason(action, *arguments):
    """Why a call is refused."""
    with pytest.raises(Refusal) as refusal:
        action(*arguments)
    return tr(refusal.value.reason)


def visible(folder):
    """The names in a folder, but for the lock files."""
    return sorted(path.name for path in folder.iterdir() if path.suffix != ".lock")


def records(path):
    stored = [json.loads(line) for line in path.read_bytes().splitlines()]
    return [{key: value for key, value in one.items() if key != "crc"} for one in stored]


def reseal(path, stored):
    """Write records with good checksums, as another program might."""
    path.write_bytes(lines.seal(stored, 0)[0])


@contextmanager
def forked(work):
    """Run `work(pipe)` in a child that has the modules already. Gives its id, and the pipe's other end."""
    ours, theirs = os.pipe()
    child = os.fork()
    if not child:
        try:
            os.close(ours)
            work(os.fdopen(theirs, "wb", buffering=0))
        finally:
            os._exit(0)
    os.close(theirs)
    try:
        with os.fdopen(ours, "rb") as pipe:
            yield child, pipe
    finally:
        os.waitpid(child, 0)


def in_a_child(work):
    """What `work()` returns in a process of its own, whose limits and user it may change."""

    def report(pipe):
        try:
            outcome = work(), None
        except BaseException as error:
            outcome = None, repr(error)
        pipe.write(pickle.dumps(outcome))

    with forked(report) as (_, pipe):
        result, error = pickle.load(pipe)
    assert error is None
    return result


@contextmanager
def running(path):
    """The installed program, holding a save open and waiting for commands."""
    with subprocess.Popen(
        [TRACKER, "run", str(path), "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as program:
        try:
            assert ask(program, "branches")["ok"]
            yield program
        finally:
            program.kill()


def ask(program, line):
    program.stdin.write(f"{line}\n".encode())
    program.stdin.flush()
    return json.loads(program.stdout.readline())
