import pytest

from rules.core.model.events import Acted, Checked, Damaged
from tests.support import shown

# With Strength 1 and Constitution 1, a blade deals just what its die shows.
DUEL = """
    add Ada side=party speed=8 hp=40
    add Rat speed=9 hp=40
    add Bat speed=10 hp=40
    weapon Ada sabre d8
    start
"""


@pytest.fixture
def duel(new_table):
    return new_table("tempo", DUEL)


def event(table, number, kind):
    return next(one for one in table.session.history.line[number - 1].step.events if type(one) is kind)


def hit_points(table):
    return {name: who["hp"] for name, who in table.state["combatants"].items()}


def test_amending_decides_the_later_steps_again_on_a_new_branch(new_table):
    table = new_table("plain", "add Rat hp=10\ndamage Rat 9\nheal Rat 5\ndamage Rat 2")
    assert table.play("amend 2 damage Rat 1") == {"dropped": []}
    assert table.text.splitlines() == [
        "Step 2 was: Rat takes 9: HP 10 → 1",
        "It is now: Rat takes 1: HP 10 → 9",
        "What differs:",
        "  Rat: 4/10 → 8/10",
    ]
    assert (table.state["step"], table["Rat"]["hp"]) == (4, 8)
    assert shown(table.path, "--at", 3)["combatants"]["Rat"]["hp"] == 10
    table.play("branches")
    assert "▶ └ 2 amends step 2 of branch 1" in table.text
    table.play("switch 1")
    assert table["Rat"]["hp"] == 4


@pytest.mark.parametrize(("number", "hp"), [(2, 24), (3, 25), (4, 27)])
def test_dropping_takes_one_step_out(new_table, number, hp):
    table = new_table("plain", "add Rat hp=30\ndamage Rat 1\ndamage Rat 2\ndamage Rat 4")
    assert table.play(f"drop {number}") == {"dropped": []}
    assert (table.state["step"], table["Rat"]["hp"]) == (3, hp)


def test_dropping_the_first_step_can_leave_nothing(new_table, restart):
    table = new_table("plain", "add Rat\ndamage Rat 1\nstart")
    assert table.play("drop 1") == {"dropped": [2, 3]}
    restart(table)
    assert (table.state["step"], table.state["combatants"]) == (0, {})
    table.play("undo")
    assert table.state["turn"] == "Rat"


def test_undone_steps_stay_behind_on_the_old_line(new_table):
    table = new_table("plain", "add Rat hp=30\ndamage Rat 1\ndamage Rat 2\ndamage Rat 4\nundo")
    assert table.refused("drop 4").startswith("Step 4 has been undone.")
    table.play("amend 2 damage Rat 8")
    assert (table.state["step"], table["Rat"]["hp"]) == (3, 20)
    table.play("undo\nredo\nswitch 1")
    assert (table.state["step"], table["Rat"]["hp"]) == (4, 23)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("drop 0", "Steps are numbered from 1."),
        ("amend 6 note late", "There is no step 6; this line ends at 5."),
        ("amend 4 undo", "Only a command that makes a step can go here."),
        ("amend 4 amend 3 note deep", "Only a command that makes a step can go here."),
        ("amend 4 next", "The fight has not begun."),
        ("amend 2 damage Bat 1", "Bat"),
    ],
)
def test_an_amendment_that_cannot_be_is_refused_whole(duel, line, reason):
    assert reason in duel.refused(line)


def test_proposing_an_amendment_changes_nothing_until_it_is_accepted(duel):
    duel.play("strike Rat roll=2")
    before = duel.state, duel.path.read_bytes()
    proposal = duel.session.propose(duel.session.parse("amend 6 strike Rat roll=10"))
    assert (duel.state, duel.path.read_bytes()) == before
    again = duel.session.propose(duel.session.parse("amend 6 strike Rat roll=10"))
    assert again.record == proposal.record
    duel.session.commit(proposal)
    assert duel["Rat"]["hp"] < 40


