"""Parameters whose values are combatants."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from attrs import field, frozen

from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import CONDITION_KIND
from rules.core.model.entries import Link
from rules.core.model.state import State
from rules.core.syntax.names import find_exactly, find_group, find_one, find_pattern, is_pattern
from rules.core.syntax.numbers import read_whole
from rules.core.syntax.param import Extent, Param, Scope, Signature
from rules.core.syntax.tokens import Token, quote_if_needed
from rules.text import Refusal, fold, msg

T = TypeVar("T")


@frozen(eq=False, repr=False, slots=False)
class Naming(Param[T]):
    """A parameter that names one combatant or several, and stores their ids."""

    extent = Extent.NAME

    # Whether `g*` and `@side` take in those who are out of the fight.
    includes_out: bool = field(default=False, kw_only=True)
    # Whether the command means the same for the others when nobody is left of this list.
    is_dispensable: bool = field(default=False, kw_only=True)

    def ids(self, command: Command) -> tuple[int, ...]:
        value: int | tuple[int, ...] = command.args.get(self.id, ())
        return value if isinstance(value, tuple) else (value,)

    def among(self, state: State, command: Command) -> list[Combatant]:
        return [state.who(who) for who in self.ids(command)]

    def first_of(self, command: Command, caught: Iterable[Combatant]) -> int | None:
        """Find the first of those named who is `caught`. A radius may spare its target or fall short."""
        ids = {who.id for who in caught}
        return next((who for who in self.ids(command) if who in ids), None)

    def value_for(self, ids: Iterable[int]) -> Any:
        """Turn ids into the stored value, in which a lone id stands as it is."""
        found = tuple(ids)
        return found[0] if len(found) == 1 else found

    def naming(self, ids: Iterable[int]) -> dict[str, Any]:
        return {self.id: self.value_for(ids)}

    def read(self, token: Token, scope: Scope) -> Any:
        return self.value_for(who.id for who in find_group(scope.state, token, self.includes_out))

    def write(self, value: Any, scope: Scope) -> str:
        ids = value if isinstance(value, tuple) else (value,)
        return ",".join(quote_if_needed(scope.state.who(who).name) for who in ids)

    def likely(self, scope: Scope) -> Collection[Combatant]:
        """List those who are worth offering. Anyone else can still be named."""
        return scope.state.combatants.values()

    def options(self, scope: Scope) -> Iterable[str]:
        return [who.name for who in self.likely(scope)]

    def patterns(self, token: Token, state: State) -> tuple[int | str, ...]:
        """Keep a list that has a `g*` or an `@side` as it was typed, with ids for its names."""
        items = token.items
        if not self.is_list or not any(is_pattern(state, item) for item in items):
            return ()
        return tuple(item.text if is_pattern(state, item) else find_one(state, item).id for item in items)

    def matched_again(self, state: State, command: Command) -> Command:
        """Match a stored list again: patterns take whoever they match now, and the gone are dropped."""
        here = [state.who(who) for who in self.ids(command) if who in state.combatants]
        typed = command.patterns.get(self.id) or self.ids(command)
        found: list[Combatant] = []
        for item in typed:
            if isinstance(item, int):
                found += [state.who(item)] if item in state.combatants else []
                continue
            try:
                found += find_pattern(state, item, self.includes_out)
            except Refusal:
                # One that matches nobody now, as after a change of name, stays with those that it was about.
                found += [who for who in here if who.id not in typed and (self.includes_out or not who.out)]
        if found:
            return command.with_args(self.naming(dict.fromkeys(who.id for who in found)))
        if self.is_dispensable:
            return command.without(self.id)
        raise Refusal(msg("That combatant is no longer in the encounter."))


class Who(Naming[int]):
    is_literal = True

    def read(self, token: Token, scope: Scope) -> int:
        return find_one(scope.state, token).id

    def one(self, state: State, command: Command) -> Combatant:
        return state.who(self.of(command))


class Group(Naming[tuple[int, ...]]):
    is_list = True

    def value_for(self, ids: Iterable[int]) -> tuple[int, ...]:
        return tuple(ids)


class OneOrMore(Naming[int | tuple[int, ...]]):
    """Usually one combatant. The rules say when several will do."""

    is_list = True


class Totals(Param[tuple[tuple[int, int], ...]]):
    """A number for each of several combatants, typed as `Ann:17,Bob:9`. A mob's name stands for the mob."""

    is_list = True

    def read(self, token: Token, scope: Scope) -> tuple[tuple[int, int], ...]:
        totals: dict[int, int] = {}
        for item in self.items(token):
            name, _, number = (part.strip() for part in item.raw.rpartition(":"))
            if not name:
                raise Refusal(msg("“{typed}” will not do. It needs {hint}.", typed=item.text, hint=self.hint))
            typed, everyone = Token(name), scope.state.combatants.values()
            mob = [who for who in everyone if who.mob and fold(who.mob) == fold(typed.text)]
            for who in mob or find_group(scope.state, typed):
                totals[who.id] = read_whole(self.word, number)
        return tuple(totals.items())

    def write(self, value: tuple[tuple[int, int], ...], scope: Scope) -> str:
        here = scope.state.combatants
        return ",".join(f"{quote_if_needed(here[who].name)}:{total}" for who, total in value if who in here)

    def options(self, scope: Scope) -> Iterable[str]:
        return [f"{who.name}:" for who in scope.state.combatants.values()]


class HangsOn(Param[tuple[int, str]]):
    """What something lasts as long as: a combatant, or with `WHO:LABEL` a condition of that one's."""

    def read(self, token: Token, scope: Scope) -> tuple[int, str]:
        name, colon, label = token.raw.rpartition(":")
        if not colon or find_exactly(scope.state, token.text):
            return find_one(scope.state, token).id, ""
        who, typed = find_one(scope.state, Token(name)), Token(label).text
        defined = scope.state.definitions.find(CONDITION_KIND, typed)
        return who.id, defined.name if defined else typed

    def write(self, value: tuple[int, str], scope: Scope) -> str:
        parts = scope.state.who(value[0]).name, self._spelt(value[1], scope)
        return ":".join(map(quote_if_needed, filter(None, parts)))

    def options(self, scope: Scope) -> Iterable[str]:
        for who in scope.state.combatants.values():
            yield from (who.name, *(f"{who.name}:{self._spelt(one.label, scope)}" for one in who.conditions))

    def _spelt(self, label: str, scope: Scope) -> str:
        defined = scope.state.definitions.find(CONDITION_KIND, label)
        return defined.word.spelt(scope.language) if defined else label

    def link(self, state: State, command: Command) -> Link | None:
        """Make the link that a command names, refusing one that is broken already."""
        if (value := self.get(command)) is None:
            return None
        who = state.who(value[0])
        if who.down or who.out:
            raise Refusal(
                msg("{name} is down or out of the fight, so nothing can hang on it.", name=who.name)
            )
        if value[1] and not (condition := who.condition(value[1])):
            raise who.lacks(value[1])
        return Link(who.id, condition.label if value[1] and condition else None)


def match_again(state: State, signature: Signature, command: Command) -> Command:
    """Match each list of combatants in a stored command again, as if it were typed in this state."""
    for param in signature.params:
        if isinstance(param, Naming) and param.is_list and param.given(command):
            command = param.matched_again(state, command)
    return command
