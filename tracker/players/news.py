"""Tells the players of a step. Only the events listed here are told, so a new kind starts out secret."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from itertools import islice

from attrs import evolve, field, frozen

from rules.core.definitions import keys
from rules.core.definitions.effects import FOLLOWS
from rules.core.definitions.recipes import recipes_of, verb_for
from rules.core.mechanics.conditions import REGENERATION, condition_named
from rules.core.mechanics.values import SheetValues
from rules.core.model import events as ev
from rules.core.model.combatant import WAYS_OUT, Combatant
from rules.core.model.entries import ACT, Landmark
from rules.core.model.labels import ACTION_LABEL, CONDITION_LABEL, TEXT_LABEL, split_label
from rules.core.model.moments import OTHER_TURN
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import FORCE, MOD
from rules.text import Refusal, Text, Word, captioned, fold, msg, spaced, word_for
from tracker.players.conditions import condition_label, without_secrets
from tracker.players.landmarks import known_landmarks
from tracker.players.late_secrets import Borne
from tracker.present.narration import handing_over, haul, headline, outcome, passage_of_time
from tracker.present.terms import explain, health_in_words, name_of, names_in_brief, thrown, with_count

SOMEONE = msg("someone")
_SOME_ACTION = Word("action", "действие")

# Something that the players are told, and the event that it tells of.
Phrase = tuple[ev.Event, Text]


def verb_of(state: State, deed: ev.Acted) -> Text:
    """Name the kind of action, without anything from the actor's sheet, which its own actions are part of."""
    action = system_of(state).actions[deed.verb]
    if not action.defined:
        return action.word.in_prose
    recipe = recipes_of(state).find(action.defined.id)
    return (recipe.definition.word if recipe and not recipe.definition.is_hidden else _SOME_ACTION).in_prose


