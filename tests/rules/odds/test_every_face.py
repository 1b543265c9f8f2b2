"""What `odds` states is what trying every face of every die through the real command gives."""

from collections import Counter

import pytest

from rules.core.model import events as ev
from rules.core.syntax.common import HIT, VS
from rules.dice.distribution import chances
from rules.dice.notation import parse_dice
from rules.registry import load_system
from tracker.session.answers import DieRequest

# An exploding die has no last face, so a run of explosions is followed only while it is likelier than this.
RARE = 2e-4

CASTS = {
    "plain": """
        define field grit 1
        define field guard "3 + grit"
        add Ada side=party grit=2 init=1
        add Bran side=party wounds=3 resists=frost
        add Ogre hp=6 grit=3
    """,
    "tempo": """
        add Ada side=party speed=8 str=4 dex=2 charisma=3 luck=4
        add Bran side=party speed=9 luck=2
        add Ogre speed=12 con=3 dex=3 hp=7
        weapon Ada axe d6+1 heavy
        weapon Ada mace 2d3 blunt
        weapon Ada bow d8-2 cost=4
        skill Ada melee 2
        skill Ada shooting 4
        skill Ada charm 2 group=social
    """,
    "pentad": """
        add Ada side=party character=18 coordination=3 accuracy=1 muscle=2 charisma=2 thinking=1 erudition=1
        add Bran side=party wounds=3
        add Ogre hp=4 coordination=1 endurance=1 fortitude=1 will=1
        weapon Ada sword d4
        weapon Ada sling d6/2 ranged type=impact
        skill Ada melee 2
        skill Ada magic 2
        skill Ada alchemy 3
        skill Ogre dodge 1
        skill Ogre fortitude 3
        spell Ada scorch effects=1 harms type=elemental resist=fortitude
        spell Ada dread effects=1 harms type=mental gives=afraid
        spell Ada mend effects=1 heals
        spell Ada bind effects=1 gives=bound resist=will
        brew venom potency=5 property=0 component=1 by=Ada roll=3 mod=9
        brew fumes potency=5 property=0 component=1 negates by=Ada roll=3 mod=9
        brew leech potency=3 property=0 component=1 drains=strength by=Ada roll=3 mod=9
        brew tonic potency=3 property=0 component=1 heals by=Ada roll=3 mod=9
    """,
}
AIMED = "target Ogre free; aim free; aim free"
PLACED = "place Ada 0; place Ogre 6; place Bran 9"
SHIELDED = "cast darkness by=Ogre level=1 hit dmg=2"
TEMPO = [
    ("", "strike Ogre"),
    ("", "strike Ogre quick"),
    ("", "strike Ogre windup"),
    ("", "strike Ogre with=mace"),
    ("", "strike Ogre with=hands quick"),
    ("", "strike Ogre mod=-2 dc=5 attr=strength"),
    ("", "strike Ogre mod=20"),
    ("", "strike Ogre mod=-20"),
    ("", "strike Ogre hit"),
    ("", "strike Ogre miss"),
    ("", "strike Ogre deal=7"),
    ("", "strike Ada by=Ogre"),
    ("rule blunt extra", "strike Ogre with=mace"),
    ("rule difficulty 11", "strike Ogre"),
    ("end; rule clock ticks; start", "strike Ogre"),
    ("end", "strike Ogre by=Ada"),
    ("temp Ogre 2", "strike Ogre windup"),
    ("damage Ogre 7", "strike Ogre"),
    ("cond Ada dazed mod=-3; cond Ogre blessed mod=5", "strike Ogre"),
    ("luck bonus; luck bonus", "strike Ogre mod=-3"),
    ("luck group by=Bran; luck group", "strike Ogre"),
    ("luck group; burn group by=Bran", "strike Ogre mod=-2"),
    ("burn group for=shooting", "strike Ogre"),
    ("burn group for=shooting", "shoot Ogre far"),
    ("burn success", "strike Ogre mod=-20"),
    ("burn success", "strike Ogre miss"),
    ("", "charge Ogre"),
    ("", "grapple Ogre"),
    ("charge Ogre miss free", "grapple Ogre"),
    ("", "shoot Ogre"),
    ("", "shoot Ogre hip near"),
    ("strike Ogre by=Bran miss", "shoot Ogre near"),
    (AIMED, "shoot far obscured"),
    (AIMED, "shoot called"),
    ("set Ogre size=2; cond Ogre cover", "shoot Ogre cover obscured invisible"),
    ("", "check charm"),
    ("luck bonus", "check lore dc=10"),
    ("temp Ogre 1", "damage Ogre 2d4+d3-2"),
    ("", "damage Ogre,Bran 2d6 half=Bran"),
    ("damage Bran 3", "heal Bran,Ogre d6"),
    ("rule defence opposed; skill Ogre melee 1", "strike Ogre with=mace"),
    ("rule defence opposed; luck bonus by=Bran", "charge Bran"),
    ("rule soak sheet", "strike Ogre quick"),
    ("weapon Ada sweep d4 area half gives=prone", "strike Ogre,Bran with=sweep"),
    ("weapon Ada sweep d2 area; rule defence opposed", "strike Ogre,Bran"),
    (f"{PLACED}; weapon Ada bomb d4 ranged radius=3 half; set Ogre size=2", "shoot with=bomb at=7"),
    (PLACED, "strike Ogre approach"),
    ("", "check charm by=Ada,Bran dc=9"),
]
PENTAD = [
    ("", "attack Ogre"),
    ("", "attack Ogre with=sling"),
    ("", "attack Ogre with=hands"),
    ("", "attack Ogre brutal"),
    ("skill Ada brawl 2", "attack Ogre brutal"),
    ("", "attack Ogre hit"),
    ("", "attack Ogre miss"),
    ("", "attack Ogre deal=4 mod=-1"),
    ("", "attack Ada by=Ogre mod=3"),
    ("act feints", "attack Ogre"),
    ("move 5", "attack Ogre"),
    ("rule moving free; move 5", "attack Ogre"),
    ("combo; attack Ogre hit deal=0", "attack Ogre"),
    ("act feints; combo; attack Ogre roll=2 vs=4", "attack Ogre mod=2"),
    ("cond Ada blessed mod=1; cond Ogre prone mod=-2", "attack Ogre"),
    ("end; wait 24; sleep 1; start", "attack Ogre"),
    ("armour Ogre coat bone:2/1 leather:1/2; armour Ada mail iron:4/1", "attack Ogre"),
    ("armour Ogre coat bone:2/1", "attack Ogre with=sling"),
    (f"{SHIELDED}; armour Ogre coat bone:1/1; temp Ogre 1", "attack Ogre"),
    ("rule explode on", "attack Ogre deal=4"),
    ("rule explode on", "attack Ogre brutal"),
    ("", "check melee dc=simple"),
    ("bundle Ada arms 4 melee,magic", "check melee"),
    ("bundle Ada arms 3 melee,magic; abandon Ada melee", "check melee"),
    ("armour Ada mail iron:4/1", "check dodge dc=3"),
    ("", "check charm social dc=3"),
    ("rule explode on", "check melee dc=6"),
    ("rule explode on", "check melee dc=heavy"),
    ("", "influence Ogre"),
    ("", "meditate mod=5"),
    ("end", "meditate by=Ada mod=2"),
    ("", "brew salve potency=2 property=3 component=1"),
    ("", "cast darkness"),
    ("", "cast darkness Bran level=1"),
    ("", "cast missile Ogre"),
    ("", "cast missile Ogre hit"),
    ("", "cast missile Ogre miss"),
    ("", "cast missile Ogre deal=5"),
    ("", "cast missile Ogre bonus=1 mod=4"),
    ("cast darkness free miss", "cast missile Ogre"),
    ("rule resist example; skill Ogre dodge 3", "cast missile Ogre"),
    (SHIELDED, "cast missile Ogre level=1"),
    ("rule explode on; skill Ada magic 1", "cast missile Ogre"),
    ("", "cast scorch Ogre level=2"),
    (SHIELDED, "cast dread Ogre level=1 mod=3"),
    ("rule explode on", "cast dread Ogre"),
    ("", "cast mend Bran level=1"),
    ("", "cast bind Ogre"),
    ("spell Ada ward effects=1 shields resist=will", "cast ward Ogre level=1"),
    ("spell Ada blast effects=1 harms area half resist=dodge gives=singed", "cast blast Ogre,Bran level=1"),
    (f"{PLACED}; spell Ada mist effects=1 heals radius=5", "cast mist Bran"),
    ("weapon Ada flail d4 area gives=dazed", "attack Ogre,Bran with=flail"),
    ("weapon Ada fang d2 dose=venom; armour Ogre coat bone:3/1; set Ogre hp=5", "attack Ogre with=fang"),
    ("place Ada 0; place Ogre 20", "attack Ogre approach"),
    ("rule armour dodge; armour Ada mail iron:4/1", "attack Ogre"),
    ("", "dose Ogre venom"),
    ("", "dose Ogre fumes mod=1"),
    ("rule explode on", "dose Bran venom"),
    ("", "dose Ogre leech"),
    ("rule potions check", "dose Bran tonic"),
    (f"{SHIELDED}; armour Ogre coat bone:2/1", "damage Ogre 2d4 type=impact"),
]
STING = "define action sting hidden save=d4 against=2 damage=d2 gives=numb"
DEFINED = [
    *(
        ("plain", f"{STING}; define action try {keys}", f"try {aim}")
        for keys, aim in [
            ('attack="2d4 + grit" against=target.guard damage="d4 + grit"', "Ogre"),
            ('attack=2d6kh1 against=d4 sure="face == 1" fumble="face == 6" damage=d4 gives=dazed', "Ogre"),
            ('attack=d6 against=2 critical="face > 4" damage=d4+1 half', "Ogre"),
            ("attack=d8 against=5 under damage=face", "Ogre mod=1"),
            ("area attack=2d4 against=target.guard damage=d4 half", "Ogre,Bran"),
            ('area save="d6 + target.grit" against=5 damage=2d4 half type=frost', "Ogre,Bran"),
            ('save=d6 against="d4 + grit" heal=d4', "Bran"),
        ]
    ),
    ("plain", "", "damage Bran 2d4 type=frost"),
    (
        "plain",
        "rule ties win; cond Ogre prone attacked=1; define action try attack=d6 against=4 damage=2",
        "try Ogre",
    ),
    (
        "tempo",
        "luck bonus; define action try skill=charm attr=strength critical=face==10 damage=d2",
        "try Ogre",
    ),
    ("tempo", "rule defence opposed; define action try skill=melee weapon=melee damage=weapon", "try Ogre"),
    ("pentad", "rule ties win; define action try skill=melee damage=d4 type=impact gives=dazed", "try Ogre"),
]
CHAINS = [
    "define action try attack=d4 against=1 damage=d4 then=sting",
    "define action try attack=d4 against=2 else=sting",
    'define action end if="target.hp < 4" like=sting damage=dealt; define action try damage=d6 then=end',
]
CASES = [*(("tempo", *case) for case in TEMPO), *(("pentad", *case) for case in PENTAD), *DEFINED]


