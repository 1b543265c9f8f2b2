"""The d20 book, with every number worked by hand."""

import pytest

from rules.registry import load_system, title_and_summary
from tests.support import language, tr, use_language
from tracker.language.book_writer import book_text_of

DUEL = """
    add Ann side=party hp=30 ac=16 attacks=2 at=0
    add Orc hp=40 ac=13 at=5
    weapon Ann sword d8+3 bonus=5
    weapon Ann bow d6 bonus=5 ranged range=80
    weapon Orc axe d12+3 bonus=5
    start init=Ann:20,Orc:1
"""
# The sword and the bow hit the orc on 8 or more.
PLAIN, ADVANTAGE, DISADVANTAGE = 13 / 20, 1 - (7 / 20) ** 2, (13 / 20) ** 2


@pytest.fixture
def duel(new_table):
    return new_table("d20", DUEL)


@pytest.fixture
def dying(new_table):
    """Each `next` passes from the orc, over Ann's death save, back to the orc."""
    return new_table("d20", "add Ann side=party hp=10\nadd Orc\nstart init=Orc:20,Ann:1\ndamage Ann 10")


def chance(table, line):
    return pytest.approx(table.play(f"odds {line}")["chance"])


def count(table):
    return table["Ann"]["pools"]["successes"], table["Ann"]["pools"]["failures"]


def offered(table):
    return [(one["by"], one["action"]) for one in table.state["offers"]]


def test_the_book_names_itself_in_both_languages():
    system, (_, summary) = load_system("d20"), title_and_summary("d20")
    assert (tr(system.title), tr(summary)[:13]) == ("d20", "fifth-edition")
    use_language("ru")
    assert tr(summary).startswith("фэнтези")


def test_a_copy_of_a_book_has_its_heading_only_where_that_credits_a_source():
    d20, plain = (book_text_of(load_system(one).new_state(), language()) for one in ("d20", "plain"))
    assert "CC BY 4.0" in d20.partition("extends")[0]
    assert plain.startswith("extends plain")


def test_every_name_has_a_russian_spelling():
    assert [one.name for one in load_system("d20").book.items if one.word.russian.isascii()] == []


@pytest.mark.parametrize(
    ("score", "modifier"), [(1, -5), (8, -1), (9, -1), (10, 0), (11, 0), (15, 2), (30, 10)]
)
def test_a_modifier_is_rounded_down_and_a_save_follows_it_unless_typed(new_table, score, modifier):
    fields = new_table("d20", f"add Ann dex={score} wis={score} wis_save=7")["Ann"]["fields"]
    assert [fields[one] for one in ("dex_mod", "dex_save", "init_mod", "wis_mod")] == [modifier] * 4
    assert [fields[one] for one in ("wis_save", "ac", "speed", "attacks", "legendary")] == [7, 10, 30, 1, 0]


def test_initiative_adds_its_modifier(new_table):
    table = new_table("d20", "add Slow init_mod=-20\nadd Ann dex=70\nadd Bo\nstart")
    assert table.state["order"] == ["Ann", "Bo", "Slow"]


def test_one_action_gives_all_the_attacks_and_the_next_turn_gives_them_again(duel):
    for _ in range(2):
        duel.play("attack Orc roll=2")
        assert "action" in duel.refused("dodge")
        duel.play("attack Orc roll=2")
        assert "action" in duel.refused("attack Orc")
        duel.play("next\nnext")


def test_a_dash_adds_speed_and_leaves_no_attack(duel):
    duel.play("dash")
    assert duel["Ann"]["movement"] == 60
    assert "action" in duel.refused("attack Orc")


def test_a_dodge_lasts_until_the_next_turn_and_not_in_a_grapple(duel):
    duel.play("dodge\nnext")
    assert chance(duel, "attack Ann") == 0.25
    duel.play("cond Ann grappled")
    assert chance(duel, "attack Ann") == 0.5
    duel.play("next")
    assert duel["Ann"]["conditions"] == ["grappled"]


