import pytest


@pytest.fixture
def forked(new_table):
    """Branch 2 leaves 1 after step 2, 3 leaves 2 after step 3, and 4 leaves 1 after step 1."""
    return new_table(
        "plain",
        """
        add Rat hp=200
        damage Rat 1
        damage Rat 2
        undo
        damage Rat 4
        damage Rat 8
        undo
        damage Rat 16
        damage Rat 32
        switch 1
        goto 1
        damage Rat 64
        """,
    )


def test_acting_after_an_undo_keeps_the_old_line(forked, restart):
    for _ in range(2):
        for branch, step, hp in [(1, 3, 197), (3, 5, 147), (2, 4, 187), (4, 2, 136)]:
            forked.play(f"switch {branch}")
            assert (forked.state["step"], forked["Rat"]["hp"]) == (step, hp)
        restart(forked)


def test_the_tree_says_where_each_line_forked_and_how_it_stands(forked):
    result = forked.play("branches")
    assert result["branch"] == 4
    assert [tuple(one.values()) for one in result["branches"]] == [(1, 0, 3), (2, 2, 4), (3, 3, 5), (4, 1, 2)]
    assert forked.text.splitlines() == [
        "  1 the first line: 3 steps · No fight · foes 1/1 up, HP 197",
        "  └ 2 left branch 1 after step 2: 4 steps · No fight · foes 1/1 up, HP 187",
        "    └ 3 left branch 2 after step 3: 5 steps · No fight · foes 1/1 up, HP 147",
        "▶ └ 4 left branch 1 after step 1: 2 steps · No fight · foes 1/1 up, HP 136",
    ]


def test_playing_at_a_branchs_end_grows_it(forked):
    listed = forked.play("switch 2\nheal Rat 3\nbranches")
    assert (listed["branch"], [one["steps"] for one in listed["branches"]]) == (2, [3, 5, 5, 2])


def test_redo_stays_on_the_current_branch_past_a_fork(forked):
    forked.play("switch 3\ngoto 0\nredo 4")
    assert forked["Rat"]["hp"] == 179


def test_a_new_line_has_nothing_to_redo(forked):
    assert forked.refused("redo") == "There is nothing to redo."


def test_a_branch_may_start_before_the_first_step(forked):
    forked.play("goto 0\nadd Bat")
    assert list(forked.state["combatants"]) == ["Bat"]
    forked.play("switch 1")
    assert list(forked.state["combatants"]) == ["Rat"]


def test_undo_takes_a_switch_back_to_the_very_step_and_redo_makes_it_again(forked, restart):
    forked.play("switch 3\ngoto 4\nswitch 1")
    restart(forked)
    forked.play("undo")
    assert (forked.text, forked["Rat"]["hp"]) == ("Taken back: Branch 3, step 4", 179)
    restart(forked)
    forked.play("redo")
    assert (forked.text, forked["Rat"]["hp"]) == ("Branch 1, step 3", 197)


def test_only_the_undo_straight_after_a_switch_takes_it_back(forked):
    forked.play("switch 2\nswitch 3\nbranches\nundo")
    assert forked.text == "Taken back: Branch 2, step 4"
    forked.play("undo")
    assert forked.text == "Undid 4 Rat takes 8: HP 195 → 187"
    forked.play("switch 1\nnote here\nundo\nundo")
    assert forked.text == "Undid 3 Rat takes 2: HP 199 → 197"
