"""Making a hero, naming someone, amending a step and reading help, by keys and in Russian."""

import re
from functools import partial

import pytest

from tests.support import DUEL, on_disk


@pytest.fixture
def russian(fight):
    return partial(fight, language="ru")


def sheet(app, name):
    return on_disk(app.path)["combatants"][name]


@pytest.mark.parametrize("rules", ["tempo", "pentad", "d20"])
def test_one_tab_leads_from_a_new_heros_name_to_its_first_attribute(russian, rules):
    app = russian(rules).press("ф", *"Вера", "enter", "tab", "7")
    assert " 7 " in app.lines[app.find("Имя Вера")[1] + 1]
    first = app.app.screen.draft.sheet.attributes[0].field
    assert first.of(app.press("enter").app.screen.runner.session.state.who(1)) == 7


def test_esc_asks_before_it_discards_a_half_filled_sheet(russian):
    app = russian("tempo").press("ф", *"Вера", "enter", "tab", "7", "escape")
    assert "не сохранено" in app.screen
    assert "Сила         7" in app.press("escape").screen
    assert "Новый участник" not in app.press("escape", "enter").screen
    assert on_disk(app.path)["step"] == 0
    assert "╭" not in app.press("ф", *"Вера", "enter", "escape").screen


def test_the_start_of_any_word_names_a_creature_a_combatant_or_a_landmark(russian):
    app = russian("plain", 'landmark "старый мост" 5').command("add Смауг from=дракон")
    assert sheet(app, "Смауг")["hp"] > 100
    app.command('add "Древний дракон" hp=50', "урон дракон 7", "place драк мост")
    assert (sheet(app, "Древний дракон")["hp"], sheet(app, "Древний дракон")["at"]) == (43, [5, 0])


def test_a_first_word_wins_and_a_shared_later_word_or_a_number_names_nobody(russian):
    app = russian("plain", 'add "Древний дракон"\nadd "Юный дракон" x2 hp=10').command("урон дракон 1")
    assert "может означать: Древний дракон, Юный" in app.resize(200, 24).screen
    app.press("escape").command("урон 2 1").press("escape")
    assert on_disk(app.path)["step"] == 2
    app.command("урон др2 3", "add Драконид hp=10", "урон дракон 4")
    assert (sheet(app, "Юный дракон 2")["hp"], sheet(app, "Драконид")["hp"]) == (7, 6)


def test_a_step_is_amended_in_its_form_which_has_its_dice(russian):
    app = russian("tempo", DUEL + "strike Orc roll=9 dmg=5\nnext").press("к", "left", "у")
    assert "Исправить шаг 7 · Удар · Ivan" in app.screen
    assert re.search(r"Ваш д10 +9 ", app.screen)
    assert re.search(r"Кубики урона +5 ", app.screen)
    before = sheet(app, "Orc")["hp"]
    x, y = app.find("Кубики урона")
    app.click((x + 30, y)).press("end", "backspace", "7", "enter")
    assert ("Исправить шаг 7" in app.screen, "Исправить прошлое?" in app.screen) == (True, False)
    app.press("backspace", "2", "enter", "enter")
    assert (sheet(app, "Orc")["hp"], on_disk(app.path)["step"]) == (before + 3, 8)


def test_dice_left_alone_in_the_form_stay_the_trackers_own(russian):
    app = russian("tempo", DUEL + "strike Orc\nnext")
    history = app.app.screen.model.history
    dice = [(one.tally, one.typed) for one in history.line[6].step.dice]
    app.press("к", "left", "у", *"g1", "enter", "enter")
    assert (sheet(app, "Orc")["hp"], sheet(app, "Goblin 1")["hp"] < 7) == (15, True)
    assert [(one.tally, one.typed) for one in history.line[6].step.dice] == dice


def test_the_form_of_a_past_step_knows_those_who_have_since_left(russian):
    app = russian("tempo", DUEL + "damage g1 3\nremove g1,g2").press("к", "left", "у")
    assert "Исправить прошлое?" in app.press(*"g2", "enter").screen


def test_help_shows_rare_options_only_on_asking(russian):
    app = russian("pentad").press(",")

    def text():
        return "".join(span for line in app.app.screen._pages(76) for span, _ in line)

    assert "Отменить шаг" in app.screen
    assert "потрачено-сила=" not in text()
    app.press("tab")
    assert "потрачено-сила=" in text()


def test_the_board_says_nothing_of_branches_after_an_undo(russian):
    app = russian("tempo", DUEL + "damage Orc 1").press("г", "в", "2", "enter")
    assert "шаг 7" in app.lines[0]
    assert "ветка" not in app.screen


