"""Shows defined fields, pools and a sheet's own actions, in any system."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from rules.core.commands.health import RESISTANCES
from rules.core.definitions import keys
from rules.core.definitions.actions import counted_traits
from rules.core.definitions.defining import BADGE, SHEET_ONLY, SIGN
from rules.core.definitions.recipes import recipes_of
from rules.core.definitions.wording import summary_of
from rules.core.display.sheet_parts import ability_line, share
from rules.core.mechanics.counters import period_of
from rules.core.mechanics.values import SheetValues, formula_problems
from rules.core.model.abilities import OwnAction, own_definitions
from rules.core.model.combatant import Combatant
from rules.core.model.definitions import FIELD_KIND, POOL_KIND
from rules.core.model.entries import EACH_TURN, Condition
from rules.core.model.state import State
from rules.core.protocol.sheet import EntryLine, Section, Sheet, Stat, capitalised
from rules.core.protocol.system import Views, system_of
from rules.core.protocol.views import Badge, Gauge, Line, Row
from rules.text import Text, dotted, listing, msg, spaced, word_for

_TRAITS = {one.id for one in keys.TRAITS}


def with_definitions(own: Views) -> Views:
    """Add what is defined to each of a system's own views."""

    def json_fields(state: State, who: Combatant) -> Mapping[str, Any]:
        values, system = SheetValues(state, who), system_of(state)
        return {
            "movement": system.views.movement(state, who),
            **own.json_fields(state, who),
            "fields": {one.id: values.field(one) for one in system.fields},
            "pools": {pool.name: values.pool_left(pool) for pool in state.definitions.of_kind(POOL_KIND)},
        }

    def sheet(state: State, who: Combatant) -> Sheet:
        base = own.sheet(state, who)
        pools = (Row(gauge.label, gauge.note) for gauge in _gauges(state, who))
        actions = Section(msg("Own actions"), tuple(_action_lines(state, who)), (OwnAction.tag,))
        return evolve(
            base,
            attributes=(*base.attributes, *_stats(state, who)),
            status=(*base.status, *pools, *resistance_rows(state, who)),
            sections=(*base.sections, actions),
            problems=(*base.problems, *formula_problems(state, who)),
        )

    def turn_lines(state: State, who: Combatant) -> Iterator[Line]:
        yield from own.turn_lines(state, who)
        yield from _gauges(state, who)

    def status_lines(state: State, who: Combatant) -> Iterator[Line]:
        fields = state.definitions.of_kind(FIELD_KIND)
        elsewhere = {one.name for one in fields if SHEET_ONLY.id in one.args or BADGE.id in one.args}
        if stats := [one for one in _stats(state, who) if one.field.id not in elsewhere]:
            yield Row("", dotted(*(spaced(one.field.word.in_prose, one.value) for one in stats)))
        if who is not state.active:
            yield from _gauges(state, who, only_lasting=True)
        yield from resistance_rows(state, who)
        yield from own.status_lines(state, who)
        for line in _action_lines(state, who):
            if line.entry:
                yield Row("", line.entry.describe(state.definitions))

    def badges(state: State, who: Combatant) -> Iterator[Badge]:
        yield from own.badges(state, who)
        for kind in (FIELD_KIND, POOL_KIND):
            for one in state.definitions.of_kind(kind):
                if BADGE.id in one.args and (value := SheetValues(state, who).number(one.word)):
                    sign = one.args.get(SIGN.id)
                    text = listing([sign, value], "") if sign else spaced(one.word.in_prose, value)
                    yield Badge(text, "muted" if kind is FIELD_KIND else "warning", is_figure=True)

    def problems(state: State, who: Combatant) -> Sequence[Text]:
        return [*own.problems(state, who), *formula_problems(state, who)]

    return evolve(
        own,
        json_fields=json_fields,
        sheet=sheet,
        problems=problems,
        turn_lines=turn_lines,
        status_lines=status_lines,
        badges=badges,
    )


def _stats(state: State, who: Combatant) -> Iterator[Stat]:
    values = SheetValues(state, who)
    fields = (one for one in system_of(state).fields if one.formula is not None and not one.hidden)
    return (Stat(one, values.field(one)) for one in fields)


def _gauges(state: State, who: Combatant, *, only_lasting: bool = False) -> Iterator[Gauge]:
    """Make a gauge of each pool that a sheet has. Those that are `only_lasting` do not refill each turn."""
    values = SheetValues(state, who)
    for pool in state.definitions.of_kind(POOL_KIND):
        if not pool.is_hidden and not (only_lasting and period_of(pool) == EACH_TURN.id):
            size, left = values.pool_size(pool), values.pool_left(pool)
            if size or left:
                note = share(left, size) if size else left
                yield Gauge(capitalised(pool.word.in_prose), left, max(size, left), note, is_count=True)


def resistance_rows(state: State, who: Combatant | Condition) -> Iterator[Row]:
    types = system_of(state).vocabulary.damage_types
    for param in RESISTANCES:
        if some := getattr(who, param.id):
            yield Row(param.title, listing(word_for(one, types) for one in some))


def _action_lines(state: State, who: Combatant) -> Iterator[EntryLine]:
    own = own_definitions(who)
    for recipe in (one for one in recipes_of(state, who).all if one.definition in own) if own else ():
        entry = evolve(counted_traits(who, recipe), args=recipe.definition.args)
        line = ability_line(state, entry, "")
        # The line has told the traits, with what is left of them.
        rest = {key: value for key, value in entry.args.items() if key not in _TRAITS}
        told = summary_of(state, evolve(recipe.definition, args=rest), own)
        yield evolve(line, name=recipe.definition.word.in_prose, detail=dotted(told, line.detail))
