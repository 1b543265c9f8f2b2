"""What the players are told of definitions, triggers and zones. The twins show that they are told no more."""

import pytest

from tests.support import tr, use_language
from tracker.handouts.player_sheet import player_sheet
from tracker.i18n import language_named
from tracker.players.knowledge import Knowledge
from tracker.players.view import players_view
from tracker.report import report
from tracker.storage.reader import SaveReader

FIELD = """
    add Ann side=party hp=30 init=20 dex=14 at=0
    add Orc hp=30 init=10 at=5
    add Spy hidden hp=30 init=5 at=0,5
    weapon Ann,Orc axe d6 bonus=3
    start
"""


@pytest.fixture
def table(new_table):
    return new_table("d20", FIELD)


def view_of(table):
    return players_view(Knowledge(table.session.history))


def told(table, script):
    """What a script adds to the players' log."""
    before = " | ".join(map(tr, view_of(table).log))
    table.play(script)
    return " | ".join(map(tr, view_of(table).log)).removeprefix(before).strip(" |·")


def shared_report(table):
    return "\n".join(report(table.session.history, language_named("en"), for_game_master=False))


def test_reloading_does_not_name_a_foes_own_action(table):
    table.play("define action maul for=Orc self uses=1\nnext\nmaul")
    assert told(table, "reload maul") == "Orc: reload"
    assert "maul" not in shared_report(table)


def test_a_foe_is_named_doing_the_books_actions_but_not_its_own(table):
    table.play("define action maul for=Orc like=attack damage=2\nnext")
    assert told(table, "attack Ann roll=2") == "Orc → Ann: attack · miss"
    assert told(table, "maul Ann adv roll=19 force") == "Orc → Ann: action · hit · Ann takes 2: HP 30 → 28"
    assert not any(word in shared_report(table) for word in ("maul", "adv", "weapon"))


def test_a_heros_trigger_is_told_with_its_reason_and_a_foes_only_by_what_it_does(table):
    table.play("cond Ann,Orc concentrating")
    table.play('define action shrug when=hurt self save="d1 + dex" against=99 lifts=concentrating')
    table.play("undefine action concentration")
    assert "Ann: shrug (on being hurt) · Ann: d1 1 + dex 14 = 15: not avoided" in told(table, "damage Ann 1")
    assert told(table, "damage Orc 1") == "Orc: wounded · Orc: no more concentrating"


def test_a_trigger_does_not_make_a_stranger_known(new_table):
    table = new_table("plain", "add Ann side=party\nadd Troll\ndefine action mend when=hurt self heal=1")
    table.play("damage Troll 3")
    assert [who.name for who in view_of(table).combatants] == ["Ann"]


def test_a_heros_trigger_is_untold_if_the_unseen_or_a_secret_set_it_off(table):
    table.play("define action swipe for=Ann when=left damage=1")
    table.play("define action shiver for=Ann when=hurt self if=has.cursed attack=d20 against=5")
    assert told(table, "move to=0,30 by=Spy force") == ""
    assert told(table, "cond Ann cursed secret\ndamage Ann 1") == "Ann takes 1: HP 30 → 29"


def test_what_a_secret_condition_adds_is_left_out_of_sums_and_gauges(table):
    table.play('define action leap self attack="d20 + dex_mod" against=5')
    gauges = view_of(table).turn_lines
    table.play("cond Ann cursed adds=dex:-4,speed:-10 secret\nnext\nnext\nnext")
    assert view_of(table).turn_lines == gauges
    assert "d20 9 (typed) + dex mod 2 = 11" in told(table, "leap roll=9")


def test_a_hidden_zone_waits_for_reveal_and_one_left_by_the_unseen_names_nobody(table):
    assert told(table, "landmark pit 0 radius=2 gives=stuck hidden") == ""
    assert view_of(table).landmarks == ()
    assert told(table, "reveal pit") == "A zone appears: pit · Ann: stuck"
    table.play("define action fog for=Spy radius=3 range=90 leaves=smoke")
    assert told(table, "fog at=40 by=Spy") == "A zone appears: smoke"
    assert [(one.label, one.radius) for one in view_of(table).landmarks] == [("pit", 2), ("smoke", 3)]
    table.play("hide pit")
    assert not any(word in shared_report(table) + repr(view_of(table)) for word in ("pit", "stuck"))


def test_the_report_counts_what_a_heros_actions_spent(table):
    table.play("item Ann,Orc slot x3\ndefine action ward self spends=slot:2 temp=1\nward\nward by=Orc")
    assert "## Things used\n\n- Ann: slot ×2\n\n" in shared_report(table)


def test_a_handout_has_defined_actions_with_the_targets_numbers_by_name(table):
    table.play("set Ann resists=fire\nattack Orc roll=2")
    table.play("define action burn for=Ann like=dex-save damage=3d6 half cone=15")
    state = table.session.state
    sheet = player_sheet(state, state.who(1))
    lines = {tr(one.name): [tr(one.cost), tr(one.roll), tr(one.against)] for one in sheet.actions}
    assert lines["attack, axe"] == ["action 1", "d20+3", "ac"]
    assert lines["burn"] == ["action 1", "the target: d20 + dex_save", "10"]
    assert lines["opportunity"] == ["reaction 1", "d20+3", "ac"]
    assert not {"legendary-attack", "dex-save", "death-save"} & lines.keys()
    assert ("Resists", "fire") in [(tr(row.label), tr(row.text)) for row in sheet.facts]


