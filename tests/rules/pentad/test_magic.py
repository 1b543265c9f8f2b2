"""Energy, the two difficulties, strain, the book's spells and the table's own."""

import pytest

MAGE = """
add Mage side=party hp=20
add Ally side=party hp=20
add Wolf hp=60
skill Mage magic 3
skill Wolf dodge 5
"""


@pytest.fixture
def table(new_table):
    return new_table("pentad", MAGE)


@pytest.mark.parametrize(
    ("options", "energy"), [("effects=0", 1), ("effects=1", 2), ("effects=3", 4), ("effects=3 choice", 5)]
)
def test_energy_is_the_target_the_effects_and_a_choice(table, options, energy):
    table.play(f"spell Mage glow {options}")
    result = table.play("cast glow by=Mage roll=8")
    assert (result["energy"], result["difficulty"], table["Mage"]["strain"]) == (energy, energy, energy)


@pytest.mark.parametrize(
    ("cast", "erudition", "energy", "difficulty"),
    [
        ("darkness", 0, 2, 2),
        ("darkness level=1", 0, 2, 3),
        ("darkness", 2, 2, 0),
        ("darkness level=1", 3, 2, 0),
        ("darkness Mage", 0, 2, 2),
        ("darkness Ally", 0, 3, 3),
        ("missile Wolf", 0, 3, 3),
        ("missile Wolf level=1", 0, 3, 4),
        ("missile Wolf level=4 bonus=2", 1, 3, 4),
        ("missile Wolf bonus=-2", 0, 3, 5),
        ("darkness bonus=2", 3, 2, 0),
    ],
)
def test_difficulty_is_energy_and_level_less_erudition_and_bonus(table, cast, erudition, energy, difficulty):
    result = table.play(f"set Mage erudition={erudition}\ncast {cast} by=Mage")
    assert (result["energy"], result["difficulty"]) == (energy, difficulty)


@pytest.mark.parametrize(
    ("margin", "levels"),
    [(1, 1), (3, 1), (4, 1), (5, 1), (6, 2), (8, 2), (9, 3), (13, 3), (14, 4), (21, 4), (22, 5), (50, 5)],
)
def test_levels_passed_are_the_steps_that_the_margin_beats(table, margin, levels):
    result = table.play(f"cast darkness by=Mage roll=2 mod={margin}")
    assert (result["levels"], table["Mage"]["shield"]) == (levels, levels)


def test_a_tie_fails_and_still_strains(table):
    assert not table.play("cast darkness by=Mage roll=2")["success"]
    assert (table["Mage"]["shield"], table["Mage"]["strain"]) == (0, 2)


def test_strain_is_the_last_spells_energy_and_level_and_does_not_add_up(table):
    casts = ["missile Wolf level=2", "darkness", "darkness", "darkness"]
    assert [table.play(f"cast {cast} by=Mage roll=8")["total"] for cast in casts] == [8, 3, 6, 6]
    assert "− strain 2" in table.text


def test_strain_lowers_only_casts(table):
    table.play("cast darkness by=Mage")
    assert table.play("check magic by=Mage roll=8")["total"] == 8
    assert table.play("attack Wolf by=Mage roll=4")["total"] == 3


def test_strain_and_the_turns_penalty_both_count(table):
    assert table.play("start\ncast darkness\ncast darkness roll=8")["total"] == 4


@pytest.mark.parametrize(
    ("passing", "strain"), [("start\nnext\nend", 2), ("rest 12", 2), ("sleep 7", 2), ("sleep 8", 0)]
)
def test_strain_outlasts_anything_short_of_a_full_sleep(table, passing, strain):
    table.play(f"cast darkness by=Mage\n{passing}")
    assert table["Mage"]["strain"] == strain


@pytest.mark.parametrize(("rule", "resist"), [("formula", 6), ("example", 7)])
def test_thinking_three_and_a_three_on_the_die(table, rule, resist):
    table.play(f"rule resist {rule}\nset Mage thinking=3 erudition=1\nskill Mage magic 2")
    result = table.play(f"cast missile Wolf by=Mage roll=3 vs={resist},{resist + 1}")
    assert (result["resist"], result["damage"]) == (resist, 1)


def test_resisting_counts_level_face_thinking_and_bonus_but_no_modifier(table):
    table.play("set Mage thinking=1\ncast darkness by=Mage")
    assert table.play("cast missile Wolf by=Mage level=2 bonus=3 mod=9 roll=5")["resist"] == 11


