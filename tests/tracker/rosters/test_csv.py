import csv
from pathlib import Path

import pytest

from tests.support import use_language

ENGLISH = "name,side,hp,strength\nИван,party,24,4\nЁж,foes,7,1\n"
RUSSIAN = "имя;сторона;хп;сила\r\nИван;партия;24;4\r\nЁж;враги;7;1\r\n"
TYPED = "add Иван side=party hp=24 strength=4\nadd Ёж hp=7 strength=1"
SAVED = {
    "commas": ENGLISH.encode(),
    "semicolons": RUSSIAN.encode(),
    "tabs": ENGLISH.replace(",", "\t").encode(),
    "pipes": ENGLISH.replace(",", "|").encode(),
    "Markdown": "|name|side|hp|str|\n|:--|---|--:|-|\n| Иван | party | 24 | 4 |\n|Ёж||7|1|".encode(),
    "byte-order mark": ENGLISH.encode("utf-8-sig"),
    "Windows-1251": RUSSIAN.encode("cp1251"),
    "UTF-16": RUSSIAN.replace(";", "\t").encode("utf-16"),
    "no last newline": ENGLISH.rstrip().encode(),
    "any case": "NAME,Side,ХП,СЛ\nИван,PARTY,24,4\nЁж,Враги,7,1\n".encode(),
    "spaces": ' name , side , hp , str \n "Иван" , party , 24 ,4\u00a0\nЁж ,, 7 , 1\n'.encode(),
    "empty rows, columns": ",,,,,,\n,name,side,,hp,str,\n\n,Иван,party,,24,4,\n,,,,\n,Ёж,,,7,1,\n".encode(),
    "title": f"Засада, день 2;;;\r\n;;;\r\n{RUSSIAN}".encode("cp1251"),
    "separator hint": f"sep=;\r\n{RUSSIAN}".encode(),
    "other order": "hp,strength,name,side\n24,4,Иван,party\n7,1,Ёж\n".encode(),
    "decimals": RUSSIAN.replace("24", "24,00").replace("7", "7.0").encode(),
    "code block": f"```csv\n{ENGLISH}```\n".encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_whatever_a_spreadsheet_saves_is_the_same_roster(new_table, form):
    Path("roster.csv").write_bytes(SAVED[form])
    table = new_table("tempo", "import roster.csv")
    assert table.session.state == new_table("tempo", TYPED).session.state
    assert table.state["step"] == 1


def test_copies_flags_and_empty_cells(new_table):
    Path("My Rats.CSV").write_text("name,copies,hp,hidden,reserve\nRat,2,,да,FALSE\n", "utf-8")
    table = new_table("plain", 'import "My Rats.CSV"')
    assert table.state["order"] == ["Rat 1", "Rat 2"]
    assert (table["Rat 2"]["hp"], table["Rat 2"]["hidden"], table["Rat 2"]["reserve"]) == (10, True, False)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name,hp\nAnn,5\nBob,lots\n", ["line 3", "hp", "lots"]),
        ("Title\n\nname,hp\nAnn,5\nBob,2.5\n", ["line 5", "hp", "2.5"]),
        ("name;hp\nAnn;1.200\n", ["line 2", "1.200"]),
        ("name,strength\nAnn,101\nBob,1\n", ["line 2", "strength", "101"]),
        ("name,hidden\nAnn,maybe\n", ["line 2", "maybe"]),
        ("name,side\nAnn,partu\n", ["line 2", "Did you mean “party”?"]),
        ("name,hp\nAnn,5\n,5\n", ["line 3", "name is missing"]),
        ("name,hp\nAnn,5,6\n", ["line 2", "column 3"]),
        ("name,strenght\nAnn,5\n", ["strenght", "Did you mean “strength”?"]),
        ('name,notes\nAnn,"tall\nBob,short\n', ["Line 2", "quotes"]),
        ('name,notes\nAnn,"tall\nBob,"short"\n', ["Line 2", "quotes"]),
        ("name,size\nAnn,1\nBob,Small\n", ["line 3", "Small"]),
        ("name,init\nAnn,1\nBob,(2)\n", ["line 3", "negative"]),
        ("name,hp\nAnn,21/20\n", ["line 2", "more than the maximum"]),
        ("name,hp\nAnn,20-Dec\n", ["line 2", "is a date"]),
        ("name,hp,wounds\nAnn,12/20,3\n", ["line 2", "do not agree"]),
        ("name,hp,init\nAnn,5,1\nname,init,hp\nBob,2,6\n", ["line 3", "differs"]),
        pytest.param("name" + ",a" * 200 + "\nAnn\n", ["at most 200 columns"], id="wide"),
        pytest.param("name\n" * 5000 + "Ann\n", ["at most 2000 combatants"], id="long"),
        ("name,hp,хп\nAnn,5,6\n", ["хп", "twice"]),
        ('name,hp\n"Ann,5\nBob,6\n', ["quotes"]),
        ("name,hp\nAnn,5\nBob,6\nTotal,11\n", ["line 4", "totals"]),
        ("имя;хп\nАня;5\nИтого:;5\n", ["line 3", "totals"]),
        ('title;hp;text\n"Rat";"4";"one,"\n', ["“name” column"]),
        ('"Ambush\nname;hp\nRat;4\n', ["Line 1", "quotes"]),
        ("Ann,5\n", ["“name” column"]),
        ("name,hp\n", ["nobody"]),
        ("", ["“name” column"]),
    ],
)
def test_a_mistake_is_named_and_nothing_is_imported(new_table, text, said):
    Path("roster.csv").write_text(text, "utf-8")
    reason = new_table("tempo").refused("import roster.csv")
    assert [words for words in ["roster.csv", *said] if words not in reason] == []


