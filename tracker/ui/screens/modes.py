"""What the fight's keys mean while a command is being typed, and while the action menu is open."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.core.analysis.offers import Offer, usual
from rules.core.protocol.system import system_of
from rules.text import fold, listing, msg
from tracker.language.completion import complete
from tracker.language.formatter import join_key, write
from tracker.present.chances import odds_sentence
from tracker.session.preview import Preview, preview
from tracker.ui.command_runner import CommandRunner
from tracker.ui.widgets.command_line import CommandLine
from tracker.ui.widgets.hints import Hint

Handlers = Mapping[str, Callable[[], object]]
_MOST_CANDIDATES = 12
_PAGE = 5
# No part of the language, but what people type at a prompt to get help or get out.
_APP_WORDS = {
    **dict.fromkeys(("help", "?", "помощь", "справка"), "help"),
    **dict.fromkeys(("quit", "q", "exit", "выход"), "quit"),
}


class Typing:
    def __init__(self, runner: CommandRunner) -> None:
        self.runner = runner
        self.line = CommandLine(lambda text: complete(runner.session.state, text))
        self._previewed: tuple[str, Preview] | None = None
        self.keys: Handlers = {
            "enter": self.submit,
            "escape": self.stop,
            "tab": partial(self.line.complete, 1),
            "shift+tab": partial(self.line.complete, -1),
            "up": partial(self.line.recall, 1),
            "down": partial(self.line.recall, -1),
            "ctrl+o": self.as_form,
        }

    @property
    def active(self) -> bool:
        return self.line.active

    def begin(self, text: str = "") -> None:
        self.line.open(text)

    def stop(self, *, remember: bool = False) -> None:
        self.line.finish(remember=remember)
        self._previewed = None

    async def submit(self) -> None:
        if action := _APP_WORDS.get(fold(self.line.text.strip())):
            self.stop()
            await self.runner.screen.run_action(action)
        elif self.line.text.strip():
            await self.runner.perform(self.line.text, partial(self.stop, remember=True))
        else:
            self.stop()

    async def as_form(self) -> None:
        from tracker.ui.screens.form import Form

        form = Form.of_line(self.runner, self.line.text)
        self.stop()
        await self.runner.app.push_screen(form)

    def preview(self) -> Preview:
        if self._previewed is None or self._previewed[0] != self.line.text:
            self._previewed = self.line.text, self._outlook(self.line.text)
        return self._previewed[1]

    def _outlook(self, text: str) -> Preview:
        """A word that is only half typed is no mistake yet, and is read as what Tab would make of it."""
        if fold(text.strip()) in _APP_WORDS:
            return Preview("")
        outlook = preview(self.runner.session, text)
        if outlook.tone == "bad" and not text.endswith(" ") and (found := self.line.candidates()[0]):
            completed = found[0].applied_to(text)
            if completed.strip() != text:
                return Preview(listing([found[0].word, found[0].hint], ": "), "muted")
        return outlook

    def hints(self) -> list[Hint]:
        found, current = self.line.candidates()
        first = max(0, (current or 0) - 2)
        words = [f"[{one.word}]" if index == current else one.word for index, one in enumerate(found)]
        offered: list[Hint] = [
            ("Tab" if not index else "·", word, "tab")
            for index, word in enumerate(words[first:][:_MOST_CANDIDATES])
        ]
        usual_keys: list[Hint] = [
            ("⏎", msg("done"), "enter"),
            ("↑", msg("recall"), "up"),
            ("Ctrl+O", msg("form"), "ctrl+o"),
        ]
        return [*offered, *usual_keys, ("Esc", msg("cancel"), "escape")]


class Menu:
    """The turn panel's rows, as a menu. It opens on the usual attack."""

    def __init__(self, runner: CommandRunner, typing: Typing) -> None:
        self.runner, self.model, self.typing = runner, runner.model, typing
        self.keys: Handlers = {
            "left": partial(self.model.select_next, -1),
            "right": partial(self.model.select_next, 1),
            "pagedown": partial(self.move, _PAGE),
            "pageup": partial(self.move, -_PAGE),
            "tab": self.as_form,
            "escape": self.close,
            **{digit: partial(self.as_line, digit) for digit in "123456789"},
        }
        # The fight's own actions that mean something else here, whichever keys they have.
        self.actions: Handlers = {
            "up": partial(self.move, -1),
            "down": partial(self.move, 1),
            "act": self.choose,
            "command": self.as_line,
        }

    @property
    def offer(self) -> Offer | None:
        offers, index = self.model.offers, self.model.menu
        return offers[min(index, len(offers) - 1)] if offers and index is not None else None

    def open(self) -> None:
        offers = self.model.offers
        self.model.menu = offers.index(usual(offers) or offers[0])

    def close(self) -> None:
        self.model.menu = None

    def move(self, direction: int) -> None:
        self.model.menu = ((self.model.menu or 0) + direction) % len(self.model.offers)

    async def choose(self) -> None:
        if self.offer and self.offer.complete:
            await self.runner.carry_out(self.offer.command, self.close)
        else:
            await self.as_form()

    async def as_form(self) -> None:
        from tracker.ui.screens.form import Form

        if offer := self.offer:
            self.close()
            await self.runner.app.push_screen(Form.of_command(self.runner, offer.command))

    def as_line(self, digit: str = "") -> None:
        """Go on in the command line, with a digit as the start of a real die's face."""
        if offer := self.offer:
            state = self.model.state
            action = system_of(state).actions[offer.command.verb]
            die = action.param("roll") if offer.complete and digit else None
            self.close()
            self.typing.begin(
                f"{write(state, offer.command)} {join_key(action, die, digit) if die else digit}"
            )

    def preview(self) -> Preview:
        offer = self.offer
        if offer is None:
            return Preview("")
        if offer.refusal:
            return Preview(offer.refusal.cause, "warning")
        summary = system_of(self.model.state).actions[offer.command.verb].summary
        told = odds_sentence(offer.odds) if offer.odds and offer.odds.chance is not None else summary
        if self.model.marked and offer.plan and offer.plan.target:
            told = listing([told, msg("This is for the selected one alone, whoever is marked.")], " · ")
        return Preview(told, cost=offer.plan.cost if offer.plan else 0)

    def hints(self, act: Hint, command: Hint) -> list[Hint]:
        return [
            act,
            ("↑↓", msg("action"), "down"),
            ("←→", msg("target"), "right"),
            ("1–9", msg("real die"), ""),
            ("Tab", msg("form"), "tab"),
            command,
            ("Esc", msg("cancel"), "escape"),
        ]
