"""Remembering what follows from parts of a state, which are never changed but cannot all be hashed."""

from collections.abc import Hashable
from typing import TypeVar

V = TypeVar("V")
_MOST = 4096


class Memo(dict[Hashable, tuple[V, object]]):
    """Its keys have the `id`s of such parts. It holds their owner, so that no `id` is used again."""

    def keep(self, key: Hashable, value: V, owner: object) -> V:
        if len(self) >= _MOST:
            self.clear()
        self[key] = value, owner
        return value
