"""Things that happen by themselves: triggers, reactions, links and zones."""

import json

import pytest

from tests.support import call

YARD = """
    define pool move 30
    define pool reaction 1
    define action punch attack=d20 against=10 damage=4
    add Ann side=party init=9 hp=30 wounds=10 at=0
    add Troll hp=30 wounds=10 at=5
"""


@pytest.fixture
def yard(new_table):
    return lambda *lines: new_table("plain", "\n".join([YARD, *lines]))


@pytest.mark.parametrize(
    ("moment", "script", "ann", "troll"),
    [
        ("turn", "start\nnext", 0, 1),
        ("turn-end", "start\nnext\nnext", 0, 1),
        ("other-turn self", "start\nnext", 0, 1),
        ("hurt", "start\npunch Troll hit\ndamage Troll 1", 1, 0),
        ("hurt self", "start\npunch Troll hit\ndamage Troll 1", 0, 2),
        ("missed", "start\npunch Troll miss\npunch Troll hit", 1, 0),
        ("hit", "start\npunch Ann by=Troll hit\npunch Ann by=Troll miss", 1, 0),
        ("left", "start\nmove to=0,1\nmove to=-20\nmove to=-25", 1, 0),
        ("left", "start\nplace Ann -20", 0, 0),
        ("healed", "heal Troll 1", 0, 1),
        ("camp", "camp", 0, 1),
    ],
)
def test_each_moment_sets_a_trigger_off_on_its_target(yard, moment, script, ann, troll):
    table = yard(f"define action mark for=Troll gains=marks when={moment}", script)
    assert [table[name]["items"].get("marks", 0) for name in ("Ann", "Troll")] == [ann, troll]


def test_the_log_says_why(yard):
    table = yard('define action thorns for=Troll when=hurt damage="dealt / 2"', "start", "punch Troll hit")
    assert "Troll: thorns → Ann (on being hurt) · Ann takes 2" in table.text


def test_no_chain_of_triggers_loops(yard):
    table = yard(
        "define action thorns when=hurt damage=1",
        "define action bleed when=hurt self damage=1",
        "define action mend when=healed heal=1",
        "start",
        "punch Troll hit",
    )
    # The blow, and its own bleeding; the thorns, and the bleeding that they set off.
    assert (table["Troll"]["hp"], table["Ann"]["hp"]) == (15, 18)


def test_the_downed_do_only_what_is_on_themselves_and_get_up_in_time_for_their_turn(yard):
    table = yard(
        "define action thorns when=hurt damage=1",
        "define action mend for=Troll when=turn self heal=5",
        "start",
        "punch Troll hit deal=20",
        "next",
    )
    assert (table["Ann"]["hp"], table["Troll"]["hp"], table.state["turn"]) == (20, 5, "Troll")


@pytest.mark.parametrize("setup", ["", "rule clock ticks"])
def test_a_trigger_that_takes_everyone_out_ends_the_fight(new_table, setup):
    table = new_table("tempo", f"{setup}\nadd Imp x3\ndefine action fade when=turn self out=fled\nstart")
    assert (table.state["round"], table["Imp 3"]["out"]) == (0, "fled")


def test_a_trigger_that_cannot_be_paid_or_worked_out_is_skipped(yard):
    table = yard(
        "define action snap when=hurt spends=reaction damage=1",
        'define action odd when=hurt damage="1 / (round - 1)"',
        "start",
        "punch Troll hit",
        "punch Troll hit",
    )
    assert table["Ann"]["hp"] == 19


def test_only_next_takes_a_triggers_dice_in_a_script(yard):
    table = yard(
        "rule dice all",
        "define action mend for=Troll when=turn self heal=d6",
        "define action snap when=hurt damage=d4",
        "start",
    )
    assert "type the d6 as roll=N" in table.refused("next")
    table.play("next roll=6\npunch Ann roll=15")
    assert "rolled by the tracker" in table.text
    assert 22 <= table["Troll"]["hp"] <= 25


def test_a_triggers_dice_are_kept_through_an_amendment(yard):
    table = yard("define action snap when=hurt damage=d8", "start", "note x", "punch Troll roll=15")
    before = table.state["combatants"]
    table.play("amend 8 rule ties win")
    assert table.state["combatants"] == before


def test_a_reaction_is_offered_taken_once_and_lapses(yard):
    table = yard(
        "add Imp at=0,5", "define action jab when=left ask spends=reaction damage=2", "start", "move to=-20"
    )
    assert table.state["offers"] == [
        {"by": name, "action": "jab", "target": "Ann"} for name in ("Troll", "Imp")
    ]
    table.play("do jab by=Troll")
    assert (table["Ann"]["hp"], [one["by"] for one in table.state["offers"]]) == (18, ["Imp"])
    assert "not on offer" in table.refused("do jab Ann by=Troll")
    table.play("next")
    assert "not on offer" in table.refused("do jab Ann by=Imp")
    table.play("undo\ndo jab Ann by=Imp")
    assert table["Ann"]["hp"] == 16


