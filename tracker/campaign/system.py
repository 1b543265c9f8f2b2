"""Refuses an encounter whose system differs from its campaign's."""

from rules.text import Refusal, msg
from tracker.storage.folder import Folder


def require_system(campaign: Folder, rules: str) -> None:
    systems = sorted({one.rules for one in campaign.encounters() if one.rules})
    if systems and rules not in systems:
        problem = msg("The campaign “{name}” is played by the rules {actual}, not {asked}.")
        raise Refusal(problem.fill(name=campaign.title, actual=systems[0], asked=rules))
