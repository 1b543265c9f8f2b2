"""Defined actions, reactions and the dice of triggers, from a phone."""

import pytest

from tests.support import tr
from tests.tracker.web.client import words_of
from tracker.players.knowledge import Knowledge
from tracker.storage.reader import SaveReader

FIELD = """
    add Ann side=party hp=30 init=20 at=0
    add Orc hp=30 init=10 at=5
    add Spy hidden hp=30 init=5 at=0,5
    weapon Ann,Orc axe d6 bonus=3
    start
"""


@pytest.fixture
def table(new_table):
    return new_table("d20", FIELD)


def accept(served):
    session = served.table.session
    session.commit(session.propose(served.site.inbox.waiting()[0].command))


def test_a_form_asks_for_the_dice_that_flags_conditions_and_the_first_die_call_for(table, serve):
    served = serve(table)
    ann = served.client("Ann")
    assert 'placeholder="2d20kl1"' in ann.preview("do attack", "Orc", dis="yes").body
    table.play("cond Orc stunned")
    assert 'placeholder="2d20kh1"' in ann.preview("do attack", "Orc").body
    assert 'placeholder="2d6"' in ann.preview("do attack", "Orc", roll="3,20").body
    ann.act("do attack", "Orc", roll="3,20", dmg="6,5")
    accept(served)
    assert table["Orc"]["hp"] == 19


def test_a_counter_is_offered_only_by_way_of_the_action_that_spends_it(table, serve):
    table.play("item Ann wind\nitem Ann torch\ndefine action rally for=Ann self temp=5 spends=Wind")
    shown = serve(table).client("Ann").words
    assert ("rally" in shown, "Use, torch" in shown, "Use, wind" in shown) == (True, True, False)


def test_a_hero_types_its_own_save_but_never_a_foes(table, serve):
    table.play("define action steel self save=2d6 against=7 gives=afraid")
    table.play("define action trip like=str-save gives=prone")
    ann = serve(table).client("Ann")
    assert 'name="vs"' in ann.preview("do steel").body
    assert 'name="vs"' not in ann.preview("do trip", "Orc").body


@pytest.mark.parametrize(
    "keys", ['if="target.str > 15"', "spends=action:target.ac", "damage=9/target.legendary"]
)
def test_what_depends_on_a_foes_sheet_waits_for_the_game_master(table, serve, keys):
    table.play(f"define action topple {keys}")
    ann = serve(table).client("Ann")
    ann.act("do topple", "Orc")
    assert "With the game master" in ann.card


def test_templates_triggers_and_a_foes_actions_are_refused_as_if_there_were_none(table, serve):
    table.play("define action maul for=Orc damage=1")
    ann = serve(table).client("Ann")
    replies = {ann.preview(f"do {name}").body for name in ("maul", "dex-save", "death-save", "nonsense")}
    assert list(map(words_of, replies)) == ["Only the game master can do that."]


def test_a_reaction_is_offered_and_taken_out_of_turn_unless_the_unseen_set_it_off(table, serve):
    served = serve(table)
    ann = served.client("Ann")
    table.play("next\nmove to=0,30 by=Spy force")
    assert table.session.state.reactions
    assert "You can react" not in ann.words
    assert words_of(ann.preview("do opportunity", "Orc").body) == "It is not your turn."
    table.play("move to=30")
    assert "You can react opportunity → Orc" in ann.words
    ann.act("do opportunity", "Orc", roll="15", dmg="4")
    accept(served)
    assert table["Orc"]["hp"] == 26
    assert "You can react" not in ann.words


def ask(served, line):
    session = served.table.session
    request = session.propose(session.parse(line))
    return served.site.inbox.ask(request, lambda: True, lambda command, throws: None)


def test_a_phone_is_asked_for_the_die_of_a_trigger_that_it_may_know_of(table, serve):
    table.play("rule dice party\ncond Ann concentrating")
    table.play("define action spores for=Orc when=hurt save=d20 against=10 gives=poisoned")
    table.play("define action swipe for=Ann when=left attack=d20 against=5")
    served = serve(table)
    ann = served.client("Ann")
    assert not ask(served, "move to=0,30 by=Spy force")
    assert ask(served, "damage Ann 3")
    assert "Roll d20 to defend for “concentration”" in ann.words
    assert ask(served, "attack Orc roll=15 dmg=2")
    assert "Roll d20 to defend" in ann.words
    assert "spores" not in ann.words


def test_zones_are_drawn_and_a_cone_is_aimed(table, serve):
    table.play("landmark mist 9 radius=4 gives=blinded\nlandmark pit 20 radius=2 gives=stuck hidden")
    table.play("define action burn cone=15 damage=1")
    served = serve(table)
    assert served.client().get().body.count('<circle class="zone"') == 1
    form = served.client("Ann").preview("do burn", "9,1").body
    assert '<polygon class="area"' in form
    assert "It reaches: Orc" in words_of(form)


def test_ending_a_turn_warns_of_the_pools_that_are_still_of_use(table, serve):
    table.play("set Ann attacks=2")
    ann = serve(table).client("Ann")
    assert "Move 30 of 30 Action 1 of 1 Bonus action 1 of 1" in ann.words
    assert "You still have: action 1 Send" in words_of(ann.preview("next").body)
    table.play("attack Orc roll=2")
    assert "Action 0 of 1" in ann.words
    assert "You still have: more attacks 1 Send" in words_of(ann.preview("next").body)
    table.play("attack Orc roll=2")
    assert "You still have" not in words_of(ann.preview("next").body)


