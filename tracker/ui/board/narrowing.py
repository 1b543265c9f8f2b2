"""Finding the rows of the action menu by a few letters, in either language."""

import re
from collections.abc import Sequence

from rules.core.analysis.offers import Offer
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import fold
from tracker.i18n import LANGUAGES, language_named
from tracker.present.chances import offer_name

_WORD = re.compile(r"\w+")


def narrowed(state: State, offers: Sequence[Offer], sought: str) -> list[Offer]:
    """List the offers that the letters find, the likeliest first.

    With no letters, it leaves out only those that are no attack and cannot succeed."""
    typed = _WORD.findall(fold(sought))
    if not typed:
        return [offer for offer in offers if offer.harms or not offer.is_futile]
    fits = [(fit, offer) for offer in offers if (fit := _fit(state, offer, typed))]
    return [offer for _, offer in sorted(fits, key=lambda found: -found[0])]


def _fit(state: State, offer: Offer, typed: Sequence[str]) -> int:
    """Say how well the typed words fit an offer: 2 as the starts of its words, 1 as initials, or else 0."""
    command = (offer.command, *offer.command.parts)[-1]
    verb = system_of(state).actions[command.verb].word
    name = offer_name(state, offer)
    names = [_WORD.findall(fold(language_named(code).tr(name))) for code in LANGUAGES]
    words = [*_WORD.findall(fold(" ".join(verb.spellings))), *(word for name in names for word in name)]
    if all(any(word.startswith(start) for word in words) for start in typed):
        return 2
    return int(any(_abbreviates("".join(typed), name) for name in names))


def _abbreviates(letters: str, words: Sequence[str]) -> bool:
    """Whether the letters are the starts of some of the words in order, as "qa" is of "quick strike axe"."""
    used = {0}
    for word in words:
        used |= {
            done + size
            for done in used
            for size in range(1, len(word) + 1)
            if letters.startswith(word[:size], done)
        }
    return len(letters) in used
