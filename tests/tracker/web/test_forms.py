"""A hero's actions as a phone lists them, and their forms with the server's previews."""

import random
import re

import pytest

from rules.core.model.entries import Item
from rules.core.model.events import Acted
from tests.support import DUEL, Table, language
from tests.tracker.web.client import words_of
from tracker.session.start import open_example

FIELD = """
    add Ann side=party speed=6 luck=2 hp=20 at=0
    add Bob side=party speed=7 at=9
    add Orc speed=8 hp=37 at=10
    add Rat x2 speed=9 hp=30 at=20
    weapon Ann axe d6
    weapon Ann grenade d6 ranged radius=3
    item Ann bandage x2
    start
"""
MAGE = """
    add Ann side=party init=9 hp=30 at=0
    add Bob side=party init=5 hp=30 at=5
    add Orc init=1 hp=90 at=20
    skill Ann magic 5
    skill Ann alchemy 5
    spell Ann blast effects=2 harms radius=10 range=90
    start
"""


@pytest.fixture
def phone(serve, new_table):
    """Ann's. Its `table` is the encounter, and `accept` plays its request and gives the step."""

    def opened(system, script):
        served = serve(new_table(system, script))
        ann, session = served.client("Ann"), served.table.session

        def accept():
            (request,) = served.site.inbox.waiting()
            return session.commit(session.propose(request.command)).record

        ann.table, ann.accept = served.table, accept
        return ann

    return opened


def told(reply):
    """What a form says that it would do, and its buttons."""
    return words_of(reply.body[reply.body.index("<footer") :])


@pytest.mark.parametrize("aim", ["Orc", "orc", "10", "10,-1", "10, -1", "10 -1"])
def test_an_area_is_aimed_by_a_name_or_a_point_and_names_whom_it_catches(phone, aim):
    assert told(phone("tempo", FIELD).preview("shoot", aim)) == (
        "It reaches: Bob (friend) , Orc Friends are caught: Bob Roll for me Send anyway"
    )


def test_an_empty_spot_gets_a_warning_and_the_log_names_nobody(phone):
    ann = phone("tempo", FIELD)
    assert told(ann.preview("shoot", "15,9", roll="7")) == "It catches nobody that you can see. Send anyway"
    assert ann.act("shoot", "15,9", who="Orc", roll="?", dmg="?").status == 202
    assert [deed.targets for deed in ann.accept().events if isinstance(deed, Acted)] == [()]


def test_the_target_changes_only_when_it_is_tapped_or_gone(phone):
    ann = phone("tempo", FIELD)

    def target():
        return next(fields["@aim"] for fields in ann.rows.values() if fields["verb"] == "shoot")

    assert "Shot, grenade → Orc" in ann.rows
    ann.table.play("place r1 2")
    assert target() == "Orc"
    ann.post("target", {"name": "Bob"})
    assert target() == "Bob"
    ann.table.play("next\n" * 5)
    assert target() == "Orc"
    ann.table.play("damage Orc 99")
    assert target() == "Rat 1"
    ann.table.play("damage r* 99")
    assert 'data-target="Ann" aria-pressed="true"' in ann.get().body


@pytest.mark.parametrize(
    ("system", "script", "verb", "outlook", "end"),
    [
        ("tempo", FIELD + "place Orc 1", "run", "A move of 6 m · 34 m short Send", [0, -6]),
        ("pentad", MAGE + "place Orc 5", "move", "A move of 25 ft · 15 ft short Send", [0, -25]),
    ],
)
def test_a_hero_beside_its_foe_moves_to_a_tapped_point(phone, system, script, verb, outlook, end):
    ann = phone(system, script)
    assert [fields for fields in ann.rows.values() if fields["verb"] == verb] == [{"verb": verb}]
    assert told(ann.preview(verb)) == "Tap the map where you want to go. Send"
    assert ann.act(verb, "0,0").body == "You are there already."
    assert told(ann.preview(verb, "0,-40")) == outlook
    ann.act(verb, "0,-40")
    ann.accept()
    assert ann.table["Ann"]["at"] == end


def test_an_attack_closes_in_when_its_aim_is_out_of_reach(phone):
    ann = phone("pentad", MAGE)
    assert "Move + Attack → Orc" in words_of(ann.preview("attack", "Orc").body)
    assert "Move" not in words_of(ann.preview("attack", "Bob").body)


