"""Campaigns by keys: the home screen's pages, and bringing the party."""

import pytest

from tests.campaigns import HEROES, backdate, play, the_road
from tests.support import on_disk
from tracker.campaign.summary import summarize


@pytest.fixture(autouse=True)
def _short_saves_folder(monkeypatch):
    """The home screen shows its path."""
    monkeypatch.setenv("TRACKER_SAVES", "saves")


def party(path):
    everyone = on_disk(path)["combatants"]
    return {name: who["hp"] for name, who in everyone.items() if who["side"] == "party"}


def test_a_newcomer_is_welcomed(launch, expect_screen, language):
    expect_screen(launch(language=language), "home-welcome")


def test_home_says_what_each_encounter_and_campaign_is(launch, expect_screen, language):
    backdate(play("Cellar", f"{HEROES}\nadd Rat x4\nstart", "tempo"))
    the_road()
    app = launch(language=language).wait_for("Rat ×4").wait_for("Ford»" if language == "ru" else "Ford”")
    expect_screen(app.press(*"jjjjj"), "home")
    expect_screen(app.press("enter", *"jjj"), "home-campaign")
    expect_screen(app.press("m"), "home-move")


def test_home_reads_only_what_it_shows(launch):
    for number in range(40):
        play(f"Fight {number}", f"add Rat{number}", "plain")
    summarize.cache_clear()
    launch().wait_for("Rat35").settle(0.2)
    assert summarize.cache_info().misses < 15


def test_a_prepared_encounter_gets_the_party_by_one_key_and_one_step(launch, expect_screen, language):
    mill = the_road()[2]
    app = launch("open", mill, language=language)
    expect_screen(app, "bring")
    app.press("enter")
    assert (party(mill), on_disk(mill)["step"]) == ({"Ann": 7, "Bob": 10}, 3)
    app.press("u")
    assert party(mill) == {}


def test_nothing_is_offered_where_the_party_is_or_has_been(launch):
    for path in the_road()[:2]:
        assert "Bring the party?" not in launch("open", path).screen


def test_a_late_hero_comes_alone_and_the_others_stay_as_they_are(launch):
    mill = the_road()[2]
    launch("open", mill).press(*"ann", "enter").command("damage Ann 1").press("B", "enter")
    assert party(mill) == {"Ann": 6, "Bob": 10}


def test_a_loose_encounter_asks_where_the_party_is(launch):
    the_road()
    cellar = play("Cellar")
    app = launch("open", cellar).press("B")
    assert "The road · Ann 7/12, Bob 10/10" in app.screen
    app.press(*"tomb", "enter")
    assert "nobody on the side" in app.screen
    app.press("B", *"ford", "enter", "enter")
    assert party(cellar) == {"Ann": 7, "Bob": 10}


def test_a_party_that_is_out_of_date_is_amended(launch, expect_screen, language):
    the_road()
    mill = play("The road/Mill", "bring Ford\ndamage Ann 1")
    play("The road/Ford", "heal Ann 3")
    app = launch("open", mill, language=language)
    expect_screen(app, "outdated")
    app.press("enter")
    assert party(mill) == {"Ann": 9, "Bob": 10}


def test_a_party_that_is_out_of_date_is_told_every_difference(launch):
    the_road()
    mill = play("The road/Mill", "bring Ford")
    play("The road/Ford", "heal Ann 3\nitem Ann rope\nset Bob will=2\nrule explode on")
    app = launch("open", mill)
    for told in ("Ann: 7/12 → 10/12; now rope", "Bob: will 0 → 2", "off → on"):
        assert told in app.screen


def a_scene_for_ann():
    mill = the_road()[2]
    play("The road/Ford", "rule explode on\nwait 5")
    play("The road/Tomb", "add Prisoner side=party")
    play("The road/Scene", "bring Ford Ann\nheal Ann 1\nwait 2")
    return mill


