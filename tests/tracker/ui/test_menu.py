"""The action menu, by keys and in Russian: its order, narrowing it, and opening it on the map."""

from itertools import product

import pytest

from tests.support import on_disk
from tracker.present.chances import offer_name
from tracker.ui.board.narrowing import narrowed

SHOOTER = """
    add Вера side=party speed=8 luck=2
    add Орк speed=12 hp=40
    weapon Вера пистолет d6 ranged
    weapon Вера топор d6
    skill Вера melee 9
"""
FIGHT = f"{SHOOTER}\nstart"
FIELD = f"{SHOOTER}\nplace Вера 0\nplace Орк 2\nstart"


@pytest.fixture
def shooter(fight):
    return fight("tempo", FIGHT, language="ru")


def verbs(app, count=1):
    return [node.step.command.verb for node in app.app.screen.model.history.line[-count:]]


def test_aiming_takes_four_keys_for_the_target_and_five_for_the_aim(shooter):
    shooter.press("enter", *"вз", "enter").press("enter", *"при", "enter")
    assert verbs(shooter, 2) == ["target", "aim"]


@pytest.mark.parametrize("letters", ["бон", "bon", "пб", "удача б"])
def test_luck_is_found_in_either_language_by_initials_or_by_its_command(shooter, letters):
    shooter.press("enter", *letters, "enter")
    assert on_disk(shooter.path)["combatants"]["Вера"]["luck"] == 1
    assert "Удачу: бонус" in shooter.screen


def test_letters_run_no_key_of_the_board_and_can_be_erased(shooter):
    before = shooter.path.read_bytes()
    assert "Ничего не" in shooter.press("enter", *"тжбйъ", "enter", "down", "tab").screen
    assert "тжбйъ" in shooter.lines[-2]
    assert "▌Удар, топор" in shooter.press(*["backspace"] * 4, "о").screen
    assert "Выстрел" not in shooter.screen
    assert "Выстрел" in shooter.press("escape").screen
    assert shooter.path.read_bytes() == before


def test_a_digit_after_the_letters_is_still_a_real_die(shooter):
    assert "быстрый чем=топор бросок=7" in shooter.press("enter", *"быс", "7").lines[-2]


def test_what_can_be_done_comes_first_and_two_enters_spend_no_luck(shooter):
    shooter.press("enter", "enter").press("enter")
    refused = [offer.refusal is not None for offer in shooter.app.screen.model.offers]
    assert (refused[0], refused[-1], refused) == (False, True, sorted(refused))
    assert "не хватает Скорости" in shooter.press("enter").screen
    assert on_disk(shooter.path)["combatants"]["Вера"]["luck"] == 2
    assert "▌Потратить Удачу, бонус" in shooter.press("down").screen


def test_what_cannot_succeed_is_shown_only_on_asking(launch):
    app = launch("demo", "pentad", language="ru", size=(80, 60))
    assert "Влияние" not in app.press("enter").screen
    assert "▌Влияние" in app.type("вли").screen


@pytest.mark.parametrize("rules", ["tempo", "pentad", "d20"])
def test_every_action_is_within_three_keys_of_the_open_menu(launch, rules, language):
    app = launch("demo", rules, language=language)
    state, offers = app.app.screen.model.state, app.app.screen.model.every_offer
    assert len(offers) > 5
    for offer in offers:
        name = app.app.language.tr(offer_name(state, offer)).lower()
        words = [word for word in name.split() if word[0].isalpha()]
        starts = [word[:size] for word in words for size in (1, 2, 3) if word[:size].isalpha()]
        tries = {*starts, *(one + other for one, other in product(starts, starts) if len(one + other) < 4)}
        found = ((letters, narrowed(state, offers, letters)) for letters in sorted(tries))
        assert any(
            len(letters) + min(rows.index(offer), len(rows) - rows.index(offer)) <= 3
            for letters, rows in found
            if offer in rows
        ), name


def test_a_move_and_an_attack_are_made_without_leaving_the_map(fight):
    app = fight("tempo", FIELD, language="ru").press("m", "m", "enter")
    assert "▲ Орк" in app.press("enter", *"быс").screen
    assert "шанс 100%" in app.screen
    app.press("enter")
    assert verbs(app, 2) == ["step", "strike"]
    assert (app.lines[0].split()[0], "Действие" in app.screen) == ("Поле", False)


def test_the_map_takes_a_real_die_and_keeps_its_zoom(fight):
    app = fight("tempo", FIELD.replace("Орк 2", "Орк 1"), language="ru").press("m", "-", "-")
    zoom = app.app.screen.chart.viewport.zoom
    app.press("enter", *"быс").press("7", *" урон=5", "enter")
    assert on_disk(app.path)["combatants"]["Орк"]["hp"] == 35
    assert app.app.screen.chart.viewport.zoom == zoom


def test_the_users_own_letter_for_the_menu_still_makes_the_usual_attack(fight, tmp_path):
    (tmp_path / "settings.toml").write_text('[keys]\nact = "g"\n')
    assert verbs(fight("tempo", FIGHT, language="ru").press("п", "п")) in (["strike"], ["shoot"])
