"""Bringing the steps of an older save up to date as they are read. The file itself is never rewritten.

A step's events keep their meaning for good. Its command and its dice are in the words of the release that
played it, so when a verb, an argument or the purpose of a die changes its name or its meaning, an upgrade
says the same thing in the new words.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tracker.storage import lines

# Changes a step in place. It is given the step as plain JSON values, and the id of the save's rules.
Upgrade = Callable[[dict[str, Any], str], None]

# What makes a step of each version one of the next.
_UPGRADES: Mapping[int, Sequence[Upgrade]] = {
    1: (),
    2: (),
}


def upgraded(record: dict[str, Any], version: int, rules: str) -> dict[str, Any]:
    """A stored record of `version`, with the steps that it holds changed in place to the latest version."""
    for older in range(version, lines.VERSION):
        for step in [record] if record["record"] == "step" else record.get("steps", ()):
            for upgrade in _UPGRADES[older]:
                upgrade(step, rules)
    return record