class TestSameActor:
    def test_a_step_whose_actor_lost_the_turn_is_left_out(self, duel):
        duel.play("next\nstrike Bat roll=10 dmg=3\ndamage Bat 5\nnext")
        assert duel.play("drop 6") == {"dropped": [7, 9]}
        assert "Steps that no longer apply:\n  7 Rat no longer has the turn." in duel.text
        assert (duel.state["step"], duel.state["turn"], duel["Bat"]["hp"]) == (6, "Ada", 35)

    def test_a_step_out_of_turn_stays_so_when_its_actor_gets_the_turn(self, duel):
        duel.play("note slip\nstrike Bat by=Rat roll=10 dmg=3")
        assert duel.play("amend 6 next") == {"dropped": []}
        assert not event(duel, 7, Acted).in_turn
        assert (duel.state["turn"], duel["Rat"]["budget"], duel["Bat"]["hp"]) == ("Rat", 9, 38)

    def test_a_step_that_can_no_longer_be_paid_for_is_left_out(self, duel):
        duel.play("note slip\nstrike Rat roll=10 dmg=3\nnext")
        assert duel.play("amend 6 step") == {"dropped": [7]}
        assert (duel.state["turn"], duel["Rat"]["hp"]) == ("Rat", 40)

    def test_the_downed_do_not_act(self, duel):
        duel.play("damage Ada 4\nstrike Rat roll=10 dmg=3")
        assert duel.play("amend 6 damage Ada 40") == {"dropped": [7]}


class TestSameTargets:
    def test_a_target_is_followed_through_a_change_of_names(self, duel):
        duel.play("rename Bat Moth\ndamage Rat 3")
        duel.play("amend 6 rename Rat Moth")
        assert hit_points(duel) == {"Ada": 40, "Moth": 37, "Bat": 40}

    def test_a_side_is_matched_again(self, duel):
        duel.play("note slip\ndamage @foes 3")
        duel.play("amend 6 add Cat hp=40")
        assert hit_points(duel) == {"Ada": 40, "Rat": 37, "Bat": 37, "Cat": 37}

    @pytest.mark.parametrize("copies", [2, 4])
    def test_a_pattern_is_matched_again_and_a_list_loses_only_the_gone(self, new_table, restart, copies):
        table = new_table("plain", "add Imp x3 hp=9\ndamage i* 5\ndamage i1,i3 1")
        restart(table)
        assert table.play(f"amend 1 add Imp x{copies} hp=9") == {"dropped": []}
        assert list(hit_points(table).values()) == [3, 4, 3, 4][:copies]

    def test_a_shot_at_the_chosen_target_keeps_that_target(self, duel):
        duel.play("weapon Ada bow d6 ranged\ntarget Rat free\nshoot roll=10 dmg=4")
        duel.play("amend 7 target Bat free")
        assert hit_points(duel) == {"Ada": 40, "Rat": 36, "Bat": 40}


class TestSameWeapon:
    def test_a_weapon_left_to_the_tracker_stays_the_one_that_it_chose(self, new_table):
        table = new_table("tempo", "add Ada\nadd Rat hp=40\nnote slip\nweapon Ada sabre d8")
        table.play("strike Rat by=Ada roll=10 dmg=3\namend 3 weapon Ada maul d8+10")
        assert table["Rat"]["hp"] == 37

    def test_bare_hands_stay_bare(self, new_table):
        table = new_table("pentad", "add Ada\nadd Rat hp=40\nnote slip\nattack Rat by=Ada hit")
        table.play("amend 3 weapon Ada maul d8+10")
        assert table["Rat"]["hp"] == 39

    def test_without_its_weapon_a_step_is_left_out(self, duel):
        duel.play("strike Rat roll=10 dmg=3")
        assert duel.play("drop 4") == {"dropped": [6]}
        assert "6 Ada has no “sabre”." in duel.text


