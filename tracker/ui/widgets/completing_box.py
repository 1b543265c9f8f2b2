"""Text fields that complete what is typed, and go round the candidates where there are several."""

from collections.abc import Callable, Sequence

from rules.text import fold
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


class TabBox(CompletingBox, keys="field"):
    """A field in which Tab completes. With nothing to complete, Tab is left to the dialog."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.options) if action == "complete" else super().check_action(action, parameters)

    def action_complete(self) -> None:
        self.cycle()


class WordBox(TabBox):
    """A field that completes one of `words`."""

    def __init__(self, words: Callable[[], Sequence[str]], text: str = "") -> None:
        super().__init__(self._starting_with, text)
        self._words = words

    def suggest(self) -> None:
        """Replace the text with the next of all the words."""
        if words := self._words():
            self.fill(next_in(words, self.text))

    def _starting_with(self, typed: str) -> list[Completion]:
        start, words = fold(typed.strip()), self._words()
        if not start or typed in words:
            return []
        return [Completion(0, word) for word in words if fold(word).startswith(start)]
