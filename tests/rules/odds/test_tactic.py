"""The tactic, as `auto` plays it, and what must hold of its choices in any fight."""

from random import Random

import pytest

from rules.core.analysis.forecast import Fights
from rules.core.engine.decide import carry_out, decide
from rules.core.mechanics.foes import foes_of, weakest_foe
from rules.core.model.memo import Memo
from rules.core.protocol.system import new_tactic
from rules.core.protocol.transaction import NewIds, Transaction
from rules.dice.roller import DiceRoller

# Each name is followed by its place, if there is a field.
CASTS = {
    "tempo": """
        add Ada side=party str=3 dex=3 speed=13 luck=2 hp=14 {}
        add Bob side=party dex=4 speed=9 luck=1 hp=12 {}
        add Orc x2 str=2 con=2 dex=3 speed=5 luck=1 hp=13 {}
        add Drake dex=3 speed=11 hp=20 arrives=2 {}
        weapon Ada axe d8 heavy
        weapon Ada sling d6 ranged range=8
        weapon Bob rifle d10 cost=4 uses=2
        weapon Bob bomb d6 ranged radius=2 half recharge=2
        weapon o* net d6 reach=2 gives=grappled rounds=1
        weapon Drake tail d6 radius=2 recharge=2 gives=cover
        cond Bob dazed 2 mod=-2
        luck group by=Ada
    """,
    "pentad": """
        add Ada side=party coordination=3 accuracy=2 muscle=1 hp=12 {}
        add Bob side=party erudition=3 thinking=2 hp=10 {}
        add Orc x2 accuracy=3 muscle=2 endurance=1 strength=2 hp=12 {}
        add Witch erudition=2 character=16 vitality=1 hp=12 arrives=2 {}
        skill @all melee 3
        skill Bob magic 4
        skill Witch magic 3
        brew venom by=Witch potency=3 property=0 component=9 drains=strength doses=2 hit
        weapon Ada bow d8 ranged range=30 uses=2 dose=venom
        weapon Ada pike d6 reach=10
        weapon o* spear d6 thrown
        armour Ada vest leather:2/2
        spell Bob mend effects=1 heals range=10
        spell Bob blast effects=2 harms radius=10 range=40 half resist=dodge recharge=2
        spell Witch hex effects=1 harms area range=25 type=mental resist=will
        cond Ada dazed 2 mod=-2
    """,
}
VARIANTS = [
    ("tempo", "", 12),
    ("tempo", "rule clock ticks", 12),
    ("tempo", "rule defence opposed", 12),
    ("pentad", "", 40),
    ("pentad", "rule moving free", 40),
]


def cast_at(new_table, rules, house, points):
    places = [f"at={x},{y}" for x, y in points] or [""] * 4
    return new_table(rules, f"{house}\n{CASTS[rules].format(*places)}").session.state


class ComparedTactic:
    """A tactic that remembers, held at every choice to a new one, and to planning the command afresh."""

    def __init__(self, state):
        self.tactic, self.verbs = new_tactic(state), set()
        self.repertoire, self.untouched_when_down = self.tactic.repertoire, self.tactic.untouched_when_down

    def has_finished(self, state, actor):
        if finished := self.tactic.has_finished(state, actor):
            assert all(new_tactic(state).choose(state, foe) is None for foe in foes_of(state, actor))
        return finished

    def react(self, state, reaction):
        return self._checked(
            state, self.tactic.react(state, reaction), new_tactic(state).react(state, reaction)
        )

    def choose(self, state, target):
        return self._checked(
            state, self.tactic.choose(state, target), new_tactic(state).choose(state, target)
        )

    def rise(self, state, who):
        return self._checked(state, self.tactic.rise(state, who), new_tactic(state).rise(state, who))

    def _checked(self, state, choice, uncached):
        assert (choice and choice[0]) == (uncached and uncached[0])
        if choice:
            tx = Transaction(state, DiceRoller(7, asks=False), NewIds())
            carry_out(tx, *choice)
            assert tx.events == decide(state, choice[0], DiceRoller(7, asks=False)).events
            self.verbs.add(choice[0].verb)
        return choice


@pytest.mark.parametrize(("rules", "house", "width"), VARIANTS)
def test_a_remembered_choice_is_the_one_made_afresh_and_is_never_refused(new_table, rules, house, width):
    rng, tactic = Random(1), None
    for seed in range(5):
        points = [(rng.randint(-width, width), rng.randint(-width, width)) for _ in range(4 if seed else 0)]
        state = cast_at(new_table, rules, house, points)
        tactic = tactic or ComparedTactic(state)
        Fights(state, spread=seed % 2 == 1, tactic=tactic).play(seed, range(1))
    assert tactic.verbs >= ({"shoot", "strike", "charge", "luck"} if rules == "tempo" else {"cast", "move"})


