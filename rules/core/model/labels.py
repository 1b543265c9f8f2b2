"""How events say what kind of thing a user's label names, as in "weapon:axe"."""

from typing import NamedTuple


class LabelKind(NamedTuple):
    id: str

    def of(self, label: object) -> str:
        return f"{self.id}:{label}"

    def label_in(self, stored: str) -> str | None:
        """The label, if `stored` is of this kind."""
        kind, label = split_label(stored)
        return label if kind == self.id else None


def split_label(stored: str) -> tuple[str, str | None]:
    """The kind and the label; an id that has no label is its own kind."""
    kind, colon, label = stored.partition(":")
    return kind, label if colon else None


WEAPON_LABEL = LabelKind("weapon")
ACTION_LABEL = LabelKind("action")
SKILL_LABEL = LabelKind("skill")
CONDITION_LABEL = LabelKind("condition")
TEXT_LABEL = LabelKind("text")
POOL_LABEL = LabelKind("pool")
NUMBER_LABEL = LabelKind("number")
