"""Says which dice come next on a line that an amendment has rearranged."""

from collections.abc import Mapping
from typing import NamedTuple

# A die that differs from the recorded one is drawn this far ahead in the seed, so that it repeats no roll.
_ASIDE = 2**32


class Detour(NamedTuple):
    """Dice from the count `start` to `end` are `throws`. Later ones are the seed's, `shift` further on."""

    start: int
    end: int
    shift: int
    # The shape and the faces of each, by the count at which it begins.
    throws: Mapping[int, tuple[str, tuple[int, ...]]]
    earlier: "Detour | None" = None

    def faces_at(self, count: int, shape: str) -> tuple[int, ...] | None:
        detour = self._at(count)
        thrown, faces = detour.throws.get(count, ("", ())) if detour else ("", ())
        return faces if thrown == shape else None

    def seed_count(self, count: int) -> int:
        detour = self._at(count)
        return count + detour.shift + (_ASIDE if count < detour.end else 0) if detour else count

    def _at(self, count: int) -> "Detour | None":
        detour: Detour | None = self
        while detour and count < detour.start:
            detour = detour.earlier
        return detour
