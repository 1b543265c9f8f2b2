"""Writing an encounter's rules as a book that makes the same rules again."""

import re
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any

from rules.core.definitions.book import EXTENDS, as_in_a_book
from rules.core.definitions.defining import (
    KIND,
    NAME,
    RULE,
    RULE_NAME,
    RULE_VALUE,
    UNDEFINE,
    command_making,
    definition_in,
    kind_of,
)
from rules.core.definitions.keys import ALSO
from rules.core.definitions.wording import defining_row, formula_in, formula_text, name_in
from rules.core.model.command import Command
from rules.core.model.definitions import (
    ACTION_KIND,
    CONDITION_KIND,
    FIELD_KIND,
    POOL_KIND,
    TYPE_KIND,
    Definition,
)
from rules.core.model.state import State
from rules.core.protocol.keys import HouseRule
from rules.core.protocol.system import System, system_of
from rules.core.syntax.formulas import FormulaText, NamedFormulas, Written
from rules.core.syntax.param import Param
from rules.core.syntax.tokens import tokenize
from rules.core.syntax.words import Choice, Reference
from rules.dice.formula import name_key
from rules.registry import book_text, load_system
from rules.text import Text, listing, msg, spaced
from tracker.i18n import LANGUAGES, Language, language_named
from tracker.language.formatter import write

_WIDTH = 100
_INDENT = "    "
# In the order of a book. Types and conditions are labels, which have to be known before they are used.
_KINDS = {
    TYPE_KIND.id: msg("Types of damage"),
    FIELD_KIND.id: msg("Fields: the numbers on every sheet"),
    POOL_KIND.id: msg("Pools: the budgets that actions spend"),
    CONDITION_KIND.id: msg("Conditions"),
    ACTION_KIND.id: msg("Actions"),
}
_COMMENTED = re.compile(r"^((?:#.*\n)+)define (\S+) (\S+)", re.MULTILINE)
_IN_RUSSIAN = re.compile("[а-я]")


def book_text_of(state: State, language: Language) -> str:
    """Write every house rule and definition, in the reader's language. A typed formula stays as it is."""
    shipped = book_text(state.system_id).replace("\r\n", "\n")
    heading = re.findall(r"(?:#.*\n)*", shipped)[0].splitlines()
    # A heading of more than its two titles credits the source of the figures, so every copy has it.
    credit = heading if heading[2:] else []
    extends = f"{EXTENDS.spelt(language.code)} {state.system_id}"
    lines = [*credit, extends, *_house_rules(state, language), *_definitions(state, shipped, language)]
    return "\n".join(lines) + "\n"


def with_usual_rules(system: System, commands: Sequence[Command]) -> tuple[Command, ...]:
    """Take a default that a book has in another language for the default itself, and not for a change."""

    shipped = [
        (definition_in(_shipped_in(system, one, language_named(code))), one)
        for one in system.book.items
        for code in LANGUAGES
    ]

    def usual(command: Command) -> Command:
        if kind_of(command):
            typed = definition_in(command)
            same = next((one for worded, one in shipped if worded == typed), None)
            return command.without(*typed.args).with_args(command_making(same).args) if same else command
        if command.verb != RULE.id:
            return command
        rule = system.house_rules[RULE_NAME.of(command)]
        is_usual = any(
            RULE_VALUE.of(command) == _default_in(system, rule, language_named(code)) for code in LANGUAGES
        )
        return command.with_args(RULE_VALUE.to(rule.default)) if is_usual else command

    return tuple(map(usual, commands))


def _default_in(system: System, rule: HouseRule[Any], language: Language) -> int | str:
    if isinstance(rule.param, FormulaText) and isinstance(rule.default, str):
        return language.tr(formula_text(load_system(system.id), system.book, rule.default))
    default: int | str = rule.default
    return default


def _shipped_in(system: System, definition: Definition, language: Language) -> Command:
    """Make the `define` for one of a system's own definitions, with every name in the reader's language."""
    name, state = definition.word.spelt(language.code), system.new_state()
    if name == definition.name:
        return command_making(definition)

    def worded(param: Param[Any], value: Any) -> Any:
        if isinstance(param, NamedFormulas):
            return tuple((spelt(param, one), formula(amount)) for one, amount in value)
        if isinstance(param, FormulaText):
            return formula(value)
        return spelt(param, value) if isinstance(param, Reference) else value

    def formula(written: Written) -> Written:
        return written if isinstance(written, int) else language.tr(formula_in(state, written))

    def spelt(param: Param[Any], name: str) -> str:
        return language.tr(name_in(state, param, name))

    params = defining_row(state, definition.kind).params
    args = {one.id: worded(one, definition.args[one.id]) for one in params if one.id in definition.args}
    others = tuple(one for one in definition.spellings if one != name)
    return command_making(Definition(definition.kind, name, args | ALSO.to(others)))


def _house_rules(state: State, language: Language) -> Iterator[str]:
    system = system_of(state)
    topics: dict[str, list[str]] = {}
    for name, rule in system.house_rules.items():
        choices = rule.param.choices if isinstance(rule.param, Choice) else ()
        about = spaced(
            rule.param.hint,
            msg("It can be: {options}.", options=listing(choices)) if choices else "",
            msg("Its formula may also read: {names}.", names=listing(rule.names)) if rule.names else "",
        )
        value = _default_in(system, rule, language) if rule.of(state) == rule.default else rule.of(state)
        command = Command(RULE.id, {**RULE_NAME.to(name), **RULE_VALUE.to(value)})
        lines = topics.setdefault(language.tr(rule.topic), [])
        lines += [*_comment(about, language), _line(state, command, language)]
    for topic, lines in topics.items():
        yield from _section(topic, lines, language)


def _definitions(state: State, shipped: str, language: Language) -> Iterator[str]:
    system = system_of(state)
    comments = {f"{kind}:{name_key(name)}": text for text, kind, name in _COMMENTED.findall(shipped)}
    gone = [
        _line(state, Command(UNDEFINE.id, KIND.to(one.kind) | NAME.to(one.name)), language)
        for one in system.book.items
        if not state.definitions.with_key(one.key)
    ]
    yield from _section(msg("Left out of these rules"), gone, language)
    sections: dict[str, list[str]] = {kind: [] for kind in _KINDS}
    for one in state.definitions.items:
        lines, command = sections.setdefault(one.kind, []), command_making(one)
        if one == system.book.with_key(one.key):
            # A shipped book has each comment in both languages.
            both = comments.get(one.key, "").splitlines()
            lines += (line for line in both if bool(_IN_RUSSIAN.search(line)) == (language.code == "ru"))
            command = _shipped_in(system, one, language)
        lines.append(_line(state, command, language))
    for kind, lines in sections.items():
        yield from _section(_KINDS.get(kind) or system.actions[f"define {kind}"].summary, lines, language)


def _section(title: Text, lines: Sequence[str], language: Language) -> list[str]:
    return ["", f"# --- {language.tr(title)} ---", *lines] if lines else []


def _comment(text: Text, language: Language) -> list[str]:
    return wrap(language.tr(text), _WIDTH, initial_indent="# ", subsequent_indent="# ")


def _line(state: State, command: Command, language: Language) -> str:
    """Write a command, going on in an indented line before an option that would not fit."""
    lines = [""]
    for token in tokenize(as_in_a_book(write(state, command, language))):
        if token.key and len(lines[-1]) + len(token.typed) >= _WIDTH:
            lines.append(_INDENT + token.typed)
        else:
            lines[-1] += f" {token.typed}"
    return "\n".join(lines).lstrip()
