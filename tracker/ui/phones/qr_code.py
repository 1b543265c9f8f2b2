"""An address as a QR code, two modules to a cell."""

import segno
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from tracker.ui.app import InTracker

_QUIET_ZONE = 4
# Black on white whatever the theme, since many cameras cannot read a negative.
_COLOURS = {True: "#000000", False: "#ffffff"}
# Where colours are forbidden: by whether the upper and the lower module are inked.
_PLAIN_CELLS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


class QrCode(InTracker, Widget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Strip] = []

    def show(self, address: str) -> None:
        # With colours forbidden, the ink is the terminal's own, which is light on a dark theme.
        is_ink_light = self.tracker.colourless and self.tracker.settings.theme == "dark"
        code = segno.make_qr(address, error="L")
        rows = [[bool(dark) != is_ink_light for dark in row] for row in code.matrix_iter(border=_QUIET_ZONE)]
        rows.append(rows[-1])
        pairs = zip(rows[::2], rows[1::2], strict=False)
        self._lines = [Strip(map(self._cell, *two)).simplify() for two in pairs]
        self.styles.width, self.styles.height = len(rows[0]), len(self._lines)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return Strip.join(self._lines[y : y + 1])

    def _cell(self, upper: bool, lower: bool) -> Segment:
        """Draw two modules. The upper is the background, which also fills any gap between the lines."""
        if self.tracker.colourless:
            return Segment(_PLAIN_CELLS[upper, lower], Style())
        return Segment(" " if upper == lower else "▄", Style(color=_COLOURS[lower], bgcolor=_COLOURS[upper]))