@pytest.mark.parametrize(
    ("verb", "fields", "reason"),
    [
        ("use", {"who": "Ann", "label": "bandage", "count": "5"}, "Ann has only 2 of “bandage” left."),
        ("give", {"who": "Ann", "label": "bandage", "count": "5", "to": "Bob"}, "Ann has only 2"),
        ("give", {"who": "Bob", "to": "Ann"}, "Only the game master can do that."),
        ("luck", {"use": "heal"}, "There is no wound to heal."),
        ("shoot", {"who": "Orc", "roll": "10,3"}, "10, 3 cannot come up on d10."),
    ],
)
def test_what_a_player_can_know_to_be_wrong_is_said_on_the_phone(phone, verb, fields, reason):
    ann = phone("tempo", FIELD)
    assert reason in words_of(ann.preview(verb, **fields).body)
    assert reason in ann.act(verb, **fields).body


def test_ending_a_turn_with_half_its_budget_left_asks_first(phone):
    ann = phone("tempo", FIELD)
    assert told(ann.preview("next")) == "You still have: Speed 6 of 6 Send anyway"
    assert 'data-meaning=""' in ann.get().body
    ann.table.play("run to=Orc")
    assert f'data-meaning="{ann.form("next")["@meaning"]}"' in ann.get().body


def test_a_phone_brews_drinks_and_gives(phone):
    ann = phone("pentad", MAGE + "damage Ann,Bob 9\nitem Ann rope x3")
    assert ann.rows["Brew something…"] == {"verb": "brew"}
    ann.act(
        "brew", label="tonic", potency="4", property="0", component="1", heals="yes", doses="2", roll="11"
    )
    ann.accept()
    for drinker in ("Ann", "Bob"):
        ann.post("target", {"name": drinker})
        assert ann.act(**ann.rows[f"Dose, tonic → {drinker}"]).status == 202
        ann.accept()
        assert ann.table[drinker]["hp"] > 21
    assert ann.act("dose", "Orc", label="tonic").body == "Only the game master can do that."
    ann.act(**ann.rows["Hand over…"], label="rope", count="2", to="Bob")
    ann.accept()
    assert ann.table.session.state.who(2).require(Item, "rope").left == 2


def test_the_damage_dice_of_a_spell_follow_its_level_and_the_casters_die(phone):
    ann = phone("pentad", MAGE)

    def dice(**fields):
        return re.findall(
            r'name="dmg" value="" placeholder="(.*?)"', ann.preview("cast", "Orc", **fields).body
        )

    assert dice(spell="blast") == []
    assert dice(spell="blast", level="2") == ["d6 a level"]
    assert dice(spell="blast", level="2", roll="11") == ["2d6"]
    assert "Give your own die first" in ann.act("cast", "Orc", spell="blast", level="2", dmg="9").body
    ann.act("cast", "Orc", spell="blast", level="2", roll="11", dmg="3 6")
    ann.accept()
    assert ann.table["Orc"]["hp"] == 81


def test_a_users_own_cone_is_listed_outlined_and_played(phone):
    ann = phone("tempo", FIELD + "define action breath cone=9 damage=d6 cost=2 flags=hot")
    assert ann.rows["Step + breath → Orc"]["verb"] == "do breath"
    form = ann.preview("do breath", "30,0")
    assert '<polygon class="area"' in form.body
    assert 'name="hot"' in form.body
    assert told(form).startswith("It reaches: Bob (friend) Friends")
    assert "needs a direction" in told(ann.preview("do breath", "0,0"))
    ann.act("do breath", "30,0", dmg="6", hot="yes")
    assert [deed.targets for deed in ann.accept().events if isinstance(deed, Acted)] == [(2,)]


def test_luck_says_what_each_use_buys(phone):
    ann = phone("tempo", FIELD)
    assert "+2 to your next roll Heal up to 5 HP Difficulty −1 on" in words_of(ann.preview("luck").body)
    ann.table.play("rule luck-bonus 3\nrule luck-heal speed\nrule burn-heal 9\nrule burn-group 4")
    assert "+3 to your next roll Heal up to 6 HP" in words_of(ann.preview("luck").body)
    assert "9 HP Your next roll is sure to succeed Difficulty −4 on" in words_of(ann.preview("burn").body)


