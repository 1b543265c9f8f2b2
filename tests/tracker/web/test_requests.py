"""What a hero's key may ask for, and what becomes of it."""

import pytest

from tests.support import DUEL

PARTY = "add Olga side=party speed=14 luck=1\n" + DUEL


@pytest.fixture
def served(serve, new_table):
    return serve(new_table("tempo", PARTY))


def test_a_request_waits_and_changes_nothing(served):
    ivan, before = served.client("Ivan"), served.table.path.read_bytes()
    assert ivan.act("strike", who="Orc", roll="7").status == 202
    assert "With the game master Strike → Orc · Your d10: 7" in ivan.words
    assert "With the game master" not in served.client("Olga").words
    assert served.table.path.read_bytes() == before


@pytest.mark.parametrize(
    "option", ["force", "free", "hit", "miss", "deal", "mod", "dc", "cost", "by", "vs", "file", "parts"]
)
def test_the_game_masters_options_are_refused(served, option):
    for verb, fields in (
        ("strike", {"who": "Orc"}),
        ("check", {"skill": "melee"}),
        ("act", {"text": "waves"}),
    ):
        reply = served.client("Ivan").act(verb, **fields, **{option: "1"})
        assert (reply.status, reply.body) == (409, "Only the game master can do that.")
    assert not served.site.inbox.waiting()


@pytest.mark.parametrize(
    "verb", ["undo", "goto", "amend", "export", "import", "bring", "odds", "heal", "each", "auto", "end", ""]
)
def test_the_game_masters_commands_are_refused(served, verb):
    assert served.client("Ivan").act(verb).body == "Only the game master can do that."


@pytest.mark.parametrize(
    ("hero", "verb", "fields", "reason"),
    [
        ("Olga", "next", {}, "It is not your turn."),
        ("Olga", "strike", {"who": "Orc"}, "It is not your turn."),
        ("Olga", "resume", {"who": "Ivan"}, "Only the game master"),
        ("Ivan", "next", {"dmg": "1"}, "Only the game master"),
        ("Ivan", "strike", {"who": "Orc", "roll": "10 11"}, "10, 11 cannot come up on d10."),
        ("Ivan", "strike", {"who": "Orc", "roll": "10,3"}, "10, 3 cannot come up on d10."),
        ("Ivan", "strike", {"who": "Orc", "roll": "7 4"}, "7, 4 cannot come up on d10."),
        ("Ivan", "strike", {"who": "Orc", "dmg": "3 1"}, "3, 1 cannot come up on d6."),
        ("Ivan", "strike", {"who": "Orc", "roll": "11"}, "11 cannot come up on d10."),
        ("Ivan", "strike", {"who": "Orc", "dmg": "7"}, "7 cannot come up on d6."),
        ("Ivan", "strike", {"who": "Orc", "quick": "y", "windup": "y"}, "do not go together"),
        ("Ivan", "strike", {"who": "Orc force"}, "Orc force"),
        ("Ivan", "strike", {}, "Fill in: Target"),
    ],
)
def test_what_is_not_a_heros_to_do_is_refused_with_its_reason(served, hero, verb, fields, reason):
    reply = served.client(hero).act(verb, **fields)
    assert reply.status == 409
    assert reason in reply.body


@pytest.mark.parametrize("faces", ["7", "3 4", "3,4", "3, 4", "3.4", "3+4"])
def test_a_handful_is_typed_with_whatever_the_number_pad_has(served, faces):
    served.table.play("weapon Ivan maul 2d6")
    ivan, strike = served.client("Ivan"), {"who": "Orc", "with": "maul", "roll": "7"}
    assert ivan.act("strike", **strike, dmg="3.7").body == "3, 7 cannot come up on 2d6."
    assert ivan.act("strike", **strike, dmg=faces).status == 202
    served.site.inbox.let_through()
    assert served.table["Orc"]["hp"] == 7


def test_options_inside_free_text_stay_text(served):
    served.client("Ivan").act("act", text='"waves" force by=Orc')
    served.site.inbox.let_through()
    assert served.table.session.history.line[-1].step.command.args == {"text": '"waves" force by=Orc'}


def test_control_codes_never_reach_the_save(served):
    served.client("Ivan").act("act", text="a\nb\x1b\ud800")
    served.site.inbox.let_through()
    assert served.table.session.history.line[-1].step.command.args == {"text": "a�b��"}


def test_an_area_can_be_aimed_at_a_point_in_place_of_the_chosen_target(serve, new_table):
    script = """
        add Ilya side=party init=9 at=0
        add Orc init=1 at=20
        add Wolf init=1 at=50
        spell Ilya blast effects=2 harms radius=10 range=90
        start
    """
    ilya = serve(new_table("pentad", script)).client("Ilya")
    assert ilya.act("cast", spell="blast", who="Orc", at="48,3").status == 202
    assert "With the game master Spell, blast → 48,3 · Wolf" in ilya.words


def test_an_unseen_name_is_refused_like_one_that_nobody_has(served):
    ivan = served.client("Ivan")
    before = ivan.act("strike", who="Assassin")
    served.table.play("add Assassin hidden speed=14")
    assert before.status == 409
    assert ivan.act("strike", who="Assassin").body == before.body


def play_the_first(served):
    session = served.table.session
    session.commit(session.propose(served.site.inbox.waiting()[0].command))


