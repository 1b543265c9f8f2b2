"""Armour: made in layers, worn down by what it absorbs, and repaired."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from attrs import evolve, frozen

from rules import limits
from rules.core.commands.gear import INNATE
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import Definition, Definitions
from rules.core.model.entries import Entry, weight_text
from rules.core.model.events import Reported
from rules.core.model.labels import LabelKind
from rules.core.protocol.action import Action
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import FORCE, GROUP, LABEL, ROLL, SHEET, WEIGHT, forbid
from rules.core.syntax.numbers import DiceText, Number
from rules.core.syntax.words import Choice, NumberOrChoice, labels_of
from rules.dice.typed_faces import ROLL_SLOT
from rules.pentad.layers import LAYERS, TypedLayer
from rules.pentad.materials import (
    FIRST,
    FURTHER,
    KINETIC,
    MATERIAL_KIND,
    UNIT,
    WEAPON,
    Material,
    find_material,
    material_named,
)
from rules.pentad.skills import SKILLS, Skill, rank_of
from rules.text import Text, Word, listing, msg, signed, spaced, word_for

ARMOUR_LABEL = LabelKind("armour")
RANK = NumberOrChoice(
    Word("rank", "ранг"),
    msg("the wearer's skill that made it, or the crafter's rank; it limits the layers"),
    SKILLS,
    low=1,
    known=labels_of(Skill),
    only_in_use=True,
    title=msg("Skill or rank"),
)
PENALTY = Number(
    Word("penalty", "штраф"),
    msg("its own penalty, if not the materials'"),
    -limits.FIELD,
    limits.FIELD,
    title=msg("Penalty"),
)


@frozen
class Layer:
    """One layer of armour, as it was made. It absorbs 1 less from weapons for each `unit` of wear."""

    material: str
    weapon: int
    kinetic: int
    unit: int
    worn: int = 0
    # What it hinders by as the first layer of its material, and as a further one.
    penalty: int = 0
    further: int = 0

    @property
    def full_durability(self) -> int:
        return max(1, self.weapon) * self.unit

    def absorption(self, *, kinetic: bool) -> int:
        if self.worn >= self.full_durability:
            return 0
        return self.kinetic if kinetic else max(0, self.weapon - self.worn // self.unit)


@frozen
class Armour(Entry):
    tag: ClassVar[str] = "armour"
    on_sheet: ClassVar[bool] = True
    is_gear: ClassVar[bool] = True

    layers: tuple[Layer, ...]
    # When it is worn alone.
    penalty: int
    # The penalty was typed, and happens to equal the materials'.
    fixed_penalty: bool = False
    weight: float | None = None

    @property
    def full_durability(self) -> int:
        return sum(layer.full_durability for layer in self.layers)

    @property
    def durability(self) -> int:
        return self.full_durability - sum(layer.worn for layer in self.layers)

    @cached_property
    def has_own_penalty(self) -> bool:
        return self.fixed_penalty or self.penalty != _materials_penalty(self.layers)

    def absorption(self, *, kinetic: bool) -> int:
        return sum(layer.absorption(kinetic=kinetic) for layer in self.layers)

    @cached_property
    def absorbs(self) -> tuple[int, int]:
        """How much it now absorbs from weapons, and from impact."""
        return self.absorption(kinetic=False), self.absorption(kinetic=True)

    def repaired(self) -> "Armour":
        return evolve(self, layers=tuple(evolve(layer, worn=0) for layer in self.layers))

    def needs(self, definition: Definition) -> bool:
        return definition.kind == MATERIAL_KIND.id and any(
            one.material == definition.name for one in self.layers
        )

    def materials(self, definitions: Definitions) -> Text:
        words = definitions.words(MATERIAL_KIND)
        layers = (spaced(word_for(one.material, words), f"{one.weapon}/{one.kinetic}") for one in self.layers)
        return listing(layers, " + ")

    def traits(self, definitions: Definitions) -> list[Text]:
        materials = filter(None, (find_material(definitions, layer.material) for layer in self.layers))
        traits = [trait for material in materials for trait in material.traits]
        distinct = (trait for index, trait in enumerate(traits) if trait not in traits[:index])
        return [*distinct, weight_text(self.weight)]

    def describe(self, definitions: Definitions) -> Text:
        return listing(
            [
                self.label,
                self.materials(definitions),
                msg("durability {value}", value=self.durability),
                msg("penalty {value}", value=signed(-self.penalty)) if self.penalty else "",
                *self.traits(definitions),
            ]
        )

    def arguments(self, definitions: Definitions) -> Mapping[str, Any]:
        layers: tuple[TypedLayer, ...] = tuple(
            (one.material, *(one.weapon, one.kinetic, one.worn)[: 3 if one.worn else 2])
            for one in self.layers
        )
        usual = all(
            (material := find_material(definitions, one.material))
            and material.allows(one.weapon, one.kinetic)
            for one in self.layers
        )
        return {
            **LABEL.to(self.label),
            **LAYERS.to(layers),
            **(PENALTY.to(self.penalty) if self.has_own_penalty else {}),
            **({} if self.weight is None else WEIGHT.to(self.weight)),
            **INNATE.to(self.innate),
            **FORCE.to(not usual),
        }


@lru_cache(maxsize=1024)
def struck(piece: Armour, amount: int, *, kinetic: bool) -> tuple[int, Armour]:
    """Return how much of some damage a piece absorbs, and the piece as that leaves it."""
    left, layers = amount, []
    for layer in piece.layers:
        taken = min(left, layer.absorption(kinetic=kinetic))
        left -= taken
        worn = min(layer.full_durability, layer.worn + taken)
        layers.append(evolve(layer, worn=worn) if taken else layer)
    return amount - left, evolve(piece, layers=tuple(layers))


def penalties(who: Combatant) -> list[tuple[Armour, int]]:
    """List each piece with its penalty. A layer is a further one if an earlier piece has its material."""
    pieces = who.every(Armour)
    if len(pieces) < 2:
        return [(piece, piece.penalty) for piece in pieces]
    found, underneath = [], set[str]()
    for piece in pieces:
        found.append(
            (piece, piece.penalty if piece.has_own_penalty else _materials_penalty(piece.layers, underneath))
        )
        underneath.update(layer.material for layer in piece.layers)
    return found


def armour_penalty(who: Combatant) -> int:
    return sum([penalty for _, penalty in penalties(who)])


def make_armour(tx: Transaction, command: Command, plan: Plan) -> None:
    typed, craft = LAYERS.of(command), RANK.get(command)
    for who in GROUP.among(tx.state, command):
        rank = rank_of(who, craft) if isinstance(craft, str) else craft
        if rank is not None and len(typed) > rank:
            forbid(command, msg("A crafter of rank {rank} can join no more layers than that.", rank=rank))
        layers = tuple(
            _layer(tx, command, who.id, material_named(tx.state.definitions, name), numbers)
            for name, *numbers in typed
        )
        usual = _materials_penalty(layers)
        penalty = abs(PENALTY.get(command, usual))
        is_fixed = PENALTY.given(command) and penalty == usual
        piece = Armour(LABEL.of(command), layers, penalty, is_fixed, WEIGHT.get(command))
        tx.give(who.id, evolve(piece, innate=INNATE.of(command)))
        if any(one.penalty != worn_so for one, worn_so in penalties(tx.who(who.id))):
            tx.emit(Reported("armour-penalty", armour_penalty(tx.who(who.id)), who.id))


def repair(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        tx.give(who.id, who.require(Armour, LABEL.of(command)).repaired())


def _layer(tx: Transaction, command: Command, who: int, material: Material, numbers: Sequence[int]) -> Layer:
    def rolled(kind: DiceText) -> int:
        dice, purpose = kind.dice(material.keys), LabelKind(f"{kind.id}-absorption").of(material.word.id)
        return material.absorption(kind, tx.draw(dice, ROLL_SLOT, purpose, who).tally if dice.rolls else 0)

    if not numbers:
        numbers = (rolled(WEAPON), rolled(KINETIC))
    elif not material.allows(numbers[0], numbers[1]):
        weapon, kinetic = (f"{span[0]}–{span[-1]}" for span in map(material.span, (WEAPON, KINETIC)))
        problem = msg(
            "A layer of {material} absorbs {weapon} from weapons and {kinetic} from impact.",
            material=material.word,
            weapon=weapon,
            kinetic=kinetic,
        )
        forbid(command, problem)
    keys = material.keys
    layer = Layer(
        material.word.id, numbers[0], numbers[1], UNIT.of(keys), 0, FIRST.get(keys, 0), FURTHER.get(keys, 0)
    )
    return evolve(layer, worn=min(layer.full_durability, sum(numbers[2:])))


def _materials_penalty(layers: Sequence[Layer], underneath: Collection[str] = ()) -> int:
    seen, total = set(underneath), 0
    for layer in layers:
        total += layer.further if layer.material in seen else layer.penalty
        seen.add(layer.material)
    return total


_PIECE = Choice(LABEL.word, msg("a piece of armour"), title=msg("Armour"), known=labels_of(Armour))
REPAIR = Action(
    Word("repair", "починить"),
    SHEET,
    msg("Repair a piece of armour"),
    (GROUP, _PIECE.leading()),
    handler=repair,
)
ROWS = (
    Action(
        Word("armour", "доспех", ("броня", "armor")),
        SHEET,
        msg("Make a piece of armour"),
        (GROUP, LABEL, LAYERS, RANK, PENALTY, WEIGHT, ROLL.but(title=msg("Your dice")), INNATE, FORCE),
        handler=make_armour,
    ),
    REPAIR,
)