def every_outcome(session, command, throws=(), chance=1.0):
    """Each way in which the dice can fall, with its chance. All dice are real, so each is asked for."""
    answer = session.propose(command, throws)
    if not isinstance(answer, DieRequest):
        yield chance, answer
    elif session.state.rules.get("explode") != "on" or chance >= RARE:
        dice = answer.need.dice
        # What is typed is the dice's sum, before a lone pool's divisor and any constant.
        read_off = str(dice.pools[0]) if len(dice.pools) == 1 else dice.shape
        for face, share in chances(parse_dice(read_off)).items():
            yield from every_outcome(session, command, (*throws, face), chance * share)


def took_effect(events, who):
    """Whether the action's own rolls let it land on `who`, or for a group's check whether that one passed."""
    rolls = [event for event in events if isinstance(event, ev.Checked)]
    if attacks := [roll for roll in rolls if roll.kind == "attack"]:
        return any(roll.success for roll in attacks if roll.other == who)
    checks, saves = ([roll for roll in rolls if roll.kind == kind] for kind in ("check", "save"))
    own_saves = [roll.success for roll in saves if roll.who == who]
    passed = all(roll.success for roll in checks if len(checks) == 1 or roll.who == who)
    return passed and not (own_saves and all(own_saves))


def what_befell(answer, who):
    """The numbers that `odds` states for one target, as they came out once."""
    events, before, after = answer.record.events, answer.before.who(who), answer.after.who(who)
    own = [event for event in events if getattr(event, "who", None) == who]
    damage = sum(event.amount for event in own if isinstance(event, ev.Damaged))
    given = {event.condition.label for event in own if isinstance(event, ev.ConditionSet) and not event.quiet}
    return {
        "chance": took_effect(events, who),
        "damage": damage,
        "down": after.down and not before.down,
        "healing": sum(event.hp - event.was for event in own if isinstance(event, ev.Healed)),
        "shield": max(0, after.tracks.get("shield", 0) - before.tracks.get("shield", 0)),
        f"deals {damage}": 1,
        **{f"gives {label}": 1 for label in given},
    }


