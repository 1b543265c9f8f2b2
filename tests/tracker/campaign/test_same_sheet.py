"""After any play, a sheet is the same by every way out of an encounter."""

from collections import Counter
from contextlib import suppress
from operator import attrgetter
from random import Random

import pytest
from attrs import evolve

from rules.core.commands.departure import after_the_fight
from rules.core.model.combatant import DEAD
from rules.core.syntax.tokens import quote
from rules.text import Refusal
from tests.campaigns import play
from tests.rules.random_play import random_line
from tests.rules.test_properties import CASTS
from tests.support import language
from tracker.campaign.outdated import outdated_at
from tracker.handouts.markdown import markdown
from tracker.handouts.player_sheet import player_sheet
from tracker.storage.books import keep_book
from tracker.storage.reader import SaveReader


def sheets(state):
    """By name, without what only means something inside one encounter."""
    return {
        who.name: evolve(
            who,
            id=0,
            joined=0,
            moves=0,
            mob=None,
            mob_place=0,
            arrives=None,
            conditions=[evolve(one, of=one.of and state.who(one.of).name) for one in who.conditions],
            entries=sorted(who.entries, key=lambda entry: entry.tag),
        )
        for who in state.combatants.values()
        if who.in_party and who.out != DEAD.id
    }


def handouts(state):
    return {
        who.name: markdown([player_sheet(state, who)], language())
        for who in state.combatants.values()
        if who.name in sheets(state)
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", CASTS)
def test_bring_from_and_a_roster_give_the_same_sheets(new_table, folder, rules, seed):
    table, rng, accepted = new_table(rules, CASTS[rules], seed), Random(seed), Counter()
    for _ in range(80):
        line = random_line(rng, table.session.state, accepted)
        with suppress(Refusal):
            accepted[table.session.execute(line).record.command.verb] += 1
    table.play("add Last side=party")
    table.play(f"export {','.join(map(quote, sheets(table.session.state)))} party.toml")
    book = keep_book(folder, "ours", table.session.state, language())
    paths = (
        play("Road/Brought", "bring Test", rules),
        play("Road/Carried", "", rules, source="Test"),
        play("Road/Imported", "import party.toml", book),
    )
    histories = [SaveReader(path).history for path in paths]
    brought, carried, imported = (sheets(history.state) for history in histories)
    left = after_the_fight(table.session.state)
    assert brought.keys() == sheets(left).keys()
    assert handouts(left) == handouts(histories[0].state)
    for name, who in sheets(left).items():
        assert (who.about, who.conditions, who.entries) == attrgetter("about", "conditions", "entries")(
            brought[name]
        )
    assert brought == carried
    assert brought == imported
    assert not any(outdated_at(folder, *pair) for pair in zip(paths, histories, strict=True))
