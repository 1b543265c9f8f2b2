"""Matching what was typed against the words that would work, and suggesting the nearest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from rules.text import Message, Refusal, Text, Word, fold, listing, msg, spaced

T = TypeVar("T")
MOST_LISTED = 12

_LATER_WORD = re.compile(r"(?<=\W)[^\W\d]")


def by_spelling(words: Iterable[Word]) -> Mapping[str, Word]:
    return _by_spelling(tuple(words))


@lru_cache(maxsize=512)
def _by_spelling(words: tuple[Word, ...]) -> Mapping[str, Word]:
    return {fold(spelling): word for word in words for spelling in word.spellings}


def matches(typed: str, options: Mapping[str, T]) -> list[T]:
    """Find the option that is spelt exactly so, or else all that start so. `options` has folded keys."""
    typed = fold(typed)
    if typed in options:
        return [options[typed]]
    return list(dict.fromkeys(value for key, value in options.items() if typed and key.startswith(typed)))


def name_matches(typed: str, options: Mapping[str, T]) -> list[T]:
    """Match as `matches` does, or else by the start of a later word, as `dragon` does Ancient dragon."""
    return matches(typed, options) or list(
        dict.fromkeys(
            value
            for key, value in options.items()
            if typed and any(tail.startswith(fold(typed)) for tail in from_later_words(key))
        )
    )


def from_later_words(name: str) -> list[str]:
    """Cut a name at each word but the first. A number is no word, so `2` never names Goblin 2."""
    return [name[found.start() :] for found in _LATER_WORD.finditer(name)]


def some_of(items: Iterable[Text]) -> Text:
    shown = list(items)
    return listing([*shown[:MOST_LISTED], "…" if len(shown) > MOST_LISTED else ""])


def nearest(typed: str, spellings: Iterable[str]) -> str | None:
    as_written = {fold(spelling): spelling for spelling in spellings}
    close = get_close_matches(fold(typed), as_written, n=1, cutoff=0.6)
    return as_written[close[0]] if close else None


def with_advice(problem: Text, typed: str, spellings: Iterable[str], otherwise: Text = "") -> Text:
    """Follow a problem with the nearest spelling that would work, or else with `otherwise`."""
    close = nearest(typed, spellings)
    return spaced(problem, msg("Did you mean “{word}”?", word=close) if close else otherwise)


def ambiguous(typed: str, options: Iterable[Text]) -> Refusal:
    return Refusal(msg("“{typed}” could be: {options}.", typed=typed, options=some_of(options)))


def not_among(typed: str, options: Sequence[str], problem: Message | None = None) -> Text:
    """Say that `typed` is none of a few options, and which would do."""
    problem = (problem or msg("There is no “{typed}”.")).fill(typed=typed)
    return with_advice(problem, typed, options, msg("It can be: {options}.", options=listing(options)))


def one_letter_apart(one: str, other: str) -> bool:
    """Whether a letter added, dropped or changed, or two neighbours swapped, makes one of the other."""
    if one == other or abs(len(one) - len(other)) > 1:
        return False
    same = next((index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if same is None:
        return True
    one, other = one[same:], other[same:]
    swapped = one[1:2] + one[0] + one[2:] == other
    return one[1:] in (other, other[1:]) or one == other[1:] or swapped