def flattened(stated):
    return {
        **{key: value for key, value in stated.items() if not isinstance(value, dict)},
        **{f"deals {amount}": chance for amount, chance in stated.get("distribution", {"0": 1}).items()},
        **{f"gives {label}": chance for label, chance in stated.get("conditions", {}).items()},
    }


def prepared(new_table, rules, setting):
    return new_table(rules, f"{CASTS[rules]}\nstart\n{setting}".replace(";", "\n"))


@pytest.mark.parametrize(("rules", "setting", "line"), CASES)
def test_the_stated_odds_are_those_of_every_face(new_table, rules, setting, line):
    table = prepared(new_table, rules, f"{setting}; rule dice all")
    stated, session = table.play(f"odds {line}"), table.session
    command = session.parse(line)
    everyone = {who.name: who.id for who in session.state.present}
    targets = stated.get("targets", {})
    tried, on_anyone, found = 0, 0, {name: Counter() for name in everyone}
    for chance, answer in every_outcome(session, command):
        tried += chance
        on_anyone += chance * any(
            took_effect(answer.record.events, everyone[name]) for name in targets or ["Ada"]
        )
        for name, who in everyone.items():
            found[name].update({key: chance * value for key, value in what_befell(answer, who).items()})
    assert 1 - tried < (0.01 if "explode" in setting else 1e-12)
    within = abs(1 - tried) + 1e-12
    assert stated.get("chance", 1) == pytest.approx(on_anyone, abs=within)
    for name, outcomes in found.items():
        # Nothing at all may befall someone whom the odds do not name.
        expected = flattened(targets.get(name, {"chance": outcomes["chance"]}))
        for key in {*expected, *outcomes}:
            scale = 10 if key in ("damage", "healing", "shield") else 1
            assert expected.get(key, 0) == pytest.approx(outcomes[key], abs=scale * within), (name, key)


