"""All that one page may show at one moment. Nothing else in this package looks at an encounter to draw it."""

from functools import cached_property
from hashlib import sha256

from markupsafe import Markup

from tracker.handouts.player_sheet import PlayerSheet, player_sheet
from tracker.i18n import LANGUAGES, Language, language_named
from tracker.players.hero import HeroWorld, hero_world
from tracker.players.knowledge import Knowledge
from tracker.players.view import PlayersView, players_view
from tracker.web import pages


class Snapshot:
    """Each part is worked out when it is first wanted. Make a new one once the history has changed."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._views: dict[str, Markup] = {}

    @cached_property
    def view(self) -> PlayersView:
        return players_view(self._knowledge)

    @cached_property
    def world(self) -> HeroWorld | None:
        return None if self._knowledge.hero is None else hero_world(self._knowledge)

    @cached_property
    def sheet(self) -> PlayerSheet | None:
        return player_sheet(self.world.state, self.world.hero) if self.world else None

    @cached_property
    def stamp(self) -> str:
        """It names the view that a request is made for. A step's number would count the secret ones."""
        return sha256(self.hero_view(language_named(LANGUAGES[0])).encode()).hexdigest()[:16]

    def hero_view(self, language: Language) -> Markup:
        """The parts of a hero's page that do not depend on what its player does there."""
        if language.code not in self._views:
            self._views[language.code] = pages.render("hero", language, view=self.view, sheet=self.sheet)
        return self._views[language.code]
