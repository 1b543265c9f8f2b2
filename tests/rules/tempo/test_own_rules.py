"""Tempo's numbers and conditions as an author changes them, and defined actions under its rules."""

import pytest

from rules.registry import book_text
from rules.tempo.numbers import RULES

DUEL = """
    add Mira side=party speed=12 str=4 luck=2 hp=30
    add Brute speed=20 hp=60
    weapon Mira maul d10 heavy
    weapon Mira club 5 blunt
    weapon Mira sling d4 ranged uses=3
    start
"""
SHOVE = "define action shove cost=3 skill=grapple gives=prone"


@pytest.fixture
def duel(new_table):
    return new_table("tempo", DUEL)


def test_the_book_gives_every_number_with_a_comment():
    commented = {
        line.split()[1] for line in book_text("tempo").splitlines() if line[:5] == "rule " and "#" in line
    }
    assert commented >= {rule.param.id for rule in RULES}


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ("step", "step"),
        ("run", "run"),
        ("charge", "charge Brute"),
        ("strike", "strike Brute"),
        ("quick", "strike Brute quick"),
        ("windup", "strike Brute windup"),
        ("grapple", "grapple Brute"),
        ("target", "target Brute"),
        ("aim", "target Brute free\naim"),
        ("shoot", "shoot Brute hip"),
        ("reload", "reload sling"),
        ("check", "check melee"),
        ("act", "act waves"),
        ("act", "define action nod self\nnod"),
    ],
)
def test_each_cost_is_a_formula_of_the_sheet(duel, rule, line):
    duel.play(f'rule {rule}-cost "speed / 4 + luck"\n{line}')
    assert duel["Mira"]["budget"] == 7


@pytest.mark.parametrize(("formula", "left"), [("-5", 12), ('"10 / 3"', 8.75), ('"hp / 10"', 9)])
def test_a_cost_is_whole_quarters_and_never_below_nothing(duel, formula, left):
    duel.play(f"rule step-cost {formula}\nstep")
    assert duel["Mira"]["budget"] == left


def test_a_cost_follows_wounds_and_conditions(duel):
    duel.play('rule act-cost "hp / 10"\ndamage Mira 20\nact waves\ncond Mira slow adds=speed:-8\nstep')
    assert duel["Mira"]["budget"] == 12 - 1 - 2


def test_a_cost_that_divides_by_zero_refuses_its_action_and_is_a_problem(duel):
    duel.play('rule step-cost "speed / size"')
    assert "zero" in duel.refused("step")
    assert any("step-cost" in problem for problem in duel["Mira"]["problems"])


def test_a_quick_strike_follows_the_cost_of_a_plain_one(duel):
    duel.play("rule strike-cost 5\nstrike Brute quick")
    assert duel["Mira"]["budget"] == 9.5


def test_movement_follows_the_lengths_and_costs(duel):
    duel.play('rule run-length "2 * speed"\nrule step-length 3\nrule step-cost 1')
    assert duel["Mira"]["movement"] == 24
    duel.play("act waves cost=11")
    assert duel["Mira"]["movement"] == 3


@pytest.mark.parametrize("flag", ["hip", "near", "far", "cover", "obscured", "invisible"])
def test_each_circumstance_of_a_shot_has_its_rule(duel, flag):
    assert duel.play(f"rule {flag}-mod -strength\nshoot Brute {flag} roll=9")["total"] == 9 + 1 - 4


def test_aiming_and_a_called_shot(duel):
    duel.play("rule aim-mod 2\nrule aim-limit 3\nrule called-mod -1\nrule called-factor 3")
    duel.play("target Brute free\naim free\naim free")
    assert "+3" in duel.refused("aim")
    assert duel.play("shoot Brute called roll=9 dmg=4")["total"] == 9 + 1 + 3 - 1
    assert duel["Brute"]["hp"] == 48


@pytest.mark.parametrize(
    ("rule", "strike", "damage"),
    [
        ('quick-bonus "bonus / 2"', "quick dmg=1", 2),
        ('windup-bonus "2 * bonus"', "windup dmg=1", 7),
        ("blunt-soak 4", "with=club", 4),
    ],
)
def test_the_numbers_of_a_strike(duel, rule, strike, damage):
    duel.play(f"rule {rule}\nstrike Brute hit {strike}")
    assert duel["Brute"]["hp"] == 60 - damage


