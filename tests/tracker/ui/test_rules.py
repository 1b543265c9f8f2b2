"""The rules screen, the forms of definitions, and how the rest of the app follows them."""

import re

import pytest

from rules.core.definitions.defining import NAME, command_making
from rules.registry import SYSTEM_IDS
from tests.driving import running
from tests.support import DUEL, on_disk
from tracker.storage.reader import SaveReader
from tracker.ui.forms.form import open_form
from tracker.ui.rules.rows import RuleRows

DUELS = """
    define field reflex 1 also=реакция
    define field guard "7 + reflex" also=защита
    define field helper 3 hidden
    define pool actions 2 also=действия
    define action thrust hidden attack="2d6 + reflex" against=target.guard
    define action stab like=thrust spends=actions damage=d6 also=укол
    add Ann side=party
    add Rat reflex=0
"""


def words(app):
    return " ".join(app.screen.split())


def test_house_rules_are_explained_changed_marked_and_put_back(fight):
    app = fight("tempo", "add Ann").press("R", *"difficulty")
    assert "The number to beat" in app.screen
    assert "● Difficulty 6" in words(app.press("enter", "6", "enter"))
    assert "In the book: 8." in app.screen
    assert "● Initiative high" in words(app.press("escape", "R", *"initiative", "enter"))
    assert app.press("escape", "R", *"changed").screen.count("●") == 2
    rules = on_disk(app.path)["house_rules"]
    assert (rules["difficulty"], rules["initiative"]) == (6, "high")
    assert "●" not in app.press(*" difficulty", "f8").screen
    assert on_disk(app.path)["house_rules"]["difficulty"] == 8


def test_a_house_rule_completes_its_names_and_refuses_an_unknown_one(fight):
    app = fight("tempo", "add Ann con=2", language="ru").press(
        "R", *"здоровье", "enter", *"10 + телослож", "tab"
    )
    assert "10 + телосложение" in app.screen
    assert "неизвестное имя «сыла»" in app.press(*"+ сыла", "enter").screen
    app.press(*["backspace"] * 7, "enter")
    assert app.app.screen_stack[1].session.state.who(1).max_hp == 12


@pytest.mark.parametrize("script", [DUELS, DUELS + "start"])
def test_an_action_is_made_with_its_odds_in_sight_and_removed(fight, script):
    app = fight("plain", script).press(
        "R", "enter", *"kick", "tab", *"act", "tab", "tab", *"d10", "tab", "tab"
    )
    assert "Did you mean “target.guard”?" in words(app.press(*"target.guart")).replace("│ │ ", "")
    app.press("backspace", "tab", "tab", "4")
    assert "Ann → Rat: costs actions 1 · chance 30% · expected damage 1.2" in app.screen
    assert re.search("● Kick .*not in the book", app.press("enter").screen)
    assert "Kick" not in app.press("f8").screen


def test_a_few_letters_find_any_folded_key_of_an_action(fight):
    app = fight("tempo", "add Ann", language="ru").press("R", "enter", *"месть", "pagedown")
    assert re.search("Ещё +Заряды · Перезарядка", app.screen)
    app.press(*"зя", "backspace", *"ар", "enter", "2", "pagedown", *"when", "tab", "space")
    assert "Ничего не найдено" in app.press("pagedown", "ъ", "enter").screen
    app.press("backspace", *"урон", "up", "enter")
    made = app.app.screen_stack[1].session.state.definitions.items[-1]
    assert (made.name, made.args["uses"], "when" in made.args) == ("месть", 2, True)


def test_the_page_keys_go_through_a_long_form(fight):
    app = fight("tempo").press("R", "enter", *["pagedown"] * 6)
    assert ("Only for" in app.screen, "Name *" in app.screen) == (True, False)
    assert "Name *" in app.press(*["pageup"] * 4).screen


def test_an_action_that_needs_a_weapon_is_listed_last_with_its_reason(fight):
    script = "define action cleave weapon=melee damage=weapon\nadd Ann side=party init=9\nadd Rat\nstart"
    app = fight("plain", script).press("enter")
    assert re.search("cleave .*needs a weapon", app.screen)
    assert app.app.screen.model.offers[-1].command.verb == "do cleave"
    assert "Ann has no weapon for “cleave”" in app.press(*"cle", "enter").screen


def test_a_definition_that_is_in_use_stays(fight):
    assert "is still used by" in fight("plain", DUELS).press("R", *"reflex", "f8").screen


def test_a_changed_field_shows_its_values_and_keeps_its_name(fight):
    app = fight("plain", DUELS, language="ru").press("R", *"защита", "enter")
    assert "7 + реакция" in app.screen
    assert "Ann: 11 · Rat: 10" in app.press(*"10 + реа", "tab").screen
    app.press("enter", "escape")
    assert app.app.screen.session.state.definitions.items[1].spellings == ("guard", "защита")


def test_a_definition_of_the_book_comes_back(fight):
    app = fight("d20", "undefine action dash\ndefine field speed 25").press("R", *"dash")
    assert "taken away" in app.screen
    assert "●" not in app.press("f8").screen
    assert "●" not in app.press("escape", "R", *"speed", "f8").screen


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_a_shipped_book_is_read_in_russian(fight, rules):
    terminal = fight(rules, language="ru")
    app = terminal.app
    for row in RuleRows(app.screen.runner):
        told = " ".join(app.language.tr(text) for text in (row.label, row.figure, row.detail, row.about))
        assert not re.search("[a-z]{3}", told), told


