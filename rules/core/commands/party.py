"""The `bring` command, which takes a party into this encounter from others."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from attrs import evolve

from rules import limits
from rules.core.commands import roster, sheet
from rules.core.engine.decide import run
from rules.core.mechanics.copy_names import new_names, without_number
from rules.core.mechanics.health import hurt
from rules.core.mechanics.initiative import roll_initiative
from rules.core.mechanics.presence import admit
from rules.core.mechanics.seating import next_to_join
from rules.core.model.apply import apply_events
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import Definition
from rules.core.model.entries import Link, Preparation
from rules.core.model.events import Defined, Event, Joined, Replaced, RuleSet, Stocked, TimePassed, Undefined
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import hooks_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import GROUP, ROSTER, TURN_FACES
from rules.core.syntax.param import Extent, Scope
from rules.core.syntax.tokens import Token
from rules.core.syntax.words import FilePath, Name, Names
from rules.text import Refusal, Word, fold, msg

_HERO_AND_FILE = re.compile(r"((?:[^:]|::)+):([^:].*)")

# The name of an encounter, and those of the heroes to bring from it: none for its whole party.
Source = tuple[str, Sequence[str]]


class _Heroes(Names):
    extent = Extent.UP_TO_AN_OPTION


class _HeroesElsewhere(Names):
    """A list of HERO:FILE. A colon in a hero's own name is doubled."""

    def read(self, token: Token, scope: Scope) -> tuple[str, ...]:
        for item in self.items(token):
            if not _HERO_AND_FILE.fullmatch(item.text):
                problem = msg("“{typed}” is not a hero and an encounter, such as Ann:Ford.", typed=item.text)
                raise Refusal(problem)
        return tuple(item.text for item in self.items(token))


SOURCE = FilePath(
    Word("file", "файл"), msg("the encounter that the party is in"), title=msg("From")
).leading()
HEROES = _Heroes(Word("who", "кто"), msg("only these, and not the whole party"), title=msg("Who")).leading(
    required=False
)
ALSO = _HeroesElsewhere(
    Word("also", "также"),
    msg("heroes who are in other encounters, such as Ann:Ford"),
    title=msg("Also from elsewhere"),
    rare=True,
)
# It is never typed: whoever reads the sources puts their ids here, a line for each.
SOURCE_ID = Name(Word("source", "source"), "")


def bring_command(sources: Sequence[Source]) -> Command:
    """Make the `bring` for these sources, of which all but the first name their heroes."""
    (first, names), *others = sources
    also = tuple(f"{name.replace(':', '::')}:{source}" for source, heroes in others for name in heroes)
    args = SOURCE.to(first) | (HEROES.to(tuple(names)) if names else {})
    return BRING.command(args | (ALSO.to(also) if also else {}))


def sources_of(command: Command) -> list[Source]:
    others: dict[str, list[str]] = {}
    for found in filter(None, map(_HERO_AND_FILE.fullmatch, ALSO.get(command, ()))):
        others.setdefault(found[2].strip(), []).append(found[1].replace("::", ":").strip())
    return [(SOURCE.of(command), HEROES.get(command, ())), *others.items()]


def departures_in(command: Command) -> Iterator[tuple[Event, ...]]:
    """Split the events that a `bring` carries by their source. Each source's last event is its clock."""
    start = 0
    for end, event in enumerate(command.party, 1):
        if isinstance(event, TimePassed) or end == len(command.party):
            yield command.party[start:end]
            start = end


def bring(tx: Transaction, command: Command, plan: Plan) -> None:
    parties = list(departures_in(command))
    coming = [one.combatant.name for one in command.party if isinstance(one, Joined)]
    counts = Counter(map(fold, coming))
    if twice := next((name for name in coming if counts[fold(name)] > 1), None):
        raise Refusal(msg("“{name}” would come from two encounters. Name one of them.", name=twice))
    for party in parties:
        _bring(tx, party, is_whole=party is parties[0] and not HEROES.given(command))
    # The heroes' own actions, and the rules that came with them, have to fit those that are here.
    _settle_rules(tx, [one for one in command.party if isinstance(one, Undefined)])
    sheet.follow_the_health_rule(tx)


def _settle_rules(tx: Transaction, gone: Sequence[Undefined]) -> None:
    """Remove the definitions that the party's rules have lost, unless something here still needs one."""
    state = tx.state
    going = [
        evolve(one, definition=here or one.definition)
        for one in gone
        if (key := one.definition.key) not in state.own_rules
        # One that is not here is counted all the same, so that the rest of the party cannot bring it back.
        and one.changes + bool(here := state.definitions.with_key(key)) > state.rule_changes.get(key, 0)
    ]
    try:
        hooks_of(state).check_rules(apply_events(state, going), None)
    except Refusal:
        hooks_of(state).check_rules(state, None)
    else:
        for event in going:
            tx.emit(event)