def test_missiles_are_counted(phone):
    ann = phone("pentad", MAGE + "cast missile Orc roll=11 vs=1,1,1,1,1")
    assert re.search(r"Ann casts [^:]*: \w+ · .*0 of 5", ann.words)


def test_a_hero_who_is_down_is_told_so_and_can_read_earlier_rounds(serve, new_table):
    served = serve(new_table("tempo", DUEL + "act shouts\n" + "next\n" * 4 * 70 + "next\ndamage Ivan 99"))
    ivan = served.client("Ivan")
    assert "You are down" in ivan.words
    assert "will be here" not in ivan.words
    assert re.search("Since you last looked [^:]*Ivan takes", ivan.words)
    assert "shouts" not in ivan.words + ivan.get("log?lines=50").body
    assert "Earlier…" in ivan.words
    assert "shouts" in ivan.get("log?lines=100").body


def filled_in(client, fields):
    """As a player would who takes the first choice, taps beside the hero, and has the dice rolled."""
    for _ in range(2):
        form = client.post("preview", fields).body
        needed = re.findall(r'<input name="(\w+)" value="" placeholder=""', form)
        first = re.findall(r'<select name="(\w+)"><option value=""></option>\s*<option value="(.*?)"', form)
        first += re.findall(r'type="radio" name="(\w+)" value="(\w+)"', form)[:1]
        dice = re.findall(r'id="form-(\w+)-dice"', form)
        goal = {"@aim": "1,-9"} if "where you want to go" in form else {}
        fields = dict.fromkeys(needed, "5") | dict(first) | dict.fromkeys(dice, "?") | goal | fields
    return fields


@pytest.mark.parametrize("example", ["tempo", "pentad", "tempo-boss", "pentad-boss"])
def test_every_action_that_a_page_offers_can_be_played(serve, folder, example):
    table = Table(open_example(folder, example, language()))
    served, played = serve(table), set()
    for _ in table.session.state.present:
        if (hero := table.session.state.active).in_party:
            client = served.client(hero.name)
            table.play(f'damage "{hero.name}" 1')
            for fields in client.rows.values():
                reply = client.act(**filled_in(client, fields))
                assert reply.status == 202, (filled_in(client, fields), reply.body)
                (request,) = served.site.inbox.waiting()
                played.add(table.session.propose(request.command).record.command.verb)
                client.post("withdraw", {})
        table.play("next")
    table.session.close()
    assert len(played) > 5


def scattered(chance, system):
    """Ann with an area, and a crowd around her."""
    unit, lines = 1 if system == "tempo" else 4, [FIELD if system == "tempo" else MAGE]

    def point():
        return f"{chance.randint(-9, 9) * unit},{chance.randint(-9, 9) * unit}"

    lines.append("weapon Ann whirl d6 radius=4\nweapon Ann bomb d6 ranged radius=6")
    for number in range(14):
        lines.append(f"add Elf{number} hp=50 at={point()} {chance.choice(['', '', 'side=party'])}")
    return "\n".join(lines), point


@pytest.mark.parametrize("system", ["tempo", "pentad"])
@pytest.mark.parametrize("seed", range(3))
def test_a_preview_names_those_in_sight_whom_the_step_catches_whoever_is_unseen(phone, system, seed):
    chance = random.Random(seed)
    script, point = scattered(chance, system)
    spies = "".join(f"\nadd Spy{number} hidden at={point()}" for number in range(6))
    ann = phone(system, script + spies + "\ncond Ann cursed mod=-1 secret\nset Orc hp=500")
    twin, tried = phone(system, script), 0
    areas = [fields for name, fields in ann.rows.items() if re.search("whirl|bomb|grenade|blast", name)]
    for _ in range(12):
        fields = chance.choice(areas) | {"@aim": chance.choice([point(), f"Elf{chance.randrange(14)}"])}
        preview = ann.post("preview", fields).body
        assert preview == twin.post("preview", fields).body
        if ann.act(**fields).status == 202:
            caught = {who for deed in ann.accept().events if isinstance(deed, Acted) for who in deed.targets}
            names = {ann.table.session.state.who(who).name for who in caught}
            named = re.findall(r'<b class="(?:party|foe)">(.+?)(?: \(friend\))?</b>', preview)
            assert set(named) == {name for name in names if "Spy" not in name}, fields
            assert ann.card.startswith("Done")
            ann.table.play("undo")
            tried += 1
    assert tried > 5
