"""The example fights: command scripts, played into a new save so that each opens as a copy.

They are played in memory and written once, which keeps the start quick, so they can name no file. Their
`from=` takes only shipped creatures.
"""

from pathlib import Path

from rules.core.commands.roster import ADD, FROM
from rules.registry import SYSTEM_IDS, load_system
from tracker.history.steps import next_step
from tracker.i18n import LANGUAGES, Language
from tracker.language.parser import parse
from tracker.storage.folder import Folder
from tracker.storage.manage import new_history, save_new
from tracker.storage.writer import SaveWriter

EXAMPLES = Path(__file__).parents[2] / "saves" / "examples"


def example_ids() -> list[str]:
    """List the examples, simplest first. An id is a system's id, alone or with a hyphen and more."""
    found = (path.name.partition(".")[0] for path in EXAMPLES.glob(f"*.{LANGUAGES[0]}.txt"))
    return sorted(found, key=lambda name: (name.partition("-")[2], SYSTEM_IDS.index(example_system(name))))


def example_system(example_id: str) -> str:
    return example_id.partition("-")[0]


def example_title(example_id: str, language: Language) -> str:
    """Read an example's title from the comment on its first line."""
    return _script(example_id, language)[0].lstrip("# ")


def copy_example(folder: Folder, example_id: str, language: Language) -> SaveWriter:
    state = load_system(example_system(example_id)).new_state()
    history = new_history(example_title(example_id, language), state)
    for line in _script(example_id, language):
        if line and not line.startswith("#"):
            command = parse(history.state, line)
            if FROM.id in command.args and command.verb == ADD.id:
                # It brings in the roster formats, which a start need not wait for.
                from tracker.storage.library import Library

                command = Library(history.state, None, language).fill(command)
            history.apply(next_step(history, command)[0])
    return save_new(folder, history, [node.step for node in history.line])


def _script(example_id: str, language: Language) -> list[str]:
    return (EXAMPLES / f"{example_id}.{language.code}.txt").read_text("utf-8").splitlines()
