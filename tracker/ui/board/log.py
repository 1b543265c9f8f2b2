"""The log, newest last, with what the tracker has to say pinned beneath it."""

from bisect import bisect_right
from collections.abc import Sequence

from rules.text import msg, spaced
from tracker.ui.board.model import BoardModel
from tracker.ui.lines import fit, paragraph, wrap
from tracker.ui.styles import Role, Spans
from tracker.ui.widgets.panel import Panel

# Reminders leave the steps some rows, and arithmetic is cut short, so that the last outcome stays in view.
_FEWEST_ROWS, _MOST_ARITHMETIC = 2, 3


class Log(Panel):
    framed = True

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model
        # How many lines the wheel has gone back, from the step at which it did.
        self._back = self._back_from = 0
        self._step_of_line: list[int] = []

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        model = self.model
        text, tone = model.notice
        wrapped = paragraph(self.tr(text), width - 1, tone)[:height] if text else []
        notice: list[Spans] = [(("▌", tone), *line) for line in wrapped]
        notice[:0] = self._alerts(width, max(1, height - len(notice) - _FEWEST_ROWS))
        notice = notice[:height]
        room = height - len(notice)
        self._back = self._back if self._back_from == model.at else 0
        rows = self._rows(width, room)
        self._back = min(self._back, max(0, len(rows) - room))
        rows = rows[max(0, len(rows) - self._back - room) : len(rows) - self._back]
        self._step_of_line = [number for number, _ in rows]
        self.heading = self.tr(msg("Log"))
        has_more = any(told.folded or told.arithmetic for told in map(model.digest, set(self._step_of_line)))
        key, label, _ = self.tracker.keymap.hint("fight" if model.pinned is None else "replay", "rolls")
        self.aside = self.tr(spaced(spaced(key, label) if has_more else "", "↑" if self._back else ""))
        padding: list[Spans] = [()] * (room - len(rows))
        return [*(line for _, line in rows), *padding, *notice]

    def clicked(self, x: int, y: int, times: int) -> object:
        return (
            self.screen.run_action(f"show_step({self._step_of_line[y]})")
            if y < len(self._step_of_line)
            else None
        )

    def wheeled(self, direction: int) -> None:
        self._back, self._back_from = max(0, self._back - 2 * direction), self.model.at
        self.redraw()

    def _alerts(self, width: int, most: int) -> list[Spans]:
        due = self.model.alerts.due(self.model.at)
        lines = [line for alert in due for line in wrap(f"⚑ {self.tr(alert)}", width)]
        return [((fit(line, width), "alert"),) for line in _at_most(lines, most, width)]

    def _rows(self, width: int, height: int) -> list[tuple[int, Spans]]:
        """The lines that end with the step shown, back to the top of the view if the log has as many."""
        model = self.model
        numbers = range(1, model.at + 1) if model.only_steps is None else model.only_steps
        digits = len(str(model.at))
        rows: list[tuple[int, Spans]] = []
        for index in reversed(range(bisect_right(numbers, model.at))):
            if len(rows) >= height + self._back:
                break
            number = numbers[index]
            rows[:0] = [(number, line) for line in self._wrapped(number, digits, width, height)]
        return rows

    def _wrapped(self, number: int, digits: int, width: int, height: int) -> list[Spans]:
        """Draw what came of a step, with as much of its arithmetic beneath as fits in `height`."""
        told, room = self.model.digest(number), width - digits - 1
        is_shown = number == self.model.at
        role: Role = "plain" if not is_shown else "strong" if self.model.pinned is None else "chosen"
        lines: list[Spans] = [
            ((f"{'' if index else number:>{digits}} ", "title" if is_shown else "muted"), (line, role))
            for index, line in enumerate(wrap(self.tr(told.outcome), room))
        ]
        most = min(_MOST_ARITHMETIC, height - len(lines))
        if not told.arithmetic or most <= 0:
            return lines
        for line in _at_most(wrap(self.tr(told.arithmetic), room - 2), most, room - 2):
            lines.append(((" " * digits + " ┊ ", "frame"), (line, "muted")))
        return lines


def _at_most(lines: Sequence[str], most: int, width: int) -> Sequence[str]:
    return lines if len(lines) <= most else [*lines[: most - 1], fit(" ".join(lines[most - 1 :]), width)]
