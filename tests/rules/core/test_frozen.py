"""Our `frozen` classes behave as attrs' own do."""

import pytest
from attrs import evolve, field
from attrs.exceptions import FrozenInstanceError

from rules.frozen import frozen


@frozen
class Die:
    sides: int
    note: str = field(default="", eq=False)


@frozen
class LoadedDie(Die):
    pass


@frozen(eq=False)
class Table:
    seats: int


def test_values_are_equal_by_class_and_compared_fields():
    assert Die(6) == Die(6, "red")
    assert Die(6) not in (Die(8), LoadedDie(6), 6)
    assert len({Die(6), Die(6, "red"), evolve(Die(6), sides=8), LoadedDie(6)}) == 3


def test_without_eq_each_is_equal_only_to_itself():
    table = Table(4)
    assert len({table, table, Table(4)}) == 2


def test_a_value_shows_its_fields_and_cannot_be_changed():
    die = LoadedDie(6, "red")
    assert repr(die) == "LoadedDie(sides=6, note='red')"
    with pytest.raises(FrozenInstanceError):
        die.sides = 8
