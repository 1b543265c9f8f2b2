"""Dealing out what the fallen carry."""

import pytest

from rules.core.commands.loot import piles
from tests.support import language
from tracker.language.formatter import write

FIELD = """
    add Ann side=party
    add Bob side=party
    add Imp x3 mob
    add Orc
    weapon i* knife d4
    item i*,Orc gold x5
    weapon Orc knife d6
    weapon Orc tusks d4 innate
    item Orc parry refill
    out i*
    damage Orc 99
"""


def on_offer(table):
    return {name: pile.count for name, pile in piles(table.session.state).items()}


def carried(table, who):
    return {one.label: getattr(one, "left", 1) for one in table.session.state.who(who).entries}


@pytest.fixture(params=["plain", "tempo", "pentad", "d20"])
def field(new_table, request):
    return new_table(request.param, FIELD)


def test_like_things_make_one_pile_and_tusks_and_counters_none(field):
    assert on_offer(field) == {"knife (Imp 1)": 3, "gold": 20, "knife (Orc)": 1}


def test_the_shares_are_one_step(field):
    before = field.session.state
    field.play('loot Ann:gold:7, Ann:"knife (Orc)", Bob:knife:2, Bob:gold')
    assert (carried(field, 1), carried(field, 2)) == (
        {"gold": 7, "knife": 1},
        {"knife": 1, "knife 2": 1, "gold": 13},
    )
    assert on_offer(field) == {"knife": 1}
    assert "Ann: loot (gold ×7, knife)" in field.text
    field.play("undo")
    assert field.session.state == before


def test_a_name_alone_takes_all_the_rest(field):
    field.play("loot Ann:gold:1,Bob")
    assert (carried(field, 2)["gold"], on_offer(field)) == (19, {})
    assert field.refused("loot Bob") == "The fallen carry nothing to take."


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("loot Ann:gold:15,Bob:gold:6", "not enough left for “Bob:gold:6”"),
        ("loot Ann,Bob", "not enough left"),
        ("loot Ann:tusks", "It can be: knife (Imp 1), gold"),
        ("loot Ann:gold:0", "goes from 1"),
        ("loot Ann:gold:1:2", "whole number"),
        ("loot Ann:", "empty"),
        ("give Orc tusks to=Ann", "“tusks” will not do"),
    ],
)
def test_a_wrong_share_is_refused(new_table, line, why):
    assert why in new_table("plain", FIELD).refused(line)


@pytest.mark.parametrize(
    ("fate", "is_loot"),
    [
        ("", False),
        ("out Cid fled", False),
        ("out Cid surrendered", True),
        ("out Cid\nhide Cid", False),
        ("set Cid side=party\ndamage Cid 99", False),
        ("set Cid side=allies\ndamage Cid 99", False),
        ("set Cid side=party\nout Cid", True),
        ("out Cid\nitem Cid ring x1 innate", False),
        ("out Cid\nitem Cid ring x1 innate\nitem Cid ring count=1 innate=no", True),
    ],
)
def test_whose_things_are_loot(new_table, fate, is_loot):
    assert bool(on_offer(new_table("plain", f"add Cid\nitem Cid ring\n{fate}"))) == is_loot


def test_after_an_amendment_the_heroes_take_what_there_is(new_table):
    table = new_table(
        "plain", FIELD + 'loot Ann:gold:18,Bob:"knife (Orc)",Bob:knife:1\namend 11 damage Orc 1'
    )
    assert (carried(table, 1), carried(table, 2)) == ({"gold": 15}, {"knife": 1})
    assert carried(table, 6)["gold"] == 5


@pytest.mark.parametrize("change", ["insert 4 rename i1 Snik", "insert 2 add Imp", "amend 6 out i2,Orc"])
def test_a_share_follows_its_pile_when_an_amendment_changes_whose_name_it_bears(new_table, change):
    script = "add Ann side=party\nadd Imp x2\nadd Orc\nweapon i1,i2 knife d4\nweapon Orc knife d6\n"
    table = new_table("plain", script + 'out i1,i2,Orc\nloot Ann:"knife (Imp 1)":1')
    assert table.play(change)["dropped"] == []
    assert [one.dice for one in table.session.state.who(1).entries] == ["d4"]


def test_odd_names_are_written_back_as_they_parse(new_table):
    script = 'add "A: b, c" side=party\nadd Orc\nitem Orc "map: ""old"", torn" x2\nout Orc'
    session = new_table("plain", script).session
    line = 'loot "A: b, c":"map: ""old"", torn":1'
    assert write(session.state, session.parse(line), language()) == line


@pytest.mark.parametrize(
    ("rules", "beasts"),
    [
        ("tempo", ["Giant Rat", "Wolf", "Cave Bear", "Marsh Wyrm", "Brood Mother", "Cinder Drake"]),
        ("pentad", ["Cellar rat", "Wolf", "Cinder drake"]),
        ("plain", ["Vampire Countess", "Hydra", "Elder Dragon"]),
        ("d20", ["Rat", "Wolf", "Zombie", "Ghoul", "Owlbear", "Troll", "Young Red Dragon"]),
    ],
)
def test_the_beasts_of_the_libraries_leave_nothing(new_table, rules, beasts):
    table = new_table(rules, "".join(f'add "{name}" from="{name}" out=dead\n' for name in beasts))
    assert all(who.entries for who in table.session.state.combatants.values())
    assert on_offer(table) == {}


@pytest.mark.parametrize(("rules", "troll"), [("tempo", "Troll"), ("pentad", '"Bridge troll"')])
def test_a_troll_leaves_nothing_to_carry_off(new_table, rules, troll):
    table = new_table(rules, f"add Ann side=party\nadd Troll from={troll}\nout Troll")
    assert "carry nothing" in table.refused("loot Ann")
