"""The parameter whose value is somewhere on the field."""

import re
from collections.abc import Iterable

from attrs import field, frozen

from rules import limits
from rules.core.model.command import Command
from rules.core.model.entries import Landmark
from rules.core.model.geometry import Point, shifted
from rules.core.model.state import State
from rules.core.syntax.combatants import Naming
from rules.core.syntax.names import find_exactly, find_one
from rules.core.syntax.numbers import require_within, write_number
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.suggestions import ambiguous, by_spelling, matches, name_matches, some_of, with_advice
from rules.core.syntax.tokens import Token, quote
from rules.text import Refusal, Word, fold, keyword_for, msg

_COORDINATE = r"([-+−]?[0-9]{1,9}(?:\.[0-9])?)"
POINT = re.compile(rf"{_COORDINATE}(?:[,;]{_COORDINATE})?")

# A point, a combatant's id, or the label of a landmark or the id of a choice.
Spot = Point | int | str


@frozen(eq=False, repr=False, slots=False)
class Place(Param[Spot]):
    choices: tuple[Word, ...] = ()
    takes_combatants: bool = field(default=False, kw_only=True)

    def read(self, token: Token, scope: Scope) -> Spot:
        if found := POINT.fullmatch(token.raw):
            across, up = (float((part or "0").replace("−", "-")) for part in found.groups())
            for value in (across, up):
                require_within(self.word, value, -limits.COORDINATE, limits.COORDINATE)
            return shifted((0, 0), across, up)
        typed, state = token.text, scope.state
        named = {fold(one.label): one.label for one in state.stocked(Landmark)}
        named |= {spelling: word.id for spelling, word in by_spelling(self.choices).items()}
        if self.takes_combatants and (who := find_exactly(state, typed)):
            return who.id
        labels = matches(typed, named)
        if self.takes_combatants and fold(typed) not in named:
            try:
                who = find_one(state, token)
            except Refusal:
                if not (labels or name_matches(typed, named)):
                    raise
            else:
                if not labels:
                    return who.id
                labels.append(who.name)
        labels = labels or name_matches(typed, named)
        if len(labels) > 1:
            raise ambiguous(typed, labels)
        if not labels:
            problem = msg("“{typed}” is neither a point, such as 10 or 10,-5, nor a landmark.", typed=typed)
            known = some_of(one.label for one in state.stocked(Landmark))
            raise Refusal(
                with_advice(problem, typed, named, msg("Here are: {names}.", names=known) if known else "")
            )
        return labels[0]

    def write(self, value: Spot, scope: Scope) -> str:
        if isinstance(value, tuple):
            return ",".join(map(write_number, value))
        word = scope.state.who(value).name if isinstance(value, int) else keyword_for(value, self.choices)
        if isinstance(word, Word):
            return word.spelt(scope.language)
        return str(word) if str(word).isalpha() else quote(str(word))

    def options(self, scope: Scope) -> Iterable[Word | str]:
        placed = [who.name for who in scope.state.combatants.values() if who.at and self.takes_combatants]
        return [*placed, *(one.label for one in scope.state.stocked(Landmark)), *self.choices]

    def placeholder(self, language: str) -> str:
        return "|".join(["X[,Y]", *(word.spelt(language) for word in self.choices)])

    def point(self, state: State, command: Command) -> Point | None:
        """Find the point that a command names. It is None for none, a choice, or someone with no place."""
        spot = self.get(command)
        if spot is None or isinstance(spot, tuple):
            return spot
        if isinstance(spot, int):
            return state.who(spot).at
        return None if any(word.id == spot for word in self.choices) else state.landmark(spot).at


class GroupOrLandmark(Naming[tuple[int, ...] | str]):
    """Combatants, or a landmark's label if nobody is called exactly that."""

    is_list = True

    def read(self, token: Token, scope: Scope) -> tuple[int, ...] | str:
        landmark = None if find_exactly(scope.state, token.text) else scope.state.find(Landmark, token.text)
        return landmark.label if landmark else self.value_for(super().read(token, scope))

    def value_for(self, ids: Iterable[int]) -> tuple[int, ...]:
        return tuple(ids)

    def write(self, value: tuple[int, ...] | str, scope: Scope) -> str:
        return quote(value) if isinstance(value, str) else super().write(value, scope)

    def ids(self, command: Command) -> tuple[int, ...]:
        return () if isinstance(self.get(command), str) else super().ids(command)

    def matched_again(self, state: State, command: Command) -> Command:
        return super().matched_again(state, command) if self.ids(command) else command

    def landmark(self, state: State, command: Command) -> Landmark | None:
        return state.landmark(label) if isinstance(label := self.get(command), str) else None
