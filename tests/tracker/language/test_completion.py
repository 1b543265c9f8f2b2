import pytest

from tests.support import language, use_language
from tracker.language.completion import complete

CAST = """
add Ivan side=party speed=5
add Goblin x2
add "Old Tom"
weapon Ivan axe d8
weapon Old "long bow" d6
cond g1 stunned
start
"""


@pytest.fixture
def offered(new_table):
    state = new_table("tempo", CAST).session.state
    return lambda line: [one.applied_to(line) for one in complete(state, line, language())]


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("stri", ["strike "]),
        ("STRI", ["strike "]),
        ("strike i", ["strike Ivan "]),
        ("strike g", ['strike "Goblin 1" ', 'strike "Goblin 2" ']),
        ("strike g2", ['strike "Goblin 2" ']),
        ('strike "old t', ['strike "Old Tom" ']),
        ("strike g1 q", ["strike g1 quick "]),
        ("strike g1 quick q", []),
        ("strike g1 wit", ["strike g1 with="]),
        ("strike g1 with=a", ["strike g1 with=axe "]),
        ("strike g1 by=old with=l", ['strike g1 by=old with="long bow" ']),
        ("damage g1,i", ["damage g1,Ivan "]),
        ("damage @p", ["damage @party "]),
        ("uncond g1 s", ["uncond g1 stunned "]),
        ("rule initiative ", ["rule initiative low ", "rule initiative high "]),
        ("undo t", ["undo turn "]),
        ("odds strike i", ["odds strike Ivan "]),
        ("amend 3 dam", ["amend 3 damage "]),
        ("odds undo", []),
        ("define field guard 7 + dex", ["define field guard 7 + dexterity "]),
        ("define action x cost=1+spe", ["define action x cost=1+speed "]),
        ('define action x damage="d6 + targ', ['define action x damage="d6 + target.']),
        ("define action x if=target.skill.grap", ["define action x if=target.skill.grapple "]),
        ("define action x flags=sneak damage=sne", ["define action x flags=sneak damage=sneak "]),
        ("define action x damage=2d", []),
        ("define field x targ", []),
        ("rule health 10 + телос", ["rule health 10 + телосложение "]),
        ("nonsense ", []),
        ("note to sel", []),
        ("доб", ["добавить ", "добыча "]),
        ("нач", ["начать "]),
        ("дал", ["дальше "]),
        ("уро", ["урон "]),
        ("леч", ["лечить "]),
        ("удар", ["удар "]),
        ("нав", ["навык "]),
        ("отм", ["отмена "]),
        ("задать Ivan хп", ["задать Ivan хп="]),
        ("задать Ivan сил", ["задать Ivan сила=", "задать Ivan силой "]),
        ("задать Ivan СЛ", ["задать Ivan сл="]),
        ("задать Ivan ТЛ", ["задать Ivan тл="]),
        ("задать Ivan ЛВ", ["задать Ivan лв="]),
    ],
)
def test_a_half_typed_line_is_completed(offered, line, lines):
    assert offered(line) == lines


def test_the_readers_language_is_offered_first(offered):
    assert {"add ", "undo "} <= set(offered(""))
    use_language("ru")
    assert {"добавить ", "отмена "} <= set(offered(""))
    assert "add " not in offered("")
    assert {"задать Ivan хп=", "задать Ivan сила="} <= set(offered("задать Ivan "))
    assert offered("stri") == ["strike "]


@pytest.mark.parametrize("verb", ["odds ", "amend 1 "])
def test_nesting_is_not_followed(offered, verb):
    assert offered(verb * 1200) == []
