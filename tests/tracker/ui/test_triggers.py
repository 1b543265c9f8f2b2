"""Offers, triggers, zones and cones, and a book's own figures, on the game master's screen."""

import pytest

from tests.support import on_disk

SKIRMISH = """
    add Ann side=party ac=18 hp=30 init=30 at=0
    add Bob side=party ac=13 hp=12 init=20 at=10,5
    add Dragon hp=150 ac=18 legendary=3 init=10 at=5
    add Kobold hp=5 ac=12 init=5 at=0,-5
    weapon @all sword d1+2 bonus=5
"""
FIGHT = f"{SKIRMISH}\nstart"
TROLLS = """
    define action regrow when=turn self heal=d6
    add Ann side=party init=2 hp=9
"""


def offer_line(app):
    return next((line for line in app.lines if line.startswith("  y ")), "")


def test_offers_are_shown_stepped_through_and_taken(fight, language, expect_screen):
    app = fight("d20", f"{FIGHT}\nmove to=-20", language=language)
    expect_screen(app, "board-offers")
    assert "Dragon" in offer_line(app)
    assert "1/2" in offer_line(app)
    assert "Kobold" in offer_line(app.press("Y"))
    assert "Dragon" in offer_line(app.press("y"))
    assert "/2" not in offer_line(app)
    pools = {name: who["pools"]["reaction"] for name, who in on_disk(app.path)["combatants"].items()}
    assert pools == {"Ann": 1, "Bob": 1, "Dragon": 1, "Kobold": 0}
    assert "2/2" in offer_line(app.press("u"))


def test_an_ignored_offer_lapses(fight):
    app = fight("d20", f"{FIGHT}\nmove to=-20").command("note onward")
    assert not offer_line(app)
    assert "No reaction is on offer now." in app.press("y").screen


def test_an_offer_with_no_target_takes_a_foe_in_reach_unless_one_is_selected(fight):
    app = fight("d20", f"{FIGHT}\nplace Ann -30\nplace Bob 10").press("n")
    assert "legendary attack → Bob" in offer_line(app)
    app.click((50, app.find("Roster")[1] + 1))
    assert "→ Ann" in offer_line(app)
    assert "too far" in offer_line(app)
    app.press("j", "y")
    assert on_disk(app.path)["combatants"]["Dragon"]["pools"]["legendary_actions"] == 2
    assert "Dragon: legendary attack → Bob" in app.screen


def test_an_offer_that_reaches_nobody_names_the_nearest_foe_and_is_not_urged(fight):
    app = fight("d20", f"{FIGHT}\nplace Dragon 60").press("n")
    assert "→ Bob" in offer_line(app)
    assert "45 ft too far" in offer_line(app)
    assert "take the offer" not in app.screen


def test_a_triggers_real_die_is_asked_for_by_its_name(fight):
    app = fight("plain", f"{TROLLS}\nadd Bob side=party init=1 hp=9 wounds=8\nstart\nrule dice all").press(
        "n"
    )
    assert "for “regrow”" in app.screen
    assert "as the turn starts" in app.screen
    app.press("4", "enter")
    assert on_disk(app.path)["combatants"]["Bob"]["hp"] == 5


def test_a_summed_up_step_says_why_its_triggers_happened(fight):
    script = "define action thorns when=hurt self temp=2\nadd Troll x4 hp=9\ndamage t* 1"
    assert "Troll ×4: thorns (on being hurt)" in fight("plain", script, size=(160, 40)).screen


def test_a_condition_is_described_with_all_its_options(fight):
    script = f"{FIGHT}\ncond Dragon held attacked=2 adds=speed:-10,keen:1 forbids=move,dash ends=hurt,down"
    app = fight("d20", f"{script} resists=fire while=Ann", size=(480, 40))
    told = (
        "held · attacks on it +2 · speed −10 · cannot move · no “dash” · Resists fire"
        " · ends on being hurt, on going down · while Ann stands"
    )
    assert app.screen.count(told) == 2


@pytest.mark.parametrize("house_rule", ["", "rule dice party"])
def test_the_heroes_totals_are_taken_in_one_list_and_the_rest_are_rolled(fight, house_rule):
    app = fight("d20", f"add Ann side=party\nadd Bob side=party\nadd Orc\n{house_rule}").press("n")
    assert "Ann d20" in app.screen
    assert "Orc d20" not in app.screen
    assert "whole number" in app.press("x", "enter").screen
    app.press("backspace", "9", "9", "enter", "enter")
    assert "Ann: init 99" in app.screen
    assert "Ann's turn" in app.screen
    assert "Round 1" in app.press("u", "n", "enter").lines[0]


def test_a_dying_heros_counts_and_armour_class_are_in_sight(fight, language):
    script = f"{FIGHT}\ndamage Bob 12\nnext roll=12\nnext\nnext\nnext roll=1"
    app = fight("d20", script, language=language)
    assert any("0/12 ✓1, ✗2" in line for line in app.lines)
    assert any(" 5/5 " in line and line.rstrip().endswith(" 12") for line in app.press("k").lines[-8:])


