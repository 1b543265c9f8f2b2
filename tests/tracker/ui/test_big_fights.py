"""Mobs, areas, cues and the field, as the board shows them and as few keys play them."""

import re

import pytest

from tests.support import DUEL, call, on_disk

HEROES = """
    add Ivan side=party speed=12 hp=90
    add Olga side=party speed=13 hp=80
"""
MOB = HEROES + "add Goblin x12 mob speed=8 hp=7\nweapon g* spear d6\nskill g* melee 3\nstart\n"
FIELD = """
    add Ivan side=party speed=8 hp=90 at=0
    add Olga side=party speed=13 at=9,1
    add Orc speed=12 at=2
    add Archer speed=14 at=20
    weapon Ivan axe d8
    landmark gate -30
    start
"""
MAGE = """
    add Ilya side=party character=16 mind=15
    add Goblin x6 hp=9
    skill Ilya magic 5
    weapon Ilya staff d4
    spell Ilya fireball effects=2 harms resist=dodge area half recharge=2
    start
"""


def words(app):
    return " ".join(app.screen.split())


def row(app, text):
    return " ".join(next(line for line in app.lines if text in line).split())


def hurt(app):
    return [name for name, who in on_disk(app.path)["combatants"].items() if who["hp"] < who["max_hp"]]


@pytest.mark.parametrize("rules", ["tempo", "pentad"])
def test_a_boss_fight_at_its_first_turn(launch, language, expect_screen, rules):
    expect_screen(launch("demo", f"{rules}-boss", language=language), f"board-{rules}")


def test_a_mobs_turn_and_its_rolls(fight, language, expect_screen):
    app = fight("tempo", MOB, language=language).press("enter")
    expect_screen(app, "board-mob")
    app.press("escape").command("each 3 strike Ivan roll=9,1,9 dmg=4,2")
    expect_screen(app, "board-mob-played")
    expect_screen(app.press("L"), "rolls")


def test_twelve_mooks_attack_the_selected_in_two_keys_and_one_undo(fight):
    app = fight("tempo", MOB, size=(200, 40))
    assert "All 12: Strike, spear 25.2" in words(app)
    app.press("enter", "enter")
    state = on_disk(app.path)
    assert (state["turn"], hurt(app)) == ("Ivan", ["Ivan"])
    assert re.search(rf"\d+ of 12 hit: Ivan 90 → {state['combatants']['Ivan']['hp']}", app.screen)
    assert "against" not in app.screen
    assert call("log", app.path).stdout.count("against") == 12
    app.press("u")
    assert (on_disk(app.path)["turn"], hurt(app)) == ("Goblin 1", [])


def test_a_mobs_attack_is_dealt_round_the_marked_who_then_lose_their_marks(fight):
    app = fight("tempo", MOB + "skill g* melee 9").press("space", "j", "space", "enter", "enter")
    assert hurt(app) == ["Ivan", "Olga"]
    assert "●" not in app.screen


def test_a_digit_gives_a_mobs_first_die(fight):
    assert ": each strike Ivan with=spear roll=7" in fight("tempo", MOB).press("enter", "7").screen


def test_the_tracker_plays_a_mob_in_one_key_and_passes_one_in_one(fight):
    app = fight("tempo", MOB + "skill g* melee 9").press("A")
    assert (on_disk(app.path)["turn"], hurt(app)) == ("Ivan", ["Ivan", "Olga"])
    app.press("u", "N")
    assert (on_disk(app.path)["turn"], hurt(app)) == ("Ivan", [])


def test_a_mobs_attack_brings_up_those_out_of_reach(fight):
    app = fight("tempo", MOB + "place Ivan 0\nplace g* 5").press("enter")
    assert "12 close in" in words(app)
    app.press("enter")
    assert on_disk(app.path)["turn"] == "Ivan"
    assert "•1 m" in row(app, "▸Goblin")


