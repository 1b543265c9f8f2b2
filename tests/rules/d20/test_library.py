"""The d20 library: the odds of its actions, and how the tactic plays them."""

from contextlib import closing
from math import sqrt

import pytest

from rules.core.analysis.forecast import Fights, actions_left_out
from rules.core.analysis.odds import odds_of
from rules.core.analysis.offers import offered_commands
from rules.core.engine.planning import draft
from rules.core.engine.resolve import roll_plan
from rules.core.model.events import Checked, Damaged, Healed
from rules.core.protocol.transaction import NewIds, Transaction
from rules.core.syntax.common import FORCE
from rules.dice.roller import DiceRoller
from rules.registry import load_system
from tests.support import language, tr, use_language
from tracker.present import forecasts
from tracker.session.start import open_example
from tracker.storage.library import Library

NAMES = [one.names[0] for one in Library(load_system("d20").new_state(), None, language()).creatures]
SAMPLES = 250
# In standard errors. There are some hundreds of comparisons.
TOLERANCE = 4.5


def check_mean(samples, expected, variance, label):
    assert abs(sum(samples) / SAMPLES - expected) <= TOLERANCE * sqrt(variance / SAMPLES) + 1e-9, label


def check_share(samples, share, label):
    check_mean(samples, share, abs(share * (1 - share)), label)


def check_odds(state, plan, label):
    [odds], roller, played = odds_of(state, plan).targets, DiceRoller(seed=1, asks=False), []
    for _ in range(SAMPLES):
        roll_plan(tx := Transaction(state, roller, NewIds()), plan)
        played.append(tx)
    if odds.chance is not None:
        checks = [next(one for one in tx.events if type(one) is Checked) for tx in played]
        check_share([one.success != (one.kind == "save") for one in checks], odds.chance, label)
    variance = sum(share * (amount - odds.mean_damage) ** 2 for amount, share in (odds.damage or {}).items())
    dealt = [sum(one.amount for one in tx.events if type(one) is Damaged) for tx in played]
    check_mean(dealt, odds.mean_damage or 0, variance, label)
    assert all(amount in (odds.damage or [0]) for amount in dealt), label
    healed = [sum(one.hp - one.was for one in tx.events if type(one) is Healed) for tx in played]
    check_mean(healed, odds.healing, sum((one - odds.healing) ** 2 for one in healed) / SAMPLES, label)
    given = {one.label for tx in played for one in tx.who(odds.who).conditions}
    for condition in given | set(odds.conditions):
        has_it = [bool(tx.who(odds.who).condition(condition)) for tx in played]
        check_share(has_it, odds.conditions.get(condition, 0), label)


@pytest.mark.parametrize("name", NAMES)
def test_sampled_play_agrees_with_the_odds_of_every_action(new_table, name):
    table = new_table(
        "d20", f'add It from="{name}" side=party hp=300 wounds=99\nadd Dummy hp=300 ac=14 resists=fire'
    )
    state = table.session.state
    actor, target = state.combatants.values()
    offered = (one for one in offered_commands(state, actor, target) if one.verb.startswith("do "))
    plans = {
        repr(one): draft(state, one.with_args(FORCE.to()).acted_by(actor.id, in_turn=False))[1]
        for one in offered
    }
    assert any(plan.harms for plan in plans.values())
    for label, plan in plans.items():
        if plan.harms or not any(one in label for one in ("dash", "dodge", "disengage", "stand")):
            check_odds(state, plan, label)


def fight(new_table, script):
    """`It` has the turn, against a hero who can take any blow."""
    return new_table("d20", f"add Ann side=party hp=5000 ac=1 at=0\n{script}\nstart init=It:20,Ann:1")