def test_an_offer_on_oneself_is_kept_back_if_the_unseen_set_it_off_even_after_reopening(table):
    table.play("define action flinch for=Ann when=hurt ask self temp=1")
    for attacker, offers in (("Spy", []), ("Orc", ["flinch"])):
        table.play(f"weapon {attacker} pin 1\nattack Ann with=pin by={attacker} force hit")
        knowledge = Knowledge(SaveReader(table.path).history)
        assert [one.action for one in knowledge.history.state.reactions] == ["flinch"]
        assert [one.action for one in knowledge.reactions] == offers


def test_a_follow_up_stays_on_the_line_of_its_action(table):
    table.play("define action fell gives=prone\ndefine action sweep damage=1 then=fell\nsweep Orc")
    assert tr(view_of(table).log[-1]) == "Ann: sweep → Orc · Orc: wounded · fell · Orc: prone"


@pytest.mark.parametrize("keys", ["radius=3 only=foes", 'radius=3 if="not target.party"'])
def test_a_defined_area_does_not_name_the_one_aimed_at_if_it_is_spared(table, keys):
    table.play(f"add Bob side=party at=7\ndefine action burst range=60 damage=1 {keys}")
    assert told(table, "burst Bob").startswith("Ann: burst → Orc ·")
    assert "Bob" not in table.text


@pytest.mark.parametrize(("code", "words"), [("en", "critical hit"), ("ru", "критическое попадание")])
def test_a_critical_hit_is_told_to_all(table, code, words):
    use_language(code)
    assert words not in told(table, "attack Orc roll=19 dmg=1") + table.text
    for line in ("attack Orc roll=20 dmg=2 free", "attack Ann by=Orc roll=20 dmg=2"):
        assert words in told(table, line)
        assert words in table.text
    assert words not in told(table, "cond Orc paralysed\nattack Orc roll=2 free") + table.text
    assert words in told(table, "attack Orc roll=12 dmg=2 free")


def test_a_summed_step_counts_its_critical_hits(table):
    table.play("add Rat x2 at=5,2\ndefine action whirl like=attack area reach=15")
    assert "3 of 3 hit (3 critical)" in told(table, "whirl Orc,Rat* roll=20 dmg=2")


@pytest.mark.parametrize("taking_back", ["undo", "amend 8 cond Spy calm", "undo\nundo\nredo"])
def test_a_landmark_stays_hidden_until_it_is_revealed_whatever_becomes_of_the_hide(table, taking_back):
    following = Knowledge(table.session.history)
    table.play("landmark pit 0,-20 radius=2 gives=grappled\nplace Ann pit\nhide pit")
    players_view(following)
    table.play(f"{taking_back}\nlandmark pit 1,-20\nplace Orc pit\nplace Ann 0")
    assert table["Orc"]["conditions"] == ["grappled"]
    reopened = players_view(Knowledge(SaveReader(table.path).history))
    assert players_view(following) == reopened
    assert not any(word in shared_report(table) + repr(reopened) for word in ("pit", "grappled"))
    table.play("reveal pit")
    assert [one.label for one in view_of(table).landmarks] == ["pit"]
    table.play("undo")
    assert view_of(table).landmarks == ()


def test_a_new_landmark_does_not_share_the_secrecy_of_an_old_one_of_its_name(table):
    assert told(table, "landmark pit 20 radius=2 gives=stuck") == "A zone appears: pit"
    log = view_of(table).log
    table.play("landmark pit off\nlandmark pit 30 hidden")
    assert view_of(table).log == log
    table.play("undo\nlandmark pit 40")
    assert [one.at for one in view_of(table).landmarks] == [(40, 0)]


def test_the_numbers_of_zones_do_not_count_the_hidden(new_table):
    views = []
    for secret in ("", "landmark smoke 50 hidden"):
        table = new_table("d20", f"{FIELD}\n{secret}\ndefine action fog radius=3 range=90 leaves=smoke")
        table.play("fog at=20\nfog at=30")
        views.append(view_of(table))
    assert views[0] == views[1]
    assert [one.label for one in views[1].landmarks] == ["smoke", "smoke 2"]


def test_the_log_has_neither_the_dice_nor_the_critical_hit_of_a_secret(table):
    table.play("cond Ann invisible secret")
    assert "d20 4 (typed): hit ·" in told(table, "attack Orc roll=4,20 dmg=2")
    assert "critical hit" in table.text
    assert "d20 20 (typed): critical hit" in told(table, "attack Orc roll=20,4 dmg=2 free")
    told(table, "attack Orc free\nattack Orc dis free\nattack Orc free roll=17")
    assert "2d20kh1" not in shared_report(table)


def test_an_offer_reaches_the_players_if_anyone_they_see_set_it_off_too(table):
    """The spy's turn ends, and so does the skipped one of the rat."""
    table.play("add Rat init=1\ndamage Rat 99\nnext\nnext")
    table.play("define action ponder for=Ann when=other-turn ask self gives=calm\nnext")
    assert [one.action for one in Knowledge(SaveReader(table.path).history).reactions] == ["ponder"]
