from pathlib import Path

import pytest

from tests.support import call, tr
from tracker.players.knowledge import Knowledge
from tracker.players.view import players_view
from tracker.storage.reader import SaveReader

TEMPO = """
add Ann side=party hp=20 speed=5
add Orc hp={hp} speed={speed} str={stat} dex={stat} size={size} luck={stat}
add {hidden} hidden speed=30 hp={hp}
add {reserve} reserve
weapon Ann gun d6 ranged
weapon Orc {weapon} d{die}
skill Orc melee {stat}
note {note}
start
strike Orc with=hands roll=10 mod=9 deal={half}
target {hidden} free
next
strike Ann roll={stat} mod={mod} deal=3
check {skill} dc={stat} hit force
cond Orc dazed {stat} mod=-{stat}
temp Orc {stat}
next
strike Ann roll={stat} mod={mod} deal=2
cond {hidden} {note}
damage {hidden} {stat}
roll d{die}
rename {hidden} {weapon}
next
"""
PENTAD = """
add Ann side=party hp=20 init=30
add Orc hp={hp} init={speed} muscle={stat} coordination={stat} will={stat}
add {hidden} hidden init=1 hp={hp}
add {reserve} reserve
skill Ann brawl 5
weapon Orc {weapon} d{die}
armour Orc {note} leather:{stat}/2 force
skill Orc dodge {stat}
brew {note} by={hidden} potency={stat} property=1 component=1 hit
note {note}
start
attack Orc roll=12 mod=20 vs={stat} deal={half}
attack {hidden} roll=12 mod=20 vs={stat} deal={stat}
next
move {stat}
attack Ann roll={stat} mod={mod} vs=1 deal=3
next
attack Ann roll={stat} mod={mod} vs=1 deal=2
next
"""
FIELDS = ("hp", "half", "speed", "stat", "size", "die", "mod", "hidden", "reserve", "weapon", "skill", "note")
ONE = dict(zip(FIELDS, (20, 10, 9, 2, 0, 6, 20, "Shade", "Ogre", "club", "lore", "trap"), strict=True))
OTHER = dict(zip(FIELDS, (44, 22, 12, 4, 2, 10, 30, "Lich", "Wyrm", "pike", "song", "ruse"), strict=True))


def view_of(table, hero=None):
    return players_view(Knowledge(table.session.history, hero))


def frame(table):
    """The view's rows and log, as text."""
    view = view_of(table)
    rows = [" ".join([one.name, tr(one.health), *map(tr, one.conditions)]) for one in view.combatants]
    return "\n".join([*rows, *map(tr, view.log)])


def names(table):
    return [one.name for one in view_of(table).combatants]


def everything_shared(table):
    done = call("report", table.path)
    assert done.returncode == 0, done.stderr
    return repr(view_of(table)) + done.stdout


def test_loot_tells_nothing_of_the_hidden_or_of_what_is_left(new_table):
    script = "add Ann side=party\nadd Orc\nitem Orc gold x{}\n{}\nout @foes\nloot Ann:gold:5"
    one = new_table("plain", script.format(5, "note a\nnote b"))
    other = new_table("plain", script.format(90, "add Shade hidden\nitem Shade gold x9"))
    assert view_of(one) == view_of(other)
    assert "Ann: loot (gold ×5)" in frame(one)


@pytest.mark.parametrize(
    "ending", ["loot Ann\ndrop 6", "drop 6\nnote later\ninsert 7 loot Ann", "loot Ann\nhide Orc\ndrop 6"]
)
def test_an_amendment_loots_nobody_who_was_unseen_then(new_table, ending):
    gear = "add Ann side=party\nadd Orc\nadd Shade\nitem Orc gold\nitem Shade crown"
    table = new_table("plain", f"{gear}\nhide Shade\nout @foes\n{ending}")
    assert "Ann: loot (gold)" in frame(table)
    assert "crown" not in frame(table)
    assert not table.session.state.who(3).hidden


def test_one_whose_hiding_was_undone_is_looted_only_once_revealed(new_table):
    table = new_table("plain", "add Ann side=party\nadd Shade\nitem Shade crown\nout Shade\nhide Shade\nundo")
    assert "still hidden" in table.refused("loot Ann")
    assert "crown" not in frame(table)
    table.play("reveal Shade\nloot Ann")
    assert "Ann: loot (crown)" in frame(table)


@pytest.mark.parametrize(("rules", "script"), [("tempo", TEMPO), ("pentad", PENTAD)], ids=["tempo", "pentad"])
def test_secrets_change_no_frame(new_table, rules, script):
    one, other = new_table(rules), new_table(rules, seed=2)
    for line in script.strip().splitlines():
        one.play(line.format(**ONE))
        other.play(line.format(**OTHER))
        assert view_of(one) == view_of(other), line
    assert "someone → Ann" in frame(one)
    assert "Ann takes 2: HP 17 → 15" in frame(one)


