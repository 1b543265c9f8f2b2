"""How long a key lasts, and what it opens."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from rules.text import Refusal
from tests.support import DUEL, Table, empty_encounter, language
from tracker.campaign import manage
from tracker.session.start import create_session, open_session
from tracker.storage.folder import save_info
from tracker.web.keyring import keys_folder


@pytest.fixture
def encounter(folder):
    tables = []

    def make(name, script):
        history = empty_encounter(name.partition("/")[2], "tempo", 1)
        tables.append(Table(create_session(folder, history, language(), folder.locate(name))))
        tables[-1].play(script)
        return tables[-1]

    yield make
    for table in tables:
        table.session.close()


def test_keys_last_through_a_campaign_and_a_restart(serve, encounter):
    ford, barrow = encounter("North/Ford", DUEL), encounter("North/Barrow", "add Wight")
    served = serve(ford)
    ivan = served.client("Ivan")
    page = ivan.open_page()
    served.site.play(barrow.session)
    page.wait_for("Waiting for the game master")
    barrow.play("bring Ford\nstart")
    page.wait_for("Wight")
    assert serve(barrow).client("Ivan").address.path == ivan.address.path


def test_one_partys_keys_do_not_open_anothers_fight(serve, encounter):
    served = serve(encounter("North/Ford", DUEL))
    table, ivan = served.client(), served.client("Ivan")
    south = encounter("South/Ford", DUEL)
    served.site.play(south.session)
    assert table.words == ivan.words == "The fight Waiting for the game master…"
    assert ivan.post("act", {"verb": "next"}).status == 403
    assert ivan.preview("next").status == ivan.get("log?lines=9").status == 403
    assert serve(south).client().with_key(ivan.address.path[1:]).words == table.words


@pytest.fixture
def table_key(serve, folder):
    """That of an encounter which is opened, served and closed again."""

    def served(name):
        table = Table(open_session(folder, folder.existing(name), language()))
        key = serve(table).client().address.path
        table.session.close()
        return key

    return served


@pytest.fixture
def north(encounter, table_key):
    """The table's key of a campaign that has two encounters."""
    for name in ("North/Ford", "North/Barrow"):
        encounter(name, DUEL).session.close()
    return table_key("North/Ford")


def test_a_renamed_campaign_keeps_its_keys_and_a_new_one_of_its_old_name_has_others(
    north, table_key, encounter, folder
):
    manage.rename_campaign(folder, folder.campaign("North"), "Far North")
    encounter("North/Ford", DUEL).session.close()
    assert table_key("North/Ford") != north == table_key("Far North/Barrow")


def test_a_campaign_made_in_an_emptied_folder_has_new_keys(north, table_key, encounter, folder):
    for save in folder.campaign("North").encounters():
        manage.delete(folder, save.path)
    encounter("North/Ford", DUEL).session.close()
    new = table_key("North/Ford")
    manage.restore(folder, folder.bin.campaign("North").encounters()[0])
    assert north != new == table_key("North/Ford.jsonl")


def test_keys_go_neither_with_a_copy_of_the_folder_nor_with_a_moved_encounter(north, table_key, folder):
    shutil.copytree(folder.path / "North", folder.path / "East")
    manage.move(folder, save_info(folder.existing("North/Barrow")), folder.campaign("South"))
    assert len({north, table_key("East/Ford"), table_key("South/Barrow")}) == 3
    assert table_key("North/Ford") == north


def test_keys_go_with_a_folder_that_is_moved_by_copying_and_deleting(north, table_key, folder):
    shutil.copytree(folder.path / "North", folder.path / "East")
    shutil.rmtree(folder.path / "North")
    assert table_key("East/Ford") == north


@pytest.mark.parametrize("name", ["North", "East"])
def test_keys_of_an_earlier_release_go_on_working_under_any_name(north, table_key, folder, name):
    listed = keys_folder() / "campaigns.json"
    seen = json.loads(listed.read_text())
    listed.write_text(json.dumps({one: {**seen[one], "inode": 7} for one in seen}))
    (folder.path / "North" / ".campaign-id").unlink()
    (folder.path / "North").rename(folder.path / name)
    assert table_key(f"{name}/Ford") == north


