"""Books of rules as files."""

from pathlib import Path

from rules import limits
from rules.core.definitions.book import Book, read_book
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import System
from rules.core.syntax.suggestions import not_among
from rules.registry import SYSTEM_IDS, load_system
from rules.text import Refusal, msg
from tracker.i18n import Language
from tracker.storage.decoding import decode
from tracker.storage.files import located, read_bytes
from tracker.storage.folder import Folder


def _system_named(name: str) -> System:
    if name not in SYSTEM_IDS:
        raise Refusal(not_among(name, SYSTEM_IDS))
    return load_system(name)


def read_book_file(path: Path, language: Language) -> Book:
    data = read_bytes(path)
    with located(path):
        if len(data) > limits.BOOK_BYTES:
            raise Refusal(msg("A book can have at most {limit} bytes.", limit=limits.BOOK_BYTES))
        return read_book(decode(data, language.code).text, _system_named)


def read_book_for(state: State, typed: str, folder: Folder, language: Language) -> tuple[Command, ...]:
    """The commands of a book that is to be applied to this encounter."""
    book = read_book_file(Path(typed), language)
    if book.extends != state.system_id:
        problem = msg("That book extends {other}, and this encounter is {own}.")
        raise Refusal(problem.fill(other=book.extends, own=state.system_id))
    return book.commands