@pytest.mark.parametrize(("rules", "house", "width"), VARIANTS[::3])
def test_shifting_or_mirroring_the_field_changes_no_outcome(new_table, rules, house, width):
    points = [(0, 0), (-3, 2), (width, 5), (7, -width)]
    fields = points, [(x + 101.3, y - 7) for x, y in points], [(-x, y) for x, y in points]
    tallies = [Fights(cast_at(new_table, rules, house, one)).play(1, range(12)) for one in fields]
    assert tallies[0] == tallies[1] == tallies[2]


ORCS = "add Orc x3 from=orc at=0 side=orcs\nadd Goblin x3 from=goblin at=30 side=goblins\n"
BANDITS = "add Red x3 from=bandit side=party at=0\nadd Blue x3 from=bandit at=9\n"
LASH = """set Goblin3 hp=60
define action enrage for=Goblin3 when=hurt self if="hp < 45" gives=enraged
define action lash for=Goblin3 when=other-turn ask damage=3 range=60"""
LATE_IN_A_MOB = """
add Hero side=party hp=22 init=10
add Rat hp=1 init=5
add Ogre hp=20 init=4
add Wolf hp=10 init=5 arrives=3
weapon Hero,Rat,Ogre,Wolf axe d8 bonus=5
mob Rat,Wolf
start
order Rat before=Hero
"""
HEROES = "add Ann from=fighter side=party\nadd Bob from=rogue side=party\n"
MOB_AFTER_A_MOVE = f"""{HEROES}add Orc x6 from=orc
start init=Ann:20,Bob:15,Orc1:3,Orc2:2,Orc3:1,Orc4:4,Orc5:5,Orc6:6
order Orc1 before=Ann
mob Orc*
"""


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("tempo", BANDITS),
        ("tempo", f"{BANDITS}rule clock ticks"),
        ("tempo", f"{BANDITS}mob Blue*\nadd Late from=bandit arrives=3 at=9"),
        ("tempo", f"{BANDITS}weapon Red1 bomb d6 ranged radius=2"),
        ("pentad", "add Red x3 from=highwayman side=party at=0\nadd Blue x3 from=highwayman at=30"),
        ("d20", ORCS),
        ("d20", ORCS.replace("side=orcs", "side=party")),
        ("tempo", f"{BANDITS}set Red1 hp=60\ndefine action mend for=Red1 heal=9 range=20 cost=2"),
        ("d20", f"{ORCS}define action regrow for=Goblin1 when=turn self heal=2"),
        ("d20", f"{ORCS}define action sting for=Orc1 when=other-turn self temp=3"),
        ("d20", f"{ORCS}cond Goblin2 knitting regen=3\ncond Orc1 poisoned 3 of=Goblin1"),
        ("d20", f"{ORCS}define condition blessed regen=2\nlandmark well 15 radius=30 gives=blessed"),
        ("d20", f"{ORCS}{LASH} if=has.enraged\ndefine condition enraged"),
        ("d20", f"{ORCS}{LASH} if=legendary\ndefine condition enraged adds=legendary:1"),
        ("d20", f'{ORCS}define action lurch for=Goblin* when=left self if="hp == 0" heal=10 uses=1'),
        ("d20", LATE_IN_A_MOB),
        ("d20", MOB_AFTER_A_MOVE),
        ("d20", f"{HEROES}add Foe from=goblin\nadd Orc x5 from=orc init=10\nmob Foe,Orc*\nrule reroll round"),
        ("d20", f"{HEROES}add Orc x6 from=orc\norder Ann before=Orc1\ndamage Orc1 99"),
    ],
)
def test_leaving_the_fallen_out_of_a_simulated_fight_changes_no_outcome(new_table, rules, script):
    state = new_table(rules, script).session.state
    keeps_them = new_tactic(state)
    keeps_them.untouched_when_down = lambda state: set()
    assert Fights(state).play(1, range(15)) == Fights(state, tactic=keeps_them).play(1, range(15))


