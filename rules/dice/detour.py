"""The order in which a line meets its dice, once an amendment has laid part of it out anew."""

from collections.abc import Mapping

from attrs import frozen

# A die that is not the one expected on the way comes from so far on that it repeats no roll.
_ASIDE = 2**32


@frozen
class Detour:
    """From the count `start` to `end` the dice are `throws`, and then the seed's own, `shift` further on."""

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