def test_a_mob_is_one_row_that_opens_into_its_members(fight):
    app = fight("tempo", MOB + "damage g2,g3 7\nnext\nnext", size=(120, 40))
    assert app.lines[2].split()[1:5] == ["▶", "Goblin", "×10", "Ivan"]
    assert "70/84 2× down" in row(app, "▸Goblin ×10")
    assert "Goblin 12" not in app.screen
    assert "7/7" in row(app.press("v", "tab"), "Goblin 12")
    app.press("j", "d", "1", "enter", "tab")
    assert "Goblin 12" not in app.screen
    assert hurt(app) == ["Goblin 2", "Goblin 3", "Goblin 6"]


def test_marking_a_closed_mob_marks_all_who_stand(fight):
    app = fight("tempo", MOB + "out g12").press("v", "space")
    assert "11 marked: d damage" in app.screen
    assert len(hurt(app.press("d", "2", "enter"))) == 11
    assert "Goblin ×11 (7 → 5)" in app.screen


def test_an_area_spell_on_five_marked_takes_two_keys(fight):
    app = fight("pentad", MAGE).press(*["space", "j"] * 5, "enter")
    assert app.screen.count("◎Goblin") == 5
    assert "Goblin ×5 " in app.screen
    app.press("enter")
    assert "Ilya casts fireball on Goblin ×5" in app.screen
    assert "fireball in round 3" in app.screen
    assert "Goblin 6" not in hurt(app)


def test_an_area_names_the_friends_that_it_would_catch(fight):
    script = FIELD + "place Orc 9\nweapon Ivan grenade d6 cost=4 radius=2 uses=2"
    app = fight("tempo", script, size=(140, 45))
    assert "grenade 2/2" in row(app, "In hand")
    assert "Shot, grenade ◎2!" in app.screen
    assert "▌Charge, axe" in app.press("enter").screen
    assert "Friends are caught: Olga" in app.press("escape").type(":shoot Orc").screen
    assert "◎Olga" in app.screen
    assert "◎Olga" not in app.press("escape").screen


def test_an_areas_figures_leave_out_friends_and_the_fallen(fight):
    script = FIELD + "place Orc 9\nplace Archer 10\nweapon Ivan grenade d6 cost=4 radius=2 uses=2\n"
    alone = fight("tempo", script + "place Olga -9\nplace Archer 30", size=(140, 45))
    figures = row(alone, "Shot, grenade ◎1").split("│")[1].split()[3:]
    crowded = fight("tempo", script + "damage Archer 99", size=(140, 45))
    assert row(crowded, "Shot, grenade ◎2!").split("│")[1].split()[3:] == figures


def test_every_roll_of_an_area_has_a_line_for_each_target(fight):
    app = fight("pentad", MAGE).command("cast fireball g1,g2,g3 roll=11").press("L")
    assert [line[2:10] for line in app.lines if line.startswith("│ Goblin")] == [
        f"Goblin {n}" for n in (1, 2, 3)
    ]


def test_the_aim_leaves_whoever_is_out_and_never_turns_on_a_friend(fight):
    app = fight("tempo", HEROES + "add Orc speed=14\nadd Imp speed=15\nstart").press("X", "enter")
    assert "Imp: d damage" in app.lines[-1]
    app.press("X", "enter", "n")
    assert "⏎ end the fight  u undo  Imp: d damage" in app.lines[-1]
    assert "End the fight ·" not in app.press("enter").screen


def test_long_names_that_start_alike_are_told_apart(fight):
    app = fight("plain", 'add "Разбойник с большой дороги" x2\nadd "Разбойник с кистенём" x2\nstart')
    assert re.search(r"Разбойник с б\w*…2 .*\n.*Разбойник с к\w*…1 ", app.screen)


def test_an_ambush_is_sprung_and_anyone_hidden_by_one_key(fight):
    app = fight("tempo", MOB.replace("x12 mob", "x3 mob hidden"))

    def hidden():
        return [name for name, who in on_disk(app.path)["combatants"].items() if who["hidden"]]

    assert "V reveal" in app.lines[-1]
    assert "V reveal" not in app.press("V", "enter").lines[-1]
    assert hidden() == []
    app.press("V", "enter")
    assert hidden() == ["Ivan"]
    app.press("V", "enter")
    assert hidden() == []


