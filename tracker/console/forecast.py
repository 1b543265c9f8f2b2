"""`tracker forecast` and `tracker balance`."""

from argparse import Namespace
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import closing
from itertools import islice
from pathlib import Path

from rules import limits
from rules.core.analysis.balance import Balance, require_balance
from rules.core.analysis.forecast import require_forecast
from rules.core.analysis.sweep import Forecast, Sweep, Trial
from rules.core.analysis.what_if import copies_named, with_party
from rules.core.commands.departure import departure
from rules.core.model.combatant import PARTY
from rules.core.model.state import State
from rules.text import Text, msg, spaced
from tracker.console.output import Output
from tracker.present import forecasts, usage
from tracker.session.context import Context, require_rules
from tracker.session.forecast_pool import Workers
from tracker.session.forecaster import DEFAULT_FIGHTS, S, play
from tracker.session.tries import tries_of
from tracker.storage.folder import Folder
from tracker.storage.lines import to_json
from tracker.storage.reader import SaveReader

_BAR = 20


def print_forecast(out: Output, call: Namespace, path: Path, folder: Folder) -> None:
    history, spread = SaveReader(path).history, call.foes == "spread"
    state = _with_party(history.state, call, path, folder)
    require_forecast(state)
    tries = tries_of(Context(history, folder, out.language, path), state, call.tries)
    fights = call.fights or (limits.FIGHTS if call.margin else DEFAULT_FIGHTS)
    trial = Trial(state, call.seed or 0, spread, tries=tries)
    forecast = _played(Forecast(trial, fights, (call.margin or 0) / 100))
    if call.json:
        print(to_json(forecasts.forecast_json(forecast)))
        return
    tally = forecast.tallies[0]
    leading = (*forecasts.outcome_rows(state, tally), *forecasts.danger_rows(state, tally))
    out.say(
        *(_tries(out, forecast) if tries else ()),
        *out.columns((name, told) for name, _, told in leading),
        forecasts.length(tally),
        *forecasts.tie_notes(state),
        "",
        forecasts.DOWN_HEADING,
        *out.columns((name, told) for name, _, told in forecasts.down_rows(state, tally)),
        "",
        usage.HEADING,
        *_usages(out, usage.usages(state, tally)),
        "",
        msg("Played: {fights}.", fights=forecasts.fights_played(tally)),
        spaced(forecasts.method(state, spread=spread), forecasts.MARGINS),
    )


def print_balance(out: Output, call: Namespace, path: Path, folder: Folder) -> None:
    state = _with_party(SaveReader(path).history.state, call, path, folder)
    require_balance(state)
    trial = Trial(state, call.seed or 0, copies=copies_named(state, call.who))
    balance = _played(Balance(trial, call.win / 100))
    if call.json:
        print(to_json(forecasts.balance_json(balance)))
        return
    rows = {
        count: (spaced(f"×{count}", "◂" * (count == balance.count)), forecasts.fights_played(tally))
        for count, tally in balance.tallies.items()
    }
    notes = *forecasts.tie_notes(state), spaced(forecasts.method(state, spread=False), forecasts.MARGINS)
    out.say(forecasts.verdict(balance), "", *_chart(out, balance, (balance.kind.name, ""), rows), "", *notes)


def _played(sweep: S) -> S:
    with closing(Workers()) as workers:
        return deque(play(workers, sweep), maxlen=1)[0]


def _chart(
    out: Output, sweep: Sweep, headings: tuple[Text, Text], rows: Mapping[int, tuple[Text, Text]]
) -> Iterator[str]:
    """Draw a row for each variant, whose figures stand between the two texts that `rows` has for it."""
    table: list[tuple[Text, ...]] = [(headings[0], forecasts.PARTY_WIN, "", forecasts.HERO_DOWN, headings[1])]
    for variant, (name, remark) in rows.items():
        tally = sweep.tallies[variant]
        wins, down = (forecasts.with_margin(tally, one) for one in (tally.wins[PARTY.id], tally.hero_down))
        table.append((name, wins, "▆" * round(_BAR * sweep.chance(variant)), down, remark))
    return out.columns(table)


def _tries(out: Output, forecast: Forecast) -> Iterator[Text]:
    lines = dict(enumerate((one.line for one in forecast.trial.tries), 1))
    rows = {variant: (line, forecasts.change(forecast, variant)) for variant, line in lines.items()}
    yield from _chart(out, forecast, ("", forecasts.CHANGE), {0: (forecasts.AS_IT_IS, ""), **rows})
    for variant, line in lines.items():
        if shifts := list(forecasts.shifts_in_use(forecast, variant)):
            yield from ("", line)
            yield from (spaced(" ", shift) for shift in shifts)
    yield ""
    yield msg("The fight as it is")


def _usages(out: Output, usages: usage.Usages) -> Iterator[Text]:
    tables = [[(name, *usage.COLUMNS), *usage.usage_rows(own)] for name, own in usages.items()]
    lines = out.columns(
        (spaced(" " * bool(index), title), *rest)
        for table in tables
        for index, (title, *rest) in enumerate(table)
    )
    for table, own in zip(tables, usages.values(), strict=True):
        yield from islice(lines, len(table))
        if never := usage.never_taken(own):
            yield spaced(" ", never)


def _with_party(state: State, call: Namespace, path: Path, folder: Folder) -> State:
    if call.party is None or (source_path := folder.existing(call.party, near=path)).samefile(path):
        return state
    source = SaveReader(source_path).history
    require_rules(state.system_id, source.header.rules, call.party)
    return with_party(state, call.party, departure(source.state, (), source.concealment.hidden))
