"""Spreadsheets as people keep them, under their own headings."""

from pathlib import Path

import pytest

from rules.registry import SYSTEM_IDS
from tracker.i18n import language_named
from tracker.storage.rosters import read_roster

SECTIONS = "name,hp,side\nHEROES,,\nIvan,12,party\nNAME,HP,Side\nRat,4,\nBat,2,\n"


@pytest.fixture
def imported(new_table):
    def table_of(text, rules="plain", options=""):
        Path("roster.csv").write_text(text, "utf-8")
        return new_table(rules, f"import roster.csv {options}")

    return table_of


@pytest.mark.parametrize(
    ("rules", "text", "typed"),
    [
        ("plain", "Character,Initiative,Hit Points,Count\nRat,3,4,2", "Rat x2 init=3 hp=4"),
        ("plain", "Персонаж;Здоровье;Кол-во;Сторона\nЁж;12/20;;ИП", "Ёж hp=20 wounds=8 side=party"),
        ("plain", "Monster Name,Health,Side\nRat,0 / 4,Enemy.", "Rat hp=4 wounds=4"),
        ("plain", "Players,Health\nAnn,44", "Ann hp=44 side=party"),
        ("plain", "PLAYERS,,\nName,HP,Side\nAnn,—,Players", "Ann side=party"),
        ("plain", "Name,HP,Max HP\nAnn,3,9", "Ann hp=9 wounds=6"),
        ("plain", "Name,HP,Current HP\nAnn,9,3", "Ann hp=9 wounds=6"),
        ("plain", "Name,HP\nOrc,15 (2d8 + 6)", 'Orc hp=15 about="HP 15 (2d8 + 6)"'),
        ("plain", "Player Name,Character Name\nSam,Ann", 'Ann about="Player Name Sam"'),
        ("plain", ",Name,Notes\n7,Ann,", 'Ann about="7"'),
        ("tempo", "Name,STR,ЛВ,SP\nAnn,3,2,40", 'Ann strength=3 dexterity=2 about="SP 40"'),
        ("tempo", "Name,Size\nAnn,Small", 'Ann about="Size Small"'),
        ("tempo", "Name,Strength,Strenght\nAnn,1,2", 'Ann strength=1 about="Strenght 2"'),
        ("pentad", "Name,AC\nAnn,15", 'Ann about="AC 15"'),
        ("pentad", "Player,Character\nAnn,12", "Ann character=12 side=party"),
        ("pentad", "Player,Character\nSam,Ann", 'Ann about="Player Sam"'),
    ],
)
def test_a_row_means_what_its_keeper_meant(imported, new_table, rules, text, typed):
    assert imported(text, rules).session.state == new_table(rules, f"add {typed}").session.state


def test_other_columns_go_to_the_notes_and_the_reply_names_them(imported):
    table = imported("id,Name,Size,AC,Unused,Notes\n7,Ann,Small,15,,Shy\n8,Bob,Huge,,,", "tempo")
    assert [table[name]["about"] for name in ("Ann", "Bob")] == [
        "id 7\nSize Small\nAC 15\nShy",
        "id 8\nSize Huge",
    ]
    assert table.text.splitlines()[1:] == [
        "To the notes: id, AC, Notes.",
        "To the notes, since no cell is a value of that field: Size.",
    ]


@pytest.mark.parametrize("rules", [one for one in SYSTEM_IDS if one != "d20"])
def test_the_ability_scores_of_dnd_are_not_taken_for_ours(imported, new_table, rules):
    table = imported("name,hp,str,dex,con,int,wis,cha\nOrc,15,16,12,16,7,11,10", rules)
    assert table.session.state.who(1).fields == new_table(rules, "add Orc hp=15").session.state.who(1).fields
    assert table["Orc"]["about"] == "str 16\ndex 12\ncon 16\nint 7\nwis 11\ncha 10"


def test_two_spellings_of_a_side_are_one_side(imported):
    assert imported("name,side\nAnn,Bandits\nBob,bandits")["Bob"]["side"] == "Bandits"


@pytest.mark.parametrize(
    ("options", "sides"),
    [
        ("bare=skip", {"Ivan": "party", "Rat": "foes", "Bat": "foes"}),
        ("bare=add side=vermin", {"HEROES": "vermin", "Ivan": "party", "Rat": "vermin", "Bat": "vermin"}),
        ("only=bat,iv", {"Ivan": "party", "Bat": "foes"}),
    ],
)
def test_options_choose_the_rows_and_their_side(imported, options, sides):
    found = imported(SECTIONS, options=options).state["combatants"]
    assert {name: who["side"] for name, who in found.items()} == sides


