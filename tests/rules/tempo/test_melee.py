"""Hitting, strike damage, charges, grappling and who is engaged."""

import pytest

BRAWL = """
    add Mira side=party speed=8 str=4 dex=2
    add Brute speed=12 hp=60
    add Imp speed=14
    weapon Mira sling d4 ranged
    weapon Mira sword d8
    weapon Mira maul d12 heavy
    weapon Mira cosh d6 blunt
    skill Mira melee 3
    start
"""
A_ROUND = "next\nnext\nnext"


@pytest.fixture
def brawl(new_table):
    return new_table("tempo", BRAWL)


def engaged(table):
    return [name for name, who in table.state["combatants"].items() if "engaged" in who["conditions"]]


@pytest.mark.parametrize(("roll", "success", "hp"), [(3, False, 60), (4, True, 52)])
def test_a_strike_must_beat_the_difficulty_with_melee_and_dexterity(brawl, roll, success, hp):
    result = brawl.play(f"strike Brute roll={roll} dmg=5")
    assert (result["total"], result["difficulty"], result["success"]) == (roll + 5, 8, success)
    assert (brawl["Brute"]["hp"], brawl["Mira"]["budget"]) == (hp, 0)


def test_the_targets_dexterity_and_size_do_nothing_against_a_strike(brawl):
    result = brawl.play("set Brute dex=5 size=2\ncond Brute cover\nstrike Brute roll=4")
    assert (result["total"], result["difficulty"]) == (9, 8)


def test_a_weapon_may_name_its_own_skill(brawl):
    brawl.play("skill Mira whips 1\nweapon Mira lash d4 skill=whips")
    assert brawl.play("strike Brute with=lash roll=4")["total"] == 4 + 1 + 2


@pytest.mark.parametrize(
    ("action", "weapon"),
    [
        ("strike Brute", "sword"),
        ("charge Brute", "sword"),
        ("strike Brute windup", "maul"),
        ("shoot Brute", "sling"),
        ("strike Brute with=cosh", "cosh"),
        ("strike Brute with=hands", "hands"),
    ],
)
def test_an_attack_uses_the_weapon_named_or_the_first_that_fits(brawl, action, weapon):
    brawl.play(action)
    assert f"Brute ({weapon}" in brawl.text


def test_bare_hands_are_a_blunt_d4(brawl):
    assert "impossible on d4" in brawl.refused("strike Mira by=Brute hit dmg=5")
    assert brawl.play("strike Mira by=Brute hit dmg=4")["damage"] == 3


def test_striking_with_a_shooting_weapon_takes_force(brawl):
    assert "is for shooting" in brawl.refused("strike Brute with=sling")
    assert brawl.play("strike Brute with=sling force hit dmg=2")["damage"] == 5


@pytest.mark.parametrize("verb", ["strike", "charge", "grapple", "shoot", "target"])
def test_nobody_attacks_itself_even_by_force(brawl, verb):
    assert "its own target" in brawl.refused(f"{verb} Mira force")


@pytest.mark.parametrize(
    ("strength", "quick", "plain", "windup"),
    [(0, 0, 0, 0), (1, 0, 0, 0), (2, 0, 1, 1), (4, 0, 3, 4), (5, 0, 4, 6)],
)
def test_the_three_strikes_add_none_all_or_half_again_of_the_strength_bonus(
    brawl, strength, quick, plain, windup
):
    brawl.play(f"set Mira str={strength}")
    dealt = [brawl.play(f"strike Brute {kind} free hit dmg=5")["damage"] for kind in ("quick", "", "windup")]
    assert dealt == [5 + quick, 5 + plain, 5 + windup]


def test_a_wind_up_needs_a_heavy_weapon(brawl):
    assert "heavy weapon" in brawl.refused("strike Brute windup with=sword")
    assert "heavy weapon" in brawl.refused("strike Mira windup by=Brute")
    assert "do not go together" in brawl.refused("strike Brute windup quick")


def test_a_forced_wind_up_swings_the_weapon_in_hand(brawl):
    assert brawl.play("unequip Mira maul\nstrike Brute windup force hit dmg=8")["damage"] == 12
    assert "(sword, windup)" in brawl.text


