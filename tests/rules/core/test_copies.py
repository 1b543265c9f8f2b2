"""The numbers of copies."""

import pytest


@pytest.mark.parametrize(
    ("script", "names"),
    [
        ("add Rat x3", ["Rat 1", "Rat 2", "Rat 3"]),
        ("add Rat; add Rat; add Rat", ["Rat", "Rat 2", "Rat 3"]),
        ("add Rat; add RAT", ["Rat", "RAT 2"]),
        ("add Ёж; add Еж", ["Ёж", "Еж 2"]),
        ("add Rat; add Rat x2", ["Rat", "Rat 2", "Rat 3"]),
        ("add Rat x2; add Rat", ["Rat 1", "Rat 2", "Rat 3"]),
        ("add Rat x2; remove r2; add Rat", ["Rat 1", "Rat 3"]),
        ("add Rat x2; remove @all; add Rat x2", ["Rat 3", "Rat 4"]),
        ("add Rat x2; rename r2 Boss; add Rat", ["Rat 1", "Boss", "Rat 3"]),
        ('add Boss; rename Boss "Rat 7"; add Rat', ["Rat 7", "Rat 8"]),
        ('add Rat x2; remove r1; add "Rat 1"', ["Rat 2", "Rat 3"]),
        ("add Rat x2; start; remove r2; end; start; add Rat", ["Rat 1", "Rat 3"]),
        ("add Rat x2; undo; add Rat x2", ["Rat 1", "Rat 2"]),
        ('add "Rat King" x2; add Rat', ["Rat King 1", "Rat King 2", "Rat"]),
        ('add Rat; add "Rat 0"; add "Rat 0"', ["Rat", "Rat 0", "Rat 2"]),
        ('add "R 999999999"; add R; add R', ["R 999999999", "R 1000000000", "R 1000000001"]),
    ],
)
def test_copies_are_numbered_and_no_number_is_used_twice(new_table, script, names):
    assert new_table("plain", script.replace(";", "\n")).state["order"] == names


def test_copies_share_a_sheet_and_nothing_else(new_table):
    table = new_table("plain", "add Rat x3 hp=6 wounds=1 init=d20 roll=4,19,11\ndamage r2 2")
    assert table.state["order"] == ["Rat 2", "Rat 3", "Rat 1"]
    assert [table[f"Rat {number}"]["hp"] for number in (1, 2, 3)] == [5, 3, 5]


def test_a_name_that_is_taken_cannot_be_given(new_table):
    table = new_table("plain", "add Ada\nadd Bran\nrename Ada ADA")
    assert "taken" in table.refused("rename Bran ada")
    assert table.state["order"] == ["ADA", "Bran"]


def test_a_copys_number_is_matched_whole(new_table):
    table = new_table("plain", 'add Imp x10\nremove "Imp 1"')
    for name in ('"Imp 1"', "i1"):
        assert table.refused(f"damage {name} 3")
