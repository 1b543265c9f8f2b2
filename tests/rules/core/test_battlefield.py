"""The field: places, reach, moves, ranges and areas, with numbers worked from the rules."""

import random
from contextlib import suppress
from math import dist

import pytest

from rules.core.model import events
from rules.core.model.geometry import distance
from rules.core.protocol.system import views_of
from rules.registry import load_system
from rules.text import Refusal
from tracker.history.steps import next_step
from tracker.language.parser import parse
from tracker.storage.manage import new_history

TEMPO = """
    add Ivan side=party speed=8 at=0
    add Olga side=party speed=9 at=0,2
    add Orc speed=10 hp=30 at=12,5
    weapon Ivan axe d6
    weapon Ivan rifle d6 cost=2
    start
"""
# Mira's speed is 30 ft.
PENTAD = """
    add Mira side=party agility=15 character=18 hp=20 at=0
    add Bor side=party hp=20 at=0,5
    add Orc hp=30 at=40
    weapon Mira sword d6
    start
"""


def places(table):
    return {name: who["at"] for name, who in table.state["combatants"].items()}


@pytest.mark.parametrize(
    ("at", "apart"), [("3,4", 5), ("-12,5", 13), ("1,1", 1), ("1.5", 2), ("-1.5", 2), ("1.4", 1), ("2,2", 3)]
)
def test_a_distance_is_the_straight_line_rounded(new_table, at, apart):
    table = new_table("plain", f"add Ada at=0\nadd Bran at={at}")
    assert table.play("distance Ada Bran")["distance"] == apart
    assert table.state["step"] == 2


@pytest.mark.parametrize(("rules", "gap"), [("tempo", 1), ("pentad", 5), ("plain", 5)])
def test_several_stand_in_a_rank_a_reach_apart(new_table, rules, gap):
    table = new_table(rules, "add Rat x4\nlandmark well 7,1\nplace r* well")
    assert list(places(table).values()) == [[7, 1], [7, 1 + gap], [7, 1 - gap], [7, 1 + 2 * gap]]
    assert table.text == "Placed on the field: Rat 1, Rat 2, Rat 3, Rat 4"
    table.play("place r2 off")
    assert table["Rat 2"]["at"] is None


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("place Ivan 100001", "100000"),
        ("place Ivan well", "neither a point"),
        ("landmark 5 5", "would be read as a place"),
        ("landmark well off", "no landmark"),
        ("run", "to= or away="),
        ("run away=0", "no way leads away"),
        ("strike Orc", "13 m away, which is 12 m too far"),
        ("grapple Olga", "1 m too far"),
        ("charge Orc", "4 m too far"),
        ("deploy 0", "goes from 1"),
    ],
)
def test_what_cannot_be_done_says_why(new_table, line, reason):
    assert reason in new_table("tempo", TEMPO).refused(line)


@pytest.mark.parametrize(
    ("line", "end"),
    [
        # The Orc is 13 m off, so a metre towards it is 12/13 across and 5/13 up.
        ("step to=Orc", [0.9, 0.4]),
        ("run to=Orc", [7.4, 3.1]),
        ("run away=Orc", [-7.4, -3.1]),
        ("run to=Olga", [0, 1]),
        ("run to=3,-4", [3, -4]),
        ("strike Orc approach", [7.4, 3.1]),
        ("strike Olga quick approach", [0, 1]),
        ("charge Olga", [0, 1]),
    ],
)
def test_a_tempo_move_goes_straight_and_is_one_undo(new_table, line, end):
    table = new_table("tempo", TEMPO)
    table.play(line)
    assert table["Ivan"]["at"] == end
    table.play("undo")
    assert table["Ivan"]["at"] == [0, 0]


@pytest.mark.parametrize(("at", "chance"), [("2", 0.6), ("3", 0.3), ("30", 0.3), ("31", 0.1)])
def test_a_tempo_shot_is_near_or_far_by_the_distance(new_table, at, chance):
    """Dexterity 1 + d10 beats 8 on three faces; near adds 3 and far takes off 2."""
    table = new_table("tempo", f"{TEMPO}\nplace Orc {at}")
    assert table.play("odds shoot Orc")["chance"] == pytest.approx(chance)
    assert table.play("odds shoot Orc near")["chance"] == pytest.approx(0.6)


def test_a_longer_reach_and_a_missing_place_both_allow_a_strike(new_table):
    table = new_table("tempo", f"{TEMPO}\nweapon Ivan pike d6 reach=3\nplace Orc 3")
    assert "2 m too far" in table.refused("strike Orc with=axe")
    table.play("strike Orc quick deal=1 hit")
    assert "pike" in table.text
    table.play("place Orc off\nstrike Orc quick with=axe deal=1 hit")
    assert table["Orc"]["hp"] == 28


