"""All that one page may show at one moment. Nothing else in this package looks at an encounter to draw it.

Each part is worked out when it is first wanted. Make new ones once the history has changed.
"""

from functools import cached_property
from hashlib import sha256

from attrs import evolve
from markupsafe import Markup

from rules.core.model.state import State
from rules.text import Refusal
from tracker.handouts.player_sheet import PlayerSheet, player_sheet
from tracker.i18n import LANGUAGES, Language, language_named
from tracker.players.hero import HeroWorld, hero_world
from tracker.players.knowledge import Knowledge
from tracker.players.view import CombatantView, PlayersView, players_view
from tracker.players.world import known_state
from tracker.web import pages

_SHARED_PARTS = ("lane", "party", "others")


class Scene:
    """What is the same on the pages of all who know the same, which is nearly all the work of a page."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._parts: dict[str, dict[str, Markup]] = {}

    @cached_property
    def view(self) -> PlayersView:
        return players_view(self.knowledge)

    @cached_property
    def by_name(self) -> dict[str, CombatantView]:
        return {who.name: who for who in self.view.combatants}

    @cached_property
    def known_state(self) -> State:
        return known_state(self.knowledge)

    def render(self, template: str, language: Language, **values: object) -> Markup:
        if language.code not in self._parts:
            self._parts[language.code] = {
                part: pages.render_part(part, language, self.view) for part in _SHARED_PARTS
            } | {"map": pages.render_map(language, self.view)}
        drawn = self._parts[language.code]
        return pages.render(template, language, view=self.view, seen=self.by_name, drawn=drawn, **values)


class Snapshot:
    """What one hero's page is drawn from: its world, its sheet and the scene that it shares."""

    def __init__(self, scene: Scene, hero: int) -> None:
        self.scene, self._hero = scene, hero
        self._views: dict[str, Markup] = {}

    @cached_property
    def world(self) -> HeroWorld | None:
        return hero_world(self.scene.known_state, self._hero)

    def require_world(self) -> HeroWorld:
        if self.world is None:
            raise Refusal(pages.NOT_HERE)
        return self.world

    @cached_property
    def sheet(self) -> PlayerSheet | None:
        if self.world is None:
            return None
        # A sheet tells the keys of the hero's own actions that its world leaves to the game master.
        entries = self.scene.knowledge.state.who(self._hero).entries
        return player_sheet(self.world.state, evolve(self.world.hero, entries=entries))

    @cached_property
    def stamp(self) -> str:
        """A hash that changes when the hero's view does. A step's number would count the secret ones."""
        return sha256(self.hero_view(language_named(LANGUAGES[0])).encode()).hexdigest()[:16]

    def hero_view(self, language: Language) -> Markup:
        """The parts of a hero's page that do not depend on what its player does there."""
        if language.code not in self._views:
            me = self.scene.by_name[self.world.hero.name] if self.world else None
            self._views[language.code] = self.scene.render("hero", language, me=me, sheet=self.sheet)
        return self._views[language.code]
