"""Skill dice, bundles, abandoned skills and progress."""

import pytest

CRAFTS = """
add Mira erudition=1 thinking=1
skill Mira engines 2
skill Mira smithing 4
skill Mira weaving 3
bundle Mira crafts 3 engines,smithing,weaving
"""


def best_roll(table, skill, sides):
    """The total on the die's top face, having shown that there is no higher face."""
    assert f"impossible on d{sides}" in table.refused(f"check {skill} by=Mira roll={sides + 1}")
    return table.play(f"check {skill} by=Mira roll={sides}")["total"]


@pytest.mark.parametrize(("rank", "sides"), [(1, 4), (2, 6), (3, 8), (4, 10), (5, 12)])
def test_each_rank_has_its_die(new_table, rank, sides):
    assert best_roll(new_table("pentad", f"add Mira\nskill Mira lore {rank}"), "lore", sides) == sides


def test_an_untrained_skill_rolls_d4_less_one(new_table):
    assert best_roll(new_table("pentad", "add Mira"), "lore", 4) == 3


def test_ranks_stop_at_five(new_table):
    assert "0 to 5" in new_table("pentad", "add Mira").refused("skill Mira lore 6")


def test_rank_zero_takes_a_skill_off_the_sheet_and_out_of_its_bundle(new_table):
    table = new_table("pentad", CRAFTS + "skill Mira engines 0")
    assert "engines" not in table["Mira"]["progress"]
    table.play("skill Mira engines 1")
    assert best_roll(table, "engines", 4) == 4


@pytest.mark.parametrize(
    ("erudition", "thinking", "sizes"),
    [(2, 1, [3, 2]), (2, 0, [2, 2]), (0, 3, []), (1, 0, [2]), (3, 3, [5, 4, 3]), (3, 1, [3, 2, 2])],
)
def test_erudition_gives_bundles_and_thinking_their_sizes(new_table, erudition, thinking, sizes):
    table = new_table("pentad", f"add Mira erudition={erudition} thinking={thinking}")
    assert table["Mira"]["bundles"] == sizes


@pytest.mark.parametrize(("skill", "sides"), [("engines", 8), ("weaving", 8), ("smithing", 10)])
def test_a_bundled_skill_rolls_the_higher_of_the_two_dice(new_table, skill, sides):
    assert best_roll(new_table("pentad", CRAFTS), skill, sides) == sides


def test_a_skill_is_in_one_bundle_at_a_time(new_table):
    assert best_roll(new_table("pentad", CRAFTS + "bundle Mira toys 1 engines"), "engines", 6) == 6


def test_a_bundle_takes_only_active_skills_of_the_sheet(new_table):
    table = new_table("pentad", CRAFTS + "abandon Mira engines")
    assert "has no skill" in table.refused("bundle Mira arts 2 painting,weaving")
    assert "has abandoned" in table.refused("bundle Mira arts 2 engines,weaving")


def test_too_full_a_bundle_and_too_many_bundles_are_problems(new_table):
    table = new_table("pentad", CRAFTS)
    assert table["Mira"]["problems"] == []
    table.play("set Mira thinking=0")
    assert table["Mira"]["problems"] == ["skills in crafts: 3 of 2"]
    table.play("bundle Mira toys 2 engines")
    assert table["Mira"]["problems"] == ["bundles: 2 of 1"]


def test_the_fullest_bundle_takes_the_largest_size_whichever_came_first(new_table):
    table = new_table("pentad", "add Mira erudition=2 thinking=1")
    table.play("\n".join(f"skill Mira {skill} 1" for skill in ("ale", "bread", "cheese", "dyes", "engines")))
    table.play("bundle Mira small 2 ale,bread\nbundle Mira large 2 cheese,dyes,engines")
    assert table["Mira"]["problems"] == []


@pytest.mark.parametrize(
    ("skill", "sides", "total"), [("engines", 8, 7), ("weaving", 8, 8), ("smithing", 10, 10)]
)
def test_an_abandoned_skill_keeps_a_higher_bundles_die_less_the_difference(new_table, skill, sides, total):
    assert best_roll(new_table("pentad", CRAFTS + f"abandon Mira {skill}"), skill, sides) == total


