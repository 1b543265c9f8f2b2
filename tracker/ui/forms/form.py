"""A form for any row of the action table, with what it would do shown as it is filled in."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from rich.cells import cell_len
from textual.containers import Horizontal, VerticalGroup
from textual.widget import Widget
from textual.widgets import OptionList

from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.system import system_of
from rules.core.syntax.binder import Bound, Incomplete, bind
from rules.core.syntax.common import BY, ROLL
from rules.core.syntax.param import Param, Scope, Signature
from rules.core.syntax.tokens import Token, tokenize
from rules.core.syntax.words import Flag, InnerCommands
from rules.text import Refusal, Text, captioned, dotted, listing, msg, spaced
from tracker.i18n import Language
from tracker.language.completion import Completion, known_label, scope_of
from tracker.language.formatter import write, write_value
from tracker.language.grammar import STEP, signatures
from tracker.language.parser import find_signature
from tracker.session.preview import Preview, preview
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.forms.answer_box import AnswerBox
from tracker.ui.forms.definitions import in_the_readers_words, is_seldom_wanted, tried_out, with_whole_flags
from tracker.ui.forms.fold import Fold
from tracker.ui.forms.options import Options
from tracker.ui.forms.questions import (
    TICKED,
    FormQuestion,
    bound_from,
    command_from,
    question_at_fault,
    questions_of,
    refusal_in_a_form,
)
from tracker.ui.keymap import Hint
from tracker.ui.lines import divider, paragraph
from tracker.ui.styles import Role, Span, Spans
from tracker.ui.widgets.controls import Controls, Tick
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.row_list import ListRow, RowList

_HINT_ROWS = 2
_OUTLOOK_ROWS = 3
# With a rule above them, and the command as it would be typed.
_ROWS_BELOW = _HINT_ROWS + _OUTLOOK_ROWS + 2
_FEWEST_ROWS_OF_A_LIST = 6
_LABEL_MARGINS = 5


class CommandForm(Dialog[None], keys="form"):
    """Has a field for each argument of a command, and previews the command as they are filled in."""

    def __init__(
        self,
        runner: CommandRunner,
        signature: Signature,
        bound: Bound,
        fixed: Collection[str] = (),
        usual: Collection[str] = (),
        *,
        state: State | None = None,
    ) -> None:
        """Make a field for each argument but the `fixed`. Blank ones that are not `usual` are folded away.

        The fields are read in `state`, which is the present one unless given."""
        super().__init__("")
        self.runner, self.signature, self._options = runner, signature, Options(runner, signature)
        self._state, language = state or runner.session.state, runner.app.language
        self._fixed = {key: bound[key] for key in fixed if key in bound}
        scope = scope_of(self._state, signature, bound)
        asked = [one for one in questions_of(signature, language) if one.param.id not in self._fixed]
        if self._state.active is None:
            # The other lists are then those of whoever is named to act.
            asked.sort(key=lambda question: question.param.id != BY.id)
        self._controls: dict[FormQuestion, AnswerBox | Tick] = {}
        # What each field held when it was made, to tell which have been changed.
        self._at_first: dict[FormQuestion, str] = {}
        self._folded: list[FormQuestion] = []
        for question in asked:
            answer = question.answer_in(bound, scope, language)
            if answer or (question.param.id in usual if usual else self._is_usual(question)):
                self._add_control(question, answer)
            else:
                self._folded.append(question)
        self._fold = Fold(self._folded, self._unfold)
        self._labels = Drawing(self._draw_labels, id="labels")
        self._list = RowList[Completion](can_focus=False)
        self._has_lists = any(self._matching(question, "") for question in asked)
        self._list.display = self._has_lists
        self._lists_steps = signature.param(STEP.id) is STEP
        if self._lists_steps:
            self._list.styles.width = "50%"
        self._listed: Sequence[Completion] = ()
        # The preview of the command, and its line.
        self._foreseen: tuple[Preview, str] | None = None
        self._at_fault: FormQuestion | None = None
        self.heading = self._heading()

    @property
    def line(self) -> str:
        """The command as it would be typed; empty while it cannot be done."""
        return self._foreseen[1] if self._foreseen else ""

    def contents(self) -> Iterable[Widget]:
        self._fit_labels()
        column = VerticalGroup(*self._controls.values(), *([self._fold] if self._folded else []))
        yield Horizontal(Controls(self._labels, column), self._list)
        yield Drawing(self._draw_below, id="below")

    def rows_wanted(self, width: int) -> int:
        return max(self._row_count, _FEWEST_ROWS_OF_A_LIST * self._has_lists) + _ROWS_BELOW

    def hints(self) -> list[Hint]:
        focused, own = self.focused, []
        moving = self.hint("advance")
        if isinstance(focused, Tick):
            own = [focused.hint("toggle_button")]
        elif isinstance(focused, Fold):
            if focused.sought:
                return [focused.hint("take"), *super().hints()]
            own = [focused.hint("unfold")]
        elif isinstance(focused, AnswerBox) and focused.options:
            step = focused.hint("step(1)")
            own = [step if focused.space_steps else ("Ctrl+N", step[1], "ctrl+n")]
            moving = self.hint("advance", msg("complete")) if focused.is_half_typed else moving
        more = [self.hint("page(1)")] if self._folded and focused is not self._fold else []
        return [self.hint("submit"), *own, moving, *more, *super().hints()]

    def take_letter(self, letter: str, key: str) -> bool:
        if is_sought := self.focused is self._fold and letter.isalpha():
            self._fold.sought += letter
        return is_sought

    def on_mount(self) -> None:
        """Start where typing is most likely wanted: what is missing, else the die, else the first blank."""
        bound = self._bound()
        blank = [question for question, answer in self._answers().items() if not answer]
        missing = [one for one in blank if one.param.is_missing(bound)]
        die = [one for one in blank if one.param.id == ROLL.id and self.signature.param(BY.id)]
        first = next(iter([*missing, *die, *self._controls]), None)
        self._enter(self._controls[first] if first else self._fold if self._folded else None)
        self._show_options()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if isinstance(field := self.focused, AnswerBox):
            self.tracker.in_turn(field.pick, event.option_index)

    def redraw(self) -> None:
        self._show_options()
        self.heading = self._heading()
        self._foreseen = outlook, _ = self._outlook()
        is_wrong = outlook.tone == "bad" and not self._is_half_typed
        self._at_fault = question_at_fault(outlook.text, self._answers(), self._scope()) if is_wrong else None
        super().redraw()

    def action_submit(self) -> None:
        self.runner.carry_out(self._command(), self.action_close)

    def action_advance(self) -> None:
        if not (isinstance(self.focused, AnswerBox) and self.focused.complete()):
            self.action_move(1)

    def action_move(self, direction: int) -> None:
        self._enter(self.focus_next() if direction > 0 else self.focus_previous())

    def action_page(self, direction: int) -> None:
        """Go a page of fields up or down. While some are folded, the next page is those."""
        fields, page = self.focus_chain, self.query_one(Controls).size.height
        if self.focused in fields:
            ahead = len(fields) if self._folded and direction > 0 else direction * page
            self._enter(fields[min(max(0, fields.index(self.focused) + ahead), len(fields) - 1)])

    async def _unfold(self) -> None:
        if controls := [self._add_control(question, "") for question in self._fold.found]:
            self._folded[:] = [question for question in self._folded if question not in self._controls]
            self._fit_labels()
            self.fit_to_contents()
            await self.query_one(VerticalGroup).mount_all(controls, before=self._fold)
            self._enter(controls[0])
            if not self._folded:
                await self._fold.remove()

    def _fit_labels(self) -> None:
        widest = max((cell_len(question.title) for question in self._controls), default=_LABEL_MARGINS)
        self._labels.styles.width, self._labels.styles.height = widest + _LABEL_MARGINS, self._row_count

    def _is_usual(self, question: FormQuestion) -> bool:
        param, row = question.param, self.signature
        if param.id == BY.id:
            return self._state.active is None or (isinstance(row, Action) and row.for_groups)
        return not (param.rare or param.is_field or is_seldom_wanted(self._state, row, param))

    def _add_control(self, question: FormQuestion, answer: str) -> Widget:
        if isinstance(question.param, Flag):
            control: AnswerBox | Tick = Tick(value=bool(answer))
        else:
            control = AnswerBox(question, answer, self._matching, self._settled)
        self._controls[question], self._at_first[question] = control, answer
        return control

    def _enter(self, control: Widget | None) -> None:
        self.set_focus(control)
        if isinstance(control, AnswerBox):
            control.enter()

    @property
    def _row_count(self) -> int:
        return len(self._controls) + bool(self._folded)

    @property
    def _is_half_typed(self) -> bool:
        return isinstance(self.focused, AnswerBox) and self.focused.is_half_typed

    def _answers(self) -> dict[FormQuestion, str]:
        return {
            question: TICKED * control.value if isinstance(control, Tick) else control.text
            for question, control in self._controls.items()
        }

    def _bound(self) -> Bound:
        return bound_from(self._state, self._fixed, self._answers())

    def _scope(self) -> Scope:
        return scope_of(self._state, self.signature, self._bound())

    def _command(self) -> Command:
        answers, scope, language = self._answers(), self._scope(), self.tracker.language
        for question, text in answers.items():
            if text != self._at_first.get(question):
                known = known_label(scope, self.signature, question.param, text.strip(), language)
                answers[question] = known or text
        return with_whole_flags(self._state, command_from(self._state, self.signature, self._fixed, answers))

    def _matching(self, question: FormQuestion, text: str) -> list[Completion]:
        return self._options.matching(question, text, self._scope())

    def _settled(self, question: FormQuestion) -> Param[Any]:
        return question.param.settled(self._scope().args)

    def _heading(self) -> Text:
        """Build the heading from the action, its actor and the arguments that have no field."""
        row = self.signature
        acts = isinstance(row, Action) and row.actor is not Actor.NONE and BY.id not in self._bound()
        actor = self._state.active.name if acts and self._state.active else ""
        fixed = dict.fromkeys(token.text for token in self._fixed.values())
        return dotted(row.title or row.summary, actor, *fixed)

    def _show_options(self) -> None:
        field = self.focused if isinstance(self.focused, AnswerBox) else None
        options = field.options if field else ()
        if options != self._listed:
            self._listed = options
            rows = [ListRow(one.word, one, one.hint if self._lists_steps else "") for one in options]
            self._list.offer(rows)
        self._list.highlighted = field.current if field else None

    def _draw_labels(self, width: int, height: int) -> list[Spans]:
        lines: list[Spans] = []
        for question, control in self._controls.items():
            role: Role = "active" if control is self.focused else "plain"
            title: Span = question.title, "bad" if question is self._at_fault else role
            lines.append((title, (" *" * question.param.required, "muted")))
        more = self.tr(spaced("▸", msg("More")))
        return [*lines, ((more, "active" if self.focused is self._fold else "muted"),)]

    def _draw_below(self, width: int, height: int) -> list[Spans]:
        outlook, line = self._foreseen or self._outlook()
        tone = "muted" if outlook.tone == "bad" and self._is_half_typed else outlook.tone
        text = self.tr(self.problem or outlook.text)
        if self.problem or outlook.tone in ("bad", "warning"):
            text = refusal_in_a_form(self.problem or outlook.text, self.signature, self.tracker.language)
        told = paragraph(text, width, "bad" if self.problem else tone)
        about = paragraph(self.tr(self._about_focused()), width, "muted")[:_HINT_ROWS]
        room = _HINT_ROWS + _OUTLOOK_ROWS
        lines = [*about, *[()] * (min(_HINT_ROWS, room - len(told)) - len(about)), *told, *[()] * room]
        return [divider(width), *lines[:room], ((f": {line}" if line else "", "muted"),)]

    def _about_focused(self) -> Text:
        question = next((one for one, control in self._controls.items() if control is self.focused), None)
        if question is None:
            titles = listing(one.title for one in self._fold.found)
            return captioned(msg("Type a few letters to find a field"), titles) if self._folded else ""
        hint = self.tr(self._settled(question).hint)
        return hint[:1].upper() + hint[1:]

    def _outlook(self) -> tuple[Preview, str]:
        """Work out what the command would do, and how it would be typed."""
        try:
            command = self._command()
            line = self.tr(write(self._state, command, self.tracker.language))
            tried = tried_out(self.runner, command)
            outlook = Preview(tried) if tried else preview(self.runner.session, command)
        except Refusal as refusal:
            return Preview(refusal.reason, "muted" if isinstance(refusal, Incomplete) else "bad"), ""
        # Where dice decide it and it has no odds, the preview would only repeat the heading.
        repeats = self.tr(outlook.text) == self.tr(self.signature.title or self.signature.summary)
        return Preview("") if repeats else outlook, line


def open_form(
    runner: CommandRunner,
    command: Command,
    fixed: Sequence[str] = (),
    usual: Sequence[str] = (),
    form: type[CommandForm] = CommandForm,
) -> None:
    """Open a form filled in from a command. The `fixed` arguments get no field."""
    state = runner.session.state
    signature = signatures(system_of(state))[command.verb]
    bound = bound_of(state, signature, command, runner.app.language)
    runner.app.open(form(runner, signature, bound, fixed, usual))


def bound_of(state: State, signature: Signature, command: Command, language: Language) -> Bound:
    """Write each of a command's arguments as it would be typed."""
    command = in_the_readers_words(state, signature, command, language)
    return {
        param.id: Token(write_value(state, command, param, language))
        for param in signature.params
        if param.given(command) or (isinstance(param, InnerCommands) and command.parts)
    }


def form_of_line(runner: CommandRunner, line: str) -> CommandForm:
    """Make a form that is filled in from a half-typed command."""
    state, tokens = runner.session.state, tokenize(line)
    if not tokens:
        raise Refusal(msg("Type a command, such as “add Goblin x3”."))
    signature, rest = find_signature(state, tokens)
    return CommandForm(runner, signature, bind(state, signature, line, rest))
