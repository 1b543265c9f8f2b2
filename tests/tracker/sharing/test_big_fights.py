"""What the players get of mobs, areas, the field and those who are out."""

import pytest

from tests.support import tr
from tests.tracker.sharing.test_players_view import frame, view_of
from tracker.i18n import language_named
from tracker.report import report

PARTY = "add Ann side=party hp=30 speed=9\nadd Bob side=party hp=30 speed=10\n"
GOBLINS = PARTY + "add Goblin x4 mob speed=5\n"


def log(table):
    return [tr(line) for line in view_of(table).log]


def report_of(table, **options):
    options = {"for_game_master": False} | options
    return "\n".join(report(table.session.history, language_named("en"), **options))


def test_a_mobs_step_is_one_line(new_table):
    table = new_table("tempo", GOBLINS + "start\neach strike Ann,Bob roll=10,1,10,10 deal=3 mod=4")
    assert log(table)[-1] == (
        "Goblin ×4 → Ann, Bob: strike · 3 of 4 hit · Ann takes 6: HP 30 → 24 · Bob takes 3: HP 30 → 27"
    )
    assert report_of(table).count("strikes") == 4
    table.play("next\nnext\neach act howls")
    assert log(table)[-1] == "Goblin ×4: howls"


def test_an_area_is_summed_up_like_a_mobs_step(new_table):
    script = """
        add Ann side=party hp=30 init=9
        add Bob side=party hp=30 init=1
        add Goblin x6 hp=4 init=1
        add Ogre hp=40 init=1
        add Spy hidden init=0
        weapon Ann bomb d6 ranged area gives=singed rounds=1
        start
        attack Bob,g*,Ogre,Spy hit deal=5
    """
    table = new_table("pentad", script)
    assert log(table)[-1] == (
        "Ann attacks Bob, Goblin ×6, Ogre (bomb) · 8 of 8 hit · Bob takes 5: HP 30 → 25 · Goblin ×6: down · "
        "Ogre: wounded · Bob, Goblin ×6, Ogre: singed"
    )
    assert report_of(table).count("Goblin 6 takes 5") == 1
    table.play("heal g* 1")
    assert log(table)[-1] == "Goblin ×6: barely standing"


def test_an_unseen_turn_after_an_area_does_not_change_its_sum(new_table):
    script = """
        rule clock ticks
        add Ann side=party speed=4
        add Rat x3 hp=30 speed=6
        {}
        weapon Ann bomb d6 ranged area
        start
        cond r* burning dot=20
        shoot r* with=bomb hit deal=2 force
    """
    alone, watched = (new_table("tempo", script.format(extra)) for extra in ("", "add Spy hidden speed=5"))
    while watched.state["turn"] == "Spy":
        watched.play("next")
    assert log(watched) == log(alone)
    assert "Rat ×3: wounded" in log(alone)[-1]


def test_a_hidden_members_blow_is_not_counted_with_its_mob(new_table):
    table = new_table("tempo", GOBLINS + "hide g1\nstart\neach strike Ann hit deal=2")
    assert log(table)[-2:] == [
        "someone → Ann: strike · hit · Ann takes 2: HP 30 → 28",
        "Goblin ×3 → Ann: strike · 3 of 3 hit · Ann takes 6: HP 28 → 22",
    ]


def test_a_mob_is_named_after_those_who_are_seen(new_table):
    table = new_table("tempo", PARTY + "add King hidden\nadd Rat x2\nmob King,r1,r2\nreveal r*")
    assert {who.mob for who in view_of(table).combatants} == {None}
    table.play("start")
    assert {who.mob for who in view_of(table).combatants} == {None, "Rat"}
    table.play("hide r1")
    assert {who.mob for who in view_of(table).combatants} == {None}


@pytest.mark.parametrize("clock", ["", "rule clock ticks\n"])
def test_an_attack_is_shown_at_once_though_the_turn_passes_to_someone_unseen(new_table, clock):
    script = GOBLINS + "{}start\neach strike Ann hit deal=1"
    alone, watched = (
        new_table("tempo", clock + script.format(extra)) for extra in ("", "add Spy hidden speed=8\n")
    )
    assert (watched.state["turn"], view_of(watched).active.name) == ("Spy", "Ann")
    assert view_of(watched) == view_of(alone)
    watched.play("next")
    assert view_of(watched) == view_of(alone)


def test_the_lane_counts_only_those_who_are_seen_and_stand(new_table):
    table = new_table("tempo", GOBLINS + "hide g2\nstart\ndamage g3 99")
    view = view_of(table)
    assert [turn.name for turn in view.lane] == ["Goblin 1", "Goblin 4", "Ann", "Bob"]


AREA = """
    add Ann side=party at=0
    add Orc at=20
    {}
    weapon Ann bomb d6 ranged radius=5
    spell Ann nova effects=1 harms resist=will radius=5
    start
"""


@pytest.mark.parametrize(
    "line",
    [
        "attack Orc by=Ann hit deal=2",
        "cast nova Orc by=Ann hit deal=2",
        "attack at=28 by=Ann hit deal=2",
        "cast nova at=28 by=Ann roll=4 mod=9",
    ],
)
def test_an_unseen_bystander_changes_nothing(new_table, line):
    alone, watched = (
        new_table("pentad", AREA.format(extra) + line) for extra in ("", "add Spy hidden at=24 init=-9")
    )
    assert "Spy" in watched.text
    assert view_of(watched) == view_of(alone)
    assert report_of(watched) == report_of(alone)


