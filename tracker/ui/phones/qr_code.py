"""An address as a QR code, two modules to a cell."""

import segno
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from tracker.ui.app import InTracker

_QUIET_ZONE = 4
# By whether the upper and the lower module are inked.
_CELLS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
# Black on white whatever the theme, since many cameras cannot read a negative.
_ON_WHITE = Style(color="#000000", bgcolor="#ffffff")


class QrCode(InTracker, Widget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[str] = []

    def show(self, address: str) -> None:
        # With colours forbidden, the ink is the terminal's own, which is light on a dark theme.
        is_ink_light = self.tracker.colourless and self.tracker.settings.theme == "dark"
        code = segno.make_qr(address, error="L")
        rows = [[bool(dark) != is_ink_light for dark in row] for row in code.matrix_iter(border=_QUIET_ZONE)]
        rows.append(rows[-1])
        pairs = zip(rows[::2], rows[1::2], strict=False)
        self._lines = ["".join(_CELLS[pair] for pair in zip(*two, strict=True)) for two in pairs]
        self.styles.width, self.styles.height = len(rows[0]), len(self._lines)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return Strip([Segment(line, _ON_WHITE) for line in self._lines[y : y + 1]])
