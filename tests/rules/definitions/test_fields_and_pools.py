"""Defined fields, pools and conditions, and the house rules that are formulas."""

import pytest

DUELS = """
    define field body 1
    define field reflex 0 also=реакция
    define field guard 7 + reflex
    define pool actions 2
    define pool move 30
    rule health 10 + 2 * body
    add Ann side=party body=3 реакция=2 init=5
    add Thug
"""


def test_a_field_follows_its_formula_until_a_value_is_typed(new_table):
    table = new_table("plain", DUELS + "set Ann reflex=-1")
    assert table["Ann"]["fields"] == {"body": 3, "reflex": -1, "guard": 6}
    table.play("set Ann guard=15 reflex=4")
    assert table["Ann"]["fields"]["guard"] == 15
    table.play('set Ann guard=""')
    assert table["Ann"]["fields"]["guard"] == 11


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("7 / 2 * 2", 7),
        ("ceil(body / 2) + floor(0.9)", 2),
        ("1,5 * 2", 3),
        ("max(1,5) - min(body, 2, 9)", 3),
        ("if(body >= 3 and not party == 0, 10, 20)", 10),
        ("если(body > 3 или хп < 16; 10; 20)", 20),
        ("hp + max_hp + round + actions", 34),
        ("has.on_fire + item.gold", 1 + 7),
    ],
)
def test_formulas_come_to_what_is_worked_out_by_hand(new_table, formula, value):
    table = new_table("plain", DUELS + f'cond Ann "on fire"\nitem Ann gold x7\ndefine field x "{formula}"')
    assert table["Ann"]["fields"]["x"] == value


def test_the_maximum_follows_the_rule_of_health_and_keeps_the_wounds(new_table):
    table = new_table("plain", DUELS + "add Ox hp=50\ndamage Ann 6\nrule health 20 + body")
    assert [(table[name]["hp"], table[name]["max_hp"]) for name in ("Ann", "Thug", "Ox")] == [
        (17, 23),
        (21, 21),
        (50, 50),
    ]
    table.play("rule health 2")
    assert table["Ann"]["hp"] == 1


def test_a_formula_that_fails_is_0_and_a_problem_on_the_sheet(new_table):
    table = new_table("plain", DUELS + "define field share 6 / reflex\nstart")
    assert (table["Ann"]["fields"]["share"], table["Ann"]["problems"]) == (3, [])
    assert (table["Thug"]["fields"]["share"], table["Thug"]["problems"]) == (
        0,
        ["share: A formula divides by zero."],
    )


def test_initiative_follows_its_rule_where_none_is_typed(new_table):
    table = new_table("plain", DUELS + "add Cat reflex=3\nrule init 2d6 + reflex\nstart roll=4,3")
    assert table.state["order"] == ["Cat", "Ann", "Thug"]


@pytest.mark.parametrize(
    ("period", "too_soon", "in_time"),
    [
        ("turn", "next", "next"),
        ("round", "", "next\nnext"),
        ("fight", "next\nnext", "end"),
        ("camp", "end", "camp"),
    ],
)
def test_a_pool_is_full_again_at_its_time(new_table, period, too_soon, in_time):
    table = new_table("plain", DUELS + f"define pool mana 3 refill={period}\ndefine action zap spends=mana:2")
    table.play("start\nzap Thug")
    assert "only 1 of “mana”" in table.refused("zap Thug")
    table.play(too_soon)
    assert table["Ann"]["pools"]["mana"] == 1
    table.play(in_time)
    assert table["Ann"]["pools"]["mana"] == 3


def test_outside_a_fight_only_a_pool_that_waits_for_camp_is_spent(new_table):
    table = new_table(
        "plain", DUELS + "define pool slots 2 refill=camp\ndefine action pray self spends=actions,slots"
    )
    table.play("pray by=Ann")
    assert table["Ann"]["pools"] == {"actions": 2, "move": 30, "slots": 1}


def test_the_pool_called_move_is_spent_by_moving_in_the_rules_unit(new_table):
    table = new_table("plain", DUELS + "rule unit m\nplace Ann 0\nplace Thug 12\nstart\nmove to=Thug")
    assert (table.text, table["Ann"]["at"], table["Ann"]["movement"]) == ("Ann moves 11 m", [11, 0], 19)
    assert "only 19 m more" in table.refused("move 20 to=-50")


