"""Where a campaign's heroes are, in what order it was played, and when a party is out of date."""

import os
import shutil

import pytest

from tests.campaigns import HEROES, play, the_road
from tests.support import language, tr
from tracker.campaign.campaign import read_campaign
from tracker.campaign.outdated import outdated_at
from tracker.campaign.party import state_with_party
from tracker.campaign.summary import Stage
from tracker.storage import manage
from tracker.storage.folder import Folder
from tracker.storage.reader import SaveReader


def road(folder):
    return read_campaign(folder.campaign("The road"))


def places(folder):
    return [(one.encounter.save.title, [who.name for who in one.heroes]) for one in road(folder).places]


def changes(folder, name):
    path = folder.existing(f"The road/{name}")
    stale = outdated_at(folder, path, SaveReader(path).history)
    return stale and [tr(one) for one in stale.changes]


def test_the_party_is_where_it_was_last_brought_on_a_current_line(folder):
    the_road()
    assert places(folder) == [("Ford", ["Ann", "Bob"])]
    play("The road/Mill", "bring Ford")
    assert places(folder) == [("Mill", ["Ann", "Bob"])]
    play("The road/Mill", "undo")
    assert places(folder) == [("Ford", ["Ann", "Bob"])]
    play("The road/Mill", "bring Ford Bob")
    assert places(folder) == [("Mill", ["Bob"]), ("Ford", ["Ann"])]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("rename Ann Anna", [("Mill", ["Anna", "Bob"])]),
        ("out Ann dead", [("Mill", ["Bob"])]),
        ("set Ann side=foes", [("Mill", ["Bob"])]),
        ("remove Ann\nadd Ann side=party", [("Mill", ["Bob", "Ann"])]),
        ("rename Ann Anna\nremove Anna\nadd Anna side=party", [("Mill", ["Bob", "Anna"])]),
        ("remove Ann", [("Mill", ["Bob"]), ("Ford", ["Ann"])]),
    ],
)
def test_no_hero_is_doubled_or_lost(folder, script, expected):
    the_road()
    play("The road/Mill", f"bring Ford\n{script}")
    assert places(folder) == expected


def test_a_tie_names_both_until_the_party_moves_on(folder):
    the_road()
    for name in ("Mill", "Tomb"):
        play(f"The road/{name}", "bring Ford")
    assert {one.encounter.save.title for one in road(folder).party} == {"Mill", "Tomb"}
    play("The road/Inn", "bring Tomb")
    assert places(folder) == [("Inn", ["Ann", "Bob"])]


def test_order_and_stages_owe_nothing_to_file_times_or_names(folder, tmp_path):
    the_road()
    play("The road/Tomb", "bring Ford\nstart")
    copy = Folder(shutil.copytree(folder.path, tmp_path / "copy"))
    for age, file in enumerate(copy.campaign("The road").files()):
        os.utime(file, (0, 1_000_000 - age))
    assert [(one.save.title, one.stage) for one in road(copy).encounters] == [
        ("Camp", Stage.PREPARED),
        ("Ford", Stage.DONE),
        ("Tomb", Stage.UNDER_WAY),
        ("Mill", Stage.PREPARED),
    ]
    assert places(copy) == places(folder)


def test_a_party_that_goes_back_is_neither_lost_nor_out_of_date(folder):
    the_road()
    play("The road/Camp", "bring Ford\nheal Ann 2")
    assert places(folder) == [("Camp", ["Ann", "Bob"])]
    assert (changes(folder, "Ford"), changes(folder, "Camp")) == (None, None)


def test_a_changed_source_is_found_under_any_name(folder):
    _, ford, *_ = the_road()
    play("The road/Mill", "bring Ford\nstart\ndamage Bob 1")
    play("The road/Ford", "note only the wolves change\ndamage Wolf* 1")
    assert changes(folder, "Mill") is None
    play("The road/Ford", "damage Ann 2\nwait 1")
    manage.move(manage.rename(ford, "Crossing"), folder)
    assert changes(folder, "Mill") == [
        "Ann: 7/12 → 5/12; hours-awake 0 → 1",
        "Bob: hours-awake 0 → 1",
        "Hours on the clock: 0 → 1",
    ]
    play("The road/Mill", "amend 3 bring Crossing")
    assert changes(folder, "Mill") is None


def test_no_difference_is_hidden_by_another(folder):
    the_road()
    play("The road/Ford", "cond Ann lame mod=-1")
    play("The road/Mill", "bring Ford")
    play("The road/Ford", "heal Ann 1\ncond Ann lame mod=-2\nskill Ann lore 3\nabout Ann limps")
    (told,) = changes(folder, "Mill")
    assert all(part in told for part in ("8/12", "−2", "lore", "notes"))


def test_a_hero_who_was_added_again_in_the_source_is_the_same_hero(folder):
    the_road()
    play("The road/Mill", "bring Ford Bob")
    play("The road/Ford", "remove Bob\nadd Bob side=party hp=11")
    assert changes(folder, "Mill") == ["Bob: 10/10 → 11/11"]


def test_only_those_who_were_brought_count_and_only_as_last_brought(folder):
    the_road()
    play("The road/Mill", "bring Ford Bob")
    play("The road/Ford", "damage Ann 1")
    assert changes(folder, "Mill") is None
    play("The road/Ford", "damage Bob 1")
    assert changes(folder, "Mill") == ["Bob: 10/10 → 9/10"]
    play("The road/Mill", "bring Ford")
    assert changes(folder, "Mill") is None


def test_a_party_carried_over_at_the_start_can_be_out_of_date(folder):
    the_road()
    play("The road/Inn", source="Ford")
    assert (places(folder), changes(folder, "Inn")) == ([("Inn", ["Ann", "Bob"])], None)
    play("The road/Ford", "heal Ann 1")
    assert changes(folder, "Inn") == ["Ann: 7/12 → 8/12"]


def test_a_forecast_gets_the_party_without_any_save_changing(folder):
    paths = the_road()
    before, mill = [path.read_bytes() for path in paths], paths[2]
    state, source = state_with_party(folder, mill, SaveReader(mill).history.state)
    assert {who.name: who.hp for who in state.combatants.values() if who.in_party} == {"Ann": 7, "Bob": 10}
    assert (source, [path.read_bytes() for path in paths]) == ("Ford", before)
    for path in (*paths[:2], play("Loose", HEROES)):
        assert state_with_party(folder, path, SaveReader(path).history.state) is None


def test_a_damaged_or_foreign_save_is_left_out_with_its_cause(folder):
    *_, tomb = the_road()
    tomb.write_bytes(tomb.read_bytes().replace(b"Ghoul", b"Ghost"))
    manage.move(manage.duplicate(play("Stray", HEROES, "tempo"), language()), folder.campaign("The road"))
    damaged, foreign = (tr(one.cause) for one in road(folder).unreadable)
    assert "damaged at line 2" in damaged
    assert "other rules" in foreign
    assert places(folder) == [("Ford", ["Ann", "Bob"])]


def test_an_amended_bring_follows_heroes_who_were_renamed_in_its_source(folder):
    the_road()
    play("The road/Mill", "bring Ford\ndamage Ann 1\ndamage Bob 2")
    play("The road/Ford", "rename Ann Anna\nrename Bob Ann\nadd Bob side=party hp=3")
    state = SaveReader(play("The road/Mill", "amend 3 bring Ford")).history.state
    party = {who.name: who.hp for who in state.combatants.values() if who.in_party}
    assert party == {"Anna": 6, "Ann": 8, "Bob": 3}
