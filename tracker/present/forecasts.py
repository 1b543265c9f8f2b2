"""A forecast and a balancing, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from rules import limits
from rules.core.analysis.balance import Balance
from rules.core.analysis.forecast import actions_left_out, teams_of, tied_for_initiative, unarmed
from rules.core.analysis.sweep import Forecast
from rules.core.analysis.tally import Tally
from rules.core.model.combatant import PARTY, SIDES
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Text, counted, listing, msg, signed, spaced, word_for
from tracker.present.terms import names_in_brief, percent
from tracker.present.usage import groups_of, shifts, usages, usages_json

# A name, a share, and that share in words.
Share = tuple[Text, float, Text]
DOWN_HEADING = msg("Chance of going down")
AS_IT_IS = msg("as it is")
CHANGE = msg("change in wins")
PARTY_WIN = msg("{side} win", side=PARTY)
HERO_DOWN = msg("a hero goes down")
# Four fights in five end between these shares of them.
_LIKELY = (0.1, 0.9)
# The app calls a chance rough while it may be off by more than this.
_ROUGH = 0.12
MARGINS = msg("± is how far a figure may be off.")


def forecast_json(forecast: Forecast) -> dict[str, Any]:
    state, tally = forecast.trial.state, forecast.tallies[0]
    tie = tied_for_initiative(state)
    return {
        "fights": tally.fights,
        "wins": {side: tally.wins[side] / tally.fights for side in teams_of(state)},
        "margins": {side: tally.margin(tally.wins[side]) for side in teams_of(state)},
        "draws": tally.draws / tally.fights,
        "rounds": tally.rounds / tally.fights,
        "down": {who.name: tally.down[who.id] / tally.fights for who in state.combatants.values() if who.due},
        "hero_down": tally.hero_down / tally.fights,
        "likely_rounds": [tally.length_at(share) for share in _LIKELY],
        "tie": tie and [who.name for who in tie],
        "left_out": [word.id for word in actions_left_out(state)],
        "actions": usages_json(usages(state, tally)),
        "tries": [_try_json(forecast, variant) for variant in forecast.tallies if variant],
    }


def _try_json(forecast: Forecast, variant: int) -> dict[str, Any]:
    one, tally = forecast.trial.tries[variant - 1], forecast.tallies[variant]
    change, margin = forecast.change(variant)
    return {
        "commands": one.line,
        "wins": forecast.chance(variant),
        "change": change,
        "margin": margin,
        "hero_down": tally.hero_down / tally.fights,
        "rounds": tally.rounds / tally.fights,
        "actions": usages_json(usages(one.state, tally)),
    }


def change(forecast: Forecast, variant: int, *, plainly: bool = False) -> Text:
    """Tell what a try does to the party's chance, in percentage points. `plainly` is without its margin."""
    if forecast.changes_nothing(variant):
        return msg("no change")
    gain, margin = (round(one * 100, 1) for one in forecast.change(variant))
    sign = "+" if gain > 0 else "−" if gain else ""
    if plainly:
        # It stands beside the two chances, so it is the difference of those as they are rounded.
        shown = round(forecast.chance(variant) * 100) - round(forecast.chance(0) * 100)
        return signed(shown) if abs(gain) > margin and shown * gain > 0 else msg("too small to tell")
    return listing([sign, abs(gain), " ± ", max(0.1, margin)], "")


def shifts_in_use(forecast: Forecast, variant: int) -> Iterator[Text]:
    return shifts(*(usages(forecast.trial.state_of(one), forecast.tallies[one]) for one in (0, variant)))


def is_rough(tally: Tally, share: float) -> bool:
    return tally.margin(round(share * tally.fights)) > _ROUGH


def roughly(tally: Tally, share: float) -> str:
    """Write a chance for the app, which marks one that rests on few fights and gives no margin."""
    return "≈" * is_rough(tally, share) + percent(share)