def test_what_a_condition_adds_changes_all_that_follows_but_health_and_a_given_budget(new_table):
    table = new_table(
        "plain", DUELS + "define pool actions reflex\nstart\ncond Ann hasted adds=reflex:2,body:5"
    )
    assert (table["Ann"]["fields"]["guard"], table["Ann"]["max_hp"], table["Ann"]["pools"]["actions"]) == (
        11,
        16,
        2,
    )
    table.play("next\nnext")
    assert table["Ann"]["pools"]["actions"] == 4


def test_a_defined_condition_has_its_options_unless_others_are_typed(new_table):
    table = new_table("plain", DUELS + "define condition burning rounds=1 dot=3 also=горит")
    table.play("cond Ann горит\ncond Thug burning 2 dot=1\nstart\nnext\nnext\nnext")
    assert (table["Ann"]["hp"], table["Ann"]["conditions"]) == (13, [])
    assert (table["Thug"]["hp"], table["Thug"]["conditions"]) == (10, ["burning"])


@pytest.mark.parametrize(
    ("ending", "not_by", "by"),
    [
        ("move", "place Ann off\nact waves", "move 5"),
        ("act", "move 5", "act waves"),
        ("hurt", "heal Ann 1", "damage Ann 1"),
        ("down", "damage Ann 1", "damage Ann 99"),
    ],
)
def test_a_condition_ends_with_what_it_lists(new_table, ending, not_by, by):
    table = new_table("plain", DUELS + f"start\ncond Ann hiding ends={ending}\n{not_by}")
    assert table["Ann"]["conditions"] == ["hiding"]
    table.play(by)
    assert table["Ann"]["conditions"] == []


def test_a_condition_forbids_an_action_or_all_of_a_kind(new_table):
    table = new_table("plain", DUELS + "define action shout self\nstart\ncond Ann gagged forbids=shout")
    assert "cannot do that: gagged" in table.refused("shout")
    table.play("shout force\nact waves\ncond Ann gagged forbids=act\nmove 5")
    assert "cannot do that" in table.refused("act waves")
    assert "Did you mean “shout”" in table.refused("cond Ann mute forbids=shuot")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("define field hp 3", "“hp” is taken"),
        ("define field wounds 3", "“wounds” is taken"),
        ("define field d6 3", "“d6” is taken"),
        ("define pool body 3", "“body” is taken"),
        ("define field 3x 1", "will not do as a name"),
        ("define field luck d6", "has dice"),
        ("define field luck bodi + 1", "Did you mean “body”"),
        ("define action hit damage=target.bodi", "Did you mean “target.body”"),
        ("define field luck target.body", "unknown name"),
        ("define field reflex guard", "in a circle"),
        ("define field luck 1 +", "ends too soon"),
        ("rule health hp + 1", "only fields"),
        ("define condition weak adds=bodi:-1", "Did you mean “body”"),
        ("define action hit attack=d20", "against"),
        ("define action hit damage=weapon", "Add weapon=melee"),
        ("define action hit spends=action", "Did you mean “actions”"),
        ("define action hit spends=body", "not a pool"),
        ("define action hit cost=2", "no costs"),
        ("define action hit skill=melee", "no skills"),
        ("define action hit like=hot", "no action “hot”"),
        ("define action hit like=hit", "in a circle"),
        ("define action hit then=hit", "in a circle"),
        ("define action hit flags=force", "“force” is taken"),
        ("define action hit when=other-turn", "no target"),
        ("define action hit half", "does nothing without"),
        ('define action hit if="d6 > 3"', "Dice cannot be compared"),
        ("undefine field reflex", "still used by: guard"),
        ("undefine field body", "still used by: health"),
        ("undefine pool mana", "no “mana”"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(new_table, line, said):
    assert said in new_table("plain", DUELS).refused(line)


def test_a_definition_that_nothing_uses_can_be_taken_away(new_table):
    table = new_table(
        "plain", DUELS + "define condition prone\ndefine action trip gives=prone spends=actions"
    )
    assert "still used by: trip" in table.refused("undefine condition prone")
    assert "still used by: trip" in table.refused("undefine pool actions")
    table.play("undefine action trip\nundefine condition prone\nundefine field guard")
    assert table["Ann"]["fields"] == {"body": 3, "reflex": 2}


def test_an_amendment_tells_what_is_left_of_a_pool(new_table):
    table = new_table(
        "plain",
        """
        define pool wounds_taken 0 refill=camp
        define action bleed self gains=wounds_taken:3
        add Ann init=1
        start
        bleed
        amend 5 note Nothing.
        """,
    )
    assert "wounds taken 3 → 0" in table.text