def test_the_menu_does_not_open_on_an_attack_that_cannot_land(fight):
    app = fight("pentad", MAGE.replace("add Goblin x6", "add Goblin x6 coordination=9")).press("enter")
    assert "▌Spell, " in app.screen
    assert re.search(r"Attack, staff +10 ft +0% ", app.type("staff").screen)


def test_blows_that_do_nothing_are_summed_up_as_such(fight):
    app = fight("tempo", MOB, size=(200, 30)).command("each strike Ivan hit deal=0")
    assert "Ivan (unharmed)" in words(app)


def test_lifting_says_when_there_is_nothing_to_lift(fight):
    app = fight("tempo", DUEL).press("C")
    assert "There is no condition to lift from Orc." in app.screen
    assert ": uncond Orc" in app.press("c", *"prone", "enter", "C").screen


def test_the_lane_crosses_a_mob_out_only_when_all_of_it_is_down(fight):
    app = fight("tempo", MOB + "damage g1 99\nend")
    assert app.lines[2].startswith(" Goblin ×11")
    assert app.command("damage g* 99").lines[2].startswith(" ✗ Goblin")


def test_the_marked_make_a_check_together(fight):
    app = fight("tempo", DUEL, size=(160, 30)).press(
        *["space", "j"] * 3, "s", *"stealth roll=10,1,10", "enter"
    )
    assert "2 of 3 succeed (Orc, Goblin 2)" in app.screen