def test_a_tie_hits_and_a_twenty_doubles_only_the_dice(duel):
    # 12 faces deal 7.5 on average, and one deals 12.
    assert duel.play("odds attack Orc")["damage"] == pytest.approx(5.1)
    duel.play("attack Orc roll=8 dmg=4\nattack Orc roll=20 dmg=16")
    assert duel["Orc"]["hp"] == 40 - 7 - 19


@pytest.mark.parametrize(("armour", "expected"), [(40, 0.05), (0, 0.95)])
def test_a_twenty_always_hits_and_a_one_never(duel, armour, expected):
    duel.play(f"set Orc ac={armour}")
    assert chance(duel, "attack Orc") == expected


@pytest.mark.parametrize(
    ("setting", "flags", "expected"),
    [
        ("", "adv", ADVANTAGE),
        ("", "dis", DISADVANTAGE),
        ("", "adv dis", PLAIN),
        ("cond Orc blinded\ncond Ann invisible", "dis", PLAIN),
        *((f"cond Ann {one}", "", DISADVANTAGE) for one in ("prone", "poisoned", "frightened", "blinded")),
        *((f"cond Orc {one}", "", ADVANTAGE) for one in ("prone", "blinded", "restrained", "stunned")),
        ("cond Ann restrained", "", DISADVANTAGE),
        ("cond Ann invisible", "", ADVANTAGE),
        ("cond Orc invisible", "", DISADVANTAGE),
        ("cond Orc grappled", "", PLAIN),
        ("cond Orc prone\nplace Orc 10", "with=bow", DISADVANTAGE),
    ],
)
def test_advantage_and_disadvantage_cancel_from_any_source(duel, setting, flags, expected):
    duel.play(setting)
    assert chance(duel, f"attack Orc {flags}") == expected


@pytest.mark.parametrize("condition", ["paralysed", "unconscious"])
def test_a_hit_on_the_helpless_is_critical_only_from_near(duel, condition):
    duel.play(f"cond Orc {condition}")
    assert duel.play("odds attack Orc")["damage"] == pytest.approx(ADVANTAGE * 12)
    duel.play("place Orc 30")
    assert duel.play("odds attack Orc")["damage"] == pytest.approx((ADVANTAGE + 39 / 400) * 3.5)


@pytest.mark.parametrize(
    ("condition", "acts"),
    [
        ("grappled", True),
        ("restrained", True),
        ("stunned", False),
        ("paralysed", False),
        ("unconscious", False),
    ],
)
def test_some_conditions_stop_moving_and_some_acting_too(duel, condition, acts):
    duel.play(f"cond Ann {condition}")
    assert condition in duel.refused("move to=-10")
    assert duel.play("attack Orc") if acts else condition in duel.refused("attack Orc")


@pytest.mark.parametrize(
    ("script", "left"),
    [("", 15), ("next\nnext", 15), ("next\nnext\nmove to=0,5", 5)],
    ids=["felled in its turn", "felled before", "after crawling"],
)
def test_standing_takes_half_the_speed_and_crawling_costs_double(duel, script, left):
    duel.play(f"cond Ann prone\n{script}\nstand")
    assert (duel["Ann"]["movement"], duel["Ann"]["conditions"]) == (left, [])


@pytest.mark.parametrize(
    ("ability", "setting", "lands"),
    [
        *((one, f"set Orc {one}=14", 0.6) for one in ("str", "dex", "con", "int", "wis", "cha")),
        ("str", "cond Orc stunned", 1),
        ("dex", "cond Orc paralysed", 1),
        ("wis", "cond Orc paralysed", 0.7),
        ("dex", "cond Orc restrained", 1 - 0.3**2),
        ("dex", "cond Orc dodging", 0.7**2),
    ],
)
def test_a_save_succeeds_on_a_tie(duel, ability, setting, lands):
    duel.play(f"define action hex for=Ann like={ability}-save against=15 damage=4\n{setting}")
    assert chance(duel, "hex Orc") == lands


