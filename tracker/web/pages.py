"""Filling the templates in assets/. Every value is translated and escaped, so names stay text."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined
from markupsafe import Markup

from rules.core.protocol.views import Gauge
from rules.text import Text, counted, dice_text, msg
from tracker.i18n import LANGUAGES, Language, language_named
from tracker.players.view import CombatantView, PlayersView
from tracker.present.terms import health_band
from tracker.web import battlefield, lineup
from tracker.web.overlay import Overlay

ASSETS = Path(__file__).with_name("assets")
_STYLE = Markup(
    "".join((ASSETS / f"{name}.css").read_text("utf-8") for name in ("page", "parts", "map", "table"))
)
# Each has an element of its own, so that an old browser still runs those that it can read.
_SCRIPTS = [Markup((ASSETS / f"{name}.js").read_text("utf-8")) for name in ("map", "table", "page")]


def _by_hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


# A page runs its own script and style, talks to this server, and does nothing else.
POLICY = (
    f"default-src 'none'; script-src {' '.join(map(_by_hash, _SCRIPTS))}; style-src {_by_hash(_STYLE)}; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
NO_ENTRY = msg("This address opens nothing. Ask the game master for a new one.")
NOT_HERE = msg("You are not in this scene yet.")
# The templates' own words, kept here so that the catalog finds them.
_WORDS = {
    **battlefield.WORDS,
    **lineup.WORDS,
    "title": msg("The fight"),
    "offline": msg("No connection. Trying again…"),
    "refused": NO_ENTRY,
    "round": msg("Round {round}"),
    "no_fight": msg("No fight just now"),
    "whose_turn": msg("{name}'s turn"),
    "your_turn": msg("Your turn!"),
    "log": msg("What has happened"),
    "act": msg("Actions"),
    "sheet": msg("Sheet"),
    "conditions": msg("Conditions"),
    "target": msg("Target"),
    "yourself": msg("yourself"),
    "catches": msg("It reaches: {names}", names=""),
    "send": msg("Send"),
    "roll": msg("Roll for me"),
    "withdraw": msg("Take it back"),
    "throw": msg("Roll {dice}"),
    "again": msg("again, after the {face}"),
    "range": msg("{low} to {high}"),
    "nothing_to_do": msg("All your actions will be here when your turn comes."),
    "not_here": NOT_HERE,
    "down": msg("You are down, and cannot act until you are healed."),
    "news": msg("Since you last looked"),
    "earlier": msg("Earlier…"),
    "react": msg("You can react"),
    "back": msg("Back"),
    "seen": msg("OK"),
    "anyway": msg("Send anyway"),
    "friend": msg("friend"),
    "costs": msg("costs {cost}"),
    "lost": msg("The tracker was restarted or left this fight, so that is no longer waiting."),
    "trying": msg("No answer from the tracker. Trying again…"),
    "unanswered": msg("No answer from the tracker. You can send it again: it will count only once."),
}


def render(template: str, language: Language, **values: Any) -> Markup:
    return Markup(_environment(language).get_template(f"{template}.html").render(values))


def render_part(macro: str, language: Language, view: PlayersView) -> Markup:
    """Render one of the macros in parts.html."""
    return Markup(getattr(_environment(language).get_template("parts.html").module, macro)(view).strip())


def render_map(language: Language, view: PlayersView, overlay: Overlay | None = None) -> Markup:
    """Render the map, which is empty while nobody has a place."""
    return render("map", language, view=view, overlay=overlay or Overlay()).strip()


def document(page: str, language: Language) -> str:
    """Wrap a page in its HTML document, with the scripts that keep it up to date."""
    return render("document", language, page=page, code=language.code, style=_STYLE, scripts=_SCRIPTS)


def refusal(reason: Text, language: Language) -> str:
    page = render("notice", language, text=reason, moved_to="")
    return render("document", language, page=page, code=language.code, style=_STYLE, scripts=())


def news_of(name: str, log: Sequence[Text], language: Language) -> list[tuple[int, str]]:
    """Pick the lines that name a hero, each with a mark by which a page knows the last that it showed."""
    lines, named = [language.tr(line) for line in log], re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    pairs = zip(["", *lines], lines, strict=False)
    return [(crc32(ascii(pair).encode()), pair[1]) for pair in pairs if named.search(pair[1])]


def compile_templates() -> None:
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
        battlefield=battlefield,
        lineup=lineup,
        health_band=health_band,
        how_soon=_how_soon,
    )
    return environment


def _how_soon(view: PlayersView, hero: CombatantView | None) -> Text:
    """Say how many turns come before a hero's. A mob's count as one, as they look in the lane."""
    entries = enumerate(lineup.lane_of(view) if hero else ())
    before = next((index for index, (members, _) in entries if any(who is hero for who in members)), 0)
    if not before:
        return ""
    if before == 1:
        return msg("You are next")
    return counted("{n} turn before yours", "{n} turns before yours", before)
