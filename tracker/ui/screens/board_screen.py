"""What the fight and the replay share: the board, and the keys that look around it and change nothing."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from rules.text import Text, msg
from tracker.present.digest import every_roll
from tracker.ui.board.model import BoardModel
from tracker.ui.lines import paragraph
from tracker.ui.screens.board import Board
from tracker.ui.styles import Role, Spans
from tracker.ui.view import View

T = TypeVar("T")
_STEPS_IN_FULL = 10


class BoardScreen(View[T]):
    # The panels cover it, so it need not be painted beneath them.
    BLANK = True

    def __init__(self, model: BoardModel, mode: Callable[[], Text]) -> None:
        super().__init__()
        self.model, self.board = model, Board(model, mode)

    def redraw(self) -> None:
        self.board.refit()
        super().redraw()

    def action_down(self) -> None:
        self.model.select_next(1)

    def action_up(self) -> None:
        self.model.select_next(-1)

    def action_select_active(self) -> None:
        if active := self.model.state.active:
            self.model.select(active.id)

    def action_open_mob(self) -> None:
        self.model.toggle_mob()

    def action_rolls(self) -> None:
        from tracker.ui.dialogs.text import TextDialog

        history, at = self.model.history, self.model.at
        told: list[tuple[Text, Role]] = []
        for number in range(at, max(0, at - _STEPS_IN_FULL), -1):
            step, before = history.line[number - 1].step, history.state_at(number - 1)
            told.append((msg("step {step}", step=number), "title"))
            told += [(line, "plain") for line in every_roll(step, before, history.state_at(number))]

        @cache
        def pages(width: int) -> list[Spans]:
            return [line for text, role in told for line in paragraph(self.tr(text), width, role, 4)]

        self.tracker.open(TextDialog(msg("Every roll, the last step first"), pages))
