"""What gets used in a forecast: each combatant's actions, as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import define

from rules.core.analysis.tally import Tally, Use
from rules.core.definitions import keys
from rules.core.definitions.recipes import recipes_of
from rules.core.model.combatant import Combatant
from rules.core.model.labels import split_label
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Text, listing, msg
from tracker.present.summaries import in_order
from tracker.present.sums import grouped
from tracker.present.terms import name_of

HEADING = msg("What gets used in an average fight")
COLUMNS = (msg("uses"), msg("damage"))
# An action comes into use once it is taken so many times as often. One that is still seldom may be chance.
_SHIFT = 10
_SELDOM = 0.2


@define
class Usage:
    """One action's figures in an average fight."""

    title: Text
    uses: float = 0
    damage: float = 0


# A combatant or a mob, with its actions by their keys in JSON.
Usages = dict[str, dict[str, Usage]]


def groups_of(state: State) -> Iterator[tuple[str, Sequence[Combatant]]]:
    """Name those who fight, the party first. A mob of foes counts as one."""
    due = sorted((who for who in in_order(state) if who.due), key=lambda who: not who.in_party)
    for group in grouped(due, lambda who: who.mob if who.mob and not who.in_party else who.id):
        yield f"{group[0].mob} ×{len(group)}" if len(group) > 1 else group[0].name, group


def usages(state: State, tally: Tally) -> Usages:
    """Work out each combatant's use of its actions in an average fight, with the most damaging first."""
    names = {who.id: name for name, group in groups_of(state) for who in group}
    found: Usages = {name: {} for name in names.values()}
    for use in dict.fromkeys([*tally.uses, *tally.weighed]):
        # What happens by itself and does no harm, as falling does, is nobody's choice.
        if use[0] in names and (tally.damage[use] or not _is_automatic(state, use)):
            key, title = _named(state, use)
            usage = found[names[use[0]]].setdefault(key, Usage(title))
            usage.uses += tally.uses[use] / tally.fights
            usage.damage += tally.damage[use] / tally.fights
    return {
        name: dict(sorted(own.items(), key=lambda item: (-item[1].damage, -item[1].uses)))
        for name, own in found.items()
    }


def usages_json(found: Usages) -> dict[str, Any]:
    return {
        name: {key: {"uses": one.uses, "damage": one.damage} for key, one in own.items()}
        for name, own in found.items()
    }


def usage_rows(own: dict[str, Usage]) -> list[tuple[Text, Text, Text]]:
    return [(one.title, _figure(one.uses), _figure(one.damage)) for one in own.values() if one.uses]


def never_taken(own: dict[str, Usage]) -> Text:
    if not any(one.uses for one in own.values()):
        return msg("Never gets to act.")
    unused = [one.title for one in own.values() if not one.uses]
    return msg("Never worth taking: {actions}.", actions=listing(unused, "; ")) if unused else ""


def shifts(before: Usages, after: Usages) -> Iterator[Text]:
    """Say which actions a try brings into use, and which it puts out of use, among those in both fights."""
    shared = [name for name in before if name in after]
    titles = {
        key: one.title for found in (before, after) for name in shared for key, one in found[name].items()
    }
    old, new = (
        {key: sum(found[name][key].uses for name in shared if key in found[name]) for key in titles}
        for found in (before, after)
    )
    for told, less, more in (
        (msg("Comes into use: {actions}."), old, new),
        (msg("Falls out of use: {actions}."), new, old),
    ):
        if shifted := [titles[key] for key in titles if more[key] >= max(_SELDOM, _SHIFT * less[key])]:
            yield told.fill(actions=listing(shifted, "; "))


def _figure(value: float) -> Text:
    return round(value, 1) if value >= 0.05 else listing(["<", 0.1], "") if value else ""


def _is_automatic(state: State, use: Use) -> bool:
    triggers = recipes_of(state, state.who(use[0])).triggers.values()
    return any(one.verb == use[1] and not one.has(keys.ASK) for some in triggers for one in some)


def _named(state: State, use: Use) -> tuple[str, Text]:
    """Give an action's key and title: "strike quick axe", and "Quick strike, axe"."""
    system, (_, verb, label, options) = system_of(state), use
    action = system.actions[verb]
    flag, title = next(
        ((flag.id, title) for flag, title in action.flag_titles if flag.id in options),
        ("", action.title or action.summary),
    )
    if not action.ability or (tool := split_label(label)[1]) is None:
        label = tool = ""
    key = " ".join(filter(None, (action.defined.id if action.defined else verb, flag, tool)))
    return key, listing([title, name_of(system, label) if label else ""])
