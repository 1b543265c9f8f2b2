"""`tracker forecast --try`, and what gets used."""

import json
from math import hypot

import pytest

from rules.core.analysis.forecast import Fights
from rules.text import Refusal
from tests.support import call
from tracker.session.tries import tries_of

# Any hit fells, and each has two quick strikes a turn: Ada's hit on 8 to 10, the Ogre's on 7 to 10.
DUEL = "add Ada side=party speed=8 hp=1\nadd Ogre speed=10 hp=1 dex=2\nweapon @all knife d4"
# Nobody misses. Ada acts first and fells two rats a round, and each that is left deals her 2.
RATS = "add Ada side=party speed=5 hp=13\nadd Rat x6 mob hp=1\nweapon @all pin 1\nrule difficulty 0"


def tried(table, *lines):
    return tries_of(table.session.context, table.session.state, lines)


def forecast_of(table, *lines, fights=10):
    options = [word for line in lines for word in ("--try", line)]
    return json.loads(call("forecast", table.path, "--fights", fights, "--json", *options).stdout)


def ada_wins(her_hit, its_hit):
    hers, its = 1 - (1 - her_hit) ** 2, 1 - (1 - its_hit) ** 2
    return hers / (1 - (1 - hers) * (1 - its))


def test_a_try_is_compared_with_the_fight_as_it_is_and_no_file_is_touched(new_table):
    table = new_table("tempo", RATS)
    before = table.path.read_bytes(), set(table.path.parent.iterdir())
    told = forecast_of(table, "rule difficulty 0; note nothing", "set Ada hp={12..13}; add Rat reserve")
    assert [(one["commands"], one["wins"], one["change"], one["margin"] > 0) for one in told["tries"]] == [
        ("rule difficulty 0; note nothing", 1, 0, False),
        ("set Ada hp=12; add Rat reserve", 0, -1, True),
        ("set Ada hp=13; add Rat reserve", 1, 0, True),
    ]
    assert (table.path.read_bytes(), set(table.path.parent.iterdir())) == before


@pytest.mark.parametrize("rules", ["tempo", "pentad", "d20"])
def test_setting_a_rule_to_what_it_is_changes_nothing(new_table, rules):
    line = {"tempo": "rule difficulty 8", "pentad": "rule difficulty 5", "d20": "rule ties win"}[rules]
    [one] = forecast_of(new_table(rules, "add Ada side=party\nadd Orc\nweapon @all axe d8"), line)["tries"]
    assert (one["change"], one["margin"]) == (0, 0)


def test_the_margin_covers_the_difference_worked_out_by_hand(new_table):
    table = new_table("tempo", DUEL)
    [one], truth = tried(table, "set Ogre dex=1"), ada_wins(0.3, 0.3) - ada_wins(0.3, 0.4)
    before, after, covered = Fights(table.session.state), Fights(one.state), 0
    for seed in range(60):
        change, margin = after.play(seed, range(50)).change_from(before.play(seed, range(50)))
        covered += abs(change - truth) <= margin
    assert covered >= 55


@pytest.mark.parametrize(
    ("rules", "change"),
    [("tempo", "weapon Orc* axe d10"), ("pentad", "set Ada* hp=9"), ("d20", "set Orc* ac=11")],
)
def test_the_same_dice_make_the_margin_narrower(new_table, rules, change):
    table = new_table(rules, "add Ada x2 side=party hp=8\nadd Orc x2 hp=8\nweapon @all axe d8")
    states = table.session.state, tried(table, change)[0].state
    before, after = (Fights(state).play(1, range(150)) for state in states)
    apart = hypot(*(one.margin(one.wins["party"]) for one in (before, after)))
    assert before.won != after.won
    assert after.change_from(before)[1] <= 0.7 * apart


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("set Ada dex={1..-1}", [["set Ada dex=1"], ["set Ada dex=0"], ["set Ada dex=-1"]]),
        ("weapon Ada axe d6 {,heavy};", [["weapon Ada axe d6"], ["weapon Ada axe d6 heavy"]]),
        ('note "a; {b,c}" ; note {d}', [['note "a; {b,c}"', "note {d}"]]),
        ('note {"a,b",c}', [['note "a,b"'], ["note c"]]),
        ('rule run-cost "speed / {2, 3}"', [['rule run-cost "speed / 2"'], ['rule run-cost "speed / 3"']]),
        ("rule run-cost {max(1;min(2,3)),4}", [["rule run-cost max(1;min(2,3))"], ["rule run-cost 4"]]),
    ],
)
def test_how_a_line_is_swept_and_parted(new_table, line, commands):
    assert [list(one.commands) for one in tried(new_table("tempo", DUEL), line)] == commands


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["note a; set Zed hp=3"], "Cannot try “set Zed hp=3”"),
        (["odds roll d6"], "does not change the encounter"),
        (["quit"], "There is no command"),
        (["remove Ogre"], "needs two sides"),
        (["set Ada hp={1,2} dex={1,2}"], "only one value"),
        (["set Ada hp={1..999999999999}"], "at most 40 tries"),
        (["set Ada hp={1..40}", "note one more"], "at most 40 tries"),
        ([" ; "], "Type what to try"),
    ],
)
def test_what_cannot_be_tried_is_refused(new_table, lines, reason):
    table = new_table("tempo", DUEL)
    with pytest.raises(Refusal) as refused:
        tried(table, *lines)
    assert reason in table.session.language.tr(refused.value.reason)


