"""A form's field, which can be typed in, completed, or stepped through the values that it offers."""

from collections.abc import Callable, Sequence

from textual.widgets.input import Selection

from tracker.language.completion import Candidate
from tracker.ui.forms.options import takes_words
from tracker.ui.forms.questions import FormQuestion
from tracker.ui.keys.table import bindings
from tracker.ui.widgets.text_box import TextBox

_GOES_ON = (",", ":")


class AnswerBox(TextBox):
    """A `Select` would not do: most lists here take new labels or several names, and follow other fields."""

    BINDINGS = bindings("answer")

    def __init__(
        self, question: FormQuestion, text: str, matching: Callable[[FormQuestion, str], Sequence[Candidate]]
    ) -> None:
        super().__init__(text, placeholder=self.tr(question.if_blank))
        self.question, self._matching = question, matching
        self._words = takes_words(question.param)
        # The text as it was picked from the list, and what had been typed when that list was made.
        self._picked: str | None = None
        self._stem = ""
        self._completing = False
        self._known: tuple[str, Sequence[Candidate]] | None = None

    def enter(self) -> None:
        """The other fields may have changed what it offers."""
        self._picked, self._stem, self._known, self._completing = self.text, "", None, False
        self.select_all()

    @property
    def options(self) -> Sequence[Candidate]:
        if self._known is None or self._known[0] != self._typed:
            self._known = self._typed, self._matching(self.question, self._typed)
        return self._known[1]

    @property
    def current(self) -> int | None:
        """Which of its options it holds."""
        text = self.text
        return next((index for index, one in enumerate(self.options) if self._with(one) == text), None)

    @property
    def is_half_typed(self) -> bool:
        options = self.options
        return self._is_typed and bool(options and self.text[options[0].start :]) and self.current is None

    @property
    def space_steps(self) -> bool:
        """Space picks from the list wherever it could not be part of what is being typed."""
        options = self.options
        return bool(options) and not self._words and not (self._is_typed and self.text[options[0].start :])

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return not (character == " " and self.space_steps) and super().check_consume_key(key, character)

    def replace(self, text: str, start: int, end: int) -> None:
        if (
            text in _GOES_ON
            and self.text
            and not self._is_typed
            and (self._words or self.question.param.is_list)
        ):
            start = end = len(self.value)
        super().replace(text, start, end)
        self._picked = None

    def complete(self) -> bool:
        """As Tab does on the command line. It says whether there is more to do in this field."""
        if not self._is_typed and self._completing:
            self.pick(((self.current or 0) + 1) % len(self.options))
            return True
        if not self.is_half_typed:
            return False
        self.pick(0)
        self._completing = len(self.options) > 1
        if self._words and not self._completing:
            self.fill(self.options[0].applied_to(self._stem))
        return self._completing or self._words

    def pick(self, index: int | None) -> None:
        """None takes back what was picked."""
        options, self._stem = self.options, self._typed
        self.fill(self._stem if index is None else self._with(options[index]))
        self._picked, self._known = self.text, (self._stem, options)
        if index is not None and not self._words:
            self.selection = Selection(options[index].start, len(self.value))

    def action_step(self, direction: int) -> None:
        if options := self.options:
            blank = [] if self.question.param.required else [None]
            ring: list[int | None] = [*range(len(options)), *blank]
            here = ring.index(self.current) if self.current in ring else min(0, -direction)
            self.pick(ring[(here + direction) % len(ring)])

    @property
    def _is_typed(self) -> bool:
        return self.text != self._picked

    @property
    def _typed(self) -> str:
        return self.text if self._is_typed else self._stem

    def _with(self, option: Candidate) -> str:
        return self._typed[: option.start] + option.word
