"""The form of any command, and the palette that aims it."""

import pytest

from rules.core.syntax.binder import bind
from rules.core.syntax.tokens import tokenize
from rules.registry import SYSTEM_IDS, load_system
from tests.support import DUEL, on_disk
from tracker.i18n import language_named
from tracker.language.completion import scope_of
from tracker.language.grammar import signatures
from tracker.language.parser import find_signature, parse
from tracker.ui.forms.fold import Fold
from tracker.ui.forms.form import CommandForm, open_form
from tracker.ui.forms.questions import command_from, questions_of

CAST = """
    add Mira side=party
    add "Bob, ""the"" [b]Axe" side=party
    add Wolf x2 hp=30 mob
    add Fox out=dead
    item Fox pelt x2
"""
SHEETS = {
    "plain": CAST + "item Mira rope\nweapon Mira axe d6 uses=2",
    "d20": CAST + "item Mira rope\nweapon Mira axe d6 uses=2",
    "tempo": CAST + "weapon Mira axe d6 heavy\nweapon Mira bow d6 ranged uses=2\nitem Mira rope",
    "pentad": CAST
    + """weapon Mira axe d6 uses=2
    item Mira rope
    skill Mira melee 1
    armour Mira vest bone:3/1
    spell Mira spark effects=1 harms
    brew venom potency=1 property=1 component=1 by=Mira hit""",
}
BOB = '"Bob, ""the"" [b]Axe"'
IN_EVERY_SYSTEM = f"""
    add "Old Rat" x3 side="partu" hp=2d6+1 init=d20 about="a ""fat"" one" hidden mob at=3,-4 arrives=2
    enter w*; out w1,w2 fled; rename {BOB} Bob; remove @foes; hide {BOB},Mira; reveal Mira
    import "my party.csv" side=party only="Ann Lee",Bo bare=skip; bring "Old mill" Ann Bo
    set Mira hp=+5 wounds=1; about Mira  has  "two"; use Mira rope 2; unequip Mira rope
    item Mira oil x2 refill; give Mira rope 1 to={BOB}; camp; loot Mira:pelt:1,{BOB}
    start; next mob; delay; resume Mira; order Mira before={BOB}; end; mob w*; unmob w1
    each 2 act growls then act bites; damage w* 2d6 half=w2 dmg=3,?; heal Mira 3; temp Mira d4
    cond Mira "on fire" rounds=2 dot=d4 of=w1 secret; uncond Mira burnt; act waves force
    place Mira 3,4; deploy 10; landmark gate 10; cue the roof falls round=3; uncue roof
    roll 2d6 + 1 mod=-2; note a = "b
    rule dice party; export @party "a b.toml" fresh; odds roll d6; distance Mira w1; undo turn
    redo 2; goto 1
    branches; switch 1; amend 2 add "Ann Lee" x2; drop 1; insert 2 note late
    define field guard "7 + max(1, hp)" badge also=защита; define pool mana 3 refill=camp; define type sonic
    define condition dazed rounds=2 forbids=move; undefine field guard; book "my rules.txt"
    define action jab attack="2d6 + 1" against=target.hp damage=d6 spends="mana:2, rope" for=Mira
    own-action Mira bite damage=d4 uses=2; rule health 10 + 2
"""
LINES = {
    "plain": "weapon Mira axe d6; reload axe by=Mira",
    "d20": """
        auto; move 10 to=w1; attack w1 adv with=axe by=Mira roll=7; dash; dodge; disengage; stand free
        opportunity w1 by=Mira dis; legendary-attack w1 by=Mira
        weapon Mira axe d6; reload axe by=Mira
    """,
    "tempo": """
        auto 1 Mira; weapon Mira bomb 2d6 ranged area half gives=burning uses=2 radius=3; skill Mira "mele" 2
        award Mira skills=1; strike w1 quick with=axe roll=7 hit by=Mira; charge w1 free; grapple w1 dc=9
        shoot w1 called far cover with=bow by=Mira; target w1; aim; reload bow by=Mira
        step to=w1; run away=3,4
        luck bonus; burn heal; refresh; boon Mira bonus 2; check melee by=@party miss
    """,
    "pentad": """
        define material glass weapon=d4 kinetic=d4 unit=2 penalty=1 further=0
        auto; skill Mira lore 2; bundle Mira war 1 melee,"horse riding"
        abandon Mira melee; advance Mira melee
        weapon Mira dart d4 thrown weight=0.5 recharge=2; attack w1,w2 with=axe by=Mira brutal vs=1,2
        armour Mira coat bone leather:1/2/3 rank=2; repair Mira vest
        spell Mira fire effects=2 harms area
        award Mira parameters=1; cast spark w1 level=2 by=Mira
        reload axe by=Mira; move 10
        combo end; meditate
        check melee dc=hard social
        influence w1; craft pot lore; dose w1 venom
        brew tea potency=1 property=2 component=3 heals
        wait 3; rest 2 for=Mira; sleep 8 care; spend Mira strength 2; fatigue Mira 1,3
    """,
}
SCREENS = {
    "form-strike": ("tempo", DUEL, ["enter", "tab", "up", "space"]),
    "form-unfolded": ("tempo", DUEL, ["enter", "tab", *["down"] * 3, "space"]),
    "form-armour": ("pentad", "add Mira", ["p", *"armour", "enter", *"vest", "tab", *"bone:3/1 le"]),
}