def with_margin(tally: Tally, count: int) -> Text:
    margin = max(0.1, round(tally.margin(count) * 100, 1))
    return msg("{percent} ± {margin}", percent=percent(count / tally.fights), margin=margin)


def outcome_rows(state: State, tally: Tally) -> Iterator[Share]:
    """Give the chance of each way for the fight to end."""
    for side in teams_of(state):
        yield _share(msg("{side} win", side=word_for(side, SIDES)), tally, tally.wins[side])
    if tally.draws:
        yield _share(msg("draw"), tally, tally.draws)


def _share(name: Text, tally: Tally, count: int) -> Share:
    return name, count / tally.fights, with_margin(tally, count)


def danger_rows(state: State, tally: Tally) -> Iterator[Share]:
    if PARTY.id in teams_of(state):
        yield _share(HERO_DOWN, tally, tally.hero_down)


def down_rows(state: State, tally: Tally) -> Iterator[Share]:
    """Give each combatant's chance of going down. A mob of foes has one row, with its members' mean."""
    for name, group in groups_of(state):
        share = sum(tally.down[who.id] for who in group) / len(group) / tally.fights
        yield name, share, percent(share)


def length(tally: Tally) -> Text:
    if not tally.rounds:
        return msg("The fight is already decided, so there was nothing to play.")
    low, high = map(tally.length_at, _LIKELY)
    likely = low if low == high else f"{low}–{high}"
    mean = round(tally.rounds / tally.fights, 1)
    return msg("Rounds to go: likely {likely}, on average {rounds}.", likely=likely, rounds=mean)


def fights_played(tally: Tally) -> Text:
    return counted("{n} fight", "{n} fights", tally.fights)


def progress(done: int, wanted: int) -> Text:
    if done < wanted:
        return msg("Playing: {done} of {all}", done=done, all=wanted)
    return counted("{n} fight", "{n} fights", done)


def tie_notes(state: State) -> Iterator[Text]:
    if tie := tied_for_initiative(state):
        yield msg(
            "{first} and {second} tie on initiative, and whoever was added first goes first. "
            "That can sway the result; “order” changes it.",
            first=tie[0].name,
            second=tie[1].name,
        )


def party_note(title: str) -> Text:
    return msg("With the party as it stands in “{title}”.", title=title)


def method(state: State, *, spread: bool) -> Text:
    targets = (
        msg("The party goes for the weakest foe, and the foes spread out.")
        if spread
        else msg("Each side goes for its weakest foe.")
    )
    draws = msg("A fight still on after {rounds} rounds is a draw.", rounds=limits.FORECAST_ROUNDS)
    unused = [word.in_prose for word in actions_left_out(state)]
    omissions = msg("Nobody takes these actions: {actions}.", actions=listing(unused)) if unused else ""
    idle = [who.name for who in unarmed(state)]
    warning = msg("With no weapon, these never attack: {names}.", names=names_in_brief(idle)) if idle else ""
    return spaced(warning, targets, system_of(state).tactic_notes, omissions, draws)


def balance_json(balance: Balance) -> dict[str, Any]:
    rows = [
        {
            "count": count,
            "wins": balance.chance(count),
            "margin": balance.margin(count),
            "hero_down": tally.hero_down / tally.fights,
            "fights": tally.fights,
        }
        for count, tally in balance.tallies.items()
    ]
    return {"count": balance.count, "rows": rows}


def verdict(balance: Balance) -> Text:
    name, goal = balance.kind.name, msg("{value}%", value=round(balance.goal * 100, 3))
    if not balance.count:
        return msg("Even against {name} ×1, the party's chance to win is under {goal}.", name=name, goal=goal)
    told = msg("The party can face {name} ×{count} and still win {goal} of the time.")
    remark = msg("No more than that were tried.") if balance.count == max(balance.tallies) else ""
    return spaced(told.fill(name=name, count=balance.count, goal=goal), remark)
