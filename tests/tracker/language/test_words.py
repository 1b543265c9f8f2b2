"""Quotes, flags, fields, and the advice that a wrong word gets."""

import pytest


@pytest.fixture
def table(new_table):
    return new_table("tempo", "add Ivan side=party speed=8\nadd Orc speed=12\nskill Ivan tracking 2\nstart")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"Old Tom"', "Old Tom"),
        ('"  Old   Tom "', "Old Tom"),
        ("D'Arcy", "D'Arcy"),
        ("'Tis", "'Tis"),
        ("a\\", "a\\"),
        ('"a b\\"', "a b\\"),
        ('"Tom ""Axe"" Lee"', 'Tom "Axe" Lee'),
        ('"hidden"', "hidden"),
        ('"hp=3"', "hp=3"),
        ("#1", "#1"),
    ],
)
def test_a_name_is_taken_letter_for_letter(new_table, typed, name):
    table = new_table("plain", f"add {typed}")
    assert table.state["order"] == [name]
    assert (table[name]["hidden"], table[name]["hp"]) == (False, 10)


def test_options_come_in_any_order_and_case(new_table):
    table = new_table("plain", "ADD  Rat\tReserve HP=4 X2 hidden Side=PARTY")
    rat = table["Rat 2"]
    assert (rat["hp"], rat["side"], rat["hidden"], rat["reserve"]) == (4, "party", True, True)


def test_a_quoted_word_is_never_a_flag(table):
    assert "hidden" in table.refused('add Rat "hidden"')
    table.play('add "quick" hp=9\nstrike "quick" hit deal=2')
    assert (table["quick"]["hp"], table["Ivan"]["budget"]) == (7, 0)


@pytest.mark.parametrize("text", ['he said "run', "hp=3  force  #1", '"all of it"', "C:\\maps\\it's"])
def test_a_note_is_the_rest_of_the_line(table, text):
    table.play(f"note {text}")
    assert table.text == f"Note: {text}"


def test_a_flags_word_is_a_name_where_the_line_has_no_other(new_table):
    table = new_table(
        "tempo", "add Mob x2 mob\nadd Half\nadd mob Rat x2\ncond Half secret\nweapon Half area 3"
    )
    assert [who["mob"] for who in table.state["combatants"].values()] == ["Mob", "Mob", None, "Rat", "Rat"]
    assert table["Half"]["conditions"] == ["secret"]
    assert table.play("strike m1 with=area by=Half hit")["damage"] == 3
    assert table.refused("strike quick by=Half").startswith("Missing: ")


def test_an_act_keeps_flag_words_inside_its_text(table):
    table.play("act cuts the prisoner free at last cost=3")
    assert "cuts the prisoner free at last" in table.text
    assert table["Ivan"]["budget"] == 5


@pytest.mark.parametrize("key", ["strength", "str", "ST", "сила", "сил", "СЛ"])
def test_a_field_may_be_shortened_while_unique(table, key):
    table.play(f"set Orc {key}=7")
    assert table.session.state.who(2).fields["strength"] == 7


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("set Orc s=3", "strength, speed, size"),
        ("set Orc strenght=3", "Did you mean “strength”?"),
        ("set Orc str=3 сила=4", "given twice"),
        ("set Orc hp=", "empty"),
        ("set Orc hp=many", "whole number, not “many”"),
        ("set Orc hp=2.5", "whole number, not “2.5”"),
        ("set Orc hp=0", "from 1"),
        ("strke Orc", "Did you mean “strike”?"),
        ("удра Orc", "Did you mean “удар”?"),
        ("strike Orc quik", "Did you mean “quick”?"),
        ("strike Orc quick=1", "takes no value"),
        ("strike Orc hit miss", "do not go together"),
        ("strike Orc rol=3", "Did you mean “roll”?"),
        ("strike Orc cost=1.3", "whole number or a half"),
        ("attack Orc", "belongs to Pentad"),
        ("damage Orc", "Usage: damage WHO AMOUNT"),
        ("add Old Tom", "quotes"),
        ('add "Old Tom', "never closed"),
        ('add ""', "empty"),
        ("rule initiative hihg", "Did you mean “high”?"),
        ("rule difficulty hard", "unknown name, “hard”"),
        ("odds odds strike Orc", "makes a step"),
    ],
)
def test_a_refusal_names_the_cause_or_what_would_work(table, line, said):
    assert said in table.refused(line)


@pytest.mark.parametrize(("cost", "left"), [("2.5", 5.5), ("2,5", 5.5), ("½", 7.5), ("3.0", 5)])
def test_a_cost_may_be_a_half(table, cost, left):
    table.play(f"act waits cost={cost}")
    assert table["Ivan"]["budget"] == left


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("skill Ivan mele 3", "melee"),
        ("skill Ivan meleee 3", "melee"),
        ("skill Ivan malee 3", "melee"),
        ("skill Ivan mleee 3", "melee"),
        ("skill Ivan стрелба 3", "стрельба"),
        ("skill Ivan trackng 3", "tracking"),
        ("skill Orc,Ivan trackng 3", "tracking"),
        ("check trackin", "tracking"),
        ("cond Orc covr", "cover"),
        ("cond Orc укрыте", "укрытие"),
        ("add Rat side=partu", "party"),
    ],
)
def test_a_slip_of_one_letter_is_refused(table, line, meant):
    assert f"Did you mean “{meant}”?" in table.refused(line)


def test_quotes_or_a_second_letter_make_it_a_new_word(table):
    table.play('cond Orc "covr"\ncond Orc clever\ncond Orc COVER\nskill Ivan "mele" 3')
    assert table["Orc"]["conditions"] == ["covr", "clever", "cover"]
    table.play("check mele roll=5")
    assert "mele 3" in table.text


def test_a_verb_of_both_other_systems_names_both(new_table):
    assert "belongs to Tempo / Pentad" in new_table("plain").refused("auto")
