"""`--output`: what a call prints goes to a file, as UTF-8, where a shell's `>` may garble it."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from rules import limits
from rules.text import Refusal, fold, msg
from tracker.storage import lines
from tracker.storage.files import explained, typed_path
from tracker.storage.folder import SUFFIX


@contextmanager
def printed_to(name: str) -> Iterator[None]:
    """Write what is printed inside to the file `name`. A call that fails leaves the file as it was."""
    path = typed_path(name)
    with explained(path):
        # Before the work, which may be a long forecast.
        path.parent.stat()
        if _may_be_save(path):
            raise Refusal(
                msg("{path} is a save, or is named like one. Give --output another name.", path=str(path))
            )
    with redirect_stdout(io.StringIO()) as document:
        yield
    with explained(path):
        path.write_text(document.getvalue(), "utf-8", "replace")


def _may_be_save(path: Path) -> bool:
    if fold(os.path.realpath(path)).endswith(SUFFIX) or fold(path.name).endswith(SUFFIX):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return any(map(lines.looks_like_ours, file.read(limits.FILE_BYTES).splitlines()))