@frozen
class Witness:
    """One step as the players saw it. Numbers are the party's only, unless `all_numbers` is set."""

    before: State
    after: State
    seen_before: Set[int]
    seen_after: Set[int]
    # Whoever has no name here is left out, even if it was seen at the time.
    names: Mapping[int, str]
    all_numbers: bool = False
    # The conditions that have been made secret since.
    late_secrets: Set[Borne] = frozenset()
    # The rolls that secret conditions may have changed, as `known_checks` gives them.
    checks: Mapping[ev.Checked, ev.Checked] = field(factory=dict)

    def seen(self, who: int | None) -> Combatant | None:
        if who is None or who not in self.names:
            return None
        if who in self.after.combatants:
            return self.after.combatants[who] if who in self.seen_after else None
        return self.before.combatants[who] if who in self.seen_before else None

    def names_of(self, some: Iterable[int]) -> Text:
        """Name those of them who are seen, with no sign of the rest."""
        return names_in_brief(self.names[who] for who in dict.fromkeys(some) if self.seen(who))

    def phrases(self, events: Iterable[ev.Event]) -> list[Phrase]:
        phrases: list[Phrase] = []
        deed, is_noticed, last = None, True, None
        # An outsider's trigger, which is told only if something comes of it for a target.
        pending: ev.Acted | None = None
        for event in events:
            told: Text | None = None
            match event:
                case ev.Acted() if event.trigger == FOLLOWS:
                    told = self._follow_up(event) if is_noticed else ""
                case ev.Acted():
                    deed, is_noticed = event, self.notices(event)
                    waits = self._is_automatic(event) and not self._is_hero(event.who)
                    pending = event if is_noticed and waits else None
                    told = self._deed(event) if is_noticed and not waits else ""
                case ev.Checked() if is_noticed and not self._is_private_follow_up(last):
                    told = self._check(self.checks.get(event, event), deed)
                case ev.Stocked():
                    told = self._zone(event)
                case ev.TurnBegan():
                    pending = None
                case ev.Damaged() | ev.Healed():
                    told = self._health(event)
                case ev.Used() if deed is None:
                    told = self._use(event)
                case ev.Looted() if self._is_hero(event.who) and self.seen(event.who):
                    told = captioned(self.names[event.who], haul(event))
                case ev.Handed():
                    told = self._handing(event)
                case ev.Reported() | ev.ConditionSet() | ev.ConditionEnded():
                    told = self._fortune(event)
                case ev.Joined() | ev.Entered() | ev.VisibilitySet() | ev.Left() | ev.TakenOut() | ev.Held():
                    told = self._presence(event)
                case ev.FightStarted() | ev.FightEnded() | ev.RoundBegan() | ev.TimePassed():
                    told = passage_of_time(self.after, event)
            if (
                told
                and pending
                and (type(event) is ev.Checked or getattr(event, "who", 0) in pending.targets)
            ):
                phrases.append((pending, self._deed(pending)))
                pending = None
            if told:
                phrases.append((event, told))
            last = event
        return phrases

    def notices(self, deed: ev.Acted) -> bool:
        """Whether they may know of an action and its rolls. What it does to those in sight is always told."""
        if not self._is_automatic(deed):
            return True
        if not self._is_hero(deed.who):
            return any(self.seen(who) for who in deed.targets if who != deed.who)
        source = self.before.fight.turn if deed.trigger == OTHER_TURN.id else deed.target
        return bool(self.seen(source or deed.who)) and not self._needs_a_secret(deed)

    def _follow_up(self, deed: ev.Acted) -> Text:
        name = system_of(self.after).actions[deed.verb].defined
        return (
            name.in_prose if name and self._is_hero(deed.who) and self.seen(deed.target or deed.who) else ""
        )

    def _is_private_follow_up(self, event: ev.Event | None) -> bool:
        """Whether an outsider goes on to do something to itself, or anyone does to the unseen."""
        if not (isinstance(event, ev.Acted) and event.trigger == FOLLOWS):
            return False
        return not (self.seen(event.target) if event.target else self._is_hero(event.who))

    def _is_automatic(self, deed: ev.Acted) -> bool:
        offered = self.before.reactions
        return (
            bool(deed.trigger)
            and FORCE.id not in deed.options
            and not any(one.by == deed.who and verb_for(one.action) == deed.verb for one in offered)
        )

    def _needs_a_secret(self, deed: ev.Acted) -> bool:
        """Whether a secret condition of its bearer's is part of what lets a trigger happen."""
        who, name = self.before.combatants.get(deed.who), system_of(self.after).actions[deed.verb].defined
        if not (who and name and any(one.secret for one in who.conditions)):
            return False
        recipe = recipes_of(self.before, who).find(name.id)
        real, known = SheetValues(self.before, who), SheetValues(self.before, without_secrets(who))
        for read in formula.names if recipe and (formula := recipe.formula(keys.IF)) else ():
            # Some names are not the sheet's.
            with suppress(Refusal):
                if real[read] != known[read]:
                    return True
        return False

    def _is_hero(self, who: int | None) -> bool:
        return (found := self.seen(who)) is not None and found.in_party

    def _zone(self, event: ev.Stocked) -> Text:
        """Tell of a zone as it comes onto their map, but not of who left it."""
        if not (isinstance(event.entry, Landmark) and self.before.fight.round):
            return ""
        old, zone = (
            self.before.find(Landmark, event.entry.label),
            known_landmarks(self.after).get(event.entry.label),
        )
        has_map = any(who.at for who in map(self.seen, self.seen_after) if who)
        is_new = has_map and (old is None or old.hidden)
        return msg("A zone appears: {label}", label=zone.label) if zone and zone.gives and is_new else ""

    def _is_open(self, who: int | None) -> bool:
        """Whether the numbers on this combatant's sheet may be shown."""
        found = self.seen(who)
        return found is not None and (self.all_numbers or found.in_party)

    def _presence(self, event: ev.Event) -> Text:
        who = self.seen(event.combatant.id if isinstance(event, ev.Joined) else getattr(event, "who", None))
        if who is None:
            return ""
        name = self.names[who.id]
        match event:
            case ev.Joined() | ev.Entered() if self.before.fight.round:
                return msg("{name} enters", name=name)
            case ev.VisibilitySet(hidden=False) if who.id not in self.seen_before:
                return msg("{name} enters", name=name)
            case ev.Left() if self.before.fight.round:
                return msg("{name} is gone", name=name)
            case ev.TakenOut() if self.before.fight.round:
                return captioned(name, word_for(event.why, WAYS_OUT))
            case ev.Held():
                return msg("{name} holds the turn", name=name)
        return ""

    def _fortune(self, event: ev.Event) -> Text:
        who = self.seen(getattr(event, "who", None))
        if who is None:
            return ""
        name, public = self.names[who.id], system_of(self.after).vocabulary.public_quantities
        match event:
            case ev.Reported() if noticed := public.get(split_label(event.name)[0]):
                return captioned(name, noticed)
            case ev.ConditionSet() if (who.id, fold(event.condition.label)) in self.late_secrets:
                return ""
            case ev.ConditionSet() if event.condition.from_zone and not self._has_open_zone(who, event):
                return ""
            case ev.ConditionSet(quiet=False) if label := condition_label(self.after, event.condition):
                return captioned(name, label)
            case ev.ConditionEnded(quiet=False):
                ended = self.before.combatants.get(who.id, who).condition(event.label)
                if label := condition_label(self.before, ended) if ended else "":
                    return captioned(name, msg("no more {what}", what=label))
        return ""

    def _has_open_zone(self, who: Combatant, event: ev.ConditionSet) -> bool:
        """The event of a zone whose `hide` was undone does not say that its condition is secret."""
        borne = who.condition(event.condition.label)
        return (
            not borne.secret
            if borne
            else any(
                fold(condition_named(self.after, one.gives).label) == fold(event.condition.label)
                for one in known_landmarks(self.after).values()
                if one.gives
            )
        )

    def _health(self, event: ev.Damaged | ev.Healed) -> Text:
        who = self.seen(event.who)
        # A hero feels a secret condition's wound, though not its cause. Nobody sees a foe's.
        if who is None or (self._has_secret_cause(event) and (not who.in_party or event.hp == event.was)):
            return ""
        name = self.names[who.id]
        if not self._is_open(who.id):
            unharmed = isinstance(event, ev.Damaged) and not event.amount
            return captioned(name, msg("unharmed") if unharmed else health_in_words(event.hp, who.max_hp))
        if isinstance(event, ev.Healed):
            return msg("{name} heals: HP {was} → {hp}", name=name, was=event.was, hp=event.hp)
        return msg(
            "{name} takes {amount}: HP {was} → {hp}",
            name=name,
            amount=event.amount,
            was=event.was,
            hp=event.hp,
        )

    def _has_secret_cause(self, event: ev.Damaged | ev.Healed) -> bool:
        label = event.cause and (CONDITION_LABEL.label_in(event.cause) or REGENERATION.label_in(event.cause))
        bearer = self.before.combatants.get(event.who)
        cause = bearer.condition(label) if label and bearer else None
        return cause is not None and cause.secret

    def _use(self, event: ev.Used) -> Text:
        """Tell of a hero using an item. Anyone else's items are part of a secret sheet."""
        who = self.seen(event.who)
        if who is None or not who.in_party:
            return ""
        label = with_count(event.label, event.count)
        return captioned(self.names[who.id], msg("uses {label}, {left} left", label=label, left=event.left))

    def _handing(self, event: ev.Handed) -> Text:
        """Tell of an item changing hands, if a hero gives or gets it."""
        giver, taker = self.seen(event.who), self.seen(event.to)
        if not any(who and who.in_party for who in (giver, taker)):
            return ""
        return handing_over(event, *(self.names[who.id] if who else SOMEONE for who in (giver, taker)))

    def _deed(self, event: ev.Acted) -> Text:
        system, who, targets = system_of(self.after), self.seen(event.who), self.names_of(event.targets)
        if not who and not targets:
            return ""
        # Only one who was aimed at is "someone". Those whom an area happened to catch are nobody.
        actor = self.names[event.who] if who else SOMEONE
        targets = targets or (SOMEONE if event.target else "")
        # An outsider's weapon, spell or skill is part of its sheet, and what it brews is never named.
        is_on_sheet = split_label(event.label)[0] not in (TEXT_LABEL.id, ACTION_LABEL.id)
        is_reported = self.all_numbers and is_on_sheet and not system.actions[event.verb].defined
        if who and (who.in_party or event.verb == ACT.id or is_reported):
            return headline(self.after, event, actor, targets or msg("nobody"), name_of(system, event.label))
        pair = spaced(actor, "→", targets) if targets and event.targets != (event.who,) else actor
        return captioned(pair, verb_of(self.after, event))

    def _check(self, event: ev.Checked, deed: ev.Acted | None) -> Text:
        if event.kind == "check":
            return self._roll(event, deed) if self.seen(event.who) or self.seen(event.other) else ""
        actor, target = (event.other, event.who) if event.kind == "save" else (event.who, event.other)
        # Two are enough to know, and an area can catch hundreds.
        in_sight = list(islice(filter(self.seen, deed.targets), 2)) if deed else []
        if found := self.seen(target):
            name: Text = self.names[found.id]
        elif deed and target == deed.target and not in_sight and self.seen(actor):
            name = SOMEONE
        else:
            return ""
        if event.kind == "save":
            return captioned(name, self._roll(event, deed))
        if len(in_sight) < 2:
            return self._roll(event, deed)
        # An area's one throw would be told again for each target.
        return captioned(name, self._roll(event, deed) if self.all_numbers else outcome(event))

    def _roll(self, event: ev.Checked, deed: ev.Acted | None) -> Text:
        # The terms of a defined action's roll name fields and flags, which even the report keeps back.
        is_defined = deed and system_of(self.after).actions[deed.verb].defined
        is_open = self._is_hero if is_defined else self._is_open
        if event.score is None or not is_open(event.who):
            return outcome(event)
        score = event.score
        # A modifier can come from the other's sheet, as its size does.
        is_anothers = is_defined and deed and not is_open(deed.who)
        if is_anothers or (event.other is not None and not is_open(event.other)):
            return captioned(thrown(event.score), outcome(event))
        for who in (event.who, event.other):
            if bearer := self.before.combatants.get(who or 0):
                score = self._without_secrets(score, bearer)
        return captioned(explain(system_of(self.after), score), outcome(event))

    def _without_secrets(self, score: ev.Score, bearer: Combatant) -> ev.Score:
        """Take secret conditions out of a roll's sum, and the label off an unknown poison."""
        for condition in bearer.conditions:
            if condition.secret or self.before.is_strange_poison(condition):
                reasons = (fold(condition.label), CONDITION_LABEL.of(fold(condition.label)))
                terms = tuple(term for term in score.terms if fold(term[0]) not in reasons)
                untold = sum(value for reason, value in score.terms if fold(reason) in reasons)
                if condition.secret:
                    score = evolve(score, terms=terms, total=score.total - untold)
                elif untold:
                    score = evolve(score, terms=(*terms, (MOD.id, untold)))
        return score
