"""The example fights and the shipped libraries, in both languages."""

from contextlib import closing

import pytest

from rules.registry import SYSTEM_IDS
from tests.support import Table, use_language
from tracker.i18n import LANGUAGES, language_named
from tracker.session.examples import example_ids, example_system, example_title
from tracker.session.start import open_example
from tracker.storage.library import Library


def numbers(value):
    """A state with every name and label left out."""
    if isinstance(value, dict | list):
        return [numbers(item) for item in (value.values() if isinstance(value, dict) else value)]
    return bool(value) if isinstance(value, str) else value


def test_the_examples_are_listed_with_the_small_fights_first():
    assert example_ids() == ["tempo", "pentad", "d20", "tempo-boss", "pentad-boss"]
    assert example_system("pentad-boss") == "pentad"
    assert example_title("tempo-boss", language_named("ru")) == "Ворота Чёрного рыцаря"


@pytest.mark.parametrize("name", example_ids())
def test_an_example_is_on_the_field_and_the_same_in_both_languages(folder, name):
    states = []
    for code in LANGUAGES:
        use_language(code)
        with closing(open_example(folder, name, language_named(code))) as session:
            states.append(Table(session).state)
    assert all(who["at"] for who in states[0]["combatants"].values())
    assert numbers(states[0]) == numbers(states[1])


@pytest.mark.parametrize("name", ["tempo-boss", "pentad-boss"])
def test_a_boss_fight_brings_its_wolves_and_its_cues(folder, name):
    with closing(open_example(folder, name, language_named("en"))) as session:
        table = Table(session)
        assert sum(who["mob"] == "Goblin" for who in table.state["combatants"].values()) == 12
        assert "surrenders" in table.play("damage Snik 7")["cues"][0]
        while table.state["round"] < 3:
            assert "Wolf 1" not in table.state["order"]
            table.play("next")
        assert "Wolf 1" in table.state["order"]


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_every_shipped_creature_is_the_same_in_both_languages(new_table, folder, rules):
    sheets = []
    for code in LANGUAGES:
        use_language(code)
        table = new_table(rules)
        library = Library(table.session.state, folder.library, language_named(code))
        for creature in library.creatures:
            table.play(f'add "{creature.names[0]}" from="{creature.names[0]}"')
        assert not library.problems
        sheets.append(list(table.state["combatants"].values()))
    assert numbers(sheets[0]) == numbers(sheets[1])
    assert any(who["items"] and who["about"] for who in sheets[0]), "no boss"
