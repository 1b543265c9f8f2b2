from datetime import date
from itertools import takewhile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

# Under Wine it is installed, but does not load.
pytest.importorskip("python_calamine", exc_type=ImportError)

from odf.opendocument import OpenDocumentSpreadsheet
from odf.style import Style, TableProperties
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

from tracker.storage.roster.workbook import MOST_UNPACKED_BYTES

ROWS = [["Ambush"], [], ["Name", "HP", "Hidden", "CR"], ["Ёж", 7.0, True, 0.25], ["Ann", "12/20", False, 2]]
each_format = pytest.mark.parametrize("ending", ["xlsx", "ods"])


def ods_cell(value, **repeats):
    if isinstance(value, bool):
        return TableCell(valuetype="boolean", booleanvalue=str(value).lower())
    if isinstance(value, date):
        return TableCell(valuetype="date", datevalue=str(value))
    if not isinstance(value, str):
        return TableCell(valuetype="float", value=value)
    cell = TableCell(valuetype="string", **repeats)
    cell.addElement(P(text=value))
    return cell


def save(ending, rows, more=()):
    """`more` are further rows of an .ods, or cells of an .xlsx."""
    if ending == "xlsx":
        book = Workbook()
        for row in rows:
            book.active.append(row)
        for place in more:
            book.active[place] = "x"
        book.create_sheet("Other").append(["name"])
    else:
        book, table = OpenDocumentSpreadsheet(), Table(name="First")
        for row in (*(ods_row(map(ods_cell, row)) for row in rows), *more):
            table.addElement(row)
        book.spreadsheet.addElement(table)
    book.save(f"roster.{ending}")


def ods_row(cells, **repeats):
    row = TableRow(**repeats)
    for cell in cells:
        row.addElement(cell)
    return row


def save_merged(ending, text):
    """Cells are parted by commas, and ^ is one that is merged with that above. A hidden sheet comes first."""
    rows = [line.split(",") for line in text.split()]
    heights = {
        (top, column): 1 + len(list(takewhile("^".__eq__, (row[column] for row in rows[top + 1 :]))))
        for top, row in enumerate(rows)
        for column, cell in enumerate(row)
        if cell != "^"
    }
    if ending == "xlsx":
        book = Workbook()
        book.active.sheet_state, sheet = "hidden", book.create_sheet("Shown")
        book.active = sheet
        for (top, column), height in heights.items():
            sheet.cell(top + 2, column + 2, rows[top][column])
            if height > 1:
                sheet.merge_cells(None, top + 2, column + 2, top + 1 + height, column + 2)
    else:
        book, table, hidden = OpenDocumentSpreadsheet(), Table(name="Shown"), Style(name="h", family="table")
        hidden.addElement(TableProperties(display="false"))
        book.automaticstyles.addElement(hidden)
        book.spreadsheet.addElement(Table(name="Hidden", stylename="h"))
        table.addElement(ods_row([TableCell()], numberrowsrepeated=2))
        for top, row in enumerate(rows):
            cells = (
                CoveredTableCell() if cell == "^" else ods_cell(cell, numberrowsspanned=heights[top, column])
                for column, cell in enumerate(row)
            )
            table.addElement(ods_row([TableCell(numbercolumnsrepeated=2), *cells]))
        book.spreadsheet.addElement(table)
    book.save(f"roster.{ending}")


@each_format
@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Side,Name,HP Party,Ann, ^,Bob, ,Orc,7", "Ann side=party|Bob side=party|Orc hp=7"),
        ("Name,Hidden Orc,yes Rat,^ Bat,^ Elk,no", "Orc hidden|Rat hidden|Bat hidden|Elk"),
        ("Name,HP Orc,7 ^,^ Rat,2", "Orc hp=7|Rat hp=2"),
        ("Name,HP,Stats, ^,^,Init,Wounds Orc,7,3,1", "Orc hp=7 init=3 wounds=1"),
    ],
)
def test_a_merged_cell_holds_for_all_its_rows(new_table, ending, text, typed):
    save_merged(ending, text)
    expected = new_table("plain", "\n".join(f"add {one}" for one in typed.split("|")))
    assert new_table("plain", f"import roster.{ending}").session.state == expected.session.state


@each_format
def test_a_merged_name_is_one_combatant_unless_its_rows_have_their_own_numbers(new_table, ending):
    save_merged(ending, "Name,HP,Attack Orc,15,axe ^,^,bow Rat,2,bite ^,3,^")
    everyone = new_table("plain", f"import roster.{ending}").state["combatants"].values()
    assert [(who["hp"], who["about"]) for who in everyone] == [
        (15, "Attack axe\nbow"),
        (2, "Attack bite"),
        (3, "Attack bite"),
    ]


@each_format
def test_the_first_sheet_imports_as_a_csv_would(new_table, ending):
    save(ending, ROWS)
    typed = 'add Ёж hp=7 hidden about="CR 0.25"\nadd Ann hp=20 wounds=8 about="CR 2"'
    assert (
        new_table("plain", f"import roster.{ending}").session.state == new_table("plain", typed).session.state
    )


@each_format
def test_hit_points_that_became_a_date_are_refused(new_table, ending):
    save(ending, [[], ["name", "hp"], ["Ann", date(2026, 12, 20)]])
    assert "line 3, column hp: “2026-12-20” is a date" in new_table("plain").refused(
        f"import roster.{ending}"
    )


def test_a_roster_on_a_later_sheet_is_not_looked_for(new_table):
    save("xlsx", [["Read me"]])
    assert "first sheet, “Sheet”: No header" in new_table("plain").refused("import roster.xlsx")


def test_a_formula_that_failed_is_no_empty_cell(new_table):
    save("xlsx", [["name", "hp"], ["Ann", 5], ["Bob", "#REF!"]])
    assert "#REF!" in new_table("plain").refused("import roster.xlsx")


def test_the_empty_rows_that_libreoffice_pads_a_sheet_with_cost_nothing(new_table):
    save("ods", ROWS, [ods_row([TableCell(numbercolumnsrepeated=16384)], numberrowsrepeated=1048570)])
    assert new_table("plain", "import roster.ods").state["order"] == ["Ёж", "Ann"]


@each_format
def test_a_sheet_that_would_fill_the_memory_is_refused(new_table, ending):
    block = ods_row([ods_cell("x", numbercolumnsrepeated=100)], numberrowsrepeated=90000)
    save(ending, ROWS, ["CV90000" if ending == "xlsx" else block])
    assert "A workbook can have at most" in new_table("plain").refused(f"import roster.{ending}")


@each_format
def test_a_workbook_that_unpacks_to_something_huge_is_refused(new_table, ending):
    save(ending, ROWS)
    with ZipFile(f"roster.{ending}", "a", ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", b" " * MOST_UNPACKED_BYTES)
    assert "unpacked" in new_table("plain").refused(f"import roster.{ending}")


@each_format
@pytest.mark.parametrize("length", [0, 500])
def test_what_is_no_workbook_is_refused(new_table, ending, length):
    save(ending, ROWS)
    path = Path(f"roster.{ending}")
    path.write_bytes(path.read_bytes()[:length])
    assert "not an .xlsx or .ods" in new_table("plain").refused(f"import {path}")
