"""The result of reading a roster file, from which an import's sheets, reply and preview are all made."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from rules import limits
from rules.core.commands.roster import BARE, NAME, ONLY
from rules.core.commands.sheet import SIDE
from rules.core.model.command import Command
from rules.core.syntax.param import Param
from rules.core.syntax.suggestions import ambiguous, name_matches, some_of, with_advice
from rules.text import Refusal, Text, fold, listing, msg
from tracker.storage.files import located


@frozen
class Column:
    heading: str
    # The parameter of `add` that it gives, or None if it goes to the notes.
    param: Param[Any] | None
    # Why it goes to the notes, if its heading is that of a parameter.
    reason: Text = ""


@frozen
class RosterRow:
    # The line of a CSV, the row of a workbook, or the number of a TOML table.
    line: int
    sheet: Command
    # It has only a name, among fuller rows, so it may be a subheading or a footer.
    bare: bool = False

    @property
    def name(self) -> str:
        return NAME.of(self.sheet)


@frozen
class Fault:
    """A row that could not be read."""

    line: int
    # As it is written, so it may be empty, or be the very mistake.
    name: str
    reason: Text

    @property
    def label(self) -> Text:
        return self.name.partition("\n")[0][: limits.NAME_LENGTH] or msg("a row with no name")


@frozen
class Roster:
    rows: tuple[RosterRow, ...]
    faults: tuple[Fault, ...] = ()
    # Those that hold anything. A TOML file has none.
    columns: tuple[Column, ...] = ()
    # The side that the file implies for rows that name none: a column of "Players" lists the party.
    side: str | None = None
    # The encoding that was guessed for a text file that is not Unicode.
    code_page: str = ""
    # What a refusal calls the file.
    source: str = ""

    def parts(self, command: Command) -> tuple[Command, ...]:
        """Give the sheets that an `import` with these arguments adds."""
        return self.sheets(self.select(ONLY.get(command), BARE.get(command)), SIDE.get(command))

    def select(self, only: Sequence[str] | None = None, bare: str | None = None) -> list[RosterRow]:
        """Give the rows that `only=` names, or else all, with the bare ones as `bare=` says.

        A mistake in any of those rows is refused.
        """
        if only:
            by_name = {fold(row.name): row.name for row in self.rows}
            by_name |= {fold(fault.name): fault.name for fault in self.faults if fault.name}
            wanted = {fold(_find(typed, by_name)) for typed in only}
            self.refuse(fault for fault in self.faults if fold(fault.name) in wanted)
            return [row for row in self.rows if fold(row.name) in wanted]
        self.refuse(self.faults)
        if bare is None and (unclear := [row.name for row in self.rows if row.bare]):
            raise Refusal(
                msg("A row with only a name may be a heading or a footer: {names}.", names=some_of(unclear)),
                advice=msg("Say bare=skip to leave such rows out, or bare=add to add them."),
            )
        return [row for row in self.rows if bare == "add" or not row.bare]

    def refuse(self, faults: Iterable[Fault]) -> None:
        """Refuse with the first of these mistakes, if there is one."""
        if fault := next(iter(faults), None):
            with located(self.source):
                raise Refusal(fault.reason)

    def sheets(self, rows: Iterable[RosterRow], side: str | None = None) -> tuple[Command, ...]:
        """The sheets of `rows`, with `side` for those that name none."""
        side = side or self.side
        return tuple(
            row.sheet.with_args(SIDE.to(side)) if side and not SIDE.given(row.sheet) else row.sheet
            for row in rows
        )

    def remarks(self) -> list[Text]:
        """Give the reply's lines that name a guessed encoding, and the columns that went to the notes."""
        noted = [column for column in self.columns if column.param is None]
        reasons = {repr(column.reason): column.reason for column in noted}.values()
        remarks = [_remark(reason, [one for one in noted if one.reason == reason]) for reason in reasons]
        guess = msg(
            "Read as {encoding}. If the letters are wrong, save the file as UTF-8.", encoding=self.code_page
        )
        return [guess, *remarks] if self.code_page else remarks


def left_out(faults: Sequence[Fault]) -> Text:
    return msg("Left out for a mistake: {names}.", names=some_of(fault.label for fault in faults))


def _remark(reason: Text, columns: Iterable[Column]) -> Text:
    headings = listing(column.heading or msg("a column with no heading") for column in columns)
    if reason:
        return msg("To the notes, {reason}: {columns}.", reason=reason, columns=headings)
    return msg("To the notes: {columns}.", columns=headings)


def _find(typed: str, by_name: Mapping[str, str]) -> str:
    found = name_matches(typed, by_name)
    if len(found) > 1:
        raise ambiguous(typed, found)
    if not found:
        problem = msg("The file has no “{typed}”.", typed=typed)
        advice = msg("It has: {options}.", options=some_of(by_name.values()))
        raise Refusal(with_advice(problem, typed, by_name.values(), advice))
    return found[0]
