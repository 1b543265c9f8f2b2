"""How things stand: a state in brief, what differs between two, and the branches of a history."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import evolve

from rules.core.model.apply import apply_events
from rules.core.model.combatant import SIDES, WAYS_OUT, Combatant
from rules.core.model.state import State
from rules.core.protocol.system import scheduler_of, system_of, views_of
from rules.core.protocol.views import Badge
from rules.core.syntax.suggestions import some_of
from rules.text import Text, captioned, counted, dice_text, dotted, listing, msg, spaced, word_for
from tracker.history.amend import Edit, Revision
from tracker.history.tree import Branch, History
from tracker.present.changes import change, rule_changes, sheet_changes
from tracker.present.narration import tell
from tracker.present.sums import grouped
from tracker.present.terms import brief_condition, hit_points

_DEEPEST_INDENT = 6


def moment(state: State) -> Text:
    if state.active is None:
        return spaced(msg("No fight"), msg("· hour {hours}", hours=state.hours) if state.hours else "")
    return dotted(msg("Round {round}", round=state.fight.round), msg("{name}'s turn", name=state.active.name))


def in_order(state: State) -> list[Combatant]:
    """List everyone: those in the turn order, then the reserves and those who are out."""
    order = scheduler_of(state).order(state)
    return [
        *(state.combatants[who] for who in order),
        *(who for who in state.combatants.values() if not who.present),
    ]


def badges_of(state: State, who: Combatant) -> list[Badge]:
    """List everything about a combatant that is worth a word beside its name."""
    conditions = [(one, brief_condition(system_of(state), one)) for one in who.conditions]
    own = list(views_of(state).badges(state, who))
    # A count that play changes goes first, since a narrow roster has room for little else.
    counts = [badge for badge in own if badge.is_figure and badge.tone != "muted"]
    return [
        *counts,
        *_standing(state, who),
        *(Badge(told, "warning") for one, told in conditions if not one.others),
        *(badge for badge in own if badge not in counts),
        *(Badge(told, "muted") for one, told in conditions if one.others),
    ]


def _standing(state: State, who: Combatant) -> Iterator[Badge]:
    if who.out or who.down:
        yield Badge(word_for(who.out, WAYS_OUT) if who.out else msg("down"), "bad")
    if who.reserve:
        yield Badge(
            msg("arrives in round {round}", round=who.arrives) if who.arrives else msg("reserve"), "muted"
        )
    if who.hidden:
        yield Badge(msg("hidden"), "muted")
    if state.fight.is_holding(who.id):
        yield Badge(msg("holding"), "warning")


def sides_standing(state: State) -> Text:
    standing = (
        msg(
            "{side} {up}/{all} up, HP {hp}",
            side=word_for(group[0].side, SIDES),
            up=sum(not who.down for who in group),
            all=len(group),
            hp=sum(who.hp for who in group),
        )
        for group in grouped(state.present, lambda who: who.side)
    )
    return listing(standing, "; ")


def differences(old: State, new: State) -> Iterator[Text]:
    if (old.fight.round, old.fight.turn) != (new.fight.round, new.fight.turn):
        yield spaced(moment(old), "→", moment(new))
    for who in {**old.combatants, **new.combatants}.values():
        was, now = old.combatants.get(who.id), new.combatants.get(who.id)
        if was is None or now is None:
            yield (msg("{name} is gone", name=who.name) if was else msg("{name} enters", name=who.name))
        elif _comparable(was) != _comparable(now):
            pairs = zip(_at_a_glance(old, was), _at_a_glance(new, now), strict=True)
            changed = [change(before, after) for before, after in pairs if before != after]
            changed += sheet_changes(old, new, was, now)
            yield captioned(who.name, listing(changed or [_what_else(was, now)], "; "))


def _what_else(was: Combatant, now: Combatant) -> Text:
    return msg("stands elsewhere") if was.at != now.at else msg("the sheet differs")


def _at_a_glance(state: State, who: Combatant) -> tuple[Text, ...]:
    return who.name, hit_points(who), listing(badge.text for badge in badges_of(state, who))


def _comparable(who: Combatant) -> Combatant:
    """Clear the differences that nobody can see: the order of things, and tracks that are back at 0."""
    borne = (evolve(one, others=tuple(sorted(one.others))) for one in who.conditions)
    tracks = {name: value for name, value in who.tracks.items() if value}
    return evolve(who, joined=0, tracks=tracks, conditions=tuple(sorted(borne, key=lambda one: one.label)))


def revision_lines(
    revision: Revision, told: Callable[[int], Text], before: State, old: State
) -> Iterator[Text]:
    """Tell all that an amendment changes, to be read before it is accepted."""
    inserts = revision.edit is Edit.INSERT
    yield step_was(revision.record.after + 1, told, inserts=inserts)
    if revision.edit is not Edit.DROP:
        step = revision.record.steps[0]
        new = msg("Put in: {text}") if inserts else msg("It is now: {text}")
        yield new.fill(text=tell(step, before, apply_events(before, step.events)))
    else:
        yield msg("It is dropped.")
    rolled = [spaced(number, dice_text(draw.dice), "=", draw.tally) for number, draw in revision.first_rolled]
    idle = [spaced(number, some_of(names)) for number, names in revision.idle.items()]
    dropped: list[Text] = [spaced(number, why, "←", told(number)) for number, why in revision.dropped.items()]
    changes = [*differences(old, revision.state), *rule_changes(old, revision.state)]
    sections: list[tuple[Text, list[Text]]] = [
        (msg("What differs:"), changes or [msg("nothing")]),
        (msg("Dice rolled for the first time, by step:"), list(rolled)),
        (msg("Turns that pass with nothing done, by step:"), list(idle)),
        (msg("Steps that no longer apply:"), dropped),
    ]
    for heading, items in sections:
        if items:
            yield from (heading, *(listing(["  ", item], "") for item in items))


def step_was(number: int, told: Callable[[int], Text], *, inserts: bool) -> Text:
    heading = msg("Before step {number}: {text}") if inserts else msg("Step {number} was: {text}")
    return heading.fill(number=number, text=told(number))


class BranchSummary(NamedTuple):
    number: int
    # How many forks lie between it and the first line.
    depth: int
    current: bool
    origin: Text
    standing: Text

    @property
    def label(self) -> Text:
        indent = "  " * min(self.depth - 1, _DEEPEST_INDENT) + "└ " if self.depth else ""
        return listing(["▶ " if self.current else "  ", indent, self.number, " ", self.origin], "")


def branch_tree(history: History) -> Iterator[BranchSummary]:
    """List the branches, each under the one that it left."""
    children = {group[0].source: group for group in grouped(history.branches, lambda one: one.source)}
    pending = [(history.branches[0], 0)]
    while pending:
        branch, depth = pending.pop()
        pending += [(child, depth + 1) for child in reversed(children.get(branch.number, []))]
        state = history.state_after(branch.tip)
        steps = counted("{n} step", "{n} steps", branch.length)
        standing = dotted(steps, moment(state), sides_standing(state))
        yield BranchSummary(branch.number, depth, branch is history.branch, _origin(branch), standing)


def _origin(branch: Branch) -> Text:
    if not branch.source:
        return msg("the first line")
    if branch.amended:
        return msg("amends step {step} of branch {source}", step=branch.fork + 1, source=branch.source)
    return msg("left branch {source} after step {step}", step=branch.fork, source=branch.source)
