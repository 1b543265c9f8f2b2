"""Steps that an earlier release stored: they are never judged by today's rules, and keep their dice."""

import shutil
from pathlib import Path

import pytest

from rules.core.commands.loot import piles
from tests.support import call
from tests.tracker.saves.helpers import records, reseal
from tests.tracker.saves.test_frozen import each_save, frozen
from tracker.storage.reader import SaveReader

RANKS = """
    add Ada side=party hp=60
    add Imp x3 mob agility=90 at=5
    weapon i* spear d6
    place Ada 0
    note slip
    start
"""


def store_as(version, table, change):
    """Close a save, and write it as that version would have, with its last step changed in place."""
    table.session.close()
    header, *rest = records(table.path)
    change(rest[-1])
    reseal(table.path, [{**header, "version": version}, *rest])


def as_a_mob_was_stored(step):
    del step["command"]["args"]["dealt"]
    for draw in step["dice"]:
        draw.pop("against", None)


def thrown(table):
    step = table.session.history.line[-1].step
    return [event.against.faces for event in step.events if getattr(event, "against", None)]


@each_save
def test_a_released_save_is_not_damaged(version, rules):
    done = call("recover", frozen(version, rules))
    assert done.stderr == f"{frozen(version, rules)} is not damaged, and opens as it is.\n"


@pytest.fixture
def under_other_rules(new_table):
    """A save whose second step took more than today's rules would."""
    table = new_table("plain", "add Rat hp=30\ndamage Rat d6 dmg=4")
    store_as(1, table, lambda step: step["events"][0].update(amount=9, hp=21))
    return table.path


def test_a_step_that_would_now_come_out_otherwise_is_no_damage(under_other_rules):
    assert "is not damaged" in call("recover", under_other_rules).stderr
    assert [path.name for path in under_other_rules.parent.glob("*.jsonl")] == ["Test.jsonl"]


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("amend 2 damage Rat d6", 21),
        ("amend 2 damage r d6 dmg=4", 21),
        ("amend 1 add Rat hp=30", 21),
        ("amend 2 damage Rat d6 dmg=5", 25),
        ("amend 1 add Rat hp=31", 27),
    ],
)
def test_it_is_decided_again_only_once_something_differs(under_other_rules, opened, line, hp):
    with opened(under_other_rules) as table:
        table.play(line)
        assert table["Rat"]["hp"] == hp


@pytest.mark.parametrize(
    "line", ["amend 2 temp Ada d1000", "amend 2 temp Ada d1000+0", "amend 1 add Ada hp=7"]
)
def test_the_die_of_temp_in_version_1_is_kept(new_table, opened, line):
    old = new_table("plain", "add Ada\ntemp Ada d1000")
    rolled = old["Ada"]["temp"]
    store_as(1, old, lambda step: step["dice"][0].update(purpose="amount"))
    with opened(old.path) as table:
        table.play(line)
        assert table["Ada"]["temp"] == rolled


def test_a_mob_of_version_2_keeps_its_targets(new_table, opened):
    old = new_table("tempo", "add Ann side=party\nadd Bob side=party")
    old.play("add Imp x3 mob speed=1\nnote slip\nstart\neach strike Ann,Bob force roll=2,2,10 deal=4")
    store_as(2, old, as_a_mob_was_stored)
    with opened(old.path) as table:
        table.play("amend 4 out i1")
        assert [table[name]["max_hp"] - table[name]["hp"] for name in ("Ann", "Bob")] == [4, 0]


def test_a_defender_of_version_2_keeps_its_die_against_each_member(new_table, opened):
    old = new_table("pentad", RANKS + "each attack Ada force roll=1,1,1 vs=2,3,4")
    store_as(2, old, as_a_mob_was_stored)
    with opened(old.path) as table:
        table.play("amend 5 out i1")
        assert thrown(table) == [(3,), (4,)]


def test_an_auto_of_version_2_keeps_the_dice_of_a_blow_after_a_move(new_table, opened):
    def counting_the_move(step):
        as_a_mob_was_stored(step)
        for draw in step["dice"]:
            draw["part"] = 1

    old = new_table("pentad", RANKS.replace("at=5", "at=15") + "auto 1")
    assert "moves" in old.text
    before = thrown(old)
    store_as(2, old, counting_the_move)
    with opened(old.path) as table:
        table.play("amend 5 set Ada hp=61")
        assert thrown(table) == before
        assert "first time" not in table.text


@pytest.mark.parametrize(
    ("rules", "script", "ignored"),
    [
        ("tempo", "weapon Ada maul d8 heavy\nstart\nstrike Imp approach hit", "windup"),
        ("pentad", "brew tonic by=Ada potency=3 property=0 component=2 heals hit", "days"),
    ],
)
def test_an_option_that_was_ignored_stays_so_when_its_step_is_decided_again(
    new_table, opened, rules, script, ignored
):
    table = new_table(rules, f"add Ada side=party at=0\nadd Imp at=4\nnote slip\n{script}")
    before = table.session.state
    store_as(2, table, lambda step: step["command"]["args"].update({ignored: True}))
    with opened(table.path) as old:
        old.play("amend 3 note mended")
        assert (old.session.state.combatants, old.session.state.stock) == (before.combatants, before.stock)


def as_events_were_stored(value):
    """Take out all that an earlier release worked out from labels and costs."""
    if isinstance(value, dict) and value.keys() & {"label", "material", "verb"}:
        for key in ("forbids", "ends", "actions", *(("penalty", "further") if "material" in value else ())):
            value.pop(key, None)
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        as_events_were_stored(inner)


@pytest.mark.parametrize(("version", "way"), [(1, "played"), (2, "brought"), (2, "opening")])
@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("tempo", "cond Ada grappled\ncond Ada cover\ncond Ada near\ncond Ada far\ncond Ada critical"),
        (
            "pentad",
            "armour Ada mail bone wood leather cloth metal tin copper iron steel\nstart\nmove 5\nact waves",
        ),
    ],
)
def test_old_conditions_armour_and_deeds_do_what_they_did(new_table, tmp_path, version, way, rules, script):
    table = new_table(rules, f"add Ada side=party\n{script}")
    if way == "brought":
        table = new_table(rules, f'bring "{table.path}"')
    table.session.close()
    path = tmp_path / "next.jsonl" if way == "opening" else table.path
    if way == "opening":
        assert call("run", path, "--from", table.path).returncode == 0
    today = SaveReader(path).history
    header, *rest = stored = records(path)
    as_events_were_stored(stored)
    assert stored != records(path)
    reseal(path, [{**header, "version": version}, *rest])
    old = SaveReader(path).history
    assert old.state_at(old.at) == today.state_at(today.at)
    assert [one.step.command for one in old.line] == [one.step.command for one in today.line]


def test_teeth_and_hides_of_version_2_are_no_loot(opened, tmp_path):
    """A wolf, a troll, a king, a drake and a bat have fallen."""
    with opened(Path(shutil.copy(Path(__file__).with_name("version_2") / "fallen.jsonl", tmp_path))) as table:
        for line in ("note as it was", "amend 1 add Ann side=party hp=9"):
            assert not table.play(line).get("dropped")
            assert list(piles(table.session.state)) == ["sceptre", "shroud", "нож"]
        table.play("loot Ann")
        assert [one.label for one in table.session.state.who(1).entries] == [
            "sceptre",
            "shroud",
            "нож",
        ]
