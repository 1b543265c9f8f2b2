"""Writing a command back as a line that parses to it."""

from typing import Any

from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import BY
from rules.core.syntax.numbers import Copies
from rules.core.syntax.param import Extent, Param, Scope, Signature
from rules.core.syntax.suggestions import by_spelling
from rules.core.syntax.tokens import quote
from rules.core.syntax.words import THEN, Flag, InnerCommands
from rules.text import fold
from tracker.i18n import Language
from tracker.language.grammar import signatures


def write(state: State, command: Command, language: Language) -> str:
    signature = signatures(system_of(state))[command.verb]
    return " ".join([signature.word.spelt(language.code), *write_arguments(state, command, language)])


def write_step(before: State, command: Command, language: Language) -> str:
    return write(before, with_its_actor(before, command), language)


def with_its_actor(before: State, command: Command) -> Command:
    """Give a past step that was made out of turn, by a key or a phone, the `by=` that it lacks."""
    takes_by = signatures(system_of(before))[command.verb].param(BY.id) and not BY.given(command)
    if takes_by and command.actor is not None and command.actor != before.fight.turn:
        return command.with_args(BY.naming([command.actor]))
    return command


def write_arguments(state: State, command: Command, language: Language) -> list[str]:
    signature = signatures(system_of(state))[command.verb]
    given = (param for param in signature.params if param.given(command) or isinstance(param, InnerCommands))
    return [
        join_key(signature, param, write_value(state, command, param, language), language) for param in given
    ]


def write_value(state: State, command: Command, param: Param[Any], language: Language) -> str:
    if isinstance(param, InnerCommands):
        return f" {THEN.spelt(language.code)} ".join(write(state, part, language) for part in command.parts)
    scope = Scope(state, args=command.args, language=language.code)
    if patterns := command.patterns.get(param.id):
        return ",".join(one if isinstance(one, str) else param.write(one, scope) for one in patterns)
    return param.settled(command.args).write(param.of(command), scope)


def join_key(signature: Signature, param: Param[Any], value: str, language: Language) -> str:
    """Make a word of the line from a written value: `key=value`, a flag, `x3` or the value alone."""
    if isinstance(param, Flag):
        return param.word.spelt(language.code)
    if isinstance(param, Copies):
        return f"x{value}"
    if not param.positional:
        return f"{param.word.spelt(language.code)}={value}"
    flags = by_spelling(one.word for one in signature.params if one.stands_alone)
    would_be_misread = param.extent is not Extent.REST and fold(value) in (*flags, *by_spelling([THEN]))
    return quote(value) if would_be_misread else value
