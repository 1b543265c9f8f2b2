"""Pentad's numbers and materials as an author changes them, and defined actions under its rules."""

import pytest

from rules.pentad.numbers import RULES
from rules.registry import book_text

CAMP = """
    add Bor side=party agility=15 character=18 coordination=3 hp=30
    add Rat hp=60
    skill Bor melee 3
"""
MITHRIL = "define material mithril weapon=d4+8 kinetic=3 unit=20 penalty=1 further=0 also=мифрил"


@pytest.fixture
def camp(new_table):
    return new_table("pentad", CAMP)


@pytest.fixture
def duel(camp):
    camp.play("start")
    return camp


def turn_of(table):
    return table["Bor"]["penalty"], table["Bor"]["movement"]


def test_the_book_gives_every_number_with_a_comment():
    commented = {
        line.split()[1] for line in book_text("pentad").splitlines() if line[:5] == "rule " and "#" in line
    }
    assert commented >= {rule.param.id for rule in RULES}


@pytest.mark.parametrize(("penalty", "feet", "after"), [(3, 1, (6, 39)), (2, 0, (4, 45)), (0, 5, (0, 45))])
def test_actions_count_whatever_they_cost(duel, penalty, feet, after):
    duel.play(f"rule action-penalty {penalty}\nrule penalty-feet {feet}")
    duel.play("attack Rat\nact waves free\ncombo\nattack Rat hit\nattack Rat hit\ncombo end")
    assert turn_of(duel) == after


@pytest.mark.parametrize("rule", ["action-penalty", "penalty-feet"])
def test_meditation_takes_the_rest_of_a_turn_whose_actions_cost_no_feet(duel, rule):
    duel.play(f"rule {rule} 0\nmeditate")
    assert "meditation" in duel.refused("attack Rat")
    assert duel["Bor"]["movement"] == 0


def test_the_tactic_still_stops_after_three_actions(duel):
    duel.play("rule action-penalty 0\nset Bor coordination=0\nauto")
    assert duel.text.count("Bor attacks") == 3


def test_a_rule_changed_in_mid_turn_keeps_the_count(duel):
    duel.play("attack Rat\nrule action-penalty 1")
    assert turn_of(duel) == (1, 35)


@pytest.mark.parametrize(("cost", "after"), [("cost=0", (0, 45)), ("", (2, 35)), ("cost=2", (4, 25))])
def test_a_defined_action_costs_actions(duel, cost, after):
    duel.play(f"define action jab {cost} skill=melee damage=1\njab Rat")
    assert turn_of(duel) == after


def test_in_a_combo_only_one_action_of_a_later_link_is_free(duel):
    duel.play("define action nod cost=0 self\ndefine action heave cost=2 skill=melee damage=1")
    duel.play("combo\nnod\nattack Rat hit\nheave Rat hit\ncombo end")
    assert turn_of(duel) == (4, 25)


def test_a_defined_link_takes_the_penalty_of_a_failed_one(duel):
    duel.play('rule link-penalty "penalty + 1"\ndefine action jab skill=melee damage=1\ncombo\njab Rat miss')
    assert duel.play("jab Rat roll=6")["total"] == 3


@pytest.mark.parametrize(("keys", "left"), [("skill=melee damage=1", []), ("heal=1", ["meditating"])])
def test_only_a_friends_healing_leaves_a_meditator_in_peace(duel, keys, left):
    duel.play(f"define action touch {keys}\nadd Pal side=party\nmeditate hit")
    duel.play(f"touch Bor by=Pal {'' if left else 'miss'}")
    assert duel["Bor"]["conditions"] == left


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("difficulty 1\nrule untrained-mod 0", "check climb"),
        ("influence-difficulty 0", "influence Rat"),
        ("meditation-difficulty 2\nrule noise-mod 2", "meditate"),
    ],
)
def test_the_numbers_of_checks(duel, rules, line):
    duel.play(f"rule {rules}")
    assert [duel.play(f"{line} roll={face} free")["success"] for face in (1, 2)] == [False, True]


