"""A forecast as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from rules import limits
from rules.core.analysis.tally import Tally
from rules.core.model.combatant import SIDES
from rules.core.model.state import State
from rules.text import Text, counted, msg, word_for
from tracker.present.summaries import in_order
from tracker.present.terms import percent


def sides_of(state: State) -> list[str]:
    return list(dict.fromkeys(who.side for who in state.present))


def forecast_json(state: State, tally: Tally) -> dict[str, Any]:
    return {
        "fights": tally.fights,
        "wins": {side: tally.wins[side] / tally.fights for side in sides_of(state)},
        "margins": {side: tally.margin(tally.wins[side]) for side in sides_of(state)},
        "draws": tally.draws / tally.fights,
        "rounds": tally.rounds / tally.fights,
        "down": {who.name: tally.down[who.id] / tally.fights for who in state.present},
    }


def outcome_rows(state: State, tally: Tally) -> Iterator[tuple[Text, float, Text]]:
    """Each way for the fight to end: its name, its share, and that share with its margin of error."""
    counts: list[tuple[Text, int]] = [
        (msg("{side} win", side=word_for(side, SIDES)), tally.wins[side]) for side in sides_of(state)
    ]
    for name, count in [*counts, *([(msg("draw"), tally.draws)] if tally.draws else [])]:
        share, margin = count / tally.fights, max(0.1, round(tally.margin(count) * 100, 1))
        yield name, share, msg("{percent} ± {margin}", percent=percent(share), margin=margin)


def down_rows(state: State, tally: Tally) -> Iterator[tuple[Text, float, Text]]:
    for who in in_order(state):
        if not who.reserve:
            share = tally.down[who.id] / tally.fights
            yield who.name, share, percent(share)


def length(tally: Tally) -> Text:
    fights = counted("{n} fight", "{n} fights", tally.fights)
    return msg(
        "{fights}; rounds to go, on average: {rounds}",
        fights=fights,
        rounds=round(tally.rounds / tally.fights, 1),
    )


DOWN_HEADING = msg("Chance of going down")
METHOD = msg(
    "Margins are for 95% confidence. A fight still on after {rounds} rounds is a draw.",
    rounds=limits.FORECAST_ROUNDS,
)
