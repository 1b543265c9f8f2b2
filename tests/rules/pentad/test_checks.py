"""The ladder, plain checks, and the parameters that add to some of them."""

import pytest

MIRA = "add Mira\nskill Mira lore 3\n"


@pytest.mark.parametrize(
    ("dc", "difficulty"),
    [
        *[("simple", 3), ("medium", 5), ("hard", 8), ("heavy", 13), ("amazing", 21)],
        *[("простой", 3), ("средний", 5), ("сложный", 8), ("тяжелый", 13), ("потрясающий", 21)],
        *[(2, 2), (7, 7), (15, 15), (30, 30)],
    ],
)
def test_a_difficulty_is_a_step_or_any_number_and_must_be_beaten(new_table, dc, difficulty):
    table = new_table("pentad", MIRA)
    tied = table.play(f"check lore by=Mira dc={dc} roll=2 mod={difficulty - 2}")
    assert tied == {
        "total": difficulty,
        "difficulty": difficulty,
        "success": False,
        "fumble": False,
        "cues": [],
    }
    assert table.play(f"check lore by=Mira dc={dc} roll=3 mod={difficulty - 2}")["success"]


def test_an_unknown_step_is_refused_with_the_five_names(new_table):
    reason = new_table("pentad", MIRA).refused("check lore by=Mira dc=extreme")
    assert "simple, medium, hard, heavy, amazing" in reason


def test_the_difficulty_is_five_unless_told(new_table):
    assert new_table("pentad", MIRA).play("check lore by=Mira")["difficulty"] == 5


@pytest.mark.parametrize(
    ("check", "total"),
    [
        ("lore", 3),
        ("melee", 3),
        ("lore physical", 3),
        ("dodge", 4),
        ("fortitude", 5),
        ("will", 6),
        ("lore social", 7),
    ],
)
def test_a_parameter_adds_only_where_a_rule_says_so(new_table, check, total):
    fields = "coordination=1 fortitude=2 will=3 charisma=4 muscle=9 accuracy=9 thinking=9 erudition=9"
    assert new_table("pentad", f"add Mira {fields}").play(f"check {check} by=Mira roll=4")["total"] == total


def test_a_natural_one_is_a_fumble_only_if_the_check_fails(new_table):
    table = new_table("pentad", MIRA)
    assert table.play("check lore by=Mira roll=1")["fumble"]
    assert table.text.endswith("fumble")
    result = table.play("check lore by=Mira roll=1 mod=5")
    assert (result["success"], result["fumble"]) == (True, False)
    assert table.text.endswith("success with a complication")


def test_a_total_of_one_is_not_a_natural_one(new_table):
    result = new_table("pentad", MIRA).play("check riding by=Mira roll=2")
    assert (result["total"], result["fumble"]) == (1, False)


def test_dice_do_not_explode_unless_the_table_says_so(new_table):
    assert "Too many faces" in new_table("pentad", MIRA).refused("check lore by=Mira roll=8,3")


def test_a_top_face_rolls_again_for_as_long_as_it_comes(new_table):
    table = new_table("pentad", MIRA + "rule explode on")
    assert table.play("check lore by=Mira roll=8,8,2")["total"] == 18
    assert table.play("check lore by=Mira roll=8")["total"] > 8
    assert "Too many faces" in table.refused("check lore by=Mira roll=7,2")


def test_a_one_after_an_explosion_is_no_fumble(new_table):
    result = new_table("pentad", MIRA + "rule explode on").play("check lore by=Mira dc=heavy roll=8,1")
    assert result == {"total": 9, "difficulty": 13, "success": False, "fumble": False, "cues": []}


def test_a_dodge_explodes_and_damage_does_not(new_table):
    table = new_table("pentad", MIRA + "add Wolf\nweapon Mira club d4 skill=lore\nrule explode on")
    result = table.play("attack Wolf by=Mira roll=7 vs=4,2 dmg=4")
    assert (result["difficulty"], result["damage"]) == (5, 4)


def test_influence_is_a_social_check_against_three_and_will(new_table):
    table = new_table("pentad", "add Mira charisma=2\nadd Monk will=3\nskill Mira influence 2")
    tied = table.play("influence Monk by=Mira roll=4")
    assert (tied["total"], tied["difficulty"], tied["success"]) == (6, 6, False)
    assert table.play("influence Monk by=Mira roll=5")["success"]
    assert "d6 5 (typed) + charisma 2 = 7 against difficulty 3 + will 3 = 6" in table.text
    assert "own target" in table.refused("influence Mira by=Mira")


def test_the_log_names_every_modifier(new_table):
    table = new_table("pentad", "add Mira charisma=2\narmour Mira vest bone:1/1\nwait 24\nstart")
    table.play("cond Mira blessed mod=3\nact bow\ncheck dancing social physical mod=4 roll=3")
    assert table.text == (
        "Mira checks dancing, social, physical · d4 3 (typed) − unpractised 1 + charisma 2 − extra action 2"
        " + modifier 4 − armour 1 − fatigue 1 + blessed 3 = 7 against 5: success"
    )


@pytest.mark.parametrize(("verdict", "face", "success"), [("hit", 2, True), ("miss", 8, False)])
def test_the_game_master_may_decide_a_check_and_the_log_says_so(new_table, verdict, face, success):
    table = new_table("pentad", MIRA)
    assert table.play(f"check lore by=Mira roll={face} {verdict}")["success"] is success
    assert f"[game master: {verdict}]" in table.text


def test_outside_a_fight_a_check_needs_an_actor(new_table):
    assert "by=" in new_table("pentad", MIRA).refused("check lore")