@pytest.mark.parametrize(("rules", "script"), [("tempo", BANDITS), ("d20", ORCS)])
def test_a_simulated_fight_spends_no_turns_on_ordinary_fallen(new_table, rules, script):
    state = new_table(rules, script).session.state
    tactic, seen = new_tactic(state), []
    choose = tactic.choose
    tactic.choose = lambda state, target: seen.append(state) or choose(state, target)
    Fights(state, tactic=tactic).play(1, range(1))
    fallen = [who for who in seen[-1].combatants.values() if not who.hp]
    assert fallen
    assert not any(who.present for who in fallen)


DUEL = "add Ann side=party hp=30 init=20\nadd Orc hp=30 init=1\nweapon Ann,Orc axe d8 bonus=5\n"


HASTE = """define condition hasted ends=hurt
define pool action "if(has.hasted, 2, 1)"
define action quicken when=turn-end self if="round < 3" gives=hasted
define action strain hidden self damage=1
define action lunge like=spell-attack damage=9 then=strain else=strain
weapon Ann,Orc dart 1 uses=1"""
OWN_RULES = [
    HASTE,
    "set Ann attacks=2",
    "define action jab like=attack spends=bonus_action",
    'define action finish like=attack spends="bonus_action: target.hp > 20, action: target.hp <= 20"',
    'define action fury damage=9 spends="action: hp > 15"',
    "define action surge self spends=bonus_action gains=action:1",
    "define action mend self heal=d8 spends=bonus_action\ndamage Ann 25",
    'define action parry when=missed ask spends=reaction weapon=melee if="target.hp < 25" damage=weapon',
    'define action thorns when=hurt if="round > 1" damage="dealt / 2"',
    "weapon Ann whip d12 bonus=9 recharge=2\ndefine action lash when=hit ask weapon=melee damage=weapon",
    'place Ann 0\nplace Orc 40\ndefine action bolt like=spell-attack range=60 damage="distance / 5" push=10',
]


@pytest.mark.parametrize("script", OWN_RULES)
def test_under_own_rules_nothing_that_is_remembered_changes_a_fight(new_table, monkeypatch, script):
    state = new_table("d20", DUEL + script).session.state
    remembering = Fights(state, tactic=ComparedTactic(state)).play(1, range(6))
    monkeypatch.setattr(Memo, "get", lambda memo, key: None)
    assert Fights(state).play(1, range(6)) == remembering


@pytest.mark.parametrize(
    "keys",
    [
        'self heal="(max_hp - hp) / 2"',
        'self temp="max_hp - hp"',
        'self heal="100 / (max_hp - hp)"',
        'damage="100 / (max_hp - hp)"',
    ],
)
def test_an_action_that_comes_to_nothing_at_first_is_taken_once_it_is_worth_it(new_table, keys):
    state = new_table("d20", f"{DUEL}define action rally for=Ann spends=bonus_action {keys}").session.state
    assert any("do rally" in use for use in Fights(state).play(1, range(10)).uses)


def test_a_foe_is_kept_to_across_another_action_of_the_turn(new_table):
    script = f"{DUEL}add Rat hp=1 init=0\nstart\nattack Orc miss\ndodge free"
    state = new_table("d20", script).session.state
    assert weakest_foe(state, state.active).name == "Orc"


WARDED = """define condition ward
define action blast if="not target.has.ward" damage=4 radius=10 range=30
add Ann side=party hp=20 at=0 init=9
add Orc hp=10 at=20
add Imp hp=20 at=25
add Bob side=party hp=20 at=20,5
cond Imp,Bob ward"""


def test_an_area_is_weighed_without_those_whom_its_condition_leaves_out(new_table):
    state = auto(new_table, "plain", WARDED).session.state
    assert [who.hp for who in state.combatants.values()] == [20, 6, 20, 20]
    assert Fights(state).play(1, range(1)).fights == 1


def auto(new_table, rules, script, line="auto"):
    table = new_table(rules, f"{script}\nstart")
    table.play(line)
    return table


MAGE = "add Mage side=party character=18 erudition=3 thinking=3 {}\nskill Mage magic 4\n"


def test_a_mage_casts_above_level_0(new_table):
    table = new_table("pentad", f"{MAGE.format('')}add Ogre hp=99\nstart")
    state = table.session.state
    assert new_tactic(state).choose(state, state.who(2))[0].args["level"] in (2, 3)


def test_a_friend_who_is_down_is_healed_before_anything_else(new_table):
    script = f"{MAGE.format('')}spell Mage mend effects=1 heals\nadd Ada side=party hp=20 wounds=20"
    assert auto(new_table, "pentad", f"{script}\nadd Ogre hp=99", "auto roll=10")["Ada"]["hp"] > 0


