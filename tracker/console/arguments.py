"""The program's calls and options."""

import gettext
import os
import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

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
_WITHOUT_A_FILE = ("demo", "commands")


def shared_options(language: Language) -> ArgumentParser:
    """Make the parser of the options that any call takes, before its name or after."""
    parser = ArgumentParser("tracker", add_help=False, allow_abbrev=False, argument_default=SUPPRESS)
    parser.add_argument("--saves", metavar=language.tr(msg("DIR")), help=language.tr(msg("the saves folder")))
    parser.add_argument(
        "--lang",
        type=_one_of(language, LANGUAGES),
        metavar="|".join(LANGUAGES),
        help=language.tr(msg("the language")),
    )
    parser.add_argument("--settings", metavar=language.tr(_FILE), help=language.tr(msg("the settings file")))
    return parser


def parse_call(words: list[str], language: Language, folder: Folder) -> Namespace:
    """Parse the arguments that are left once the shared options have been taken out."""
    gettext.bindtextdomain(DOMAIN, LOCALE_FOLDER)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = language.code
    about = msg("A tracker for tabletop fights. With no call, it opens the home screen.")
    parser = ArgumentParser(
        "tracker", description=language.tr(about), parents=[shared_options(language)], allow_abbrev=False
    )
    calls = parser.add_subparsers(
        dest="call", metavar=language.tr(msg("CALL")), title=language.tr(msg("calls"))
    )
    for name, summary in CALLS.items():
        if words[:1] == [name]:
            call = calls.add_parser(
                name, description=language.tr(summary), parents=[shared_options(language)], allow_abbrev=False
            )
            options = _add_arguments(name, call, language, folder)
            break
    else:
        options = ["--help"]
        if words and not words[0].startswith("-"):
            parser.error(language.tr(not_among(words[0], list(CALLS), msg("There is no call “{typed}”."))))
        for name, summary in CALLS.items():
            calls.add_parser(name, help=language.tr(summary))
    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        options += ["--saves", "--lang", "--settings"]
        problem = not_among(unknown[0], options, msg("“{typed}” is not an option of this call."))
        parser.error(language.tr(problem))
    return arguments


def _add_arguments(name: str, parser: ArgumentParser, language: Language, folder: Folder) -> list[str]:
    added = []

    def switch(option: str, hint: Message) -> None:
        parser.add_argument(option, action="store_true", help=language.tr(hint))
        added.append(option)

    def value(
        option: str, metavar: Text, kind: Callable[[str], object], hint: Message, *, required: bool = False
    ) -> None:
        parser.add_argument(
            option, metavar=language.tr(metavar), type=kind, required=required, help=language.tr(hint)
        )
        added.append(option)

    systems, seed = "|".join(SYSTEM_IDS), _number(language, -(2**63), 2**63)
    if name in _WITHOUT_A_FILE:
        offered = _examples() if name == "demo" else SYSTEM_IDS
        parser.add_argument(
            "rules", nargs="?", default=offered[0], metavar="|".join(offered), type=_one_of(language, offered)
        )
    elif name == "book":
        hint = msg("an encounter, or a system to start a book from")
        parser.add_argument("source", metavar=f"{language.tr(_FILE)}|{systems}", help=language.tr(hint))
    else:
        parser.add_argument(
            "file",
            metavar=language.tr(_FILE),
            help=language.tr(msg("a path, or an encounter's name in the saves folder")),
        )
    if name in ("balance", "sheet"):
        parser.add_argument(
            "who", metavar=language.tr(msg("WHO")), help=language.tr(msg("a name, as in a command"))
        )
    if name in ("run", "show", "forecast", "balance"):
        switch("--json", msg("print JSON"))
    if name == "run":
        value(
            "--rules",
            listing([systems, msg("BOOK")], "|"),
            _system_or_book(language, folder),
            msg("create the encounter under these rules if it is missing"),
        )
        value("--from", _FILE, str, msg("create it with the party of another"))
        value("--seed", "N", seed, msg("the seed of a new encounter's dice"))
        switch("--keep-going", msg("go on after a refusal"))
    elif name == "show":
        value("--at", msg("STEP"), _number(language, 0, 2**63), msg("the state after this step"))
    elif name == "report":
        switch("--gm", msg("include notes and hidden combatants"))
    elif name == "forecast":
        value("--fights", "N", _number(language, 1, limits.FIGHTS), msg("how many fights to play"))
        value(
            "--foes",
            "focus|spread",
            _one_of(language, ("focus", "spread")),
            msg("whether foes all go for the weakest"),
        )
        hint = msg("also play it after these commands, parted by ;. {{a,b}} or {{1..6}} tries each value")
        metavar = language.tr(msg("COMMANDS"))
        parser.add_argument(
            "--try", action="append", default=[], dest="tries", metavar=metavar, help=language.tr(hint)
        )
        added.append("--try")
        value("--margin", "P", _percent(language), msg("stop once the chances are within P points"))
    elif name == "balance":
        value("--win", "P", _percent(language), msg("the least chance to win, in percent"), required=True)
    elif name == "sheet":
        switch("--html", msg("print one page for a browser, in place of Markdown"))
    elif name == "serve":
        value("--host", "H", str, msg("the address to listen on; this machine alone unless told"))
        value("--port", "N", _number(language, 0, 65535), msg("the port; 0 takes a free one"))
    if name in ("forecast", "balance"):
        value("--party", _FILE, str, msg("use the party of that encounter, as it stands"))
        value("--seed", "N", seed, msg("the seed of the fights' dice"))
    if name in PRINT_A_DOCUMENT:
        value("--output", _FILE, str, msg("write it to this file, as UTF-8"))
    return added


def _examples() -> Sequence[str]:
    from tracker.session.examples import example_ids  # --help does without the rules.

    return example_ids()


def _one_of(language: Language, options: Sequence[str]) -> Callable[[str], str]:
    def check(typed: str) -> str:
        if typed.lower() not in options:
            raise ArgumentTypeError(language.tr(not_among(typed, options)))
        return typed.lower()

    return check


def _system_or_book(language: Language, folder: Folder) -> Callable[[str], str | Path]:
    def find(typed: str) -> str | Path:
        from tracker.storage.books import find_book  # --help does without the rules.

        try:
            return typed.lower() if typed.lower() in SYSTEM_IDS else find_book(folder, typed)
        except Refusal as refusal:
            raise ArgumentTypeError(language.tr(refusal.reason)) from None

    return find


def _number(language: Language, low: int, high: int) -> Callable[[str], int]:
    def check(typed: str) -> int:
        if typed.removeprefix("-").isdecimal() and len(typed) < 30 and low <= int(typed) <= high:
            return int(typed)
        problem = msg(
            "“{typed}” is not a whole number from {low} to {high}.", typed=typed, low=str(low), high=str(high)
        )
        raise ArgumentTypeError(language.tr(problem))

    return check


def _percent(language: Language) -> Callable[[str], float]:
    def check(typed: str) -> float:
        found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,3})?)%?", typed)
        if found and 0 < (value := float(found[1].replace(",", "."))) <= 100:
            return value
        raise ArgumentTypeError(
            language.tr(msg("“{typed}” is not a percentage above 0, up to 100.", typed=typed))
        )

    return check
