"""The systems there are."""

from rules.core.protocol.system import System, system_named

SYSTEM_IDS = ("tempo", "pentad", "plain")


def load_system(system_id: str) -> System:
    if system_id not in SYSTEM_IDS:
        raise KeyError(system_id)
    return system_named(system_id)
