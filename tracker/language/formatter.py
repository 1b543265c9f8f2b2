"""Writing a command back as a line that parses to it, and a verb as its usage."""

from typing import Any

from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Kind, Param, Signature
from rules.core.protocol.system import system_of
from rules.core.syntax.suggestions import by_spelling, one_letter_apart
from rules.core.syntax.tokens import quote, quote_if_needed
from rules.text import Text, Word, fold, word_for
from tracker.i18n import language
from tracker.language.grammar import settled, signatures


def spell(word: Word, spoken: str | None = None) -> str:
    return word.russian if (spoken or language()) == "ru" else word.id


def write(state: State, command: Command, spoken: str | None = None) -> str:
    signature = signatures(system_of(state))[command.verb]
    return " ".join([spell(signature.word, spoken), *write_arguments(state, command, spoken)])


def write_arguments(state: State, command: Command, spoken: str | None = None) -> list[str]:
    signature = signatures(system_of(state))[command.verb]
    words = []
    for param in signature.params:
        if param.id in command.args:
            value = write_value(state, command, param, spoken)
            words.append(join_key(signature, param, value, spoken))
    return words


def join_key(signature: Signature, param: Param, value: str, spoken: str | None = None) -> str:
    """A written value as a word of the line."""
    if param.kind is Kind.FLAG:
        return spell(param.word, spoken)
    if param.kind is Kind.COPIES:
        return f"x{value}"
    if not param.positional:
        return f"{spell(param.word, spoken)}={value}"
    flags = by_spelling(one.word for one in signature.params if one.kind is Kind.FLAG)
    return quote(value) if fold(value) in flags else value


def write_value(state: State, command: Command, param: Param, spoken: str | None = None) -> str:
    value: Any = command.args[param.id]
    param = settled(state, param, command.args)
    match param.kind:
        case Kind.WHO | Kind.GROUP:
            ids = value if param.kind is Kind.GROUP else (value,)
            return ",".join(quote_if_needed(state.who(who).name) for who in ids)
        case Kind.WORDS:
            return ",".join(_label(param, label, spoken) for label in value)
        case Kind.FACES:
            return ",".join("?" if face is None else str(face) for face in value)
        case Kind.LAYERS:
            return " ".join(
                f"{_label(param, material, spoken)}:{'/'.join(map(str, figures))}".removesuffix(":")
                for material, *figures in value
            )
        case Kind.LINE | Kind.COMMAND:
            return str(value)
        case _:
            return _label(param, value, spoken) if isinstance(value, str) else f"{value:g}"


def _label(param: Param, label: str, spoken: str | None) -> str:
    word = word_for(label, param.choices)
    if isinstance(word, Word):
        return spell(word, spoken)
    could_be_a_slip = param.guards_known or looks_like_a_slip(param, label)
    return quote(label) if param.open and could_be_a_slip else quote_if_needed(label)


def looks_like_a_slip(param: Param, label: str) -> bool:
    return any(one_letter_apart(fold(label), one) for one in by_spelling(param.choices))


def usage(signature: Signature, *, full: bool = False) -> Text:
    """The verb and its arguments; unless `full`, without the rare ones and with the sheet's fields as one."""
    words = [spell(signature.word)]
    for param in signature.params:
        if full or not (param.rare or param.is_field):
            word = _placeholder(param)
            words.append(word if param.required else f"[{word}]")
    if not full and any(param.is_field for param in signature.params):
        words.append("…")
    return " ".join(words)


def _placeholder(param: Param) -> str:
    name = spell(param.word)
    if param.kind is Kind.FLAG:
        return name
    if param.kind is Kind.COPIES:
        return "xN"
    if not param.positional:
        return f"{name}="
    if param.kind is Kind.NUMBER and param.choices:
        return "|".join(["N", *map(spell, param.choices)])
    listed = param.kind is Kind.WORD and param.known is None and 1 < len(param.choices) < 6
    return "|".join(map(spell, param.choices)) if listed else name.upper()
