import pytest

from tracker.i18n import tr
from tracker.present.players import players_view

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


def frame(table):
    """All that the view holds, as text."""
    view = players_view(table.session.history)
    figures = [
        f"{one.name} {tr(one.health)} {tr(one.conditions)} {one.share} {one.active} {one.down}"
        for one in view.figures
    ]
    return "\n".join([view.title, f"{view.round} {tr(view.turn)}", *figures, *map(tr, view.log)])


@pytest.mark.parametrize(("rules", "script"), [("tempo", TEMPO), ("pentad", PENTAD)], ids=["tempo", "pentad"])
def test_secrets_change_no_frame(new_table, rules, script):
    one, other = new_table(rules), new_table(rules, seed=2)
    for line in script.strip().splitlines():
        one.play(line.format(**ONE))
        other.play(line.format(**OTHER))
        assert frame(one) == frame(other), line
    assert "someone → Ann" in frame(one)
    assert "Ann takes 2: HP 17 → 15" in frame(one)


def test_only_the_party_has_numbers(new_table):
    table = new_table("plain", "add Ann side=party hp=20\nadd Orc x3 hp=20\ndamage Ann,o1 5\ndamage o2 20")
    figures = players_view(table.session.history).figures
    assert [(tr(one.health), one.share) for one in figures] == [
        ("15/20", 0.75),
        ("wounded", None),
        ("down", None),
        ("unhurt", None),
    ]


def test_the_order_is_shown_only_once_the_fight_begins(new_table):
    table = new_table("plain", "add Ann side=party init=5\nadd Orc init=9")
    assert [one.name for one in players_view(table.session.history).figures] == ["Ann", "Orc"]
    table.play("start")
    assert [one.name for one in players_view(table.session.history).figures] == ["Orc", "Ann"]


def test_a_hidden_combatants_turn_is_someones(new_table):
    view = players_view(new_table("plain", "add Shade hidden init=9\nadd Ann\nstart").session.history)
    assert (tr(view.turn), [(one.name, one.active) for one in view.figures]) == ("someone", [("Ann", False)])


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
    table = new_table("plain", "add Ann side=party\nadd Spy\ndamage Spy 1")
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
