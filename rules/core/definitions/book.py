"""Reading a book: a text of `define` and `rule` lines."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce

from attrs import evolve, frozen

from rules import limits
from rules.core.definitions.defining import (
    DEFINE,
    FOR,
    KIND,
    LINE,
    NAME,
    RULE,
    RULE_NAME,
    RULE_VALUE,
    UNDEFINE,
    defined_by,
    kind_of,
    on_line,
    rows_of_a_book,
    undefined_by,
)
from rules.core.model.command import Command
from rules.core.model.definitions import CONDITION_KIND, TYPE_KIND, Definition, Definitions
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.system import System
from rules.core.syntax.binder import bind, check_together, verb_in
from rules.core.syntax.param import Scope
from rules.core.syntax.suggestions import by_spelling, with_advice
from rules.core.syntax.tokens import tokenize
from rules.text import Refusal, Word, fold, msg

EXTENDS = Word("extends", "основа", ("расширяет",))
USUAL_BASE = "plain"
_MOST_LINES_SEARCHED = 50
# What word processors make of quotes, of a minus, and of spaces.
_TYPOGRAPHY = str.maketrans({**dict.fromkeys("–—", "-"), "\xa0": " ", "\ufeff": ""})
_QUOTES = "“”„«»"
_PIECE = re.compile(
    f'(?P<exact>"[^"]*")|["{_QUOTES}](?P<quoted>[^"{_QUOTES}]*)["{_QUOTES}]|(?P<comment>#.*)|.'
)
_FIRST_WORDS = by_spelling([DEFINE, RULE, UNDEFINE])
_SPECIAL = re.compile(f"[#{_QUOTES}–—\xa0\ufeff]")
# The number of each line of the file that makes up one command, and what it says.
_Lines = list[tuple[int, str]]


@frozen
class Book:
    extends: str
    # Its `define` and `rule` commands, each with the number of its line.
    commands: tuple[Command, ...]

    def definitions(self, before: Definitions) -> Definitions:
        return reduce(_after, self.commands, before)

    @property
    def rules(self) -> Mapping[str, int | str]:
        return {RULE_NAME.of(one): RULE_VALUE.of(one) for one in self.commands if one.verb == RULE.id}


def key_of(command: Command, definitions: Definitions) -> str:
    """Give the key of the definition, or the id of the house rule, that a line of a book is about."""
    if command.verb == UNDEFINE.id:
        return (undefined_by(command, definitions) or Definition(KIND.of(command), NAME.of(command))).key
    return RULE_NAME.of(command) if command.verb == RULE.id else defined_by(command, definitions).key


def _after(definitions: Definitions, command: Command) -> Definitions:
    if command.verb == UNDEFINE.id and (gone := undefined_by(command, definitions)):
        return definitions.without(gone)
    return definitions.with_one(defined_by(command, definitions)) if kind_of(command) else definitions


def as_in_a_book(line: str) -> str:
    """Put quotes around the letters of a command that a book would read as a comment or as typography."""
    pieces = line.split('"')
    pieces[::2] = (re.sub(f"{_SPECIAL.pattern}+", r'"\g<0>"', piece) for piece in pieces[::2])
    return '"'.join(pieces)


def read_book(text: str, system_named: Callable[[str], System]) -> Book:
    """Read a book's text as commands. `system_named` gives the system that it extends, or refuses."""
    groups, extends, number = list(_grouped_lines(text)), USUAL_BASE, 1
    made = sum(_FIRST_WORDS.get(_first_word(lines[0][1])) is DEFINE for lines in groups)
    limits.check_definitions(max(made, len(groups) - made))
    if groups and _first_word(groups[0][0][1]) in EXTENDS.spellings:
        number, words = groups[0][0][0], _joined(groups.pop(0)).split()
        extends = fold(" ".join(words[1:]).strip('"'))
    try:
        system = system_named(extends)
    except Refusal as refusal:
        raise on_line(number, refusal) from None
    rows = {row.word: row for row in rows_of_a_book(system.house_rules, system.defining_rows)}
    state, commands = State(system.id, {}, definitions=system.book), []
    for lines in groups:
        try:
            commands.append(command := _read_line(state, rows, _joined(lines)).with_args({LINE: lines[0][0]}))
        except Refusal as refusal:
            raise on_line(_line_of(refusal, state, rows, lines), refusal) from None
        # Their labels are open, so a slip from one that is known so far is caught as it is read.
        if command.verb == UNDEFINE.id or kind_of(command) in (CONDITION_KIND.id, TYPE_KIND.id):
            state = evolve(state, definitions=_after(state.definitions, command))
    return Book(system.id, tuple(commands))


def _grouped_lines(text: str) -> Iterator[_Lines]:
    """Group lines by command. An indented line continues the one above, unless it begins a command."""
    group: _Lines = []
    for number, line in enumerate(re.split(r"\r*\n|[\r\v\x85\u2028\u2029]", text), 1):
        if not (said := _plain(line[: limits.LINE_LENGTH + 1]).strip()):
            continue
        if group and (not line[0].isspace() or _first_word(said) in _FIRST_WORDS):
            yield group
            group = []
        group.append((number, said))
    if group:
        yield group


def _plain(line: str) -> str:
    """Take away a line's comment and its typography. What is in straight quotes stays as it is."""

    def plain(found: re.Match[str]) -> str:
        if found["exact"] or found["comment"]:
            return found["exact"] or ""
        piece = (
            '"' if found[0] in _QUOTES else found[0] if found["quoted"] is None else f'"{found["quoted"]}"'
        )
        return piece.translate(_TYPOGRAPHY)

    return _PIECE.sub(plain, line) if _SPECIAL.search(line) else line


def _first_word(line: str) -> str:
    return fold(line.split()[0])


def _joined(lines: Sequence[tuple[int, str]]) -> str:
    return " ".join(said for _, said in lines)


def _line_of(mistake: Refusal, state: State, rows: Mapping[Word, Action], lines: _Lines) -> int:
    """Find which line of a command has a mistake: the first that, with those above it, gives the same one."""
    for count in range(1, min(len(lines), _MOST_LINES_SEARCHED) + 1):
        try:
            _read_line(state, rows, _joined(lines[:count]))
        except Refusal as refusal:
            if repr(refusal.reason) == repr(mistake.reason):
                return lines[count - 1][0]
    return lines[0][0]


def _read_line(state: State, rows: Mapping[Word, Action], line: str) -> Command:
    limits.check_line(line)
    tokens, verbs = tokenize(line), by_spelling(rows)
    verb, length = verb_in(verbs, tokens)
    if verb is None:
        if _first_word(line) in EXTENDS.spellings:
            raise Refusal(msg("“{word}” can only be a book's first line.", word=EXTENDS))
        typed = " ".join(token.typed for token in tokens[:2])
        problem = msg("A book has only “define” and “rule” lines, and “{typed}” is neither.", typed=typed)
        raise Refusal(with_advice(problem, typed, verbs, msg("Indent a line that continues the one above.")))
    row = rows[verb]
    bound, args = bind(state, row, line, tokens[length:]), dict[str, object]()
    if FOR.id in bound:
        raise Refusal(msg("A book's actions are everyone's, so it takes no for=."))
    for param in row.params:
        if param.id in bound:
            args[param.id] = param.settled(args).parse(bound[param.id], Scope(state, args=args))
    check_together(row, bound)
    return row.command(args)
