"""How the log tells of changes to the roster, the sheets and the encounter's stock."""

from collections.abc import Sequence

from attrs import define

from rules.core.commands.sheet import HP, INIT, SET
from rules.core.definitions.views import resistance_rows
from rules.core.definitions.wording import value_in
from rules.core.model import events as ev
from rules.core.model.combatant import SIDES, WAYS_OUT
from rules.core.model.entries import Cue, Landmark, point_text
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Text, counted, dice_text, listing, msg, spaced, word_for
from tracker.present.changes import kind_word
from tracker.present.terms import describe_landmark, hit_points


def cue_timing(state: State, cue: Cue) -> Text:
    who = state.combatants.get(cue.who or 0)
    if who and cue.hp is not None:
        return msg("{name} at {hp} HP or less", name=who.name, hp=cue.hp)
    when = msg("round {round}", round=cue.round) if cue.round else "" if who else msg("each round")
    return listing([msg("{name}'s turn", name=who.name) if who else "", when])


@define
class RosterNarrator:
    before: State
    after: State
    # Whoever took the action that is being told.
    actor: int | None

    def name(self, who: int | None) -> Text:
        found = self.after.combatants.get(who or 0) or self.before.combatants.get(who or 0)
        return found.name if found else ""

    def about(self, who: int | None, text: Text) -> Text:
        """Put a name in front of `text`, unless it is the actor's."""
        return text if who is None or who == self.actor else listing([self.name(who), text], ": ")

    def rules_in_brief(self, changes: Sequence[ev.Event]) -> Text:
        rules = sum(isinstance(one, ev.RuleSet) for one in changes)
        return listing(
            [
                counted("{n} definition", "{n} definitions", len(changes) - rules)
                if len(changes) > rules
                else "",
                counted("{n} house rule", "{n} house rules", rules) if rules else "",
            ]
        )

    def roster(self, event: ev.Event) -> Text:
        system = system_of(self.after)
        match event:
            case ev.Left():
                return msg("{name} is removed", name=self.name(event.who))
            case ev.Renamed():
                return msg("{old} is now {name}", old=self.before.who(event.who).name, name=event.name)
            case ev.VisibilitySet():
                return self.about(
                    event.who, msg("hidden from the players") if event.hidden else msg("shown to the players")
                )
            case ev.Entered():
                return msg("{name} enters", name=self.name(event.who))
            case ev.ArrivalSet():
                when = msg("arrives in round {round}", round=event.round) if event.round else msg("reserve")
                return self.about(event.who, when)
            case ev.InitiativeSet(quiet=False):
                figure = dice_text(event.dice or "") if event.total is None else event.total
                return self.about(event.who, spaced(INIT.word.in_prose, figure))
            case ev.SheetSet():
                return self.about(event.who, self.sheet_changes(event))
            case ev.Gained(quiet=False):
                return self.about(event.who, event.entry.describe(self.after.definitions))
            case ev.Lost(quiet=False):
                return self.about(
                    event.who,
                    msg("no more {what}", what=word_for(event.entry.label, system.vocabulary.skills)),
                )
            case ev.Stocked(entry=Cue() as cue):
                return msg("Reminder: {text} ({when})", text=cue.text, when=cue_timing(self.after, cue))
            case ev.Stocked(entry=Landmark() as landmark, quiet=False):
                return describe_landmark(self.after, landmark)
            case ev.Stocked(quiet=False):
                return event.entry.describe(self.after.definitions)
            case ev.Unstocked(quiet=False):
                return msg("no more {what}", what=event.entry.describe(self.after.definitions))
            case ev.Replaced():
                return msg(
                    "{name} arrives, HP {points}",
                    name=event.combatant.name,
                    points=hit_points(event.combatant),
                )
            case ev.TakenOut():
                return listing([self.name(event.who), word_for(event.why, WAYS_OUT)], ": ")
            case ev.MobSet():
                return self.about(
                    event.who,
                    msg("in the mob “{mob}”", mob=event.mob) if event.mob else msg("leaves its mob"),
                )
            case ev.Placed(quiet=False):
                return self.about(
                    event.who,
                    msg("at {point}", point=point_text(event.at)) if event.at else msg("off the field"),
                )
            case ev.AboutSet():
                return self.about(
                    event.who, msg("note “{text}”", text=event.about.rpartition("\n")[2] or "—")
                )
            case ev.RuleSet():
                rule = system.house_rules[event.name].param
                value = value_in(self.after, rule, event.value)
                return msg("House rule “{rule}”: {value}", rule=rule.word.in_prose, value=value)
            case ev.Defined(definition=one) | ev.Undefined(definition=one):
                told = (
                    msg("Defined: {kind} “{name}”")
                    if isinstance(event, ev.Defined)
                    else msg("No longer defined: {kind} “{name}”")
                )
                return told.fill(kind=kind_word(system, one), name=one.word.in_prose)
            case ev.ResistancesSet():
                rows = (
                    spaced(row.label, row.text)
                    for row in resistance_rows(self.after, self.after.who(event.who))
                )
                return self.about(event.who, listing(rows, "; ") or msg("no resistances"))
            case ev.Noted():
                return msg("Note: {text}", text=event.text)
        return ""

    def sheet_changes(self, event: ev.SheetSet) -> Text:
        old, row = self.before.who(event.who), system_of(self.after).actions[SET.id]
        changes: list[Text] = [
            spaced(
                param.word.in_prose, listing([old.fields.get(param.id, ""), event.fields[param.id]], " → ")
            )
            for param in row.params
            if param.id in event.fields and param.id != HP.id
        ]
        if event.side != old.side:
            changes.append(msg("side {side}", side=word_for(event.side, SIDES)))
        if (event.hp, event.max_hp) != (old.hp, old.max_hp) or not changes:
            changes.append(msg("HP {points}", points=listing([event.hp, event.max_hp], "/")))
        return listing(changes)
