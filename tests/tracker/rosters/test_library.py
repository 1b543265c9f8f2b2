import pytest

from tests.support import language, use_language
from tracker.i18n import language_named
from tracker.storage import library
from tracker.storage.library import Library

BEASTS = """
rules = "tempo"

[[combatant]]
name = "Quagga"
hp = 17
weapon = "hoof d1+4"
ru = { name = "Квагга", weapon = "копыто d1+4" }

[[combatant]]
name = "Quail"
hp = 2
side = "birds"
"""


@pytest.fixture
def shelf(folder, tmp_path, monkeypatch):
    """The game master's library, beside a shipped one that is the test's own."""
    (tmp_path / "tempo.toml").write_text('name = "Big Quoll"\nhp = 5')
    monkeypatch.setattr(library, "SHIPPED", tmp_path)
    (folder.library / "wild").mkdir(parents=True)
    (folder.library / "wild" / "beasts.toml").write_text(BEASTS, "utf-8")
    return folder.library


@pytest.fixture
def table(new_table, shelf):
    return new_table("tempo")


@pytest.mark.parametrize("entry", ["Quagga", "quag", "квагга"])
def test_from_brings_the_whole_sheet_in_one_step(table, entry):
    table.play(f"add Zeb x2 from={entry}")
    assert (table.state["step"], table["Zeb 2"]["hp"]) == (1, 17)
    table.play("strike z1 by=z2 hit")
    assert "hoof" in table.text


def test_what_is_typed_wins(table):
    table.play("add Pip from=quail hp=9\nadd Pop from=quail side=party")
    assert [(table[name]["hp"], table[name]["side"]) for name in ("Pip", "Pop")] == [
        (9, "birds"),
        (2, "party"),
    ]


def test_the_library_is_used_only_with_from(table):
    table.play("add Quail")
    assert table["Quail"]["side"] == "foes"


def test_an_unclear_entry_is_refused_with_the_candidates(table):
    assert "Quagga, Quail" in table.refused("add Zeb from=qua")
    assert "Did you mean “Quagga”?" in table.refused("add Zeb from=Qagga")


def test_an_own_entry_replaces_a_shipped_one_and_is_read_again_when_edited(table, shelf):
    table.play("add A from=big")
    for name, hp in (("B", 8), ("C", 30)):
        (shelf / "mine.toml").write_text(f'name = "big quoll"\nhp = {hp}')
        table.play(f"add {name} from=big")
    assert [table[name]["hp"] for name in "ABC"] == [5, 8, 30]


def test_another_systems_entries_are_not_offered(table, shelf):
    (shelf / "other.toml").write_text('rules = "pentad"\nname = "Yak"')
    assert "no “Yak”" in table.refused("add Yak from=Yak")


def test_a_broken_file_is_named_and_spoils_no_other(table, shelf):
    (shelf / "broken.toml").write_text('name = "Yak"\nhp =')
    assert "broken.toml: line 2" in table.refused("add Yak from=Yak")
    table.play("add Pip from=quail")


def test_an_export_into_the_folder_is_an_entry(table, shelf):
    table.play(f'add Hero side=party hp=31\nexport Hero "{shelf / "hero.toml"}"\nadd Twin from=hero')
    assert (table["Twin"]["hp"], table["Twin"]["side"]) == (31, "party")


def test_a_search_puts_starts_first_in_the_readers_language(table, shelf):
    def found(typed):
        return [one.names[0] for one in Library(table.session.state, shelf, language()).search(typed)]

    assert found("QU") == ["Quagga", "Quail", "Big Quoll"]
    assert found("i") == ["Quail", "Big Quoll"]
    use_language("ru")
    assert found("quag") == ["Квагга"]
    table.play("add Зебра x2 from=ква\nstrike з1 by=з2 hit")
    assert "копыто" in table.text


def test_a_spreadsheet_in_the_folder_is_a_bestiary(table, shelf):
    monsters = "".join(f"Beast {number},{number},1/4\n" for number in range(1, 601))
    (shelf / "bestiary.csv").write_text(f"Name,Hit Points,CR\nUNDEAD,,\n{monsters}")
    for litter in ("._bestiary.csv", "~$open.xlsx", "readme.txt"):
        (shelf / litter).write_bytes(b"\0")
    table.play('add Zeb x2 from="beast 417"')
    assert (table["Zeb 2"]["hp"], table["Zeb 2"]["about"]) == (417, "CR 1/4")
    found = Library(table.session.state, shelf, language_named("en"))
    assert (len(found.search("beast")), found.search("undead"), found.problems) == (600, [], [])


def test_a_faulty_spreadsheet_is_named_and_spoils_no_other(table, shelf):
    (shelf / "bad.csv").write_text("kind,hp\nYak,5")
    assert "bad.csv: No header" in table.refused("add Yak from=Yak")
    table.play("add Pip from=quail")


def test_a_bad_row_costs_a_bestiary_only_that_row(table, shelf):
    (shelf / "herd.csv").write_text("name,hp\nGnu,0\nYak,5\nElk,7 in winter\nOx,lots\nOx,8")
    (shelf / "more.toml").write_text('combatant = [{hp = 1}, {name = "Zebu", hp = 6}]')
    table.play("add A from=yak\nadd B from=ox\nadd C from=zebu")
    assert [table[name]["hp"] for name in "ABC"] == [5, 8, 6]
    reason = table.refused("add D from=unicorn")
    assert "Left out for a mistake: Gnu, Elk, Ox. herd.csv: line 2, column hp" in reason
    assert "more.toml: Combatant 1 has no name." in reason


@pytest.mark.parametrize("name", ["Yak", "Big Quoll"])
def test_no_other_creature_is_taken_for_a_bad_row(table, shelf, name):
    (shelf / "herd.csv").write_text(f"name,hp\nYak calf,2\n{name},0")
    assert "herd.csv: line 3, column hp" in table.refused(f'add A from="{name}"')
