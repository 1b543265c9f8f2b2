"""The example fights: command scripts, played into a new save so that each opens as a copy.

They are played in memory and written once, which keeps the start quick, so they can name no file.
"""

from pathlib import Path

from rules.registry import SYSTEM_IDS, load_system
from tracker.history.steps import next_step
from tracker.i18n import LANGUAGES, Language
from tracker.language.parser import parse
from tracker.storage.folder import Folder
from tracker.storage.manage import new_history, save_new
from tracker.storage.writer import SaveWriter

EXAMPLES = Path(__file__).parents[2] / "saves" / "examples"


def example_ids() -> list[str]:
    """The systems that have an example, in the registry's order."""
    return [system_id for system_id in SYSTEM_IDS if _script_path(system_id, LANGUAGES[0]).exists()]


def example_title(system_id: str, language: Language) -> str:
    """A script's first line is its title, as a comment."""
    return _script(system_id, language)[0].lstrip("# ")


def copy_example(folder: Folder, system_id: str, language: Language) -> SaveWriter:
    history = new_history(example_title(system_id, language), load_system(system_id).new_state())
    for line in _script(system_id, language):
        if line and not line.startswith("#"):
            history.apply(next_step(history, parse(history.state, line))[0])
    return save_new(folder, history, [node.step for node in history.line])


def _script_path(system_id: str, code: str) -> Path:
    return EXAMPLES / f"{system_id}.{code}.txt"


def _script(system_id: str, language: Language) -> list[str]:
    return _script_path(system_id, language.code).read_text("utf-8").splitlines()