def test_a_dragon_breathes_and_then_bites_once_and_claws_twice_until_it_recharges(new_table):
    table, turns = fight(new_table, 'add It from="Young Red Dragon" at=5'), []
    for _ in range(12):
        table.play("auto")
        turns.append(tuple(table.text.count(one) for one in ("It: breath", "It: bite", "(claw)")))
        table.play("next")
    assert turns[0] == (1, 0, 0)
    assert set(turns[1:]) == {(1, 0, 0), (0, 1, 2)}


def test_an_own_action_is_named_in_russian_as_it_recharges(new_table):
    table = fight(new_table, 'add It from="Hell Hound" at=5')
    use_language("ru")
    table.play("дыхание Ann")
    assert "«дыхание»" in table.refused("дыхание Ann бесплатно")
    table.play("next\nnext")
    assert "на перезарядку (дыхание)" in table.text


@pytest.mark.parametrize(
    ("script", "deeds", "place"),
    [
        ("add It from=Wolf at=200", ["dash"], 120),
        ("add It from=Orc at=65\nunequip It javelin", ["rush", "greataxe"], 5),
        ("add It from=Wolf at=25\ncond It prone", ["stand", "bite"], 5),
        ("add It from=Wolf at=25\ncond It grappled", [], 25),
    ],
)
def test_the_tactic_stands_up_and_hurries(new_table, script, deeds, place):
    table = fight(new_table, script)
    table.play("auto")
    assert [one for one in ("dash", "rush", "stand", "greataxe", "bite") if one in table.text] == deeds
    assert table["It"]["at"] == [place, 0]


def test_a_troll_bites_once_and_claws_twice(new_table):
    table = fight(new_table, "add It from=Troll at=5")
    table.play("auto")
    assert [table.text.count(one) for one in ("(bite)", "It: claw", "It: second claw")] == [1, 1, 1]


def test_the_tactic_renews_an_action_while_it_can(new_table):
    table = fight(new_table, "add It from=Fighter side=foes at=5")
    for attacks in (4, 2):
        table.play("auto")
        assert table.text.count("(longsword)") == attacks
        table.play("next")


def test_the_tactic_does_not_reload_a_defined_action(new_table):
    table = fight(new_table, "add It from=Rat at=5\ndefine action zap for=It spends=action damage=50 uses=1")
    table.play("auto\nnext\nauto")
    assert table["Ann"]["hp"] in (4949, 4950)


def test_the_tactic_heals_the_dying(new_table):
    table = fight(new_table, "add It from=Cleric at=5\nadd Orc at=100\ndamage Ann 5000")
    table.play("auto")
    assert table["Ann"]["hp"] > 0


@pytest.mark.parametrize(("health", "attacks"), [(500, 2), (1, 1)])
def test_auto_takes_the_legendary_attack_that_waits_for_its_own_combatant(new_table, health, attacks):
    table = fight(new_table, "add It from=Ogre legendary=1 at=5")
    table.play(f"set Ann hp={health}\nnext\nnext\nauto roll=15")
    assert (table.text.count("legendary attack"), table.text.count("greatclub")) == (1, attacks)


def test_an_offer_lapses_when_its_bearer_is_felled_in_the_same_step(new_table):
    table = fight(new_table, "add It at=5\nweapon Ann club d4\nadd Bo side=party at=25")
    table.play("define action blast self radius=15 damage=5000 spends=action\nweapon It pike 1")
    table.play("each move to=15 then blast")
    assert (table["Ann"]["hp"], table.state["offers"]) == (0, [])


def test_the_dragon_fight_is_played_to_its_end_and_names_what_it_leaves_out(folder):
    with closing(open_example(folder, "d20", language())) as session:
        state = session.state
    tally = Fights(state).play(0, range(6))
    assert (tally.draws, tally.hero_down > 0, tally.wins["party"] > 0) == (0, True, True)
    left_out = {word.id for word in actions_left_out(state)}
    assert left_out == {"dodge", "disengage", "slip-away", "hold-person", "invisibility"}
    assert "hold person" in tr(forecasts.method(state, spread=False))
