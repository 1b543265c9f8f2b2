"""Rosters as .xlsx and .ods workbooks, whose first sheet reads as a CSV would."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, time
from itertools import islice
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from rules.core.model.state import State
from rules.text import Refusal, msg
from tracker.storage.files import located
from tracker.storage.roster.model import Roster
from tracker.storage.roster.table import MOST_LINES, TableLine, read_table

MOST_UNPACKED_BYTES = 20_000_000
MOST_CELLS = 1_000_000

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_REFERENCE = re.compile(r"([A-Z]+)([0-9]+)")

# A filled cell, or a block of repeated ones: its last row, its last column, and the letters that it holds.
FilledBlock = tuple[int, int, int]
# The last row of each merged cell, by its first row and the index of its first column. Rows count from 1.
Merges = Mapping[tuple[int, int], int]


def read_workbook(state: State, data: bytes) -> Roster:
    try:
        archive = ZipFile(io.BytesIO(data))
        is_ods = "content.xml" in archive.namelist()
        _check_size(archive, _ods_extents(archive) if is_ods else _xlsx_extents(archive))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = (
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )
        name = next(shown, "")
        sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
        if is_ods:
            merges = _ods_merges(archive, book.sheet_names.index(name))
        else:
            merges = {(top + 1, left): end + 1 for (top, left), (end, _) in sheet.merged_cell_ranges}
        rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except (
        BadZipFile,
        CalamineError,
        EOFError,
        LookupError,
        OverflowError,
        ParseError,
        RuntimeError,
        ValueError,
        zlib.error,
    ):
        raise Refusal(msg("This is not an .xlsx or .ods workbook, or it has a password.")) from None
    with located(msg("first sheet, “{name}”", name=sheet.name)):
        return read_table(state, list(islice(_lines(rows, merges), MOST_LINES + 1)))


def _lines(rows: Iterable[Sequence[object]], merges: Merges) -> Iterator[TableLine]:
    """Give the rows that hold anything of their own. A merged cell is repeated down its first column."""
    reaching_down: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(rows, 1):
        inherited = {index: text for index, (text, end) in reaching_down.items() if number <= end}
        cells = [inherited.get(index) or _text(cell) for index, cell in enumerate(row)]
        own = [index for index, cell in enumerate(cells) if cell and index not in inherited]
        for index in own:
            if end := merges.get((number, index)):
                reaching_down[index] = cells[index], end
        if own:
            yield TableLine(number, cells, frozenset(inherited))


def _text(cell: object) -> str:
    """A cell as the spreadsheet would write it into a CSV."""
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).strip()


def _check_size(archive: ZipFile, extents: Iterable[FilledBlock]) -> None:
    """Refuse a workbook that is too large. Calamine would take gigabytes for one cell far away."""
    _check_bytes(sum(member.file_size for member in archive.infolist()))
    height = width = letters = 0
    for row, column, length in extents:
        height, width, letters = max(height, row), max(width, column), letters + length
        _check_bytes(letters)
        if height * width > MOST_CELLS:
            problem = msg("A workbook can have at most {limit} cells, empty ones too.", limit=MOST_CELLS)
            advice = msg("Something is in row {row}, column {column}.", row=row, column=column)
            raise Refusal(problem, advice=advice)


def _check_bytes(count: int) -> None:
    if count > MOST_UNPACKED_BYTES:
        raise Refusal(msg("An unpacked workbook can have at most {limit} bytes.", limit=MOST_UNPACKED_BYTES))


def _ods_extents(archive: ZipFile) -> Iterator[FilledBlock]:
    for _, rows, columns, cell in _ods_cells(archive):
        yield rows.stop, columns.stop, _letters(cell) * len(rows) * len(columns)


def _ods_merges(archive: ZipFile, wanted_sheet: int) -> Merges:
    """Find the merged cells of an .ods, which calamine reports only for an .xlsx."""
    return {
        (rows.start + 1, column): rows.start + int(height)
        for sheet, rows, columns, cell in _ods_cells(archive)
        if sheet == wanted_sheet and (height := cell.get(f"{_ODS_TABLE}number-rows-spanned"))
        for column in columns
    }


def _ods_cells(archive: ZipFile) -> Iterator[tuple[int, range, range, Element]]:
    """Yield each filled cell, with the indexes of its sheet and of the rows and columns that repeat it."""
    sheet, rows = 0, range(0)
    for row in _elements(archive, "content.xml", "table-row", "table"):
        if row.tag == f"{_ODS_TABLE}table":
            sheet, rows = sheet + 1, range(0)
            continue
        rows, columns = _following(rows, row.get(f"{_ODS_TABLE}number-rows-repeated")), range(0)
        for cell in row:
            columns = _following(columns, cell.get(f"{_ODS_TABLE}number-columns-repeated"))
            if len(cell) or any(key.endswith(("value", "}value-type", "}formula")) for key in cell.attrib):
                yield sheet, rows, columns, cell


def _following(last: range, count: str | None) -> range:
    return range(last.stop, last.stop + int(count or 1))


def _xlsx_extents(archive: ZipFile) -> Iterator[FilledBlock]:
    names = [name for name in archive.namelist() if name.endswith(".xml")]
    tables = (name for name in names if name.lower().endswith("sharedstrings.xml"))
    shared = [_letters(text) for name in tables for text in _elements(archive, name, "si")]
    for name in names:
        last_row = 0
        for row in _elements(archive, name, "row") if "worksheets/" in name else ():
            last_row, last_column = int(row.get("r", last_row + 1)), 0
            for cell in row:
                last_column += 1
                if place := _REFERENCE.fullmatch(cell.get("r", "")):
                    last_row, last_column = int(place[2]), _column_number(place[1])
                if len(cell):
                    is_shared = cell.get("t") == "s"
                    length = shared[int(cell.findtext("{*}v", ""))] if is_shared else _letters(cell)
                    yield last_row, last_column, length


def _elements(archive: ZipFile, member: str, *tags: str) -> Iterator[Element]:
    with archive.open(member) as file:
        for _, element in iterparse(file):
            if element.tag.rpartition("}")[2] in tags:
                yield element
                element.clear()


def _letters(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