def test_a_pentad_move_spends_only_what_it_needs(new_table):
    table = new_table("pentad", f"{PENTAD}\nplace Orc 17\nmove to=Orc")
    assert table["Mira"]["at"] == [12, 0]
    assert "only 18 ft more" in table.refused("move 19 away=Orc")
    table.play("attack Orc miss\nmove away=Orc")
    assert table["Mira"]["at"] == [4, 0]
    assert "only 0 ft more" in table.refused("move to=Orc")


def test_a_pentad_weapon_carries_only_so_far(new_table):
    table = new_table("pentad", f"{PENTAD}\nweapon Mira dart d4 thrown\nweapon Mira bow d6 ranged range=39")
    assert "35 ft too far" in table.refused("attack Orc with=sword")
    assert "30 ft too far" in table.refused("attack Orc with=dart")
    assert "1 ft too far" in table.refused("attack Orc with=bow")
    table.play("attack Orc with=bow approach hit deal=2")
    assert (table["Mira"]["at"], table["Orc"]["hp"]) == ([1, 0], 28)


@pytest.mark.parametrize(
    ("line", "hurt"),
    [
        ("shoot Orc with=bomb", {"Orc", "Rat 1", "Rat 2"}),
        ("shoot at=1,1 with=bomb", {"Olga"}),
        ("shoot at=50 with=bomb", set()),
        ("strike with=sweep", {"Olga"}),
    ],
)
def test_a_radius_takes_friends_but_not_the_actor_or_a_reserve(new_table, line, hurt):
    """The rats are 2, 1 and 3 m from the Orc."""
    table = new_table("tempo", f"{TEMPO}\nadd Rat x3 speed=20 at=12,3\nadd Lurker reserve at=12,5")
    table.play("weapon Ivan bomb d6 cost=2 radius=2\nweapon Ivan sweep d6 radius=2")
    table.play(f"{line} hit deal=1")
    assert {name for name, who in table.state["combatants"].items() if who["hp"] < who["max_hp"]} == hurt


@pytest.mark.parametrize(
    ("direction", "rats"),
    [
        ("east", [[30, 0], [30, 1], [30, -1], [30, 2]]),
        ("west", [[-30, 0], [-30, 1], [-30, -1], [-30, 2]]),
        ("north", [[0, 30], [1, 30], [-1, 30], [2, 30]]),
        ("south", [[0, -30], [1, -30], [-1, -30], [2, -30]]),
        ("flanks", [[30, 0], [30, 1], [-30, 0], [-30, 1]]),
        ("around", [[30, 0], [0, 30], [-30, 0], [0, -30]]),
    ],
)
def test_deploy_sets_both_sides_up_in_one_step(new_table, direction, rats):
    table = new_table("tempo", f"add Hero x2 side=party\nadd Rat x4\ndeploy 30 direction={direction}")
    assert list(places(table).values()) == [[0, 0], [0, 1], *rats]
    table.play("undo")
    assert not any(places(table).values())


def test_deploy_measures_from_the_party_and_moves_only_newcomers_or_those_named(new_table):
    table = new_table("tempo", "add Hero x3 side=party at=5,5\nadd Late side=party\nadd Orc at=9\nadd Wolf")
    table.play("deploy 10 direction=west")
    assert [table[name]["at"] for name in ("Late", "Orc", "Wolf")] == [[5, 7], [9, 0], [-5, 5]]
    table.play("расставить 3 Orc направление=север")
    assert [table[name]["at"] for name in ("Orc", "Wolf")] == [[5, 8], [-5, 5]]
    assert "Add the foes first" in new_table("tempo", "add Hero side=party").refused("deploy 5")


