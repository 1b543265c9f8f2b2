"""Materials, layers, wear and penalties."""

import pytest

# What each face of a material's dice gives.
HALF_D4 = {1: 1, 2: 1, 3: 2, 4: 2}
HALF_D4_AND_ONE = {1: 2, 2: 2, 3: 3, 4: 3}
METAL_KINETIC = {1: 0, 2: 0, 3: 1, 4: 1, 5: 2, 6: 2}
FOUR_D4 = {4: 4, 9: 9, 16: 16}
# Weapon and kinetic absorption by face, unit durability, and the penalties of one, two and three layers.
MATERIALS = {
    "bone": ({1: 1, 2: 2, 3: 3, 4: 4}, HALF_D4, 5, [1, 1, 1]),
    "wood": ({1: 2, 2: 3, 3: 3, 4: 4}, HALF_D4_AND_ONE, 5, [1, 2, 3]),
    "leather": ({1: 1, 2: 1, 3: 2, 4: 2, 5: 3, 6: 3}, HALF_D4_AND_ONE, 5, [0, 1, 2]),
    "metal": (FOUR_D4, METAL_KINETIC, 10, [2, 4, 6]),
    "tin": ({1: 4, 2: 5, 3: 6, 4: 7}, METAL_KINETIC, 5, [2, 4, 6]),
    "copper": ({1: 4, 2: 5, 3: 6, 4: 7, 5: 8, 6: 9}, METAL_KINETIC, 5, [2, 4, 6]),
    "iron": (FOUR_D4, METAL_KINETIC, 10, [2, 4, 6]),
    "steel": (FOUR_D4, METAL_KINETIC, 15, [2, 4, 6]),
}


@pytest.fixture
def table(new_table):
    return new_table("pentad", "add Bor hp=99")


def coat(table, script=""):
    """The coat's weapon and kinetic absorption, durability and penalty, after a script."""
    table.play(script)
    piece = table["Bor"]["armour"]["coat"]
    return piece["weapon"], piece["kinetic"], piece["durability"], piece["penalty"]


@pytest.mark.parametrize("material", MATERIALS)
def test_each_face_of_a_materials_dice(table, material):
    weapons, kinetics, unit, penalties = MATERIALS[material]
    for face, weapon in weapons.items():
        made = coat(table, f"armour Bor coat {material} roll={face},1")
        assert made == (weapon, kinetics[1], weapon * unit, penalties[0])
    for face, kinetic in kinetics.items():
        assert coat(table, f"armour Bor coat {material} roll=4,{face}")[1] == kinetic
    assert "impossible" in table.refused(f"armour Bor coat {material} roll={max(weapons) + 1},1")
    assert "impossible" in table.refused(f"armour Bor coat {material} roll=4,{max(kinetics) + 1}")


def test_cloth_rolls_only_for_impact_and_has_one_unit(table):
    for face, kinetic in HALF_D4.items():
        assert coat(table, f"armour Bor coat cloth roll={face}") == (0, kinetic, 1, 0)
    assert coat(table, "armour Bor coat cloth cloth cloth roll=1,1,4") == (0, 4, 3, 0)


@pytest.mark.parametrize("material", MATERIALS)
def test_the_penalty_for_a_first_layer_and_each_further_one(table, material):
    penalties = [coat(table, "armour Bor coat" + f" {material}" * layers)[3] for layers in (1, 2, 3)]
    assert penalties == MATERIALS[material][3]


def test_a_further_layer_is_one_of_the_same_material(table):
    assert coat(table, "armour Bor coat bone:1/1 leather:1/2")[3] == 1
    assert coat(table, "armour Bor coat leather:1/2 bone:1/1 leather:1/2 bone:1/1")[3] == 2


@pytest.mark.parametrize(
    ("layers", "traits"),
    [
        ("bone", "brittle, lightweight"),
        ("wood", "burns well"),
        ("leather", "lightweight, hinders"),
        ("bone leather", "brittle, lightweight, hinders"),
        ("tin steel", "penalty −4, heavy, needs tools"),
    ],
)
def test_the_log_names_each_trait_once(table, layers, traits):
    table.play(f"armour Bor coat {layers}")
    assert table.text.endswith(traits)


@pytest.mark.parametrize(
    "layer", ["bone:5/1", "bone:3/0", "wood:1/2", "leather:2/4", "cloth:1/1", "metal:3/1", "iron:17/1"]
)
def test_a_layer_outside_its_materials_range_needs_force(table, layer):
    assert "force" in table.refused(f"armour Bor coat {layer}")
    weapon, kinetic, *_ = coat(table, f"armour Bor coat {layer} force")
    assert layer.endswith(f":{weapon}/{kinetic}")


def test_unnamed_metal_has_no_upper_limit(table):
    assert coat(table, "armour Bor coat metal:20/2") == (20, 2, 200, 2)


@pytest.mark.parametrize(("typed", "penalty"), [(3, 3), (-3, 3), (0, 0)])
def test_a_piece_may_have_its_own_penalty(table, typed, penalty):
    assert coat(table, f"armour Bor coat iron:4/1 penalty={typed}")[3] == penalty


