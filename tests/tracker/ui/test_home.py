"""The home screen, and the players' screen."""

from tests.driving import running
from tests.support import DUEL, call, on_disk


def titles(folder):
    return sorted(one.title for one in folder.encounters())


def test_a_fight_is_built_from_nothing_and_resumed_at_the_same_moment(folder):
    with running() as app:
        app.press(
            "enter",
            "enter",
            *"Cellar",
            "enter",
            "a",
            *"Ann",
            "enter",
            "enter",
            "escape",
            "a",
            *"gob",
            "enter",
        )
        before = app.press("n", "d", "1", "enter", "n", "u", "escape").lines[:14]
    with running() as app:
        assert "Resume" in app.screen
        assert app.press("enter").lines[:14] == before
        app.press("U")
    assert on_disk(folder.locate("Cellar"))["step"] == 5


def test_new_encounters_and_examples_never_overwrite(launch, folder):
    app = launch()
    for _ in range(2):
        app.press("n", "enter", "enter", "H")
    app.press("up", "enter", "n", "H")
    assert titles(folder) == ["Encounter", "Encounter 2", "The last stand at the barrow"]


def test_rename_duplicate_delete_and_restore(launch, new_table, folder):
    new_table("plain", "add Orc").session.close()
    app = launch().press("r", *"[b]Ford/2", "enter")
    assert "[b]Ford/2" in app.screen
    app.press("c")
    assert titles(folder) == ["[b]Ford/2", "[b]Ford/2 (copy)"]
    app.press("x")
    assert titles(folder) == ["[b]Ford/2"]
    app.press("u", "enter")
    assert len(titles(folder)) == 2


def test_an_open_save_is_left_alone(launch, new_table, folder):
    new_table("plain")
    app = launch(size=(250, 24))
    for keys in (["enter"], ["x"], ["r", "a", "enter"]):
        assert "open in another" in " ".join(app.press(*keys).screen.replace("│", "").split())
    assert titles(folder) == ["Test"]


def test_the_party_comes_along(launch, new_table, folder):
    new_table("tempo", DUEL + "damage Ivan 6").session.close()
    launch().press("p", *"Next", "enter")
    state = on_disk(folder.locate("Next"))
    assert {name: who["hp"] for name, who in state["combatants"].items()} == {"Ivan": 14}


def test_a_damaged_save_is_offered_for_recovery(launch, new_table, folder):
    table = new_table("plain", "add Orc\ndamage Orc 3\ndamage Orc 1")
    table.session.close()
    table.path.write_bytes(damaged := table.path.read_bytes().replace(b'"hp":7', b'"hp":8'))
    app = launch().press("enter")
    assert "Recover" in app.screen
    assert "10/10" in app.press("enter", "enter").screen
    assert table.path.read_bytes() == damaged


def test_the_report_judges_the_fight_as_it_ended(new_table):
    script = "add Mira side=party\nadd Wolf metabolism=2\nstart\ndamage Wolf 99\nend\nsleep 8 care"
    told = call("report", new_table("pentad", script).path).stdout
    assert "“party” is the last one standing" in told
    assert told.index("### After the fight") < told.index("8 h of sleep")