def test_a_quick_key_asks_only_for_what_is_missing(russian):
    app = russian("tempo", DUEL + "cond Ivan хромота\ncond Orc cover")
    assert "Не указано: число или кубики" in app.press("в").screen
    assert "Формат" not in app.screen
    assert "Затем: сколько" in app.press("escape", "с").screen
    assert app.press("escape", "С").lines[-1].startswith(" Tab укрытие")
    assert "бросок=" not in app.press("escape", "Ч").lines[-1]
    assert "бросок=" in app.press("б").lines[-1]


def test_the_hints_offer_only_what_can_be_done(russian):
    app = russian("tempo")
    assert app.lines[-1].startswith(" a добавить  p все действия")
    assert "u отмена" in app.command("add Orc", "add Ivan side=party", "start").lines[-1]


def test_the_maps_help_begins_with_its_own_keys_and_cuts_none(russian):
    app = russian("tempo", DUEL + "place Ivan 0\nplace Orc 3").press("ь", ",")
    assert "Выбор места на карте" in app.lines[2]
    assert "A Shift+←" in app.screen
    assert "Esc Backspace " in app.press("escape", "escape", "Р", ",").screen


def test_the_board_names_the_forecast_before_a_fight_and_camp_after_it(russian):
    app = russian("tempo", "add Вера side=party\nadd Орк")
    assert ("f  проверить, по силам ли бой" in app.screen, "привал" in app.screen) == (True, False)
    app.command("урон Орк 99")
    assert ("z  " in app.screen, "g  передать вещь" in app.screen, "f  " in app.screen) == (True, True, False)
    assert "Прогноз" in app.press("з", *"баланс").screen


def test_damage_goes_on_to_the_next_of_a_mob_once_one_has_fallen(russian):
    app = russian("tempo", "add Вера side=party init=1").press("ф", *"гоблин 2 толпой", "enter").press("т")
    app.press("в", *"99", "enter", "в", *"99", "enter")
    assert [sheet(app, f"Гоблин {number}")["hp"] for number in (1, 2)] == [0, 0]


def test_a_second_die_without_its_name_is_asked_about(russian):
    app = russian("tempo", DUEL).resize(160, 24).press("enter", "7", "space", "6")
    assert "Если это кубик, укажите какой: бросок=6, урон=6." in app.screen


@pytest.mark.parametrize(
    ("typed", "is_a_label"), [("оглушение 2", True), ("оглушение мод=-1", False), ("укрытие", False)]
)
def test_a_condition_that_does_nothing_says_so_as_it_is_typed(russian, typed, is_a_label):
    app = russian("tempo", DUEL).resize(200, 24).press("с", *typed)
    assert ("просто пометка" in app.screen) == is_a_label


def test_the_sheet_of_an_untrained_caster_says_why_it_has_no_missiles(russian):
    app = russian("pentad", "add Вера side=party\nspell Вера missile").resize(160, 40).press("у")
    assert "без навыка «магия»" in app.screen


@pytest.mark.parametrize(
    ("apart", "told"),
    [(10, "5 ft: even after 2 actions"), (30, "25 ft: only by moving first"), (40, "35 ft: 10 ft short")],
)
def test_the_turn_panel_says_whether_the_move_will_reach(fight, apart, told):
    assert told in fight("pentad", f"add Ann side=party init=99 at=0\nadd Orc at={apart}\nstart").screen


def test_amending_from_the_palette_goes_to_where_a_step_is_picked(russian):
    app = russian("tempo", DUEL).press("з", *"исправ", "enter")
    assert type(app.app.screen).__name__ == "ReplayScreen"


def test_handing_over_after_a_fight_starts_from_a_hero_and_offers_only_the_other_heroes(russian):
    script = "add Крыса\nadd Вера side=party\nadd Иван side=party\nitem Вера хлеб\nout Крыса"
    app = russian("plain", script)
    app.app.screen.model.select(1)
    app.press("п", "space", "tab", "tab", "space", "enter")
    assert (sheet(app, "Вера")["items"], sheet(app, "Иван")["items"]) == ({}, {"хлеб": 1})


def test_an_attack_that_is_defined_before_any_foe_is_added_shows_no_mistake(russian):
    app = russian("tempo", "add Вера side=party").resize(120, 40)
    app.press(":", *"define action топот damage=2", "ctrl+o")
    assert "когда будет в кого целиться" in app.screen
