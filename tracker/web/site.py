"""What each key opens just now. The game master's encounter changes under it, and the keys stay."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import frozen

from rules.core.model.combatant import Combatant
from rules.text import Refusal, fold, msg
from tracker.history.tree import History
from tracker.i18n import Language, harmless
from tracker.players.knowledge import Knowledge
from tracker.session.answers import Answer
from tracker.session.session import Session
from tracker.storage.folder import Folder
from tracker.web import pages
from tracker.web.campaign_ids import campaign_id
from tracker.web.fields import Fields
from tracker.web.form import Form
from tracker.web.inbox import Inbox
from tracker.web.keyring import TABLE, Keyring, other_seats
from tracker.web.menu import Sights, ending, menu, reactions, targets
from tracker.web.snapshot import Scene, Snapshot

_NOT_SHOWN = "?"


@frozen
class PageOwner:
    """Whose page a key opens."""

    campaign: str
    name: str


class Site:
    def __init__(self, on_news: Callable[[], None] = lambda: None) -> None:
        """`on_news` is called when a page opens or closes, or the inbox may have changed."""
        self.on_news = on_news
        self.has_changed = asyncio.Event()
        # None where the pages are read-only, and between encounters.
        self.inbox: Inbox | None = None
        self.history: History | None = None
        self._campaign = ""
        # Those of every campaign shown so far, so that a party's pages wait while another's fight is open.
        self._keyrings: dict[str, Keyring] = {}
        # By key, the seats of the campaigns that have not been shown, whose pages wait in the same way.
        self._other_seats: dict[str, str] = {}
        self._heroes: dict[str, Combatant] = {}
        self._knowledge: dict[int | None, Knowledge] = {}
        self._scenes: dict[int | None, Scene] = {}
        self._snapshots: dict[int, Snapshot] = {}
        self._sights = defaultdict[int, Sights](Sights)
        self._pages: dict[tuple[int | None, str], str] = {}

    def show(self, history: History, folder: Folder, path: Path) -> None:
        """Show the encounter saved at `path`, read-only. One outside any campaign has keys of its own."""
        campaign = folder.campaign_of(path)
        self.leave()
        # This comes first, so that if it is refused the last campaign's keys do not open this encounter.
        self._campaign = campaign_id(campaign) if campaign else history.id
        self.history = history
        self._keyrings.setdefault(self._campaign, Keyring(self._campaign))
        self._other_seats = other_seats(self._keyrings.values())
        self.refresh()

    def play(self, session: Session) -> None:
        """Show an open encounter, follow it, and take requests for it."""
        self.show(session.history, session.folder, session.save.path)
        inbox = self.inbox = Inbox(session, self._snapshot_of, self.redraw)

        def follow(answer: Answer) -> None:
            if self.inbox is inbox:
                inbox.follow(answer)
                self.refresh()

        session.subscribers.append(follow)

    def leave(self) -> None:
        self.history, self.inbox, self._heroes, self._knowledge = None, None, {}, {}
        self._sights.clear()
        self.refresh()

    def refresh(self) -> None:
        """Forget what was drawn, since the history has changed. It draws nothing, to keep the keys quick."""
        self._scenes.clear()
        self._snapshots.clear()
        if self.history:
            self._find_heroes(self.history)
        self.redraw()

    def redraw(self) -> None:
        self._pages.clear()
        self.has_changed.set()
        self.on_news()

    @property
    def table(self) -> PageOwner:
        return PageOwner(self._campaign, TABLE)

    @property
    def heroes(self) -> dict[PageOwner, Combatant]:
        """Map each hero's page to the hero. It has the unseen ones too, so it is for the game master."""
        return {PageOwner(self._campaign, name): who for name, who in self._heroes.items()}

    def public_name(self, hero: Combatant) -> str | None:
        """What the table calls a hero, if it sees that hero."""
        knowledge = self._knowledge_of(None)
        knowledge.update()
        return knowledge.names[hero.id] if knowledge.sees(hero.id) else None

    def key_of(self, owner: PageOwner) -> str:
        return self._keyrings[owner.campaign].key_of(owner.name)

    def replace_key(self, owner: PageOwner) -> None:
        """Give a page a new key, close those that the old one opened, and withdraw their request."""
        self._keyrings[owner.campaign].replace(owner.name)
        if self.inbox and (hero := self._hero_at(owner)):
            self.inbox.withdraw(hero, {})
        self.redraw()

    def owner_of(self, key: str) -> PageOwner | None:
        for campaign, keyring in self._keyrings.items():
            if (name := keyring.seat_of(key)) is not None:
                return PageOwner(campaign, name)
        name = self._other_seats.get(key.lower())
        return None if name is None else PageOwner(_NOT_SHOWN, name)

    def counterpart(self, owner: PageOwner) -> PageOwner | None:
        """Find the owner in the open encounter who has the same name as this one of another campaign."""
        own = PageOwner(self._campaign, owner.name)
        return own if self.history and own != owner and (own == self.table or own in self.heroes) else None

    def posts(self, owner: PageOwner) -> Mapping[str, Callable[[Fields], None]]:
        """What this owner may send, by route."""
        inbox, hero = self.inbox, self._hero_at(owner)
        if inbox is None or hero is None:
            return {}
        routes = {"act": inbox.send, "withdraw": inbox.withdraw, "die": inbox.answer, "target": self._aim}
        return {route: partial(take, hero) for route, take in routes.items()}

    def page(self, owner: PageOwner, language: Language) -> str:
        hero = self._hero_at(owner)
        if self.history is None or (owner != self.table and hero is None):
            return pages.render("notice", language, text=msg("Waiting for the game master…"), moved_to="")
        if (wanted := (hero, language.code)) not in self._pages:
            self._pages[wanted] = (
                self._hero_page(hero, language) if hero else self._scene_of(None).render("table", language)
            )
        return self._pages[wanted]

    def form(self, owner: PageOwner, language: Language, fields: Fields) -> str:
        """The form that has these fields, with its preview."""
        snapshot = self._snapshot_of(self._hero_at(owner) or 0)
        world = snapshot.require_world()
        form = Form(world, fields)
        field_map = (overlay := form.overlay) and pages.render_map(language, snapshot.scene.view, overlay)
        return pages.render("form", language, form=form, map=field_map, caught=world.caught_by(form.offer))

    def log(self, owner: PageOwner, language: Language, length: int) -> str | None:
        """Render the last so many lines of the log, for a hero of the open encounter."""
        if (hero := self._hero_at(owner)) is None:
            return None
        lines = [line.text for line in self._scene_of(hero).knowledge.log(length)]
        return pages.render("earlier", language, lines=lines, length=length)

    def _hero_page(self, hero: int, language: Language) -> str:
        snapshot = self._snapshot_of(hero)
        world, inbox = snapshot.world, self.inbox
        if world is None or inbox is None:
            return snapshot.hero_view(language)
        target = self._sights[hero].target(world)
        return snapshot.hero_view(language) + snapshot.scene.render(
            "actions",
            language,
            world=world,
            target=target,
            targets=targets(world),
            rows=menu(world, target),
            reactions=reactions(world, target),
            ending=ending(world),
            news=pages.news_of(world.hero.name, snapshot.scene.view.log, language),
            request=inbox.request_of(hero),
            question=inbox.question_of(hero),
        )

    def _aim(self, hero: int, fields: Fields) -> None:
        world = self._snapshot_of(hero).require_world()
        self._sights[hero].take(world, world.named(harmless(fields.get("name", ""))))
        self.redraw()

    def _hero_at(self, owner: PageOwner) -> int | None:
        hero = self._heroes.get(owner.name) if owner.campaign == self._campaign else None
        return hero.id if hero else None

    def _snapshot_of(self, hero: int) -> Snapshot:
        if hero not in self._snapshots:
            self._snapshots[hero] = Snapshot(self._scene_of(hero), hero)
        return self._snapshots[hero]

    def _scene_of(self, hero: int | None) -> Scene:
        if hero not in self._scenes:
            is_shared = hero is not None and self._knowledge_of(None).is_shared_by(hero)
            self._scenes[hero] = self._scene_of(None) if is_shared else Scene(self._knowledge_of(hero))
        return self._scenes[hero]

    def _knowledge_of(self, hero: int | None) -> Knowledge:
        assert self.history
        if hero not in self._knowledge:
            self._knowledge[hero] = Knowledge(self.history, hero)
        return self._knowledge[hero]

    def _find_heroes(self, history: History) -> None:
        was = {who.id: name for name, who in self._heroes.items()}
        self._heroes = {fold(who.name): who for who in history.state.combatants.values() if who.in_party}
        renamed = {was[who.id]: name for name, who in self._heroes.items() if was.get(who.id, name) != name}
        if renamed:
            # The step is saved already. At worst, that hero needs a new key.
            with suppress(Refusal):
                self._keyrings[self._campaign].rename(renamed)
