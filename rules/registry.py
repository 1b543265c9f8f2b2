"""The systems there are. Each is a book in `rules/books`, which extends a package of Python."""

from functools import cache
from importlib import import_module
from pkgutil import get_data

from attrs import evolve

from rules.core.definitions.assembly import assemble
from rules.core.definitions.book import read_book
from rules.core.model.definitions import NO_DEFINITIONS, Definitions
from rules.core.protocol.system import System, assembled
from rules.text import Word

SYSTEM_IDS = ("tempo", "pentad", "plain", "d20")


def load_system(system_id: str) -> System:
    """The system as its own book has it."""
    if system_id not in SYSTEM_IDS:
        raise KeyError(system_id)
    base = _with_its_book(system_id)
    return assembled(system_id, base.book, NO_DEFINITIONS, base.new_state().rules.get("unit"))


def book_text(system_id: str) -> str:
    return (get_data("rules", f"books/{system_id}.txt") or b"").decode()


@cache
def title_and_summary(system_id: str) -> tuple[Word, Word]:
    """Read the comment `# Title: what it is` that opens a book, in English and then in Russian."""
    heading = book_text(system_id).splitlines()[:2]
    titles, summaries = zip(*(line.removeprefix("# ").split(": ", 1) for line in heading), strict=True)
    return Word(*titles), Word(*summaries)


def build_system(system_id: str, definitions: Definitions, own_actions: Definitions, unit: object) -> System:
    """`assembled` keeps what this makes."""
    return assemble(_with_its_book(system_id), definitions, own_actions, unit)


@cache
def _with_its_book(system_id: str) -> System:
    """A book that extends its own name stands on the package of that name, which is imported only then."""

    def base_named(name: str) -> System:
        base: System = import_module(f"rules.{name}").BASE if name == system_id else _with_its_book(name)
        return base

    book = read_book(book_text(system_id), base_named)
    base, defaults, (title, _) = base_named(book.extends), book.rules, title_and_summary(system_id)
    rules = {
        name: evolve(rule, default=defaults.get(name, rule.default))
        for name, rule in base.house_rules.items()
    }
    return evolve(base, id=system_id, title=title, house_rules=rules, book=book.definitions(base.book))
