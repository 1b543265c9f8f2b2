import pytest

from tests.driving import running
from tests.support import DUEL, call, on_disk, tr
from tracker.players.knowledge import Knowledge
from tracker.players.view import players_view
from tracker.ui.watch.frame import frame

BATTLE = """
    add Ivan side=party speed=10 luck=2 hp=30 at=0
    add Olga side=party speed=11 hp=18 at=-4,3
    add Goblin x12 mob speed=8 hp=5 at=1
    add Archer x2 speed=12 at=20,4
    add Knight speed=13 hp=40 at=14
    add Spy hidden speed=14 at=400
    landmark gate 24
    start
    each strike Ivan roll=9,1,9,1,1,9,1,1,9,9,1,1 deal=2 force
    strike g1 quick roll=9 deal=5
    out g2 fled
    cond Ivan bleeding 2
"""


def test_the_watcher_shows_the_turn_the_party_the_map_and_the_log(launch, new_table, language, expect_screen):
    expect_screen(launch("watch", new_table("tempo", BATTLE).path, language=language), "watch")


def test_on_the_clock_the_party_has_its_ticks(launch, new_table):
    app = launch("watch", new_table("tempo", "rule clock ticks" + DUEL).path)
    assert [line.split()[1] for line in app.lines if "tick 8  Luck 2/2" in line] == ["Ivan"]


@pytest.mark.parametrize("size", [(78, 24), (78, 10), (118, 24), (138, 45), (198, 60)])
def test_the_party_and_the_active_one_fit_at_any_size(new_table, size):
    table = new_table("tempo", BATTLE + "next\nnext")
    lines = frame(tr, players_view(Knowledge(table.session.history)), "", *size)
    text = "\n".join("".join(part for part, _ in line) for line in lines)
    assert len(lines) <= size[1]
    assert all(part in text for part in ("▶ Archer 1", "20/30", "18/18"))
    assert ("more" in text, "gate" in text) == (size[1] < 24, size[1] >= 24)


def test_the_watcher_follows_an_example_that_is_played_to_its_end_in_the_app(launch, folder):
    app = launch("demo", "tempo")
    path = folder.encounters()[0].path
    watcher = launch("watch", path)
    for _ in range(200):
        standing = {
            who["side"] for who in on_disk(path)["combatants"].values() if who["hp"] and not who["reserve"]
        }
        if len(standing) < 2:
            break
        app.command("auto")
    app.command("end")
    watcher.wait_for("The fight ends")
    party = [who for who in on_disk(path)["combatants"].values() if who["side"] == "party"]
    assert len(standing) < 2
    assert all(f"{who['hp']}/{who['max_hp']}" in watcher.screen for who in party)


def test_the_watcher_follows_play_undo_and_branches(launch, new_table):
    table = new_table("tempo", DUEL + 'add Ghost hidden\nnote "a secret"')
    app = launch("watch", table.path)
    assert "20/20" in app.screen
    table.play("damage Orc 12")
    app.wait_for("barely standing")
    assert not any(secret in app.screen for secret in ("Ghost", "secret", "15", "12"))
    table.play("undo\ndamage Ivan 3")
    assert "barely standing" not in app.wait_for("17/20").screen
    table.play("switch 1")
    app.wait_for("barely standing")


def test_the_watchers_frames_do_not_depend_on_secrets(new_table):
    frames = []
    for ghost, hp, weapon in (("Ghost", 20, "chain"), ("Vampire lord", 40, "claws")):
        script = f"""
            add Ivan side=party speed=9
            add "{ghost}" hidden speed=8 hp={hp}
            add Orc hp={hp} con={hp // 10}
            weapon @foes {weapon} d6
            note {ghost} waits
            start
            strike Ivan hit deal=3
            next
            strike Orc roll=9 deal={hp // 2}
        """
        with running("watch", new_table("tempo", script).path) as app:
            frames.append(app.svg)
            assert "someone → Ivan" in app.screen
    assert frames[0] == frames[1]


def test_a_crowd_never_pushes_the_party_off_the_players_screen(launch, new_table):
    table = new_table(
        "plain", "".join(f"add Rat{n}a init=9\n" for n in range(30)) + "add Ivan side=party\nstart"
    )
    screen = launch("watch", table.path).screen
    assert all(text in screen for text in ("▶ Rat0a", "Ivan", "and 17 more"))


@pytest.mark.parametrize(
    "script",
    [
        "hide Vampire\nrename Vampire Stranger\nreveal Stranger",
        "hide Vampire\nrename Vampire Stranger\nreveal Stranger\nremove Stranger",
        "hide Vampire\ndamage Ivan 1\nreveal Vampire\nundo\ngoto 2",
        "hide Vampire\nreveal Vampire\nhide Vampire\nundo\namend 1 add Ivan side=party hp=5",
        "undo\nadd Beggar hidden\nrename Beggar Vampire\nundo\nreveal Beggar\ndamage Beggar 2",
    ],
)
def test_a_name_that_was_hidden_stays_off_the_screen_and_out_of_the_report(launch, new_table, script):
    table = new_table("plain", f"add Ivan side=party\nadd Vampire\n{script}")
    for shared in (launch("watch", table.path).screen, call("report", table.path).stdout):
        assert "Ivan" in shared
        assert "Vampire" not in shared
