"""The rows of the rules screen, each with how it differs from the system's own book."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import frozen

from rules.core.definitions import defining
from rules.core.definitions.wording import defining_row, summary_of, value_in
from rules.core.model.command import Command
from rules.core.model.definitions import Definition
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.keys import HouseRule
from rules.core.protocol.sheet import capitalised
from rules.core.protocol.system import system_of
from rules.core.syntax.words import Listed
from rules.text import Text, Word, listing, msg, spaced
from tracker.present.sums import grouped
from tracker.ui.command_runner import CommandRunner
from tracker.ui.cycling import next_in
from tracker.ui.forms.form import open_form
from tracker.ui.lines import fit
from tracker.ui.rules.form import RuleForm
from tracker.ui.widgets.row_list import ListRow

_CHANGED, _ADDED, _REMOVED = msg("changed"), msg("not in the book"), msg("taken away")
_HEADINGS = {
    "action": msg("Actions"),
    "condition": msg("Conditions"),
    "field": msg("Fields of the sheet"),
    "pool": msg("Pools"),
    "type": msg("Types of damage"),
    "material": msg("Materials"),
}
_ABOUT = {
    "action": msg("A shove, a spell or a monster's breath: what it costs, what is rolled, and what it does."),
    "condition": msg("A name for a set of effects, such as a penalty to rolls, that an action can give."),
    "field": msg("Such as Will or a defence. It is typed on a sheet, or worked out by a formula."),
    "pool": msg("Such as mana or the actions of a turn. It fills up by itself."),
    "type": msg("Such as fire or cold, which a creature can resist."),
}
# A longer formula is cut in the list, and told in full below it.
_VALUE_WIDTH = 14
_open_form = partial(open_form, form=RuleForm)


@frozen
class RuleActions:
    """What the keys do on a row."""

    change: Callable[[], object]
    # The command that makes it as the book has it, if it differs.
    put_back: Command | None = None
    # What the hint bar calls that.
    label: Text = ""


RuleRow = ListRow[RuleActions]


@frozen
class RuleRows:
    runner: CommandRunner

    @property
    def _state(self) -> State:
        return self.runner.session.state

    def __iter__(self) -> Iterator[RuleRow]:
        system = system_of(self._state)
        kinds = [row for row in system.actions.values() if row.defined_kind]
        yield ListRow(msg("Something of your own"))
        for row in kinds:
            assert row.defined_kind
            begin = RuleActions(partial(_open_form, self.runner, row.command()))
            yield ListRow(spaced("+", row.summary), begin, about=_ABOUT.get(row.defined_kind.id, ""))
        for rules in grouped(system.house_rules.values(), lambda rule: self._tr(rule.topic)):
            yield ListRow(self._tr(rules[0].topic))
            yield from map(self._rule, rules)
        for row in kinds:
            yield from self._definitions(row)

    def _tr(self, text: Text) -> str:
        return self.runner.app.language.tr(text)

    def _differ(self, one: Text, other: Text) -> bool:
        """Say whether two values differ by more than their language and spacing."""
        return self._tr(one).replace(" ", "") != self._tr(other).replace(" ", "")

    def _keywords(self, word: Word, mark: Text, heading: Text) -> tuple[str, ...]:
        return *word.spellings, *map(self._tr, (word.in_prose, mark, heading))

    def _rule(self, rule: HouseRule[Any]) -> RuleRow:
        param, value = rule.param, rule.of(self._state)
        told, default = (value_in(self._state, param, one) for one in (value, rule.default))
        change = partial(_open_form, self.runner, _setting(rule, value), [defining.RULE_NAME.id])
        if isinstance(param, Listed):
            following = _setting(rule, next_in([word.id for word in param.choices], value))
            change = partial(self.runner.carry_out, following)
        mark = _CHANGED if self._differ(told, default) else ""
        shown = fit(self._tr(told), _VALUE_WIDTH).rstrip()
        about = spaced(
            msg("Now: {value}.", value=told) if shown != self._tr(told) else "",
            msg("In the book: {value}.", value=default) if mark else "",
            param.hint,
        )
        return ListRow(
            _marked(capitalised(param.word.in_prose), mark),
            RuleActions(change, _setting(rule, rule.default) if mark else None, msg("as in the book")),
            param.hint,
            mark,
            subject=param.id,
            figure=shown,
            about=about,
            keywords=self._keywords(param.word, mark, rule.topic),
        )

    def _definitions(self, row: Action) -> Iterator[RuleRow]:
        assert row.defined_kind
        kind, book, own = row.defined_kind, system_of(self._state).book, self._state.definitions
        heading = _HEADINGS.get(kind.id, capitalised(kind))
        listed = {one.key: one for one in (*book.of_kind(kind), *own.of_kind(kind))}
        if listed:
            yield ListRow(heading)
        for one in sorted(listed.values(), key=lambda one: one.is_hidden):
            yield self._definition(one, book.find(kind, one.name), bool(own.find(kind, one.name)), heading)

    def _definition(
        self, one: Definition, in_the_book: Definition | None, is_kept: bool, heading: Text
    ) -> RuleRow:
        change = partial(_open_form, self.runner, defining.command_making(one), [defining.NAME.id])
        told = summary_of(self._state, one)
        mark: Text = ""
        actions, about = RuleActions(change), told
        if in_the_book is None:
            removal = Command("undefine", defining.KIND.to(one.kind) | defining.NAME.to(one.name))
            mark, actions = _ADDED, RuleActions(change, removal, msg("remove"))
        elif not is_kept or self._differ(told, summary_of(self._state, in_the_book)):
            mark = _CHANGED if is_kept else _REMOVED
            actions = RuleActions(change, defining.command_making(in_the_book), msg("as in the book"))
            about = msg("In the book: {value}.", value=summary_of(self._state, in_the_book) or "—")
        return ListRow(
            _marked(capitalised(one.word.in_prose), mark),
            actions,
            told if is_kept else "—",
            mark or defining_row(self._state, one.kind).defined_kind or "",
            subject=one.key,
            about=about,
            keywords=self._keywords(one.word, mark, heading),
        )


def _setting(rule: HouseRule[Any], value: int | str) -> Command:
    return Command(defining.RULE.id, defining.RULE_NAME.to(rule.param.id) | defining.RULE_VALUE.to(value))


def _marked(name: Text, mark: Text) -> Text:
    return listing(["● " if mark else "  ", name], "")