def test_only_the_party_has_numbers(new_table):
    table = new_table(
        "plain", "add Ann side=party hp=20\nadd Orc x3 hp=20\nstart\ndamage Ann,o1 5\ndamage o2 20"
    )
    shown = view_of(table).combatants
    assert [(tr(one.health), one.share) for one in shown] == [
        ("15/20", 0.75),
        ("wounded", None),
        ("down", None),
        ("unhurt", None),
    ]


def test_the_order_is_shown_only_once_the_fight_begins(new_table):
    table = new_table("plain", "add Ann side=party init=5\nadd Orc init=9\nreveal Orc")
    assert names(table) == ["Ann", "Orc"]
    table.play("start")
    assert names(table) == ["Orc", "Ann"]


@pytest.mark.parametrize(
    "move",
    [
        "undo",
        "goto 2",
        "undo\nnote another branch",
        "undo\nnote another branch\nswitch 1\nswitch 2",
        "drop 4",
        "amend 4 note nothing",
        "remove Spy",
        "reveal Spy\nundo",
        "reveal Spy\ngoto 3\nnote another branch\nhide Spy\nswitch 1\ngoto 4",
    ],
)
def test_going_back_past_a_hide_reveals_nobody(new_table, move):
    table = new_table("plain", "add Ann side=party\nadd Spy\nstart")
    assert "Spy" in frame(table)
    table.play(f"hide Spy\n{move}")
    assert "Spy" not in frame(table)


def test_reveal_shows_the_combatant_but_not_its_past(new_table):
    table = new_table("plain", "add Vampire hidden\nact feeds by=v\nrename v Stranger\nreveal s")
    assert "Stranger unhurt" in frame(table)
    assert "Vampire" not in frame(table)
    assert "feeds" not in frame(table)


@pytest.mark.parametrize("side", ["party", "foes"])
def test_a_reserve_is_unseen_until_it_enters(new_table, side):
    table = new_table(
        "plain", f"add Ann\nadd Ogre reserve side={side}\nstart\ndamage Ogre 1\ncond Ogre angry"
    )
    assert "Ogre" not in frame(table)
    table.play("enter Ogre")
    assert "Ogre enters" in frame(table)
    table.play("undo")
    assert "Ogre" not in frame(table)


@pytest.mark.parametrize(
    ("script", "secrets"),
    [
        ("add Vampire/rename Vampire Butler/add Dragon/remove Dragon/start", "Vampire Dragon"),
        ("add Vampire/hide Vampire/rename Vampire Butler/reveal Butler/undo 3/start", "Vampire"),
        ("add Vampire/hide Vampire/undo/start/act feeds by=v/rename v Butler/reveal Butler", "Vampire feeds"),
        ("add Imp/hide Imp/undo/start/act feeds by=Imp/reveal Imp/amend 1 add Ann side=party", "feeds"),
        ("add Imp hidden/start/act feeds by=Imp/reveal Imp/amend 2 add Imp", "feeds"),
        ("add Butler side=traitors/start/damage Ann 99", "traitors"),
        ("add Orc/start/cond Ann,Orc cursed mod=-2 secret/attack Orc by=Ann/uncond Ann cursed", "cursed"),
    ],
)
def test_what_is_secret_is_in_neither_the_view_nor_the_report(new_table, script, secrets):
    table = new_table("pentad", "add Ann side=party")
    table.play(script.replace("/", "\n"))
    shared = everything_shared(table)
    assert "Ann" in shared
    assert [word for word in secrets.split() if word in shared] == []


def test_preparing_is_never_told(new_table):
    table = new_table("tempo", "add Ann side=party\nadd Orc\nadd Rat\nadd Imp\nadd Elf\ndamage Orc 1")
    assert (names(table), view_of(table).log) == (["Ann"], ())
    table.play("strike Rat by=Ann miss\nact hums by=Imp\nreveal Elf")
    assert names(table) == ["Ann", "Elf", "Imp", "Rat"]


def test_only_the_report_has_the_title():
    path = "butler.jsonl"
    call("run", path, "--rules", "plain", script="add Ann side=party\nstart")
    assert "butler" not in repr(players_view(Knowledge(SaveReader(Path(path)).history)))
    assert call("report", path).stdout.startswith("# butler")


def test_a_copy_has_no_number_while_it_is_the_only_one_known(new_table):
    table = new_table("plain", 'add "Agent 47" side=party\nadd Cultist x4\nhide c1,c2,c3\nstart')
    assert names(table) == ["Agent 47", "Cultist"]
    assert "Cultist 4" not in everything_shared(table)
    table.play("reveal c1")
    assert [(one.name, one.kind) for one in view_of(table).combatants[1:]] == [
        ("Cultist 1", "Cultist"),
        ("Cultist 4", "Cultist"),
    ]


AMBUSH = "add Ann side=party speed=8\nadd Shade hidden speed=6\nadd Orc speed=7\nstart\nnext\nnext"


