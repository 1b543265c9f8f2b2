"""The program's calls and options."""

import gettext
import os
import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rules import limits
from rules.core.syntax.suggestions import not_among
from rules.registry import SYSTEM_IDS
from rules.text import Message, Refusal, Text, listing, msg
from tracker.i18n import DOMAIN, LANGUAGES, LOCALE_FOLDER, Language
from tracker.storage.folder import Folder

# argparse looks its own words up through gettext, so the catalog has to hold them.
ARGPARSE_WORDS = (
    msg("usage: "),
    msg("options"),
    msg("positional arguments"),
    msg("show this help message and exit"),
    msg("%(prog)s: error: %(message)s\n"),
    msg("argument %(argument_name)s: %(message)s"),
    msg("expected one argument"),
    msg("the following arguments are required: %s"),
)

CALLS = {
    "open": msg("open an encounter, full screen"),
    "demo": msg("open a copy of an example fight"),
    "run": msg("apply commands from standard input, one a line"),
    "show": msg("print the state"),
    "log": msg("print the steps, with their rolls explained"),
    "replay": msg("step through an encounter, read-only"),
    "watch": msg("the players' screen: follow a fight live"),
    "report": msg("print the after-action report, as Markdown"),
    "forecast": msg("play the fight out many times"),
    "balance": msg("find how many of a foe the party can face"),
    "sheet": msg("print whole sheets to hand to players"),
    "book": msg("print an encounter's rules, or a system's own, as a book"),
    "serve": msg("the players' pages, read-only, beside a fight that is played elsewhere"),
    "recover": msg("copy what is sound in a damaged save to a new file"),
    "commands": msg("list the command language"),
}
PRINT_A_DOCUMENT = ("show", "log", "report", "forecast", "balance", "sheet", "book", "commands")
_FILE = msg("FILE")
Reader = Callable[[str], object]


class _Parser(ArgumentParser):
    """An argument parser whose texts are messages, and whose readers of values may raise `Refusal`."""

    def __init__(self, language: Language, **settings: Any) -> None:
        self._language = language
        # The options that were added, among which one is suggested for a misspelt one.
        self.options: list[str] = []
        super().__init__(allow_abbrev=False, **settings)

    def switch(self, option: str, hint: Message) -> None:
        self.add_argument(option, action="store_true", help=self._language.tr(hint))
        self.options.append(option)

    def value(self, name: str, metavar: Text, hint: Text, read: Reader = str, **more: Any) -> None:
        tr = self._language.tr

        def checked(typed: str) -> object:
            try:
                return read(typed)
            except Refusal as refusal:
                raise ArgumentTypeError(tr(refusal.reason)) from None

        self.add_argument(name, metavar=tr(metavar), type=checked, help=tr(hint) or None, **more)
        if name.startswith("--"):
            self.options.append(name)


def shared_options(language: Language) -> _Parser:
    """Make the parser of the options that any call takes, before its name or after."""
    parser = _Parser(language, prog="tracker", add_help=False, argument_default=SUPPRESS)
    parser.value("--saves", msg("DIR"), msg("the saves folder"))
    parser.value("--lang", "|".join(LANGUAGES), msg("the language"), partial(_one_of, LANGUAGES))
    parser.value("--settings", _FILE, msg("the settings file"))
    return parser


def parse_call(words: list[str], language: Language, folder: Folder) -> Namespace:
    """Parse the arguments that are left once the shared options have been taken out."""
    gettext.bindtextdomain(DOMAIN, LOCALE_FOLDER)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = language.code
    tr, shared = language.tr, shared_options(language)
    about = msg("A tracker for tabletop fights. With no call, it opens the home screen.")
    parser = _Parser(language, prog="tracker", description=tr(about), parents=[shared])
    calls = parser.add_subparsers(dest="call", metavar=tr(msg("CALL")), title=tr(msg("calls")))
    if words and words[0] in CALLS:
        call = calls.add_parser(
            words[0], language=language, description=tr(CALLS[words[0]]), parents=[shared]
        )
        _add_arguments(words[0], call, folder)
        options = call.options
    else:
        options = ["--help"]
        if words and not words[0].startswith("-"):
            parser.error(tr(not_among(words[0], list(CALLS), msg("There is no call “{typed}”."))))
        for name, summary in CALLS.items():
            calls.add_parser(name, language=language, help=tr(summary))
    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        problem = msg("“{typed}” is not an option of this call.")
        parser.error(tr(not_among(unknown[0], options + shared.options, problem)))
    return arguments


