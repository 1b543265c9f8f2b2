from itertools import pairwise

import pytest

from tracker.session.preview import preview

# So many outcomes that two different draws never agree by chance.
ROLL = "roll 50d1000"


def rolls(table, count=1):
    return [table.play(ROLL)["total"] for _ in range(count)]


@pytest.fixture
def sequence(new_table):
    """What an encounter with the tests' seed rolls when nothing else happens."""
    totals = rolls(new_table("plain"), 6)
    assert len(set(totals)) == 6
    return totals


def test_the_seed_decides_the_rolls(new_table, sequence):
    assert rolls(new_table("tempo", seed=1), 6) == sequence
    assert not set(rolls(new_table("plain", seed=2), 6)) & set(sequence)


def test_a_restart_goes_on_with_the_same_dice(new_table, restart, sequence):
    table = new_table("plain")
    for expected in sequence:
        assert rolls(table) == [expected]
        restart(table)


@pytest.mark.parametrize("between", ["", "note stalling", "roll d6 roll=3", "add Rat\nundo"])
def test_undoing_and_retyping_does_not_reroll(new_table, restart, sequence, between):
    table = new_table("plain")
    rolls(table, 3)
    table.play("undo 2")
    restart(table)
    table.play(between)
    assert rolls(table, 3) == sequence[1:4]


def test_each_branch_goes_on_from_its_own_last_roll(new_table, sequence):
    table = new_table("plain")
    rolls(table, 3)
    table.play("undo 2\nnote aside\nswitch 1")
    assert rolls(table) == [sequence[3]]
    table.play("switch 2")
    assert rolls(table) == [sequence[1]]


@pytest.mark.parametrize("line", ["drop 1", "drop 3", "amend 3 note slip", f"amend 3 {ROLL} roll=50"])
def test_dropping_a_step_repeats_no_roll(new_table, restart, sequence, line):
    table = new_table("plain")
    rolls(table, 3)
    table.play(line)
    restart(table)
    assert rolls(table) == [sequence[3]]


def test_an_amendment_rolls_fresh_dice_and_the_same_ones_if_it_is_made_again(new_table, sequence):
    table = new_table("plain", "note slip")
    rolls(table, 2)
    for _ in range(2):
        table.play(f"amend 1 {ROLL}")
        assert f"1 50d1000 = {sequence[2]}" in table.text
        assert rolls(table) == [sequence[3]]
        table.play("switch 1")


@pytest.mark.parametrize("line", ["amend 2 note slip", "amend 2 roll 3d6", "drop 2", f"amend 3 {ROLL}"])
@pytest.mark.parametrize("back_to", [0, 1, 2])
def test_retyping_steps_that_were_decided_again_gives_the_same_dice(new_table, restart, line, back_to):
    table = new_table("plain", f"roll d900\nroll 9d900\nnote slip\n{ROLL}\nroll 2d900!\n{line}\n{ROLL}")
    table.play("amend 1 roll d800")
    steps = [node.step for node in table.session.history.line[back_to:]]
    table.play(f"goto {back_to}")
    for step in steps:
        restart(table)
        table.session.commit(table.session.propose(step.command))
        assert table.session.history.line[-1].step.events == step.events


def test_other_dice_typed_in_place_of_those_decided_again_repeat_no_roll(new_table):
    table = new_table("plain", "note slip")
    kept = rolls(table, 3)
    table.play("amend 1 note again\ngoto 2\nroll d6")
    earlier = table.session.history.line[1].step.dice[0].faces
    assert sum(earlier) == kept[0]
    table.play(ROLL)
    assert not set(pairwise(table.session.history.line[-1].step.dice[0].faces)) & set(pairwise(earlier))


def test_odds_previews_proposals_and_refusals_draw_nothing(new_table, sequence):
    table = new_table("tempo", "add Ada\nadd Rat\nstart\nodds strike Rat\nodds roll 3d6")
    for line in ("strike Rat", ROLL, f"amend 3 {ROLL}"):
        assert str(sequence[0]) not in str(preview(table.session, line))
        table.session.propose(table.session.parse(line))
    assert table.refused("strike Rat dmg=1,1,1")
    assert rolls(table) == sequence[:1]
