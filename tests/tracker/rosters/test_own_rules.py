"""Defined fields, pools and actions in roster files and in the library."""

from pathlib import Path

import openpyxl
import pytest
from attrs import evolve

from tests.books import DUELS, write_book
from tests.support import use_language

HERO = """
add Ann side=party body=3 reflex=-1 resists=fire weak=cold
weapon Ann foil d6 bonus=2
define action flare for=Ann like=stab damage="2d6 + body" spends=actions,mana:2 type=fire uses=3 also=вспышка
cond Ann marked attacked=1 adds=body:-1,guard:2 forbids=move ends=hurt resists=cold
set Ann mana-spent=3
"""


@pytest.fixture
def duels(new_table):
    write_book("duels.txt", DUELS)
    return lambda script="": new_table("plain", f"book duels.txt\n{script}")


def sheet(table, name):
    who = next(who for who in table.session.state.combatants.values() if who.name == name)
    return evolve(who, id=0, joined=0)


@pytest.mark.parametrize("code", ["en", "ru"])
def test_a_sheet_comes_back_whole_from_toml(duels, code):
    use_language(code)
    source = duels(f"{HERO}\nexport Ann ann.toml")
    assert sheet(duels("import ann.toml"), "Ann") == sheet(source, "Ann")
    assert source["Ann"]["pools"]["mana"] == 1


@pytest.mark.parametrize("code", ["en", "ru"])
def test_fields_pools_and_resistances_come_back_from_a_csv(duels, code):
    use_language(code)
    source = duels(
        "add Ann body=3 reflex=-1 resists=fire,cold mana-spent=3\nadd Bob guard=4\nexport Ann,Bob a.csv"
    )
    target = duels("import a.csv")
    assert [sheet(target, name) for name in ("Ann", "Bob")] == [
        sheet(source, name) for name in ("Ann", "Bob")
    ]


def test_an_action_of_its_own_goes_through_the_library(duels, folder):
    folder.library.mkdir(parents=True)
    duels(f"{HERO}\nexport Ann {folder.library / 'ann.toml'}")
    table = duels("add Orc hp=30\nadd Twin from=Ann\nset Twin mana-spent=0\nuncond Twin marked")
    table.play("do вспышка Orc by=Twin roll=12 dmg=7")
    assert table["Orc"]["hp"] == 20


def test_a_sheet_whose_action_needs_a_missing_name_is_refused_with_it(duels, new_table):
    duels('add Ann\ndefine action bash for=Ann damage="d6 + body"\nexport Ann ann.toml')
    assert "Ann: bash: damage: The formula “d6 + body” has an unknown name, “body”" in new_table(
        "plain"
    ).refused("import ann.toml")


def test_a_spreadsheet_in_the_library_has_the_encounters_own_fields(duels, new_table, folder):
    folder.library.mkdir(parents=True)
    (folder.library / "foes.csv").write_text("Имя;Тело;Реакция\nОрк;4;2\n", "utf-8")
    assert new_table("plain", "add Орк from=Орк")["Орк"]["max_hp"] == 10
    orc = duels("add Орк from=Орк")["Орк"]
    assert (orc["max_hp"], orc["fields"]["guard"]) == (18, 9)


@pytest.mark.parametrize(
    "headings",
    [
        "Name,AC,Speed,STR,DEX,CON,INT,WIS,CHA,Attack",
        "Name,Armor Class,Speed,Strength,Dexterity,Constitution,Intelligence,Wisdom,Charisma,Attack",
        "Имя,КД,Скорость,СИЛ,ЛВК,ТЕЛ,ИНТ,МУД,ХАР,Атака",
    ],
)
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_table_of_stat_blocks_fills_the_fields_of_d20(new_table, headings, ending):
    rows = [headings.split(","), ["Orc", "13 (hide)", "40 ft.", "16 (+3)", 12, 15, 7, 11, 9, "+5"]]
    if ending == "csv":
        Path("foes.csv").write_text("\n".join(",".join(map(str, row)) for row in rows), "utf-8")
    else:
        pytest.importorskip("python_calamine", exc_type=ImportError)
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        workbook.save("foes.xlsx")
    orc = sheet(new_table("d20", f"import foes.{ending}"), "Orc")
    scores = [orc.fields[name] for name in ("ac", "speed", "str", "dex", "con", "int", "wis", "cha")]
    assert scores == [13, 40, 16, 12, 15, 7, 11, 9]
    assert orc.about == f"{rows[0][1]} 13 (hide)\n{rows[0][-1]} +5"


def test_a_table_with_wisdom_is_no_other_games_where_that_is_a_field(new_table):
    Path("foes.csv").write_text("Name,STR,DEX,WIS\nOrc,6,4,2\n")
    assert sheet(new_table("tempo", "import foes.csv"), "Orc").fields["strength"] != 6
    fields = sheet(new_table("tempo", "define field wisdom 0\nimport foes.csv"), "Orc").fields
    assert (fields["strength"], fields["wisdom"]) == (6, 2)
