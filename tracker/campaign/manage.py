"""Moving encounters and campaigns about, the bin included, and playing one again."""

from contextlib import ExitStack, closing
from pathlib import Path

from attrs import evolve

from rules import limits
from rules.core.commands.roster import HIDE
from rules.core.model.events import Event, Joined
from rules.core.syntax.common import GROUP
from rules.text import Refusal, msg
from tracker.campaign.summary import Summary, arrivals_in, first_start, summarize
from tracker.history.amend import revise
from tracker.history.moves import goto
from tracker.history.steps import next_step
from tracker.i18n import Language
from tracker.storage import manage
from tracker.storage.files import explained, free_names, patiently
from tracker.storage.folder import Folder, SaveInfo
from tracker.storage.reader import SaveReader
from tracker.storage.writer import locked

# An empty file of this name and a folder's says that the campaign's deleted encounters are still under that.
_FORMER_NAME = ".was-"


def new_campaign(folder: Folder, name: str) -> Folder:
    """Check that a name is free, and give the folder. It is made with the campaign's first encounter."""
    campaign = folder.campaign(name)
    if campaign.files():
        raise Refusal(msg("There is already a campaign “{name}”.", name=campaign.title))
    return campaign


def rename_campaign(folder: Folder, campaign: Folder, name: str) -> Folder:
    renamed = folder.named(name) if folder.campaign(name) == campaign else new_campaign(folder, name)
    _require_closed(campaign)
    with explained(campaign.path):
        if renamed.path.is_dir() and not renamed.path.samefile(campaign.path):
            _absorb(campaign.path, renamed.path)
        (campaign.path / f"{_FORMER_NAME}{campaign.path.name}").touch()
        # The encounters go in one move, so that no interruption can split them.
        patiently(campaign.path.rename, renamed.path)
    for mark in list(renamed.path.glob(f"{_FORMER_NAME}*")):
        former = Folder(folder.path / mark.name.removeprefix(_FORMER_NAME))
        if not former.files():
            for save in _bin_of(folder, former).encounters():
                manage.move(save.path, _bin_of(folder, renamed))
        with explained(mark):
            mark.unlink()
    return renamed


def _require_closed(campaign: Folder) -> None:
    # The locks show that no encounter is open. They are let go again, or Windows would not rename the folder.
    with ExitStack() as locks:
        for file in campaign.files():
            locks.enter_context(locked(Path(file.path)))


def move_campaign(campaign: Folder, into: Folder) -> Folder:
    """Move a campaign's whole folder, into the bin or back. It gets a number if its name is taken there."""
    _require_closed(campaign)
    with explained(campaign.path):
        into.path.mkdir(parents=True, exist_ok=True)
        target = next(free_names(into.path, campaign.path.name, ""))
        patiently(campaign.path.rename, target)
    return Folder(target)


def _absorb(campaign: Path, emptied: Path) -> None:
    """Take in what is left of an emptied campaign, such as the game master's notes, and free its name."""
    if emptied.is_symlink():
        raise Refusal(msg("{path} already exists.", path=str(emptied)))
    for one in list(emptied.iterdir()):
        patiently(one.rename, next(free_names(campaign, one.stem, one.suffix)))
    emptied.rmdir()


def move(folder: Folder, save: SaveInfo, target: Folder) -> Path:
    """Move a save into a campaign, or out into `folder` itself."""
    if target != folder:
        SaveReader(save.path)
        target.require_system(save.rules)
    return _move_apart(save, target)


def delete(folder: Folder, path: Path) -> None:
    campaign = folder.campaign_of(path)
    manage.move(path, _bin_of(folder, campaign) if campaign else folder.bin)


def restore(folder: Folder, save: SaveInfo) -> Path:
    """Move a save from the bin back to the campaign that it was deleted from."""
    was_in = folder.bin.campaign_of(save.path)
    if was_in is None:
        return _move_apart(save, folder)
    campaign, mark = Folder(folder.path / was_in.path.name), f"{_FORMER_NAME}{was_in.path.name}"
    if not campaign.files():
        campaign = next((one for one in folder.campaigns() if (one.path / mark).exists()), campaign)
    campaign.require_system(save.rules)
    return _move_apart(save, campaign)


def play_again(path: Path, language: Language) -> Path:
    """Make a new encounter of the steps before this one's first fight, without the brought party."""
    old = SaveReader(path).history
    if start := first_start(old):
        old.apply(goto(old, start - 1))
    hidden = old.visibility_at(old.at).hidden
    for step in sorted({one.step for one in arrivals_in(old) if one.step}, reverse=True):
        old.apply(revise(old, step, None).record)
    title = language.tr(msg("{title} (again)", title=old.title[: limits.NAME_LENGTH - 20]))
    new = manage.new_history(title, old.origin, tuple(map(_as_stand_in, old.header.opening)))
    for node in old.line[: old.at]:
        new.apply(node.step)
    # A `hide` that was undone still holds, though no step of this line says so.
    if exposed := tuple(sorted(hidden.intersection(new.state.combatants) - new.concealment.hidden)):
        new.apply(next_step(new, HIDE.command(GROUP.to(exposed)))[0])
    with closing(manage.save_new(Folder(path.parent), new, [node.step for node in new.line])) as save:
        return save.path


def _move_apart(save: SaveInfo, target: Folder) -> Path:
    """Move a save, numbering its title if that is taken there, so that both can be found by name."""
    if target.free_title(save.title) != save.title:
        title = target.free_title(save.title, own=save.path, also_in=Folder(save.path.parent))
        # A damaged save can be moved, but not retitled.
        if isinstance(summarize(save), Summary):
            return manage.move_retitled(save.path, target, title)
    return manage.move(save.path, target)


def _as_stand_in(event: Event) -> Event:
    """Turn a hero that `--from` carried over into a stand-in. It must stay, since later steps name it."""
    return Joined(evolve(event.combatant, moves=0)) if isinstance(event, Joined) else event


def _bin_of(folder: Folder, campaign: Folder) -> Folder:
    return Folder(folder.bin.path / campaign.path.name)
