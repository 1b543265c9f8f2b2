import pytest

CAST = """
add Goblin x3 hp=10
add Gorm side=party hp=10
add Ann side=party hp=10
add Anna side=party hp=10
add Ёжик side=звери hp=10
add "Old Tom" hp=10
"""
GOBLINS = ["Goblin 1", "Goblin 2", "Goblin 3"]


@pytest.fixture
def table(new_table):
    return new_table("plain", CAST)


def hurt(table):
    return {name: 10 - who["hp"] for name, who in table.state["combatants"].items() if who["hp"] < 10}


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("gorm", ["Gorm"]),
        ("GORM", ["Gorm"]),
        ("gor", ["Gorm"]),
        ("ежик", ["Ёжик"]),
        ("Ё", ["Ёжик"]),
        ("е\u0308жик", ["Ёжик"]),
        ("ann", ["Ann"]),
        ("g2", ["Goblin 2"]),
        ("GOB2", ["Goblin 2"]),
        ('"goblin 2"', ["Goblin 2"]),
        ("Goblin 2", ["Goblin 2"]),
        ("old tom", ["Old Tom"]),
        ("g1,g3", ["Goblin 1", "Goblin 3"]),
        ('g1,"Old Tom"', ["Goblin 1", "Old Tom"]),
        ("g1,g1,gob*", GOBLINS),
        ("gob*", GOBLINS),
        ("an*", ["Ann", "Anna"]),
        ("@party", ["Gorm", "Ann", "Anna"]),
        ("@Партия", ["Gorm", "Ann", "Anna"]),
        ("@враги", [*GOBLINS, "Old Tom"]),
        ("@звери,g2", ["Ёжик", "Goblin 2"]),
        ("@all", [*GOBLINS, "Gorm", "Ann", "Anna", "Ёжик", "Old Tom"]),
        ("@все", [*GOBLINS, "Gorm", "Ann", "Anna", "Ёжик", "Old Tom"]),
    ],
)
def test_who_reaches_each_of_these_once(table, who, names):
    table.play(f"damage {who} 3")
    assert hurt(table) == dict.fromkeys(names, 3)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("damage an 1", ["Ann", "Anna"]),
        ("damage goblin 1", GOBLINS),
        ("damage g* 1", ["spans sides", *GOBLINS, "Gorm"]),
        ("damage Grom 1", ["Did you mean “Gorm”?"]),
        ("damage g4 1", ["g4"]),
        ("damage g1,zz 1", ["zz"]),
        ("damage @pirates 1", ["pirates", "foes", "party", "звери"]),
        ("rename gob* Bob", ["one combatant", *GOBLINS]),
    ],
)
def test_an_unclear_name_is_refused_with_the_candidates(table, line, named):
    reason = table.refused(line)
    assert [word for word in named if word not in reason] == []


def test_an_abbreviation_takes_the_whole_number(new_table):
    table = new_table("plain", "add Goblin x21\ndamage g1 1\ndamage g21 2")
    assert hurt(table) == {"Goblin 1": 1, "Goblin 21": 2}


def test_an_abbreviation_that_fits_two_is_refused(table):
    table.play("add Ghoul x2")
    assert "Goblin 2, Ghoul 2" in table.refused("damage g2 1")


def test_a_last_number_is_the_amount_and_not_part_of_the_name(new_table):
    table = new_table("plain", "add Orc\nadd Orc\ndamage Orc 2\ndamage Orc 2 5")
    assert hurt(table) == {"Orc": 2, "Orc 2": 5}


@pytest.mark.parametrize("name", ["a,b", "a*", "@party", "a2"])
def test_an_exact_name_wins_over_its_other_readings(new_table, name):
    table = new_table("plain", f'add a x2\nadd b side=party\nadd "{name}"\ndamage {name} 1')
    assert hurt(table) == {name: 1}
