"""Books of rules as files: finding one, starting from it, and keeping an encounter's rules as one."""

import os
from functools import partial
from pathlib import Path
from unicodedata import normalize

from attrs import evolve

from rules import limits
from rules.core.definitions.book import Book, key_of, read_book
from rules.core.definitions.defining import BOOK
from rules.core.engine.decide import decide
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import System
from rules.core.syntax.suggestions import ambiguous, not_among, with_advice
from rules.dice.roller import DiceRoller
from rules.registry import SYSTEM_IDS, load_system
from rules.text import Refusal, fold, msg
from tracker.i18n import Language
from tracker.language.book_writer import book_text_of, with_usual_rules
from tracker.storage.decoding import decode
from tracker.storage.files import (
    explained,
    free_names,
    located,
    read_bytes,
    safe_stem,
    typed_path,
    write_whole,
)
from tracker.storage.folder import Folder

_ENDING = ".txt"
# How .rtf, .docx and .odt, .doc and .pdf files begin.
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")


def books_in(folder: Folder) -> list[Path]:
    """List the books that are kept in a saves folder, by name."""
    # Word keeps a ~$NAME beside an open file, and macOS a ._NAME beside a copied one.
    found = (one for one in folder.books.glob("*") if fold(one.suffix) == _ENDING and one.name[0] not in ".~")
    return sorted(filter(Path.is_file, found), key=lambda one: fold(one.stem))


def find_book(folder: Folder, typed: str) -> Path:
    """Find a book by its path, or by its name among those that are kept."""
    path, kept = typed_path(typed), books_in(folder)
    if os.path.isfile(path) or path.name != typed:  # noqa: PTH113 (Path's own raises on a long name)
        return path
    name = fold(normalize("NFC", typed)).removesuffix(_ENDING)
    found = [one for one in kept if fold(normalize("NFC", one.stem)) == name]
    found = found or [one for one in kept if fold(one.stem) == fold(safe_stem(name)) and name.strip(".")]
    if len(found) > 1:
        raise ambiguous(typed, (one.name for one in found))
    if not found:
        problem = msg("There is no book of rules “{name}”.", name=typed)
        advice = msg("Give its path, or put it in {folder}.", folder=str(folder.books))
        raise Refusal(with_advice(problem, typed, [*SYSTEM_IDS, *(one.stem for one in kept)], advice))
    return found[0]


def read_book_file(path: Path, language: Language, system_id: str | None = None) -> Book:
    """Read a book from a file. With `system_id`, one that extends another system is refused."""
    data = read_bytes(path)
    with located(path):
        if len(data) > limits.BOOK_BYTES:
            raise Refusal(msg("A book can have at most {limit} bytes.", limit=limits.BOOK_BYTES))
        if data.startswith(_DOCUMENTS):
            raise Refusal(msg("This is a word processor's document. Save the book as plain text (.txt)."))
        book = read_book(decode(data, language.code).text, partial(_system_named, system_id))
        if not book.commands:
            raise Refusal(msg("There are no rules in it."))
    return evolve(book, commands=with_usual_rules(load_system(book.extends), book.commands))


def read_book_for(state: State, path: Path, language: Language) -> tuple[Command, ...]:
    """Read the commands of a book that is to be applied to this encounter."""
    return read_book_file(path, language, state.system_id).commands


def state_from_book(path: Path, language: Language) -> State:
    """Make the state in which an encounter under this book begins."""
    book = read_book_file(path, language)
    with located(path):
        return _founded_on(load_system(book.extends).new_state(), path, book.commands)


def party_under_book(state: State, path: Path, language: Language) -> State:
    """Put a party's encounter under a book, except for the rules that were changed on the party's way."""
    commands = read_book_for(state, path, language)
    kept = tuple(one for one in commands if not state.rule_changes.get(key_of(one, state.definitions)))
    with located(path):
        return _founded_on(state, path, kept)


def keep_book(folder: Folder, name: str, state: State, language: Language) -> Path:
    """Write an encounter's rules as a book among those that are kept. It never replaces another."""
    if not any(map(str.isalnum, name)):
        raise Refusal(msg("A book's name needs a letter or a digit."))
    stem = safe_stem(name.strip().removesuffix(_ENDING))
    # `--rules tempo` means the system.
    path = next(one for one in free_names(folder.books, stem, _ENDING) if fold(one.stem) not in SYSTEM_IDS)
    with explained(path):
        folder.books.mkdir(parents=True, exist_ok=True)
        write_whole(path, book_text_of(state, language).replace("\n", os.linesep).encode("utf-8", "replace"))
    return path


def _founded_on(state: State, path: Path, commands: tuple[Command, ...]) -> State:
    """Apply a book as what the rules always were, so that none of it counts as changed at the table."""
    name = normalize("NFC", path.stem)[: limits.NAME_LENGTH]
    after = decide(state, Command(BOOK.id, parts=commands), DiceRoller(seed=0)).state
    return evolve(after, own_rules=state.own_rules, rule_changes=state.rule_changes, book_name=name)


def _system_named(wanted: str | None, name: str) -> System:
    if name not in SYSTEM_IDS:
        raise Refusal(not_among(name, SYSTEM_IDS))
    if wanted and name != wanted:
        problem = msg("That book extends {other}, and this encounter is {own}.", other=name, own=wanted)
        raise Refusal(problem, advice=msg("A book for these rules begins with “extends {own}”.", own=wanted))
    return load_system(name)
