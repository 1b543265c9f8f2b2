"""A condition that is neither secret nor a stranger's dose reaches the players under its own label."""

import shutil
from pathlib import Path
from random import Random

import pytest

from rules.registry import load_system
from tests.support import language, tr
from tracker.handouts.markdown import markdown
from tracker.handouts.player_sheet import player_sheet
from tracker.players.knowledge import Knowledge
from tracker.players.view import players_view
from tracker.report import report
from tracker.storage.folder import Folder
from tracker.storage.reader import SaveReader
from tracker.web.site import Site

OLD = Path(__file__).with_name("version_2")
POISONING = """
    add Witch
    brew hemlock by=Witch potency=1 property=1 component=40 roll=3 hit
    dose Mira hemlock vs=1
"""


def shown_to_players(path):
    """What each of their routes says of Mira."""
    history, site = SaveReader(path).history, Site()
    site.show(history, Folder.chosen(), path)
    ((seat, mira),) = site.heroes.items()
    view = players_view(Knowledge(history))
    return {
        "screen": " ".join(tr(one) for who in view.combatants for one in who.conditions),
        "television": site.page(site.table, language()),
        "phone": site.page(seat, language()),
        "handout": markdown([player_sheet(history.state, mira)], language()),
        "report": "\n".join(report(history, language(), for_game_master=False)),
    }


@pytest.mark.parametrize("seed", range(12))
def test_each_route_has_its_label(new_table, seed):
    random, rules = Random(seed), ("pentad", "tempo", "plain")[seed % 3]
    poisoned = rules == "pentad" and seed % 2 == 1
    table = new_table(rules, "add Mira side=party hp=30" + POISONING * poisoned)
    labels = {"blessed": False, "hasted": random.random() < 0.5, "cursed": random.random() < 0.5}
    for label, secret in labels.items():
        options = random.sample(["hours=2", "rounds=5", "mod=1", "dot=1", "regen=1"], random.randint(0, 3))
        options += ["hours=2"] * (label == "blessed" and "hours=2" not in options)
        table.play(f"cond Mira {label} {' '.join(options)} {'secret' * secret}")
    table.play(random.choice(["start", "note quiet"]))
    for route, told in shown_to_players(table.path).items():
        assert {label: label not in told for label in labels} == labels, route
        assert ("poison" in told, "hemlock" in told) == (poisoned, False), route


def assert_only_the_dose_is_poison(path):
    for route, told in shown_to_players(path).items():
        assert "hemlock" not in told, route
        assert route == "report" or ("poison" in told and "blessed" in told), route


@pytest.mark.parametrize("way", ['bring "{save}"', 'bring "{save}" Mira', "import mira.toml"])
def test_a_dose_is_poison_in_the_next_encounter_too(new_table, way):
    ford = new_table(
        "pentad", f"add Mira side=party{POISONING}cond Mira blessed hours=9\nexport Mira mira.toml"
    )
    assert_only_the_dose_is_poison(new_table("pentad", f"{way.format(save=ford.path)}\nwait 1").path)


@pytest.mark.parametrize("name", ["dosed", "brought-by-name", "imported"])
def test_so_it_is_in_a_save_of_version_2(tmp_path, name):
    """Mira has a foe's hemlock and a blessing of nine hours, and an hour has passed."""
    assert_only_the_dose_is_poison(Path(shutil.copy(OLD / f"{name}.jsonl", tmp_path)))


@pytest.mark.parametrize("name", ["by-name-then-whole", "imported-then-whole", "by-name-then-from"])
def test_a_dose_whose_brew_was_lost_on_an_earlier_move_keeps_its_secret(new_table, tmp_path, name):
    old = Path(shutil.copy(OLD / f"{name}.jsonl", tmp_path))
    for path in (old, new_table("pentad", f'bring "{old}"\nwait 1').path):
        told = shown_to_players(path)
        assert "poison" in told["screen"]
        assert "hemlock" not in repr(told)


def test_so_does_one_in_an_older_export_until_the_game_master_gives_it_again(new_table):
    numbers = "".join(f"{name} = {value}\n" for name, value in load_system("pentad").default_fields.items())
    Path("old.toml").write_text(
        f'name = "Mira"\nside = "party"\n{numbers}cond = ["hemlock hours=43", "blessed hours=9"]'
    )
    table = new_table("pentad", "import old.toml\ncond Mira blessed hours=9")
    assert_only_the_dose_is_poison(table.path)


def test_a_roster_that_was_typed_shows_the_players_its_own_labels(new_table):
    Path("typed.toml").write_text(
        'name = "Mira"\nside = "party"\nwill = 2\ncond = ["hemlock hours=43 dose", "blessed hours=9"]'
    )
    assert_only_the_dose_is_poison(new_table("pentad", "import typed.toml").path)
