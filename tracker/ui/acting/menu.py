"""The action menu, which the board and the map share."""

from textual.widget import Widget

from rules import limits
from rules.core.analysis.offers import Offer, usual
from rules.core.protocol.system import system_of
from rules.text import dotted, msg
from tracker.language.formatter import join_key, write
from tracker.present.chances import offer_name, offer_sentence
from tracker.session.preview import Preview
from tracker.ui.acting.typing import Typing
from tracker.ui.app import InTracker
from tracker.ui.board.model import NO_ROW
from tracker.ui.command_runner import CommandRunner
from tracker.ui.keymap import Hint, binding_name, paired
from tracker.ui.styles import Span


class Menu(InTracker, Widget, keys="menu"):
    """Holds the keys that turn the rows of the turn panel into a menu, which letters narrow.

    It wraps the command line, which has the focus, so that its keys come before the screen's."""

    def __init__(self, runner: CommandRunner) -> None:
        self.runner, self.model, self.typing = runner, runner.model, Typing(runner)
        super().__init__(self.typing)

    @property
    def is_open(self) -> bool:
        return self.model.menu is not None

    def on_mount(self) -> None:
        self.screen.set_focus(self.typing.line, scroll_visible=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_open

    def take_letter(self, letter: str, key: str) -> bool:
        """Narrow the open menu by a letter, a space or a hyphen. Return False for anything else."""
        if not (self.is_open and (letter.isalpha() or letter in " -")):
            return False
        # The user's own key for the menu, pressed twice, still makes the usual attack.
        if not self.model.sought and key == self.runner.screen.hint("act")[2]:
            return False
        self._seek((self.model.sought + letter).lstrip(" -")[: limits.LINE_LENGTH])
        return True

    def before_key(self, key: str, *, was_refused: bool) -> None:
        """Close the menu, or a refused line, if the key is one of the screen's own."""
        # A refused line stays to be mended, but the key that opens the line starts a new one.
        if was_refused and self.typing.active and key == self.runner.screen.hint("command")[2]:
            self.typing.stop(remember=True)
        bound = self.screen.active_bindings.get(binding_name(key)) if self.is_open else None
        if bound and bound.node is self.screen:
            self.action_close()

    def follow(self) -> Preview | None:
        """Catch up with the last key, and preview what is typed or highlighted, if anything is."""
        if self.typing.active or not self.model.every_offer:
            self.action_close()
        self.typing.line.show_while_closed(self._sought() if self.is_open else None)
        pending = self.typing.preview() if self.typing.active else self._preview() if self.is_open else None
        self.model.pending_cost = pending.cost if pending else 0
        return pending

    def point_at(self, index: int) -> None:
        """Highlight the action that was clicked, or carry it out if it was highlighted already."""
        self.typing.stop()
        if self.model.menu == index:
            self.action_act()
        else:
            self.model.menu = index

    def action_erase(self) -> None:
        self._seek(self.model.sought[:-1])

    def action_aim(self, direction: int) -> None:
        before = self.offer
        self.model.select_next(direction)
        self._highlight_like(before)

    def aim_at(self, who: int) -> None:
        before = self.offer
        self.model.select(who)
        if self.is_open:
            self._highlight_like(before)

    def action_command(self) -> None:
        self.action_type("")

    @property
    def offer(self) -> Offer | None:
        index = self.model.menu
        if index is None or not (offers := self.model.offers):
            return None
        return self._barred_attack() if index == NO_ROW else offers[min(index, len(offers) - 1)]

    def open(self) -> None:
        """Highlight the usual attack or, once letters are typed, the best that they find.

        If no attack can be made, ⏎⏎ says why, and does not spend Luck or whatever else comes first."""
        offers = self.model.offers
        if self.model.sought:
            self.model.menu = 0
        elif first := usual(self.model.state, offers):
            self.model.menu = offers.index(first)
        else:
            self.model.menu = NO_ROW if self._barred_attack() else 0

    def action_close(self) -> None:
        self.model.menu, self.model.sought = None, ""

    def action_move(self, direction: int) -> None:
        index = self.model.menu or 0
        ahead = min(0, direction) if index == NO_ROW else index + direction
        self.model.menu = ahead % max(1, len(self.model.offers))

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
            state, language = self.model.state, self.tracker.language
            action = system_of(state).actions[(offer.command, *offer.command.parts)[-1].verb]
            die = action.param("roll") if offer.complete and digit else None
            self.action_close()
            typed = join_key(action, die, digit, language) if die else digit
            self.typing.begin(f"{write(state, offer.command, language)} {typed}")

    def _barred_attack(self) -> Offer | None:
        actions = system_of(self.model.state).actions
        refused = (offer for offer in self.model.offers if offer.refusal)
        return next((offer for offer in refused if offer.harms or actions[offer.command.verb].ability), None)

    def _highlight_like(self, before: Offer | None) -> None:
        """Keep the highlight on the same action, although the rows reorder for another target."""
        kinds = [offer.kind for offer in self.model.offers]
        if before and before.kind in kinds and self.model.menu != NO_ROW:
            self.model.menu = kinds.index(before.kind)
        else:
            self.open()

    def _seek(self, sought: str) -> None:
        self.model.sought = sought
        self.open()

    def _sought(self) -> Span:
        if self.model.sought:
            return self.model.sought, "active"
        return self.tr(msg("type a few letters of an action")), "muted"

    def _preview(self) -> Preview:
        offer = self.offer
        if offer is None:
            return Preview(msg("Nothing matches."), "warning")
        if offer.refusal:
            return Preview(offer.refusal.cause, "warning")
        state, model = self.model.state, self.model
        name, summary = offer_name(state, offer), system_of(state).actions[offer.command.verb].summary
        told = offer_sentence(state, offer) or ("" if self.tr(name) == self.tr(summary) else summary)
        if model.marked and offer.caught and not (offer.is_area or offer.command.parts):
            told = dotted(told, msg("This is for the selected one alone, whoever is marked."))
        # The table may have had to cut its name.
        return Preview(dotted(name, told), cost=offer.cost, caught=tuple(offer.caught))

    def hints(self) -> list[Hint]:
        """List the keys of the command line or the menu, or none if both are closed."""
        if not self.is_open:
            return self.typing.hints() if self.typing.active else []
        if self.offer is None:
            return [self.hint("erase"), self.hint("close")]
        return [
            self.hint("act"),
            paired(self.hint("move(-1)"), self.hint("move(1)")),
            paired(self.hint("aim(-1)"), self.hint("aim(1)")),
            ("1–9", self.hint("type('1')")[1], ""),
            *map(self.hint, ("form", "command", "close")),
        ]