def test_one_key_takes_someone_out_of_the_fight_and_back(fight):
    app = fight("tempo", DUEL).press("X", "s", "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["out"] == "surrendered"
    app.click("15/15 surr").press("X", "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["out"] is None


def test_cues_and_arrivals_are_announced_and_stay_until_seen(fight):
    app = fight("plain", "add Ann\nadd Bob\nadd Wolf x3 arrives=2\ncue The roof falls round=2\nstart")
    assert "⚑ round 2: Wolf ×3; The roof falls" in app.lines[1]
    app.press("n", "n", "n", "n")
    assert "⚑ Arriving now: Wolf ×3" in app.screen
    assert "Arriving" not in app.press("escape").screen


def test_the_hint_says_whom_a_key_will_hit_and_one_key_selects_the_active(fight):
    app = fight("tempo", DUEL)
    assert "u undo  Orc: d damage  c condition  v Ivan" in app.lines[-1]
    assert "Ivan: d damage" in app.press("v").lines[-1]


@pytest.mark.parametrize(("size", "least"), [((80, 24), 13), ((120, 40), 23), ((200, 60), 23)])
def test_a_crowd_gets_the_room_and_keeps_the_active_in_view(fight, size, least):
    app = fight("plain", "add Разбойник-с-большой-дороги x23 hp=1000\nstart", size=size).press("k", "k")
    rows = re.findall(r"([▶ ][› ])Разбой\D*(\d+) +[▆ ]*1000/1000", app.screen)
    assert len(rows) >= least
    assert {("▶ ", "1"), (" ›", "23")} <= set(rows)


def test_distances_are_from_whoever_has_the_turn(fight):
    app = fight("tempo", FIELD + "place Orc 1")
    assert "•1 m" in row(app, "›Orc")
    assert re.search("Archer [ ▆]+20/20 +20 m", app.screen)
    assert re.search("Archer [ ▆]+20/20 +19 m", app.press("n").screen)


def test_a_move_and_an_attack_are_one_choice_and_one_undo(fight):
    app = fight("tempo", FIELD + "skill Ivan melee 9", size=(120, 40))
    assert "Run → gate 8 22 m short" in words(app)
    app.click("Step + Quick strike").press("enter")
    assert (on_disk(app.path)["combatants"]["Ivan"]["at"], hurt(app)) == ([1, 0], ["Orc"])
    app.press("u")
    assert (on_disk(app.path)["combatants"]["Ivan"]["at"], hurt(app)) == ([0, 0], [])


def test_out_of_reach_the_usual_action_is_the_move_towards_the_target(fight):
    app = fight("tempo", FIELD).press("j", "j")
    assert "Strike, axe 19 m too far" in words(app.press("enter", *"axe"))
    app.press("escape", "enter", "enter")
    assert on_disk(app.path)["combatants"]["Ivan"]["at"] == [8, 0]


def test_the_highlight_keeps_to_its_action_when_the_target_changes(fight):
    app = fight("tempo", FIELD, size=(120, 40)).click("Run away").press("right", "right")
    assert "▌Run away" in app.screen
    assert "▌Run → gate" in app.click("Run → gate").press("left", "left").screen


def test_a_mobs_attack_opens_as_a_form(fight):
    app = fight("tempo", MOB).press("enter", "tab", "enter")
    assert on_disk(app.path)["turn"] == "Ivan"


def test_pentad_sets_the_feet_left_against_the_distance(fight):
    app = fight("pentad", "add Mira side=party character=15 at=0\nadd Wolf at=20\nstart")
    assert "15 ft: even after 1 action" in app.screen


def test_the_field_comes_and_goes_with_the_places(fight):
    app = fight("tempo", DUEL)
    assert "The field" not in app.screen
    assert "The field" in app.command("place Ivan 0").screen
    assert "The field" not in app.press("u").screen


def test_the_status_has_notes_items_counters_and_uses(fight):
    gear = "about Orc Knows the way\nitem Orc rope x2\ncounter Orc parry x3 refill\nweapon Orc net d4 uses=2"
    app = fight("tempo", DUEL + gear, size=(140, 45))
    status = " ".join(line[75:] for line in app.lines)
    assert all(text in status for text in ("Knows the way", "rope ×2", "parry 3/3 · net 2/2"))


def test_the_log_sets_an_outcome_apart_from_its_arithmetic(fight):
    app = fight("tempo", DUEL + "strike Orc roll=4 dmg=5", size=(140, 45))
    assert "7 Ivan strikes Orc (axe) · hit · Orc takes 6: HP 15 → 9" in app.screen
    assert "┊ d10 4 (typed) + melee 9" in app.screen


def test_preparing_a_crowd_is_summed_up(fight):
    assert "Goblin ×12: spear d6" in fight("tempo", MOB).screen


@pytest.mark.parametrize(("dice", "told"), [("d6!", "1 or more, 4.2 on average"), ("9-d6!", "8 or less")])
def test_exploding_dice_have_no_end(new_table, dice, told):
    table = new_table("plain", f"odds roll {dice}")
    assert table.text.startswith(told)
    assert re.search("[≥≤]", table.text)


AMBUSH = "add Гоблин x4 mob speed=6\nadd Милана side=party hp=90\nadd Ян side=party speed=12\nstart"


@pytest.mark.parametrize("keys", [("enter", "enter"), ("A",)])
def test_the_board_says_that_a_mob_has_passed_the_turn_and_that_n_then_skips_one(fight, keys):
    app = fight("tempo", AMBUSH, language="ru")
    assert "Ход уже передан: теперь ходит Милана." in app.press(*keys).screen
    assert "Милана пропускает ход!" in app.press("n").screen
    assert "Милана пропускает ход!" in app.press("u", "n").screen
    assert "▌" not in app.press("n").screen
    assert "▌" not in app.press("N", "n").screen


def test_undo_stays_on_the_hint_line_with_a_mob_acting_or_selected(fight):
    app = fight("tempo", AMBUSH, language="ru")
    assert "u отмена" in app.lines[-1]
    assert "u отмена" in app.press("N").lines[-1]
    app.press("u").command("hide Гоблин*", 'rename Милана "Милана Быстрая"')
    assert "V показать  ? справка" in app.lines[-1]


def test_the_first_page_of_help_explains_the_signs(fight):
    shown = fight("tempo", AMBUSH, language="ru").press("?").screen
    assert [sign for sign in ("↓10%", "↑3", "▲2") if sign not in shown] == []
