"""The players' screen as lines: the turn, who is next, the roster, the map and the log."""

from itertools import groupby, zip_longest

from rules.core.protocol.views import Gauge
from rules.text import Text, msg
from tracker.players.view import PlayersView
from tracker.ui.battlefield.drawing import FOE, HERO, MapScene, Marker, draw_field
from tracker.ui.lines import Translate, apart, bar, divider, fitted, joined, paragraph, width_of
from tracker.ui.styles import Span, Spans
from tracker.ui.watch.roster import least_rows, roster_lines, side_role

# From this width the map stands beside the roster, unless it has ample rows under it.
_WIDE, _AMPLE_MAP = 118, 12
_ROSTER_BESIDE_A_MAP = 72
# The map and the log give way to the party alone.
_LEAST_MAP, _LEAST_LOG = 5, 3
_TURN_BAR = 8


def frame(tr: Translate, view: PlayersView, notice: Text, width: int, height: int) -> list[Spans]:
    """Draw the whole of the players' screen. A `notice` takes the place of the round."""
    head = [*_head(tr, view, notice, width), divider(width)]
    room = max(1, height - len(head) - 1)
    body = _body(tr, view, width, max(room - max(_LEAST_LOG, room // 4), min(room, least_rows(view))))
    lines = [*head, *body, divider(width)]
    return lines + _log(tr, view, width, height - len(lines))


def _head(tr: Translate, view: PlayersView, notice: Text, width: int) -> list[Spans]:
    if not view.round:
        return [((tr(notice or msg("No fight is on.")), "muted"),)]
    whose: Span = (tr(msg("{name}'s turn", name=view.active.name)) if view.active else "", "active")
    now: Span = (tr(notice), "warning") if notice else (tr(msg("Round {round}", round=view.round)), "title")
    # The second line stays, though empty on a foe's turn, so that nothing below it jumps.
    return [apart((whose,), (now,), width), *_turn(tr, view, width), _coming(tr, view)]


def _turn(tr: Translate, view: PlayersView, width: int) -> list[Spans]:
    lines: list[Spans] = [()]
    for line in view.turn_lines:
        value: Spans = (
            (*bar(line.value, line.maximum, _TURN_BAR, "party"), (tr(line.note), "strong"))
            if isinstance(line, Gauge)
            else ((tr(line.text), "strong" if line.tone == "plain" else line.tone),)
        )
        if lines[-1] and width_of(lines[-1] + value) + len(tr(line.label)) >= width:
            lines.append(())
        lines[-1] += ((tr(line.label) + " ", "muted"), *value, ("    ", "plain"))
    return lines


def _coming(tr: Translate, view: PlayersView) -> Spans:
    """List whose turns come next, naming a run of like foes once."""
    named = {who.name: who for who in view.combatants}
    later = (named[turn.name] for turn in view.lane if not named[turn.name].active)
    runs: list[Span] = []
    for _, run in groupby(later, lambda who: who.name if who.in_party else who.kind):
        first, *rest = run
        runs.append((tr(f"{first.kind} ×{len(rest) + 1}" if rest else first.name), side_role(first)))
    return ((tr(msg("Next:")) + " ", "muted"), *joined(runs, " · ")) if runs else ()


def _body(tr: Translate, view: PlayersView, width: int, room: int) -> list[Spans]:
    markers = [
        Marker(tr(who.name), who.at, HERO if who.in_party else FOE, who.active, who.down)
        for who in view.combatants
        if who.at
    ]
    if not markers:
        return roster_lines(tr, view, width, room)
    scene = MapScene(view.scale, markers, view.landmarks, view.movement)
    if width >= _WIDE and room - len(roster_lines(tr, view, width, room)) < _AMPLE_MAP:
        left = max(_ROSTER_BESIDE_A_MAP, width * 2 // 5)
        columns = roster_lines(tr, view, left - 1, room), draw_field(tr, scene, width - left - 2, room)
        return [
            (*fitted(row, left), ("│ ", "frame"), *field)
            for row, field in zip_longest(*columns, fillvalue=())
        ]
    rows = roster_lines(tr, view, width, min(room, max(room - _LEAST_MAP - 1, least_rows(view))))
    field = draw_field(tr, scene, width, room - len(rows) - 1)
    return [*rows, divider(width), *field] if field else rows


def _log(tr: Translate, view: PlayersView, width: int, room: int) -> list[Spans]:
    lines: list[Spans] = []
    for told in reversed(view.log):
        if len(lines) < room:
            lines[:0] = paragraph(tr(told), width, "muted" if lines else "strong", indent=2)
    return lines[max(0, len(lines) - room) :]
