"""The list of all that the fallen carry, to be dealt out among the heroes as one step."""

from collections import Counter
from collections.abc import Iterable

from textual.widget import Widget

from rules.core.commands.loot import LOOT, NO_LOOT, SHARES, piles, takers
from rules.core.model.command import Command
from rules.core.model.entries import Item
from rules.text import Refusal, Text, captioned, listing, msg, spaced
from tracker.present.terms import names_in_brief, with_count
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.forms.form import open_form
from tracker.ui.keymap import Hint
from tracker.ui.lines import divider, fit_name, paragraph
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.row_list import ListRow, RowList

_MOST_ROWS, _NOTE_ROWS, _DIGITS, _LONGEST_NAME = 13, 6, 9, 14


class LootDialog(Dialog[bool], keys="loot"):
    WIDTH = 90

    def __init__(self, runner: CommandRunner) -> None:
        super().__init__(msg("Loot"))
        self._runner, self._state = runner, runner.session.state
        self._heroes, self._piles = takers(self._state), piles(self._state)
        # For each pile, how many of it go to each hero.
        self._dealt = {name: Counter[int]() for name in self._piles}
        self._list = RowList[str](can_focus=False)

    def contents(self) -> Iterable[Widget]:
        self._show(0)
        return self._list, Drawing(self._draw_note, rows=_NOTE_ROWS)

    def rows_wanted(self, width: int) -> int:
        return min(len(self._piles), _MOST_ROWS) + _NOTE_ROWS

    def hints(self) -> list[Hint]:
        return [*map(self.hint, ("submit", "split", "take_back", "form")), *super().hints()]

    def action_move(self, direction: int) -> None:
        self._list.highlighted = (self._row + direction) % len(self._piles)

    def action_give(self, number: int) -> None:
        """Give a hero all of an item, or one of several weapons. A pile that was all dealt starts anew."""
        if number > len(self._heroes):
            return
        name = self._chosen
        if not self._left(name):
            self._dealt[name].clear()
        is_counted = isinstance(self._piles[name].thing, Item)
        self._dealt[name][self._heroes[number - 1].id] += self._left(name) if is_counted else 1
        self._show(self._row + (not self._left(name)))

    def action_split(self) -> None:
        each, over = divmod(self._piles[self._chosen].count, len(self._heroes))
        shares = Counter({who.id: each + (place < over) for place, who in enumerate(self._heroes)})
        self._dealt[self._chosen] = +shares
        self._show(self._row + 1)

    def action_take_back(self) -> None:
        self._dealt[self._chosen].clear()
        self._show(self._row)

    def action_submit(self) -> None:
        if not any(self._dealt.values()):
            raise Refusal(msg("Nothing is dealt yet. Press a hero's number."))
        self._runner.carry_out(self._command(), self.action_close)

    def action_form(self) -> None:
        self.action_close()
        open_form(self._runner, self._command())

    @property
    def _row(self) -> int:
        return self._list.highlighted or 0

    @property
    def _chosen(self) -> str:
        return list(self._piles)[self._row]

    def _left(self, name: str) -> int:
        return self._piles[name].count - self._dealt[name].total()

    def _command(self) -> Command:
        shares = tuple(
            (who, name, 0 if count == self._piles[name].count else count)
            for name, dealt in self._dealt.items()
            for who, count in dealt.items()
        )
        return LOOT.command(SHARES.to(shares) if shares else {})

    def _show(self, row: int) -> None:
        rows = [
            ListRow(with_count(name, pile.count), name, self._who_gets(name) or "—", tone="plain")
            for name, pile in self._piles.items()
        ]
        self._list.offer(rows, row)

    def _who_gets(self, name: str) -> Text:
        shares = (with_count(self._state.who(who).name, count) for who, count in self._dealt[name].items())
        return spaced("→", listing(shares)) if self._dealt[name] else ""

    def _draw_note(self, width: int, height: int) -> list[Spans]:
        pile = self._piles[self._chosen]
        bearers = names_in_brief(self._state.who(who).name for who, _ in pile.sources)
        about = captioned(bearers, pile.thing.describe(self._state.definitions))
        numbered = (
            f"{number} {fit_name(self.tr(who.name), _LONGEST_NAME).rstrip()}"
            for number, who in enumerate(self._heroes[:_DIGITS], 1)
        )
        whom = msg("Press the number of who takes it: {heroes}", heroes=" · ".join(numbered))
        return [divider(width), *self.note(about, width)[:2], *paragraph(self.tr(whom), width)]


def open_loot(runner: CommandRunner) -> None:
    if not piles(runner.session.state):
        raise Refusal(NO_LOOT)
    if not takers(runner.session.state):
        raise Refusal(msg("There are no heroes here to take it."))
    runner.app.open(LootDialog(runner))
