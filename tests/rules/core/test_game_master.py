"""Ties, overruling, real dice, acting out of turn, monsters' sheets, and plain."""

import pytest

SHEETS = "add Ada side=party hp=20 init={}\nadd Ogre hp=20 init=5\nweapon @all club d6+1"


@pytest.fixture
def tempo(new_table):
    return new_table("tempo", SHEETS.format(1) + "\nstart")


@pytest.fixture
def pentad(new_table):
    return new_table("pentad", SHEETS.format(9) + "\nstart")


def test_a_tie_with_the_difficulty_fails(tempo):
    assert not tempo.play("check lore dc=6 roll=5")["success"]
    assert tempo.play("check lore dc=6 roll=6")["success"]


def test_a_tie_with_the_opponent_fails(pentad):
    assert not pentad.play("attack Ogre free roll=3 vs=3")["success"]
    assert pentad.play("attack Ogre free roll=3 vs=2")["success"]


@pytest.mark.parametrize(
    ("line", "said", "budget", "hp"),
    [
        ("strike Ogre free roll=1", "free", 10, 20),
        ("strike Ogre cost=2.5 roll=1", "cost=2.5", 7.5, 20),
        ("strike Ogre quick hit dmg=4", "hit", 5, 15),
        ("strike Ogre quick hit roll=1 dmg=4", "hit", 5, 15),
        ("strike Ogre quick miss", "miss", 5, 20),
        ("strike Ogre quick roll=10 deal=13", "deal=13", 5, 7),
        ("strike Ogre quick roll=1 deal=13", "deal=13", 5, 20),
        ("strike Ogre windup force roll=10 dmg=1", "force", 0, 18),
    ],
)
def test_an_overruling_works_and_the_log_says_so(tempo, line, said, budget, hp):
    tempo.play(line)
    assert f"[game master: {said}]" in tempo.text
    assert (tempo["Ada"]["budget"], tempo["Ogre"]["hp"]) == (budget, hp)


def test_an_ordinary_action_is_not_marked_as_overruled(tempo):
    assert tempo.play("strike Ogre roll=5 mod=3 dmg=2")["total"] == 9
    assert "game master" not in tempo.text


def test_dealt_damage_passes_armour_but_not_temporary_points(pentad):
    pentad.play("armour Ogre mail iron:9/2\ntemp Ogre 2\nattack Ogre hit deal=5")
    assert (pentad["Ogre"]["hp"], pentad["Ogre"]["temp"]) == (17, 0)


@pytest.mark.parametrize("options", ["hit miss", "free cost=1", "roll=11", "roll=0", "roll=9,9", "hit dmg=7"])
def test_contradictions_and_impossible_faces_are_refused(tempo, options):
    tempo.refused(f"strike Ogre {options}")


def test_act_costs_half_a_speed_or_one_action(tempo, pentad):
    tempo.play("act kicks the door")
    assert (tempo["Ada"]["budget"], tempo.text) == (5, "Ada: kicks the door")
    pentad.play("act kicks the door")
    assert pentad["Ada"]["penalty"] == 2


def test_a_real_die_is_asked_for_only_when_it_is_needed(tempo):
    tempo.play("rule dice party")
    assert "Ada rolls real dice: type the d10 as roll=N" in tempo.refused("strike Ogre")
    assert "type the d6 as dmg=N" in tempo.refused("strike Ogre roll=10")
    tempo.play("strike Ogre free roll=2\nstrike Ogre free miss\nstrike Ogre free hit deal=1")
    assert tempo["Ogre"]["hp"] == 19


def test_real_dice_are_their_owners_whoever_acts(pentad):
    pentad.play("rule dice party")
    assert "Ada rolls real dice: type the d4 as vs=N" in pentad.refused("attack Ada by=Ogre")
    assert pentad.play("attack Ada by=Ogre vs=1 mod=5")["damage"] in range(2, 8)
    pentad.play("rule dice all")
    assert "Ogre rolls real dice" in pentad.refused("attack Ogre roll=4")


def test_a_question_mark_leaves_one_real_die_to_the_tracker(pentad):
    pentad.play("rule dice all\ncond Ogre burning dot=d4\ncond Ogre bleeding dot=d6+1")
    assert "type the d6 as dmg=?,N" in pentad.refused("next dmg=?")
    pentad.play("next dmg=?,6")
    assert pentad["Ogre"]["hp"] in range(9, 13)


