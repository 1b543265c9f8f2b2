"""`tracker book`: an encounter's rules, or a system's own, as a book."""

from rules.registry import SYSTEM_IDS, load_system
from tracker.i18n import Language
from tracker.language.book_writer import book_text_of
from tracker.storage.folder import Folder
from tracker.storage.reader import SaveReader, audit_on_failure


def print_book(folder: Folder, source: str, language: Language) -> None:
    """An encounter that has a system's name is reached by its file's name, with the ending."""
    if source.lower() in SYSTEM_IDS:
        print(book_text_of(load_system(source.lower()).new_state(), language), end="")
        return
    with audit_on_failure(path := folder.existing(source)):
        print(book_text_of(SaveReader(path).history.state, language), end="")