def test_a_zone_is_found_under_the_number_that_the_players_have_for_it(table, serve):
    table.play("landmark smoke -20 hidden\ndefine action fog radius=3 range=90 leaves=smoke\nfog at=0,-20")
    served = serve(table)
    ann = served.client("Ann")
    ann.act("move", "smoke")
    accept(served)
    assert table.session.state.who(1).at == (0, -20)
    assert "Done" in ann.card
    assert "smoke 2" not in ann.words


def last_dice(table):
    return {draw.purpose: draw for draw in table.session.history.line[-1].step.dice}


def test_the_tracker_throws_the_dice_that_a_secret_adds_to_those_of_a_form(table, serve):
    table.play("cond Orc paralysed secret")
    served = serve(table)
    ann = served.client("Ann")
    form = ann.preview("do attack", "Orc", roll="12").body
    assert 'placeholder="d20"' in form
    assert 'placeholder="d6"' in form
    ann.act("do attack", "Orc", roll="12", dmg="6")
    accept(served)
    roll, damage = last_dice(table)["roll"], last_dice(table)["damage"]
    assert (roll.dice, roll.faces[0], len(roll.faces)) == ("2d20kh1", 12, 2)
    assert damage.dice == "2d6"
    assert damage.tally > 6
    assert "d20 12 (typed): hit" in ann.words
    assert "Done" in ann.card
    assert "2d20" not in ann.words


@pytest.mark.parametrize(("faces", "counted"), [("3,17", {3}), ("2", {1, 2})])
def test_the_first_die_counts_where_a_secret_cancels_advantage(table, serve, faces, counted):
    table.play("cond Ann poisoned secret")
    served = serve(table)
    served.client("Ann").act("do attack", "Orc", adv="yes", roll=faces)
    accept(served)
    assert last_dice(table)["roll"].dice == "d20"
    assert last_dice(table)["roll"].tally in counted


@pytest.mark.parametrize(("faces", "shown"), [("3,17", "(3,17)"), ("17", "17")])
@pytest.mark.parametrize("secret", ["", "cond Ann poisoned secret"])
@pytest.mark.parametrize("is_asked", [False, True])
def test_the_log_has_the_dice_that_the_player_threw(table, serve, faces, shown, secret, is_asked):
    table.play(f"rule dice party\nset Orc ac=40\n{secret}")
    served, session = serve(table), table.session
    ann = served.client("Ann")
    if is_asked:
        request = session.propose(session.parse("attack Orc adv"))
        served.site.inbox.ask(request, lambda: True, lambda *one: session.commit(session.propose(*one)))
        ann.answer(faces)
    else:
        ann.act("do attack", "Orc", adv="yes", roll=faces)
        accept(served)
    line = f"2d20kh1 {shown} (typed): miss"
    assert line in ann.words
    assert line in tr(Knowledge(SaveReader(table.path).history).log(1)[0].text)


def test_a_players_dice_are_put_aside_where_a_secret_leaves_none_to_roll(table, serve):
    table.play('define action poke attack="if(has.hexed, 15, d20)" against=9 damage="if(has.hexed, 1, d6)"')
    table.play("cond Ann hexed secret")
    served = serve(table)
    ann = served.client("Ann")
    ann.act("do poke", "Orc", roll="12", dmg="5")
    accept(served)
    assert table["Orc"]["hp"] == 29
    assert "d20 12 (typed): hit" in ann.words


def test_a_die_that_exploded_is_one_throw_though_more_dice_follow(table, serve):
    table.play("define action burn hidden attack=d20 against=1 damage=2")
    table.play("define action poke attack=d6! against=8 then=burn")
    served = serve(table)
    served.client("Ann").act("do poke", "Orc", roll="6,3")
    accept(served)
    assert table["Orc"]["hp"] == 28
    assert [one.tally for one in table.session.history.line[-1].step.dice if one.typed] == [9]


def test_a_players_faces_of_damage_are_not_taken_for_those_of_a_follow_up(table, serve):
    table.play("define action burn hidden damage=d8\ndefine action maul damage=2d6 then=burn")
    served = serve(table)
    served.client("Ann").act("do maul", "Orc", dmg="3,4")
    accept(served)
    assert [(one.dice, one.tally) for one in table.session.history.line[-1].step.dice if one.typed] == [
        ("2d6", 7)
    ]


def test_a_phone_is_asked_only_for_the_dice_that_its_player_expects(table, serve):
    table.play("rule dice party\ncond Orc paralysed secret")
    served, session = serve(table), table.session
    ann, replies = served.client("Ann"), [(session.parse("attack Orc"), ())]
    for dice, wrong, face in (("d20", "3,4", "12"), ("d6", "7", "6")):
        served.site.inbox.ask(session.propose(*replies[-1]), lambda: True, lambda *one: replies.append(one))
        assert f"Roll {dice} " in ann.words
        assert f"cannot come up on {dice}." in ann.answer(wrong).body
        ann.answer(face)
    session.commit(session.propose(*replies[-1]))
    assert [(one.dice, one.faces[0]) for one in last_dice(table).values()] == [("2d20kh1", 12), ("2d6", 6)]


def test_an_offer_that_a_secret_step_ended_is_played_with_the_damage_that_set_it_off(table, serve):
    table.play("add Bob side=party at=5,5\ndefine action avenge when=hurt ask damage=dealt")
    table.play("define action sweep area reach=10 damage=7\nsweep Ann,Bob by=Orc\ncond Spy calm")
    served = serve(table)
    for name, left in (("Ann", 23), ("Bob", 16)):
        phone = served.client(name)
        assert "You can react" in phone.words
        phone.act("do avenge", "Orc")
        accept(served)
        assert table["Orc"]["hp"] == left
        assert "You can react" not in phone.words
