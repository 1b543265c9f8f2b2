"""Offers and odds as text."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rules.core.analysis.odds import Chances, Odds, mean
from rules.core.analysis.offers import Offer
from rules.core.model.state import State
from rules.core.protocol.action import Kind
from rules.core.protocol.system import system_of
from rules.text import Text, listing, msg, spaced, word_for
from tracker.i18n import tr
from tracker.present.terms import percent

_MOST_BARS = 16
_BAR_WIDTH = 24
_TOO_RARE_TO_DRAW = 0.0005


def offer_name(state: State, offer: Offer) -> Text:
    """The verb and what sets this offer apart from its siblings."""
    action, args = system_of(state).actions[offer.command.verb], offer.command.args
    given = [param for param in map(action.param, args) if param]
    flags = [param.word for param in given if param.kind is Kind.FLAG]
    words = [word_for(args[param.id], param.choices) for param in given if param.kind is Kind.WORD]
    return spaced(action.word, *flags, *words, "" if offer.complete else "…")


def offer_cost(state: State, offer: Offer) -> Text:
    return system_of(state).cost_label(offer.plan.cost) if offer.plan and offer.plan.cost else ""


def brief_odds(odds: Odds) -> Text:
    """For a narrow column: the chance, the expected damage, and the chance of bringing the target down."""
    chance = "" if odds.chance is None else percent(odds.chance).rjust(4)
    damage = f"~{tr(_tenths(mean(odds.damage))):<3}" if odds.damage else ""
    return spaced(chance, damage, f"↓{percent(odds.down)}" if odds.down else "")


def odds_sentence(odds: Odds) -> Text:
    parts: list[Text] = []
    if odds.chance is not None:
        parts.append(msg("chance {percent}", percent=percent(odds.chance)))
    if odds.damage:
        parts.append(msg("expected damage {mean}", mean=_tenths(mean(odds.damage))))
    if odds.down:
        parts.append(msg("brings down {percent}", percent=percent(odds.down)))
    if odds.totals:
        low, high = min(odds.totals), max(odds.totals)
        parts.append(
            msg("{low} to {high}, {mean} on average", low=low, high=high, mean=_tenths(mean(odds.totals)))
        )
    return listing(parts, " · ")


def histogram(outcomes: Chances) -> Iterator[Text]:
    """A bar for each outcome, or each run of them where there are many. Far tails join the end bars."""
    tallest = max(outcomes.values())
    likely = [value for value, chance in outcomes.items() if chance >= tallest * _TOO_RARE_TO_DRAW]
    low, high = min(likely), max(likely)
    width = (high - low) // _MOST_BARS + 1
    runs: dict[int, list[int]] = defaultdict(list)
    for value in sorted(value for value, chance in outcomes.items() if chance):
        runs[(min(max(value, low), high) - low) // width].append(value)
    bars = {
        str(run[0]) if len(run) == 1 else f"{run[0]}…{run[-1]}": sum(outcomes[value] for value in run)
        for run in runs.values()
    }
    longest, tallest = max(map(len, bars)), max(bars.values())
    for label, chance in bars.items():
        yield f"{label:>{longest}} {percent(chance):>4} {'█' * round(_BAR_WIDTH * chance / tallest) or '▏'}"


def odds_json(odds: Odds) -> dict[str, Any]:
    result: dict[str, Any] = {} if odds.chance is None else {"chance": odds.chance}
    if odds.damage:
        result |= {"damage": mean(odds.damage), "down": odds.down}
    if outcomes := odds.damage or odds.totals:
        result |= {
            "mean": mean(outcomes),
            "distribution": {str(value): outcomes[value] for value in sorted(outcomes)},
        }
    return result


def _tenths(value: float) -> float:
    return round(value, 1)
