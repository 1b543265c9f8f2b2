"""`attrs.frozen`, in half the time that it takes to make a class.

attrs compiles `__eq__`, `__hash__` and `__repr__` for each class, and a start would wait for 500 of those.
"""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _frozen(cls: Any = None, *, eq: bool = True, kw_only: bool = False) -> Any:
    if cls is None:
        return partial(_frozen, eq=eq, kw_only=kw_only)
    cls = attrs.frozen(cls, slots=False, eq=False, repr=False, kw_only=kw_only)
    cls.__repr__ = _repr
    if eq:
        values = attrgetter("__class__", *[field.name for field in attrs.fields(cls) if field.eq])
        cls.__eq__ = lambda self, other: (
            values(self) == values(other) if type(other) is type(self) else NotImplemented
        )
        cls.__hash__ = lambda self: hash(values(self))
    return cls


def _repr(self: Any) -> str:
    values = (f"{name}={value!r}" for name, value in attrs.asdict(self, recurse=False).items())
    return f"{type(self).__name__}({', '.join(values)})"


# mypy knows an attrs class only by the name of its decorator.
if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = _frozen