def test_a_try_writes_no_file(new_table, tmp_path):
    done = call("forecast", new_table("tempo", DUEL).path, "--try", f'export @all "{tmp_path / "out.csv"}"')
    assert (done.returncode, done.stdout, (tmp_path / "out.csv").exists()) == (1, "", False)


def test_a_try_may_change_the_past_and_leaves_the_history_alone(new_table):
    table = new_table("tempo", f"{DUEL}\nset Ada hp=5")
    history = table.session.history
    before = history.position, len(history.branches), history.seed, history.state, list(history.line)
    tries = tried(table, "undo; hide Ogre", "amend 4 set Ada hp=7", "add Imp")
    assert [one.state.who(1).hp for one in tries] == [1, 7, 5]
    assert (history.position, len(history.branches), history.seed, history.state, history.line) == before
    assert not history.concealment.hidden


def test_what_gets_used_is_that_worked_out_by_hand(new_table):
    told = forecast_of(new_table("tempo", RATS))
    assert told["actions"] == {
        "Ada": {"strike quick pin": {"uses": 6, "damage": 6}, "strike pin": {"uses": 0, "damage": 0}},
        "Rat ×6": {"strike quick pin": {"uses": 12, "damage": 12}, "strike pin": {"uses": 0, "damage": 0}},
    }


def test_an_area_and_its_follow_up_each_get_their_own_damage(new_table):
    script = "define action burn gives=burning damage=1\ndefine action blast area damage=10 then=burn"
    table = new_table("plain", f"{script}\nadd Ann side=party hp=100 init=20\nadd Orc x3 hp=11")
    used = forecast_of(table)["actions"]["Ann"]
    assert used == {"blast": {"uses": 1, "damage": 30}, "burn": {"uses": 3, "damage": 3}}


def test_the_past_of_a_fight_with_another_party_cannot_be_tried(new_table):
    here, there = new_table("tempo", RATS), new_table("tempo", "add Ivan side=party")
    told = call("forecast", here.path, "--party", there.path, "--try", "amend 3 weapon @all pin 2").stderr
    assert "the party of another encounter" in told


def test_the_text_says_what_is_never_taken_and_what_a_try_brings_into_use(new_table):
    path = new_table("tempo", f"{RATS}\nset Ada str=2").path
    told = call("forecast", path, "--fights", 5, "--try", "rule quick-cost strike").stdout
    assert "Never worth taking: Strike, pin." in told
    assert "Comes into use: Strike, pin." in told


def test_a_book_can_be_tried_with_another_party(new_table, tmp_path):
    (book := tmp_path / "hard.txt").write_text("extends tempo\nrule difficulty 99\n", "utf-8")
    here, there = (
        new_table("tempo", RATS),
        new_table("tempo", "add Ivan side=party hp=900\nweapon Ivan axe 5"),
    )
    options = (
        "--party",
        there.path,
        "--try",
        f'book "{book}"',
        "--try",
        "set Ivan hp=1",
        "--fights",
        2,
        "--json",
    )
    told = json.loads(call("forecast", here.path, *options).stdout)
    assert [told["wins"]["party"], *(one["wins"] for one in told["tries"])] == [1, 0, 0]
