"""What the fight's keys mean while a command is being typed, and while the action menu is open."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget

from rules.core.analysis.offers import Offer, usual
from rules.core.protocol.system import system_of
from rules.text import fold, listing, msg
from tracker.language.completion import complete, with_labels_finished
from tracker.language.formatter import join_key, write
from tracker.present.chances import offer_name, offer_sentence
from tracker.session.preview import Preview, preview
from tracker.ui.command_runner import CommandRunner
from tracker.ui.keymap import Hint, paired
from tracker.ui.keys.table import bindings
from tracker.ui.styles import Spans
from tracker.ui.widgets.command_line import CommandLine
from tracker.ui.widgets.panel import Drawing

_MOST_CANDIDATES = 12
# These words are not commands, but people type them at a prompt to get help or to leave.
_APP_WORDS = {
    **dict.fromkeys(("help", "?", "помощь", "справка"), "help"),
    **dict.fromkeys(("quit", "q", "exit", "выход"), "quit"),
}


class Typing(Widget):
    """The row with the command line, whose keys hold while that is open."""

    BINDINGS = bindings("line")

    def __init__(self, runner: CommandRunner) -> None:
        super().__init__()
        self.runner = runner
        self.line = CommandLine(lambda text: complete(runner.session.state, text, runner.app.language))

    def compose(self) -> ComposeResult:
        yield from (Drawing(self._prompt), self.line)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.active

    def action_close(self) -> None:
        self.stop()

    def action_complete(self, direction: int) -> None:
        self.line.cycle(direction)

    def action_recall(self, direction: int) -> None:
        self.line.recall(direction)

    def _prompt(self, width: int, height: int) -> list[Spans]:
        return [((":", "key" if self.active else "frame"),)]

    @property
    def active(self) -> bool:
        return self.line.active

    def begin(self, text: str = "") -> None:
        self.line.open(text)

    def stop(self, *, remember: bool = False) -> None:
        self.line.finish(remember=remember)

    def action_submit(self) -> None:
        if action := _APP_WORDS.get(fold(self.line.text.strip())):
            self.stop()
            self.runner.app.in_turn(self.runner.screen.run_action, action)
        elif self.line.text.strip():
            self.runner.perform(self._meant(self.line.text), partial(self.stop, remember=True))
        else:
            self.stop()

    def _meant(self, text: str) -> str:
        return with_labels_finished(self.runner.session.state, text, self.runner.app.language)

    def action_form(self) -> None:
        from tracker.ui.forms.form import form_of_line

        form = form_of_line(self.runner, self._meant(self.line.text))
        self.stop()
        self.runner.app.open(form)

    def action_forecast(self) -> None:
        from tracker.ui.forecast.tries import TriesDialog, trial_of

        dialog = TriesDialog(self.runner, trial_of(self.runner)[0], self.line.text)
        self.stop(remember=True)
        dialog.open()

    def preview(self) -> Preview:
        """Preview a line. For a half-typed word, show what Tab would complete it to instead of an error."""
        text = self.line.text
        if fold(text.strip()) in _APP_WORDS:
            return Preview("")
        outlook = preview(self.runner.session, self._meant(text))
        if outlook.tone == "bad" and not text.endswith(" ") and (found := self.line.options):
            completed = found[0].applied_to(text)
            if completed.strip() != text:
                return Preview(listing([found[0].word, found[0].hint], " · "), "muted")
        return outlook

    def hints(self) -> list[Hint]:
        found, current = self.line.options, self.line.current
        first = max(0, (current or 0) - 2)
        words = [f"[{one.word}]" if index == current else one.word for index, one in enumerate(found)]
        offered: list[Hint] = [
            ("Tab" if not index else "·", word, "tab")
            for index, word in enumerate(words[first:][:_MOST_CANDIDATES])
        ]
        hint = partial(self.runner.app.keymap.hint, "line")
        return [*offered, *map(hint, ("submit", "recall(1)", "form", "close"))]


class Menu(Widget):
    """The keys that make a menu of the turn panel's rows. It opens on the usual attack.

    It wraps the command line, which has the focus, so that its keys come before the fight's."""

    BINDINGS = bindings("menu")

    def __init__(self, runner: CommandRunner, typing: Typing) -> None:
        super().__init__(typing)
        self.runner, self.model, self.typing = runner, runner.model, typing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.offer is not None

    def action_down(self) -> None:
        self.action_move(1)

    def action_up(self) -> None:
        self.action_move(-1)

    def action_aim(self, direction: int) -> None:
        """Select the next target, and keep the highlight on the same action although the rows reorder."""
        before = self.offer
        self.model.select_next(direction)
        kinds = [offer.kind for offer in self.model.offers]
        if before and before.kind in kinds:
            self.model.menu = kinds.index(before.kind)
        else:
            self.open()

    def action_command(self) -> None:
        self.action_type("")

    @property
    def offer(self) -> Offer | None:
        index = self.model.menu
        if index is None or not (offers := self.model.offers):
            return None
        return offers[min(index, len(offers) - 1)]

    def open(self) -> None:
        offers = self.model.offers
        self.model.menu = offers.index(usual(self.model.state, offers) or offers[0])

    def action_close(self) -> None:
        self.model.menu = None

    def action_move(self, direction: int) -> None:
        self.model.menu = ((self.model.menu or 0) + direction) % len(self.model.offers)

    def action_act(self) -> None:
        if self.offer and self.offer.complete:
            self.runner.carry_out(self.offer.command, self.action_close)
        else:
            self.action_form()

    def action_form(self) -> None:
        from tracker.ui.forms.form import open_form

        if offer := self.offer:
            self.action_close()
            open_form(self.runner, offer.command)

    def action_type(self, digit: str) -> None:
        """Go on in the command line, with a digit as the start of a real die's face."""
        if offer := self.offer:
            state, language = self.model.state, self.runner.app.language
            action = system_of(state).actions[(offer.command, *offer.command.parts)[-1].verb]
            die = action.param("roll") if offer.complete and digit else None
            self.action_close()
            typed = join_key(action, die, digit, language) if die else digit
            self.typing.begin(f"{write(state, offer.command, language)} {typed}")

    def preview(self) -> Preview:
        offer = self.offer
        if offer is None:
            return Preview("")
        if offer.refusal:
            return Preview(offer.refusal.cause, "warning")
        state, model = self.model.state, self.model
        name, summary = offer_name(state, offer), system_of(state).actions[offer.command.verb].summary
        tr = self.runner.screen.tr
        told = offer_sentence(state, offer) or ("" if tr(name) == tr(summary) else summary)
        if model.marked and offer.caught and not (offer.is_area or offer.command.parts):
            told = listing([told, msg("This is for the selected one alone, whoever is marked.")], " · ")
        # The table may have had to cut its name.
        return Preview(listing([name, told], " · "), cost=offer.cost, caught=tuple(offer.caught))

    def hints(self) -> list[Hint]:
        hint = partial(self.runner.app.keymap.hint, "menu")
        return [
            hint("act"),
            paired(hint("up"), hint("down")),
            paired(hint("aim(-1)"), hint("aim(1)")),
            ("1–9", hint("type('1')")[1], ""),
            *map(hint, ("form", "command", "close")),
        ]