@pytest.mark.parametrize(
    ("rules", "area"),
    [
        ("plain", "define action blast cone=10 damage=3"),
        ("tempo", "weapon Ann blast d1+2 cost=2 range=10 cone=10\nskill Ann shooting 30"),
    ],
)
def test_a_cone_catches_those_whom_the_map_marks(fight, rules, area):
    places = {"Far": "30", "Near": "4", "Edge": "8,4", "Wide": "4,3", "Back": "-3"}
    added = "\n".join(f"add {name} hp=20 at={at}" for name, at in places.items())
    app = fight(rules, f"add Ann side=party init=99 at=0\n{added}\n{area}\nstart")
    while "Ann's turn" not in app.lines[4]:
        app.press("n")
    # Backwards from the nearest foe is the farthest, whom the cone does not reach.
    app.press("m", "a", "shift+tab")
    assert "Foes caught (2): Near, Edge" in app.screen
    assert "░" in app.screen
    app.press("enter")
    hurt = [name for name, who in on_disk(app.path)["combatants"].items() if who["hp"] < who["max_hp"]]
    assert sorted(hurt) == ["Edge", "Near"]


def test_an_area_marks_nobody_whom_its_own_condition_spares(fight):
    script = f'{SKIRMISH}\ndefine action sleep self radius=15 if="target.hp < 20" gives=asleep\nstart'
    app = fight("d20", script).press("m", "a")
    assert "Foes caught (1): Kobold" in app.screen
    app.press("enter")
    assert [name for name, who in on_disk(app.path)["combatants"].items() if who["conditions"]] == [
        "Bob",
        "Kobold",
    ]


def test_a_zone_is_placed_hidden_and_revealed_on_the_map(fight):
    app = fight("d20", FIGHT).press("m", "z", "z", "Z", "Z", "tab")
    assert "A new zone, radius 5 ft" in app.screen
    assert "Inside: Ann, Dragon" in app.screen
    app.press("enter").type("fog").press("tab", "tab", "tab").type("blinded").press("enter")
    assert "~~ zone" in app.screen
    blinded = [name for name, who in on_disk(app.path)["combatants"].items() if who["conditions"]]
    assert blinded == ["Ann", "Dragon"]
    assert "fog (hidden)" in app.press("l", "tab", "tab", "tab", "V").screen
    assert "(hidden)" not in app.press("l", "tab", "tab", "tab", "V").screen
    assert "fog (hidden)" in app.press("q").command("hide fog").press("m").screen


def test_the_watcher_sees_a_zone_once_it_is_revealed(launch, new_table):
    table = new_table("d20", f"{FIGHT}\nlandmark fog 30 radius=10 gives=blinded hidden")
    app = launch("watch", table.path).wait_for("Kobold")
    assert "~" not in app.screen
    table.play("reveal fog")
    assert "~~~" in app.wait_for("fog").screen


@pytest.mark.parametrize(("target", "term"), [("Archer 1", "cover"), ("Snik", "obscured")])
def test_the_big_examples_zones_count_with_nothing_typed(launch, target, term):
    app = launch("demo", "tempo-boss", size=(160, 40)).command(f'shoot "{target}" with=rifle')
    assert f"− {term} 2" in app.screen


def test_an_offer_after_others_turns_follows_what_its_bearer_has_left(fight):
    app = fight("d20", f"{SKIRMISH}\nset Dragon legendary=1\nadd Rat x3 init=25\nstart")
    assert offer_line(app.press("n"))
    assert not offer_line(app.press("y", "n"))
    assert offer_line(app.command("set Dragon legendary=2").press("n"))


@pytest.mark.parametrize("keys", [[":", *"amend 8", "ctrl+o", "ctrl+n"], ["r", "end", "E"]])
def test_an_offer_that_was_taken_by_its_key_is_amended_as_its_bearers(fight, keys):
    app = fight("d20", f"{FIGHT}\nmove to=-20").press("y", *keys)
    app.press(*" roll=20 deal=9", "enter", "enter")
    saved = on_disk(app.path)["combatants"]
    assert (saved["Ann"]["hp"], saved["Dragon"]["pools"]["reaction"]) == (21, 0)


def test_an_offer_that_was_taken_is_amended_in_its_form_too(fight):
    app = fight("d20", f"{FIGHT}\nmove to=-20").press("y", "r", "end", "e")
    x, y = app.find("Your d")
    app.click((x + 30, y)).press("end", "backspace", "backspace", *"20", "enter", "enter")
    saved = on_disk(app.path)["combatants"]
    assert (saved["Ann"]["hp"] < 30, saved["Dragon"]["pools"]["reaction"]) == (True, 0)
    assert "d20 20 (typed)" in app.resize(200, 30).screen


@pytest.mark.parametrize("whose", ["", "for=Ann"])
def test_what_is_left_of_a_defined_action_is_told_in_the_readers_language(fight, whose):
    script = f"add Ann\nadd Bob\ndefine action roar {whose} self uses=1 also=рёв\nstart\nroar"
    app = fight("plain", script, language="ru")
    assert "В запасе рёв 0/1" in app.screen
    assert "«рёв»" in app.command("рёв").screen
    assert "Перезарядка, рёв" in app.screen
    assert "В запасе рёв 1/1" in app.press("escape").command("перезарядить рёв").screen
    assert "roar" not in app.screen


def test_a_mobs_row_that_is_cut_short_still_counts_its_fallen(fight):
    script = "add Ann side=party at=0 init=99\nadd Kobold x6 hp=5 mob at=50\nstart\ndamage k1,k2 5"
    assert "2× без" in fight("d20", script, language="ru").screen


def test_a_summed_up_step_keeps_the_rolls_of_a_trigger_apart(fight):
    heroes = "add Ann side=party hp=1 init=5\nadd Bob side=party hp=1 init=4\nadd Cy side=party hp=99 init=1"
    app = fight("d20", f'{heroes}\nadd It from="Young Red Dragon" init=20\nstart\ndamage Ann,Bob 1')
    app.resize(240, 40).command("auto")
    assert "It: breath → Cy · not avoided: Cy 99 → 37 · Ann, Bob: death save" in app.screen