def test_a_one_that_does_not_fail_still_counts_for_resisting(table):
    result = table.play("set Mage erudition=3\ncast missile Wolf by=Mage roll=1")
    assert (result["success"], result["resist"]) == (True, 1)


def test_an_exploded_die_counts_whole(table):
    result = table.play("rule explode on\ncast missile Wolf by=Mage roll=8,5")
    assert (result["resist"], result["levels"]) == (13, 3)


@pytest.mark.parametrize(("level", "sides"), [(1, 4), (2, 6), (3, 8), (4, 10), (5, 12), (6, 12)])
def test_each_level_passed_gives_a_die_that_grows_with_the_spell(table, level, sides):
    cast = f"cast darkness by=Mage level={level} roll=8 mod={level}"
    assert f"impossible on 2d{sides}" in table.refused(f"{cast} dmg={2 * sides + 1}")
    table.play(f"{cast} dmg={2 * sides}")
    assert table["Mage"]["shield"] == 2 * sides


def test_the_shield_is_a_pool_that_is_used_up(table):
    table.play("cast darkness by=Mage level=1 roll=4 dmg=4")
    assert [table.play("damage Mage 3 type=weapon")["damage"] for _ in range(3)] == [0, 2, 3]


def test_a_new_shield_replaces_even_a_larger_one_and_a_failure_does_not(table):
    table.play("cast darkness by=Mage level=1 roll=4 dmg=4\ncast darkness by=Mage roll=2")
    assert table["Mage"]["shield"] == 4
    table.play("cast darkness by=Mage roll=8")
    assert table["Mage"]["shield"] == 1


def test_the_shield_goes_on_an_ally_and_on_a_foe_only_by_force(table):
    assert "ally" in table.refused("cast darkness Wolf by=Mage")
    table.play("cast darkness Ally by=Mage roll=4\ncast darkness Wolf by=Mage hit force")
    assert [table[name]["shield"] for name in ("Mage", "Ally", "Wolf")] == [0, 1, 1]


@pytest.mark.parametrize("rank", range(6))
def test_there_are_as_many_missiles_as_the_casters_rank(table, rank):
    table.play(f"skill Mage magic {rank}")
    assert table.play("cast missile Wolf by=Mage hit")["damage"] == rank
    assert f"missiles: {rank}" in table.text


def test_a_bundle_lends_its_die_but_no_missiles(table):
    table.play("bundle Mage arts 5 magic")
    assert table.play("cast missile Wolf by=Mage roll=12 vs=1,1,1")["damage"] == 9


def test_each_missile_is_dodged_on_its_own_and_damage_is_typed_for_the_hits(table):
    table.play("set Wolf coordination=2\narmour Wolf hide bone:4/2")
    result = table.play("cast missile Wolf by=Mage level=1 roll=5 vs=5,6,2 dmg=3,4")
    assert (result["resist"], result["damage"], table["Wolf"]["hp"]) == (6, 7, 53)
    assert table["Wolf"]["armour"]["hide"]["durability"] == 20


def test_missiles_wear_a_shield_down_one_by_one(table):
    table.play("cast darkness by=Wolf level=1 hit dmg=2")
    assert table.play("cast missile Wolf by=Mage roll=4 vs=1,1,1")["damage"] == 1


def test_a_missile_needs_someone_else_as_its_target(table):
    assert "needs a target" in table.refused("cast missile by=Mage")
    assert "own target" in table.refused("cast missile Mage by=Mage")


def test_the_game_master_may_decide_a_cast_and_its_damage(table):
    assert table.play("cast missile Wolf by=Mage miss")["damage"] == 0
    assert table["Mage"]["strain"] == 3
    assert table.play("cast missile Wolf by=Mage hit vs=12,12,12")["damage"] == 3
    assert table.play("cast missile Wolf by=Mage hit deal=7")["damage"] == 7
    assert "deals no damage" in table.refused("cast darkness by=Mage deal=3")


@pytest.mark.parametrize(
    ("faces", "damage"), [("roll=2 vs=1,1,1", 0), ("roll=5 vs=12,12,12", 0), ("roll=5 vs=12,1,12", 2)]
)
def test_faces_typed_ahead_may_go_unused(table, faces, damage):
    assert table.play(f"cast missile Wolf by=Mage level=1 {faces} dmg=2,3,4")["damage"] == damage