def _bring(tx: Transaction, party: Sequence[Event], *, is_whole: bool) -> None:
    """Bring the heroes of one source, with its rules, stock and clock. A hero replaces its stand-in."""
    heroes = [event.combatant for event in party if isinstance(event, Joined)]
    here = _party_by_name(tx.state, {fold(who.name) for who in heroes})
    living = [who for who in heroes if not who.out]
    newcomers = [who for who in living if fold(who.name) not in here]
    stand_ins = tuple(here[fold(who.name)].id for who in heroes if who.out and fold(who.name) in here)
    if not living and not stand_ins:
        raise Refusal(msg("The dead stay behind, and there is nobody else to bring."))
    limits.check_combatants(len(tx.state.combatants) + len(newcomers))
    replaced = {here[fold(who.name)].id for who in heroes if fold(who.name) in here}
    is_met = any(who.in_party and who.id not in replaced for who in tx.state.combatants.values())
    for event in party:
        if isinstance(event, Joined | Undefined) or not _applies_here(tx.state, event):
            continue
        if is_whole and not is_met:
            tx.emit(event)
        elif news := _news_in(tx.state, event):
            tx.emit(news)
    ids = dict(zip((who.id for who in newcomers), tx.mint([who.name for who in newcomers]), strict=True))
    ids |= {who.id: here[fold(who.name)].id for who in living if who.id not in ids}
    for hero in living:
        conditions = tuple(
            evolve(one, of=ids.get(one.of or 0), link=one.link and Link(ids[one.link.who], one.link.label))
            for one in hero.conditions
        )
        _arrive(tx, evolve(hero, id=ids[hero.id], conditions=conditions), here.get(fold(hero.name)))
    if stand_ins:
        run(tx, roster.REMOVE.command(GROUP.to(stand_ins)))


def _party_by_name(state: State, coming: Collection[str]) -> dict[str, Combatant]:
    """Map folded names to the party. A hero who was numbered on arriving still answers to its old name."""
    party = {fold(who.name): who for who in state.combatants.values() if who.in_party}
    taken = {fold(who.name) for who in state.combatants.values()}
    numbered = {without_number(name): who for name, who in party.items() if who.moves and name not in coming}
    return {name: who for name, who in numbered.items() if name in taken} | party


def _applies_here(state: State, event: Event) -> bool:
    """Whether a rule or a definition that the party brings should replace this encounter's.

    One that was set in this encounter stays. So does one from this encounter's book, unless the party has
    changed it on its way.
    """
    if isinstance(event, Defined):
        key, brought = event.definition.key, event.definition
        here, usual = (one.with_key(key) for one in (state.definitions, system_of(state).book))
        is_same, is_usual = here == brought, here == usual
    elif isinstance(event, RuleSet):
        key, rule = event.name, system_of(state).house_rules[event.name]
        if rule.before_start_only and state.fight.round:
            return False
        is_same, is_usual = rule.of(state) == event.value, rule.of(state) == rule.default
    else:
        return True
    if key in state.own_rules or (is_same and state.rule_changes.get(key, 0) == event.changes):
        return False
    return bool(event.changes) or is_usual or key in state.rule_changes


def _news_in(state: State, event: Event) -> Event | None:
    """Give what is still news in an event that only a part of the party brings, or None.

    Those who are here already may have a later rule, count of doses or clock.
    """
    match event:
        case RuleSet():
            # Older saves counted no changes, so a rule that seems never to have been set overrules nothing.
            is_unset = not event.changes and event.value == system_of(state).house_rules[event.name].default
            return None if is_unset or event.changes < state.rule_changes.get(event.name, 0) else event
        case Defined(definition=Definition(key=key)):
            is_unset = not event.changes and event.definition == system_of(state).book.with_key(key)
            return None if is_unset or event.changes < state.rule_changes.get(key, 0) else event
        case Stocked(entry=Preparation() as brew) if here := state.find(Preparation, brew.label):
            together = here.reunited_with(brew)
            return None if together == here else Stocked(together)
        case TimePassed() if event.clock < state.hours:
            return None
    return event


def _arrive(tx: Transaction, hero: Combatant, stand_in: Combatant | None) -> None:
    """Add a hero to the encounter, or put it in the place of the stand-in that has its name."""
    if stand_in is None:
        # Having been here under this name before is no reason to give a hero a number.
        present_names = frozenset(who.name for who in tx.state.combatants.values())
        name = new_names(evolve(tx.state, names=present_names), hero.name, None, from_file=True)[0]
        tx.emit(Joined(evolve(hero, name=name, joined=next_to_join(tx.state))))
        admit(tx, hero.id)
        return
    lasting = {track.id for track in system_of(tx.state).lasting_tracks}
    passing = {key: value for key, value in stand_in.tracks.items() if key not in lasting}
    initiative = {key: value for key, value in stand_in.fields.items() if key == sheet.INIT.id}
    replacement = evolve(
        hero,
        name=hero.name if fold(hero.name) == fold(stand_in.name) else stand_in.name,
        hidden=hero.hidden or stand_in.hidden,
        reserve=stand_in.reserve,
        arrives=stand_in.arrives,
        joined=stand_in.joined,
        at=stand_in.at,
        mob=stand_in.mob,
        mob_place=stand_in.mob_place,
        init_dice=hero.init_dice or stand_in.init_dice,
        init_total=hero.init_total if stand_in.init_total is None else stand_in.init_total,
        # What ties the stand-in to this fight stays with its place.
        fields={**hero.fields, **initiative},
        tracks={**passing, **hero.tracks},
        conditions=(*hero.conditions, *(one for one in stand_in.conditions if one.others)),
    )
    tx.emit(Replaced(replacement))
    if stand_in.out:
        admit(tx, hero.id)
    elif tx.state.fight.round and replacement.present:
        roll_initiative(tx, [replacement])
    if hero.hp < stand_in.hp:
        hurt(tx, hero.id)


BRING = Action(
    Word("bring", "привести"),
    ROSTER,
    msg("Bring the party from another encounter, as it stands"),
    (SOURCE, HEROES, ALSO, *TURN_FACES),
    title=msg("Bring the party"),
    handler=bring,
)