def test_camp_restores_hit_points_and_slots(duel):
    duel.play("""
        item Ann slot refill=camp
        define action hex for=Ann like=dex-save damage=9 half spends=action,slot
        hex Orc vs=10
        next
        next
    """)
    assert "slot" in duel.refused("hex Orc")
    assert duel["Orc"]["hp"] == 36
    duel.play("end\ncamp")
    assert duel["Orc"]["hp"] == 40
    duel.play("hex Orc by=Ann vs=1")
    assert duel["Orc"]["hp"] == 31


@pytest.mark.parametrize(("damage", "figure"), [(1, 10), (21, 10), (23, 11), (29, 14)])
def test_concentration_is_a_save_against_ten_or_half_the_damage(duel, damage, figure):
    duel.play(f"cond Ann concentrating\ndamage Ann {damage}")
    assert f"against {figure}:" in duel.text


@pytest.mark.parametrize(("save", "damage", "holds"), [(30, 29, True), (-30, 1, False), (30, 30, False)])
def test_a_spell_ends_when_its_caster_fails_or_goes_down(duel, save, damage, holds):
    duel.play(f"""
        set Ann con_save={save}
        define action hold for=Ann like=wis-save gives=paralysed sustained=concentrating
        hold Orc vs=1
        damage Ann {damage}
    """)
    assert duel["Orc"]["conditions"] == ["paralysed"] * holds


def test_a_bite_and_its_venom_are_one_wound(duel):
    duel.play("""
        define action venom for=Orc like=extra-damage damage=12 hidden
        define action bite for=Orc like=natural-attack damage=12 then=venom
        cond Ann concentrating
        bite Ann by=Orc roll=19
    """)
    assert (duel.text.count("concentration"), "against 12:" in duel.text) == (1, True)
    duel.play("heal Ann 10\nbite Ann by=Orc roll=19 free")
    assert (duel["Ann"]["hp"], count(duel)) == (0, (0, 0))


def test_leaving_offers_one_attack_for_the_reaction(duel):
    duel.play("move to=-10")
    assert offered(duel) == [("Orc", "opportunity")]
    duel.play("do opportunity Ann by=Orc roll=11 dmg=4\nplace Ann 0\nmove to=-10")
    assert (duel["Ann"]["hp"], offered(duel)) == (23, [])


def test_one_who_crawls_away_is_attacked_as_if_still_near(duel):
    duel.play("cond Ann prone\nmove to=-10")
    assert chance(duel, "do opportunity Ann by=Orc") == 0.75


@pytest.mark.parametrize(
    "setting", ["disengage", "cond Ann invisible", "cond Orc stunned", "unequip Orc axe"]
)
def test_some_leave_unharmed(duel, setting):
    duel.play(f"{setting}\nmove to=-10")
    assert offered(duel) == []


def test_legendary_attacks_follow_others_turns_until_the_round_has_none_left(duel):
    duel.play(
        "end\nadd Bo side=party\nadd Cy side=party\nset Orc legendary=2\nstart init=Ann:9,Bo:8,Cy:7,Orc:1"
    )
    for _ in range(2):
        duel.play("next\ndo legendary-attack Ann by=Orc roll=11 dmg=1")
    assert duel["Ann"]["hp"] == 22
    for expected in ([], [], [("Orc", "legendary-attack")]):
        duel.play("next")
        assert offered(duel) == expected


def test_three_successes_make_one_stable(dying):
    dying.play("next roll=10\nnext roll=9\nnext roll=19")
    assert (count(dying), dying["Ann"]["conditions"]) == ((2, 1), ["dying"])
    assert "successes: now 2" in dying.text
    dying.play("next roll=10")
    assert (count(dying), dying["Ann"]["conditions"]) == ((0, 0), ["stable"])
    dying.play("next")
    assert "death save" not in dying.text