def test_a_split_party_is_offered_whole_and_comes_in_one_step(launch):
    mill = a_scene_for_ann()
    app = launch("open", mill)
    assert "Everyone from “Scene”, “Ford”" in app.screen
    app.press("enter")
    state = on_disk(mill)
    assert (party(mill), state["step"]) == ({"Ann": 8, "Bob": 10}, 3)
    assert (state["clock"], state["house_rules"]["explode"]) == (7, "on")
    app.press("u")
    assert party(mill) == {}


def test_a_party_that_came_from_two_places_is_amended_as_one(launch):
    mill = a_scene_for_ann()
    launch("open", mill).press("enter").command("damage Bob 1").press("H")
    play("The road/Ford", "damage Bob 4")
    app = launch("open", mill)
    assert "Bob: 10/10 → 6/10" in app.screen
    app.press("enter")
    assert party(mill) == {"Ann": 8, "Bob": 5}


def test_a_new_encounter_after_a_scene_gets_the_whole_party(launch, folder):
    a_scene_for_ann()
    launch("open", folder.existing("The road/Scene")).press("H", "p", *"Inn", "enter")
    assert party(folder.existing("The road/Inn")) == {"Ann": 8, "Bob": 10}


def test_a_hero_whose_sheet_was_imported_again_comes_along(launch, tmp_path):
    mill = the_road()[2]
    (tmp_path / "ann.csv").write_text("name,hp,side\nAnn,30,party\n")
    play("The road/Ford", f'remove Ann\nimport "{tmp_path / "ann.csv"}"')
    app = launch("open", mill)
    assert "Everyone from “Ford” " in app.screen
    app.press("enter", "H")
    assert party(mill) == {"Ann": 30, "Bob": 10}
    assert app.screen.count("now in") == 1
    assert "▶ Mill" in app.screen


def test_home_shows_a_tie_and_asks(launch, expect_screen, language):
    paths = the_road()
    play("The road/Mill", "bring Ford\nstart\ndamage Bob 4")
    play("The road/Tomb", "bring Ford")
    inn = play("The road/Inn")
    backdate(*paths, inn)
    app = launch(language=language).press(*"jjjjj", "enter")
    expect_screen(app, "home-tie")
    expect_screen(app.press("enter"), "home-tie-question")
    app.press("enter", *"inn", "enter")
    assert party(inn) == {"Ann": 7, "Bob": 6}


def test_a_campaign_is_made_and_kept_by_keys(launch, folder):
    app = launch().press("N", *"North", "enter", *"pentad", "enter")
    assert "its first encounter" in app.screen
    assert "Inn · Pentad" in app.press(*"Inn", "enter").command("add Ann side=party").screen
    app.press("H", "n", *"Ford", "enter", "enter", "n", "H", "p", *"Mill", "enter", "H")
    assert "▶ Mill" in app.screen
    app.press("a", "x", "u", "enter", "m", *"out", "enter")
    assert [one.title for one in folder.encounters()] == ["Mill (again)"]
    app.press("m", "enter", "escape", "r", *"South", "enter")
    assert party(folder.existing("South/Mill")).keys() == {"Ann"}
    assert len(folder.campaign("South").files()) == 4


def test_a_campaign_is_deleted_and_restored_whole(launch):
    paths = the_road()
    (notes := paths[0].with_name("notes.txt")).write_text("The miller lies.")
    stored = {path: path.read_bytes() for path in (*paths, notes)}
    app = launch(language="ru").press(*"jjjjj", "x")
    assert "Удалено: «The road»" in app.screen
    assert not notes.parent.exists()
    assert "вся кампания" in app.press("u").screen
    assert "Возвращено." in app.press("enter").screen
    assert {path: path.read_bytes() for path in stored} == stored
    assert "Ничего не удалено." in app.press("u").screen


def test_a_restored_campaign_does_not_mix_with_a_new_one_of_its_name(launch):
    paths = the_road()
    app = launch().press(*"jjjjj", "x")
    inn = play("The road/Inn")
    app.press("u", "enter")
    assert list(inn.parent.glob("*.jsonl")) == [inn]
    assert len(list(inn.parent.with_name(f"{inn.parent.name}-2").glob("*.jsonl"))) == len(paths)
