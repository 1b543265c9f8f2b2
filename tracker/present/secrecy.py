"""What the players may know. Everything here lists what to tell, so a new event is secret until added."""

from collections.abc import Iterator, Mapping, Set

from attrs import evolve, frozen

from rules.core.model import events as ev
from rules.core.model.state import PARTY, Combatant, State
from rules.core.protocol.system import system_of
from rules.text import Text, listing, msg, spaced
from tracker.history.records import Step
from tracker.history.tree import History
from tracker.present.narration import SEPARATOR, headline, outcome
from tracker.present.terms import condition_name, explain, health_in_words, name_of, thrown

SOMEONE = msg("someone")


@frozen
class Secrets:
    unseen: Set[int]
    # The names by which the players know those who were renamed in hiding.
    aliases: Mapping[int, str]


def secrets_of(history: History) -> Secrets:
    """Going back past a `hide` reveals nobody: only `reveal` does."""
    undone = (event for node in history.line[history.at :] for event in node.summary.events)
    hidden_later = {event.who for event in undone if isinstance(event, ev.VisibilitySet) and event.hidden}
    out_of_sight = {who.id for who in history.state.combatants.values() if who.hidden or who.reserve}
    return Secrets(history.veil.hidden | hidden_later | out_of_sight, _aliases(history))


def _aliases(history: History) -> dict[int, str]:
    """The latest name, on the line as played, of each one that was renamed in hiding."""
    disguised = history.veil.disguised
    played = (
        event for node in history.line[: history.at if disguised else 0] for event in node.summary.events
    )
    return {
        event.who: event.name for event in played if isinstance(event, ev.Renamed) and event.who in disguised
    }


def tell_players(
    step: Step, before: State, after: State, secrets: Secrets, *, all_numbers: bool = False
) -> Text:
    """The step as the table saw it; empty if it saw nothing. Numbers are the party's only, unless told."""
    witness = _Witness(before, after, secrets, all_numbers)
    phrases = [phrase for event in step.events for phrase in witness.phrases(event)]
    # Without their numbers, the missiles of a volley would all read the same.
    once = [
        phrase for index, phrase in enumerate(phrases) if phrase not in phrases[max(0, index - 2) : index]
    ]
    return listing(phrases if all_numbers else once, SEPARATOR) or ""


@frozen
class _Witness:
    before: State
    after: State
    secrets: Secrets
    all_numbers: bool

    def seen(self, who: int | None) -> Combatant | None:
        found = self.after.combatants.get(who or 0) or self.before.combatants.get(who or 0)
        if found is None or found.hidden or found.reserve or found.id in self.secrets.unseen:
            return None
        alias = self.secrets.aliases.get(found.id)
        return found if alias is None else evolve(found, name=alias)

    def is_open(self, who: int | None) -> bool:
        """Whether the figures on this combatant's sheet may be shown."""
        found = self.seen(who)
        return found is not None and (self.all_numbers or found.side == PARTY.id)

    def name(self, who: int | None) -> Text:
        found = self.seen(who)
        return found.name if found else SOMEONE

    def phrases(self, event: ev.Event) -> Iterator[Text]:
        match event:
            case ev.FightStarted():
                yield msg("The fight begins")
            case ev.FightEnded():
                yield msg("The fight ends")
            case ev.RoundBegan():
                yield msg("Round {round}", round=event.round)
            case ev.TimePassed():
                yield system_of(self.after).vocabulary.time[event.verb].fill(hours=event.hours)
            case ev.Acted() if self.seen(event.who) or self.seen(event.target):
                yield self.deed(event)
            case ev.Checked() if self.seen(event.who) or self.seen(event.other):
                # A save is rolled by someone other than the actor.
                yield listing([self.name(event.who) if event.kind == "save" else "", self.check(event)], ": ")
            case ev.Joined() if self.seen(event.combatant.id):
                yield msg("{name} enters", name=self.name(event.combatant.id))
            case _ if who := self.seen(getattr(event, "who", None)):
                yield from self.news_of(who, event)

    def news_of(self, who: Combatant, event: ev.Event) -> Iterator[Text]:
        system = system_of(self.after)
        match event:
            case ev.Entered() | ev.VisibilitySet(hidden=False):
                yield msg("{name} enters", name=who.name)
            case ev.Left():
                yield msg("{name} is gone", name=who.name)
            case ev.Held():
                yield msg("{name} holds the turn", name=who.name)
            case ev.Damaged() if self.is_open(who.id):
                yield msg(
                    "{name} takes {amount}: HP {was} → {hp}",
                    name=who.name,
                    amount=event.amount,
                    was=event.was,
                    hp=event.hp,
                )
            case ev.Healed() if self.is_open(who.id):
                yield msg("{name} heals: HP {was} → {hp}", name=who.name, was=event.was, hp=event.hp)
            case ev.Damaged(amount=0):
                yield listing([who.name, msg("unharmed")], ": ")
            case ev.Reported() if told := system.vocabulary.public_quantities.get(
                event.name.partition(":")[0]
            ):
                yield listing([who.name, told], ": ")
            case ev.Damaged() | ev.Healed():
                yield listing([who.name, health_in_words(event.hp, who.max_hp)], ": ")
            case ev.ConditionSet(quiet=False):
                yield listing([who.name, condition_name(system, event.condition.label)], ": ")
            case ev.ConditionEnded(quiet=False):
                yield listing(
                    [who.name, msg("no more {what}", what=condition_name(system, event.label))], ": "
                )

    def deed(self, event: ev.Acted) -> Text:
        actor, target = self.name(event.who), self.name(event.target)
        if self.is_open(event.who) or (self.seen(event.who) and event.verb == "act"):
            return headline(self.after, event, actor, target, name_of(system_of(self.after), event.label))
        # A weapon, spell, skill or distance would give away some of the actor's sheet.
        verb = system_of(self.after).actions[event.verb].word
        return listing(
            [spaced(actor, "→", target) if event.target not in (None, event.who) else actor, verb], ": "
        )

    def check(self, event: ev.Checked) -> Text:
        if event.score is None or not self.is_open(event.who):
            return outcome(event)
        # A modifier can come from the other's sheet, as its size does.
        shares_terms = event.other is None or self.is_open(event.other)
        return listing(
            [
                explain(system_of(self.after), event.score) if shares_terms else thrown(event.score),
                outcome(event),
            ],
            ": ",
        )
