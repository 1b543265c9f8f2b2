"""The widget that everything is drawn with: lines of styled text, of which only the changed are repainted."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.cells import cell_len
from textual.events import Click, MouseScrollDown, MouseScrollUp
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.present.sums import split
from tracker.ui.app import InTracker
from tracker.ui.lines import fit, fitted
from tracker.ui.styles import Role, Spans, strip_of

# Below this many rows a frame is only a rule along the top, to leave room for what is in it.
ROOMY_HEIGHT = 30


class Panel(InTracker, Widget):
    """Shows the lines that a subclass's `draw` returns. It draws its own frame, as a CSS border is slow."""

    ALLOW_SELECT = False
    framed = False

    def __init__(self, *, id: str | None = None, rows: int | None = None) -> None:
        super().__init__(id=id)
        self.styles.height = rows
        self.heading = ""
        self.aside = ""
        self.accent: Role = "title"
        self._lines: list[Spans] = []
        self._strips: list[Strip] = []
        self._drawn_for: tuple[int, int, str, bool] | None = None

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        """Return the lines inside the frame. It may also set `heading`, `aside` and `accent`."""
        return ()

    def clicked(self, x: int, y: int, times: int) -> object:
        """Handle a click inside the frame. It runs in order with the keys, and may be a coroutine."""
        return None

    def wheeled(self, direction: int) -> object:
        return None

    def redraw(self) -> None:
        repaint([self], self)

    def catch_up(self) -> list[Region]:
        """Draw the lines anew, and return the parts of the screen that now differ."""
        if self._drawn_for is None:
            return []
        old, (width, height, look, _) = self._lines, self._drawn_for
        if look != self.tracker.look:
            return [self.region]
        self._lines = self._all_lines(width, height)
        changed = [y for y, line in enumerate(self._lines) if line != old[y]]
        for y in changed:
            self._strips[y] = strip_of(look, self._lines[y], width)
        return list(_runs(changed, self.region)) if changed else []

    def render_lines(self, crop: Region) -> list[Strip]:
        width, height = self.region.size
        look = self.tracker.look
        if self._drawn_for != (wanted := (width, height, look, self._boxed)):
            self._drawn_for = wanted
            self._lines = self._all_lines(width, height)
            self._strips = [strip_of(look, line, width) for line in self._lines]
        strips = self._strips[crop.y : crop.bottom]
        return strips if crop.width == width else [strip.crop(crop.x, crop.right) for strip in strips]

    def on_click(self, event: Click) -> None:
        x, y = event.x - self._margin, event.y - self.framed
        if y >= 0:
            self.tracker.in_turn(self._if_on_top, self.clicked, x, y, event.chain)

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        self.tracker.in_turn(self._if_on_top, self.wheeled, 1)

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        self.tracker.in_turn(self._if_on_top, self.wheeled, -1)

    def _if_on_top(self, handler: Callable[..., object], *arguments: int) -> object:
        """Call a mouse handler, unless an earlier click has meanwhile covered or closed this screen."""
        return handler(*arguments) if self.is_attached and self.screen is self.app.screen else None

    @property
    def _boxed(self) -> bool:
        return self.framed and self.app.size.height >= ROOMY_HEIGHT

    @property
    def _margin(self) -> int:
        return 2 if self._boxed else 1

    def _all_lines(self, width: int, height: int) -> list[Spans]:
        boxed = self._boxed
        inner_width, inner_height = width - 2 * self._margin, height - self.framed - boxed
        if inner_width < 1 or inner_height < 1:
            return [((" " * width, "plain"),)] * height
        drawn = list(self.draw(inner_width, inner_height)[:inner_height])
        drawn += [()] * (inner_height - len(drawn))
        left, right = ("│ ", "│") if boxed else (" ", "")
        lines: list[Spans] = [
            ((left, "frame"), *fitted(line, inner_width), (" ", "plain"), (right, "frame")) for line in drawn
        ]
        if self.framed:
            lines.insert(0, self._top(width, "╭╮" if boxed else "─ "))
        if boxed:
            lines.append(((f"╰{'─' * (width - 2)}╯", "frame"),))
        return lines

    def _top(self, width: int, corners: str) -> Spans:
        aside = f"{self.aside} " if self.aside and cell_len(self.aside) < width - 12 else ""
        heading = f"{self.heading} " if self.heading else ""
        room = width - 3 - cell_len(aside) - bool(aside)
        heading = heading if cell_len(heading) <= room else fit(heading, room)
        rule = "─" * (room - cell_len(heading)) + " " * bool(aside)
        start = corners[0] + (" " if heading else "─")
        return (
            (start, "frame"),
            (heading, self.accent),
            (rule, "frame"),
            (aside, "muted"),
            (corners[1], "frame"),
        )


class Drawing(Panel):
    """A panel with no frame and no behaviour, drawn by a function of its width and height."""

    def __init__(
        self, lines: Callable[[int, int], Sequence[Spans]], *, id: str | None = None, rows: int | None = None
    ) -> None:
        super().__init__(id=id, rows=rows)
        self._source = lines

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        return self._source(width, height)


def repaint(panels: Iterable[Panel], holder: Widget) -> None:
    """Redraw panels with one request from a widget that holds them, which is quicker than one from each.

    It must not be the screen, whose own request makes Textual forget those of its other widgets."""
    if changed := [region for panel in panels for region in panel.catch_up()]:
        corner = holder.content_region.offset
        holder.refresh(*(region.translate(-corner) for region in changed))


def _runs(rows: Sequence[int], whole: Region) -> Iterator[Region]:
    """Join rows that follow each other into regions."""
    for run in split(rows, lambda row, before: row > before + 1):
        yield Region(whole.x, whole.y + run[0], whole.width, len(run))
