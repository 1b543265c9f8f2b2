import pytest


@pytest.fixture
def fight(new_table):
    """Ada, Bran, Cora and Dov, in that order, at Ada's first turn."""
    return new_table("plain", "add Cora init=20\nadd Ada init=40\nadd Dov init=10\nadd Bran init=30\nstart")


@pytest.fixture
def turns():
    """Passes the turn so many times and tells who had it, with a bar where a round began."""

    def play(table, count):
        told = []
        for _ in range(count):
            before = table.state["round"]
            table.play("next")
            told += [*"|" * (table.state["round"] - before), table.state["turn"]]
        return " ".join(told)

    return play
