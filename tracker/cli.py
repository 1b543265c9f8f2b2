"""The `tracker` program. Each call imports only what it needs: Textual only for a full-screen one."""

import errno
import gc
import io
import os
import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

from rules.text import Refusal, msg
from tracker.collector import start_collecting
from tracker.console.arguments import parse_call, shared_options
from tracker.console.document import printed_to
from tracker.console.output import Output
from tracker.i18n import language_named, language_of_locale
from tracker.storage.folder import Folder
from tracker.storage.reader import audit_on_failure
from tracker.storage.settings import Settings, load_settings, settings_path

FULL_SCREEN = (None, "open", "demo", "replay", "watch")
_INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    out = Output(language_named(language_of_locale()))
    try:
        shared, words = shared_options(out.language).parse_known_args(sys.argv[1:] if argv is None else argv)
        options = vars(shared)
        # A mistake in the settings is told in the best language known without them.
        out = Output(language_named(options.get("lang") or out.language.code))
        settings = load_settings(settings_path(options.get("settings")))
        out = Output(language_named(options.get("lang") or settings.language or out.language.code))
        status = _start(words, Folder.chosen(options.get("saves")), settings, out)
        sys.stdout.flush()
    except Refusal as refusal:
        out.complain(refusal.reason)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if _has_reader_left(error):
            # Python flushes standard output once more as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        if os.environ.get("TRACKER_DEBUG"):
            raise
        out.complain(msg("The tracker has failed ({error}). Every step so far is saved.", error=repr(error)))
    else:
        return status
    return 1


def _has_reader_left(error: Exception) -> bool:
    """Whether this is a write to a pipe that nobody reads, which Windows calls an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)


def _start(words: list[str], folder: Folder, settings: Settings, out: Output) -> int:
    if words and words[0] not in FULL_SCREEN and not gc.isenabled():
        # The app does this itself, after its first frame.
        start_collecting()
    call = parse_call(words, out.language, folder)
    # Textual draws on standard error.
    has_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if call.call in FULL_SCREEN and not has_terminal:
        problem = msg("The full screen needs a terminal. In a script, use “tracker run” and “tracker show”.")
        raise Refusal(problem)
    with nullcontext() if getattr(call, "output", None) is None else printed_to(call.output):
        if "file" not in call:
            return _answer(call, None, folder, settings, out)
        if call.call == "report" and (campaign := _campaign_meant(folder, call.file)):
            from tracker.console.queries import print_campaign_report

            return print_campaign_report(out, campaign, call.gm)
        path = folder.locate(call.file) if call.call == "run" else folder.existing(call.file)
        with audit_on_failure(path):
            return _answer(call, path, folder, settings, out)


def _campaign_meant(folder: Folder, name: str) -> Folder | None:
    """Find a campaign by its name or its path. An encounter of that name goes first, unless a / ends it."""
    if os.path.isfile(folder.locate(name)):  # noqa: PTH113 (Path's own raises on a name that is too long)
        return None
    if Path(name).name == name.removesuffix("/") and (known := folder.known_campaign(Path(name).name)):
        return known
    elsewhere = Folder(Path(os.path.abspath(name)))  # noqa: PTH100
    return elsewhere if name and elsewhere.files() else None


def _answer(call: Namespace, path: Path | None, folder: Folder, settings: Settings, out: Output) -> int:
    if call.call in FULL_SCREEN:
        from tracker.ui.launch import launch

        return launch(call.call, path or getattr(call, "rules", None), folder, settings, out.language)
    if call.call == "run" and path:
        from tracker.console.script import run, session_for

        session = session_for(folder, call.file, path, call.rules, call.party, call.seed, out.language)
        return run(session, call.json, call.keep_going)
    from tracker.console import queries

    if call.call == "book":
        queries.print_book(out, folder, call.source)
    elif path is None:
        queries.commands(out, call.rules)
    elif call.call == "show":
        queries.show(out, path, call.at, call.json)
    elif call.call == "log":
        queries.log(out, path)
    elif call.call == "report":
        queries.print_report(out, path, call.gm)
    elif call.call in ("forecast", "balance"):
        from tracker.console.forecast import print_balance, print_forecast

        (print_forecast if call.call == "forecast" else print_balance)(out, call, path, folder)
    elif call.call == "sheet":
        from tracker.console.sheet import print_sheets

        print_sheets(out, call, path)
    elif call.call == "serve":
        from tracker.console.serve import serve

        serve(out, call, path, folder)
    else:
        queries.recover(out, path)
    return 0