class TestSameDice:
    def test_later_rolls_are_kept_through_a_restart_and_further_amendments(self, new_table, restart):
        table = new_table("plain", "add Rat hp=9000\nnote slip\n" + "damage Rat d1000\n" * 3)
        hp = table["Rat"]["hp"]
        for line in ("amend 2 roll 5d6", "amend 2 roll d20", "drop 2"):
            restart(table)
            table.play(line)
            assert table["Rat"]["hp"] == hp

    def test_a_kept_face_meets_the_new_modifiers(self, duel):
        duel.play("note slip\nstrike Rat roll=6 dmg=5")
        assert duel["Rat"]["hp"] == 40
        duel.play("amend 6 skill Ada melee 3")
        assert duel["Rat"]["hp"] == 35

    def test_the_amended_command_keeps_what_it_does_not_retype(self, duel):
        duel.play("strike Rat roll=10 dmg=7\namend 6 strike Bat")
        assert hit_points(duel) == {"Ada": 40, "Rat": 40, "Bat": 33}
        duel.play("amend 6 strike Bat dmg=2")
        assert (event(duel, 6, Checked).score.faces, duel["Bat"]["hp"]) == ((10,), 38)

    def test_the_amended_command_keeps_rolled_dice_too(self, duel):
        rolled = duel.play("set @foes hp=9000\ndamage Rat 3d1000")["damage"]
        duel.play("amend 7 damage Bat 3d1000+1")
        assert (duel["Rat"]["hp"], duel["Bat"]["hp"]) == (9000, 8999 - rolled)
        assert "first time" not in duel.text

    def test_a_die_needed_for_the_first_time_is_rolled_and_shown(self, duel):
        duel.play("note slip\nstrike Rat roll=6\namend 6 skill Ada melee 3")
        face = 40 - duel["Rat"]["hp"]
        assert face in range(1, 9)
        assert f"Dice rolled for the first time, by step:\n  7 d8 = {face}" in duel.text

    def test_a_script_rolls_real_dice_needed_for_the_first_time_and_says_so(self, duel):
        duel.play("rule dice all\nnote slip\nstrike Rat roll=6")
        assert duel.play("amend 7 skill Ada melee 3") == {"dropped": []}
        assert f"first time, by step:\n  8 d8 = {40 - duel['Rat']['hp']}" in duel.text

    def test_the_app_asks_for_each_real_die_needed_for_the_first_time(self, duel):
        duel.play("rule dice party\nnote slip\nstrike Rat roll=6\nstrike Bat roll=6 force")
        command = duel.session.parse("amend 7 skill Ada melee 3")
        for given in ((), (7,)):
            need = duel.session.propose(command, given).need
            assert (need.owner, need.dice.shape) == ("Ada", "d8")
        duel.session.commit(duel.session.propose(command, (7, 2)))
        assert hit_points(duel) == {"Ada": 40, "Rat": 33, "Bat": 38}

    def test_a_die_that_went_unused_comes_back_when_it_is_needed_again(self, duel, restart):
        duel.play("weapon Ada sabre d40\nstrike Rat roll=10 dmg=31\namend 7 strike Rat roll=2")
        assert duel["Rat"]["hp"] == 40
        restart(duel)
        duel.play("amend 7 strike Rat roll=9")
        assert duel["Rat"]["hp"] == 9

    def test_a_rolled_die_that_no_longer_fits_is_rolled_again(self, duel):
        duel.play("strike Rat roll=10")
        assert duel.play("amend 4 weapon Ada sabre 20d1") == {"dropped": []}
        assert duel["Rat"]["hp"] == 20
        assert "  6 20d1 = 20" in duel.text

    def test_a_typed_die_is_kept_while_the_new_die_can_show_it(self, duel):
        duel.play("strike Rat roll=10 dmg=6\namend 4 weapon Ada sabre d6+1")
        assert (duel["Rat"]["hp"], event(duel, 6, Damaged).score.typed) == (33, True)

    def test_a_typed_die_that_no_longer_fits_refuses_its_step(self, duel):
        duel.play("strike Rat roll=10 dmg=7")
        assert duel.play("amend 4 weapon Ada sabre d6") == {"dropped": [6]}
        assert "6 dmg=7 is impossible on d6, which shows 1 to 6." in duel.text

    def test_a_typed_die_that_does_not_fit_the_amended_command_refuses_it(self, duel):
        duel.play("damage Rat d8 dmg=7")
        assert duel.refused("amend 6 damage Rat d4") == "dmg=7 is impossible on d4, which shows 1 to 4."
        duel.play("amend 6 damage Rat 2d1 dmg=?")
        assert duel["Rat"]["hp"] == 38

    def test_each_combatant_keeps_its_own_die(self, duel):
        duel.play("cond Rat burning dot=d6\ncond Rat bleeding dot=d6\ncond Bat burning dot=d6")
        duel.play("next dmg=5,2\nnext dmg=3\ndrop 7")
        assert hit_points(duel) == {"Ada": 40, "Rat": 35, "Bat": 37}

    def test_dropping_one_condition_does_not_hand_its_die_to_another(self, duel):
        duel.play("cond Rat burning dot=d6\ncond Rat bleeding dot=d6\nnext dmg=5,2\ndrop 6")
        assert duel["Rat"]["hp"] == 38

    def test_both_sides_of_an_opposed_roll_are_kept(self, new_table):
        table = new_table("pentad", "add Ada\nadd Rat hp=40\nnote slip\nattack Rat by=Ada roll=3 vs=2")
        table.play("amend 3 skill Ada brawl 4")
        checked = event(table, 4, Checked)
        assert (checked.score.faces, checked.against.faces) == ((3,), (2,))


