"""The panels of the home screen: a newcomer's welcome, and the facts of the selected row."""

from collections.abc import Callable

from textual.geometry import Size

from rules.text import msg
from tracker.ui.home.pages import HomeRow, Subject
from tracker.ui.lines import paragraph
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import ROOMY_HEIGHT, Panel


class Welcome(Panel):
    def draw(self, width: int, height: int) -> list[Spans]:
        keymap = self.tracker.keymap
        text = msg(
            "It keeps the turns, the wounds and the dice of a tabletop fight. Every step is saved at once "
            "and can be undone. To look around, open an example below; {new} makes a fight of your own, and "
            "{help} lists the keys on any screen.",
            new=keymap.hint("home", "new")[0],
            help=keymap.hint("home", "help")[0],
        )
        return [
            ((self.tr(msg("Welcome to the table")), "title"),),
            *paragraph(self.tr(text), min(width, 100)),
        ]


class FactsPanel(Panel):
    framed = True

    def __init__(self, selected: Callable[[], HomeRow | None]) -> None:
        super().__init__()
        self._selected = selected

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 8 if viewport.height >= ROOMY_HEIGHT else 5

    def draw(self, width: int, height: int) -> list[Spans]:
        if (row := self._selected()) is None:
            return []
        subject = (
            row.subject if isinstance(row.subject, Subject) else Subject(None, lambda: [(row.about, "plain")])
        )
        self.heading = self.tr(subject.thing.title if subject.thing else row.label).rstrip("…")
        facts = [(self.tr(text), role) for text, role in subject.facts()]
        wrapped = [line for text, role in facts for line in paragraph(text, width, role)]
        # Where they do not all fit, each fact keeps one line.
        return wrapped if len(wrapped) <= height or len(facts) == 1 else [(fact,) for fact in facts]
