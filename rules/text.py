"""Text that is not in any language yet, and the refusal that carries it."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from unicodedata import normalize

from attrs import field, frozen


@frozen
class Message:
    """A gettext message id and the values for its `{placeholders}`."""

    id: str
    values: "Mapping[str, Text]"
    plural: str | None = None

    def fill(self, **values: "Text") -> "Message":
        return Message(self.id, {**self.values, **values}, self.plural)


@frozen(cache_hash=True)
class Word:
    """A word of the command language: the English id that is stored, and the other ways to type it."""

    id: str
    russian: str
    aliases: tuple[str, ...] = ()
    # How it reads in a Russian sentence, where that is not its spelling with spaces for the hyphens.
    prose: str = field(default="", kw_only=True)
    # A user's own word may be stored in one alphabet and have its English spelling in another.
    english: str = field(default="", kw_only=True)

    def spelt(self, language: str) -> str:
        return self.russian if language == "ru" else self.english or self.id

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.id, self.russian, *self.aliases)

    @property
    def in_prose(self) -> "Word":
        """The word as it is read, where it names a thing and is not for typing."""
        return _in_prose(self)


@lru_cache(maxsize=4096)
def _in_prose(word: Word) -> Word:
    english = word.english.replace("-", " ").replace("_", " ")
    return Word(word.id, word.prose or word.russian.replace("-", " "), english=english)


@frozen
class Listing:
    items: "tuple[Text, ...]"
    separator: str

    def __bool__(self) -> bool:
        return bool(self.items)


@frozen
class WrittenDice:
    """Dice in their stored form, whose letter each language writes in its own way."""

    stored: str


@frozen
class Composed:
    """Text that is put together from words of the command language, once the reader's language is known."""

    in_language: Callable[[str], str]


# A plain string is a user's own text, and is never translated.
Text = Message | Word | Listing | WrittenDice | Composed | str | float


def msg(message_id: str, /, **values: Text) -> Message:
    return Message(message_id, values)


def counted(one: str, many: str, n: int, /, **values: Text) -> Message:
    return Message(one, {"n": n, **values}, many)


def listing(items: Iterable[Text], separator: str = ", ") -> Listing:
    return Listing(tuple([item for item in items if item or item == 0]), separator)


def spaced(*items: Text) -> Listing:
    return listing(items, " ")


def dotted(*items: Text) -> Listing:
    return listing(items, " · ")


def captioned(*items: Text) -> Listing:
    """Put a name or a label in front of a text, as in "Orc: prone". An empty part is left out."""
    return listing(items, ": ")


def bracketed(text: Text) -> Text:
    return listing(["(", text, ")"], "") if text else ""


def dice_text(stored: str) -> Text:
    return WrittenDice(stored) if stored else ""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def keyword_for(stored: str, words: Iterable[Word]) -> Word | str:
    """The word that has this id, as it is typed, or else the user's label as it is."""
    return next((word for word in words if word.id == stored), stored)


def word_for(stored: str, words: Iterable[Word]) -> Text:
    """The same, as it is read."""
    word = keyword_for(stored, words)
    return word.in_prose if isinstance(word, Word) else word


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which typed words are compared: any letter case, and ё as е."""
    return normalize("NFC", text).casefold().replace("ё", "е")


class Refusal(Exception):
    """Something cannot be done, and nothing has changed. `brief` is the cause in a word or two."""

    def __init__(self, cause: Text, brief: Text | None = None, advice: Text = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.brief = cause if brief is None else brief
        self.reason = spaced(cause, advice)
