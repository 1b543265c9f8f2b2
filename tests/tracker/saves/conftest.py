from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support import Table, language
from tracker.session.start import open_session

SCRIPT = ("add Ёж hp=30", "damage Ёж 7", "heal Ёж 2", "amend 2 damage Ёж 4", "undo", "damage Ёж 10")


class Saved(NamedTuple):
    path: Path
    data: bytes
    # The state after each line of the file, from the header on.
    states: list


@pytest.fixture
def saved(new_table):
    """A closed save with steps, an amendment and a move, that leaves Ёж 15 hit points."""
    table = new_table("plain")
    states = [table.state]
    for line in SCRIPT:
        table.play(line)
        states.append(table.state)
    table.session.close()
    return Saved(table.path, table.path.read_bytes(), states)


@pytest.fixture
def opened(folder):
    @contextmanager
    def table_of(path):
        with closing(open_session(folder, path, language())) as session:
            yield Table(session)

    return table_of
