"""Campaigns on disk and in calls: names, ids, moving, the bin, playing again, and the report."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from rules.text import Refusal
from tests.campaigns import HEROES, play, the_road
from tests.support import Table, call, language, on_disk, shown, tr
from tracker.campaign import manage
from tracker.campaign.campaign import read_campaign
from tracker.session.start import open_session
from tracker.storage.folder import save_info
from tracker.storage.manage import duplicate, recover, rename
from tracker.storage.reader import SaveReader

VERSION_1 = Path(__file__).parents[1] / "saves" / "frozen" / "1" / "plain.jsonl"


def test_an_encounter_named_without_its_campaign_is_pointed_to():
    call("run", "The long road/Ford", "--rules", "plain")
    assert "Did you mean “The_long_road/Ford”?" in call("log", "ford").stderr


def id_of(path):
    assert save_info(path).id == SaveReader(path).history.id
    return save_info(path).id


def refusal(act, *arguments):
    with pytest.raises(Refusal) as refused:
        act(*arguments)
    return tr(refused.value.reason)


@pytest.mark.parametrize("old", [False, True])
def test_an_id_is_kept_by_renaming_and_moving_and_is_new_in_a_copy(folder, old):
    twin = play("Twins/Ford", "add Orc", "plain")
    path = Path(shutil.copy(VERSION_1, folder.path)) if old else play("Ford", "add Orc", "plain")
    first = id_of(path)
    path = manage.move(folder, save_info(rename(path, "Bridge")), folder.campaign("North"))
    copy = duplicate(path, language())
    copied = id_of(copy)
    copy.write_bytes(copy.read_bytes() + b"{}\n")
    assert id_of(path) == first
    assert len({first, id_of(twin), copied, id_of(recover(copy, language())[0])}) == 4


@pytest.mark.parametrize("name", ["The road/Ford", "the-road/FORD", "The_road/Ford.jsonl"])
def test_an_encounter_is_found_by_its_campaign(folder, name):
    assert the_road()[1] == folder.existing(name) == folder.path / "The_road" / "Ford.jsonl"


def test_run_makes_an_encounter_in_a_campaign_and_keeps_to_its_system(folder):
    assert call("run", "Север/Брод", "--rules", "plain", script="add Orc").returncode == 0
    assert "Orc" in shown("север/брод")["combatants"]
    assert "plain, not tempo" in call("run", "Север/Мост", "--rules", "tempo").stderr
    assert "Север/Брод" in call("show", "Север/Брот").stderr
    assert [one.title for one in folder.all_encounters()] == ["Брод"]


def test_paths_are_still_paths(folder, tmp_path):
    (tmp_path / "here").mkdir()
    for name in ("here/fight", "new/fight.jsonl", "./other/fight", "../fight", "a/b/c"):
        assert folder.locate(name) == Path(name)


@pytest.mark.parametrize("name", ["deleted/Ford", "Library/Ford", "library!/Ford", "?!/Ford"])
def test_some_names_are_no_campaigns(folder, name):
    assert "campaign" in refusal(play, name)
    assert not folder.path.exists()


@pytest.mark.parametrize(
    ("name", "safe"), [("../../up", "up"), ("CON", "CON_campaign"), ("$(rm) a-b: c", "rm_a-b_c")]
)
def test_a_campaigns_folder_has_a_safe_name(folder, name, safe):
    assert manage.new_campaign(folder, name).path == folder.path / safe


def test_bring_looks_in_its_own_campaign_first(folder):
    the_road()
    play("Ford", "add Cid side=party")
    play("Inn", "add Dan side=party")
    mill = play("The road/Mill", "bring Ford\nbring Inn")
    assert on_disk(mill)["combatants"].keys() >= {"Ann", "Bob", "Dan"}
    assert "Cid" not in on_disk(mill)["combatants"]


def test_a_bad_source_is_refused_with_its_cause_and_left_alone(folder):
    camp, ford, mill, _ = the_road()
    play("Other", HEROES, "tempo")
    camp.write_bytes(camp.read_bytes().replace(b"Bob", b"Rob"))
    ford.write_bytes(torn := ford.read_bytes() + b'{"rec')
    with closing(open_session(folder, mill, language())) as session:
        table = Table(session)
        causes = {"Other": "tempo", "Camp": "damaged", "Nowhere": "no encounter", "Tomb": "nobody"}
        for name, cause in causes.items():
            assert cause in table.refused(f"bring {name}")
        table.play("bring Ford")
    assert ford.read_bytes() == torn


def test_deleting_and_restoring_keep_the_campaign_even_under_a_new_name(folder):
    manage.delete(folder, the_road()[3])
    campaign = manage.rename_campaign(folder, folder.campaign("The road"), "The long road")
    assert folder.campaigns() == [campaign]
    (deleted,) = folder.bin.all_encounters()
    assert manage.restore(folder, deleted) == folder.existing("The long road/Tomb")


def test_a_campaign_in_use_keeps_its_name(folder):
    with closing(open_session(folder, the_road()[0], language())):
        assert "open in another" in refusal(manage.rename_campaign, folder, folder.campaigns()[0], "Other")


def test_moving_in_keeps_titles_apart_and_one_system(folder):
    the_road()
    campaign = folder.campaign("The road")
    assert save_info(manage.move(folder, save_info(play("Mill")), campaign)).title == "Mill 2"
    stray = play("Stray", rules="plain")
    assert "pentad, not plain" in refusal(manage.move, folder, save_info(stray), campaign)
    assert stray.exists()


def test_playing_again_keeps_the_preparation_and_leaves_the_party(folder):
    the_road()
    script = "bring Ford\nadd Spy\nhide Spy\nundo\nadd Rat\nheal Ann 1\nstart\ndamage Witch 3\nadd Late"
    mill = play("The road/Mill", script)
    before = mill.read_bytes()
    again = manage.play_again(mill, language())
    history, state = SaveReader(again, audited=True).history, on_disk(again)
    assert list(state["combatants"]) == ["Orc 1", "Orc 2", "Witch", "Spy", "Rat"]
    assert state["combatants"]["Spy"]["hidden"]
    assert (history.title, history.state.fight.round, mill.read_bytes()) == ("Mill (again)", 0, before)
    assert history.seed != SaveReader(mill).history.seed


def test_playing_again_makes_no_second_party_of_one_that_was_carried_over(folder):
    the_road()
    manage.play_again(play("The road/Inn", "add Thug\nstart", source="Ford"), language())
    (place,) = read_campaign(folder.campaign("The road")).places
    assert place.encounter.save.title == "Inn"


def test_a_script_is_told_that_its_party_is_out_of_date():
    the_road()
    play("The road/Camp", "damage Bob 1")
    done = call("run", "The road/Ford")
    assert (done.returncode, done.stdout) == (0, "")
    assert "Bob: 10/10 → 9/10" in done.stderr


def test_the_report_tells_what_was_played_in_order_and_keeps_the_rest_secret():
    the_road()
    play("The road/Secret lair", "bring Ford")
    play("The road/Abbey", 'add Spy hidden\nnote poison\nbring "Secret lair"\nstart')
    told, whole = call("report", "the road").stdout, call("report", "the road", "--gm").stdout
    assert [line for line in told.splitlines() if line[:3] in ("# T", "## ")] == [
        "# The road",
        "## Ford",
        "## Abbey",
    ]
    for secret in ("Camp", "Secret lair", "Mill", "Witch", "Tomb", "Spy", "poison"):
        assert secret not in told
        assert secret in whole


def test_the_report_says_what_it_had_to_leave_out():
    *_, tomb = the_road()
    tomb.write_bytes(tomb.read_bytes().replace(b"Ghoul", b"Ghost"))
    done = call("report", tomb.parent)
    assert (done.returncode, "## Ford" in done.stdout, "Tomb" in done.stdout) == (1, True, False)
    assert "Tomb.jsonl is left out" in done.stderr


@pytest.mark.parametrize("name", ["Tomb", "The road/Tomb"])
def test_restoring_keeps_titles_apart(folder, name):
    manage.delete(folder, play(name, "add Ghoul"))
    newer = play(name, "add Imp")
    restored = manage.restore(folder, *folder.bin.all_encounters())
    assert (folder.existing(name), folder.existing(f"{name} 2")) == (newer, restored)


def test_a_campaign_keeps_the_apostrophe_in_its_name(folder):
    path = play("King's road/Ford")
    assert [one.title for one in folder.campaigns()] == ["King’s road"]
    assert folder.existing("king's road/Ford") == folder.existing("King’s road/Ford") == path


def test_a_title_in_a_campaign_may_have_a_slash(folder):
    camp = the_road()[0]
    path = play("The road/Day 1/2")
    assert (path.parent, save_info(path).title) == (camp.parent, "Day 1/2")
    assert folder.existing("The road/Day 1/2") == path
    assert folder.locate("The road/old/Ford.jsonl") == Path("The road/old/Ford.jsonl")


def test_a_campaign_named_in_place_of_an_encounter_is_told_apart(folder):
    play("The road/Camp")
    assert "is a campaign. Name one of its encounters, as in “The_road/Camp”" in refusal(
        folder.existing, "the road"
    )


def test_the_partys_sheets_are_those_of_everyone_who_would_be_brought():
    script = f"{HEROES}\nadd Olga side=party\nstart\nout Olga fled\nout Bob dead"
    told = call("sheet", play("Ford", script), "@party").stdout
    assert [name for name in ("Ann", "Bob", "Olga") if name in told] == ["Ann", "Olga"]