def test_a_row_that_the_rules_refuse_keeps_the_others_out(new_table):
    Path("roster.csv").write_text("name,hp,wounds\nAnn,5,0\nBob,5,6\n")
    assert "Wounds" in new_table("plain").refused("import roster.csv")


@pytest.mark.parametrize(
    ("name", "said"), [("none.csv", "no such file"), ("party.pdf", ".xlsx or .ods"), ("d.csv", "folder")]
)
def test_a_file_that_cannot_be_read_is_refused(new_table, name, said):
    Path("d.csv").mkdir()
    assert said in new_table("plain").refused(f"import {name}")


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "007", "1/2", "TRUE", "a;=1+1"])
def test_an_exported_name_stays_text_in_a_spreadsheet(new_table, name, separator):
    new_table("plain", f'add "{name}"\nexport @all out.csv')
    _, row = csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines(), delimiter=separator)
    assert row[0].removeprefix("'").startswith(name)
    assert row[0][0] in "'a"


def test_an_export_tells_excel_that_it_is_utf_8(new_table):
    new_table("plain", "add Ёж hp=7 init=-2\nexport @all out.csv")
    assert Path("out.csv").read_bytes() == 'name,side,hp,init\r\n"Ёж","foes",7,-2\r\n'.encode("utf-8-sig")


def test_a_russian_export_has_the_semicolons_that_russian_excel_expects(new_table):
    use_language("ru")
    new_table("plain", "add Ёж hp=7\nexport @all out.csv")
    assert Path("out.csv").read_text("utf-8-sig") == 'имя;сторона;хп\n"Ёж";"враги";7\n'


@pytest.mark.parametrize("code", ["en", "ru"])
@pytest.mark.parametrize(
    ("encoding", "named"), [("cp1251", "Windows-1251"), ("cp866", "IBM866"), ("mac-cyrillic", "MacCyrillic")]
)
def test_a_cyrillic_code_page_is_read_and_named(new_table, code, encoding, named):
    use_language(code)
    Path("roster.csv").write_text("Имя;ХП\nКрыса;4\nЯрослав;12\n", encoding)
    table = new_table("plain", "import roster.csv")
    assert table.state["order"] == ["Крыса", "Ярослав"]
    assert named in table.text


def test_western_text_is_read_and_named(new_table):
    Path("roster.csv").write_text("name,hp\nZoë,5\nÉlise,6\n", "cp1252")
    table = new_table("plain", "import roster.csv")
    assert table.state["order"] == ["Zoë", "Élise"]
    assert "Read as Windows-1252." in table.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["Ann", "Аня"])
def test_unicode_needs_no_remark(new_table, encoding, name):
    Path("roster.csv").write_text(f"name,hp\n{name},5\n", encoding)
    assert new_table("plain", "import roster.csv").text == f"Added: {name} 5/5"


def test_a_picture_is_not_text(new_table):
    Path("roster.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    assert "cannot be read as text" in new_table("plain").refused("import roster.csv")