@pytest.mark.parametrize(
    ("line", "stands"),
    [
        ("note a secret", True),
        ("add Assassin hidden speed=14 at=21", True),
        ("damage Ivan 1", True),
        ("place g2 30", True),
        ("place g1 21", False),
        ("place Olga 20,1", False),
        ("damage Orc 99", False),
        ("set Ivan speed=6", False),
        ("next", False),
    ],
)
def test_a_preview_and_a_request_stand_while_they_mean_the_same(served, line, stands):
    served.table.play("place Ivan 0\nplace Orc 20\nweapon Ivan grenade d6 ranged radius=3")
    ivan = served.client("Ivan")
    form = ivan.form("shoot", "Orc")
    assert ivan.post("act", form).status == 202
    served.table.play(line)
    assert ivan.card.startswith("With the game master" if stands else "The fight has moved on")
    assert len(served.site.inbox.waiting()) == stands
    ivan.post("withdraw", {})
    assert ivan.post("act", form).status == (202 if stands else 409)


def test_nothing_is_taken_that_was_not_previewed(served):
    ivan = served.client("Ivan")
    for form in ({"verb": "next"}, ivan.form("strike", "Orc") | {"@aim": "Olga"}):
        assert "Look again" in ivan.post("act", form).body


def test_two_heroes_spend_luck_at_once(served):
    ivan, olga = served.client("Ivan"), served.client("Olga")
    for hero in (ivan, olga):
        hero.act("luck", use="bonus")
    play_the_first(served)
    assert (ivan.card[:4], olga.card[:8]) == ("Done", "With the")
    served.table.play("next")
    play_the_first(served)
    assert served.table["Olga"]["luck"] == 0


@pytest.mark.parametrize(
    ("events", "told"),
    [
        (["accept"], "Done Strike"),
        (["change"], "Done, as the game master changed it"),
        (["decline"], "The game master has declined that."),
        (["withdraw"], "Taken back"),
        (["accept", "withdraw"], "Too late to take back"),
        (["withdraw", "change"], "Taken back"),
    ],
)
def test_a_request_ends_visibly_and_its_end_stays(served, events, told):
    ivan, inbox = served.client("Ivan"), served.site.inbox
    ivan.act("strike", "Orc", roll="7")
    happenings = {
        "accept": lambda: play_the_first(served),
        "change": lambda: served.table.play("strike g1"),
        "decline": lambda: inbox.decline(*inbox.waiting()),
        "withdraw": lambda: ivan.post("withdraw", {}),
    }
    for event in events:
        happenings[event]()
    served.table.play("next\nnext")
    assert ivan.card.startswith(told)
    assert not inbox.waiting()


def test_a_request_sent_twice_counts_once(served):
    ivan, steps = served.client("Ivan"), served.table.state["step"]
    form = ivan.form("strike", "Orc", quick="y") | {"@id": "1"}
    for _ in range(2):
        assert ivan.post("act", form).status == ivan.post("act", form).status == 202
        served.site.inbox.let_through()
    assert served.table.state["step"] == steps + 1
    assert "not done" not in ivan.words


def test_a_hero_has_one_request_at_a_time_and_can_take_it_back(served):
    ivan = served.client("Ivan")
    ivan.act("next")
    assert "With the game master End my turn" in ivan.words
    assert "still with the game master" in ivan.act("strike", who="Orc").body
    ivan.post("withdraw", {})
    assert ivan.act("strike", who="Orc").status == 202


def test_only_a_heros_own_turn_is_let_through(served):
    assert served.client("Olga").act("luck", use="bonus").status == 202
    served.site.inbox.let_through()
    assert served.table["Olga"]["luck"] == 1
    assert len(served.site.inbox.waiting()) == 1


def test_a_hero_who_holds_its_turn_can_ask_to_take_it(served):
    ivan = served.client("Ivan")
    ivan.act("delay")
    served.site.inbox.let_through()
    assert {"verb": "resume", "who": "Ivan"} in ivan.rows.values()
    assert ivan.act("resume", who="Ivan").status == 202
    (request,) = served.site.inbox.waiting()
    served.table.session.commit(served.table.session.propose(request.command))
    assert "You are next" in ivan.words
    assert "not done" not in ivan.words


def test_an_unseen_turn_looks_like_a_game_master_who_is_thinking(serve, new_table):
    served = serve(new_table("tempo", "add Assassin hidden speed=9\n" + DUEL))
    ivan, inbox = served.client("Ivan"), served.site.inbox
    ivan.act("next")
    page = ivan.open_page()
    inbox.let_through()
    assert served.table.state["turn"] == "Assassin"
    assert not inbox.waiting()
    assert page.is_silent()
    ivan.post("withdraw", {})
    assert ivan.card == "Taken back End my turn"
    assert ivan.act("strike", who="Orc").status == 202
    inbox.let_through()
    assert len(inbox.waiting()) == 1
    assert served.table["Orc"]["hp"] == 15


def test_real_dice_are_asked_of_the_phone_when_an_action_goes_through(served):
    served.table.play("rule dice party")
    ivan, inbox = served.client("Ivan"), served.site.inbox
    ivan.act("strike", who="Orc")
    inbox.let_through()
    assert "Roll d10" in ivan.words
    assert served.client("Olga").post("die", {"question": ivan.question, "faces": "1"}).status == 409
    assert ivan.answer("11").body == "11 cannot come up on d10."
    first = ivan.question
    ivan.answer("7")
    inbox.let_through()
    assert ivan.post("die", {"question": first, "faces": "2"}).status == 409
    assert "Roll d6 for damage" in ivan.words
    ivan.answer("4")
    inbox.let_through()
    # 4 on the die, and 2 for Strength 3, less 1 for Constitution 2.
    assert served.table["Orc"]["hp"] == 10
