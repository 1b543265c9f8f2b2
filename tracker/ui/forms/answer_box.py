"""A form's field, which can be typed in, completed, or stepped through the values that it offers."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from textual.widgets.input import Selection

from rules.core.syntax.param import Param
from tracker.language.completion import Completion
from tracker.ui.cycling import next_in
from tracker.ui.forms.options import takes_words
from tracker.ui.forms.questions import FormQuestion
from tracker.ui.widgets.completing_box import CompletingBox

_GOES_ON = (",", ":")


class AnswerBox(CompletingBox, keys="answer"):
    """A form's field with a list of options. Unlike a `Select`, it also takes new labels and lists."""

    def __init__(
        self,
        question: FormQuestion,
        text: str,
        matching: Callable[[FormQuestion, str], Sequence[Completion]],
        settled: Callable[[FormQuestion], Param[Any]],
    ) -> None:
        # One key asks for the options several times, and finding them parses the whole form.
        self._known = lru_cache(maxsize=1)(partial(matching, question))
        super().__init__(self._known, text)
        self.question, self.placeholder = question, self.tr(question.if_blank)
        self._settled = settled
        self._completing = False

    def enter(self) -> None:
        """Select the text and list every option afresh, since the other fields may have changed them."""
        self._known.cache_clear()
        self._picked, self._stem, self._completing = self.text, "", False
        self.select_all()

    @property
    def _words(self) -> bool:
        return takes_words(self._settled(self.question))

    @property
    def is_half_typed(self) -> bool:
        options = self.options
        return self._is_typed and bool(options and self.text[options[0].start :]) and self.current is None

    @property
    def space_steps(self) -> bool:
        """Whether Space picks the next option, as it does where it cannot be part of the typing."""
        options = self.options
        return bool(options) and not self._words and not (self._is_typed and self.text[options[0].start :])

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return not (character == " " and self.space_steps) and super().check_consume_key(key, character)

    def replace(self, text: str, start: int, end: int) -> None:
        """Type over the selection, except that a comma or a colon goes on from a picked option."""
        goes_on = text in _GOES_ON and self.text and not self._is_typed
        if goes_on and (self._words or self.question.param.is_list):
            start = end = len(self.value)
        super().replace(text, start, end)
        self._picked = None

    def complete(self) -> bool:
        """Complete the text for Tab, and say whether the focus should stay in this field."""
        if not self._is_typed and self._completing:
            self.cycle()
            return True
        if not self.is_half_typed:
            return False
        self.pick(0)
        self._completing = len(self.options) > 1
        if self._words and not self._completing:
            self.fill(self.options[0].applied_to(self._stem))
        return self._completing or self._words

    def pick(self, index: int | None) -> None:
        super().pick(index)
        if index is not None and not self._words:
            self.selection = Selection(self.options[index].start, len(self.value))

    def action_step(self, direction: int) -> None:
        if options := self.options:
            blank = [] if self.question.param.required else [None]
            self.pick(next_in([*range(len(options)), *blank], self.current, direction))