def test_encounters_outside_any_campaign_have_keys_of_their_own(serve, new_table):
    one, other = (serve(new_table("tempo", DUEL)).client() for _ in range(2))
    assert other.with_key(one.address.path[1:]).words == "The fight Waiting for the game master…"


def test_a_replaced_key_closes_its_pages_and_forgets_its_request(serve, new_table):
    served = serve(new_table("tempo", DUEL))
    old, table = served.client("Ivan"), served.client().open_page()
    old.act("next")
    page = old.open_page()
    served.site.replace_key(served.seat("Ivan"))
    served.table.play("cond Orc burning")
    assert b"burning" not in page.wait_until_closed()
    assert old.get().status == 403
    assert not served.site.inbox.waiting()
    assert "burning" in served.client("Ivan").words
    assert "burning" in table.next()


def test_a_key_follows_its_hero_through_a_change_of_name(serve, new_table):
    served = serve(new_table("tempo", DUEL))
    ivan = served.client("Ivan")
    served.table.play("rename Ivan Vanya\nadd Ivan side=party hp=33")
    assert "Your turn! Round 1 Vanya" in ivan.words
    assert served.client("Ivan").address != ivan.address


def test_a_hero_who_changes_sides_has_no_page(serve, new_table):
    served = serve(new_table("tempo", DUEL))
    ivan = served.client("Ivan")
    served.table.play("set Ivan side=foes")
    assert "Waiting for the game master" in ivan.words


def test_keys_are_private_and_nowhere_among_the_saves(serve, new_table, folder, monkeypatch):
    served = serve(new_table("tempo", DUEL))
    key = served.client("Ivan").address.path[1:]
    served.table.play("next")
    assert not any(key.encode() in path.read_bytes() for path in folder.path.rglob("*") if path.is_file())
    (stored,) = keys_folder().iterdir()
    assert os.name == "nt" or stored.stat().st_mode & 0o077 == 0
    monkeypatch.delenv("TRACKER_KEYS")
    monkeypatch.delenv("TRACKER_SAVES")
    assert not keys_folder().is_relative_to(folder.chosen().path)


@pytest.mark.parametrize("damage", ["", "{", "[1]", '{"": ""}', '{"": 5}'])
def test_a_damaged_file_of_keys_opens_nothing(serve, new_table, damage):
    served = serve(new_table("tempo", DUEL))
    old = served.client()
    next(keys_folder().iterdir()).write_text(damage)
    assert old.get().status == old.with_key("").get().status == 403
    assert served.client().get().status == 200


@contextmanager
def keys_held_by_another_program():
    read = Path.read_bytes

    def denied(path):
        if path.parent == keys_folder():
            raise PermissionError(13, "")
        return read(path)

    with patch.object(Path, "read_bytes", denied):
        yield


def test_keys_that_cannot_be_read_for_a_moment_go_on_working_and_are_not_replaced(serve, new_table):
    served = serve(new_table("tempo", DUEL + "add Vera side=party"))
    table, ivan = served.client(), served.client("Ivan")
    with keys_held_by_another_program():
        assert table.get().status == served.client("Ivan").get().status == 200
        with pytest.raises(Refusal):
            served.client("Vera")
    assert (served.client().address, served.client("Ivan").address) == (table.address, ivan.address)


def test_campaigns_that_cannot_be_told_apart_for_a_moment_keep_their_keys(serve, encounter):
    north, south = encounter("North/Ford", DUEL), encounter("South/Ford", "add Wight")
    served = serve(north)
    table = served.client()
    with keys_held_by_another_program(), pytest.raises(Refusal):
        served.site.play(south.session)
    assert "Wight" not in table.words
    served.site.play(north.session)
    assert served.client().address == table.address
