"""The systems there are. Each is imported when first asked for, so a fight pays only for its own."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.core.system import System

SYSTEM_IDS = ("tempo", "pentad", "plain")


def load_system(system_id: str) -> "System":
    if system_id not in SYSTEM_IDS:
        raise KeyError(system_id)
    system: System = import_module(f"rules.{system_id}").SYSTEM
    return system
