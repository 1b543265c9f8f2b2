"""`tracker run --from`: a new encounter with another's party."""

from tests.support import call, shown


def carried(table, script=""):
    done = call("run", "next", "--from", table.path, script=script)
    assert done.returncode == 0, done.stderr
    return shown("next")


def test_tempo_carries_wounds_conditions_luck_and_house_rules(new_table):
    table = new_table(
        "tempo",
        """
        add Orc speed=20
        add Ann side=party hp=20 luck=3 speed=5
        add Bob side=party hp=9 speed=9
        weapon Ann axe d1+4
        rule difficulty 11
        start
        luck bonus
        strike Orc miss
        damage Ann 6
        damage Bob 9
        cond Ann cursed mod=-1
        """,
    )
    before = table.path.read_bytes()
    state = carried(table)
    ann, bob = state["combatants"].values()
    assert (state["rules"], state["step"], state["round"], state["order"]) == ("tempo", 0, 0, ["Ann", "Bob"])
    assert (ann["hp"], ann["max_hp"], ann["conditions"], bob["down"]) == (14, 20, ["cursed"], True)
    assert ann["luck"] == ann["max_luck"] - 1
    assert state["house_rules"]["difficulty"] == 11
    assert "axe" in call("run", "next", script="add Rat\nstrike Rat by=Ann hit").stdout
    assert table.path.read_bytes() == before


def test_pentad_carries_wear_strain_fatigue_brews_and_the_clock(new_table):
    table = new_table(
        "pentad",
        """
        add Ann side=party hp=30 will=1
        add Witch
        skill Ann magic 3
        armour Ann mail iron:6/1
        rule potions check
        wait 50 roll=3
        brew venom by=Witch potency=2 property=0 component=9 days hit
        dose Ann venom vs=1
        damage Ann 8 type=weapon
        cast darkness by=Ann level=3 hit
        spend Ann mind 2
        """,
    )
    was = table["Ann"]
    assert (was["fatigue"], was["conditions"]) == (4, ["venom"])
    assert was["strain"] > 0
    state = carried(table)
    assert (state["clock"], state["house_rules"]["potions"]) == (50, "check")
    assert state["combatants"] == {"Ann": was}
    assert carried(table, "dose Ann venom vs=1")["combatants"]["Ann"]["hp"] == was["hp"] - 2


def test_a_newcomer_is_not_taken_for_someone_left_behind(new_table):
    table = new_table("tempo", "add Ann side=party\nadd Orc\nweapon Ann gun d6 ranged\nstart\ntarget Orc")
    state = carried(table, "add Rat")
    assert (state["combatants"]["Ann"]["target"], state["order"]) == (None, ["Ann", "Rat"])


def test_nothing_is_made_without_a_party_or_under_other_rules(new_table, folder):
    table = new_table("tempo", "add Orc")
    done = call("run", "next", "--from", table.path)
    assert (done.returncode, "party" in done.stderr) == (1, True)
    table.play("add Ann side=party")
    done = call("run", "next", "--from", table.path, "--rules", "pentad")
    assert (done.returncode, "tempo" in done.stderr) == (1, True)
    assert [one.title for one in folder.encounters()] == ["Test"]


def test_from_never_replaces_an_encounter(new_table):
    call("run", "next", "--rules", "plain", script="add Rat")
    assert carried(new_table("plain", "add Ann side=party"))["order"] == ["Rat"]