def test_the_hours(camp):
    camp.play("rule fatigue-hours 10\nrule sleep-hours 4\nrule extra-sleep-hours 1\nrule sleep-heal 7")
    camp.play("wait 30 roll=2,3\ndamage Bor 10")
    assert camp["Bor"]["fatigue"] == 6
    camp.play("sleep 5 care")
    assert (camp["Bor"]["fatigue"], camp["Bor"]["hp"]) == (1, 27)


def test_an_hour_may_return_part_of_a_point(camp):
    camp.play("rule rest-recovery 0.5\nrule meditation-hours 4\nspend Bor mind 6\nrest 3\nmeditate by=Bor")
    assert camp["Bor"]["spent"] == 3


def test_the_points_of_creation_ignore_conditions(camp):
    assert "attribute points: 69 of 60" in camp["Bor"]["problems"]
    camp.play("rule attribute-points 69\ncond Bor blessed adds=strength:6,muscle:9,mind:-12")
    assert camp["Bor"]["problems"] == []


def test_a_new_material_makes_armour(camp):
    camp.play(f'{MITHRIL} traits="блестит/shines"\narmour Bor mail мифрил mithril:9/3 roll=4')
    assert camp["Bor"]["armour"]["mail"] == {"weapon": 21, "kinetic": 6, "durability": 420, "penalty": 1}
    assert "shines" in camp.text
    assert "9–12" in camp.refused("armour Bor cap mithril:8/3")


def test_a_layer_never_absorbs_less_than_nothing(camp):
    camp.play("define material straw weapon=d4-3 kinetic=0 unit=1\narmour Bor hat straw roll=1")
    assert camp["Bor"]["armour"]["hat"]["weapon"] == 0


def test_armour_stays_as_it_was_made_and_can_still_be_exported(camp, new_table, tmp_path):
    camp.play("armour Bor mail iron:5/1\ndefine material iron weapon=1 kinetic=0 unit=1 penalty=2")
    camp.play(f'export Bor "{tmp_path / "bor.toml"}"')
    other = new_table("pentad", "define material iron weapon=1 kinetic=0 unit=1")
    other.play(f'import "{tmp_path / "bor.toml"}"')
    assert (camp["Bor"]["armour"]["mail"]["durability"], other["Bor"]["armour"]["mail"]["weapon"]) == (50, 5)


def test_a_material_stays_while_armour_is_made_of_it(camp):
    camp.play(f"{MITHRIL}\narmour Bor mail mithril")
    assert "mail (Bor)" in camp.refused("undefine material мифрил")
    camp.play("unequip Bor mail\nundefine material mithril")
    assert "mithril" in camp.refused("armour Bor mail mithril")


@pytest.mark.parametrize("line", ["attack Rat with=rod", "jab Rat"])
@pytest.mark.parametrize(("ties", "hp"), [("lose", 60), ("win", 56)])
def test_ties_attacked_bonus_and_type_bear_on_every_attack(duel, line, ties, hp):
    duel.play(
        f"rule ties {ties}\ndefine type frost\ndefine action jab weapon=melee skill=melee damage=weapon"
    )
    duel.play("weapon Bor rod 8 bonus=1 type=frost\ncond Rat prone attacked=1\nset Rat resists=frost")
    assert (duel.play(f"{line} roll=1 vs=4")["total"], duel["Rat"]["hp"]) == (3, hp)


@pytest.mark.parametrize(
    ("gear", "use"),
    [
        ("weapon Bor {} 3 ranged", "attack with={}"),
        ("weapon Bor {} 3 thrown", "attack with={}"),
        ("spell Bor {} effects=1 harms dice=3", "cast {}"),
    ],
)
def test_a_cone_and_a_zone(duel, gear, use):
    duel.play("place Bor 0\nplace Rat 10\nadd Imp hp=60 at=-10")
    duel.play(f"{gear.format('jet')} cone=15 range=15\n{gear.format('pot')} radius=5 leaves=smoke")
    duel.play(f"{use.format('jet')} at=100 hit\n{use.format('pot')} at=-10 hit")
    assert [(duel[one]["hp"], duel[one]["conditions"]) for one in ("Rat", "Imp")] == [
        (57, []),
        (57, ["smoke"]),
    ]
