"""A campaign to test with, played through the same door as `tracker run`."""

import os
from contextlib import closing
from datetime import datetime

from tests.support import Table, language
from tracker.console.script import session_for
from tracker.storage.folder import Folder

HEROES = "add Ann side=party hp=12\nadd Bob side=party hp=10"


def play(name, script="", rules="pentad", source=None):
    """Plays a script in the encounter `name`, made if it is missing, and returns its path."""
    folder = Folder.chosen()
    with closing(session_for(folder, name, folder.locate(name), rules, source, 1, language())) as session:
        Table(session).play(script)
        return session.save.path


def the_road():
    """The party has won at the ford, and two more fights are prepared."""
    paths = (
        play("The road/Camp", HEROES),
        play("The road/Ford", "add Wolf x3\nbring Camp\nstart\ndamage Ann 5\nend"),
        play("The road/Mill", "add Orc x2\nadd Witch"),
        play("The road/Tomb", "add Ghoul"),
    )
    backdate(*paths)
    return paths


def backdate(*paths):
    """So that a screen shows the same times on any day. The last was played last."""
    for minute, path in enumerate(paths):
        os.utime(path, (0, datetime(2020, 5, 17, 19, minute).timestamp()))