def test_an_area_takes_every_foe_or_those_named(new_table):
    script = "add Ada side=party speed=5\nweapon Ada breath 5 area recharge=2\nadd Orc x3\nrule difficulty 0"
    for line, hurt in (("auto", [True, True, True]), ("auto o1,o3", [True, False, True])):
        table = auto(new_table, "tempo", script, line)
        assert [table[f"Orc {number}"]["hp"] < 20 for number in (1, 2, 3)] == hurt


def test_a_radius_is_dropped_where_it_spares_a_friend(new_table):
    script = """
        add Ada side=party speed=5 at=0
        weapon Ada bomb 5 cost=5 radius=2
        skill Ada shooting 5
        add Bob side=party at=9
        add Orc x2 at=10
        rule difficulty 0
    """
    table = auto(new_table, "tempo", script)
    assert (table["Bob"]["hp"], table["Orc 1"]["hp"]) == (20, 15)


@pytest.mark.parametrize("wounds", [0, 20])
def test_an_area_that_would_catch_a_friend_gives_way_to_a_plain_blow(new_table, wounds):
    script = f"""
        add Ada side=party speed=5 at=0
        weapon Ada sword 4
        weapon Ada whirl 5 radius=2
        add Bob side=party wounds={wounds} at=5,1
        add Orc at=5
        rule difficulty 0
    """
    table = auto(new_table, "tempo", script)
    assert (table["Bob"]["hp"], table["Orc"]["hp"]) == (20 - wounds, 16)


def test_an_empty_weapon_is_reloaded(new_table):
    script = "add Ada side=party speed=8\nweapon Ada gun 9 cost=4 uses=1 used=1\nadd Orc\nrule difficulty 0"
    assert auto(new_table, "tempo", script)["Orc"]["hp"] == 11


@pytest.mark.parametrize(
    ("rules", "gear"),
    [
        ("tempo", "weapon Ada grenade 90 cost=4 radius=2"),
        ("tempo", "weapon Ada web 90 cost=4 innate"),
        ("pentad", "weapon Ada javelin 90 thrown skill=magic"),
        ("pentad", "spell Ada dread effects=1 harms"),
    ],
)
def test_what_takes_no_ammunition_is_not_reloaded(new_table, rules, gear):
    sheet = "init=20\nskill Ada magic 5" if rules == "pentad" else "speed=8\nrule difficulty 0"
    told = auto(new_table, rules, f"add Ada side=party {sheet}\n{gear} uses=1 used=1\nadd Orc hp=99").text
    assert told.startswith("Ada")
    assert "reloads" not in told


def test_luck_is_spent_on_a_blow_that_matters_and_to_stay_up(new_table):
    script = "add Ada side=party speed=8 luck=1 wounds={}\nweapon Ada axe {}\nadd Orc hp=40"
    assert "Luck" not in auto(new_table, "tempo", script.format(0, "d4")).text
    assert "spends Luck: bonus" in auto(new_table, "tempo", script.format(0, 40)).text
    assert auto(new_table, "tempo", script.format(18, "d4"))["Ada"]["hp"] == 7


def test_a_shooter_keeps_its_range_while_that_pays(new_table):
    script = "add Ada side=party speed={} init=1 at=0\nweapon Ada bow d10 ranged\nadd Orc speed=5 at=4"
    assert auto(new_table, "tempo", script.format(12))["Ada"]["at"] == [-12, 0]
    assert auto(new_table, "tempo", script.format(6))["Ada"]["at"] == [0, 0]
    script = "add Ada side=party character=18 at=0\nweapon Ada bow d6 ranged range=15\nadd Orc hp=99 at=10"
    assert auto(new_table, "pentad", script)["Ada"]["at"] == [-5, 0]


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("tempo", "add Ada side=party speed=8 at=0\nadd Orc at=9\ncond Ada grappled"),
        ("pentad", "add Ada side=party character=18 at=0\nadd Orc at=9\nspend Ada strength 12"),
    ],
)
def test_whoever_can_do_nothing_passes(new_table, rules, script):
    table = auto(new_table, rules, script)
    assert (table.state["turn"], table["Ada"]["at"]) == ("Orc", [0, 0])


def test_whoever_has_closed_in_attacks_once_even_at_a_poor_chance(new_table):
    script = "add Ada side=party character=18 at=0\nadd Orc at=6"
    table = auto(new_table, "pentad", script)
    assert ("moves 1 ft" in table.text, table.text.count("attacks")) == (True, 1)
