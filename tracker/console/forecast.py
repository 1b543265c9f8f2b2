"""`tracker forecast` and `tracker balance`."""

from argparse import Namespace
from collections import deque
from contextlib import closing
from pathlib import Path

from rules import limits
from rules.core.analysis.balance import Balance, require_balance
from rules.core.analysis.forecast import require_forecast
from rules.core.analysis.what_if import copies_named, with_party
from rules.core.commands.party import departure
from rules.core.model.combatant import PARTY
from rules.core.model.state import State
from rules.text import Text, msg, spaced
from tracker.console.output import Output
from tracker.present import forecasts
from tracker.session.context import require_rules
from tracker.session.forecast_pool import Workers
from tracker.session.forecaster import DEFAULT_FIGHTS, Forecaster, Trial
from tracker.storage.folder import Folder
from tracker.storage.lines import to_json
from tracker.storage.reader import SaveReader

_BAR = 20


def print_forecast(out: Output, call: Namespace, path: Path, folder: Folder) -> None:
    state, spread = _state(call, path, folder), call.foes == "spread"
    require_forecast(state)
    fights = call.fights or (limits.FIGHTS if call.margin else DEFAULT_FIGHTS)
    with closing(Workers()) as workers:
        forecaster = Forecaster(workers, Trial(state, call.seed or 0, spread))
        tally = deque(forecaster.forecast(fights, (call.margin or 0) / 100), maxlen=1)[0]
    if call.json:
        print(to_json(forecasts.forecast_json(state, tally)))
        return
    leading = (*forecasts.outcome_rows(state, tally), *forecasts.danger_rows(state, tally))
    out.say(
        *out.columns((name, told) for name, _, told in leading),
        forecasts.length(tally),
        *forecasts.tie_notes(state),
        "",
        forecasts.DOWN_HEADING,
        *out.columns((name, told) for name, _, told in forecasts.down_rows(state, tally)),
        "",
        msg("Played: {fights}.", fights=forecasts.fights_played(tally)),
        forecasts.method(state, spread=spread),
    )


def print_balance(out: Output, call: Namespace, path: Path, folder: Folder) -> None:
    state = _state(call, path, folder)
    require_balance(state)
    copies = copies_named(state, call.who)
    with closing(Workers()) as workers:
        forecaster = Forecaster(workers, Trial(state, call.seed or 0, copies=copies))
        balance = deque(forecaster.balance(Balance(call.win / 100, len(copies.members))), maxlen=1)[0]
    if call.json:
        print(to_json(forecasts.balance_json(balance)))
        return
    rows: list[tuple[Text, ...]] = [(copies.name, msg("{side} win", side=PARTY), "", forecasts.HERO_DOWN, "")]
    for count, tally in balance.tallies.items():
        wins, down = (forecasts.with_margin(tally, one) for one in (tally.wins[PARTY.id], tally.hero_down))
        bar, mark = "▆" * round(_BAR * balance.chance(count)), "◂" if count == balance.count else ""
        rows.append((spaced(f"×{count}", mark), wins, bar, down, forecasts.fights_played(tally)))
    notes = *forecasts.tie_notes(state), forecasts.method(state, spread=False)
    out.say(forecasts.verdict(balance, copies.name), "", *out.columns(rows), "", *notes)


def _state(call: Namespace, path: Path, folder: Folder) -> State:
    state = SaveReader(path).history.state
    if call.party is None or (source_path := folder.existing(call.party, near=path)).samefile(path):
        return state
    source = SaveReader(source_path).history
    require_rules(state.system_id, source.header.rules, call.party)
    return with_party(state, call.party, departure(source.state, (), source.concealment.hidden))
