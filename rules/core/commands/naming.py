"""Names for newcomers: copies are numbered, and no number is used twice."""

import re

from rules.core.state import State
from rules.text import fold

_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")


def new_names(state: State, name: str, copies: int | None) -> list[str]:
    numbered = _NUMBERED.fullmatch(name)
    taken = fold(name) in {fold(who.name) for who in state.combatants.values()}
    if copies is None and numbered:
        if not any(fold(used) == fold(name) for used in state.names):
            return [name]
        name, taken = numbered[1], False
    last = max(_last_number(state, name), taken)
    if copies is None and not last:
        return [name]
    return [f"{name} {last + offset}" for offset in range(1, (copies or 1) + 1)]


def _last_number(state: State, stem: str) -> int:
    prefix = f"{fold(stem)} "
    numbered = (_NUMBERED.fullmatch(name) for name in state.names if fold(name).startswith(prefix))
    return max((int(found[2]) for found in numbered if found and fold(found[1]) == fold(stem)), default=0)
