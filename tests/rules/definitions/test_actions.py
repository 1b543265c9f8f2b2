"""Defined actions: their rolls, what happens where they land, and a sheet's own."""

import pytest

from tests.support import call, use_language

YARD = """
    define field might 2
    define field guard 10
    define pool mana 3 refill=camp
    add Ann side=party init=9 hp=30
    add Bob side=party hp=30 wounds=10
    add Orc x2 hp=30
    weapon Ann sword d8+1 bonus=4 type=steel
    weapon Ann bow d6 ranged range=60
    start
"""
SWING = (
    'define action swing weapon=any attack="d20 + weapon.bonus" against=target.guard damage="weapon + might"'
)
FIELD = "place Ann 0\nplace Bob 0,20\nplace o1 5\nplace o2 20"


@pytest.fixture
def yard(new_table):
    return lambda *lines: new_table("plain", "\n".join([YARD, *lines]))


def test_the_log_explains_every_number(yard):
    table = yard(SWING, "swing o1 roll=7 dmg=3")
    assert table.text == (
        "Ann: swing → Orc 1 (sword) · d20 7 (typed) + weapon 4 = 11 against 10: hit · "
        "Orc 1 takes d8 3 (typed) + 1 + might 2 = 6 (steel): HP 30 → 24"
    )


def test_a_name_is_shown_in_the_readers_alphabet(yard):
    table = yard("define action толчок also=shove damage=1")
    table.play("shove o1")
    assert table.text.startswith("Ann: shove → Orc 1")
    use_language("ru")
    table.play("сделать толчок o1")
    assert table.text.startswith("Ann: толчок → Orc 1")


def test_a_name_that_a_command_has_needs_do(yard):
    table = yard("define action heal heal=2", "do heal Bob", "heal Bob 5")
    assert table["Bob"]["hp"] == 27


@pytest.mark.parametrize(
    ("keys", "typed", "hp"),
    [
        ("attack=d20 against=10 damage=3", "roll=10", 30),
        ("attack=d20 against=10 damage=3", "roll=10 dc=9", 27),
        ("attack=d20 against=10 damage=3", "roll=10 mod=1", 27),
        ("attack=d20 against=10 damage=3", "hit deal=7", 23),
        ("attack=d20 against=d6 damage=3", "roll=5 vs=4", 27),
        ("attack=d% against=40 under damage=3", "roll=39", 27),
        ("attack=d% against=40 under damage=3", "roll=45 mod=10", 27),
        ("attack=d% against=40 under damage=3", "roll=40", 30),
        ("save=d20 against=12 damage=7 half", "vs=13", 27),
        ("save=d20 against=12 damage=7 half", "vs=12", 23),
        ("save=d20 against=12 damage=7", "miss", 30),
        ('attack=d20 against=30 sure="face == 20" damage=3', "roll=20", 27),
        ('attack=d20 against=0 fumble="face == 1" damage=3', "roll=1", 30),
        ('attack=d20 against=0 critical="face > 18" damage=d6+1', "roll=19 dmg=12", 17),
        ("attack=2d20kh1 against=0 damage=face", "roll=3,8", 22),
        ('flags=sneak/исподтишка damage="1 + if(sneak, d6, 0)"', "исподтишка dmg=6", 23),
        ('damage="might - 5"', "", 30),
    ],
)
def test_it_lands_as_its_keys_say(yard, keys, typed, hp):
    assert yard(f"define action try {keys}", f"try o1 {typed}")["Orc 1"]["hp"] == hp


def test_ties_go_to_whoever_rolls_where_the_rule_says_so(yard):
    table = yard(
        "rule ties win", "define action a attack=d20 against=10 damage=3", "define action b like=a save=d20"
    )
    table.play("a o1 roll=10\nb o2 vs=10")
    assert (table["Orc 1"]["hp"], table["Orc 2"]["hp"]) == (27, 30)


