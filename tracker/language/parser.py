"""Reading a line as a command: `VERB [WHO] [ARG…] [key=value…] [flag…]`."""

from typing import Any

from rules import limits
from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Kind, Param, Signature
from rules.core.protocol.system import system_of
from rules.core.syntax.suggestions import with_advice
from rules.core.syntax.tokens import Token, tokenize
from rules.registry import SYSTEM_IDS, load_system
from rules.text import Refusal, Text, fold, msg
from tracker.language.binder import Bound, bind
from tracker.language.formatter import usage
from tracker.language.grammar import settled, signatures, verbs
from tracker.language.values import ValueReader


class Incomplete(Refusal):
    """A line that is right as far as it goes."""


def parse(state: State, line: str) -> Command:
    if len(line) > limits.LINE_LENGTH:
        raise too_long()
    tokens = tokenize(line)
    if not tokens:
        raise Incomplete(msg("Type a command, such as “add Goblin x3”."))
    signature = find_signature(state, tokens[0])
    return read_command(state, signature, bind(state, signature, line, tokens[1:]))


def too_long() -> Refusal:
    return Refusal(msg("The most letters in a line is {limit}.", limit=limits.LINE_LENGTH))


def find_signature(state: State, token: Token) -> Signature:
    word = verbs(system_of(state)).get(fold(token.typed))
    if word is None:
        raise Refusal(_unknown_verb(state, token.typed))
    return signatures(system_of(state))[word.id]


def read_command(state: State, signature: Signature, bound: Bound) -> Command:
    args: dict[str, Any] = {}
    reader = ValueReader(state, subject_of(state, signature, bound))
    for param in signature.params:
        param_to_read = settled(state, param, args)
        if param.id in bound and param_to_read.kind is not Kind.SETTING:
            args[param.id] = reader.read(param_to_read, bound[param.id])
            if param.guards_known and isinstance(args.get("who"), tuple):
                # A slip from a skill on any of the sheets is refused, not only from one on the first.
                for who in args["who"][1:]:
                    ValueReader(state, state.who(who)).read(param, bound[param.id])
    for param in signature.params:
        _check_together(signature, param, args)
    return Command(signature.word.id, args)


def subject_of(state: State, signature: Signature, bound: Bound) -> Combatant | None:
    """Whose labels the command's words may name: the actor's if it has one, else those of its first WHO."""
    param = signature.param("by") or signature.param("who")
    if param is None or param.id not in bound:
        return state.active
    found = ValueReader(state).read(param, bound[param.id])
    return state.who(found[0] if param.kind is Kind.GROUP else found)


def _check_together(signature: Signature, param: Param, args: dict[str, Any]) -> None:
    if param.id not in args:
        if param.required:
            missing = msg("Missing {key}: {hint}.", key=param.word, hint=param.hint)
            raise Incomplete(msg("{missing} Usage: {usage}", missing=missing, usage=usage(signature)))
        return
    for other in signature.params:
        if other.id in param.excludes and other.id in args:
            raise Refusal(msg("“{one}” and “{other}” do not go together.", one=param.word, other=other.word))


def _unknown_verb(state: State, typed: str) -> Text:
    problem = msg("There is no command “{typed}”.", typed=typed)
    for system in map(load_system, SYSTEM_IDS):
        if fold(typed) in verbs(system):
            problem = msg(
                "“{typed}” belongs to {other}, and this encounter is {own}.",
                typed=typed,
                other=system.title,
                own=system_of(state).title,
            )
    return with_advice(
        problem, typed, verbs(system_of(state)), msg("“tracker commands” lists them, as does ? in the app.")
    )
