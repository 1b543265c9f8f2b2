"""Amending a step to itself changes nothing, and deciding a step again in the same state repeats it."""

import shutil
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from rules.core.protocol.transaction import NewIds
from rules.dice.roller import DiceRoller
from rules.registry import SYSTEM_IDS
from rules.text import Refusal
from tests.rules.random_play import ROSTER, SOURCE, random_line
from tests.rules.test_properties import CASTS
from tests.support import Table, language, use_language
from tracker.history.amend import revise
from tracker.history.steps import make_step
from tracker.language.formatter import write
from tracker.session.start import open_session

RELEASED = sorted((Path(__file__).parents[1] / "saves" / "frozen").glob("*/*[!s].jsonl"))
LINES = 120
MOBS_DO = {
    "plain": ["each act bites"],
    "d20": ["each attack Ada,Bran approach", "auto", "auto @party"],
    "tempo": [
        "each strike Ada,Bran approach",
        "each strike @party quick then strike quick",
        "auto",
        "auto @party",
    ],
    "pentad": ["each attack Ada,Bran approach", "auto", "auto @party"],
}


def without_counts(steps):
    return [evolve(step, first_draw=0, next_draw=0) for step in steps]


def check_amending_to_itself(session, number, line):
    # Shown only on a failure.
    print(number, line)
    check_nothing_changes(
        session.history, number, session.propose(session.parse(f"amend {number} {line}")).revision
    )


def check_nothing_changes(history, number, revision):
    played = [node.step for node in history.line[number - 1 : history.at]]
    assert without_counts(revision.record.steps) == without_counts(played)
    assert revision.state == history.state
    assert (revision.dropped, revision.first_rolled, revision.idle) == ({}, [], {})


def offered_line(history, number):
    """What the replay puts on the command line for amending a step."""
    return write(history.state_at(number - 1), history.line[number - 1].step.command, language())


def play_at_random(table, rng):
    """The line that was typed for each step."""
    session, accepted, typed = table.session, Counter(), []
    for _ in range(LINES):
        state = session.state
        line = random_line(rng, state, accepted)
        if state.active and state.active.mob and rng.random() < 0.3:
            line = rng.choice(MOBS_DO[state.system_id])
        with suppress(Refusal):
            accepted[session.execute(line).record.command.verb] += 1
            typed.append(line)
    return typed


@pytest.fixture(params=[*SYSTEM_IDS, "tempo on ticks"])
def played(request, new_table):
    """Two random encounters, the second on the field, each with the line that was typed for every step."""
    rules = request.param.split()[0]
    shutil.copy(new_table(rules, f"{CASTS[rules]}\nrename Bran Cid\nexport Cid {ROSTER}").path, SOURCE)
    clock = "" if rules == request.param else "rule clock ticks\n"
    encounters = []
    for seed, places in enumerate(["", "place @party 0\nplace @foes 6"]):
        table = new_table(rules, f"{clock}{CASTS[rules]}{places}", seed)
        first = table.session.history.at + 1
        encounters.append((table.session, dict(enumerate(play_at_random(table, Random(seed)), first))))
    return encounters


def test_any_step_of_random_play_can_be_amended_to_itself(played):
    for (session, typed), code in zip(played, ("en", "ru"), strict=True):
        use_language(code)
        session.language = language()
        for number in range(1, session.history.at + 1):
            check_amending_to_itself(session, number, offered_line(session.history, number))
        for number, line in typed.items():
            # A question mark asks for a new roll.
            if "?" not in line:
                check_amending_to_itself(session, number, line)


def test_any_step_of_random_play_comes_out_the_same_when_it_is_decided_again(played):
    for session, _ in played:
        for node, before, _ in session.history.played():
            old, roller = node.step, DiceRoller(seed=99, kept=node.step.dice, asks=False)
            again, _ = make_step(before, old.command, roller, NewIds(in_order=old.minted))
            assert without_counts([again]) == without_counts([old])


@pytest.mark.parametrize("save", RELEASED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_any_step_of_a_released_save_can_be_amended_to_itself(save, folder, tmp_path):
    with closing(open_session(folder, Path(shutil.copy(save, tmp_path)), language())) as session:
        table, history = Table(session), session.history
        for branch in range(1, len(history.branches) + 1):
            table.play(f"switch {branch}")
            for number in range(1, history.at + 1):
                if (command := history.line[number - 1].step.command).party or command.verb == "book":
                    # Typed again, it would read its party or its book from a file that is not here.
                    check_nothing_changes(history, number, revise(history, number, command))
                else:
                    check_amending_to_itself(session, number, offered_line(history, number))


def test_amending_to_itself_leaves_the_dice_to_come_as_they_were(new_table):
    amended, untouched = (new_table("plain", "add Rat hp=9000\ndamage Rat d1000\nroll 3d6") for _ in range(2))
    amended.play("amend 2 damage Rat d1000")
    for table in (amended, untouched):
        table.play("damage Rat d1000\nundo 3\ndamage Rat d1000\nroll 3d6\ndamage Rat d1000")
    assert amended["Rat"]["hp"] == untouched["Rat"]["hp"]
