"""The members of a mob keep their targets and their dice when the past is amended."""

import pytest

from rules.core.model.events import Acted, Checked

HORDE = """
    add Petr side=party speed=12 hp=90
    add Olga side=party speed=12 hp=90
    add Imp x3 mob speed=8 hp=7
    weapon i* knife d6
    note slip
    start
"""
RANKS = """
    add Petr side=party hp=90 at=0,0
    add Olga side=party hp=90 at=0,-5
    add Imp x3 mob agility=90 at=5
    weapon i* spear d6 reach=15
    note slip
    start
"""


@pytest.fixture
def horde(new_table):
    return new_table("tempo", HORDE)


def blows(table):
    """Each attack of the last step: whose it was, on whom, and the faces of both sides."""
    state, events = table.session.state, table.session.history.line[-1].step.events
    return [
        (state.who(one.who).name, state.who(one.other).name, one.score.faces, one.against.faces)
        for one in events
        if type(one) is Checked
    ]


def hit_points(table):
    return table["Petr"]["hp"], table["Olga"]["hp"]


@pytest.mark.parametrize("gone", ["Imp 1", "Imp 2"])
@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("tempo", "each strike Petr,Olga"),
        ("tempo", "each strike @party quick then strike quick"),
        ("tempo", "auto"),
        ("tempo", "auto Petr,Olga"),
        ("pentad", "each attack Petr,Olga"),
        ("pentad", "each attack Petr"),
        ("pentad", "auto"),
        ("pentad", "auto @party"),
    ],
)
def test_those_who_are_left_strike_just_as_they_did(new_table, restart, rules, line, gone):
    table = new_table(rules, (HORDE if rules == "tempo" else RANKS) + line)
    before = blows(table)
    assert {blow[0] for blow in before} == {"Imp 1", "Imp 2", "Imp 3"}
    restart(table)
    assert table.play(f'amend 5 damage "{gone}" 99') == {"dropped": []}
    assert blows(table) == [blow for blow in before if blow[0] != gone]
    assert "first time" not in table.text


def test_the_targets_stay_when_the_step_itself_is_then_amended(horde):
    horde.play("each strike Petr,Olga roll=2,2,10 dmg=4\namend 5 out i1")
    assert hit_points(horde) == (86, 90)
    horde.play("amend 7 each strike Petr,Olga dmg=5")
    assert hit_points(horde) == (85, 90)


def test_another_list_of_targets_is_dealt_anew(horde):
    horde.play("each strike Petr,Olga hit deal=1\namend 7 each strike Olga,Petr hit deal=1")
    assert hit_points(horde) == (89, 88)


def test_a_member_whose_target_is_now_down_goes_for_another(horde):
    horde.play("each strike Petr,Olga hit deal=1\namend 5 damage Petr 89")
    assert hit_points(horde) == (0, 88)


def test_a_member_keeps_the_target_that_it_took_because_another_had_fallen(horde):
    horde.play("amend 5 damage Petr 89\neach strike Petr,Olga hit deal=1\namend 5 note slip")
    assert hit_points(horde) == (89, 88)


def test_members_who_did_not_get_to_act_keep_their_turns_for_the_later_steps(horde):
    horde.play("amend 5 damage Petr 89\neach strike Petr hit deal=1\nstrike Olga hit deal=2")
    assert horde.play("amend 5 note slip") == {"dropped": []}
    assert (hit_points(horde), horde.state["turn"]) == ((89, 88), "Imp 2")


def test_a_member_that_only_moved_still_makes_for_the_same_target(new_table):
    table = new_table("pentad", RANKS.replace("at=5", "at=900").replace("0,-5", "0,-900") + "auto Petr,Olga")
    assert not blows(table)
    before = table["Imp 3"]["at"]
    table.play("amend 5 out i1")
    assert table["Imp 3"]["at"] == before


def test_a_blow_keeps_its_dice_when_it_now_takes_a_move_first(new_table):
    table = new_table("pentad", RANKS + "auto 1 Petr")
    before = blows(table)
    table.play("amend 5 place i1 20")
    verbs = [event.verb for event in table.session.history.line[-1].step.events if type(event) is Acted]
    assert (verbs[:2], blows(table)) == (["move", "attack"], before)
