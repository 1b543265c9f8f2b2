"""The rows of the players' screen. Like foes are folded into one before anyone is left out."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from rules.core.model.geometry import distance
from rules.text import Text, listing, msg, spaced
from tracker.players.view import CombatantView, PlayersView
from tracker.present.sums import grouped
from tracker.ui.board.pieces import health_bar
from tracker.ui.lines import Translate, fit, fit_name, width_of
from tracker.ui.styles import Role, Spans

# Those who share a row.
Alike = Sequence[CombatantView]

_BAR = 10
_GAP = "  "


def side_role(who: CombatantView) -> Role:
    if who.active:
        return "active"
    return "muted" if _has_fallen(who) else "party" if who.in_party else "foe"


def least_rows(view: PlayersView) -> int:
    """Count the rows needed to show the party and whoever has the turn, and to say that there are more."""
    return min(len(view.combatants), sum(who.in_party or who.active for who in view.combatants) + 1)


def roster_lines(tr: Translate, view: PlayersView, width: int, room: int) -> list[Spans]:
    groups = _folded(view.combatants, room)
    shown = groups if len(groups) <= room else _foremost(groups, max(1, room - 1))
    lines = _aligned(tr, view, shown, width)
    if left_out := len(view.combatants) - sum(map(len, shown)):
        lines.append(((_GAP + tr(msg("… and {count} more", count=left_out)), "muted"),))
    return lines[:room]


def _has_fallen(who: CombatantView) -> bool:
    return who.down or bool(who.out)


def _folded(everyone: Sequence[CombatantView], room: int) -> list[Alike]:
    """Group combatants into rows: the fallen of each kind, and then whole kinds until the rows fit."""
    kinds = grouped((who for who in everyone if not (who.in_party or who.active)), lambda who: who.kind)
    rows: dict[str, Alike] = {who.name: [who] for who in everyone}

    def fold(alike: Alike) -> None:
        for who in alike[1:]:
            rows.pop(who.name, None)
        if alike:
            rows[alike[0].name] = alike

    for alike in kinds:
        fold(list(filter(_has_fallen, alike)))
    for alike in sorted(kinds, key=len, reverse=True):
        if len(rows) > room:
            fold(alike)
    return list(rows.values())


def _foremost(groups: Sequence[Alike], room: int) -> list[Alike]:
    """Keep the rows that fit, preferring the active one, the party, and standing foes who act soonest."""
    active = next((index for index, group in enumerate(groups) if group[0].active), 0)

    def precedence(index: int) -> tuple[bool, bool, bool, int]:
        first, fallen = groups[index][0], all(map(_has_fallen, groups[index]))
        return not first.active, not first.in_party, fallen, (index - active) % len(groups)

    return [groups[index] for index in sorted(sorted(range(len(groups)), key=precedence)[:room])]


def _aligned(tr: Translate, view: PlayersView, groups: Sequence[Alike], width: int) -> list[Spans]:
    """Draw the rows with name, distance and health in columns. A group's health may run past its column."""
    names = [tr(group[0].name if len(group) == 1 else f"{group[0].kind} ×{len(group)}") for group in groups]
    distances = [tr(_distance(view, group)) for group in groups]
    health = [_health(tr, group) for group in groups]
    name_width = min(width // 4, max(map(cell_len, names), default=0))
    distance_width = max(map(cell_len, distances), default=0)
    health_width = max(
        (width_of(one) for one, group in zip(health, groups, strict=True) if len(group) == 1), default=0
    )
    lines = []
    for group, name, apart, state in zip(groups, names, distances, health, strict=True):
        who = next((one for one in group if not _has_fallen(one)), group[0])
        stem, times, count = name.rpartition(" ×") if len(group) > 1 else (name, "", "")
        label = fit(fit_name(stem, name_width - len(times + count)).rstrip() + times + count, name_width)
        lines.append(
            (
                (f"{'▶' if who.active else ' '} {label}{_GAP}", side_role(who)),
                (apart.rjust(distance_width) + _GAP if distance_width else "", "muted"),
                *state,
                (" " * (health_width - width_of(state)) + _GAP, "plain"),
                *_marks(tr, group),
            )
        )
    return lines


def _distance(view: PlayersView, group: Alike) -> Text:
    """Write the distance from whoever has the turn to a group's nearest member, standing if any is."""
    active = view.active
    standing = [who for who in group if not _has_fallen(who)]
    places = [who.at for who in standing or group if who.at and not who.active]
    if not (active and active.at and places):
        return ""
    return view.scale.length(min(distance(active.at, place) for place in places))


def _health(tr: Translate, group: Alike) -> Spans:
    who = group[0]
    if who.share is not None and not who.out:
        return (*health_bar(who.share, _BAR), (tr(who.health), "strong"))
    role: Role = "muted" if all(map(_has_fallen, group)) else "plain"
    return ((_counted(tr, (one.out or one.health for one in group), len(group)), role),)


def _marks(tr: Translate, group: Alike) -> Spans:
    who = group[0]
    tick = "" if who.tick is None else msg("tick {tick}", tick=who.tick)
    gauges = (spaced(gauge.label, listing([gauge.value, gauge.maximum], "/")) for gauge in who.gauges)
    numbers = tr(listing([tick, *gauges], _GAP))
    conditions = (label for one in group if not one.out for label in one.conditions)
    marks = _counted(tr, [*conditions, *(badge.text for badge in who.badges)], len(group))
    return (numbers and numbers + _GAP, "party"), (marks, "warning")


def _counted(tr: Translate, labels: Iterable[Text], among: int) -> str:
    counts = Counter(map(tr, labels)).most_common()
    return ", ".join(
        label if count == among or among == 1 else f"{label} ×{count}" for label, count in counts
    )
