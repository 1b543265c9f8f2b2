"""The rolls of a step as they would have been added up with no secret conditions."""

from collections import defaultdict
from collections.abc import Mapping

from attrs import evolve

from rules.core.engine.decide import decide
from rules.core.model.events import Checked, Score
from rules.core.model.state import State
from rules.core.protocol.plan import total_of
from rules.dice.roller import DiceRoller
from rules.text import Refusal
from tracker.history.records import Step
from tracker.players.conditions import without_secrets


def known_scores(before: State, step: Step) -> Mapping[Checked, Score | None]:
    """Decide a step again on its own dice, since a condition can reach a roll through any field or formula.

    Only the rolls that a secret could have changed are here. One that does not come up again has None.
    """
    checks = [one for one in step.events if type(one) is Checked]
    involved = (before.combatants.get(who or 0) for one in checks for who in (one.who, one.other))
    keepers = {
        who.id: without_secrets(who) for who in involved if who and any(one.secret for one in who.conditions)
    }
    if not (checks := [one for one in checks if keepers.keys() & {one.who, one.other}]):
        return {}
    known = evolve(before, combatants={**before.combatants, **keepers})
    try:
        events = decide(known, step.command, DiceRoller(seed=0, kept=step.dice, asks=False)).events
    except Refusal:
        events = []
    again = defaultdict(list)
    for event in reversed(events):
        if type(event) is Checked:
            again[event.who, event.kind, event.other].append(event.score)
    found = {}
    for check in checks:
        same = again[check.who, check.kind, check.other]
        real, plain = check.score, same.pop() if same else None
        if real and plain:
            total = real.total - total_of(real.terms) + total_of(plain.terms)
            plain = evolve(real, total=total, terms=plain.terms)
        found[check] = plain
    return found