def test_an_abandoned_skill_no_longer_follows_its_bundle(new_table):
    table = new_table("pentad", CRAFTS + "set Mira thinking=0\nabandon Mira engines")
    assert table["Mira"]["problems"] == []
    table.play("bundle Mira crafts 5 smithing,weaving")
    assert best_roll(table, "engines", 8) == 7


def test_abandoning_frees_a_slot(new_table):
    table = new_table("pentad", "add Mira mind=0\nskill Mira lore 2\nskill Mira riding 1")
    assert table["Mira"]["problems"] == ["skills: 2 of 1; abandon one"]
    table.play("abandon Mira lore")
    assert table["Mira"]["problems"] == []
    assert best_roll(table, "lore", 6) == 6


def test_only_an_active_skill_can_be_abandoned(new_table):
    table = new_table("pentad", CRAFTS + "abandon Mira engines")
    assert "has abandoned" in table.refused("abandon Mira engines")
    assert "has no skill" in table.refused("abandon Mira riding")


def test_each_failure_earns_an_active_skill_one_point(new_table):
    table = new_table("pentad", CRAFTS)
    for face, progress in [(6, 0), (5, 1), (1, 2)]:
        table.play(f"check engines by=Mira roll={face}")
        assert table["Mira"]["progress"] == {"engines": progress, "smithing": 0, "weaving": 0}


def test_abandoned_and_untrained_skills_earn_nothing(new_table):
    table = new_table("pentad", CRAFTS + "abandon Mira engines")
    table.play("check engines by=Mira roll=2\ncheck riding by=Mira roll=2")
    assert table["Mira"]["progress"] == {"engines": 0, "smithing": 0, "weaving": 0}


def test_a_skill_taken_up_again_has_its_own_die_and_its_old_progress(new_table):
    table = new_table("pentad", CRAFTS + "check engines by=Mira roll=2\nabandon Mira engines")
    table.play("skill Mira engines 2\ncheck engines by=Mira roll=2")
    assert table["Mira"]["progress"]["engines"] == 2
    assert best_roll(table, "engines", 6) == 6


def test_whoever_loses_an_opposed_roll_earns_the_point(new_table):
    table = new_table("pentad", "add Mira\nadd Wolf\nskill Mira brawl 2\nskill Wolf dodge 2")
    table.play("attack Wolf by=Mira roll=5 vs=2")
    assert (table["Mira"]["progress"], table["Wolf"]["progress"]) == ({"brawl": 0}, {"dodge": 1})
    table.play("attack Wolf by=Mira roll=2 vs=5")
    assert (table["Mira"]["progress"], table["Wolf"]["progress"]) == ({"brawl": 1}, {"dodge": 1})


def test_a_failure_by_decree_teaches_nothing(new_table):
    assert new_table("pentad", CRAFTS + "check engines by=Mira miss")["Mira"]["progress"]["engines"] == 0


def test_a_skill_taken_off_the_sheet_leaves_its_bundle(new_table):
    table = new_table(
        "pentad", "add Mira\nskill Mira melee 1\nskill Mira dodge 1\nbundle Mira fencing 3 melee,dodge"
    )
    table.play("unequip Mira melee\nskill Mira melee 1\ncheck melee by=Mira roll=4")
    assert "d4 4" in table.text


@pytest.mark.parametrize(("rule", "price"), [("", 15), ("rule progress 2", 6)])
def test_advancing_costs_the_new_rank_times_the_house_rule(new_table, rule, price):
    table = new_table("pentad", f"{rule}\nadd Ada\nskill Ada climb 2 progress={price - 1}")
    assert str(price) in table.refused("advance Ada climb")
    table.play("check climb by=Ada roll=2\nadvance Ada climb")
    assert table["Ada"]["progress"].get("climb", 0) == 0
    assert table.play("check climb by=Ada roll=8")["total"] == 8
