"""What holds for every command of the system: it is one step, and its dice can be real ones."""

import pytest

CAMP = """
add Mira side=party character=15 coordination=3 metabolism=1 hp=20 wounds=5
add Wolf hp=20
weapon Mira sword d8
skill Mira melee 3
skill Mira magic 2
skill Wolf dodge 1
armour Wolf hide leather:2/2/3
brew venom by=Wolf potency=3 property=0 component=2 hit
cast darkness by=Wolf hit
spend Mira mind 5
wait 24
"""
FIGHT = CAMP + "start\n"


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (CAMP, "weapon Wolf fangs d6"),
        (CAMP, "skill Mira lore 2"),
        (CAMP, "bundle Mira arts 4 melee,magic"),
        (CAMP, "abandon Mira melee"),
        (CAMP, "armour Mira,Wolf mail iron bone"),
        (CAMP, "repair Wolf hide"),
        (CAMP, "spell Mira glow effects=1"),
        (CAMP, "meditate by=Wolf hit"),
        (CAMP, "spend @all strength 2"),
        (CAMP, "wait 72"),
        (CAMP, "rest 2"),
        (CAMP, "sleep 10 care"),
        (FIGHT, "move 10"),
        (FIGHT, "combo"),
        (FIGHT, "check melee"),
        (FIGHT, "influence Wolf"),
        (FIGHT + "combo", "attack Wolf mod=9"),
        (FIGHT + "combo", "attack Wolf roll=1 vs=4"),
        (FIGHT, "cast missile Wolf level=1 mod=9"),
        (FIGHT, "meditate hit"),
        (FIGHT, "brew tea potency=1 property=0 component=1 heals mod=9"),
        (FIGHT, "dose Mira venom"),
    ],
    ids=lambda text: text.strip().splitlines()[-1],
)
def test_a_command_is_undone_and_redone_as_one_step(new_table, before, line):
    table = new_table("pentad", before)
    old, step = table.session.state, table.state["step"]
    table.play(line)
    new = table.session.state
    assert new != old
    assert table.state["step"] == step + 1
    table.play("undo")
    assert table.session.state == old
    table.play("redo")
    assert table.session.state == new


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("attack Wolf by=Mira", "d8 as roll="),
        ("attack Wolf by=Mira roll=8", "d8 as dmg="),
        ("attack Mira by=Wolf", "d4 as vs="),
        ("cast darkness by=Mira level=1 roll=6", "d4 as dmg="),
        ("dose Mira venom", "d4 as vs="),
        ("armour Mira helm bone", "d4 as roll="),
        ("wait 24", "d4 as roll="),
    ],
)
def test_the_partys_real_dice_are_asked_for(new_table, line, asked):
    reason = new_table("pentad", CAMP + "rule dice party").refused(line)
    assert f"Mira rolls real dice: type the {asked}" in reason


def test_an_amended_cast_that_now_succeeds_uses_the_faces_typed_for_it(new_table):
    table = new_table("pentad", CAMP + "cast missile Wolf by=Mira roll=2 vs=3,2")
    table.play(f"amend {table.state['step']} cast missile Wolf by=Mira roll=6\nundo\nswitch 2")
    assert (table["Wolf"]["shield"], table["Wolf"]["hp"]) == (0, 19)