class TestTakingItBack:
    @pytest.mark.parametrize("line", ["amend 6 damage Rat 1", "drop 6", "drop 7"])
    @pytest.mark.parametrize("restarting", [False, True])
    def test_one_undo_returns_to_the_old_line(self, duel, restart, line, restarting):
        duel.play("damage Rat 9\ndamage Bat d6")
        old = duel.state
        duel.play(line)
        new = duel.state
        assert new != old
        for move, expected in [("undo", old), ("redo", new), ("undo", old)]:
            if restarting:
                restart(duel)
            duel.play(move)
            assert duel.state == expected
        assert duel.text == "Taken back: Branch 1, step 7"

    def test_after_another_step_undo_goes_back_along_the_new_line(self, duel):
        duel.play("damage Rat 9\ndamage Bat 2\namend 6 damage Rat 1\nnext\nundo\nundo")
        assert hit_points(duel) == {"Ada": 40, "Rat": 39, "Bat": 40}


class TestNewcomers:
    def test_later_steps_find_whoever_an_amended_add_makes(self, new_table, restart):
        table = new_table("plain", "add Rat hp=9\ndamage Rat 2")
        restart(table)
        table.play("amend 1 add Wolf hp=20")
        assert hit_points(table) == {"Wolf": 18}

    def test_a_further_copy_is_not_taken_for_a_later_newcomer(self, new_table):
        table = new_table("plain", "add Rat x2 hp=9\nadd Bat hp=9\ndamage r2 1\ndamage Bat 2")
        table.play("amend 1 add Rat x3 hp=9\nadd Cat hp=9")
        assert hit_points(table) == {"Rat 1": 9, "Rat 2": 8, "Rat 3": 9, "Bat": 7, "Cat": 9}

    def test_steps_about_a_lost_copy_are_left_out(self, new_table):
        table = new_table("plain", "add Rat x3 hp=9\nadd Bat hp=9\ndamage r3 1\ndamage Bat 2")
        assert table.play("amend 1 add Rat x2 hp=9") == {"dropped": [3]}
        assert hit_points(table) == {"Rat 1": 9, "Rat 2": 9, "Bat": 7}

    def test_a_dropped_newcomers_wounds_do_not_pass_to_the_next(self, new_table):
        table = new_table("plain", "add Rat hp=9\nadd Bat hp=9\ndamage Rat 1\ndamage Bat 2")
        assert table.play("drop 1") == {"dropped": [3]}
        assert hit_points(table) == {"Bat": 7}

    def test_rolled_initiative_stays_with_each_copy(self, new_table):
        table = new_table("plain", "note slip\nadd Rat x6 init=d1000\nstart")
        order = table.state["order"]
        table.play("amend 1 add Bat init=0")
        assert table.state["order"] == [*order, "Bat"]

    def test_in_an_amended_import_an_id_stays_with_its_name(self, new_table, tmp_path):
        (tmp_path / "one.csv").write_text("name,hp\nAda,20\nSpy,30\nRat,9\n")
        (tmp_path / "two.csv").write_text("name,hp\nBob,20\nada,20\nSpy,30\n")
        table = new_table("plain", "import one.csv\nhide Spy\ndamage Ada 7\ndamage Rat 1")
        assert table.play("amend 1 import two.csv") == {"dropped": [4]}
        assert hit_points(table) == {"Bob": 20, "ada": 13, "Spy": 30}
        assert [name for name, who in table.state["combatants"].items() if who["hidden"]] == ["Spy"]

    def test_later_copies_stay_the_same_people_under_new_numbers(self, new_table):
        table = new_table("plain", "add Rat x2 hp=9\nadd Rat x2 hp=20\ndamage r3 1\ndamage r4 2")
        table.play("amend 1 add Rat x3 hp=9")
        assert list(hit_points(table).values()) == [9, 9, 9, 19, 18]

    def test_an_import_is_decided_again_without_its_file(self, new_table, restart, tmp_path):
        roster = tmp_path / "band.toml"
        roster.write_text('[[combatant]]\nname = "Ada"\nhp = 12\n[[combatant]]\nname = "Rat"\nhp = 7\n')
        table = new_table("plain", "note slip\nimport band.toml\ndamage Rat 3")
        roster.unlink()
        restart(table)
        assert table.play("amend 1 add Bat hp=5") == {"dropped": []}
        assert hit_points(table) == {"Bat": 5, "Ada": 12, "Rat": 4}

    def test_amending_an_import_reads_the_file_as_it_is_now(self, new_table, tmp_path):
        roster = tmp_path / "band.toml"
        roster.write_text('name = "Rat"\nhp = 7\n')
        table = new_table("plain", "import band.toml\ndamage Rat 3")
        roster.write_text('name = "Rat"\nhp = 17\n')
        table.play("amend 1 import band.toml")
        assert hit_points(table) == {"Rat": 14}