def test_bone_three_absorbs_two_once_it_is_down_to_ten(table):
    assert coat(table, "armour Bor coat bone:3/1") == (3, 1, 15, 1)
    assert coat(table, "damage Bor 9 type=weapon") == (3, 1, 12, 1)
    assert coat(table, "damage Bor 1 type=weapon") == (3, 1, 11, 1)
    assert coat(table, "damage Bor 1 type=weapon") == (2, 1, 10, 1)
    assert table.play("damage Bor 9 type=weapon")["damage"] == 7


def test_two_metal_layers_add_up(table):
    assert coat(table, "armour Bor coat metal:4/1 metal:4/2 rank=2") == (8, 3, 80, 4)


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_the_crafters_rank_limits_the_layers_unless_forced(table, rank):
    line = f"armour Bor coat rank={rank}" + " bone:1/1" * rank
    assert coat(table, line)[0] == rank
    assert f"rank {rank}" in table.refused(f"{line} bone:1/1")
    assert coat(table, f"{line} bone:1/1 force")[0] == rank + 1


@pytest.mark.parametrize(("layers", "weapon"), [("tin:5/0 steel:5/0", 9), ("steel:5/0 tin:5/0", 10)])
def test_layers_absorb_in_the_order_named(table, layers, weapon):
    assert coat(table, f"armour Bor coat {layers}\ndamage Bor 5 type=weapon") == (weapon, 0, 95, 4)


def test_kinetic_absorption_lasts_until_the_layer_breaks_and_the_penalty_after(table):
    blow = "damage Bor 9 type=impact\n"
    assert coat(table, "armour Bor coat bone:1/2\n" + blow * 2) == (1, 2, 1, 1)
    assert table.play(blow)["damage"] == 7
    assert coat(table) == (0, 0, 0, 1)
    assert table.play(blow)["damage"] == 9


def test_cloth_stops_one_blow(table):
    table.play("armour Bor coat cloth:0/2\ndamage Bor 5 type=weapon")
    assert [table.play("damage Bor 5 type=impact")["damage"] for _ in range(2)] == [3, 5]


def test_a_layer_can_be_entered_already_worn(table):
    assert coat(table, "armour Bor coat bone:3/1/4") == (3, 1, 11, 1)
    assert coat(table, "armour Bor coat bone:3/1/99") == (0, 0, 0, 1)


def test_repair_restores_the_piece_as_it_was_made(table):
    made = coat(table, "armour Bor coat bone leather")
    assert coat(table, "damage Bor 9 type=weapon\n" * 5) != made
    assert coat(table, "repair Bor coat") == made
    assert "helm" in table.refused("repair Bor helm")


def test_several_pieces_absorb_in_turn_and_are_each_named(table):
    table.play("armour Bor buckler wood:2/2\narmour Bor coat bone:3/1\ndamage Bor 9 type=weapon")
    assert "9 − buckler 2 − coat 3 = 4" in table.text


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("attack Wolf by=Bor roll=4", "total", 0),
        ("attack Bor by=Wolf vs=4", "difficulty", 0),
        ("check dodge by=Bor roll=4", "total", 0),
        ("check dodge physical by=Bor roll=4", "total", 0),
        ("check climbing physical by=Bor roll=4", "total", 0),
        ("check lore by=Bor roll=4", "total", 3),
        ("check fortitude by=Bor roll=4", "total", 3),
        ("cast darkness by=Bor roll=4", "total", 3),
    ],
)
def test_penalties_add_up_on_attacks_dodges_and_physical_checks(table, line, key, value):
    table.play("add Wolf\narmour Bor coat iron:4/1\narmour Bor helm bone:1/1")
    assert table.play(line)[key] == value


def test_taking_a_piece_off_ends_its_penalty(table):
    table.play("armour Bor coat iron:4/1\nunequip Bor coat")
    assert (table["Bor"]["armour"], table.play("check dodge by=Bor roll=4")["total"]) == ({}, 3)


def test_materials_have_russian_names(table):
    assert coat(table, "доспех Bor coat сталь:4/1 кожа:2/2") == (6, 3, 70, 2)


def test_a_layer_is_a_further_one_across_pieces_too(new_table):
    table = new_table("pentad", "add Ada\nadd Bran\narmour Ada coat leather,leather")
    table.play("armour Bran coat leather\narmour Bran cap leather")
    totals = [table.play(f"check climb physical by={name} roll=4")["total"] for name in ("Ada", "Bran")]
    assert totals == [2, 2]


@pytest.mark.parametrize(("rule", "attack"), [("all", 1), ("dodge", 3)])
def test_the_house_rule_spares_attacks_and_never_dodges(new_table, rule, attack):
    table = new_table("pentad", f"rule armour {rule}\nadd Ada\nadd Rat\narmour @all mail iron")
    result = table.play("attack Rat by=Ada roll=4 vs=4")
    assert (result["total"], result["difficulty"]) == (attack, 1)
