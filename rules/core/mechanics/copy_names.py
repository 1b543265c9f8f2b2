"""Names for newcomers: copies are numbered, and no number is used twice."""

import re

from rules import limits
from rules.core.model.state import State
from rules.text import fold

_NUMBERED = re.compile(r"(.+) ([0-9]+)")


def new_names(state: State, name: str, copies: int | None, *, from_file: bool) -> list[str]:
    """Name newcomers. A lone Orc beside Orc 1 becomes Orc 2, though a file's names stay if they are free."""
    numbered = _NUMBERED.fullmatch(name)
    if copies is None and numbered:
        if not any(fold(used) == fold(name) for used in state.names):
            return [name]
        name = numbered[1]
    taken = fold(name) in {fold(who.name) for who in state.combatants.values()}
    last = _last_number(state, name) or int(taken)
    if copies is None and (not last or (from_file and not taken and not numbered)):
        return [name]
    names = [f"{name} {last + offset}" for offset in range(1, (copies or 1) + 1)]
    limits.check_name(names[-1])
    return names


def _last_number(state: State, stem: str) -> int:
    prefix = f"{fold(stem)} "
    numbered = (_NUMBERED.fullmatch(name) for name in state.names if fold(name).startswith(prefix))
    return max((int(found[2]) for found in numbered if found and fold(found[1]) == fold(stem)), default=0)


def without_number(name: str) -> str:
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name