def test_a_row_with_only_a_name_is_ambiguous_only_among_fuller_ones(imported):
    table = imported("name,hp\nAnn,\nBob,")
    Path("roster.csv").write_text(SECTIONS)
    assert "footer: HEROES. Say bare=skip" in table.refused("import roster.csv")
    assert "Did you mean “Ivan”?" in table.refused("import roster.csv only=Ivon")
    assert table.state["order"] == ["Ann", "Bob"]


def test_a_preview_can_tell_how_each_column_and_row_was_read(new_table):
    Path("roster.csv").write_text("Character,Health,AC\nHEROES\nIvan,12,15")
    roster = read_roster(new_table("plain").session.state, Path("roster.csv"), language_named("en"))
    assert [one.param and one.param.id for one in roster.columns] == ["name", "hp", None]
    assert [(row.line, row.name, row.bare) for row in roster.rows] == [
        (2, "HEROES", True),
        (3, "Ivan", False),
    ]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Mob", ["Orc", "Rat"]),
        ("Mob", ["1", "2"]),
        ("AT", ["+5", "12"]),
        ("На", ["2", "3"]),
        ("Out", ["s", "d"]),
        ("Temp", ["36", "hot"]),
        ("hpDice", ["2d6", "d4"]),
        ("Arrived", ["yes", "no"]),
        ("Strait", ["3", "4"]),
    ],
)
def test_a_column_that_only_looks_like_an_option_goes_to_the_notes(imported, new_table, heading, cells):
    table = imported(f"Name,{heading}\nGrok,{cells[0]}\nNib,{cells[1]}\n", "pentad")
    typed = f'add Grok about="{heading} {cells[0]}"\nadd Nib about="{heading} {cells[1]}"'
    assert table.state["combatants"] == new_table("pentad", typed).state["combatants"]


def test_unmistakable_cells_are_options(imported, new_table):
    table = imported("Name;At;Mob;Out;Temp HP;Qty\nGrok;3,4;x;fled;2;2\nNib;-;;;;\n")
    typed = "add Grok x2 at=3,4 mob out=fled temp=2\nadd Nib"
    assert table.state["combatants"] == new_table("plain", typed).state["combatants"]


def test_mobs_can_be_the_names(imported):
    assert imported("Mob,HP\nOrc,5\n")["Orc"]["hp"] == 5


@pytest.mark.parametrize(
    ("side", "words"),
    [
        ("party", "PC Heroes Игрок"),
        ("allies", "Ally Friendly ALLIED Союзник Союзница Дружественный Друзья"),
        ("foes", "Hostile Monster Monsters Враждебная Монстр Чудовища"),
        ("neutral", "Neutral Neutrals Нейтральная Нейтрал"),
    ],
)
def test_sides_are_read_as_people_name_them(imported, side, words):
    table = imported("name,side\n" + "".join(f"Mr {word},{word}\n" for word in words.split()))
    Path("roster.toml").write_text(f'name = "Ann"\nside = "{words.split()[1]}"', "utf-8")
    table.play("import roster.toml")
    assert {who["side"] for who in table.state["combatants"].values()} == {side}


@pytest.mark.parametrize("ending", ["csv", "toml"])
def test_a_side_of_ones_own_that_is_called_monsters_stays_so(new_table, ending):
    table = new_table("plain", f"add Orc side=Monsters\nexport Orc out.{ending}")
    assert new_table("plain", f"import out.{ending}")["Orc"]["side"] == "Monsters"
    Path("more.csv").write_text("name,side\nRat,monsters")
    table.play("import more.csv")
    assert table["Rat"]["side"] == "Monsters"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("all.csv", "name,hp\nOrc chief,9\nOrc,0\n,4\nBat,3 or so\nRat,2"),
        ("all.toml", 'combatant = [{name="Orc chief"}, {name="Orc", hp=0}, {hp=4}, {name="Rat", hp=2}]'),
    ],
)
def test_only_judges_only_its_rows(new_table, name, text):
    Path(name).write_text(text)
    table = new_table("plain", f"import {name} only=rat")
    assert (table.state["order"], table["Rat"]["hp"]) == (["Rat"], 2)
    assert table.refused(f"import {name} only=orc").startswith(f"{name}: ")
    assert table.refused(f"import {name} only=orc") == table.refused(f"import {name}")


def test_no_row_is_read_under_the_header_of_another_table(new_table):
    Path("all.csv").write_text("name,hp,init\nAnn,5,1\nname,init,hp\nBob,2,6\n")
    assert "differs" in new_table("plain").refused("import all.csv only=Bob")
