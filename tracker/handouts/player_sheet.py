"""What a hero's player may see of the hero."""

from attrs import evolve, frozen

from rules.core.model.abilities import own_definitions
from rules.core.model.combatant import PARTY, Combatant
from rules.core.model.entries import Preparation
from rules.core.model.state import Fight, State
from rules.core.protocol.sheet import EntryLine, Sheet
from rules.core.protocol.system import sheet_for, system_of
from rules.core.protocol.views import Row
from rules.text import Text, listing
from tracker.handouts import headings
from tracker.handouts.actions import ActionLine, action_lines
from tracker.players.conditions import condition_label
from tracker.players.rulebook import known_definitions
from tracker.present.terms import describe_condition, hit_points


@frozen
class PlayerSheet:
    name: str
    system: Text
    health: str
    conditions: tuple[Text, ...]
    # It has no empty sections, and its lines have no entries or commands behind them.
    sheet: Sheet
    actions: tuple[ActionLine, ...]

    @property
    def facts(self) -> list[Row]:
        """List the short facts at the head of the sheet. Points are shown only while some are left."""
        sheet = self.sheet
        lists = (headings.CONDITIONS, self.conditions), (headings.PROBLEMS, sheet.problems)
        return [
            *sheet.derived,
            *sheet.status,
            *(points.row for points in sheet.points if points.left > 0),
            *(Row(label, listing(items, "; "), "warning") for label, items in lists if items),
        ]


def player_sheet(state: State, who: Combatant) -> PlayerSheet:
    """Make a hero's sheet from a state that holds nothing else, so that no secret can reach it."""
    system, known = system_of(state), [one for one in who.conditions if condition_label(state, one)]
    brews = tuple(one for one in state.stocked(Preparation) if one.by_party)
    hero = Combatant(
        who.id,
        who.name,
        PARTY.id if who.in_party else "",
        who.hp,
        who.max_hp,
        fields=who.fields,
        init_dice=who.init_dice,
        resists=who.resists,
        immune=who.immune,
        weak=who.weak,
        tracks={track.id: track.of(who) for track in system.lasting_tracks},
        conditions=tuple(evolve(one, of=None, others=(), link=None) for one in known),
        entries=tuple(
            entry.naming_only([one.label for one in brews]) for entry in who.entries if entry.on_sheet
        ),
    )
    alone = State(
        state.system_id,
        state.rules,
        {hero.id: hero},
        Fight(state.fight.round),
        stock=brews,
        definitions=state.definitions,
        own_actions=known_definitions(own_definitions(hero)),
    )
    sheet, rows = sheet_for(alone, hero), system_of(alone).actions.values()
    sections = tuple(evolve(one, lines=_bare(one.lines)) for one in sheet.sections if one.lines)
    return PlayerSheet(
        who.name,
        state.book_name or system.title,
        hit_points(who),
        tuple(describe_condition(alone, one, condition_label(state, one)) for one in hero.conditions),
        evolve(sheet, sections=sections),
        tuple(action_lines(alone, hero)) if sheet.turn or any(row.defined for row in rows) else (),
    )


def _bare(lines: tuple[EntryLine, ...]) -> tuple[EntryLine, ...]:
    return tuple(evolve(line, entry=None, command=None, members=_bare(line.members)) for line in lines)
