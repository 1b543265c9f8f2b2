"""How the log tells of changes to the roster, the sheets and the encounter's stock."""

from attrs import define

from rules.core.commands.sheet import HP, INIT, SET
from rules.core.definitions.views import resistance_rows
from rules.core.definitions.wording import value_in
from rules.core.mechanics.counters import counter_name, is_a_tally
from rules.core.model import events as ev
from rules.core.model.combatant import SIDES, WAYS_OUT
from rules.core.model.entries import Cue, Landmark, point_text
from rules.core.model.state import State
from rules.core.protocol.system import System, system_of
from rules.text import Text, captioned, dice_text, listing, msg, spaced, word_for
from tracker.present.changes import DEFINED, UNDEFINED, house_rule_set, naming
from tracker.present.terms import ability_name, arrival, describe_landmark, hit_points, with_count


def cue_timing(state: State, cue: Cue) -> Text:
    who = state.combatants.get(cue.who or 0)
    if who and cue.hp is not None:
        return msg("{name} at {hp} HP or less", name=who.name, hp=cue.hp)
    when = msg("round {round}", round=cue.round) if cue.round else "" if who else msg("each round")
    return listing([msg("{name}'s turn", name=who.name) if who else "", when])


@define
class RosterNarrator:
    """The part of `Narrator` that tells of the roster, the sheets, the stock and the rules."""

    before: State
    after: State
    # Whoever took the action that is being told.
    actor: int | None

    @property
    def system(self) -> System:
        return system_of(self.after)

    def name(self, who: int | None) -> Text:
        found = self.after.combatants.get(who or 0) or self.before.combatants.get(who or 0)
        return found.name if found else ""

    def about(self, who: int | None, text: Text) -> Text:
        """Put a name in front of `text`, unless it is the actor's."""
        return text if who is None or who == self.actor else captioned(self.name(who), text)

    def roster(self, event: ev.Event) -> Text:
        if told := self._of_a_sheet(event):
            return self.about(getattr(event, "who", None), told)
        match event:
            case ev.Left():
                return msg("{name} is removed", name=self.name(event.who))
            case ev.Renamed():
                return msg("{old} is now {name}", old=self.before.who(event.who).name, name=event.name)
            case ev.Entered():
                return msg("{name} enters", name=self.name(event.who))
            case ev.Replaced(combatant=who):
                return msg("{name} arrives, HP {points}", name=who.name, points=hit_points(who))
            case ev.TakenOut():
                return captioned(self.name(event.who), word_for(event.why, WAYS_OUT))
            case ev.Stocked(entry=Cue() as cue):
                return msg("Reminder: {text} ({when})", text=cue.text, when=cue_timing(self.after, cue))
            case ev.Stocked(entry=Landmark() as landmark, quiet=False):
                return describe_landmark(self.after, landmark)
            case ev.Stocked(quiet=False):
                return event.entry.describe(self.after.definitions)
            case ev.Unstocked(quiet=False):
                return msg("no more {what}", what=event.entry.describe(self.after.definitions))
            case ev.RuleSet():
                rule = self.system.house_rules[event.name].param
                return house_rule_set(rule, value_in(self.after, rule, event.value))
            case ev.Defined():
                return naming(self.system, event.definition, DEFINED)
            case ev.Undefined():
                return naming(self.system, event.definition, UNDEFINED)
            case ev.Noted():
                return msg("Note: {text}", text=event.text)
        return ""

    def _of_a_sheet(self, event: ev.Event) -> Text:
        """Tell a change to one combatant's sheet, without its name."""
        match event:
            case ev.VisibilitySet():
                return msg("hidden from the players") if event.hidden else msg("shown to the players")
            case ev.ArrivalSet():
                return arrival(event.round)
            case ev.InitiativeSet(quiet=False):
                figure = dice_text(event.dice or "") if event.total is None else event.total
                return spaced(INIT.word.in_prose, figure)
            case ev.SheetSet():
                return self._numbers(event)
            case ev.Gained(quiet=False):
                return event.entry.describe(self.after.definitions)
            case ev.Lost(quiet=False):
                return msg("no more {what}", what=word_for(event.entry.label, self.system.vocabulary.skills))
            case ev.MobSet():
                return msg("in the mob “{mob}”", mob=event.mob) if event.mob else msg("leaves its mob")
            case ev.Placed(quiet=False):
                return msg("at {point}", point=point_text(event.at)) if event.at else msg("off the field")
            case ev.AboutSet():
                return msg("note “{text}”", text=event.about.rpartition("\n")[2] or "—")
            case ev.ResistancesSet():
                rows = resistance_rows(self.after, self.after.who(event.who))
                return listing((spaced(row.label, row.text) for row in rows), "; ") or msg("no resistances")
            case ev.TempSet():
                return msg("temporary HP {temp}", temp=event.temp)
            case ev.Used():
                label = with_count(ability_name(self.system, event.label), event.count)
                return msg("uses {label}, {left} left", label=label, left=event.left)
            case ev.Counted():
                is_tally = is_a_tally(self.after, event.label)
                told = msg("{label}: now {left}") if is_tally else msg("{label}: {left} left")
                return told.fill(label=counter_name(self.after, event.label), left=event.left)
        return ""

    def _numbers(self, event: ev.SheetSet) -> Text:
        old, row = self.before.who(event.who), self.system.actions[SET.id]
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
