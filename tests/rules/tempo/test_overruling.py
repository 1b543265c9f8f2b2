"""What every action shares: typed dice, the game master's word, and undoing as one step."""

import pytest

SKIRMISH = """
    add Mira side=party speed=8 str=3 luck=3 wounds=9
    add Brute speed=12 con=3 hp=60
    weapon Mira maul d10 heavy
    weapon Mira sling d4 ranged
    add Imp speed=14
    cond Imp burning dot=1
    luck bonus by=Mira
    target Brute by=Mira
    aim by=Mira
"""
ATTACKS = ["strike Brute", "strike Brute quick", "strike Brute windup", "charge Brute", "shoot", "shoot hip"]
ACTIONS = [
    *ATTACKS,
    "shoot called hit",
    "grapple Brute hit",
    "step",
    "run",
    "target Imp",
    "aim",
    "act pray cost=30",
    "check climbing",
    "luck bonus",
    "luck heal",
    "luck group",
    "burn heal",
    "burn success",
    "burn group",
    "burn favour",
    "burn favour refused",
    "refresh",
]


@pytest.fixture
def skirmish(new_table):
    return new_table("tempo", SKIRMISH + "start")


@pytest.mark.parametrize("clock", ["turns", "ticks"])
def test_every_action_undoes_and_redoes_as_one_step(new_table, clock):
    table = new_table("tempo", SKIRMISH + f"rule clock {clock}\nstart")
    before = table.session.state, table.state
    for action in ACTIONS:
        table.play(action)
        after = table.session.state, table.state
        assert table.state["step"] == before[1]["step"] + 1, action
        table.play("undo")
        assert (table.session.state, table.state) == before, action
        table.play("redo")
        assert (table.session.state, table.state) == after, action
        table.play("undo")


@pytest.mark.parametrize("attack", ATTACKS)
def test_hit_and_deal_replace_the_roll_and_the_final_damage(skirmish, attack):
    result = skirmish.play(f"{attack} dc=50 hit deal=17")
    assert (result["success"], result["damage"], skirmish["Brute"]["hp"]) == (True, 17, 43)
    assert "[game master: hit, deal=17]" in skirmish.text


@pytest.mark.parametrize("attack", ATTACKS)
def test_miss_overrules_the_best_roll_and_the_attack_is_still_paid_for(skirmish, attack):
    result = skirmish.play(f"{attack} roll=10 miss")
    assert (result["success"], skirmish["Brute"]["hp"]) == (False, 60)
    assert skirmish["Mira"]["budget"] == (4 if attack.startswith("shoot") or "quick" in attack else 0)
    assert "[game master: miss]" in skirmish.text


def test_given_damage_still_needs_a_hit(skirmish):
    assert skirmish.play("strike Brute roll=1 deal=17")["damage"] == 0


def test_a_modifier_goes_to_the_roll_and_not_to_the_damage(skirmish):
    result = skirmish.play("strike Brute quick mod=5 roll=1 dmg=4")
    assert (result["total"], result["damage"]) == (1 + 1 + 2 + 5, 4)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("strike Brute roll=11", "impossible on d10"),
        ("check climbing roll=0", "impossible on d10"),
        ("shoot roll=10 dmg=5", "impossible on d4"),
        ("shoot roll=1 dmg=5", "impossible on d4"),
        ("strike Brute roll=3,4", "Too many faces"),
        ("grapple Brute dmg=2", "No die is rolled"),
        ("strike Brute hit miss", "do not go together"),
    ],
)
def test_impossible_dice_and_verdicts_are_refused(skirmish, line, reason):
    assert reason in skirmish.refused(line)


def test_typed_damage_is_what_the_dice_came_to_before_the_constant(skirmish):
    skirmish.play("weapon Mira flail 2d4+3")
    assert skirmish.play("strike Brute quick with=flail hit dmg=8")["damage"] == 11


def test_real_dice_must_be_typed_by_their_owners_alone(skirmish):
    skirmish.play("rule dice party\nstrike Mira by=Brute")
    assert "roll=" in skirmish.refused("strike Brute quick")
    assert "dmg=" in skirmish.refused("strike Brute quick roll=10")
    assert skirmish.play("strike Brute quick roll=1")["success"] is False
    skirmish.play("rule dice all")
    assert "Brute rolls real dice" in skirmish.refused("strike Mira by=Brute")


def test_a_fight_can_be_played_in_russian(new_table):
    table = new_table(
        "tempo",
        """
        добавить Мира сторона=партия лв=3 удача=1
        добавить Громила скорость=12
        оружие Мира праща д6 цена=2
        навык Мира стрельба 2
        начать
        цель Громила
        прицел
        удача бонус
        """,
    )
    result = table.play("выстрел в-уязвимое далеко цена=0 бросок=8 урон=4")
    assert (result["total"], result["damage"], table["Громила"]["conditions"]) == (9, 8, ["critical"])
