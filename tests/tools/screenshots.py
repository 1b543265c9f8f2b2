"""`make screenshots`: the manual's pictures, taken from the real app."""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.driving import running
from tests.tools.page_pictures import keep_pages
from tracker.storage.folder import Folder

IMAGES = Path(__file__).parents[2] / "docs/images"


def keep(name, terminal):
    # Rich links to a web font, and a picture in the manual should fetch nothing.
    (IMAGES / f"{name}.svg").write_text(
        re.sub(r"@font-face \{.*?\}", "", terminal.svg, flags=re.DOTALL), "utf-8"
    )


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        os.environ.pop("NO_COLOR", None)
        os.environ.update(
            TRACKER_SAVES=scratch, TRACKER_SETTINGS=f"{scratch}/settings.toml", COLORTERM="truecolor"
        )
        with running("demo", "tempo", size=(120, 32)) as app:
            keep("tempo", app.press("k", "enter"))
        with running("watch", Folder.chosen().encounters()[0].path, size=(80, 24)) as app:
            keep("watch", app)
        with running("demo", "pentad") as app:
            keep("pentad", app.press("j", "j", "j"))
        with running("demo", "pentad-boss", size=(110, 28)) as app:
            keep("map", app.press("m", "a"))
        keep_pages(IMAGES / "pages.png")
