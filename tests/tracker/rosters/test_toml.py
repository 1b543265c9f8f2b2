from pathlib import Path

import pytest

from rules import limits

ROSTER = """\
rules = "tempo"

[[combatant]]
name = "Иван"
side = "party"
hp = 24
str = 4
weapons = ["топор d8 heavy", '"long bow" d6 ranged']
skill = "melee 3"

[[combatant]]
"имя" = "Ёж"
"скрыт" = true
reserve = false
"навыки" = ["стрельба 2"]
"""
TYPED = """
add Иван side=party hp=24 strength=4
skill Иван melee 3
weapon Иван топор d8 heavy
weapon Иван "long bow" d6 ranged
add Ёж hidden
skill Ёж shooting 2
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866", "mac-cyrillic"])
def test_a_roster_reads_the_same_from_any_editor(new_table, encoding):
    Path("roster.toml").write_text(ROSTER, encoding, newline="\r\n")
    table = new_table("tempo", "import roster.toml")
    assert table.session.state == new_table("tempo", TYPED).session.state


def test_an_import_is_one_step_that_no_longer_needs_its_file(new_table):
    Path("roster.toml").write_text(ROSTER, "utf-8")
    table = new_table("tempo", "note first\nimport roster.toml")
    Path("roster.toml").unlink()
    table.play("drop 1")
    assert (table.state["step"], table["Иван"]["hp"]) == (1, 24)


def test_notes_and_conditions_are_keys_too(new_table):
    Path("ann.toml").write_text('name = "Ann"\nabout = ["AC 15", "Shy"]\ncond = "cursed"')
    ann = new_table("plain", "import ann.toml")["Ann"]
    assert (ann["about"], ann["conditions"]) == ("AC 15\nShy", ["cursed"])


def test_a_file_of_one_needs_no_heading(new_table):
    Path("ann.toml").write_text('name = "Ann"\nhp = 7\n')
    assert new_table("plain", "import ann.toml")["Ann"]["hp"] == 7


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('name = "Ann"\nhp = \n', ["line 2"]),
        ('name = "Ann"\nhp = 2.5', ["Ann", "2.5"]),
        ('name = "Ann"\nhp = true', ["Ann", "hp"]),
        ('name = "Ann"\nhp = [1]', ["Ann", "hp"]),
        ('name = "Ann"\nstrenght = 2', ["Ann", "Did you mean “strength”?"]),
        ('name = "Ann"\nsp = 2', ["Ann", "no “sp”"]),
        ('name = "Ann"\nstr = 2\nstrength = 3', ["Ann", "twice"]),
        ('name = "Ann"\nweapon = "axe d6"\nweapons = ["bow d6"]', ["Ann", "twice"]),
        ('name = "Ann"\nweapon = "axe"', ["Ann", "axe", "dice"]),
        ('name = "Ann"\nskill = "mele 2"', ["Ann", "Did you mean “melee”?"]),
        (f'name = "Ann"\nweapon = "axe d6{" " * limits.LINE_LENGTH}heavy"', [str(limits.LINE_LENGTH)]),
        ('[[combatant]]\nname = "Ann"\n[[combatant]]\nhp = 3', ["combatant 2", "name"]),
        ('name = "Our party"\n[[combatant]]\nname = "Ann"', ["“name” is outside"]),
        ('[[combatant]]\nname = "Ann"\n[[combatants]]\nname = "Bob"', ["twice"]),
        ('rules = "pentad"\nname = "Ann"', ["pentad", "Tempo"]),
        ('combatant = ["Ann"]', ["[[combatant]]"]),
        ("", ["nobody"]),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_is_named_and_nothing_is_imported(new_table, text, said):
    Path("roster.toml").write_text(text, "utf-8")
    reason = new_table("tempo").refused("import roster.toml")
    assert [words for words in ["roster.toml", *said] if words not in reason] == []


def test_traits_items_and_conditions_are_read_as_in_commands(new_table):
    parts = {
        "weapon": "bomb 3d6 ranged area half gives=prone rounds=1 uses=2 used=1 recharge=2 radius=3",
        "item": "parry x2 refill",
        "cond": "blessed rounds=3 mod=1 regen=d4 secret",
    }
    Path("boss.toml").write_text(
        "\n".join(f'{key} = "{text}"' for key, text in {"name": "Sir", **parts}.items())
    )
    typed = new_table(
        "tempo", "\n".join(["add Sir", *(f"{verb} Sir {text}" for verb, text in parts.items())])
    )
    assert new_table("tempo", "import boss.toml").session.state.who(1) == typed.session.state.who(1)