def test_the_game_masters_own_dice_are_real_only_under_all(tempo):
    tempo.play("rule dice party\ndamage Ada d4\nrule dice all")
    assert "The game master rolls real dice" in tempo.refused("damage Ada d4")


def test_a_loose_roll_takes_faces_and_a_modifier(tempo):
    assert tempo.play("roll 2d6+1 roll=7 mod=-3")["total"] == 5


def test_outside_a_fight_the_actor_is_named_and_pays_nothing(tempo, pentad):
    for table in (tempo, pentad):
        table.play("end")
        assert "by=" in table.refused("act waits")
    tempo.play("run by=Ada\nrun by=Ada\nact waits by=Ada\nstart")
    assert tempo["Ada"]["budget"] == 10
    assert [pentad.play("check lore by=Ada roll=3")["total"] for _ in range(3)] == [2, 2, 2]


def test_out_of_turn_only_a_typed_cost_is_paid_and_from_the_next_turn(tempo):
    tempo.play("run by=Ogre\nrun by=Ogre\nact parries by=Ogre cost=3\nact parries by=Ogre cost=1")
    assert tempo["Ada"]["budget"] == 10
    tempo.play("next")
    assert tempo["Ogre"]["budget"] == 6
    tempo.play("next\nnext")
    assert tempo["Ogre"]["budget"] == 10


def test_out_of_turn_no_penalty_applies_or_grows(pentad):
    pentad.play("act feints")
    assert [pentad.play("check lore by=Ogre roll=3")["total"] for _ in range(2)] == [2, 2]
    assert pentad["Ada"]["penalty"] == 2
    pentad.play("next")
    assert pentad["Ogre"]["penalty"] == 0


def test_naming_the_active_combatant_is_in_turn(tempo, pentad):
    tempo.play("step by=Ada")
    pentad.play("act feints by=Ada")
    assert (tempo["Ada"]["budget"], pentad["Ada"]["penalty"]) == (5, 2)


def test_a_sheet_that_breaks_the_rules_lists_its_problems_and_fights(tempo, pentad):
    tempo.play("set Ada strength=10")
    pentad.play("set Ada strength=30 muscle=9")
    assert tempo["Ada"]["problems"]
    assert pentad["Ada"]["problems"]
    assert tempo.play("strike Ogre hit dmg=1")["damage"] == 11
    assert pentad.play("attack Ogre hit dmg=1")["damage"] == 11


def test_plain_sorts_by_the_highest_initiative_and_gives_ten_hit_points(new_table):
    table = new_table("plain", "add Ada init=-1\nadd Bran\nadd Cora init=d20+2 roll=1\nadd Dov init=2 hp=7")
    assert table.state["order"] == ["Cora", "Dov", "Bran", "Ada"]
    assert (table["Ada"]["max_hp"], table["Dov"]["max_hp"], table["Ada"]["problems"]) == (10, 7, [])


def test_plain_has_no_budget(fight):
    fight.play("act runs\n" * 10)
    assert fight.state["turn"] == "Ada"


@pytest.mark.parametrize("line", ["check lore", "strike Bran", "attack Bran", "set Ada speed=3"])
def test_plain_has_no_checks_attacks_or_attributes(fight, line):
    fight.refused(line)


@pytest.mark.parametrize("line", ["delay force", "wait 2 force", "spend Ann mind 50 force"])
def test_the_log_says_force_for_commands_that_have_no_deed(new_table, line):
    table = new_table("pentad", f"add Ann\nadd Bob\nstart\nact waves\n{line}")
    assert table.text.endswith("[game master: force]")


def test_a_turn_held_by_force_comes_back_as_it_was_left(new_table):
    table = new_table("tempo", "add Ann speed=8\nadd Bob\nstart\nstep\ndelay force\nresume Ann\nnext")
    assert table["Ann"]["budget"] == 4


def test_about_adds_a_line_to_the_notes(fight):
    fight.play("about Ada owes the guild\nabout Ada fears fire")
    assert fight["Ada"]["about"] == "owes the guild\nfears fire"