def test_it_takes_the_weapon_that_reaches(yard):
    table = yard(SWING, FIELD, "swing o2 hit dmg=1")
    assert "(bow)" in table.text
    assert "15 ft too far" in table.refused("swing o2 with=sword")
    table.play("define action swing weapon=melee damage=weapon")
    assert "not a weapon for this" in table.refused("swing o1 with=bow")


@pytest.mark.parametrize(
    ("keys", "aim", "hurt"),
    [
        ("radius=15", "o2", ["Orc 1", "Orc 2"]),
        ("radius=20 self", "", ["Bob", "Orc 1", "Orc 2"]),
        ("radius=20 self only=foes", "", ["Orc 1", "Orc 2"]),
        ("cone=20", "o1", ["Orc 1", "Orc 2"]),
        ("cone=15", "at=99", ["Orc 1"]),
        ("cone=30", "at=1,1", []),
        ("area", "o2,Bob", ["Bob", "Orc 2"]),
        ('radius=30 if="target.hp > 25"', "o1", ["Orc 1", "Orc 2"]),
    ],
)
def test_an_area_takes_those_within_it(yard, keys, aim, hurt):
    table = yard(FIELD, f"define action blast damage=d4 {keys}")
    before = table.state["combatants"]
    table.play(f"blast {aim}")
    assert [name for name in before if table[name]["hp"] < before[name]["hp"]] == hurt


def test_all_that_it_does_where_it_lands(yard):
    table = yard(
        FIELD,
        "cond o1 hasted",
        "define action drain lifts=hasted gives=weak rounds=2 gains=mana:2,curses sets=gold:9 temp=4 push=10",
        "drain o1",
    )
    orc = table["Orc 1"]
    assert (orc["conditions"], orc["pools"], orc["items"]) == (
        ["weak"],
        {"mana": 5},
        {"curses": 1, "gold": 9},
    )
    assert (orc["temp"], orc["at"]) == (4, [15, 0])
    assert yard("define action banish out=fled", "banish o2")["Orc 2"]["out"] == "fled"


def test_it_spends_pools_and_items_and_needs_its_condition(yard):
    table = yard(
        "item Ann arrows x2", 'define action volley spends=mana:might,arrows if="target.hp == 30" damage=1'
    )
    table.play("volley o1")
    assert (table["Ann"]["pools"], table["Ann"]["items"]) == ({"mana": 1}, {"arrows": 1})
    assert "only if target.hp == 30" in table.refused("volley o1 free")
    assert "only 1 of “mana”" in table.refused("volley o2")
    table.play("volley o2 free")
    assert table["Ann"]["items"] == {"arrows": 1}


def test_typed_dice_run_down_a_chain(yard):
    table = yard(
        "define action venom hidden save=d20 against=11 damage=d4 gives=poisoned",
        "define action drink hidden self heal=dealt",
        "define action stumble hidden self gives=prone",
        "define action bite attack=d20 against=10 damage=d6 then=venom else=stumble",
        "define action feed damage=4 then=drink",
        "bite o1 roll=15 vs=3 dmg=5,2",
    )
    assert (table["Orc 1"]["hp"], table["Orc 1"]["conditions"]) == (23, ["poisoned"])
    table.play("bite o2 roll=2 vs=3 dmg=5,2\nfeed o2 by=Bob")
    assert (table["Ann"]["conditions"], table["Orc 2"]["hp"], table["Bob"]["hp"]) == (["prone"], 26, 24)


def test_what_is_sustained_ends_when_the_next_is_cast_or_the_caster_falls(yard):
    table = yard("define action hold gives=held sustained=chanting", "hold o1", "hold o2")
    assert (table["Orc 1"]["conditions"], table["Orc 2"]["conditions"]) == ([], ["held"])
    table.play("damage Ann 99")
    assert table["Orc 2"]["conditions"] == []


