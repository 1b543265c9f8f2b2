"""The log, newest last, with what the tracker has to say pinned beneath it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from rules.text import msg
from tracker.ui.board.model import BoardModel
from tracker.ui.lines import paragraph, wrap
from tracker.ui.styles import Role, Spans
from tracker.ui.widgets.panel import Panel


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
        room = height - len(notice)
        self._back = self._back if self._back_from == model.at else 0
        rows = self._rows(width, room + self._back)
        self._back = min(self._back, max(0, len(rows) - room))
        rows = rows[max(0, len(rows) - self._back - room) : len(rows) - self._back]
        self._step_of_line = [number for number, _ in rows]
        self.heading = self.tr(msg("Log"))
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
        self._back, self._back_from = max(0, self._back - 2 * direction), self.model.at
        self.redraw()

    def _rows(self, width: int, wanted: int) -> list[tuple[int, Spans]]:
        """At least `wanted` lines that end with the step shown, if the log has as many."""
        model = self.model
        numbers = range(1, model.at + 1) if model.only_steps is None else model.only_steps
        digits = len(str(model.at))
        rows: list[tuple[int, Spans]] = []
        for index in reversed(range(bisect_right(numbers, model.at))):
            if len(rows) >= wanted:
                break
            number = numbers[index]
            rows[:0] = [(number, line) for line in self._lines_of(number, digits, width)]
        return rows

    def _lines_of(self, number: int, digits: int, width: int) -> Iterator[Spans]:
        model = self.model
        number_role: Role = "muted"
        role: Role = "muted"
        if number == model.at:
            number_role, role = "title", "plain" if model.pinned is None else "chosen"
        label = str(number)
        for line in wrap(model.told(number, self.tracker.language), width - digits - 1):
            yield (f"{label:>{digits}} ", number_role), (line, role)
            label = ""
