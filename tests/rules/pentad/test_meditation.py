"""Meditation, in a fight and outside one."""

import pytest

STRAINED = """
add Mage character=15 coordination=2 hp=20
add Wolf
skill Mage meditation 5
skill Wolf magic 1
cast darkness by=Mage miss
spend Mage mind 3
"""
MEDITATING = STRAINED + "start\nmeditate roll=9\n"


def mage(table):
    return table["Mage"]["strain"], table["Mage"]["spent"], table["Mage"]["conditions"]


def test_outside_a_fight_it_lifts_strain_and_is_the_meditators_hour_of_rest(new_table):
    table = new_table("pentad", STRAINED + "spend Wolf mind 3")
    assert table.play("meditate by=Mage roll=3")["difficulty"] == 3
    assert mage(table) == (2, 2, [])
    assert table.play("meditate by=Mage roll=4")["success"]
    assert mage(table) == (0, 1, [])
    assert (table["Wolf"]["spent"], table.state["clock"]) == (3, 2)


def test_several_share_one_hour_while_the_others_tire(new_table):
    table = new_table("pentad", STRAINED + "add Monk\nspend Monk mind 2\nwait 47\ncond Wolf sick hours=1")
    table.play("meditate by=Mage,Monk roll=5,1 dmg=3")
    assert (table.state["clock"], mage(table), table["Monk"]["spent"]) == (48, (0, 2, []), 1)
    assert [table[name]["fatigue"] for name in ("Mage", "Monk", "Wolf")] == [1, 1, 4]
    assert table["Wolf"]["conditions"] == []


@pytest.mark.parametrize(
    ("line", "strain"),
    [
        ("cast hold Mage by=Wolf hit", 2),
        ("influence Mage by=Wolf miss", 2),
        ("cast mend Mage by=Rival hit", 2),
        ("cast mend Mage by=Wolf hit", 0),
        ("cast darkness Mage by=Wolf hit", 0),
        ("influence Rival by=Wolf hit", 0),
    ],
)
def test_any_action_on_the_meditator_spoils_it_but_a_friends_help(new_table, line, strain):
    spells = "add Rival side=party\nspell @all hold effects=1 gives=held\nspell @all mend effects=1 heals"
    table = new_table("pentad", f"{MEDITATING}{spells}\n{line}\nend")
    assert table["Mage"]["strain"] == strain


def test_in_a_fight_it_takes_five_off_and_the_turns_penalty(new_table):
    table = new_table("pentad", STRAINED + "start\nact kneel")
    assert table.play("meditate roll=12")["total"] == 5
    assert "− noise of battle 5 − extra action 2" in table.text


def test_in_a_fight_it_works_at_the_start_of_the_next_turn_and_only_lifts_strain(new_table):
    table = new_table("pentad", MEDITATING + "next")
    assert mage(table) == (2, 3, ["meditating"])
    table.play("next")
    assert mage(table) == (0, 3, [])


@pytest.mark.parametrize("face", [8, 9])
def test_it_ends_acting_and_moving_whether_or_not_it_succeeds(new_table, face):
    table = new_table("pentad", STRAINED + f"start\nmeditate roll={face}")
    assert table["Mage"]["movement"] == 0
    for line in ("move 5", "act shout", "attack Wolf", "cast darkness", "combo", "meditate"):
        assert "force" in table.refused(line)
    table.play("next\nnext\nmove 5")
    assert table["Mage"]["strain"] == (0 if face == 9 else 2)


@pytest.mark.parametrize(
    "interference",
    [
        "next\nattack Mage hit",
        "next\nattack Mage miss",
        "next\ncast missile Mage roll=4 vs=4",
        "next\ndamage Mage 1",
        "next\ncond Mage bleeding dot=1",
        "next\nbrew sap potency=2 property=0 component=1 drains=mind hit\ndose Mage sap vs=1",
        "next\nact shout by=Mage",
        "act shout force\nnext",
    ],
)
def test_being_attacked_or_hurt_or_acting_spoils_it(new_table, interference):
    table = new_table("pentad", MEDITATING + f"{interference}\nnext")
    assert (table.state["turn"], table["Mage"]["strain"]) == ("Mage", 2)
    assert "meditating" not in table["Mage"]["conditions"]


@pytest.mark.parametrize("event", ["heal Mage 1", "damage Wolf 1", "cast darkness Mage hit"])
def test_help_and_other_peoples_troubles_do_not(new_table, event):
    assert new_table("pentad", MEDITATING + f"next\n{event}\nnext")["Mage"]["strain"] == 0


def test_the_end_of_the_fight_completes_it(new_table):
    assert mage(new_table("pentad", MEDITATING + "end")) == (0, 3, [])


def test_out_of_turn_it_is_as_noisy_and_leaves_the_next_turn_whole(new_table):
    table = new_table("pentad", STRAINED + "start\nnext")
    assert table.play("meditate by=Mage roll=9")["total"] == 4
    table.play("act howl\nnext")
    assert (table["Mage"]["strain"], table["Mage"]["movement"]) == (0, 35)


def test_it_closes_a_combo(new_table):
    table = new_table("pentad", STRAINED + "start\ncombo\nact kneel\nmeditate roll=9")
    assert (table["Mage"]["movement"], table["Mage"]["penalty"]) == (0, 4)
