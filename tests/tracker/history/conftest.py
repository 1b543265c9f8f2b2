import pytest

from tests.support import language
from tracker.session.start import open_session


@pytest.fixture
def restart(folder):
    """Closes a table's save and opens it again, as quitting and coming back does."""

    def again(table):
        table.session.close()
        table.session = open_session(folder, table.path, language())

    return again