@pytest.mark.parametrize("faces", [(9, 2, 5), (1, 9), (1, 1)])
def test_three_failures_kill_and_a_one_is_two(dying, faces):
    for face in faces:
        assert dying["Ann"]["out"] is None
        dying.play(f"next roll={face}")
    assert dying["Ann"]["out"] == "dead"


def test_a_twenty_brings_one_back_to_take_the_turn(dying):
    dying.play("next roll=1\nnext roll=20")
    assert (dying["Ann"]["hp"], count(dying), dying["Ann"]["conditions"]) == (1, (0, 0), [])
    assert dying.session.state.active.name == "Ann"


def test_a_wound_while_down_is_a_failure_and_healing_clears_the_count(dying):
    dying.play("next roll=15\ndamage Ann 1")
    assert count(dying) == (1, 1)
    dying.play("heal Ann 2")
    assert (count(dying), dying["Ann"]["conditions"]) == ((0, 0), [])


def test_a_foe_makes_no_death_saves(duel):
    duel.play("damage Orc 40\nnext")
    assert "death save" not in duel.text


def test_both_faces_of_advantage_count_where_something_follows_the_attack(new_table):
    table = new_table("d20", "add Ann side=party init=9\nadd Orc hp=30 init=1\nweapon Ann axe 2d6\nstart")
    table.play("define action daze like=con-save gives=stunned\ndefine action smite like=attack then=daze")
    table.play("smite Orc adv roll=3,19 dmg=4,5 vs=1")
    assert (table["Orc"]["hp"], table["Orc"]["conditions"]) == (21, ["stunned"])


def thrown(table):
    return [draw.faces or draw.tally for draw in table.session.history.line[-1].step.dice]


@pytest.mark.parametrize(
    ("line", "throws"),
    [
        ("flurry Orc adv roll=3,18,2,17 dmg=4,5", [(3, 18), 4, (2, 17), 5]),
        ("flurry Orc adv roll=3,18,17 dmg=4,5", [(3, 18), 4, 17, 5]),
        ("flurry Orc dis roll=18,3", [(18, 3)]),
        ("flurry Orc roll=18,17 dmg=4,5", [18, 4, 17, 5]),
        ("bash Orc save_adv roll=18 dmg=4 vs=3,18", [18, 4, (3, 18)]),
        ("shove Orc,Ann save_adv vs=3,18", [3, 18]),
    ],
)
def test_a_list_gives_the_faces_of_advantage_whatever_follows(duel, line, throws):
    duel.play("""
        define action flurry like=attack then=attack
        define action shove like=str-save area gives=prone
        define action bash like=attack flags=adv,dis,save_adv,save_dis then=shove
    """)
    duel.play(line)
    assert thrown(duel) == throws


def test_so_it_does_for_triggers(duel):
    duel.play("define action shake when=turn self attack=2d20kh1 against=10 gives=calm")
    duel.play("define action brood when=turn self attack=d20 against=10 gives=grim\nnext roll=3,18,7")
    assert thrown(duel) == [(3, 18), 7]


def test_a_downed_foe_rolls_for_no_recharge_until_it_is_up(duel):
    duel.play("add Imp\nweapon Orc spit d4 recharge=5-6\nattack Ann with=spit by=Orc force\ndamage Orc 40")
    for _ in range(3):
        duel.play("next")
        assert thrown(duel) == []
    duel.play("heal Orc 1\ndamage Imp 99")
    while duel.session.state.active.name != "Orc":
        duel.play("next")
    assert len(thrown(duel)) == 1


def test_a_camp_leaves_a_fallen_foe_down_with_its_loot(duel):
    duel.play("damage Orc 40\ndamage Ann 30\nend\ncamp\nloot Ann:axe")
    assert (duel["Ann"]["hp"], duel["Orc"]["hp"]) == (30, 0)
