"""`tracker forecast` and `tracker balance`."""

from argparse import Namespace
from collections import deque
from pathlib import Path

from rules.core.protocol.system import system_of
from rules.text import spaced
from tracker.console.output import Output
from tracker.present import forecasts
from tracker.storage.folder import Folder
from tracker.storage.lines import to_json
from tracker.storage.reader import SaveReader


def print_forecast(out: Output, call: Namespace, path: Path, folder: Folder) -> None:
    fights, seed, as_json = call.fights, call.seed or 0, call.json
    from tracker.session.forecast_pool import DEFAULT_FIGHTS, forecast  # multiprocessing is slow to import.

    state = SaveReader(path).history.state
    tally = deque(forecast(state, fights or DEFAULT_FIGHTS, seed), maxlen=1)[0]
    if as_json:
        print(to_json(forecasts.forecast_json(state, tally)))
        return
    outcomes = out.columns((name, told) for name, _, told in forecasts.outcome_rows(state, tally))
    downs = out.columns((name, told) for name, _, told in forecasts.down_rows(state, tally))
    notes = spaced(system_of(state).tactic_notes, forecasts.METHOD)
    out.say(forecasts.length(tally), *outcomes, "", forecasts.DOWN_HEADING, *downs, "", notes)


def print_balance(out: Output, call: Namespace, path: Path, folder: Folder) -> None:
    out.say(call.who)
