"""A text field that completes what is typed, and goes round the candidates where there are several."""

from collections.abc import Callable, Sequence

from tracker.language.completion import Completion
from tracker.ui.cycling import next_in
from tracker.ui.widgets.text_box import TextBox


class CompletingBox(TextBox):
    """A field that can be filled with any of the candidates that `matching` finds for what was typed."""

    def __init__(self, matching: Callable[[str], Sequence[Completion]], text: str = "") -> None:
        super().__init__(text)
        self._matching = matching
        # The text as it was last picked, and what had been typed before the picking began.
        self._picked: str | None = None
        self._stem = ""

    @property
    def options(self) -> Sequence[Completion]:
        return self._matching(self._typed)

    @property
    def current(self) -> int | None:
        """The index of the option that the field holds, if it holds one."""
        return next((index for index, one in enumerate(self.options) if self._with(one) == self.text), None)

    def pick(self, index: int | None) -> None:
        """Put an option in the field, or with None put back what was typed."""
        self._stem = self._typed
        self.fill(self._stem if index is None else self._with(self.options[index]))
        self._picked = self.text

    def cycle(self, direction: int = 1) -> None:
        """Pick the next option. A sole option counts as typed, so that completion goes on from it."""
        if count := len(self.options):
            self.pick(next_in(range(count), None if self._is_typed else self.current, direction))
            if count == 1:
                self._picked = None

    @property
    def _is_typed(self) -> bool:
        return self.text != self._picked

    @property
    def _typed(self) -> str:
        return self.text if self._is_typed else self._stem

    def _with(self, option: Completion) -> str:
        return self._typed[: option.start] + option.word