@pytest.mark.parametrize(
    ("constitution", "action", "damage"),
    [
        (0, "strike Brute", 9),
        (1, "strike Brute", 9),
        (3, "strike Brute", 7),
        (4, "strike Brute", 6),
        (9, "strike Brute", 6),
        (4, "strike Brute windup", 7),
        (9, "strike Brute windup", 6),
        (9, "strike Brute quick", 6),
        (9, "charge Brute", 6),
    ],
)
def test_constitution_takes_off_no_more_than_this_strikes_bonus(brawl, constitution, action, damage):
    assert brawl.play(f"set Brute con={constitution}\n{action} hit dmg=6")["damage"] == damage


@pytest.mark.parametrize(
    ("rule", "constitution", "kind", "damage"),
    [
        ("flat", 1, "", 8),
        ("flat", 6, "", 8),
        ("flat", 6, "quick", 5),
        ("extra", 1, "", 8),
        ("extra", 6, "", 3),
        ("extra", 3, "quick", 3),
        ("extra", 9, "quick", 0),
    ],
)
def test_a_blunt_weapon_loses_one_and_by_house_rule_constitution_too(brawl, rule, constitution, kind, damage):
    brawl.play(f"rule blunt {rule}\nset Brute con={constitution}")
    assert brawl.play(f"strike Brute {kind} with=cosh hit dmg=6")["damage"] == damage
    assert brawl["Brute"]["hp"] == 60 - damage


def test_the_blunt_house_rule_leaves_blades_alone(brawl):
    assert brawl.play("rule blunt extra\nset Brute con=9\nstrike Brute hit dmg=6")["damage"] == 6


def test_a_feeble_blow_never_heals(brawl):
    brawl.play("damage Brute 10\nweapon Mira reed d4-3\nstrike Brute quick with=reed hit dmg=1")
    assert brawl["Brute"]["hp"] == 50


def test_the_log_explains_the_roll_and_the_damage(brawl):
    brawl.play("weapon Mira sword d8+1\nset Brute con=3\nstrike Brute roll=6 dmg=4")
    assert "d10 6 (typed) + melee 3 + DEX 2 = 11 against 8: hit" in brawl.text
    assert "d8 4 (typed) + 1 + STR 3 − CON 2 = 6: HP 60 → 54" in brawl.text


def test_a_charge_strikes_once_without_the_strength_bonus(brawl):
    result = brawl.play("charge Brute roll=4 dmg=7")
    assert (result["total"], result["damage"], brawl["Brute"]["hp"]) == (9, 7, 53)


def test_a_charge_spoils_the_chargers_grapples_until_its_next_turn_ends(brawl):
    assert brawl.play("charge Brute miss\ngrapple Brute free roll=2")["total"] == 4
    assert "− charged 2" in brawl.text
    assert brawl.play(f"{A_ROUND}\ngrapple Brute roll=2")["total"] == 4
    assert brawl.play("next\ngrapple Brute by=Mira roll=2")["total"] == 6


def test_a_charge_spoils_neither_strikes_nor_the_targets_grapple(brawl):
    assert brawl.play("charge Brute miss\nstrike Brute free roll=2")["total"] == 7
    assert brawl.play("next\ngrapple Mira roll=2")["total"] == 3


def test_a_charge_out_of_turn_spoils_the_coming_turn_alone(brawl):
    assert brawl.play("charge Mira by=Brute miss\nnext\ngrapple Mira roll=5")["total"] == 4
    assert brawl.play(f"{A_ROUND}\ngrapple Mira roll=5")["total"] == 6


@pytest.mark.parametrize(("dexterity", "difficulty"), [(0, 8), (1, 8), (2, 9), (5, 12)])
def test_each_point_of_dexterity_past_the_first_resists_a_grapple(brawl, dexterity, difficulty):
    assert brawl.play(f"set Brute dex={dexterity}\ngrapple Brute")["difficulty"] == difficulty


@pytest.mark.parametrize(("roll", "held"), [(4, False), (5, True)])
def test_a_grapple_rolls_its_skill_and_strength_and_does_no_damage(brawl, roll, held):
    result = brawl.play(f"set Brute dex=3\nskill Mira grapple 2\ngrapple Brute roll={roll}")
    assert (result["total"], result["success"], brawl["Brute"]["hp"]) == (roll + 6, held, 60)
    assert ("grappled" in brawl["Brute"]["conditions"]) is held
    assert "against difficulty 8 + DEX 2 = 10" in brawl.text


