import re
from collections import Counter

import pytest

from rules.core.commands.loot import Shares
from rules.core.commands.party import ALSO
from rules.core.model.combatant import SIDES
from rules.core.protocol.system import system_of
from rules.core.syntax import combatants, formulas, numbers, places
from rules.core.syntax import words as kinds
from rules.core.syntax.names import ALL
from rules.core.syntax.tokens import quote_if_needed
from rules.pentad.layers import Layers
from rules.registry import SYSTEM_IDS, load_system
from rules.text import fold
from tracker.language.grammar import signatures
from tracker.language.parser import bind_line, read_command

TEMPO = """
add Иван side=party hp=20 | добавить Иван сторона=партия хп=20
set Иван strength=4 constitution=3 dexterity=2 | задать Иван СЛ=4 ТЛ=3 ЛВ=2
add Гоблин x3 strength=1 speed=20 hp=9 | добавить Гоблин х3 сила=1 скорость=20 хп=9
add Волк x2 hidden reserve | добавить Волк Х2 скрыт резерв
weapon Иван топор 2d4 heavy | оружие Иван топор 2к4 тяжелое
skill Иван melee 3 | навык Иван рукопашный 3
cond г3 cover 2 until=start | состояние г3 укрытие 2 до=начала
start | начать
strike г1 quick roll=9 dmg=3 with=топор | удар г1 быстрый бросок=9 урон=3 чем=топор
damage @foes d6 dmg=2 | урон @враги д6 урон=2
heal г2 1 | лечить г2 1
next | дальше
next | дальше
undo turn | отмена ход
"""
PENTAD = """
add Волк agility=15 hp=30 | добавить Волк проворность=15 хп=30
add Маг side=party will=3 | добавить Маг сторона=партия воля=3
skill Волк dodge 3 | навык Волк уклонение 3
skill Маг magic 4 | навык Маг магия 4
armour Волк шкура bone:3/1 | доспех Волк шкура кость:3/1
rule explode on | правило взрыв да
cast missile Волк by=Маг | колдовать снаряд Волк от=Маг
damage Волк 6 type=weapon | урон Волк 6 тип=оружие
sleep 8 care | сон 8 уход
"""


@pytest.mark.parametrize(("rules", "script"), [("tempo", TEMPO), ("pentad", PENTAD)], ids=["tempo", "pentad"])
def test_a_fight_typed_in_russian_is_the_same_fight(new_table, rules, script):
    english, russian = new_table(rules), new_table(rules)
    for line in script.strip().splitlines():
        one, other = line.split(" | ")
        assert russian.play(other) == english.play(one)
        assert russian.session.state == english.session.state


def tables_of_words(system):
    """Each set of words among which the parser has to choose."""
    rows = signatures(system).values()
    params = [param for row in rows for param in row.params]
    params += [rule.param for rule in system.house_rules.values()]
    yield [row.word for row in rows]
    yield [*SIDES, ALL]
    yield from ([param.word for param in row.params] for row in rows)
    yield from (choices(param) for param in params)


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_every_word_has_an_english_id_and_a_russian_spelling(rules):
    for words in tables_of_words(load_system(rules)):
        for word in words:
            assert re.fullmatch("[a-z_ -]+", word.id), word
            assert re.fullmatch("[а-яё_ -]+", word.russian), word


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_no_two_words_of_one_table_share_a_spelling(rules):
    for words in tables_of_words(load_system(rules)):
        uses = Counter(spelling for word in words for spelling in set(map(fold, word.spellings)))
        assert [spelling for spelling, count in uses.items() if count > 1] == []


SAMPLES = {
    Layers: "bone",
    combatants.Naming | combatants.HangsOn | Shares: "Ann",
    combatants.Totals: "Ann:7",
    formulas.NamedFormulas: "kit:1",
    numbers.DiceText: "d6",
    numbers.Faces: "1",
    places.Place: "1",
    kinds.InnerCommands: "act kit",
    kinds.Listed | kinds.Name: "kit",
}


def choices(param):
    return getattr(param, "choices", ())


def sample(param):
    if param is ALSO:
        return "Ann:Ford"
    if choices(param):
        return param.choices[0].id
    return next((text for kind, text in SAMPLES.items() if isinstance(param, kind)), "1")


def parse(state, line):
    """Read a line whether or not its options would do anything in this state."""
    return read_command(state, *bind_line(state, line), comes_later=True)


def line_with(row, verb, param=None, key=None, value=None):
    """The shortest line of this verb that has `param` in it."""
    words = [verb]
    for one in row.params:
        if one is param and isinstance(one, kinds.Flag):
            words.append(key)
        elif isinstance(one, kinds.Flag) and param and one in param.needs[:1]:
            words.append(one.id)
        elif one is param or one.required or (param and one.id in [need.id for need in param.needs[:1]]):
            typed = value if one is param and value else sample(one)
            words.append(typed if one.positional else f"{key if one is param else one.id}={typed}")
    return " ".join(words)


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_every_spelling_reads_as_its_english_id(new_table, rules):
    script = {
        "plain": "cond Ann kit\nweapon Ann kit d6 uses=1",
        "d20": "cond Ann kit\nweapon Ann kit d6 uses=1",
        "tempo": "cond Ann kit\nweapon Ann kit d6 uses=1",
        "pentad": "armour Ann kit bone\nweapon Ann kit 1 uses=1\ncond Ann kit\n"
        "brew kit by=Ann potency=1 property=1 component=1 hit",
    }
    state = new_table(
        rules, f"add Fox out=dead\nitem Fox pelt\nadd Ann\nitem Ann kit\n{script[rules]}\nstart"
    ).session.state
    for verb, row in signatures(system_of(state)).items():
        if verb == "rule":
            continue
        for spelling in row.word.spellings:
            assert parse(state, line_with(row, spelling.upper())).verb == verb
        for param in row.params:
            # A defined name may have spaces too, as the heading of a column does.
            for key in (one for one in param.word.spellings if " " not in one):
                command = parse(state, line_with(row, verb, param, key))
                assert param.id in command.args or command.parts
            for word in choices(param):
                read = {
                    parse(state, line_with(row, verb, param, param.id, quote_if_needed(one))).args[param.id]
                    for one in word.spellings
                }
                assert read in ({word.id}, {(word.id,)}, {((word.id,),)})


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_every_house_rule_is_set_in_russian(new_table, rules):
    table = new_table(rules)
    for name, rule in load_system(rules).house_rules.items():
        for word in choices(rule.param):
            for spelling in word.spellings:
                table.play(f"правило {rule.param.word.russian} {spelling}")
                assert table.state["house_rules"][name] == word.id
