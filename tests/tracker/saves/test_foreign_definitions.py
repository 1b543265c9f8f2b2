"""A save from someone else, with anything at all for definitions, plays or is refused."""

from contextlib import closing, suppress
from random import Random

import pytest

from rules.core.definitions.keys import ACTION_KEYS
from rules.text import Refusal
from tests.books import write_book
from tests.campaigns import play
from tests.support import language
from tests.tracker.saves.helpers import reason, records, reseal
from tracker.cli import main
from tracker.session.start import open_session
from tracker.storage.reader import SaveReader, audit_on_failure

FIGHT = """
add Ann side=party at=0,0
add Orc at=5,0 hp=30
weapon Ann,Orc foil d6
define action zap for=Orc damage=d4 then=trip
define action riposte when=missed like=stab
start
"""
LINES = (
    *("cond Orc prone", "odds stab Orc by=Ann", "stab Orc by=Ann force", "trip Orc by=Ann force", "next"),
    *("zap Ann by=Orc force", "auto", "damage Orc 2 type=fire", "add Rat", "end", "camp", "amend 1 add Bo"),
)
VALUES = (
    *(
        None,
        True,
        False,
        0,
        -1,
        9_999_999,
        -9_999_999,
        10**30,
        0.5,
        1e308,
        "",
        "stab",
        "trip",
        "zap",
        "nothing",
    ),
    *("guard", "1/0", "((", "1000d1000*1000d1000", "9" * 600, "__import__('os')", "\ud800", "{0}", "\x1b[2J"),
    *([], [1], ["x"], [["mana"]], [["mana", 9_999_999]], [[1, 2]], [[[]]], {}, {"a": 1}),
)
KEYS = (
    "formula",
    "refill",
    "mod",
    "adds",
    "forbids",
    "ends",
    "while",
    "odd",
    *(one.id for one in ACTION_KEYS),
)


def definitions_in(stored):
    """Every stored definition, and every sheet's own action."""
    if isinstance(stored, dict) and (
        {"kind", "name"} <= stored.keys() or stored.get("entry") == "own-action"
    ):
        yield stored
    elif isinstance(stored, dict | list):
        for one in stored.values() if isinstance(stored, dict) else stored:
            yield from definitions_in(one)


def use(folder, path):
    """Whether a save plays. Anything but a refusal is raised."""
    for words in (["show", "--json"], ["log"], ["sheet", "Ann,Orc"], ["book"]):
        main([words[0], str(path), *words[1:]])
    with (
        suppress(Refusal),
        audit_on_failure(path),
        closing(open_session(folder, path, language())) as session,
    ):
        for line in LINES:
            with suppress(Refusal):
                list(map(language().tr, session.execute(line).lines))
        return True
    return False


@pytest.fixture
def save():
    return play("Fight", FIGHT, write_book("duels.txt"))


@pytest.mark.parametrize("seed", range(4))
def test_any_value_in_a_definition_plays_or_is_refused(save, folder, seed):
    rng, sound, played = Random(seed), save.read_bytes(), []
    for _ in range(25):
        save.write_bytes(sound)
        stored = records(save)
        definition, value = rng.choice(list(definitions_in(stored))), rng.choice(VALUES)
        args = definition.setdefault("args", {})
        if rng.random() < 0.15:
            definition[rng.choice(list(definition))] = value
        else:
            args[rng.choice(list(args) if args and rng.random() < 0.5 else KEYS)] = value
        with suppress(UnicodeEncodeError):
            reseal(save, stored)
        played.append(use(folder, save))
    assert any(played)
    assert not all(played)


def chain(length, last):
    names = [f"link{number}" for number in range(length)]
    return [
        {"kind": "action", "name": name, "args": {"attack": "d2", "against": 1, "then": after, "else": after}}
        for name, after in zip(names, [*names[1:], last], strict=True)
    ]


@pytest.mark.parametrize("more", [chain(1, "link0"), chain(60, "trip"), chain(1900, "trip")], ids=len)
def test_follow_ups_without_end_are_refused(save, folder, more):
    stored = records(save)
    stored[0]["definitions"] += more
    next(one for one in stored[0]["definitions"] if one["name"] == "stab")["args"]["then"] = "link0"
    reseal(save, stored)
    use(folder, save)
    assert "is damaged at line 1" in reason(lambda: SaveReader(save, audited=True))


def test_an_audit_finds_no_fault_in_a_sound_save(save):
    play("Fight", "stab Orc by=Ann force\nzap Ann by=Orc force\nundefine type cold", None)
    for path in (save, play("Next", "bring Fight", "plain"), play("Other", "add Ann", "d20")):
        assert SaveReader(path, audited=True).history.at
