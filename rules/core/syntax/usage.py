"""Writing a verb's usage line."""

from typing import Any

from rules.core.syntax.numbers import Copies
from rules.core.syntax.param import Param, Signature
from rules.core.syntax.words import Flag
from rules.text import Composed, Text


def usage(signature: Signature, *, full: bool = False) -> Text:
    """Write a verb with its arguments. Unless `full`, rare ones are left out and a sheet's fields are …"""

    def in_language(code: str) -> str:
        words = [signature.word.spelt(code)]
        for param in signature.params:
            if full or not (param.rare or param.is_field):
                word = _placeholder(param, code)
                words.append(word if param.required else f"[{word}]")
        if not full and any(param.is_field for param in signature.params):
            words.append("…")
        return " ".join(words)

    return Composed(in_language)


def _placeholder(param: Param[Any], code: str) -> str:
    if isinstance(param, Copies):
        return "xN"
    if param.positional:
        return param.placeholder(code)
    return param.word.spelt(code) + ("" if isinstance(param, Flag) else "=")
