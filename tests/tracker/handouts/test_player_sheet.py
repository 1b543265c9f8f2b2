import pytest

from tests.sheets import PENTAD, TEMPO
from tests.support import tr, use_language
from tracker.handouts.player_sheet import player_sheet


def first_sheet(table):
    state = table.session.state
    return player_sheet(state, next(iter(state.combatants.values())))


def actions(table):
    return {
        tr(line.name): tuple(map(tr, (line.cost, line.roll, line.against, line.effect)))
        for line in first_sheet(table).actions
    }


def lines(table, title):
    (section,) = (one for one in first_sheet(table).sheet.sections if tr(one.title) == title)
    everything = (one for line in section.lines for one in (line, *line.members))
    return [tuple(map(tr, (one.name, one.value, one.detail))) for one in everything]


def test_tempo_actions_have_the_books_costs_and_the_heros_dice(new_table):
    listed = actions(new_table("tempo", TEMPO))
    # Melee 3 and Dexterity 2, less 1 for bleeding; Strength 3 adds 2, and half as much again in a wind-up.
    assert listed["Strike, axe"] == ("8", "d10+4", "8", "damage d6+2")
    assert listed["Quick strike, axe"] == ("4", "d10+4", "8", "damage d6")
    assert listed["Wind-up strike, axe"] == ("12", "d10+4", "8", "damage d6+3")
    # Taking the target has a line of its own, so it is in no shot's cost.
    assert listed["Shot, bow"] == ("3", "d10+3", "8", "damage d6")
    assert listed["Called shot, bow"] == ("3", "d10−2", "8", "damage d6 ×2, gives critical")
    assert listed["Take the target"][0] == "4"
    assert "up to 5 HP" in listed["Spend Luck"][3]


def test_pentad_actions_count_the_bundle_and_the_strain(new_table):
    assert "Spell, missile" not in actions(new_table("pentad", PENTAD))
    listed = actions(
        new_table("pentad", PENTAD + "spell @party missile\nspell @party zap effects=1 harms dice=2d6")
    )
    assert listed["Spell, zap"][-1] == "damage 2d6"
    assert listed["Attack, sword"] == ("10 ft", "d8+2", "dodge", "damage d6+1")
    assert listed["Attack, bow"] == ("10 ft", "d4+1", "dodge", "damage d4")
    assert listed["Spell, missile"] == (
        "10 ft",
        "d6−3",
        "1",
        "2 × damage 1 for each level passed; avoided by: dodge",
    )


def test_actions_are_the_same_in_the_middle_of_a_turn_and_when_down(new_table):
    table = new_table("tempo", TEMPO + "add Orc speed=12 at=9\nplace Ivan 0")
    before = actions(table)
    table.play("start dmg=1\ntarget Orc\naim")
    assert actions(table) == before
    table.play("damage Ivan 99")
    assert actions(table) == before


def test_skills_stand_under_their_bundles_with_their_progress(new_table):
    assert lines(new_table("pentad", PENTAD), "Skills") == [
        ("fencing", "d8", "a bundle of rank 3"),
        ("melee", "d8", "rank 2, ready to advance, progress 15/15"),
        ("dodge", "d8", "rank 1, progress 3/10"),
        ("magic", "d6", "rank 2, progress 0/15"),
        ("alchemy", "d8", "rank 3, progress 0/20"),
        ("sailing", "d8−1", "rank 2, abandoned"),
    ]


def test_things_are_counted_and_weighed(new_table):
    table = new_table("pentad", PENTAD)
    assert lines(table, "Items") == [("rations", "3 of 5", "1.5 kg"), ("rope", "×1", "quality 8")]
    assert lines(table, "Brews") == [("tonic", "3 doses", "potency 2, heals")]
    assert "8 of 42 kg in all" in [tr(one.note) for one in first_sheet(table).sheet.sections]


def test_russian_names_one_bundle_of_three_and_its_dice(new_table):
    table = new_table("pentad", "add Mira side=party thinking=1 erudition=1\nskill Mira melee 3")
    use_language("ru")
    (skills,) = first_sheet(table).sheet.sections
    assert (tr(skills.note), tr(skills.lines[0].value)) == ("1 связка (навыков в ней: 3)", "д8")


@pytest.mark.parametrize(("rules", "hero"), [("tempo", TEMPO), ("pentad", PENTAD), ("plain", "add Ivan")])
def test_secrets_and_other_people_change_nothing(new_table, rules, hero):
    table = new_table(rules, hero)
    before, name = first_sheet(table), first_sheet(table).name
    table.play(f"about {name} a werewolf\ncond {name} cursed mod=-3 secret\nadd Spy hidden\nhide {name}")
    assert first_sheet(table) == before


def test_a_condition_names_nobody_else(new_table):
    table = new_table("tempo", TEMPO + "add Orc\ncond Ivan marked rounds=2 of=Orc\nstrike Ivan by=Orc miss")
    assert "marked" in repr(first_sheet(table))
    assert "Orc" not in repr(first_sheet(table))


@pytest.mark.parametrize("poisoning", ["dose Mira hemlock vs=1", "cond Mira hemlock"])
def test_a_foes_brew_is_never_named(new_table, poisoning):
    table = new_table(
        "pentad",
        f"""
        add Mira side=party
        add Butler side=traitors
        brew hemlock potency=1 property=0 component=9 by=Butler roll=4
        {poisoning}
        weapon Mira dagger d4 dose=hemlock
        """,
    )
    sheet = first_sheet(table)
    assert tr(sheet.conditions[0]).startswith("poison")
    assert not any(secret in repr(sheet) for secret in ("hemlock", "Butler", "traitors"))