@pytest.mark.parametrize("setting", CHAINS)
def test_the_odds_of_a_chain_count_all_its_actions(new_table, setting):
    table = prepared(new_table, "plain", f"{STING}; {setting}; rule dice all")
    stated, found = flattened(table.play("odds try Ogre")["targets"]["Ogre"]), Counter()
    for chance, answer in every_outcome(table.session, table.session.parse("try Ogre")):
        found.update({key: chance * value for key, value in what_befell(answer, 3).items()})
    for key in {*stated, *found} - {"chance"}:
        assert stated.get(key, 0) == pytest.approx(found[key]), key


@pytest.mark.parametrize("rules", CASTS)
def test_every_action_that_makes_a_check_is_tried(rules):
    rolling = {
        verb
        for verb, row in load_system(rules).actions.items()
        if row.plan and (row.param(HIT.id) or row.param(VS.id))
    }
    untried = {*rolling, "damage"} - {line.split()[0] for system, _, line in CASES if system == rules}
    assert not untried, "add a line for each to CASES"


@pytest.mark.parametrize(
    ("rules", "setting", "line", "chance", "damage", "down"),
    [
        # 2 + 2 + d10 beats 8 on a 5; d6 + 1 + 3 − 2 is 3 to 8, and 7 fells.
        ("tempo", "", "strike Ogre", 0.6, 0.6 * 5.5, 0.6 / 3),
        # d6 + 1 against d4 + 1 wins 14 times in 24; d4 + 2 is 3 to 6, and 4 fells.
        ("pentad", "", "attack Ogre", 14 / 24, 14 / 24 * 4.5, 14 / 24 * 3 / 4),
        # d8 + 1 beats 5 on a 5, and then 5 is halved to 2; Fortitude absorbs 1.
        ("pentad", "", "dose Ogre venom", 0.5, (4 + 1) / 2, 0.5),
        # d10 beats 2 on a 3 or more, and d10 + 3 must then not beat that face: 0, 1, 2 … 7 ways in 100.
        (
            "pentad",
            "set Ada erudition=0 thinking=0; skill Ada magic 4; set Ogre will=3; skill Ogre will 4",
            "cast bind Ogre",
            0.28,
            0,
            0,
        ),
        # Two sixes, and then a 2 or more.
        ("pentad", "rule explode on", "check melee dc=13", 5 / 216, 0, 0),
    ],
)
def test_odds_worked_out_by_hand(new_table, rules, setting, line, chance, damage, down):
    stated = prepared(new_table, rules, setting).play(f"odds {line}")
    assert [stated.get(key, 0) for key in ("chance", "damage", "down")] == pytest.approx(
        [chance, damage, down]
    )


