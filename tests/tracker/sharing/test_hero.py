import pytest

from rules.core.model.command import Command
from rules.registry import load_system
from rules.text import Refusal
from tests.support import tr
from tracker.players.hero import hero_world, players_params
from tracker.players.knowledge import Knowledge
from tracker.players.world import known_state

ANN, BOB, ORC, SPY = 1, 2, 3, 4
FIELD = """
    add Ann side=party speed=6 luck=1 at=0
    add Bob side=party speed=7 at=9
    add "Orc 1" speed=8 con=4 hp=37 at=10 side=cabal
    add Spy hidden speed=9 at=11
    weapon Ann axe d6
    weapon Ann grenade d6 ranged radius=3
    weapon Orc blade d8
    item Ann,Bob rope
    about Ann is the traitor
    start
"""


def world_of(table, hero=ANN):
    return hero_world(known_state(Knowledge(table.session.history, hero)), hero)


def refusal(world, verb, **args):
    with pytest.raises(Refusal) as refused:
        world.check(Command(verb, args))
    return tr(refused.value.reason)


def test_foes_are_blank_and_the_unseen_are_not_there(new_table):
    world = world_of(new_table("tempo", FIELD))
    assert [(who.name, world.distance_to(who)) for who in world.others] == [("Bob", 9), ("Orc", 10)]
    orc = world.named("Orc")
    assert (orc.hp, orc.max_hp, orc.entries, orc.fields["constitution"]) == (1, 1, (), 1)
    assert not any(secret in repr(world) for secret in ("Spy", "traitor", "cabal", "Orc 1"))


def test_offers_have_costs_and_no_odds_and_an_area_names_only_the_seen(new_table):
    world = world_of(new_table("tempo", FIELD))
    offers = world.offers(world.named("Orc"))
    assert {offer.odds for offer in offers} == {None}
    assert not {"damage", "heal", "cond", "end"} & {offer.command.verb for offer in offers}
    throw = next(offer for offer in offers if offer.command.verb == "shoot")
    assert (throw.cost, [who.name for who in world.caught_by(throw)]) == (6, ["Bob", "Orc"])


def test_a_checked_request_can_be_played(new_table):
    table = new_table("tempo", FIELD)
    offer = world_of(table).check(Command("run", {"to": ORC}))
    table.session.commit(table.session.propose(offer.command))
    assert table["Ann"]["at"] == [6, 0]


def test_a_refusal_tells_of_the_seen_alone_and_not_how_to_overrule_it(new_table):
    world = world_of(new_table("tempo", FIELD))
    assert refusal(world, "strike", who=ORC) == "The target is 10 m away, which is 9 m too far."
    assert refusal(world, "strike", who=SPY) == refusal(world, "strike", who=99)


@pytest.mark.parametrize(
    ("verb", "args"),
    [
        ("undo", {}),
        ("damage", {"who": (ORC,), "amount": "5"}),
        ("next", {"mob": True}),
        ("next", {"dmg": (1,)}),
        ("delay", {"dmg": (1,)}),
        ("run", {"to": ORC, "dmg": (1,)}),
        ("use", {"who": (BOB,), "label": "rope"}),
        *(("shoot", {"who": ORC, key: 1}) for key in ("force", "free", "hit", "deal", "mod", "dc", "by")),
    ],
)
def test_the_rest_is_the_game_masters(new_table, verb, args):
    assert refusal(world_of(new_table("tempo", FIELD)), verb, **args) == "Only the game master can do that."


def test_out_of_turn_there_is_only_what_takes_no_turn(new_table):
    world = world_of(new_table("tempo", FIELD + "next"))
    assert {offer.command.verb for offer in world.offers(world.named("Orc"))} == {
        "luck",
        "burn",
        "use",
        "give",
        "resume",
    }
    assert refusal(world, "next") == refusal(world, "aim") == "It is not your turn."


def test_a_secret_condition_refuses_nothing(new_table):
    world = world_of(new_table("tempo", FIELD + "cond Ann grappled secret"))
    assert world.check(Command("run", {"to": ORC})).cost == 6


def test_a_target_that_hides_is_a_target_no_more(new_table):
    world = world_of(new_table("tempo", FIELD + "target Orc\nhide Orc"))
    assert refusal(world, "shoot") == "Ann has no target. Say whom to shoot."


def test_a_foes_brew_is_named_neither_on_a_weapon_nor_in_the_blood(new_table):
    brew = "potency=2 property=1 component=9 roll=3 hit"
    script = f"""
        add Ann side=party
        add Witch
        brew nightshade by=Witch {brew}
        brew tonic by=Ann {brew}
        weapon Ann knife d4 dose=nightshade
        weapon Ann dart d4 dose=tonic
        dose Ann nightshade vs=1
    """
    world = world_of(new_table("pentad", script))
    assert "nightshade" not in repr(world)
    assert [weapon.dose for weapon in world.hero.entries if weapon.tag == "weapon"] == [None, "tonic"]


def test_only_a_hero_who_is_here_has_a_world(new_table):
    table = new_table("tempo", "add Ann side=party reserve\nadd Bob side=party hidden\nadd Orc\nstart")
    assert [world_of(table, who) is not None for who in (ANN, BOB, ORC)] == [False, True, False]


def test_no_option_of_the_players_overrules():
    actions = [action for name in ("tempo", "pentad") for action in load_system(name).actions.values()]
    assert not any(param.overrules for action in actions for param in players_params(action))
