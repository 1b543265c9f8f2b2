"""Rosters as .xlsx and .ods workbooks, whose first sheet reads as a CSV would."""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from itertools import islice
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from rules.core.model.state import State
from rules.text import Refusal, msg
from tracker.storage.files import located
from tracker.storage.roster.model import Roster
from tracker.storage.roster.table import MOST_LINES, Line, read_table

MOST_UNPACKED_BYTES = 20_000_000
MOST_CELLS = 1_000_000

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_REFERENCE = re.compile(r"([A-Z]+)([0-9]+)")

# A filled cell, or a block of repeated ones: its last row, its last column, and the letters that it holds.
Extent = tuple[int, int, int]


def read_workbook(state: State, data: bytes) -> Roster:
    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = (
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )
        sheet = book.get_sheet_by_name(next(shown, ""), load_merged_cells=False)
        rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except (
        BadZipFile,
        CalamineError,
        EOFError,
        LookupError,
        ParseError,
        RuntimeError,
        ValueError,
        zlib.error,
    ):
        raise Refusal(msg("This is not an .xlsx or .ods workbook, or it has a password.")) from None
    lines = (Line(number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1))
    with located(msg("first sheet, “{name}”", name=sheet.name)):
        return read_table(state, list(islice((line for line in lines if any(line.cells)), MOST_LINES + 1)))


def _text(cell: object) -> str:
    """A cell as the spreadsheet would write it into a CSV."""
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).strip()


def _check_size(data: bytes) -> None:
    """Calamine lays a sheet out whole, so one cell far away, or repeated, would take gigabytes."""
    with ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        _check_bytes(unpacked)
        is_ods = "content.xml" in archive.namelist()
        height = width = letters = 0
        for row, column, length in _ods_extents(archive) if is_ods else _xlsx_extents(archive):
            height, width, letters = max(height, row), max(width, column), letters + length
            _check_bytes(letters)
            if height * width > MOST_CELLS:
                problem = msg("A workbook can have at most {limit} cells, empty ones too.", limit=MOST_CELLS)
                advice = msg("Something is in row {row}, column {column}.", row=row, column=column)
                raise Refusal(problem, advice=advice)


def _check_bytes(count: int) -> None:
    if count > MOST_UNPACKED_BYTES:
        raise Refusal(msg("An unpacked workbook can have at most {limit} bytes.", limit=MOST_UNPACKED_BYTES))


def _ods_extents(archive: ZipFile) -> Iterator[Extent]:
    last_row = 0
    for row in _elements(archive, "content.xml", "table-row", "table"):
        if row.tag == f"{_ODS_TABLE}table":
            last_row = 0
            continue
        rows, last_column = int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1)), 0
        last_row += rows
        for cell in row:
            columns = int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
            last_column += columns
            if len(cell) or any(key.endswith(("value", "}value-type", "}formula")) for key in cell.attrib):
                yield last_row, last_column, _letters(cell) * rows * columns


def _xlsx_extents(archive: ZipFile) -> Iterator[Extent]:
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