def test_the_field_is_shown_only_in_a_fight_and_only_for_the_seen(new_table):
    table = new_table(
        "tempo", "add Ann side=party at=0\nadd Orc at=9\nadd Spy hidden at=500\nlandmark gate 4"
    )
    assert ([who.at for who in view_of(table).combatants], view_of(table).landmarks) == ([None], ())
    table.play("start")
    view = view_of(table)
    assert ([who.at for who in view.combatants], view.landmarks[0].label) == ([(0, 0), (9, 0)], "gate")
    table.play("place Ann,Orc off")
    assert view_of(table).landmarks == ()


def test_a_secret_condition_is_felt_by_a_hero_and_not_seen_on_a_foe(new_table):
    secrets = "cond Ann curse dot=2 secret\ncond Troll blood regen=1 secret"
    table = new_table("plain", f"add Ann side=party hp=9\nadd Troll hp=40\nstart\ndamage Troll 9\n{secrets}")
    table.play("next\nnext")
    assert log(table)[-2:] == ["Troll: wounded", "Round 2 · Ann takes 2: HP 9 → 7"]
    assert not any(word in report_of(table) for word in ("curse", "blood", "heals"))


def test_a_strangers_lasting_potion_is_neither_named_nor_called_poison(new_table):
    brewing = "brew tonic by=Witch potency=3 property=0 component=4 heals lasts hit"
    shown = frame(new_table("pentad", f"add Ann side=party\nadd Witch\n{brewing}\ndose Ann tonic"))
    assert ("potion" in shown, "poison" in shown, "tonic" in shown) == (True, False, False)


def test_a_strange_poison_has_no_label_in_a_sum(new_table):
    table = new_table("tempo", PARTY + "cond Ann hemlock hours=2 mod=-1 dose\ncheck lore by=Ann roll=5")
    assert "d10 5 (typed) + DEX 1 − modifier 1 = 5" in frame(table)


def test_a_hero_that_is_brought_hidden_over_one_who_was_seen_is_unseen(new_table):
    source = new_table("plain", "add Spy side=party hidden")
    table = new_table("plain", f'add Ann side=party\nadd Spy side=party\nbring "{source.path}"')
    assert "Spy" not in frame(table) + report_of(table)


def test_the_dead_the_fled_and_the_surrendered_are_told_apart(new_table):
    table = new_table("tempo", GOBLINS + "add Spy hidden\nstart\ndamage g1,g4 99\nout g1\nout g2,Spy fled")
    table.play("out g3 surrendered")
    assert [tr(who.out) for who in view_of(table).combatants] == ["", "", "", "dead", "fled", "surrendered"]
    assert log(table)[-1] == "Goblin 3: surrendered"
    told = "Down: Goblin 4. Dead: Goblin 1. Fled: Goblin 2{}. Surrendered: Goblin 3."
    assert told.format("") in report_of(table)
    assert told.format(", Spy") in report_of(table, for_game_master=True)
    assert "| Goblin 2 | not in the party | 20/20, fled |" in report_of(table)


def test_the_report_lists_things_used_and_progress_but_not_a_foes(new_table):
    brew = "potency=2 property=1 component=9 roll=3 hit"
    script = f"""
        add Ann side=party hp=90
        add Orc hp=90
        item Ann,Orc chalk x5
        weapon Ann,Orc bow d6 ranged uses=6
        skill Ann,Orc lore 1
        brew tonic by=Ann {brew}
        brew bane by=Orc {brew}
        use Ann,Orc chalk 2
        attack Orc by=Ann miss
        attack Orc by=Ann miss
        attack Ann by=Orc miss
        check lore dc=99 by=Ann,Orc
        award Ann skills=2
        dose Orc tonic
        dose Ann bane
    """
    table = new_table("pentad", script)
    shared, own = report_of(table), report_of(table, for_game_master=True)
    assert "## Things used\n\n- Ann: chalk ×2, bow ×2\n- Doses: tonic ×1\n" in shared
    assert "## Progress earned\n\n- Ann: lore +1, points (skills) +2\n\n" in shared
    assert "- Orc: chalk ×2, bow ×1\n- Doses: tonic ×1, bane ×1" in own
    assert "- Orc: lore +1" in own
    assert [line for line in log(table) if "chalk" in line] == ["Ann: uses chalk ×2, 3 left"]


def test_the_report_has_the_moves_and_the_last_places_of_the_seen(new_table):
    script = """
        add Ann side=party speed=5 at=0
        add Orc speed=6 at=30 hidden
        start
        run to=0,9
        next
        run to=0
        reveal Orc
        step to=0 force
        place Ann 1,5
        out Orc fled
        end
        place Ann 99
    """
    table = new_table("tempo", script)
    assert "| Ann | 5 m | (1; 5) |\n| Orc | 1 m | (23; 0) |" in report_of(table)
    assert "| Orc | 7 m | (23; 0) |" in report_of(table, for_game_master=True)
    assert "The field" not in report_of(new_table("tempo", GOBLINS + "start"))


def test_a_reports_headings_can_start_lower(new_table):
    lines = report_of(new_table("tempo", PARTY + "start"), level=2).splitlines()
    headings = [line for line in lines if line.startswith("#")]
    assert (headings[0], headings[1], headings[-1]) == ("## Test", "### Outcome", "#### Round 1")