@pytest.mark.parametrize("name", SCREENS)
def test_the_whole_screen(fight, expect_screen, language, name):
    rules, script, keys = SCREENS[name]
    expect_screen(fight(rules, script, language=language).press(*keys), name)


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_the_answers_shown_for_any_command_make_that_command(new_table, language, rules):
    state = new_table(rules, SHEETS[rules] + "\ncond Mira burnt\ncue roof\nplace @all 0").session.state
    rows, reader = signatures(load_system(rules)), language_named(language)
    written = (IN_EVERY_SYSTEM + LINES[rules]).replace("; ", "\n").splitlines()
    verbs = {verb.split()[0] for verb in rows}
    lines = [line.strip() for line in written if line.strip() and line.split()[0] in verbs]
    built_in = {verb for verb in rows if not verb.startswith("do ")}
    assert {parse(state, line).verb for line in lines} >= built_in
    for line in lines:
        row, rest = find_signature(state, tokenize(line))
        bound = bind(state, row, line, rest)
        scope = scope_of(state, row, bound)
        answers = {one: one.answer_in(bound, scope, reader) for one in questions_of(row, reader)}
        assert command_from(state, row, {}, answers) == parse(state, line), line


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_every_verb_has_a_form_that_unfolds_to_a_field_for_each_argument(fight, rules):
    terminal = fight(rules, SHEETS[rules], size=(100, 100 if rules == "d20" else 70), language="ru")
    app, runner = terminal.app, terminal.app.screen.runner
    shared = set() if rules == "plain" else set(signatures(load_system("plain"))) - {"add", "rule"}
    for verb, row in signatures(load_system(rules)).items():
        if verb not in shared:
            app.in_turn(open_form, runner, row.command())
            terminal.settle()
            if "▸ Ещё" in terminal.screen:
                terminal.click(tuple(map(int, app.screen.query_one(Fold).region.center)))
            screen = terminal.screen
            assert isinstance(app.screen, CommandForm)
            for question in questions_of(row, app.language):
                assert f"│ {question.title} " in screen, verb
            app.in_turn(app.screen.action_close)


@pytest.mark.parametrize(
    ("line", "keys", "made"),
    [
        ("skill Ivan", [*"mel", "tab", "2"], "skill Ivan melee 2"),
        ("skill Ivan", [*"РУКО", "tab", "2"], "skill Ivan melee 2"),
        ("damage", [*"gob", "tab", "tab", ",", *"or", "tab", "3"], 'damage "Goblin 2",Orc 3'),
        ("damage", ["space", "space", ",", " ", *"g1", "tab", "3"], 'damage Orc,"Goblin 1" 3'),
        ("damage", ["space", "ctrl+p", "tab", "3"], 'damage "Goblin 2" 3'),
        ("strike Orc", ["up", "space", "space", "up", "space"], "strike Orc windup with=axe"),
        ("strike Orc quick", ["up", "space", "space"], ": strike Orc  "),
        ("strike Orc", ["up", "w", "tab", "7"], "strike Orc windup roll=7"),
        ("rule", [*"ini", "tab", "space", "space"], "rule initiative high"),
        ("rule", ["down", "3"], "Fill in “Rule”"),
        ("add Grok", ["down", "down", *"ban", "tab"], "add Grok from=Bandit"),
        ("cue", [*"the roof, x2 hp=3", "tab", "3"], 'cue "the roof, x2 hp=3" round=3'),
        ("amend 4", [*"dam", "tab", *"or", "tab", "2"], "amend 4 damage Orc 2"),
        ("each", [*"stri", "tab", *"or", "tab", *"th", "tab", *"aim"], "each strike Orc then aim"),
    ],
)
def test_fields_are_completed_and_picked_from_their_lists(fight, line, keys, made):
    assert made in fight("tempo", DUEL).type(f":{line}").press("ctrl+o", *keys).screen


