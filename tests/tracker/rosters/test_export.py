from pathlib import Path

import pytest
from attrs import evolve

from rules.core.syntax.tokens import quote
from tests.support import tr, use_language

BARE = {
    "plain": "add Ann side=party hp=9 wounds=9 init=-2\nadd Rat x2 init=d20 hidden reserve",
    "tempo": "add Ann side=party str=4 size=-1 wounds=2\nadd Rat x2 hp=3 side=vermin hidden",
    "pentad": "add Ann side=party vitality=14 will=2\nadd Rat x2 reserve",
}
GEAR = {
    "plain": "",
    "tempo": """
        weapon Ann "war axe" 2d4+1 heavy blunt skill=axes
        weapon Ann "heavy" d10 ranged cost=3.5
        skill Ann "mele" 2 group=combat
        skill Ann melee 3
        skill r* "first aid" 1 group=science
    """,
    "pentad": """
        weapon Ann dart d4 thrown type=impact
        skill Ann dodge 3 progress=2
        skill Ann "high jump" 2
        skill Ann magic 4
        bundle Ann feet 4 dodge,"high jump"
        abandon Ann magic
        armour Ann mail iron bone:3/1 penalty=2
        armour r1 hide cloth:9/9 force
        spell Ann frost effects=2 harms type=elemental gives=slowed resist=fortitude
        damage Ann 4 type=weapon
    """,
}
NAMES = [
    *["=1+1", "'=1", "'", "007", "a,b;c", 'Tom "Axe"', "a\\e", "Orc[/]", "\x1b[31mRed", "🐉 漢字"],
    *["name", "hidden", "Total", "```", "[[combatant]]", "#1", "Ёж 7"],
]


def assert_comes_back(new_table, rules, script, ending):
    table = new_table(rules, f"{script}\nexport @all out.{ending}")
    copy = new_table(rules, f"import out.{ending}", seed=2)
    assert copy.state["combatants"] == table.state["combatants"]
    for one, other in zip(*(each.session.state.combatants.values() for each in (table, copy)), strict=True):
        assert (one.fields, set(one.entries)) == (other.fields, set(other.entries))


@pytest.mark.parametrize("spoken", ["en", "ru"])
@pytest.mark.parametrize("rules", BARE)
def test_export_then_import_gives_the_same_sheets(new_table, rules, spoken):
    use_language(spoken)
    assert_comes_back(new_table, rules, BARE[rules], "csv")
    assert_comes_back(new_table, rules, f"{BARE[rules]}\n{GEAR[rules]}", "toml")


@pytest.mark.parametrize("ending", ["csv", "toml"])
def test_awkward_names_and_sides_come_back(new_table, ending):
    lines = [f"add {quote(name)} side={quote(name)}" for name in [*NAMES, "foxes", "parry", "PC", "-"]]
    assert_comes_back(new_table, "plain", "\n".join(lines), ending)


@pytest.mark.parametrize("ending", ["csv", "toml"])
def test_notes_come_back(new_table, ending):
    Path("in.csv").write_text('name,Notes,AC,Loot\nAnn,"=1+1, ""or so""",15,"a;b\nc"\n')
    assert_comes_back(new_table, "plain", "import in.csv", ending)


def test_awkward_labels_come_back(new_table):
    lines = [f"weapon Ann {quote(name)} d6\nskill Ann {quote(name)} 1" for name in NAMES]
    assert_comes_back(new_table, "tempo", "\n".join(["add Ann", *lines]), "toml")


@pytest.mark.parametrize("gear", ["weapon Ann axe d6", "skill Ann dodge 1", "armour Ann mail iron"])
def test_a_csv_that_would_lose_something_points_to_toml(new_table, gear):
    reason = new_table("pentad", f"add Bob\nadd Ann\n{gear}").refused("export @all out.csv")
    assert "Ann" in reason
    assert ".toml" in reason
    assert not Path("out.csv").exists()


@pytest.mark.parametrize("name", ["out.csv", "out.toml"])
def test_an_export_overwrites_only_with_force_and_is_no_step(new_table, name):
    Path(name).write_text("precious")
    table = new_table("plain", "add Ann side=party\nadd Rat")
    assert "force" in table.refused(f"export @party {name}")
    assert Path(name).read_text() == "precious"
    table.play(f"export @party {name} force")
    assert table.state["step"] == 2
    assert new_table("plain", f"import {name}").state["order"] == ["Ann"]


def test_an_export_to_nowhere_is_refused(new_table):
    table = new_table("plain", "add Ann")
    assert "no such file or folder" in table.refused("export Ann missing/out.csv")
    assert ".toml or .csv" in table.refused("export Ann out.xlsx")


def test_a_bundle_that_still_names_a_removed_skill_is_exported_without_it(new_table):
    """Version 1 saves can hold one."""
    table = new_table(
        "pentad", "add Ann erudition=1\nskill Ann locks 1\nskill Ann traps 1\nbundle Ann craft 3 locks,traps"
    )
    removal = table.session.propose(table.session.parse("unequip Ann traps")).record
    table.session.save.append(evolve(removal, events=removal.events[:1]))
    table.play("export Ann ann.toml")
    assert new_table("pentad", "import ann.toml").play("check locks by=Ann roll=8")["total"] == 8


def test_it_says_whom_a_side_left_out(new_table):
    table = new_table("plain", "add Ann side=party\nadd Bob side=party\nadd Rat\nout Bob,Rat fled")
    assert tr(table.session.execute("export @party party.toml").lines[0]).endswith("out of the fight: Bob")
    assert "left out" not in tr(table.session.execute("export Ann,Bob both.toml").lines[0])


@pytest.mark.parametrize("ending", ["csv", "toml"])
@pytest.mark.parametrize("dice", ["d20+1", "2d6", "2d20kh1-1", "(d6+1)*2", "10-d6"])
def test_initiative_dice_come_back(new_table, ending, dice):
    assert_comes_back(new_table, "plain", f"add Ann side=allies init={dice} arrives=2", ending)