def test_each_combatant_counts_its_own_uses(yard):
    table = yard("define action roar uses=1 damage=1", "roar o1", "roar o1 by=Bob")
    assert "no uses left" in table.refused("roar o1")
    table.play("reload roar\nroar o1")
    assert table["Orc 1"]["hp"] == 27


def test_a_sheets_own_action_wins_over_the_books(yard):
    table = yard("define action jab damage=1", "define action jab for=Bob like=jab damage=5 flags=hard")
    table.play("jab o1\njab o1 by=Bob hard")
    assert table["Orc 1"]["hp"] == 24
    assert "has no hard" in table.refused("jab o1 hard")
    table.play("unequip Bob jab\njab o1 by=Bob")
    assert table["Orc 1"]["hp"] == 23


def test_a_mob_does_it_with_each_and_by_the_tactic(yard):
    table = yard(
        "mob o*",
        "define action claw damage=2",
        "next",
        "next",
        "each claw Ann,Bob",
        "next",
        "next",
        "auto Ann",
    )
    assert (table["Ann"]["hp"], table["Bob"]["hp"]) == (24, 18)


def test_the_log_tells_old_steps_as_they_were_and_an_amendment_drops_what_is_gone(yard):
    table = yard("define action zap damage=3", "zap o1")
    assert "still used by: this turn" in table.refused("undefine action zap")
    table.play("next\nundefine action zap")
    assert "Ann: zap → Orc 1" in call("log", table.path).stdout
    assert table.play("drop 10")["dropped"] == [11, 13]


def test_the_tactic_spends_a_turns_pools_well(new_table):
    table = new_table(
        "plain",
        """define pool actions 2
        define pool move 30
        define action jab spends=actions damage=3
        define action slam spends=actions:2 damage=5
        add Ann side=party init=1 at=0
        add Orc at=30 hp=20
        start
        auto""",
    )
    assert (table["Ann"]["at"], table["Orc"]["hp"], table.state["turn"]) == ([25, 0], 14, "Orc")


def test_a_sheets_own_follow_up_is_named_in_the_readers_language(yard):
    table = yard(
        "define action chill for=Ann damage=2 hidden also=стужа",
        "define action bite for=Ann damage=3 then=chill also=укус",
    )
    printed = call("--lang", "ru", "sheet", table.path, "Ann").stdout
    assert "стужа" in printed
    assert "chill" not in printed


def test_a_forecast_names_those_who_lack_a_weapon_for_every_attack(yard):
    table = yard(SWING, "define action bite for=o1 damage=3")
    printed = " ".join(call("forecast", table.path, "--fights", "2").stdout.split())
    assert "With no weapon, these never attack: Bob, Orc 2." in printed


@pytest.mark.parametrize(
    ("name", "change", "before", "after"),
    [
        ("might", "set Ann might=5", 2, 5),
        ("might", "cond Ann strong adds=might:1", 2, 3),
        ("vigour", "damage Ann 20", 3, 1),
        ("target.vigour", "damage o1 10", 3, 1),
        ("mana", "set Ann mana-spent=1", 3, 2),
        ("item.stone", "item Ann stone count=4", 0, 4),
        ("target.has.prone", "cond o1 prone", 0, 1),
        ("target.party", "set o1 side=party", 0, 1),
        ("distance", "place o1 3", 5, 3),
        ("round", "next\nnext\nnext\nnext", 1, 2),
        ("weapon.bonus", "weapon Ann sword d8 bonus=1", 4, 1),
    ],
)
def test_the_same_action_again_follows_whatever_has_changed(yard, name, change, before, after):
    table = yard(FIELD, 'define field vigour "hp / 10"', f"define action jab weapon=melee damage={name}")
    dealt = []
    for _ in range(2):
        was = table["Orc 1"]["hp"]
        table.play("jab o1")
        dealt.append(was - table["Orc 1"]["hp"])
        table.play(change)
    assert dealt == [before, after]
