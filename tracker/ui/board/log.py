"""The log, newest last, with what the tracker has to say pinned beneath it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from rules.text import msg
from tracker.i18n import tr
from tracker.ui.board.stage import Stage
from tracker.ui.lines import paragraph, wrap
from tracker.ui.styles import Role, Spans
from tracker.ui.widgets.panel import Panel


class Log(Panel):
    framed = True

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        # How many lines the wheel has gone back, from the step at which it did.
        self._back = self._back_from = 0
        self._step_of_line: list[int] = []

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        stage = self.stage
        text, tone = stage.notice
        wrapped = paragraph(text, width - 1, tone)[:height] if text else []
        notice: list[Spans] = [(("▌", tone), *line) for line in wrapped]
        room = height - len(notice)
        self._back = self._back if self._back_from == stage.at else 0
        rows = self._rows(width, room + self._back)
        self._back = min(self._back, max(0, len(rows) - room))
        rows = rows[max(0, len(rows) - self._back - room) : len(rows) - self._back]
        self._step_of_line = [number for number, _ in rows]
        self.heading = tr(msg("Log"))
        self.aside = "↑" if self._back else ""
        padding: list[Spans] = [()] * (room - len(rows))
        return [*(line for _, line in rows), *padding, *notice]

    def clicked(self, x: int, y: int, times: int) -> object:
        return (
            self.screen.run_action(f"show_step({self._step_of_line[y]})")
            if y < len(self._step_of_line)
            else None
        )

    def wheeled(self, direction: int) -> None:
        self._back, self._back_from = max(0, self._back - 2 * direction), self.stage.at
        self.redraw()

    def _rows(self, width: int, wanted: int) -> list[tuple[int, Spans]]:
        """At least `wanted` lines that end with the step shown, if the log has as many."""
        stage = self.stage
        numbers = range(1, stage.at + 1) if stage.only_steps is None else stage.only_steps
        digits = len(str(stage.at))
        rows: list[tuple[int, Spans]] = []
        for index in reversed(range(bisect_right(numbers, stage.at))):
            if len(rows) >= wanted:
                break
            number = numbers[index]
            rows[:0] = [(number, line) for line in self._lines_of(number, digits, width)]
        return rows

    def _lines_of(self, number: int, digits: int, width: int) -> Iterator[Spans]:
        stage = self.stage
        number_role: Role = "muted"
        role: Role = "muted"
        if number == stage.at:
            number_role, role = "title", "plain" if stage.pinned is None else "chosen"
        label = str(number)
        for line in wrap(stage.told(number), width - digits - 1):
            yield (f"{label:>{digits}} ", number_role), (line, role)
            label = ""
