"""What a screen or a server relies on in a session."""

import pytest

from rules.text import Refusal


def test_an_answer_worked_out_before_another_change_is_refused(new_table):
    table = new_table("plain", "add Rat")
    stale = table.session.propose(table.session.parse("damage Rat 3"))
    table.play("remove Rat")
    with pytest.raises(Refusal):
        table.session.commit(stale)
    assert table.state["step"] == 2


def test_subscribers_hear_of_each_change_once_it_is_made_and_of_nothing_else(new_table):
    table, heard = new_table("plain", "add Rat"), []
    table.session.subscribers.append(lambda answer: heard.append(table["Rat"]["hp"]))
    table.play("damage Rat 3\nodds roll d6\nbranches\namend 2 damage Rat 4\nundo")
    table.session.propose(table.session.parse("damage Rat 1"))
    assert table.refused("damage Cat 1")
    assert heard == [7, 6, 7]
