"""A form for any row of the action table. It writes the line that the command line would take."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from textual.containers import Grid
from textual.widget import Widget

from rules.core.model.command import Command
from rules.core.protocol.system import system_of
from rules.core.syntax.numbers import Copies
from rules.core.syntax.param import Extent, Param, Signature
from rules.core.syntax.suggestions import some_of
from rules.core.syntax.tokens import Token, quote_if_needed, tokenize
from rules.core.syntax.words import Flag, Listed
from rules.text import Refusal, Text, listing, msg, spaced
from tracker.language.binder import bind
from tracker.language.completion import scope_of, values_for
from tracker.language.formatter import join_key, write_value
from tracker.language.grammar import signatures
from tracker.language.parser import find_signature
from tracker.session.preview import preview
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.keymap import Hint
from tracker.ui.keys.table import bindings
from tracker.ui.lines import paragraph
from tracker.ui.styles import Spans
from tracker.ui.widgets.controls import Controls, Tick
from tracker.ui.widgets.field import Field
from tracker.ui.widgets.panel import Drawing

# In these a space or a comma separates things. In any other kind, a field holds one value as it stands.
_SEVERAL_WORDS = (Extent.REST, Extent.UP_TO_AN_OPTION)


class Form(Dialog[None]):
    PLACE = "form"
    BINDINGS = bindings(PLACE)

    def __init__(
        self,
        runner: CommandRunner,
        signature: Signature,
        filled: Mapping[str, str],
        heading: Text = "",
        fixed: Sequence[str] = (),
    ) -> None:
        """The `fixed` arguments are as `filled` has them, and get no field."""
        self.fixed = {name: filled[name] for name in fixed}
        super().__init__(
            heading or listing([spaced(signature.word, *self.fixed.values()), signature.summary], ": ")
        )
        self.runner, self.signature = runner, signature
        self.inputs: dict[str, Field | Tick] = {
            param.id: Tick(value=param.id in filled)
            if isinstance(param, Flag)
            else Field(filled.get(param.id, ""))
            for param in self.params()
        }

    @classmethod
    def of_command(cls, runner: CommandRunner, command: Command, fixed: Sequence[str] = ()) -> "Form":
        state = runner.session.state
        signature = signatures(system_of(state))[command.verb]
        given = (param for param in signature.params if param.id in command.args)
        filled = {
            param.id: _bare(param, write_value(state, command, param, runner.app.language)) for param in given
        }
        return cls(runner, signature, filled, fixed=fixed)

    @classmethod
    def of_line(cls, runner: CommandRunner, line: str) -> "Form":
        state, tokens = runner.session.state, tokenize(line)
        if not tokens:
            raise Refusal(msg("Type a command, such as “add Goblin x3”."))
        signature = find_signature(state, tokens[0])
        bound = bind(state, signature, line, tokens[1:])
        return cls(
            runner,
            signature,
            {one.id: _bare(one, bound[one.id].raw) for one in signature.params if one.id in bound},
        )

    def params(self) -> list[Param[Any]]:
        offered = (param for param in self.signature.params if param.id not in self.fixed)
        return sorted(offered, key=lambda param: (param.is_field, param.rare))

    def contents(self) -> Iterable[Widget]:
        return self.grids(), Drawing(self._below, id="below")

    def grids(self) -> Widget:
        general = Grid(*self._cells(param for param in self.params() if not param.is_field))
        sheet = Grid(*self._cells(param for param in self.params() if param.is_field), classes="sheet")
        return Controls(general, sheet, id="fields")

    def hints(self) -> list[Hint]:
        return [
            self.hint("submit"),
            self.hint("move(1)"),
            self.hint("toggle_button", place="tick")
            if isinstance(self.focused, Tick)
            else self.hint("suggest"),
            *super().hints(),
        ]

    def on_mount(self) -> None:
        """Start where typing is most likely wanted: what is missing, else the die, else the top."""
        missing = (param.id for param in self.params() if param.required and not self.typed(param))
        first = next(
            missing, "roll" if self.runner.session.state.fight.round and self.signature.param("by") else ""
        )
        self._enter(self.inputs.get(first) or next(iter(self.inputs.values()), None))

    def on_descendant_focus(self) -> None:
        self.redraw()

    def typed(self, param: Param[Any]) -> str:
        """A field as a word of the line; empty if it is blank."""
        widget = self.inputs.get(param.id)
        if isinstance(widget, Tick):
            return "yes" if widget.value else ""
        text = widget.text.strip() if widget else self.fixed.get(param.id, "")
        if not text or param.extent in _SEVERAL_WORDS:
            return text
        if param.is_list:
            return ",".join(
                item.raw if item.quoted or " " not in item.raw else f'"{item.raw}"'
                for item in Token(text).items
            )
        if isinstance(param, Copies):
            return text.lstrip("xх")
        return text if text[0] == text[-1] == '"' and isinstance(param, Listed) else quote_if_needed(text)

    def line(self) -> str:
        words = [self.runner.app.language.tr(self.signature.word)]
        for param in self.signature.params:
            if typed := self.typed(param):
                words.append(join_key(self.signature, param, typed, self.runner.app.language))
            elif param.required and not param.unless:
                raise Refusal(msg("Missing {key}: {hint}.", key=param.word, hint=param.hint))
        return " ".join(words)

    def action_submit(self) -> None:
        self.runner.perform(self.line(), self.action_close)

    def action_move(self, direction: int) -> None:
        self._enter(self.focus_next() if direction > 0 else self.focus_previous())

    def action_move_row(self, direction: int) -> None:
        """To the nearest field in the row above or below."""
        here = self.focused.region if self.focused else self.region
        beyond = [widget for widget in self.focus_chain if (widget.region.y - here.y) * direction > 0]
        if beyond:
            self._enter(min(beyond, key=lambda one: (abs(one.region.y - here.y), abs(one.region.x - here.x))))

    def action_suggest(self) -> None:
        """Put the next possible value in the field."""
        if isinstance(field := self.focused, Field) and (values := self._possible()):
            fitting = [value for value in values if value.lower().startswith(field.text.lower())]
            following = values[(values.index(field.text) + 1) % len(values)] if field.text in values else None
            field.fill(following or next(iter(fitting), values[0]))

    def about_focused(self, width: int) -> list[Spans]:
        param = self._focused_param()
        if param is None:
            return []
        values = self._possible()
        return paragraph(
            self.tr(listing([param.hint, some_of(values) if values else ""], ": ")), width, "muted"
        )[:2]

    def _enter(self, widget: Widget | None) -> None:
        self.set_focus(widget)
        if isinstance(widget, Field):
            widget.select_all()

    def _focused_param(self) -> Param[Any] | None:
        return next((param for param in self.params() if self.inputs[param.id] is self.focused), None)

    def _possible(self) -> list[str]:
        state, param = self.runner.session.state, self._focused_param()
        if param is None:
            return []
        bound = {one.id: Token(typed) for one in self.signature.params if (typed := self.typed(one))}
        return values_for(scope_of(state, self.signature, bound), param, "", self.tracker.language)

    def _cells(self, params: Iterable[Param[Any]]) -> Iterator[Widget]:
        for param in params:
            yield Drawing(partial(self._label, param))
            yield self.inputs[param.id]

    def _label(self, param: Param[Any], width: int, height: int) -> list[Spans]:
        focused = self.inputs[param.id] is self.focused
        return [
            (
                (self.tr(param.word), "active" if focused else "muted" if param.rare else "plain"),
                ("*" * param.required, "key"),
            )
        ]

    def _below(self, width: int, height: int) -> list[Spans]:
        about = self.about_focused(width)
        lines: list[Spans] = [*about, *[()] * (2 - len(about))]
        try:
            line = self.line()
        except Refusal as refusal:
            return [*lines, *paragraph(self.tr(refusal.reason), width, "bad" if self.problem else "muted")]
        pending = preview(self.runner.session, line)
        outlook = paragraph(
            self.tr(self.problem or pending.text), width, "bad" if self.problem else pending.tone
        )
        return [*lines, ((": ", "key"), (self.tr(line), "strong")), *outlook]


def _bare(param: Param[Any], written: str) -> str:
    """A written value as a field shows it: without quotes, where those only held it together."""
    keeps_quotes = (
        param.extent in _SEVERAL_WORDS
        or param.is_list
        or (isinstance(param, Listed) and param.open and quote_if_needed(Token(written).text) != written)
    )
    return written if keeps_quotes else Token(written).text


def open_form(runner: CommandRunner, command: Command, fixed: Sequence[str] = ()) -> None:
    """The `fixed` arguments are as the command has them, and get no field."""
    runner.app.open(Form.of_command(runner, command, fixed))


def form_of_line(runner: CommandRunner, line: str) -> Form:
    return Form.of_line(runner, line)
