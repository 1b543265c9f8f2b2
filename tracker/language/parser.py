"""Reading a line as a command: `VERB [WHO] [ARG…] [key=value…] [flag…]`."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules import limits
from rules.core.mechanics.abilities import WITH
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.binder import Bound, Incomplete, bind, check_together, verb_in
from rules.core.syntax.combatants import Naming
from rules.core.syntax.common import AT, BY, TARGET, WHO
from rules.core.syntax.param import Scope, Signature
from rules.core.syntax.suggestions import by_spelling, some_of, with_advice
from rules.core.syntax.tokens import Token, tokenize
from rules.core.syntax.words import THEN, InnerCommands, Listed
from rules.registry import SYSTEM_IDS, load_system
from rules.text import Refusal, Text, fold, listing, msg
from tracker.language.grammar import signatures, verbs


def parse(state: State, line: str) -> Command:
    limits.check_line(line)
    return read_command(state, *bind_line(state, line))


def bind_line(state: State, line: str) -> tuple[Signature, Bound]:
    tokens = tokenize(line)
    if not tokens:
        raise Incomplete(msg("Type a command, such as “add Goblin x3”."))
    signature, rest = find_signature(state, tokens)
    return signature, bind(state, signature, line, rest)


def find_signature(state: State, tokens: Sequence[Token]) -> tuple[Signature, Sequence[Token]]:
    """Find the row of the verb that a line begins with, and give the rest of the line too."""
    spellings = verbs(system_of(state))
    word, length = verb_in(spellings, tokens)
    if word:
        return signatures(system_of(state))[word.id], tokens[length:]
    first = f"{fold(tokens[0].typed)} "
    if seconds := [one.removeprefix(first) for one in spellings if one.startswith(first)]:
        advice = msg("It can be: {options}.", options=some_of(seconds))
        if len(tokens) == 1:
            raise Incomplete(advice)
        raise Refusal(
            with_advice(msg("There is no “{typed}”.", typed=tokens[1].text), tokens[1].text, seconds, advice)
        )
    raise Refusal(_unknown_verb(state, tokens[0].typed))


def read_command(state: State, signature: Signature, bound: Bound, *, comes_later: bool = False) -> Command:
    """Make a command from the tokens of its parameters, whether they come from a line or a form.

    One that `comes_later` will meet another state, so its options are not refused as pointless in this one.
    """
    args: dict[str, Any] = {}
    patterns, parts = {}, tuple[Command, ...]()
    scope = Scope(state, subject_of(state, signature, bound), args)
    for param in signature.params:
        if (token := bound.get(param.id)) is None:
            continue
        if isinstance(param, InnerCommands):
            parts = tuple(_inner_commands(state, token.raw))
            continue
        args[param.id] = param.settled(args).parse(token, scope)
        if isinstance(param, Naming) and (typed := param.patterns(token, state)):
            patterns[param.id] = typed
        if isinstance(param, Listed) and param.guards_known and isinstance(group := args.get(WHO.id), tuple):
            # A slip from a skill on any of the sheets is refused, not only from one on the first.
            for who in group[1:]:
                param.parse(token, Scope(state, state.who(who)))
    check_together(signature, bound)
    if not comes_later:
        _refuse_the_pointless(signature, scope)
    return Command(signature.id, args, parts=parts, patterns=patterns)


def subject_of(state: State, signature: Signature, bound: Bound) -> Combatant | None:
    """Find whose labels a command may name: its actor's if it has one, and else its first WHO's."""
    param = signature.param(BY.id) or signature.param(WHO.id)
    if not isinstance(param, Naming) or param.id not in bound:
        return state.active
    found = param.parse(bound[param.id], Scope(state))
    # A label is a landmark's, which `hide` and `reveal` take too.
    return None if isinstance(found, str) else state.who(found[0] if isinstance(found, tuple) else found)


def split_at_then(line: str) -> list[tuple[int, str]]:
    """Split a line into the commands that “then” joins, each with where it starts."""
    joins = [token for token in tokenize(line) if fold(token.typed) in by_spelling([THEN])]
    starts = [0, *(token.start + len(token.typed) for token in joins)]
    return [
        (start, line[start:end])
        for start, end in zip(starts, [*(token.start for token in joins), None], strict=True)
    ]


def _inner_commands(state: State, line: str) -> Iterator[Command]:
    pieces = split_at_then(line)
    if len(pieces) > limits.COMMANDS_IN_EACH:
        raise Refusal(msg("“then” can join at most {limit} commands.", limit=limits.COMMANDS_IN_EACH))
    kept: Bound = {}
    for start, piece in pieces:
        signature, bound = bind_line(state, piece)
        action = system_of(state).actions.get(signature.id)
        if action is None or action.inner_plans:
            raise Refusal(msg("“each” takes actions that the members do themselves, with no by=."))
        # One that names no target keeps the last one's. A spell does not, since it may be for the caster.
        target = action.param(TARGET.id)
        if target and (target.required or action.param(WITH.id)) and AT.id not in bound:
            bound = kept | bound
        kept = {TARGET.id: bound[TARGET.id]} if TARGET.id in bound else kept
        yield read_command(state, action, bound, comes_later=start > 0)


def _refuse_the_pointless(signature: Signature, scope: Scope) -> None:
    """Refuse an option that would do nothing. Only typing does so, or an amendment could lose a step."""
    for param in signature.params:
        if param.id in scope.args and param.pointless and (why := param.pointless(scope)):
            raise Refusal(msg("“{key}” would do nothing here. {why}", key=param.word, why=why))


def _unknown_verb(state: State, typed: str) -> Text:
    problem = msg("There is no command “{typed}”.", typed=typed)
    if others := [system.title for system in map(load_system, SYSTEM_IDS) if fold(typed) in verbs(system)]:
        problem = msg("“{typed}” belongs to {other}, and this encounter is {own}.")
        problem = problem.fill(typed=typed, other=listing(others, " / "), own=system_of(state).title)
    return with_advice(
        problem, typed, verbs(system_of(state)), msg("“tracker commands” lists them, as does ? in the app.")
    )
