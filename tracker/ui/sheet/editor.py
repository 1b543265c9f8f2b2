"""The sheet editor: a form whose points left, derived figures and problems follow the typing."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from textual.widget import Widget

from rules.core.model.combatant import SIDES, Combatant
from rules.core.model.command import Args, Command
from rules.core.model.entries import Entry
from rules.core.model.state import State
from rules.core.protocol.system import system_of, views_of
from rules.core.syntax.param import Param
from rules.core.syntax.tokens import quote_if_needed
from rules.core.syntax.words import FilePath
from rules.text import Refusal, Text, listing, msg, spaced, word_for
from tracker.history.steps import trial_step
from tracker.language.grammar import signatures
from tracker.present.terms import hit_points
from tracker.storage.files import explained, safe_stem
from tracker.ui.command_runner import CommandRunner
from tracker.ui.forms.form import open_form
from tracker.ui.keymap import Hint
from tracker.ui.keys.table import bindings
from tracker.ui.lines import paragraph
from tracker.ui.sheet.base import Form
from tracker.ui.styles import Spans
from tracker.ui.widgets.choices import Choice, ChoiceList
from tracker.ui.widgets.field import Field
from tracker.ui.widgets.panel import Drawing

_NOT_ON_A_SHEET = ("who", "roll", "from")


class SheetEditor(Form):
    """Edits a combatant, or with none makes a new one, beginning from `filled`."""

    BINDINGS = bindings("sheet")

    def __init__(
        self, runner: CommandRunner, who: Combatant | None, filled: dict[str, str] | None = None
    ) -> None:
        system = system_of(runner.session.state)
        self.who = who.id if who else None
        fields = who.fields if who else system.default_fields
        self._untouched = {name: str(value) for name, value in fields.items()}
        if who:
            self._untouched |= {
                "side": self.tr(word_for(who.side, SIDES)),
                "wounds": str(who.max_hp - who.hp),
            }
        heading = msg("Sheet of {name}", name=who.name) if who else msg("A new combatant")
        super().__init__(
            runner, system.actions["set" if who else "add"], self._untouched | (filled or {}), heading
        )
        self.entries = ChoiceList[Callable[[], object]](can_focus=who is not None)
        self._list_entries()

    def params(self) -> list[Param[Any]]:
        return [param for param in super().params() if param.id not in _NOT_ON_A_SHEET and not param.rare]

    def contents(self) -> Iterable[Widget]:
        lower = Widget(self.entries, Drawing(self._figures), id="lower")
        return self.grids(), Drawing(self._about, id="about"), lower

    def hints(self) -> list[Hint]:
        if self.focused is not self.entries:
            done, *others = super().hints()
            return [done, *([self.hint("to_entries", place="sheet")] if self.who else []), *others]
        return [
            self.hint("submit", msg("open")),
            self.hint("remove_entry", place="sheet"),
            self.hint("move(1)"),
            self.hint("close", msg("close"), place="dialog"),
        ]

    def on_option_list_option_selected(self) -> None:
        self.tracker.in_turn(self.action_open_entry)

    def on_screen_resume(self) -> None:
        self._list_entries()

    def typed(self, param: Param[Any]) -> str:
        if param.id == "who":
            return quote_if_needed(self.runner.session.state.who(self.who).name)
        typed = super().typed(param)
        return "" if typed == quote_if_needed(self._untouched.get(param.id, "")) else typed

    def action_submit(self) -> None:
        if not self._changed():
            self.action_close()
        elif self.who:
            super().action_submit()
        else:
            self._create()

    def action_to_entries(self) -> None:
        if self.who:
            self.set_focus(self.entries)

    def action_remove_entry(self) -> None:
        if (
            self.focused is self.entries
            and self.entries.current
            and isinstance(entry := self.entries.current.subject, Entry)
        ):
            self.runner.carry_out(
                Command("unequip", {"who": (self.who,), "label": entry.label, "kind": entry.tag})
            )
            self._list_entries()

    def action_open_entry(self) -> None:
        """Figures typed so far are applied first, so that nothing done from the list leaves them behind."""
        choice = self.entries.current
        if self._changed():
            self.runner.perform(self.line())
            self._untouched |= {
                name: field.value for name, field in self.inputs.items() if isinstance(field, Field)
            }
        if self.is_active and choice and choice.value:
            choice.value()

    def _create(self) -> None:
        """Add the newcomer, and go on to its weapons and skills if the system has any."""
        fresh = self.runner.session.history.next_id
        super().action_submit()
        state = self.runner.session.state
        if system_of(state).entry_kinds and fresh in state.combatants and fresh + 1 not in state.combatants:
            editor = SheetEditor(self.runner, state.combatants[fresh])
            self.tracker.open(editor)
            editor.call_later(editor.action_to_entries)

    def _changed(self) -> bool:
        return self.who is None or any(self.typed(param) for param in self.params())

    def _list_entries(self) -> None:
        self.entries.offer(list(self._entry_choices()), self.entries.highlighted)

    def _entry_choices(self) -> Iterator[Choice[Callable[[], object]]]:
        state = self.runner.session.state
        if self.who is None:
            return
        kinds = [kind for kind in system_of(state).entry_kinds if kind.on_sheet and not kind.from_play]
        for kind in kinds:
            for entry in state.who(self.who).every(kind):
                yield Choice(
                    entry.describe(),
                    partial(self._open_form, Command(entry.tag, entry.arguments())),
                    subject=entry,
                )
        for kind in kinds:
            yield Choice(
                spaced("+", system_of(state).actions[kind.tag].word, "…"),
                partial(self._open_form, Command(kind.tag)),
            )
        rename = Command("rename", {"who": self.who, "name": state.who(self.who).name})
        yield Choice(msg("Rename…"), lambda: open_form(self.runner, rename, ["who"]))
        yield Choice(msg("Keep in the library"), self._keep_in_library)

    def _open_form(self, command: Command) -> None:
        """An entry is known by its label, so changing that would only make a second one."""
        signature = signatures(system_of(self.runner.session.state))[command.verb]
        label = signature.params[1]
        fixed = ["who", *([label.id] if label.id in command.args and not isinstance(label, FilePath) else [])]
        open_form(self.runner, command.with_args({"who": (self.who,)}), fixed)

    def _keep_in_library(self) -> None:
        library, state = self.runner.session.folder.library, self.runner.session.state
        with explained(library):
            library.mkdir(parents=True, exist_ok=True)
        path = library / f"{safe_stem(state.who(self.who).name)}.{system_of(state).id}.toml"
        self._open_form(Command("export", {"file": str(path), "fresh": True}))

    def _about(self, width: int, height: int) -> list[Spans]:
        try:
            self._drafted()
        except Refusal as refusal:
            if (
                self.problem
                or any(self.typed(param) for param in self.params() if param.required)
                or self.who
            ):
                return paragraph(self.tr(refusal.reason), width, "bad")
        return paragraph(self.tr(self.problem), width, "bad") if self.problem else self.about_focused(width)

    def _drafted(self) -> tuple[State, Combatant]:
        """The sheet as it would be, decided with scratch dice."""
        session = self.runner.session
        if not self._changed():
            return session.state, session.state.who(self.who)
        step, decision = trial_step(session.history, session.parse(self.line()))
        return decision.state, decision.state.who(self.who or step.minted[0])

    def _figures(self, width: int, height: int) -> list[Spans]:
        try:
            state, who = self._drafted()
        except Refusal:
            return []
        lines: list[Spans] = []
        derived: list[Text] = [msg("HP {points}", points=hit_points(who))]
        for points in views_of(state).sheet(state, who).points:
            lines.append(
                ((self.tr(spaced(points.label, points.left)), "good" if points.left >= 0 else "bad"),)
            )
        lines += paragraph(self.tr(listing(derived, " · ")), width)
        for problem in views_of(state).problems(who):
            lines += paragraph(self.tr(spaced("!", problem)), width, "warning", indent=2)
        return lines


def open_editor(runner: CommandRunner, who: Combatant) -> None:
    runner.app.open(SheetEditor(runner, who))


def open_new_sheet(runner: CommandRunner, args: Args) -> None:
    """`args` are those of the `add` that it begins from."""
    runner.app.open(SheetEditor(runner, None, {key: str(value) for key, value in args.items()}))
