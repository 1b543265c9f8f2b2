"""Spending Luck for now, and burning it for good."""

import pytest

# Every untrained check here is the die + 1.
CAMP = """
    add Mira side=party speed=8 luck=5
    add Oleg side=party speed=9 luck=1
    add Brute speed=12 hp=60
    weapon Mira sling d4 ranged
    start
"""


@pytest.fixture
def camp(new_table):
    return new_table("tempo", CAMP)


def luck(table, name="Mira"):
    return table[name]["luck"], table[name]["max_luck"]


def difficulty(table, name, skill="climbing"):
    return table.play(f"check {skill} by={name}")["difficulty"]


@pytest.mark.parametrize(
    ("use", "left"),
    [
        ("luck bonus", (4, 5)),
        ("luck heal", (4, 5)),
        ("luck group", (4, 5)),
        ("burn favour refused", (4, 5)),
        ("burn heal", (4, 4)),
        ("burn success", (4, 4)),
        ("burn group", (4, 4)),
        ("burn favour", (4, 4)),
    ],
)
def test_each_use_takes_one_point_and_no_speed(camp, use, left):
    camp.play(use)
    assert (luck(camp), camp["Mira"]["budget"]) == (left, 8)


@pytest.mark.parametrize("action", ["check climbing", "strike Brute", "shoot Brute", "grapple Brute"])
def test_a_bonus_adds_two_to_the_next_roll_alone(camp, action):
    assert camp.play(f"luck bonus\n{action} free roll=3")["total"] == 6
    assert "+ luck 2" in camp.text
    assert camp.play(f"{action} free roll=3")["total"] == 4


def test_a_bonus_waits_for_its_spender_across_turns(camp):
    assert camp.play("luck bonus\nstep\nnext\ncheck climbing roll=3")["total"] == 4
    assert camp.play("next\nnext\ncheck climbing roll=3")["total"] == 6


def test_bonuses_add_up_and_leave_damage_alone(camp):
    result = camp.play("luck bonus\nluck bonus\nshoot Brute roll=4 dmg=2")
    assert (result["total"], result["damage"]) == (9, 2)


@pytest.mark.parametrize("verdict", ["hit", "miss"])
def test_a_verdict_is_no_roll_so_luck_goes_on_waiting(camp, verdict):
    assert camp.play(f"luck bonus\nstrike Brute {verdict}\ncheck climbing roll=3")["total"] == 6


@pytest.mark.parametrize(("wounds", "hp"), [(12, 13), (2, 20)])
def test_a_spent_point_heals_five_up_to_the_maximum(camp, wounds, hp):
    camp.play(f"damage @party {wounds}\nluck heal")
    assert (camp["Mira"]["hp"], camp["Oleg"]["hp"]) == (hp, 20 - wounds)


@pytest.mark.parametrize(("use", "hp"), [("luck heal", 5), ("burn heal", 20)])
def test_the_downed_may_use_luck_out_of_turn_and_get_their_turn_back(camp, use, hp):
    camp.play(f"damage Oleg 30\n{use} by=Oleg\nnext")
    assert (camp["Oleg"]["hp"], camp.state["turn"]) == (hp, "Oleg")


def test_using_luck_does_not_forfeit_holding_the_turn(camp):
    camp.play("luck bonus\ndelay")
    assert camp.state["turn"] == "Oleg"


@pytest.mark.parametrize(("use", "eased"), [("luck group", 7), ("burn group", 5)])
def test_a_group_effect_serves_one_roll_of_everyone_on_the_side(camp, use, eased):
    camp.play(use)
    assert [difficulty(camp, name) for name in ("Brute", "Oleg", "Oleg", "Mira", "Mira")] == [
        8,
        eased,
        8,
        eased,
        8,
    ]


@pytest.mark.parametrize(("use", "eased"), [("luck group", 7), ("burn group", 5)])
def test_a_group_effect_for_one_skill_waits_for_that_skill(camp, use, eased):
    camp.play(f"{use} for=stealth")
    assert [difficulty(camp, "Oleg", skill) for skill in ("climbing", "Stealth", "stealth")] == [8, eased, 8]