def test_an_unseen_turn_changes_nothing_until_it_is_noticed(new_table):
    table = new_table("tempo", f"{AMBUSH}\ncond Ann dazed 1 of=Shade until=start\nrun")
    before, shared = view_of(table), everything_shared(table)
    assert (before.round, before.active.name) == (1, "Ann")
    table.play("next\nact creeps")
    assert (table.state["round"], view_of(table), everything_shared(table)) == (2, before, shared)
    table.play("strike Ann hit deal=3 force")
    assert "someone → Ann" in frame(table)
    assert "Ann 17/20" in frame(table)
    table.play("next")
    assert (view_of(table).round, view_of(table).active.name) == (2, "Orc")


def test_on_the_clock_a_quick_unseen_attacker_is_told_of_blow_by_blow(new_table):
    table = new_table(
        "tempo", "rule clock ticks\nadd Ann side=party speed=20\nadd Shade hidden speed=2\nstart"
    )
    table.play("strike Ann hit deal=3")
    assert ("Ann 17/20" in frame(table), view_of(table).active.name) == (True, "Ann")


def test_a_hidden_hero_alone_sees_itself(new_table):
    table = new_table("plain", "add Ann side=party\nadd Spy side=party hidden init=5\nstart")
    assert [one.name for one in view_of(table, 1).combatants] == ["Ann"]
    assert view_of(table, 2).active.name == "Spy"


def test_the_party_has_its_luck_ticks_and_turn(new_table):
    table = new_table("tempo", "rule clock ticks\nadd Ann side=party speed=5 luck=2\nadd Orc luck=1\nstart")
    table.play("cond Ann grappled secret")
    view = view_of(table)
    ann, orc = view.combatants
    assert ([(tr(one.label), one.value) for one in ann.gauges], ann.tick) == ([("Luck", 2)], 5)
    assert (orc.gauges, orc.tick) == ((), None)
    assert [tr(line.text) for line in view.turn_lines] == ["5 · an action adds its cost", "5 m"]


@pytest.mark.parametrize(("brewer", "label"), [("Shade", "poison"), ("Orc", "poison"), ("Ann", "hemlock")])
def test_only_the_partys_own_brews_are_named(new_table, brewer, label):
    table = new_table("pentad", "add Ann side=party\nadd Orc\nadd Shade hidden")
    table.play(f"brew hemlock by={brewer} potency=2 property=1 component=9 roll=3 hit\ndose Ann hemlock vs=1")
    assert tr(view_of(table).combatants[0].conditions[0]).startswith(f"{label}·")
    table.play("wait 24")
    assert f"Ann: no more {label}" in frame(table)
    assert ("hemlock" in everything_shared(table)) == (brewer == "Ann")


def test_a_hide_lasts_through_carrying_over(new_table):
    table = new_table("plain", "add Ann side=party\nadd Spy side=party\nhide Spy\nundo")
    call("run", "next", "--from", table.path, script="start")
    assert "Ann" in (shared := call("report", "next").stdout)
    assert "Spy" not in shared
    call("run", "next", script="reveal Spy")
    assert "Spy" in call("report", "next").stdout


@pytest.mark.parametrize("then", ["", "amend 1 add Ann side=party hp=9", "drop 4\nundo"])
def test_what_was_seen_before_a_hide_comes_back_with_the_reveal(new_table, then):
    script = "add Ann side=party\nadd Imp\nstart\nnote x\nact bows by=Imp\nhide Imp\nact feeds by=Imp"
    table = new_table("plain", f"{script}\nreveal Imp\n{then}")
    assert ("Imp: bows" in frame(table), "feeds" in frame(table)) == (True, False)


def test_a_secret_condition_is_left_out_of_the_sum_of_a_roll(new_table):
    script = "add Ann side=party\nadd Orc\nweapon Ann gun d6 ranged\nstart\n{}\nshoot Orc roll=5 miss force"
    secrets = "cond Orc cover secret\ncond Ann cursed mod=-1 secret"
    plain, cursed = (new_table("tempo", script.format(extra)) for extra in ("", secrets))
    assert "d10 5" in everything_shared(plain)
    assert everything_shared(cursed).replace("Test 2", "Test") == everything_shared(plain)


def test_a_condition_that_is_made_secret_leaves_the_past_too(new_table):
    script = "add Olga side=party hp=20\nstart\ncond Olga cursed mod=-1 dot=1 {}\ncheck lore roll=5"
    late, early = (new_table("tempo", script.format(secret)) for secret in ("", "secret"))
    watching = Knowledge(late.session.history)
    assert "cursed" in repr(players_view(watching))
    late.play("cond Olga cursed mod=-1 dot=1 secret")
    assert players_view(watching) == view_of(early)
    assert "cursed" not in everything_shared(late)
    late.play("uncond Olga cursed")
    assert "cursed" not in everything_shared(late)


def test_a_secret_condition_leaves_an_earlier_one_of_its_label_in_the_log(new_table):
    script = "cond Olga cursed\nuncond Olga cursed\ncond Olga cursed\ncond Olga cursed secret"
    table = new_table("plain", f"add Olga side=party\n{script}")
    assert list(map(tr, view_of(table).log)) == ["Olga: cursed", "Olga: no more cursed"]
