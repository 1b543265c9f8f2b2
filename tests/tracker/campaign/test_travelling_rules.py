"""Definitions go wherever the party does, and are amended as any step is."""

import pytest

from tests.books import DUELS, rules_of, write_book
from tests.campaigns import play
from tests.support import Table, language, on_disk, tr
from tracker.campaign.manage import play_again
from tracker.campaign.outdated import outdated_at
from tracker.present.digest import gist_of_step
from tracker.present.narration import tell_step
from tracker.session import start
from tracker.storage.manage import duplicate
from tracker.storage.reader import SaveReader

HEROES = """
add Ann side=party body=3
add Bob side=party
define action bash for=Ann damage="d6 + body" spends=mana
set Ann mana-spent=2
"""


@pytest.fixture
def book():
    return write_book("duels.txt")


def rules(path):
    return rules_of(SaveReader(path).history.state)


def changes(folder, path):
    stale = outdated_at(folder, path, SaveReader(path).history)
    return list(map(tr, stale.changes)) if stale else []


@pytest.mark.parametrize("is_a_step", [False, True])
def test_the_rules_go_with_the_party_by_every_way(book, folder, is_a_step):
    script = f"{'book duels.txt' * is_a_step}\n{HEROES}\ndefine field luck 2\nundefine action trip"
    first = play("Road/Camp", script, "plain" if is_a_step else book)
    later = [
        play("Road/Brought", "bring Camp", "plain"),
        play("Road/Alone", "bring Camp Ann", "plain"),
        play("Road/Prepared", "bring Camp", book),
        play("Road/Carried", "", None, source="Camp"),
        play("Road/Again", "", book, source="Camp"),
    ]
    assert [changes(folder, path) for path in later] == [[]] * len(later)
    later += [duplicate(first, language()), play_again(first, language())]
    book.unlink()
    for path in later:
        assert rules(path) == rules(first), path
        ann = on_disk(path)["combatants"]["Ann"]
        assert (ann["max_hp"], ann["pools"]["mana"], ann["fields"]["luck"]) == (16, 3, 2)


@pytest.mark.parametrize("how", ["bring Camp", "bring Camp Ann", None])
def test_an_encounters_book_gives_way_only_to_what_the_party_has_changed(book, how):
    play("Camp", "add Ann side=party\ndefine pool actions 3\nrule init 5", book)
    newer = write_book("newer.txt", DUELS.replace("7 + reflex", "8").replace("10 + 2", "20 + 2"))
    path = play("Mill", how, newer) if how else play("Mill", "", newer, source="Camp")
    state = on_disk(path)
    ann = state["combatants"]["Ann"]
    assert (ann["fields"]["guard"], ann["max_hp"], ann["pools"]["actions"]) == (8, 22, 3)
    assert rules(path)[0]["init"] == 5


def test_a_party_of_the_bare_system_does_not_take_an_encounters_book_away(book):
    play("Camp", "add Ann side=party", "plain")
    assert on_disk(play("Mill", "bring Camp", book))["combatants"]["Ann"]["max_hp"] == 12


def test_a_definition_that_a_prepared_foe_needs_stays_though_the_party_has_lost_it(book):
    play("Camp", "add Ann side=party\nundefine action trip", book)
    mill = play("Mill", "add Orc\ndefine action sweep for=Orc like=trip rounds=2\nbring Camp", book)
    assert "action:trip" in rules(mill)[1]


@pytest.mark.parametrize("order", [("North", "South"), ("South", "North")])
def test_a_split_party_meets_under_the_later_definition(book, order):
    play("Road/Camp", HEROES, book)
    play("Road/North", "bring Camp Ann\ndefine field guard 9\nundefine action trip", "plain")
    play("Road/South", "bring Camp Bob\ndefine field luck 1", "plain")
    met = rules(play("Road/Inn", "bring {}\nbring {}".format(*order), "plain"))[1]
    assert (met["field:guard"].args["formula"], "field:luck" in met) == (9, True)
    assert "action:trip" not in met


def test_a_changed_definition_or_field_puts_the_party_out_of_date(book, folder):
    play("Road/Camp", HEROES, book)
    whole, alone = play("Road/Mill", "bring Camp", "plain"), play("Road/Ford", "bring Camp Bob", "plain")
    play("Road/Camp", "define field guard 9 badge\nundefine action trip\nset Bob reflex=2", None)
    assert changes(folder, whole)[-2:] == [
        "Changed: field “guard”: formula 7 + reflex → 9, badge — → ✓",
        "No longer defined: action “trip”",
    ]
    assert changes(folder, alone)[0].endswith("reflex — → 2")
    play("Road/Mill", "amend 1 bring Camp", None)
    assert not changes(folder, whole)


def test_a_book_and_a_partys_rules_are_each_a_few_words_in_the_log(book, new_table):
    table = new_table("plain", f"book {book.resolve()}")
    assert table.text == "Book of rules “duels”: 10 definitions, 2 house rules"
    assert tr(gist_of_step(table.session.history, 1)) == table.text
    table.play("add Ann side=party")
    history = SaveReader(play("Mill", "bring Test", "plain")).history
    told = "Added: Ann 12/12 · The party's rules: 10 definitions, 2 house rules"
    assert tr(tell_step(history, 1)) == tr(gist_of_step(history, 1)) == told


FIGHT = "book duels.txt\nadd Ann\nweapon Ann foil d6\nadd Orc\nstab Orc by=Ann roll=8 dmg=4"


def test_amending_a_book_reads_it_again_and_says_what_differs(book, new_table):
    table = new_table("plain", FIGHT)
    assert table["Orc"]["hp"] == 7
    write_book(book, DUELS.replace("weapon + body", "weapon + 3").replace("define type cold\n", ""))
    table.play("amend 1 book duels.txt")
    assert table.text.splitlines()[-3:] == [
        "  Orc: 7/12 → 5/12",
        "  No longer defined: type “cold”",
        "  Changed: action “stab”: damage weapon + body → weapon + 3",
    ]


def test_a_lost_book_is_not_needed_to_amend_a_step_before_it(book, new_table):
    table = new_table("plain", f"add Rat\n{FIGHT}")
    book.unlink()
    table.play("amend 1 add Mouse")
    assert (table["Orc"]["hp"], table["Mouse"]["max_hp"]) == (7, 12)


@pytest.mark.parametrize("step", [1, 2, 3])
def test_dropping_a_definition_drops_the_steps_that_need_it(new_table, step):
    table = new_table(
        "plain",
        """
        define field body 1
        define pool mana 3
        define action zap spends=mana damage=body
        add Ann body=4 mana-spent=1
        add Orc
        zap Orc by=Ann
        set Ann body=2 mana-spent=0
        """,
    )
    table.play(f"drop {step}")
    assert table["Orc"]["hp"] == 10
    assert "Steps that no longer apply:" in table.text
    assert on_disk(table.path) == table.state
    table.play("undo")
    assert table["Orc"]["hp"] == 6


def test_a_new_encounter_of_a_campaign_can_be_prepared_under_its_rules(book, folder):
    camp = play("Road/Camp", "define field luck 2", book)
    session = start.create_session(folder, start.encounter_like("Mill", camp), language())
    table = Table(session)
    table.play("add Orc body=2 luck=1")
    session.close()
    assert table["Orc"]["max_hp"] == 14
