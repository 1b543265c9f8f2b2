"""Armour: made in layers, worn down by what it absorbs, and repaired."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from attrs import evolve, frozen

from rules import limits
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.state import Combatant
from rules.core.protocol.action import Action, Kind, Param
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import FORCE, GROUP, LABEL, ROLL, SHEET, labels_of, number
from rules.dice import roller
from rules.dice.notation import Dice
from rules.pentad.materials import MATERIALS, Material
from rules.text import Text, Word, listing, msg, signed, spaced


@frozen(slots=False)
class Layer:
    """`weapon` and `kinetic` are as it was made; `unit` of its durability is one point of the first."""

    material: str
    weapon: int
    kinetic: int
    unit: int
    worn: int = 0

    @property
    def full_durability(self) -> int:
        return max(1, self.weapon) * self.unit

    def absorption(self, damage_type: str) -> int:
        if self.worn >= self.full_durability:
            return 0
        return max(0, self.weapon - self.worn // self.unit) if damage_type == "weapon" else self.kinetic


@frozen(slots=False)
class Armour(Entry):
    tag: ClassVar[str] = "armour"
    on_sheet: ClassVar[bool] = True

    layers: tuple[Layer, ...]
    penalty: int

    @property
    def full_durability(self) -> int:
        return sum(layer.full_durability for layer in self.layers)

    @property
    def durability(self) -> int:
        return self.full_durability - sum(layer.worn for layer in self.layers)

    def absorption(self, damage_type: str) -> int:
        return sum(layer.absorption(damage_type) for layer in self.layers)

    def struck(self, amount: int, damage_type: str) -> tuple[int, "Armour"]:
        """How much the piece absorbs, and the piece after that."""
        left, layers = amount, []
        for layer in self.layers:
            taken = min(left, layer.absorption(damage_type))
            left -= taken
            worn = min(layer.full_durability, layer.worn + taken)
            layers.append(
                Layer(layer.material, layer.weapon, layer.kinetic, layer.unit, worn) if taken else layer
            )
        return amount - left, Armour(self.label, tuple(layers), self.penalty)

    def describe(self) -> Text:
        layers = (spaced(MATERIALS[one.material].word, f"{one.weapon}/{one.kinetic}") for one in self.layers)
        traits = [trait for layer in self.layers for trait in MATERIALS[layer.material].traits]
        return listing(
            [
                spaced(self.label, listing(layers, " + ")),
                msg("durability {value}", value=self.durability),
                msg("penalty {value}", value=signed(-self.penalty)) if self.penalty else "",
                *(trait for index, trait in enumerate(traits) if trait not in traits[:index]),
            ]
        )

    def arguments(self) -> Mapping[str, Any]:
        layers = tuple(
            (one.material, one.weapon, one.kinetic, *([one.worn] if one.worn else [])) for one in self.layers
        )
        usual = all(_is_possible(MATERIALS[one.material], one.weapon, one.kinetic) for one in self.layers)
        return {
            "label": self.label,
            "layers": layers,
            **({} if self.penalty == _usual_penalty(self.layers) else {"penalty": self.penalty}),
            **({} if usual else {"force": True}),
        }


def armour_penalty(who: Combatant) -> int:
    return sum([piece.penalty for piece in who.every(Armour)])


def make_armour(tx: Transaction, command: Command, plan: Plan) -> None:
    orders, rank = command.args["layers"], command.args.get("rank")
    if rank is not None and len(orders) > rank:
        command.forbid(msg("A crafter of rank {rank} can join no more layers than that.", rank=rank))
    for who in tx.state.group(command):
        layers = tuple(_layer(tx, command, who.id, MATERIALS[name], figures) for name, *figures in orders)
        penalty = abs(command.args.get("penalty", _usual_penalty(layers)))
        tx.give(who.id, Armour(command.args["label"], layers, penalty))


def repair(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in tx.state.group(command):
        piece = who.find(Armour, command.args["label"])
        if piece is None:
            raise who.lacks(command.args["label"])
        tx.give(who.id, evolve(piece, layers=tuple(evolve(layer, worn=0) for layer in piece.layers)))


def _layer(tx: Transaction, command: Command, who: int, material: Material, figures: Sequence[int]) -> Layer:
    def tally(dice: Dice, purpose: str) -> int:
        return tx.draw(dice, roller.ROLL, f"{purpose}:{material.word.id}", who).tally if dice.pools else 0

    if not figures:
        weapon = material.weapon_absorption(tally(material.weapon, "weapon-absorption"))
        figures = (weapon, material.kinetic_absorption(tally(material.kinetic, "kinetic-absorption")))
    elif not _is_possible(material, figures[0], figures[1]):
        weapon_range, kinetic_range = (f"{span[0]}–{span[-1]}" for span in _ranges(material))
        command.forbid(
            msg(
                "A layer of {material} absorbs {weapon} from weapons and {kinetic} from impact.",
                material=material.word,
                weapon=weapon_range,
                kinetic=kinetic_range,
            )
        )
    layer = Layer(material.word.id, figures[0], figures[1], material.unit)
    return evolve(layer, worn=min(layer.full_durability, sum(figures[2:])))


def _ranges(material: Material) -> tuple[range, range]:
    weapon = [material.weapon_absorption(tally) for tally in material.weapon.tallies]
    kinetic = [material.kinetic_absorption(tally) for tally in material.kinetic.tallies]
    return range(weapon[0], weapon[-1] + 1), range(kinetic[0], kinetic[-1] + 1)


def _is_possible(material: Material, weapon: int, kinetic: int) -> bool:
    weapons, kinetics = _ranges(material)
    return kinetic in kinetics and (weapon in weapons or (material.open_ended and weapon > weapons[0]))


def _usual_penalty(layers: Sequence[Layer]) -> int:
    names = [layer.material for layer in layers]
    return sum(
        MATERIALS[name].further_penalty if name in names[:index] else MATERIALS[name].first_penalty
        for index, name in enumerate(names)
    )


_LAYERS = Param(
    Word("layers", "слои"),
    Kind.LAYERS,
    msg(
        "its layers: bone to roll one; bone:3/1 for its weapon and impact absorption; bone:3/1/4 if worn by 4"
    ),
    choices=tuple(material.word for material in MATERIALS.values()),
)
_RANK = number(Word("rank", "ранг"), msg("the crafter's rank, which limits the layers"), 1, limits.FIELD)
_PENALTY = number(
    Word("penalty", "штраф"), msg("its own penalty, if not the materials'"), -limits.FIELD, limits.FIELD
)
_PIECE = Param(LABEL.word, Kind.WORD, msg("a piece of armour"), known=labels_of(Armour))

ROWS = (
    Action(
        Word("armour", "доспех", ("броня", "armor")),
        SHEET,
        msg("Make a piece of armour"),
        (GROUP, LABEL, _LAYERS.leading(), _RANK, _PENALTY, ROLL, FORCE),
        make_armour,
    ),
    Action(
        Word("repair", "починить"), SHEET, msg("Repair a piece of armour"), (GROUP, _PIECE.leading()), repair
    ),
)