@pytest.mark.parametrize(
    ("rules", "setting", "line"),
    [
        ("tempo", f"{AIMED}; luck bonus; luck group", "shoot"),
        ("pentad", f"{SHIELDED}; combo", "cast missile Ogre level=1"),
    ],
)
def test_odds_change_nothing_and_use_up_nothing(new_table, rules, setting, line):
    asked, unasked = prepared(new_table, rules, setting), prepared(new_table, rules, setting)
    save = asked.path.read_bytes()
    assert asked.play(f"odds {line}") == asked.play(f"odds {line}")
    assert asked.path.read_bytes() == save
    assert asked.play(line) == unasked.play(line)
    assert asked.session.state == unasked.session.state


def test_odds_are_refused_where_the_action_would_be(new_table):
    table = prepared(new_table, "tempo", "step")
    assert table.refused("odds strike Ogre") == table.refused("strike Ogre")
    assert table.play("odds strike Ogre force")["chance"] == pytest.approx(0.6)


def test_a_masters_exploding_volley_is_not_too_much_to_work_out(new_table):
    table = prepared(new_table, "pentad", f"{SHIELDED}; skill Ada magic 5; rule explode on")
    stated = table.play("odds cast missile Ogre level=3")
    # The cast needs a 6, and the dodge then needs two explosions or more, for each of the five.
    assert stated["chance"] == pytest.approx(7 / 12, abs=1e-6)
    assert sum(stated["distribution"].values()) == pytest.approx(1)
    # Five missiles, each of five d8, less the shield.
    assert max(map(int, stated["distribution"])) == 5 * 5 * 8 - 2
