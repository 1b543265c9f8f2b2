"""Filling the templates in assets/. Every value is translated and escaped, so names stay text."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined
from markupsafe import Markup

from rules.core.protocol.views import Gauge
from rules.text import Text, counted, dice_text, listing, msg
from tracker.i18n import LANGUAGES, Language, language_named
from tracker.players.view import CombatantView, PlayersView
from tracker.present.terms import health_band
from tracker.web.battlefield import field_map, initials

ASSETS = Path(__file__).with_name("assets")
_STYLE, _SCRIPT = (Markup((ASSETS / name).read_text("utf-8")) for name in ("page.css", "page.js"))


def _by_hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


# A page runs its own script and style, talks to this server, and does nothing else.
POLICY = (
    f"default-src 'none'; script-src {_by_hash(_SCRIPT)}; style-src {_by_hash(_STYLE)}; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
NO_ENTRY = msg("This address opens nothing. Ask the game master for a new one.")
# The templates' own words, kept here so that the catalog finds them.
_WORDS = {
    "title": msg("The fight"),
    "offline": msg("No connection. Trying again…"),
    "refused": NO_ENTRY,
    "round": msg("Round {round}"),
    "no_fight": msg("No fight just now"),
    "whose_turn": msg("{name}'s turn"),
    "your_turn": msg("Your turn!"),
    "party": msg("The party"),
    "others": msg("Others"),
    "log": msg("What has happened"),
    "map": msg("Map"),
    "square": msg("a square is {length}"),
    "act": msg("Actions"),
    "sheet": msg("Sheet"),
    "conditions": msg("Conditions"),
    "target": msg("Target"),
    "yourself": msg("yourself"),
    "catches": msg("It reaches: {names}"),
    "send": msg("Send"),
    "roll": msg("Roll for me"),
    "end_turn": msg("End my turn"),
    "waiting": msg("With the game master"),
    "withdraw": msg("Take it back"),
    "throw": msg("Roll {dice}"),
    "again": msg("again, after the {face}"),
    "range": msg("{low} to {high}"),
    "nothing_to_do": msg("All your actions will be here when your turn comes."),
    "not_here": msg("You are not in this scene yet."),
    "tap_the_map": msg("Tap the map, or type a name or a point."),
}


def render(template: str, language: Language, **values: Any) -> Markup:
    return Markup(_environment(language).get_template(f"{template}.html").render(values))


def render_part(macro: str, language: Language, view: PlayersView) -> Markup:
    """One of the macros in parts.html."""
    return Markup(getattr(_environment(language).get_template("parts.html").module, macro)(view).strip())


def document(page: str, language: Language) -> str:
    """A whole page, which goes on to keep itself up to date."""
    return render("document", language, page=page, code=language.code, style=_STYLE, script=_SCRIPT)


def refusal(reason: Text, language: Language) -> str:
    page = render("notice", language, text=reason)
    return render("document", language, page=page, code=language.code, style=_STYLE, script="")


def prepare() -> None:
    """Compile the templates now, and not while the game master is at the keys."""
    for environment in (_environment(language_named(code)) for code in LANGUAGES):
        for name in environment.list_templates(["html"]):
            environment.get_template(name)


@cache
def _environment(language: Language) -> Environment:
    def translated(value: Any) -> Any:
        return value if isinstance(value, Markup | Undefined) else language.tr(value)

    environment = Environment(
        loader=FileSystemLoader(ASSETS),
        autoescape=True,
        finalize=translated,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.tests["gauge"] = lambda line: isinstance(line, Gauge)
    # A number in an attribute must not get a reader's decimal comma.
    environment.filters["exact"] = lambda number: f"{number:g}"
    environment.globals.update(
        words=_WORDS,
        dice_text=dice_text,
        field_map=field_map,
        initials=initials,
        health_band=health_band,
        lane_of=_lane,
        kinds_of=_kinds,
        by_health=_by_health,
        how_soon=_how_soon,
    )
    return environment


def _lane(view: PlayersView) -> Iterator[tuple[list[CombatantView], int]]:
    """Each entry's combatants, who are several for a mob, and its round."""
    everyone = {who.name: who for who in view.combatants}
    turns = [(everyone[turn.name], turn.round) for turn in view.lane]
    for (*_, number), run in groupby(
        turns, key=lambda turn: (turn[0].mob, turn[0].mob or turn[0].name, turn[1])
    ):
        yield [who for who, _ in run], number


def _kinds(everyone: Sequence[CombatantView]) -> list[list[CombatantView]]:
    """Those outside the party, with copies together."""
    kinds: dict[str, list[CombatantView]] = {}
    for who in sorted(everyone, key=lambda who: (who.kind, len(who.name), who.name)):
        if not who.in_party:
            kinds.setdefault(who.kind, []).append(who)
    return sorted(kinds.values(), key=lambda kind: all(who.down or who.out for who in kind))


def _by_health(kind: Sequence[CombatantView]) -> Iterable[tuple[Text, list[CombatantView]]]:
    """Many copies, under what is said of each."""
    said = [listing([who.out or who.health, *who.conditions]) for who in kind]
    unlike = [one for index, one in enumerate(said) if said.index(one) == index]
    return [(one, [who for who, own in zip(kind, said, strict=True) if own == one]) for one in unlike]


def _how_soon(view: PlayersView, hero: CombatantView | None) -> Text:
    """A mob's turns count as one, as they look in the lane."""
    entries = enumerate(_lane(view) if hero else ())
    before = next((index for index, (members, _) in entries if any(who is hero for who in members)), 0)
    if not before:
        return ""
    if before == 1:
        return msg("You are next")
    return counted("{n} turn before yours", "{n} turns before yours", before)