@pytest.mark.parametrize(
    ("cast", "reason"),
    [
        ("darkness roll=8 dmg=3", "No die is rolled"),
        ("missile Wolf roll=8 dmg=3", "No die is rolled"),
        ("darkness roll=1 vs=3", "No die is rolled"),
        ("darkness level=1 roll=4 dmg=3,4", "Too many faces"),
        ("missile Wolf roll=8 vs=1,1,1,1", "Too many faces"),
        ("missile Wolf level=1 roll=5 vs=1,1,12 dmg=1,1,1,1", "Too many faces"),
        ("missile Wolf level=1 roll=5 vs=1,1,12 dmg=1,1,5", "impossible"),
        ("missile Wolf roll=1 vs=13", "impossible"),
    ],
)
def test_faces_that_could_never_be_used_are_refused(table, cast, reason):
    assert reason in table.refused(f"cast {cast} by=Mage")


def test_a_harming_spell_strikes_once_with_its_own_type(table):
    table.play("spell Mage fire effects=1 harms type=elemental\nset Wolf fortitude=2")
    assert table.play("cast fire Wolf by=Mage level=2 roll=8 mod=2 dmg=12")["damage"] == 10
    assert "− fortitude 2 = 10 (elemental)" in table.text


def test_a_harming_spell_is_magic_unless_told(table):
    assert table.play("spell Mage bolt effects=1 harms\ncast bolt Wolf by=Mage roll=8")["damage"] == 2
    assert "(magic)" in table.text


def test_healing_and_shielding_spells_scale_like_the_books(table):
    table.play("spell Mage mend effects=1 heals\nspell Mage ward effects=1 shields\ndamage Ally 20")
    table.play("cast mend Ally by=Mage roll=8")
    assert (table["Ally"]["hp"], table["Ally"]["down"]) == (2, False)
    table.play("cast mend Ally by=Mage level=1 roll=8 dmg=4\ncast ward by=Mage level=2 roll=8 dmg=6")
    assert (table["Ally"]["hp"], table["Mage"]["shield"]) == (6, 6)


def test_a_given_condition_lasts_a_round_for_each_level_passed(table):
    table.play("spell Mage web effects=1 gives=stuck\nstart\ncast web Wolf roll=8\n" + "next\n" * 5)
    assert (table.state["turn"], table["Wolf"]["conditions"]) == ("Wolf", ["stuck"])
    table.play("next")
    assert table["Wolf"]["conditions"] == []


@pytest.mark.parametrize(
    ("skill", "parameter"), [("dodge", "coordination"), ("fortitude", "fortitude"), ("will", "will")]
)
@pytest.mark.parametrize("harms", ["", "harms"])
def test_the_named_check_avoids_all_of_a_spell(table, skill, parameter, harms):
    table.play(f"spell Mage hex effects=1 {harms} gives=cursed resist={skill}")
    table.play(f"skill Wolf {skill} 3\nset Wolf {parameter}=2\ncast hex Wolf by=Mage roll=6 vs=5")
    assert (table["Wolf"]["conditions"], table["Wolf"]["hp"]) == ([], 60)
    table.play("cast hex Wolf by=Mage roll=6 vs=4")
    assert (table["Wolf"]["conditions"], table["Wolf"]["hp"]) == (["cursed"], 59 if harms else 60)


def test_a_spell_of_ones_own_is_on_one_sheet_only(table):
    table.play("spell Mage glow effects=1")
    assert "glow" in table.refused("cast glow by=Ally")


def test_the_books_spells_cannot_be_redefined_and_a_type_needs_harm(table):
    assert "book's spells" in table.refused("spell Mage missile effects=1")
    assert "harms" in table.refused("spell Mage glow effects=1 type=mental")


def test_strain_is_energy_and_level(new_table):
    table = new_table("pentad", "add Ada\ncast darkness level=2 by=Ada miss")
    assert table["Ada"]["strain"] == 4


def test_a_special_ability_rolls_its_own_skill(new_table):
    table = new_table(
        "pentad", "add Ada\nadd Rat\nskill Ada roaring 5\nspell Ada roar effects=1 harms skill=roaring"
    )
    assert table.play("cast roar Rat by=Ada roll=11")["total"] == 11
