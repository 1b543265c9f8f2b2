"""How the layers of a piece of armour are typed: `bone`, `bone:3/1` or `bone:3/1/4`."""

from rules import limits
from rules.core.syntax.numbers import read_whole, require_within
from rules.core.syntax.param import Extent, Scope
from rules.core.syntax.tokens import Token, tokenize
from rules.core.syntax.words import Listed
from rules.pentad.materials import MATERIAL_KIND
from rules.text import Refusal, Word, msg

# A material's id, and then its weapon and impact absorption and its wear, as far as they were typed.
TypedLayer = tuple[str, *tuple[int, ...]]


class Layers(Listed[tuple[TypedLayer, ...]]):
    extent = Extent.UP_TO_AN_OPTION

    def read(self, token: Token, scope: Scope) -> tuple[TypedLayer, ...]:
        layers = tokenize(token.raw.replace(",", " "))
        if not layers:
            self.read_empty()
        if len(layers) > limits.LAYERS:
            raise Refusal(msg("A piece can have at most {limit} layers.", limit=limits.LAYERS))
        return tuple(self._layer(layer.text, scope) for layer in layers)

    def write(self, value: tuple[TypedLayer, ...], scope: Scope) -> str:
        return " ".join(
            f"{self.write_word(material, scope)}:{'/'.join(map(str, numbers))}".removesuffix(":")
            for material, *numbers in value
        )

    def _layer(self, typed: str, scope: Scope) -> TypedLayer:
        material, colon, written = typed.partition(":")
        numbers = [read_whole(self.word, one) for one in written.split("/") if colon]
        for number in numbers:
            require_within(self.word, number, 0, limits.FIGURE)
        if len(numbers) not in (0, 2, 3):
            raise Refusal(msg("“{typed}” will not do. It needs {hint}.", typed=typed, hint=self.hint))
        return (self.read_word(Token(material), scope), *numbers)


LAYERS = Layers(
    Word("layers", "слои"),
    msg(
        "its layers: bone to roll one; bone:3/1 for its weapon and impact absorption; bone:3/1/4 if worn by 4"
    ),
    title=msg("Layers"),
    defined=MATERIAL_KIND,
).leading()
