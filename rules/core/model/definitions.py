"""The rules that an encounter holds as data: its fields, pools, conditions, actions and the like."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from attrs import field, frozen

from rules.dice.formula import name_key
from rules.text import Word

FIELD_KIND = Word("field", "поле")
POOL_KIND = Word("pool", "запас")
CONDITION_KIND = Word("condition", "состояние")
ACTION_KIND = Word("action", "действие")
TYPE_KIND = Word("type", "тип")
_JOINT = re.compile("[ _-]")
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


@frozen(slots=False)
class Definition:
    kind: str
    name: str
    # The arguments of the `define` command that made it, without its name.
    args: Mapping[str, Any] = field(factory=dict, hash=False)

    @cached_property
    def key(self) -> str:
        """What tells it from every other definition."""
        return f"{self.kind}:{name_key(self.name)}"

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.args.get("also", ()))

    @property
    def is_hidden(self) -> bool:
        return "hidden" in self.args

    @cached_property
    def word(self) -> Word:
        """Its name as a word, of which each reader sees the first spelling in their own alphabet."""
        russian = next(filter(_CYRILLIC.search, self.spellings), self.name)
        english = next((one for one in self.spellings if not _CYRILLIC.search(one)), self.name)
        joined = (joint.join(parts) for parts in map(_JOINT.split, self.spellings) for joint in " _-")
        aliases = tuple(dict.fromkeys((*self.spellings, *joined)))
        prose = " ".join(_JOINT.split(russian))
        return Word(
            self.name, russian.replace(" ", "-"), aliases, prose=prose, english=english.replace(" ", "-")
        )


@frozen(eq=False, slots=False)
class Definitions:
    """An encounter's definitions. It is hashed by identity, so what is compiled from it is quick to find."""

    items: tuple[Definition, ...] = ()
    # `with_one` hands it on, so that a book's lines do not each go through all the earlier ones.
    _by_key: Mapping[str, Definition] = field(repr=False, alias="by_key")

    @_by_key.default
    def _keyed(self) -> Mapping[str, Definition]:
        return {one.key: one for one in self.items}

    def of_kind(self, kind: Word) -> list[Definition]:
        return self._by_kind.get(kind.id, [])

    def words(self, kind: Word) -> tuple[Word, ...]:
        return tuple([one.word for one in self.of_kind(kind)])

    def find(self, kind: Word, spelling: str) -> Definition | None:
        return self._by_spelling.get((kind.id, name_key(spelling))) if self.items else None

    def with_key(self, key: str) -> Definition | None:
        return self._by_key.get(key)

    def with_one(self, new: Definition) -> "Definitions":
        """Add a definition. A name that is defined again keeps its place."""
        by_key = {**self._by_key, new.key: new}
        return Definitions(tuple(by_key.values()), by_key)

    def without(self, old: Definition) -> "Definitions":
        return Definitions(tuple(one for one in self.items if one.key != old.key))

    def besides(self, more: Iterable[Definition]) -> "Definitions":
        """Add those that differ from all that it has, even where they share a name."""
        new = [one for one in more if one not in self.items]
        return Definitions((*self.items, *new)) if new else self

    @cached_property
    def _by_kind(self) -> dict[str, list[Definition]]:
        kinds: dict[str, list[Definition]] = {}
        for one in self.items:
            kinds.setdefault(one.kind, []).append(one)
        return kinds

    @cached_property
    def _by_spelling(self) -> dict[tuple[str, str], Definition]:
        return {(one.kind, name_key(spelling)): one for one in self.items for spelling in one.spellings}


NO_DEFINITIONS = Definitions()
