"""Offers and odds as text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from string import digits
from typing import Any

from attrs import evolve

from rules.core.analysis.damage_odds import Chances, mean
from rules.core.analysis.odds import Odds, TargetOdds
from rules.core.analysis.offers import Offer
from rules.core.commands.mobs import members_to_act
from rules.core.commands.turns import NEXT
from rules.core.mechanics.counters import counter_name
from rules.core.mechanics.moves import AWAY, TO
from rules.core.model.command import Command
from rules.core.model.definitions import POOL_KIND
from rules.core.model.entries import MOVE
from rules.core.model.geometry import distance
from rules.core.model.state import State
from rules.core.protocol.system import system_of, views_of
from rules.core.syntax.common import BY
from rules.core.syntax.words import Choice
from rules.text import Text, Word, captioned, counted, dotted, listing, msg, spaced, word_for
from tracker.present.terms import names_in_brief, percent

_MOST_BARS = 16
_BAR_WIDTH = 24
_TOO_RARE_TO_DRAW = 0.0005

_FEWEST_LETTERS = 3


def offer_name(state: State, offer: Offer, *, short: bool = False) -> Text:
    """Name an offer by its action and by what sets it apart from its siblings: "Quick strike, axe".

    The `short` name of a cast is that of its spell alone.
    """
    command = offer.command
    if command.parts:
        name = _action_name(state, command.parts[0], short)
        return msg("All {count}: {action}", count=len(members_to_act(state)), action=name)
    if command.verb == NEXT.id:
        return msg("Pass the mob's turn")
    name = _action_name(state, command, short)
    if len(group := BY.ids(command)) > 1:
        name = msg("All {count}: {action}", count=len(group), action=name)
    elif len(offer.steps) > 1:
        move = system_of(state).actions[offer.steps[0].command.verb]
        name = spaced(move.title or move.word, "+", name)
    return listing([name, "" if offer.complete else "…"], "")


def _action_name(state: State, command: Command, short: bool) -> Text:
    action = system_of(state).actions[command.verb]
    title = next(
        (title for flag, title in action.flag_titles if flag.of(command)), action.title or action.summary
    )
    choices = [param for param in action.params if isinstance(param, Choice) and param.given(command)]
    labels = [word_for(param.of(command), param.words(state)) for param in choices]
    if short and choices and choices[0].positional and action.ability:
        return listing(labels)
    if isinstance(goal := TO.get(command), int | str):
        title = msg(
            "{action} → {name}", action=title, name=state.who(goal).name if isinstance(goal, int) else goal
        )
    elif AWAY.given(command):
        title = msg("{action} away", action=title)
    return listing([title, *labels])


def move_outcome(state: State, offer: Offer) -> Text:
    """Say how far from its goal or from a threat a move would end, or how many of a mob would move."""
    if offer.command.parts:
        return _moves_made(state, offer)
    if len(offer.steps) != 1 or (end := offer.steps[0].plan.destination) is None:
        return ""
    scale, command = system_of(state).scale, offer.steps[0].command
    if threat := AWAY.point(state, command):
        return msg("{distance} apart", distance=scale.length(distance(end, threat)))
    if (goal := TO.point(state, command)) is None:
        return ""
    short = distance(end, goal) - (scale.reach if isinstance(TO.get(command), int) else 0)
    return msg("{distance} short", distance=scale.length(short)) if short > 0 else msg("gets there")


def odds_on_foes(state: State, offer: Offer) -> Odds | None:
    """Give an offer's odds without an area's friends and fallen, if it catches a standing foe too."""
    odds = offer.odds
    if odds is None or not (offer.is_area and offer.harms):
        return odds
    friends = {who.id for who in offer.friends_caught}
    foes = tuple(one for one in odds.targets if one.who not in friends and state.who(one.who).stands)
    if len(foes) in (0, len(odds.targets)):
        return odds
    return evolve(odds, targets=foes, chance=foes[0].chance if len(foes) == 1 else odds.chance)


def offer_sentence(state: State, offer: Offer) -> Text:
    """Tell who moves first, whom an area catches, and the odds. It is empty if there is none of that."""
    odds, parts = odds_on_foes(state, offer), [_moves_made(state, offer)]
    if friends := {who.id: who.name for who in offer.friends_caught}:
        hurt = [one for one in offer.odds.targets if one.who in friends] if offer.odds else []
        are_left_out = hurt and odds is not offer.odds
        names = _each_in_brief(state, hurt) if are_left_out else names_in_brief(friends.values())
        parts.append(msg("Friends are caught: {names}", names=names))
    if offer.is_area and len(aimed_at := [one.who for one in odds.targets] if odds else offer.caught) == 1:
        parts.append(state.who(aimed_at[0]).name)
    if odds:
        # That at least one of a mob's blows lands is nearly certain, and says nothing.
        parts.append(odds_sentence(state, evolve(odds, chance=None) if offer.command.parts else odds))
    acting = len({one.command.actor for one in offer.steps}) if offer.command.parts else 0
    if acting and acting < (members := len(members_to_act(state))):
        parts.append(msg("only {count} of {all} will act", count=acting, all=members))
    return dotted(*parts)


def _moves_made(state: State, offer: Offer) -> Text:
    ends = [
        (one.state.who(one.command.actor).at, one.plan.destination)
        for one in offer.steps
        if one.plan.destination
    ]
    lengths = [distance(start, end) for start, end in ends if start and end and start != end]
    if offer.command.parts:
        return counted("{n} closes in", "{n} close in", len(lengths)) if lengths else ""
    moved = msg("moves {distance}", distance=system_of(state).scale.length(sum(lengths))) if lengths else ""
    return listing([moved, move_outcome(state, offer)])


def offer_cost(state: State, offer: Offer, *, short: bool = False) -> Text:
    """Tell what an offer takes of the turn, and of each pool or item. The `short` form cuts their names."""
    spent: dict[str, int] = defaultdict(int)
    for step in offer.steps:
        if step.command.actor == offer.steps[0].command.actor:
            for name, amount in step.plan.spends:
                spent[name] += amount
    parts = [views_of(state).cost_label(offer.cost) if offer.cost else ""]
    for name, amount in spent.items():
        pool = state.definitions.find(POOL_KIND, name)
        if amount > 0 and not (pool and pool.is_hidden):
            parts.append(
                _spent_in_brief(state, name, amount) if short else spaced(counter_name(state, name), amount)
            )
    return listing(parts, "+" if short else ", ")


def _spent_in_brief(state: State, name: str, amount: int) -> Text:
    """Write `act` for one action and `slo3×2` for two of `slot3`, or more where pools start alike."""
    if name == MOVE.id:
        # The row's name says that it is a distance.
        return amount
    pool, pools = state.definitions.find(POOL_KIND, name), state.definitions.words(POOL_KIND)

    def cut(language: str) -> str:
        whole = pool.word.spelt(language) if pool else name
        stem = whole.rstrip(digits)
        others = {one.spelt(language).rstrip(digits) for one in pools} - {stem}
        starts = (stem[:size] for size in range(_FEWEST_LETTERS, len(stem)))
        start = next((one for one in starts if not any(other.startswith(one) for other in others)), stem)
        return start + whole[len(stem) :]

    return listing([Word(cut("en"), cut("ru")), amount if amount > 1 else ""], "×")


def brief_odds(odds: Odds | TargetOdds) -> Text:
    """Write the chance, the expected damage and the chance of bringing the target down: `60% ~4 ↓10%`."""
    chance = "" if odds.chance is None else percent(odds.chance)
    damage = "" if odds.mean_damage is None else listing(["~", tenths(odds.mean_damage)], "")
    return spaced(chance, damage, f"↓{percent(odds.down)}" if odds.down else "")


def odds_sentence(state: State, odds: Odds) -> Text:
    """Tell the odds in a line. Several targets are named, and those with the same odds together."""
    if totals := odds.totals:
        spreads = {
            (False, False): msg("{low} to {high}, {mean} on average"),
            (False, True): msg("{low} or more, {mean} on average"),
            (True, False): msg("{high} or less, {mean} on average"),
            (True, True): msg("any total, {mean} on average"),
        }
        return spreads[odds.endless].fill(low=min(totals), high=max(totals), mean=tenths(mean(totals)))
    if len(odds.targets) < 2:
        return _outlook(odds.chance, odds.mean_damage, odds.down)
    return dotted(_outlook(None, odds.mean_damage, 0), _each_in_brief(state, odds.targets))


def _each_in_brief(state: State, targets: Iterable[TargetOdds]) -> Text:
    alike: dict[Text, list[str]] = defaultdict(list)
    for one in targets:
        alike[brief_odds(one)].append(state.who(one.who).name)
    return listing((spaced(names_in_brief(names), told) for told, names in alike.items()), "; ")


def odds_lines(state: State, odds: Odds) -> Iterator[Text]:
    yield odds_sentence(state, odds)
    if outcomes := odds.damage or odds.totals:
        yield from histogram(outcomes, (False, False) if odds.damage else odds.endless)
    for one in odds.targets if len(odds.targets) > 1 else ():
        yield captioned(state.who(one.who).name, _outlook(one.chance, one.mean_damage, one.down))


def _outlook(chance: float | None, damage: float | None, down: float) -> Text:
    parts = (
        "" if chance is None else msg("chance {percent}", percent=percent(chance)),
        "" if damage is None else msg("expected damage {mean}", mean=tenths(damage)),
        msg("brings down {percent}", percent=percent(down)) if down else "",
    )
    return dotted(*parts)


def histogram(outcomes: Chances, endless: tuple[bool, bool]) -> Iterator[Text]:
    """Draw a bar for each outcome, or each run of them where there are many. Far tails join the ends."""
    tallest = max(outcomes.values())
    likely = [value for value, chance in outcomes.items() if chance >= tallest * _TOO_RARE_TO_DRAW]
    low, high = min(likely), max(likely)
    width = (high - low) // _MOST_BARS + 1
    runs: dict[int, list[int]] = defaultdict(list)
    for value in sorted(value for value, chance in outcomes.items() if chance):
        runs[(min(max(value, low), high) - low) // width].append(value)

    def label_of(run: list[int]) -> str:
        if endless[1] and run[-1] >= high:
            return f"≥{run[0]}"
        if endless[0] and run[0] <= low:
            return f"≤{run[-1]}"
        return str(run[0]) if len(run) == 1 else f"{run[0]}…{run[-1]}"

    bars = {label_of(run): sum(outcomes[value] for value in run) for run in runs.values()}
    longest, tallest = max(map(len, bars)), max(bars.values())
    for label, chance in bars.items():
        yield f"{label:>{longest}} {percent(chance):>4} {'█' * round(_BAR_WIDTH * chance / tallest) or '▏'}"


def odds_json(state: State, odds: Odds) -> dict[str, Any]:
    result: dict[str, Any] = {} if odds.chance is None else {"chance": odds.chance}
    if odds.mean_damage is not None and not odds.totals:
        result |= {"damage": odds.mean_damage, "down": odds.down}
    if outcomes := odds.damage or odds.totals:
        result |= {"mean": mean(outcomes), "distribution": _distribution(outcomes)}
    if odds.targets:
        result["targets"] = {state.who(one.who).name: _target_json(one) for one in odds.targets}
    return result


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


def tenths(value: float) -> float:
    """Round to tenths. It is done twice, or 31.25 would go either way with the last bit of a sum."""
    return round(round(value, 9), 1)
