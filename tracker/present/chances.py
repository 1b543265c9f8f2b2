"""Offers and odds as text."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rules.core.analysis.damage_odds import Chances, mean
from rules.core.analysis.odds import Odds, TargetOdds
from rules.core.analysis.offers import Offer
from rules.core.mechanics.moves import AWAY, TO
from rules.core.model.state import State
from rules.core.protocol.system import system_of, views_of
from rules.core.syntax.words import Choice
from rules.text import Text, listing, msg, spaced, word_for
from tracker.present.terms import percent

_MOST_BARS = 16
_BAR_WIDTH = 24
_TOO_RARE_TO_DRAW = 0.0005


def offer_name(state: State, offer: Offer) -> Text:
    """What the action is called, and what sets this offer apart from its siblings: "Quick strike, axe"."""
    command = offer.command
    action = system_of(state).actions[command.verb]
    title = next(
        (title for flag, title in action.flag_titles if flag.of(command)), action.title or action.summary
    )
    choices = (param for param in action.params if isinstance(param, Choice) and param.given(command))
    labels = [word_for(param.of(command), param.choices) for param in choices]
    if isinstance(goal := TO.get(command), int):
        title = msg("{action} → {name}", action=title, name=state.who(goal).name)
    elif AWAY.given(command):
        title = msg("{action} away", action=title)
    elif len(offer.steps) > 1 and offer.steps[0].plan.destination:
        title = msg("{action}, closing in", action=title)
    return listing([listing([title, *labels]), "" if offer.complete else "…"], "")


def offer_cost(state: State, offer: Offer) -> Text:
    return views_of(state).cost_label(offer.cost) if offer.cost else ""


def brief_odds(odds: Odds) -> Text:
    """For a narrow column: the chance, the expected damage, and the chance of bringing the target down."""
    chance = "" if odds.chance is None else percent(odds.chance).rjust(4)
    damage = "" if odds.mean_damage is None else listing(["~", _tenths(odds.mean_damage)], "")
    return spaced(chance, damage, f"↓{percent(odds.down)}" if odds.down else "")


def odds_sentence(state: State, odds: Odds) -> Text:
    """With several targets it names each one."""
    totals = odds.totals
    if totals:
        return msg(
            "{low} to {high}, {mean} on average",
            low=min(totals),
            high=max(totals),
            mean=_tenths(mean(totals)),
        )
    if len(odds.targets) < 2:
        return _outlook(odds.chance, odds.mean_damage, odds.down)
    each = (spaced(state.who(one.who).name, brief_odds(Odds(one.chance, (one,)))) for one in odds.targets)
    return listing([_outlook(None, odds.mean_damage, 0), listing(each)], " · ")


def odds_lines(state: State, odds: Odds) -> Iterator[Text]:
    yield odds_sentence(state, odds)
    if outcomes := odds.damage or odds.totals:
        yield from histogram(outcomes)
    for one in odds.targets if len(odds.targets) > 1 else ():
        yield listing([state.who(one.who).name, _outlook(one.chance, one.mean_damage, one.down)], ": ")


def _outlook(chance: float | None, damage: float | None, down: float) -> Text:
    parts = (
        "" if chance is None else msg("chance {percent}", percent=percent(chance)),
        "" if damage is None else msg("expected damage {mean}", mean=_tenths(damage)),
        msg("brings down {percent}", percent=percent(down)) if down else "",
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


def odds_json(state: State, odds: Odds) -> dict[str, Any]:
    result: dict[str, Any] = {} if odds.chance is None else {"chance": odds.chance}
    if odds.mean_damage is not None and not odds.totals:
        result |= {"damage": odds.mean_damage, "down": odds.down}
    if outcomes := odds.damage or odds.totals:
        result |= {"mean": mean(outcomes), "distribution": _distribution(outcomes)}
    return result | (
        {"targets": {state.who(one.who).name: _target_json(one) for one in odds.targets}}
        if odds.targets
        else {}
    )


def _target_json(odds: TargetOdds) -> dict[str, Any]:
    return {
        "chance": 1.0 if odds.chance is None else odds.chance,
        "damage": odds.mean_damage or 0,
        "down": odds.down,
        "healing": odds.healing,
        "shield": odds.shield,
        "conditions": dict(odds.conditions),
        **({"distribution": _distribution(odds.damage)} if odds.damage else {}),
    }


def _distribution(outcomes: Chances) -> dict[str, float]:
    return {str(value): outcomes[value] for value in sorted(outcomes)}


def _tenths(value: float) -> float:
    return round(value, 1)