def _add_arguments(name: str, parser: _Parser, folder: Folder) -> None:
    switch, value = parser.switch, parser.value
    systems, seed = "|".join(SYSTEM_IDS), partial(_number, -(2**63), 2**63)
    if name in ("demo", "commands"):
        offered = _examples() if name == "demo" else SYSTEM_IDS
        value("rules", "|".join(offered), "", partial(_one_of, offered), nargs="?", default=offered[0])
    elif name == "book":
        value("source", listing([_FILE, systems], "|"), msg("an encounter, or a system to start a book from"))
    else:
        value("file", _FILE, msg("a path, or an encounter's name in the saves folder"))
    if name in ("balance", "sheet"):
        value("who", msg("WHO"), msg("a name, as in a command"))
    if name in ("run", "show", "forecast", "balance"):
        switch("--json", msg("print JSON"))
    if name == "run":
        hint = msg("create the encounter under these rules if it is missing")
        value("--rules", listing([systems, msg("BOOK")], "|"), hint, partial(_system_or_book, folder))
        value("--from", _FILE, msg("create it with the party of another"), dest="party")
        value("--seed", "N", msg("the seed of a new encounter's dice"), seed)
        switch("--keep-going", msg("go on after a refusal"))
    elif name == "show":
        value("--at", msg("STEP"), msg("the state after this step"), partial(_number, 0, 2**63))
    elif name == "report":
        switch("--gm", msg("include notes and hidden combatants"))
    elif name == "forecast":
        value("--fights", "N", msg("how many fights to play"), partial(_number, 1, limits.FIGHTS))
        hint = msg("whether foes all go for the weakest")
        value("--foes", "focus|spread", hint, partial(_one_of, ("focus", "spread")))
        hint = msg("also play it after these commands, parted by ;. {{a,b}} or {{1..6}} tries each value")
        value("--try", msg("COMMANDS"), hint, action="append", default=[], dest="tries")
        value("--margin", "P", msg("stop once the chances are within P points"), _percent)
    elif name == "balance":
        value("--win", "P", msg("the least chance to win, in percent"), _percent, required=True)
    elif name == "sheet":
        switch("--html", msg("print one page for a browser, in place of Markdown"))
    elif name == "serve":
        value("--host", "H", msg("the address to listen on; this machine alone unless told"))
        value("--port", "N", msg("the port; 0 takes a free one"), partial(_number, 0, 65535))
    if name in ("forecast", "balance"):
        value("--party", _FILE, msg("use the party of that encounter, as it stands"))
        value("--seed", "N", msg("the seed of the fights' dice"), seed)
    if name in PRINT_A_DOCUMENT:
        value("--output", _FILE, msg("write it to this file, as UTF-8"))


def _examples() -> Sequence[str]:
    from tracker.session.examples import example_ids  # Only `demo` waits for it.

    return example_ids()


def _system_or_book(folder: Folder, typed: str) -> str | Path:
    from tracker.storage.books import find_book  # Only `run --rules` waits for it.

    return typed.lower() if typed.lower() in SYSTEM_IDS else find_book(folder, typed)


def _one_of(options: Sequence[str], typed: str) -> str:
    if typed.lower() not in options:
        raise Refusal(not_among(typed, options))
    return typed.lower()


def _number(low: int, high: int, typed: str) -> int:
    if typed.removeprefix("-").isdecimal() and len(typed) < 30 and low <= int(typed) <= high:
        return int(typed)
    problem = msg("“{typed}” is not a whole number from {low} to {high}.")
    raise Refusal(problem.fill(typed=typed, low=str(low), high=str(high)))


def _percent(typed: str) -> float:
    found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,3})?)%?", typed)
    if found and 0 < (value := float(found[1].replace(",", "."))) <= 100:
        return value
    raise Refusal(msg("“{typed}” is not a percentage above 0, up to 100.", typed=typed))