def test_the_game_master_picks_the_target_after_anothers_turn(yard):
    table = yard(
        "define action tail for=Troll when=other-turn ask damage=3",
        "add Bob side=party at=50",
        "start",
        "next",
    )
    assert table.state["offers"] == [{"by": "Troll", "action": "tail", "target": None}]
    assert "too far" in table.refused("tail Bob by=Troll")
    table.play("tail Ann by=Troll")
    assert (table["Ann"]["hp"], table.state["offers"]) == (17, [])


def test_odds_leave_triggers_out_and_a_forecast_plays_them_and_takes_reactions(yard):
    table = yard("define action doom for=Troll when=hurt ask damage=99", "define action punch damage=4")
    assert list(table.play("odds punch Troll by=Ann")["targets"]) == ["Troll"]
    forecast = json.loads(call("forecast", table.path, "--json", "--fights", 5).stdout)
    assert (forecast["wins"]["foes"], forecast["rounds"]) == (1, 1)


@pytest.mark.parametrize(
    "ending", ["damage Ann 99", "out Ann fled", "remove Ann", "uncond Ann chant", "cond Ann chant"]
)
def test_what_hangs_on_a_condition_ends_with_it_all_the_way_down(yard, ending):
    table = yard(
        "cond Ann chant",
        "add Wolf side=allies init=20 while=Ann:chant",
        "cond Troll pinned while=Wolf",
        "start",
        ending,
    )
    assert (table["Wolf"]["out"], table["Troll"]["conditions"]) == ("fled", [])
    assert table.state["turn"] != "Wolf"


def test_nothing_hangs_on_what_is_not_there(yard):
    assert "has no “chant”" in yard().refused("cond Troll held while=Ann:chant")


def test_a_zone_gives_its_condition_and_takes_back_only_its_own(yard):
    table = yard(
        "define condition burning dot=2",
        "cond Ann burning dot=1",
        "landmark fire 0 radius=5 gives=burning rounds=2",
    )
    table.play("start\nmove to=-20\nnext")
    assert (table["Ann"]["hp"], table["Ann"]["conditions"], table["Troll"]["hp"]) == (19, ["burning"], 18)
    table.play("next\nnext\nnext\nnext")
    assert (table["Troll"]["hp"], table["Troll"]["conditions"]) == (16, [])


def test_an_action_leaves_a_zone_where_it_lands_until_the_fight_ends(yard):
    table = yard("define action fog radius=5 leaves=fog rounds=9", "start", "fog at=8", "fog at=30")
    assert (table["Ann"]["conditions"], table["Troll"]["conditions"]) == ([], ["fog"])
    table.play("move to=28")
    assert table["Ann"]["conditions"] == ["fog"]
    table.play("landmark fog off")
    assert (table["Ann"]["conditions"], table["Troll"]["conditions"]) == (["fog"], [])
    table.play("end")
    assert table["Ann"]["conditions"] == []


def test_the_tactic_ends_no_move_in_a_zone_that_harms(yard):
    table = yard(
        "place Troll 30",
        "define condition burning dot=2",
        "landmark fire 25 radius=3 gives=burning",
        "start",
        "auto",
    )
    assert table["Ann"]["conditions"] == []


@pytest.mark.parametrize(("rules", "kind"), [("plain", "fire"), ("tempo", "fire"), ("pentad", "elemental")])
@pytest.mark.parametrize(
    ("sheet", "condition", "taken"),
    [
        ("resists", "mod=0", 3),
        ("resists", "resists", 3),
        ("weak", "mod=0", 14),
        ("weak", "resists", 7),
        ("weak", "immune", 0),
    ],
)
def test_a_type_of_damage_is_halved_doubled_or_ignored(new_table, rules, kind, sheet, condition, taken):
    option = condition if "=" in condition else f"{condition}={kind}"
    table = new_table(rules, f"add Imp hp=40 {sheet}={kind}\ncond Imp warded {option}")
    assert table.play(f"damage Imp 7 type={kind}")["damage"] == taken
    assert table.play("damage Imp 7")["damage"] == 7


def test_a_trigger_sees_the_condition_that_an_earlier_one_gave_at_the_same_moment(yard):
    table = yard(
        "define action roar for=Ann when=turn-end self radius=10 gives=shaken",
        "define action steady for=Troll when=other-turn self if=has.shaken heal=3",
        "start",
        "next",
    )
    assert table["Troll"]["hp"] == 23


def test_a_moment_that_nobody_awaited_sets_off_a_trigger_armed_later_in_the_step(yard):
    table = yard(
        "add Bob side=party init=5 hp=1 at=1\ndamage Bob 1",
        "define action groan for=Bob when=turn self gives=shaken",
        "define action steady for=Bob when=turn-end self if=has.shaken heal=1",
        "start",
        "next",
    )
    assert table["Bob"]["hp"] == 1


def test_a_played_turn_keeps_its_dice_when_an_amendment_takes_away_the_offer_before_it(yard):
    table = yard(
        "define action punch damage=d1000\nset @all hp=9000",
        "define action jab for=Troll when=other-turn ask spends=reaction damage=d1000",
        "start\nnext\nauto",
    )
    history = table.session.history
    jab, punch = (one.tally for one in history.line[-1].step.dice)
    table.play(f"drop {history.at - 3}")
    assert jab != punch
    assert table["Ann"]["hp"] == table["Ann"]["max_hp"] - 10 - punch