def test_a_form_that_is_accepted_as_it_opened_in_russian_changes_no_rule(fight):
    terminal = fight("d20", language="ru")
    app, runner = terminal.app, terminal.app.screen.runner
    for one in runner.session.state.definitions.items:
        if one.name in ("dodges", "move", "stunned", "spell-attack", "natural-attack", "death-averted"):
            app.in_turn(open_form, runner, command_making(one), [NAME.id])
            assert set(re.findall("[a-z]{3,}", terminal.settle().screen)) <= {"est", "trl", "adv", "dis"}
            terminal.press("enter")
    assert runner.session.history.at == 6
    assert not [row.subject for row in RuleRows(runner) if row.value and row.value.put_back]


def test_a_kept_book_starts_an_encounter_and_a_campaign(fight, folder):
    app = fight("plain", DUELS).press("R", "ctrl+s", *"Duels", "enter")
    assert "“Duels” is now offered" in words(app)
    app.press("escape", "escape", "H", "n", *"duels", "enter", "enter")
    assert "Encounter · Duels" in app.lines[0]
    assert "● Stab" in app.press("R", *"stab").screen
    app.press("escape", "H", "N", *"Saga", "enter", *"duels", "enter", *"Inn", "enter", "H", "n", "enter")
    assert "Encounter · Duels" in app.lines[0]
    assert "● Stab" in app.press("R", *"stab").screen
    assert "Saga · Duels" in app.press("escape", "H").lines[0]
    assert re.search("Encounter +Duels · ", app.press("escape").screen)


def test_a_bad_book_says_its_line_and_leaves_no_campaign(folder):
    folder.books.mkdir(parents=True)
    (folder.books / "mine.txt").write_text("define field a 1\ndefine field b aa\n")
    with running() as app:
        assert "Line 2" in app.press("N", *"Saga", "enter", *"mine", "enter").screen
    assert not folder.campaigns()


def test_the_editor_types_and_clears_a_defined_field(fight):
    app = fight("plain", DUELS)
    app.press("e", *["tab"] * 4, "5")
    assert "Reflex 5 Guard 12" in words(app)
    assert "Helper" not in app.screen
    assert "Reflex 5 Guard −2" in words(app.press("tab", *"-2", "enter", "i"))
    app.press("escape", "e", *["tab"] * 5, "backspace", "enter", "i")
    assert "Reflex 5 Guard 12" in words(app)


def test_defined_fields_stand_below_a_system_s_own(fight):
    app = fight("pentad", "define field faith 4\nadd Mira")
    assert "Faith 4" in words(app.press("i"))
    assert "Faith 4" in words(app.press("escape", "e"))


def test_a_sheet_s_own_action_is_changed_in_its_editor(fight):
    app = fight("plain", DUELS + "define action bite for=Ann like=stab damage=2 uses=3\nremove Rat")
    assert "bite Damage: 2 · Like: stab" in words(app.press("e", "f2"))
    row = next(
        index
        for index, one in enumerate(app.app.screen.entries.choices)
        if one.subject == ("own-action", "bite")
    )
    while app.app.screen.entries.highlighted != row:
        app.press("down")
    app.press("enter").click("Damage").click((40, app.find("Damage")[1]))
    assert "bite Damage: 25" in words(app.press("end", "5", "enter"))


def test_the_menu_help_and_the_palette_follow_definitions(fight):
    app = fight("plain", DUELS + "start")
    assert re.search("Actions .* 2 of 2", app.screen)
    assert re.search("stab +act +58%", app.screen)
    assert "Spends: actions 1 · Damage: d6" in app.press("escape", "p", *"stab").screen
    assert "Nothing matches" in app.press("escape", "p", *"thrust").screen


def test_a_formula_is_told_in_russian_in_the_log_and_in_a_refusal(fight):
    script = DUELS + 'define action flee self if="guard > 9"\nrule init d6+reflex'
    app = fight("plain", script, language="ru")
    assert "д6+реакция" in app.screen
    assert "защита > 9" in app.command("flee by=Ann").screen


def test_a_cost_is_shown_before_the_fight(fight):
    app = fight("tempo", DUEL.replace("start", "")).press("R", "enter", *"shove", "tab", "3")
    assert "costs 3" in app.screen


def test_a_form_shows_one_spelling_of_a_flag_and_saving_keeps_the_rest(fight):
    app = fight("plain", "define action jab damage=1+sly flags=sly/исподтишка").press("R", *"jab", "enter")
    assert re.search(r"Flags +sly +", app.screen)
    app.press("enter")
    history = SaveReader(app.path).history
    assert (history.at, history.state.definitions.items[0].args["flags"]) == (2, ("sly/исподтишка",))


def test_defining_again_under_another_name_drops_the_aliases_that_are_left_out(new_table):
    table = new_table("plain", "define action jab damage=1 also=тычок,poke,prod")
    table.play("define action тычок damage=1 also=poke")
    assert table.session.state.definitions.items[0].spellings == ("jab", "тычок", "poke")


def test_the_d20_board_names_the_pools_in_a_cost_and_leaves_most_fields_to_the_sheet(fight):
    script = """
        add Ann side=party init=9 str=17
        add Orc
        item Ann slot3 x4
        define action blast for=Ann spends=action,slot3:2 damage=9
        start
    """
    app = fight("d20", script).resize(160, 50)
    assert "act+slo3×2" in app.screen
    assert "dex save 0" in words(app)
    assert not any(field in words(app) for field in ("str 1", "init mod", "save dc"))


def test_an_actions_cost_has_a_title_of_its_own_in_russian(fight):
    app = fight("pentad", language="ru").press("R", "enter")
    assert "│ Цена │" in words(app)


@pytest.mark.parametrize(("rules", "told"), [("plain", "go on to gear"), ("tempo", "go on to skills")])
def test_a_new_sheet_promises_skills_only_where_there_are_some(fight, rules, told):
    assert told in fight(rules).press("a", "enter").screen
