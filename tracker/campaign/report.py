"""A campaign's report: those of its encounters, in the order of play."""

from collections.abc import Iterator

from rules.text import msg
from tracker.campaign.campaign import Campaign
from tracker.campaign.summary import Stage
from tracker.i18n import Language
from tracker.present.markdown import escaped, heading
from tracker.report import report
from tracker.storage.reader import SaveReader


def campaign_report(campaign: Campaign, language: Language, *, for_game_master: bool) -> Iterator[str]:
    """Write the report. The players' one omits encounters that have not begun, even their titles."""
    yield heading(1, campaign.folder.title, language)
    told = [one for one in campaign.encounters if for_game_master or one.stage is not Stage.PREPARED]
    if not told:
        yield from ("", escaped(msg("No fight has begun."), language))
    for encounter in told:
        yield ""
        history = SaveReader(encounter.save.path).history
        yield from report(history, language, for_game_master=for_game_master, level=2)
