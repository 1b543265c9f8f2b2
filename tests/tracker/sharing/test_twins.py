import os
import re

import pytest
from attrs import evolve

from rules.core.model.definitions import NO_DEFINITIONS
from tests.support import tr
from tests.tracker.sharing.twins import CLOCKS, MARK, play_twins
from tracker.i18n import language_named
from tracker.players.hero import hero_world
from tracker.players.knowledge import Knowledge
from tracker.players.view import players_view
from tracker.players.world import known_state
from tracker.report import report
from tracker.storage.reader import SaveReader

# Ann is the first to be added.
ANN = 1
DUEL = """
    add Ann side=party
    add Orc ac=100
    weapon Ann fist 0
    define action attack for=Ann like=attack sure=0 fumble=0
    define action scorch like=dex-save
    define action guess self attack="if(keen < 0, d20, d20 + d4)" against=10
    define action flurry like=attack then=attack
    start init=Ann:20,Orc:1
"""


def view_for(hero):
    def observer(table):
        knowledge = Knowledge(table.session.history, hero)
        return lambda: players_view(knowledge)

    return observer


def anns_world(table):
    """All that is in it, and what it offers against one of the others. Ids are not for the players."""
    knowledge = Knowledge(table.session.history, ANN)

    def read():
        if (world := hero_world(known_state(knowledge), ANN)) is None:
            return None
        state, target = world.state, [world.hero, *world.others][-1]
        name = {0: None, None: None} | {who.id: who.name for who in state.combatants.values()}
        everyone = [
            evolve(
                who,
                id=0,
                tracks={
                    key: name[value] if key == "target" else value
                    for key, value in who.tracks.items()
                    if value
                },
                conditions=[
                    (evolve(one, of=name[one.of], others=()), *map(name.get, one.others))
                    for one in who.conditions
                ],
            )
            for who in state.combatants.values()
        ]
        fight = state.fight
        turn = fight.round, name[fight.turn], [evolve(deed, who=0) for deed in fight.deeds]
        offers = [
            (
                one.command.verb,
                one.cost,
                one.refusal and tr(one.refusal.reason),
                [who.name for who in world.caught_by(one)],
            )
            for one in (*world.offers(target), *world.reactions(target))
        ]
        reactions = [evolve(one, by=name[one.by], target=name[one.target]) for one in state.reactions]
        # The world plays by the book, of which a hero is shown only its sheet and its offers.
        known = evolve(
            state, combatants=everyone, fight=turn, reactions=reactions, definitions=NO_DEFINITIONS
        )
        return known, [name[who] for who in fight.held], offers

    return read


OBSERVERS = {"table": view_for(None), "hero": view_for(ANN), "world": anns_world}


def shared_report(twin):
    return "\n".join(report(twin.table.session.history, language_named("en"), for_game_master=False))


@pytest.mark.parametrize("seed", range(int(os.environ.get("TWINS", 3))))
@pytest.mark.parametrize("clock", CLOCKS)
def test_secrets_change_nothing_that_the_players_get(new_table, clock, seed):
    for count, (one, other, line) in enumerate(play_twins(new_table, clock, seed, OBSERVERS), 1):
        for name in OBSERVERS:
            assert one.readings[name] == other.readings[name], (name, line)
        if count % 10 == 0:
            assert shared_report(one) == shared_report(other), line
    frames = one.readings["table"]
    assert len(frames) > 15
    assert MARK not in repr(one.readings) + shared_report(one)
    assert players_view(Knowledge(SaveReader(one.table.path).history)) == frames[-1]


@pytest.mark.parametrize(
    ("secret", "line"),
    [
        ("Ann poisoned", "attack Orc adv"),
        ("Ann poisoned", "attack Orc adv roll=15"),
        ("Ann poisoned", "attack Orc roll=15"),
        ("Orc blinded", "attack Orc dis"),
        ("Ann restrained", "scorch Ann save_adv by=Orc"),
        ("Ann cursed adds=keen:-1", "guess"),
        ("Orc cursed adds=ac:-900", "flurry Orc roll=15"),
    ],
)
def test_a_roll_has_the_same_form_whatever_a_secret_does_to_its_dice(new_table, secret, line):
    def form(script):
        table = new_table("d20", f"{DUEL}\n{script}\n{line}")
        history = table.session.history
        logged = tr(Knowledge(history).log(1)[0].text)
        told = f"{logged} {list(report(history, language_named('en'), for_game_master=False))[-1]}"
        assert "d20" in told
        return re.sub(r"(?<![\dd])\d+|critical hit|hit|miss|not avoided|avoided|success|failure", "#", told)

    twin = "set Orc ac=-890" if "ac:" in secret else ""
    assert form(f"cond {secret} secret") == form(twin)


@pytest.mark.parametrize("seed", range(8))
def test_a_die_that_was_never_thrown_is_not_the_one_that_counts(new_table, seed):
    table = new_table("d20", f"{DUEL}\ncond Ann poisoned secret\nattack Orc adv", seed)
    shown = re.search(r"2d20kh1 \((\d+),(\d+)\)", tr(Knowledge(table.session.history).log(1)[0].text))
    assert max(map(int, shown.groups())) == table.session.history.line[-1].step.dice[0].tally


def test_a_roll_that_only_a_secret_brought_about_has_its_die_too(new_table):
    table = new_table("d20", f"{DUEL}\ncond Ann cursed secret weak=fire")
    table.play('define action flinch when=hurt self if="hp < 3" save="2d20kh1 + wis" against=5')
    table.play("damage Ann 4 type=fire")
    assert re.search(r"flinch.* d20 \d+: ", tr(Knowledge(table.session.history).log(1)[0].text))
