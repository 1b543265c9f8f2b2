"""Reading a book: a text of `define` and `rule` lines."""

import re
from collections.abc import Callable, Iterator, Mapping

from attrs import evolve, frozen

from rules import limits
from rules.core.definitions.defining import (
    DEFINE,
    FOR,
    LINE,
    RULE,
    RULE_NAME,
    RULE_VALUE,
    definition_in,
    kind_of,
    on_line,
    rows_of_a_book,
)
from rules.core.model.command import Command
from rules.core.model.definitions import CONDITION_KIND, TYPE_KIND, Definitions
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
# What word processors make of quotes, of a minus, and of spaces.
_TYPOGRAPHY = str.maketrans({**dict.fromkeys("“”„«»", '"'), "–": "-", "\xa0": " ", "\ufeff": ""})
_FIRST_WORDS = by_spelling([DEFINE, RULE])
_BEFORE_A_COMMENT = re.compile(r'(?:"[^"]*"|[^#])*')


@frozen
class Book:
    extends: str
    # Its `define` and `rule` commands, each with the number of its line.
    commands: tuple[Command, ...]

    def definitions(self, before: Definitions) -> Definitions:
        made = (definition_in(one) for one in self.commands if kind_of(one))
        return Definitions(tuple({one.key: one for one in (*before.items, *made)}.values()))

    @property
    def rules(self) -> Mapping[str, int | str]:
        return {RULE_NAME.of(one): RULE_VALUE.of(one) for one in self.commands if not kind_of(one)}


def read_book(text: str, system_named: Callable[[str], System]) -> Book:
    """`system_named` gives the system that it extends, or refuses that name."""
    lines, extends, number = list(_logical_lines(text)), USUAL_BASE, 1
    if len(lines) > 2 * limits.DEFINITIONS:
        raise Refusal(msg("An encounter can have at most {limit} definitions.", limit=limits.DEFINITIONS))
    try:
        if lines and fold(lines[0][1].split()[0]) in EXTENDS.spellings:
            number, first = lines.pop(0)
            extends = fold(" ".join(first.split()[1:]).strip('"'))
        system = system_named(extends)
        rows = {row.word: row for row in rows_of_a_book(system.house_rules, system.defining_rows)}
        state, commands = State(system.id, {}, definitions=system.book), []
        for number, line in lines:
            commands.append(command := _read_line(state, rows, line).with_args({LINE: number}))
            # Their labels are open, so a slip from one that is known so far is caught as it is read.
            if kind_of(command) in (CONDITION_KIND.id, TYPE_KIND.id):
                state = evolve(state, definitions=state.definitions.with_one(definition_in(command)))
    except Refusal as refusal:
        raise on_line(number, refusal) from None
    return Book(system.id, tuple(commands))


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """An indented line continues the one above, unless it begins a command of its own."""
    first, words = 0, list[str]()
    for number, line in enumerate(text.translate(_TYPOGRAPHY).splitlines(), 1):
        found = _BEFORE_A_COMMENT.match(line[: limits.LINE_LENGTH + 1])
        if not (said := found[0].strip() if found else ""):
            continue
        if not words or not line[0].isspace() or fold(said.split()[0]) in _FIRST_WORDS:
            yield from [(first, " ".join(words))] if words else ()
            first, words = number, []
        words.append(said)
    yield from [(first, " ".join(words))] if words else ()


def _read_line(state: State, rows: Mapping[Word, Action], line: str) -> Command:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(msg("A line can have at most {limit} letters.", limit=limits.LINE_LENGTH))
    tokens, verbs = tokenize(line), by_spelling(rows)
    verb, length = verb_in(verbs, tokens)
    if verb is None:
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