NAMES = ("Ada", "Bran", "r1", "r2", "r3", "Ogre")
GEAR = {
    "tempo": (
        "weapon @all axe d6",
        "weapon Ada,Ogre bomb d6 cost=4 range=8 radius=2 half recharge=2",
        "weapon Bran bow d6 cost=3 range=6",
        "weapon Ogre sweep d6 radius=2",
    ),
    "pentad": (
        "weapon @all axe d6",
        "spell Ada,Ogre bomb effects=1 harms radius=10 range=40 half resist=dodge",
        "weapon Bran bow d6 ranged range=30",
        "weapon Ogre sweep d6 radius=5",
    ),
}
_SHARED = ("next", "next", "next", "auto", "auto {who}")
LINES = {
    "tempo": (
        *_SHARED,
        *(
            f"{verb} {way}={goal}"
            for verb in ("step", "run")
            for way in ("to", "away")
            for goal in ("{who}", "{at}")
        ),
        *(f"{verb} {{who}}{flag}" for verb in ("strike", "charge", "grapple") for flag in ("", " approach")),
        "shoot {who}",
        "shoot at={at} with=bomb",
        "strike with=sweep",
        "each strike {who} approach",
        "each step to={who} then strike {who} quick",
    ),
    "pentad": (
        *_SHARED,
        *(
            f"move {feet}{way}={goal}"
            for feet in ("", "7 ")
            for way in ("to", "away")
            for goal in ("{who}", "{at}")
        ),
        "attack {who}",
        "attack {who} approach",
        "cast bomb at={at}",
        "cast bomb {who}",
        "attack with=sweep",
        "each attack {who} approach",
        "each move to={who} then attack {who}",
    ),
}
SEEDS = [(rules, seed) for rules in LINES for seed in range(4)]


def random_fight(rules, seed, *, placed=True, moved=lambda across, up: (across, up), extra=()):
    """The state before, the step and the state after for each random line that is accepted."""
    rng, system = random.Random(seed), load_system(rules)
    history, spread = new_history("Test", system.new_state(), seed=seed), 80 * system.scale.reach

    def point():
        across, up = moved(rng.randint(-spread, spread), rng.randint(-spread, spread))
        return f"{across / 10},{up / 10}"

    def play(line):
        before = history.state
        history.apply(step := next_step(history, parse(before, line))[0])
        return before, step, history.state

    sides = (
        "add Ada side=party hp=40",
        "add Bran side=party hp=40",
        "add Rat x3 mob hp=15",
        "add Ogre hp=40",
    )
    for line in (
        *sides,
        *GEAR[rules],
        *(f"place {name} {point()}" for name in NAMES if placed),
        *extra,
        "start",
    ):
        play(line)
    played = []
    for _ in range(120):
        with suppress(Refusal):
            played.append(play(rng.choice(LINES[rules]).format(who=rng.choice(NAMES), at=point())))
    assert len(played) > 20
    return played


def outcomes(played):
    return [[event for event in step.events if not isinstance(event, events.Placed)] for _, step, _ in played]


@pytest.mark.parametrize(("rules", "seed"), SEEDS)
def test_nobody_moves_farther_than_the_rules_allow(rules, seed):
    """In a turn of Tempo, Speed 10 is a run or two steps. In Pentad the usual speed is 25 ft."""
    most, walked, moves = {"tempo": 10, "pentad": 25}[rules], 0, 0
    for before, step, _ in random_fight(rules, seed):
        where, turn = {who.id: who.at for who in before.combatants.values()}, before.fight.turn
        left = views_of(before).movement(before, before.active) if turn else 0
        for event in step.events:
            if isinstance(event, events.TurnBegan):
                turn, walked, left = event.who, 0, most
            elif isinstance(event, events.Placed):
                covered = distance(where[event.who], event.at)
                where[event.who], walked, moves = event.at, walked + covered, moves + 1
                assert event.who == turn
                assert covered <= left
                assert walked <= most
    assert moves > 10


@pytest.mark.parametrize(("rules", "seed"), SEEDS)
def test_shifting_or_mirroring_the_field_changes_no_outcome(rules, seed):
    original = random_fight(rules, seed)
    for moved in (lambda x, y: (x + 12_345, y - 777), lambda x, y: (-x, y), lambda x, y: (y, -x)):
        other = random_fight(rules, seed, moved=moved)
        assert outcomes(other) == outcomes(original)
        for one, twin in zip(*(fight[-1][2].combatants.values() for fight in (original, other)), strict=True):
            assert dist(moved(one.at[0] * 10, one.at[1] * 10), (twin.at[0] * 10, twin.at[1] * 10)) < 0.01


@pytest.mark.parametrize(("rules", "seed"), SEEDS)
def test_landmarks_or_one_placed_bystander_change_nothing_in_a_fight_without_places(rules, seed):
    """The bystander is down, since a foe or a friend who stands would join in."""
    bystander = "add Mule side=pack hp=1 wounds=1"
    bare = random_fight(rules, seed, placed=False, extra=[bystander])
    marked = random_fight(rules, seed, placed=False, extra=[f"{bystander} at=900", "landmark well 3,4"])
    assert [step.events for _, step, _ in marked] == [step.events for _, step, _ in bare]
