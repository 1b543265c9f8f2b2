"""Reading saves behind the home screen, so that it opens at once and only what it shows is ever read."""

import asyncio
from collections.abc import Callable

from textual.widget import Widget

from tracker.campaign.campaign import Campaign, read_campaign
from tracker.campaign.summary import Summary, Unreadable, summarize
from tracker.storage.folder import Folder, SaveInfo

# A long save waits a moment, or reading it for its row would slow down a game master who opens it at once.
LONG_SAVE_BYTES = 500_000
_LONG_SAVE_WAITS = 1.5


class BackgroundReader:
    """Reads saves in the background. It answers None at first, and calls `arrived` once it knows."""

    def __init__(self, owner: Widget, arrived: Callable[[], None]) -> None:
        self._owner, self._arrived = owner, arrived
        self._summaries: dict[SaveInfo, Summary | Unreadable] = {}
        self._campaigns: dict[Folder, Campaign] = {}
        self._wanted: dict[SaveInfo | Folder, None] = {}
        self._is_reading = False

    def summary(self, save: SaveInfo) -> Summary | Unreadable | None:
        if save not in self._summaries:
            self._want(save)
        return self._summaries.get(save)

    def campaign(self, folder: Folder) -> Campaign | None:
        if folder not in self._campaigns:
            self._want(folder)
        return self._campaigns.get(folder)

    def forget_campaigns(self) -> None:
        self._campaigns.clear()

    def _want(self, subject: SaveInfo | Folder) -> None:
        self._wanted[subject] = None
        if not self._is_reading:
            self._is_reading = True
            self._owner.call_after_refresh(self._start)

    def _start(self) -> None:
        self._owner.run_worker(self._read())

    async def _read(self) -> None:
        while self._wanted:
            subject = min(self._wanted, key=_effort)
            if isinstance(subject, SaveInfo):
                self._summaries[subject] = await _summary(subject)
            else:
                # One at a time, so that leaving the screen waits for no more than one.
                for save in await asyncio.to_thread(subject.encounters):
                    self._summaries[save] = self._summaries.get(save) or await _summary(save)
                self._campaigns[subject] = await asyncio.to_thread(read_campaign, subject)
            del self._wanted[subject]
            self._arrived()
        self._is_reading = False


def _effort(subject: SaveInfo | Folder) -> int:
    return subject.size if isinstance(subject, SaveInfo) else LONG_SAVE_BYTES


async def _summary(save: SaveInfo) -> Summary | Unreadable:
    if save.size > LONG_SAVE_BYTES:
        await asyncio.sleep(_LONG_SAVE_WAITS)
    return await asyncio.to_thread(summarize, save)