def test_what_luck_gives(duel):
    duel.play('rule luck-heal "2 * strength"\nrule burn-heal 3\nrule luck-bonus luck\ndamage Mira 20')
    duel.play("luck heal\nluck bonus\nburn heal")
    assert (duel["Mira"]["hp"], duel.play("check melee roll=1")["total"]) == (21, 4)


def test_the_points_of_creation_ignore_conditions(new_table):
    table = new_table("tempo", 'rule attribute-points "intellect + 1"\nadd Mira side=party str=4')
    before = table["Mira"]["problems"]
    table.play("cond Mira inspired adds=intellect:5,strength:3")
    assert table["Mira"]["problems"] == before
    assert "attribute points: 3 of 2" in before


def test_waiting_on_the_tick_clock_always_takes_time(new_table):
    table = new_table("tempo", f"rule clock ticks\nrule wait-cost 0\n{SHOVE}\n{DUEL}\nnext\nshove Brute")
    assert table["Mira"]["tick"] == 12 + 0.25 + 3


def test_the_tactic_ends_its_turn_where_nothing_costs_anything(duel):
    duel.play("\n".join(f"rule {one}-cost 0" for one in ("strike", "aim", "shoot", "target")))
    duel.play("rule aim-limit 9999\nset Brute hp=9999\nauto")
    assert duel.state["turn"] == "Brute"


def test_the_books_conditions_can_be_defined_anew(duel):
    duel.play("define condition grappled mod=-2\ndefine condition critical dot=3\ngrapple Brute hit free")
    duel.play("target Brute free\naim free\nshoot Brute called hit dmg=1\nnext\nstep")
    assert (duel["Brute"]["hp"], duel.play("check melee roll=5")["total"]) == (55, 4)


def test_a_weapon_tells_its_condition_and_type_in_the_readers_alphabet(duel):
    duel.play("define condition ничком also=prone\ndefine type мороз also=frost")
    duel.play("weapon Mira flail d6 gives=ничком type=мороз")
    assert "frost, gives prone" in duel.text


def test_a_defined_action_uses_luck_up(duel):
    duel.play(f"{SHOVE}\nluck bonus")
    assert [duel.play("shove Brute roll=5")["total"] for _ in range(2)] == [8, 6]


def test_a_defined_shot_meets_cover_and_size(duel):
    duel.play(
        "define action snipe weapon=ranged skill=shooting damage=weapon\nset Brute size=1\ncond Brute cover"
    )
    assert duel.play("snipe Brute roll=5")["total"] == 5 + 1 - 2 + 1


def test_a_reactions_cost_comes_off_the_next_turn(duel):
    duel.play("define action riposte when=missed ask cost=4 damage=1\nstrike Brute miss")
    duel.play("do riposte Mira by=Brute\nnext")
    assert duel["Brute"]["budget"] == 16


@pytest.mark.parametrize(
    "line", ["strike Brute", "shoot Brute", "charge Brute", "grapple Brute", "shove Brute"]
)
@pytest.mark.parametrize(("ties", "lands"), [("lose", False), ("win", True)])
def test_ties_and_attacked_bear_on_every_attack(duel, line, ties, lands):
    duel.play(f"{SHOVE}\nrule ties {ties}\nset Mira str=1\ncond Brute prone attacked=2")
    result = duel.play(f"{line} roll=5")
    assert (result["total"], result["success"]) == (8, lands)


@pytest.mark.parametrize(("kind", "verb"), [("", "strike"), ("ranged", "shoot")])
def test_a_weapons_bonus_and_type(duel, kind, verb):
    duel.play(f"weapon Mira rod 8 {kind} bonus=3 type=fire\nset Mira str=1\nset Brute resists=fire")
    assert (duel.play(f"{verb} Brute with=rod roll=5")["total"], duel["Brute"]["hp"]) == (9, 56)


def test_a_cone_and_a_zone(new_table):
    table = new_table("tempo", "add Mira side=party speed=5 at=0\nadd Near at=2\nadd Behind at=-2\nstart")
    table.play("weapon Mira torch 3 ranged cone=4\nweapon Mira pot 1 ranged radius=1 leaves=obscured")
    table.play("shoot at=20 with=torch hit free\nshoot Behind with=pot hit free")
    assert [(table[one]["hp"], table[one]["conditions"]) for one in ("Near", "Behind")] == [
        (17, []),
        (19, ["obscured"]),
    ]