def test_a_group_effect_eases_attacks_and_given_difficulties(camp):
    assert camp.play("burn group for=shooting\nshoot Brute dc=12")["difficulty"] == 9
    assert "against difficulty 12 − luck 3 = 9" in camp.text


@pytest.mark.parametrize(
    ("uses", "eased"),
    [
        (["luck group", "luck group by=Oleg"], 6),
        (["luck group", "luck group for=climbing"], 6),
        (["burn group", "luck group", "luck group"], 5),
        (["burn group", *["luck group"] * 4], 4),
        (["burn group", "burn group for=climbing"], 5),
    ],
)
def test_small_reliefs_add_up_and_beside_a_great_one_the_larger_counts(camp, uses, eased):
    camp.play("\n".join(uses))
    assert [difficulty(camp, "Oleg"), difficulty(camp, "Oleg")] == [eased, 8]


@pytest.mark.parametrize("use", ["burn group", "burn group for=stealth", "burn success"])
def test_burning_again_for_what_is_already_waiting_is_refused(camp, use):
    camp.play(use)
    assert "does not add up" in camp.refused(use)


def test_a_great_relief_can_be_had_again_once_everyone_has_used_it(camp):
    camp.play("burn group\ncheck climbing")
    assert "does not add up" in camp.refused("burn group by=Oleg")
    camp.play("check climbing by=Oleg\nburn group by=Oleg")
    assert difficulty(camp, "Mira") == 5


def test_a_forced_second_great_relief_still_does_not_add_up(camp):
    camp.play("burn group\nburn group force")
    assert (difficulty(camp, "Oleg"), luck(camp)) == (5, (3, 3))


def test_a_sure_success_wins_the_next_roll_whatever_the_die(camp):
    result = camp.play("burn success\nshoot Brute dc=40 roll=1 dmg=3")
    assert (result["success"], result["damage"]) == (True, 3)
    assert camp.play("check climbing roll=1")["success"] is False


def test_a_sure_success_asks_for_no_real_die(camp):
    assert camp.play("rule dice all\nburn success\ncheck climbing dc=40")["success"] is True


def test_spending_needs_an_unspent_point(camp):
    camp.play("luck bonus by=Oleg")
    assert "no Luck left" in camp.refused("luck heal by=Oleg")


def test_burning_takes_a_spent_point_first(camp):
    camp.play("luck bonus\nluck bonus\nburn favour")
    assert luck(camp) == (3, 4)


def test_the_last_point_can_be_burnt_after_it_is_spent_but_only_once(camp):
    camp.play("luck bonus by=Oleg\nburn favour by=Oleg")
    assert luck(camp, "Oleg") == (0, 0)
    assert "no Luck left" in camp.refused("burn heal by=Oleg")


@pytest.mark.parametrize(("use", "hp"), [("luck heal", 45), ("burn heal", 60)])
def test_forced_luck_works_and_never_goes_below_nothing(camp, use, hp):
    camp.play(f"damage Brute 20\n{use} by=Brute force")
    assert (camp["Brute"]["hp"], luck(camp, "Brute")) == (hp, (0, 0))


def test_refresh_returns_everyones_spent_points_but_no_burnt_ones(camp):
    camp.play("burn favour\nluck heal\nluck heal\nluck heal by=Oleg\nrefresh")
    assert (luck(camp), luck(camp, "Oleg")) == ((4, 4), (1, 1))


def test_the_end_of_a_fight_neither_returns_points_nor_wastes_them(camp):
    camp.play("luck bonus\nend")
    assert luck(camp) == (4, 5)
    assert camp.play("check climbing by=Mira roll=3")["total"] == 6


@pytest.mark.parametrize(("maximum", "available"), [(0, 0), (2, 2), (4, 3), (7, 5)])
def test_what_is_available_stays_within_a_changed_maximum(camp, maximum, available):
    camp.play(f"luck heal\nluck heal\nset Mira luck={maximum}")
    assert luck(camp) == (available, maximum)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("luck bonus for=melee", "“group” alone"),
        ("burn heal refused", "“favour” alone"),
        ("luck success", "success"),
        ("burn bonus", "bonus"),
    ],
)
def test_uses_and_options_that_do_not_belong_together_are_refused(camp, line, reason):
    assert reason in camp.refused(line)