def test_a_click_picks_from_the_list(fight):
    app = fight("tempo", DUEL, size=(80, 24)).type(":heal").press("ctrl+o")
    x, y = app.find("│ Goblin 2")
    assert ': heal "Goblin 2" 1' in app.click((x + 3, y)).press("tab", "1").screen


def test_a_refused_form_keeps_its_answers(fight):
    app = fight("tempo", DUEL).press("enter", "tab", "7", "tab", "9", "enter")
    assert "is impossible on d6" in app.screen
    assert "“Damage dice” needs a whole number" in app.press("x").screen
    app.press("backspace", "backspace", "2", "up", "up", "space", "enter")
    state = on_disk(app.path)["combatants"]
    assert (state["Orc"]["hp"], state["Ivan"]["budget"]) == (13, 4)


def test_an_overruling_is_ticked_under_more(fight):
    app = fight("tempo", DUEL + "strike Orc miss").type(":strike Orc by=Ivan deal=4").press("ctrl+o")
    assert "tick “Overrule the rules”" in " ".join(app.screen.replace("│", "").split())
    app.press(*["down"] * 5, "space", *["down"] * 3, "space", "enter")
    assert on_disk(app.path)["combatants"]["Orc"]["hp"] == 11


def test_fixed_arguments_go_in_the_heading(fight):
    terminal = fight("pentad", "add Борислав", language="ru")
    runner = terminal.app.screen.runner
    terminal.app.in_turn(open_form, runner, runner.session.parse("weapon Борислав меч d8"), ["who", "label"])
    assert "─ Дать оружие · Борислав · меч ─" in terminal.settle().screen
    assert "д8" in terminal.screen
    terminal.press(*"д10", "enter")
    assert runner.session.state.who(1).entries[0].dice == "d10"


@pytest.mark.parametrize(
    ("verb", "typed", "made"),
    [("check", "melee", 'check melee by=Orc,"Goblin 1"'), ("heal", "2", 'heal Orc,"Goblin 1" 2')],
)
def test_the_palette_aims_at_the_marked(fight, verb, typed, made):
    app = fight("tempo", DUEL).press("space", "j", "space")
    assert made in app.press("p", *verb, "enter", *typed).screen


def test_the_palette_does_at_once_what_needs_no_form(fight):
    assert on_disk(fight("tempo", DUEL).press("p", *"end", "enter").path)["round"] == 0


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("set Ivan", "such as “Hit points”: 12."),
        ("cue Run hp=3", "needs “"),
        ("strike Orc roll=11", "“Your d10”: 11 is"),
    ],
)
def test_a_refusal_in_a_form_names_fields_and_not_keys(fight, line, told):
    app = fight("tempo", DUEL).press(":", *line, "ctrl+o")
    assert "=" not in next(row for row in app.lines if told in row)


def test_the_amend_form_lists_the_steps_and_offers_what_the_chosen_one_was(fight):
    app = fight("plain", "add Ann hp=20\ndamage Ann 3\nheal Ann 1").press(":", *"amend", "ctrl+o")
    assert "2  Ann takes 3" in app.screen
    app.press("space", "space", "tab", "ctrl+n", "end", "backspace", "9", "enter", "enter")
    assert on_disk(app.path)["combatants"]["Ann"]["hp"] == 12


def test_the_armour_form_offers_the_sheets_skills(fight):
    app = fight("pentad", "add Бор\nskill Бор ковка 1\nskill Бор alchemy 2", language="ru")
    app.press(":", *"доспех Бор латы кость:3/1 кожа:1/2", "ctrl+o")
    app.press("down", "down", "down")
    assert "│ алхимия" in app.screen
    assert "На ранге 1" in app.press("к", "enter").screen
    assert "Бор: латы" in app.press("backspace", "а", "enter").screen


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_at_80_columns_every_form_has_room_for_what_its_blank_fields_mean(rules, language):
    reader = language_named(language)
    for signature in signatures(load_system(rules)).values():
        questions = questions_of(signature, reader)
        longest = max((len(one.title) for one in questions), default=0)
        # The frame, the margins and the list of options take the rest.
        assert [one.title for one in questions if longest + len(reader.tr(one.if_blank)) > 47] == []


def test_a_form_says_what_a_blank_stands_for_and_cuts_no_title(fight):
    app = fight("tempo", DUEL, language="ru").press("enter", "tab")
    assert "простой удар" in app.screen
    assert "Итог · Сложность · …" in app.screen
    assert "Итоговый урон" in app.press("pagedown").screen
    assert "как выпадет" in app.press("space").screen


def test_the_palette_cuts_no_russian_summary(fight):
    assert "…" not in "".join(fight("tempo", DUEL, language="ru").press("p", *"удач").lines[2:4])
