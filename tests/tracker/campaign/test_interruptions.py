"""Housekeeping that is cut off at any point, and the copies that sync programs leave."""

import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from tests.campaigns import play, the_road
from tests.support import call
from tracker.campaign import manage
from tracker.campaign.campaign import read_campaign

# Does a deed, and dies without any tidying just before its Nth change to the disk.
CUT_OFF = """
import os, sys
from tracker.campaign import manage
from tracker.i18n import language_named
from tracker.storage.folder import Folder, save_info
from tracker.storage.manage import duplicate

left = int(sys.argv[2])

def cut_off(event, arguments):
    global left
    if event in ("os.rename", "os.rmdir") or (event == "open" and "+" in (arguments[1] or "")):
        if not left:
            os._exit(9)
        left -= 1

folder = Folder.chosen()
road = folder.campaign("The road")
sys.addaudithook(cut_off)
exec(sys.argv[1])
"""


def cut_off_everywhere(folder, deed):
    """Leaves the folder as each interruption would in turn, and lastly as the whole deed does."""
    fresh = shutil.copytree(folder.path, folder.path.with_name("fresh"))
    for changes in count():
        shutil.rmtree(folder.path)
        shutil.copytree(fresh, folder.path)
        status = subprocess.run(
            [sys.executable, "-c", CUT_OFF, deed, str(changes)], env=os.environ
        ).returncode
        assert status in (0, 9)
        yield
        if not status:
            assert changes > 1
            return


@pytest.mark.parametrize(
    ("deed", "last"),
    [
        ("duplicate(road.find('Ford'), language_named('en'))", "Ford (copy)"),
        ("manage.move(folder, save_info(folder.find('Ford')), road)", "Ford 2"),
    ],
)
def test_no_two_saves_are_left_with_one_title_or_one_id(folder, deed, last):
    play("The road/Ford", "add Wolf")
    play("Ford", "add Rat")
    for _ in cut_off_everywhere(folder, deed):
        titles = [one.title for one in folder.campaign("The road").encounters()]
        ids = [one.id for one in folder.all_encounters()]
        assert len(set(titles)) == len(titles)
        assert len(set(ids)) == len(ids) >= 2
    assert sorted(titles) == ["Ford", last]


def test_a_campaign_that_is_renamed_is_never_split(folder):
    manage.delete(folder, play("North/Gone"))
    (folder.path / "North" / "notes.txt").write_text("Mine")
    manage.delete(folder, the_road()[3])
    for _ in cut_off_everywhere(folder, "manage.rename_campaign(folder, road, 'North')"):
        manage.restore(folder, next(one for one in folder.bin.all_encounters() if one.title == "Tomb"))
        (campaign,) = folder.campaigns()
        assert len(campaign.files()) == 4
        assert [one.read_text() for one in folder.path.glob("*/notes.txt")] == ["Mine"]
    assert campaign.title == "North"


@pytest.mark.parametrize("name", ["Ford (conflicted copy).jsonl", "Ford.sync-conflict-2027.jsonl"])
def test_a_conflict_copy_is_named_and_its_encounter_is_told_once(folder, name):
    ford = the_road()[1]
    shutil.copy(ford, ford.with_name(name))
    done = call("report", "The road")
    assert done.stdout.splitlines().count("## Ford") == 1
    assert f"{name} is left out. It is a copy of Ford.jsonl." in done.stderr
    assert [one.encounter.save.path for one in read_campaign(folder.campaign("The road")).places] == [ford]