@pytest.mark.parametrize("move", ["step", "run", "charge Imp"])
def test_the_grappled_move_only_by_force(brawl, move):
    brawl.play("grapple Brute hit\nnext")
    assert brawl["Brute"]["movement"] == 0
    assert "cannot move: grappled" in brawl.refused(move)
    brawl.play(f"{move} force")
    assert "grappled" in brawl["Brute"]["conditions"]


def test_the_grappled_still_strike_and_stay_held_until_released(brawl):
    assert brawl.play("grapple Brute hit\nnext\nstrike Mira roll=8 dmg=3")["damage"] == 2
    brawl.play(A_ROUND)
    assert brawl["Brute"]["movement"] == 0
    brawl.play("uncond Brute grappled")
    assert brawl["Brute"]["movement"] == 12


@pytest.mark.parametrize("verb", ["strike", "charge", "grapple"])
def test_even_a_miss_in_melee_engages_both(brawl, verb):
    brawl.play(f"{verb} Brute miss")
    assert engaged(brawl) == ["Mira", "Brute"]


@pytest.mark.parametrize(
    "parting",
    [
        "step by=Brute",
        "run free",
        "damage Brute 60",
        "set Mira wounds=20",
        "remove Brute",
        "uncond Mira engaged",
        "end",
    ],
)
def test_an_engagement_ends_for_both(brawl, parting):
    brawl.play(f"strike Brute miss\n{parting}")
    assert engaged(brawl) == []


def test_a_felling_blow_engages_nobody(brawl):
    brawl.play("strike Imp hit deal=20")
    assert engaged(brawl) == []


def test_one_who_fights_two_stays_engaged_when_one_leaves(brawl):
    brawl.play("strike Brute miss\nstrike Mira by=Imp miss\nstep by=Brute")
    assert engaged(brawl) == ["Mira", "Imp"]


def test_a_charge_leaves_the_old_foe_for_the_new(brawl):
    brawl.play("strike Brute free miss\ncharge Imp miss")
    assert engaged(brawl) == ["Mira", "Imp"]


def test_an_engagement_that_runs_out_ends_for_both(new_table):
    table = new_table("tempo", "add Ann speed=6\nadd Bob\nadd Cid speed=12\ncond Ann engaged 1\nstart")
    table.play("strike Bob miss\nnext")
    assert table["Bob"]["conditions"] == []
    table.play("remove Ann\nstep")
    assert table["Bob"]["budget"] == 5


def test_a_label_that_two_entries_share_needs_its_kind_to_be_taken_off(new_table):
    table = new_table("tempo", "add Ann\nadd Bob\nskill Ann axe 3\nweapon Ann axe d8 skill=axe")
    assert "kind=: skill, weapon" in table.refused("unequip Ann axe")
    table.play("unequip Ann axe kind=weapon")
    assert table.play("check axe by=Ann roll=1")["total"] == 5
    table.refused("strike Bob by=Ann with=axe")


@pytest.mark.parametrize(("defence", "hp"), [(3, 16), (4, 20)])
def test_an_opposed_defence_is_melee_and_dexterity_and_a_die(new_table, defence, hp):
    table = new_table(
        "tempo", "rule defence opposed\nadd Ada\nadd Rat dex=2\nskill Rat melee 1\nweapon Ada pin d4"
    )
    result = table.play(f"strike Rat by=Ada roll=6 vs={defence} dmg=4")
    assert (result["total"], result["difficulty"], table["Rat"]["hp"]) == (7, 3 + defence, hp)


@pytest.mark.parametrize(("soak", "damage"), [("dealt", 6), ("sheet", 4)])
def test_the_sheet_reading_of_soak_caps_by_strength_on_a_quick_strike_too(new_table, soak, damage):
    table = new_table("tempo", f"rule soak {soak}\nadd Ada str=3\nadd Ox con=5\nweapon Ada sabre d8")
    assert table.play("strike Ox quick by=Ada hit dmg=6")["damage"] == damage
