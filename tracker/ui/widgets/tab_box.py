"""The fields of a dialog that complete on Tab."""

from collections.abc import Callable, Sequence

from rules.text import fold
from tracker.language.completion import Completion
from tracker.ui.cycling import next_in
from tracker.ui.widgets.completing_box import CompletingBox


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
