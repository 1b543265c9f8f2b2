"""Moving encounters into campaigns and the bin, and playing one again."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path

from attrs import evolve

from rules import limits
from rules.core.commands.roster import HIDE
from rules.core.model.events import Event, Joined
from rules.core.syntax.common import GROUP
from rules.text import Refusal, msg
from tracker.campaign.summary import arrivals_in, first_start
from tracker.campaign.system import require_system
from tracker.history.amend import revise
from tracker.history.moves import goto
from tracker.history.steps import next_step
from tracker.i18n import Language
from tracker.storage import manage
from tracker.storage.files import explained
from tracker.storage.folder import Folder, SaveInfo
from tracker.storage.reader import SaveReader
from tracker.storage.writer import lock


def new_campaign(folder: Folder, name: str) -> Folder:
    """It comes to be with its first encounter."""
    campaign = folder.campaign(name)
    if campaign.files():
        raise Refusal(msg("There is already a campaign “{name}”.", name=campaign.title))
    return campaign


def rename_campaign(folder: Folder, campaign: Folder, name: str) -> Folder:
    renamed = folder.named(name) if folder.campaign(name) == campaign else new_campaign(folder, name)
    # The locks show that no encounter is open. They are let go first, or Windows would not rename the folder.
    with ExitStack() as locks:
        for file in campaign.files():
            locks.callback(lock(Path(file.path)).release)
    if renamed.path.is_dir() and not renamed.path.samefile(campaign.path):
        # What is left of an emptied campaign has that name.
        for save in campaign.encounters():
            manage.move(save.path, renamed)
    else:
        with explained(campaign.path):
            campaign.path.rename(renamed.path)
    if renamed != campaign:
        for save in _bin_of(folder, campaign).encounters():
            manage.move(save.path, _bin_of(folder, renamed))
    return renamed


def move(folder: Folder, save: SaveInfo, target: Folder) -> Path:
    """Into a campaign, or out into `folder` itself."""
    if target != folder:
        SaveReader(save.path)
        require_system(target, save.rules)
    return _move_apart(save, target)


def delete(folder: Folder, path: Path) -> None:
    campaign = folder.campaign_of(path)
    manage.move(path, _bin_of(folder, campaign) if campaign else folder.bin)


def restore(folder: Folder, save: SaveInfo) -> Path:
    """Back to the campaign that it was deleted from."""
    was_in = folder.bin.campaign_of(save.path)
    if was_in is None:
        return _move_apart(save, folder)
    campaign = Folder(folder.path / was_in.path.name)
    require_system(campaign, save.rules)
    return _move_apart(save, campaign)


def play_again(path: Path, language: Language) -> Path:
    """A new encounter of the steps before this one's first fight, without the party that was brought."""
    old = SaveReader(path).history
    if start := first_start(old):
        old.apply(goto(old, start - 1))
    hidden = old.visibility_at(old.at).hidden
    for arrival in reversed([one for one in arrivals_in(old) if one.step]):
        old.apply(revise(old, arrival.step, None).record)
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
    """A title that is taken there gets a number, so that a call still finds both by name."""
    is_taken = target.free_title(save.title) != save.title
    path = manage.move(save.path, target)
    with suppress(Refusal):  # A damaged save cannot be retitled, but it has been moved.
        return manage.rename(path, save.title) if is_taken else path
    return path


def _as_stand_in(event: Event) -> Event:
    """Later steps rest on a party that `--from` carried over, so it stays, but is not the party any more."""
    return Joined(evolve(event.combatant, moves=0)) if isinstance(event, Joined) else event


def _bin_of(folder: Folder, campaign: Folder) -> Folder:
    return Folder(folder.bin.path / campaign.path.name)
