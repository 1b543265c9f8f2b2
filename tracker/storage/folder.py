"""The saves folder: where an encounter's file is, and what the folder holds."""

import os
from codecs import BOM_UTF8
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from unicodedata import normalize

from attrs import frozen

from rules import limits
from rules.core.syntax.suggestions import ambiguous, with_advice
from rules.text import Refusal, fold, msg
from tracker.storage import lines
from tracker.storage.files import free_names, safe_stem

SUFFIX = ".jsonl"
_TITLE_RECORD = b'\n{"record":"title"'


@frozen
class SaveInfo:
    """What a list of encounters shows of one, found without playing it through."""

    path: Path
    title: str
    rules: str
    changed: datetime

    @property
    def names(self) -> tuple[str, str]:
        """The folded names by which a call finds it."""
        return fold(self.title), fold(self.path.stem)


@frozen
class Folder:
    path: Path

    @classmethod
    def chosen(cls, asked: str | None = None) -> "Folder":
        if asked := asked or os.environ.get("TRACKER_SAVES"):
            return cls(Path(os.path.expanduser(asked)))  # noqa: PTH111 (Path's own raises on an unknown user)
        from platformdirs import user_data_path

        return cls(user_data_path("encounter-tracker", appauthor=False))

    @property
    def bin(self) -> "Folder":
        """Where deleted encounters wait to be restored."""
        return Folder(self.path / "deleted")

    @property
    def library(self) -> Path:
        return self.path / "library"

    def encounters(self) -> list[SaveInfo]:
        """The last one changed comes first."""
        # macOS leaves a ._NAME beside each file that it copies to a stick or a share.
        paths = (path for path in self.path.glob(f"*{SUFFIX}") if not path.name.startswith("._"))
        found = filter(None, map(_save_info, paths))
        return sorted(found, key=lambda one: one.changed, reverse=True)

    def locate(self, name: str) -> Path:
        """The file that a path or an encounter's name stands for, or would once it is made."""
        path = Path(name)
        if path.name != name:
            return path
        if path.suffix == SUFFIX:
            return next(filter(os.path.isfile, (path, self.path / name)), path)
        # The title that an encounter made under this name was given.
        title = fold(" ".join(normalize("NFC", name)[: limits.NAME_LENGTH].split()))
        found = [one.path for one in self.encounters() if title in one.names or fold(name) in one.names]
        if len(found) > 1:
            raise ambiguous(name, sorted(one.name for one in found))
        if found:
            return found[0]
        if os.path.isfile(path):  # noqa: PTH113 (Path's own raises on a name that is too long)
            return path
        return next(free_names(self.path, safe_stem(name), SUFFIX))

    def free_title(self, title: str, own: Path | None = None) -> str:
        """`title`, with a number after it if an encounter other than `own` answers to it."""
        taken = {name for one in self.encounters() if one.path != own for name in one.names}
        endings = (f" {number}" if number > 1 else "" for number in count(1))
        titles = (title[: limits.NAME_LENGTH - len(ending)].rstrip() + ending for ending in endings)
        return next(one for one in titles if fold(one) not in taken)

    def existing(self, name: str) -> Path:
        path = self.locate(name)
        if not os.path.lexists(path):
            names = [one.path.stem for one in self.encounters()]
            problem = msg("There is no encounter “{name}”.", name=name)
            raise Refusal(with_advice(problem, name, names, msg("“tracker run FILE --rules R” makes one.")))
        return path


def _save_info(path: Path) -> SaveInfo | None:
    try:
        status = path.stat()
        return _read_info(path, status.st_mtime, status.st_size)
    except OSError:
        return None


@lru_cache(maxsize=8192)
def _read_info(path: Path, changed: float, size: int) -> SaveInfo:
    """The size is here, with the time, so that a file is read again only once it has changed."""
    data = path.read_bytes()
    header = lines.peek(data[: data.find(b"\n") + 1 or None].removeprefix(BOM_UTF8))
    retitled = data.rfind(_TITLE_RECORD)
    titled = lines.peek(data[retitled + 1 :].partition(b"\n")[0]) if retitled >= 0 else header
    return SaveInfo(
        path,
        str(titled.get("title", path.stem)),
        str(header.get("rules", "")),
        datetime.fromtimestamp(changed),
    )
