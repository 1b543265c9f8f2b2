import pytest
from markdown_it import MarkdownIt

from rules.core.syntax.tokens import quote
from tests.support import call

FIGHT = """
add Ann side=party hp=20 speed=6 luck=2
add Orc hp=12 speed=9
start
luck bonus
strike Orc hit deal=5
next
strike Ann hit deal=3
next
strike Orc miss
heal Ann 2
next
next
strike Orc hit deal=7
damage Ann 9
undo
"""
SECRETS = """
add Ann side=party hp=20 speed=6
add Orc speed=9
add Shade hidden speed=7
add Ogre reserve
add Spy speed=8
weapon Shade kris d4
note The mayor did it
start
strike Shade miss
next
strike Ann hit deal=4
hide Spy
"""


def report(table, *options):
    done = call("report", table.path, *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def rendered(markdown):
    """The text of each heading, paragraph, item and cell. Fails if any of it has become markup."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    allowed = {"", "h1", "h2", "h3", "p", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
    assert {token.tag for token in tokens} <= allowed
    assert max(token.level for token in tokens if token.tag == "ul") == 0
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text"}
    return ["".join(child.content for child in children) for children in inline]


def test_the_report_tells_the_outcome_the_figures_and_each_round(new_table):
    text = report(new_table("tempo", FIGHT))
    assert text.startswith("# Test\n")
    assert "The side “party” is the last one standing. 3 rounds were played. Down: Orc." in text
    assert "| Name | Side | HP | Dealt | Taken | Healed | Hits | Misses |" in text
    assert "| Ann | party | 19/20 | 12 | 3 | 2 | 2 | 1 |" in text
    assert "| Orc | not in the party | 0/12 | 3 | 12 | 0 | 1 | 0 |" in text
    assert "- Ann: Luck spent 1, Speed 18" in text
    _, first, second, third = text.split("### ")
    assert (first[:7], second[:7], third[:7]) == ("Round 1", "Round 2", "Round 3")
    assert ("Orc takes 5" in first, "miss" in second, "Orc takes 7" in third) == (True, True, True)
    assert "takes 9" not in text


def test_each_missile_that_is_not_avoided_is_the_casters_hit(new_table):
    table = new_table("pentad", "add Ann side=party\nadd Orc hp=50\nskill Ann magic 5")
    table.play("cast missile Orc by=Ann roll=12 vs=1,1,1,1,1")
    dealt = 50 - table["Orc"]["hp"]
    ann = next(line for line in report(table).splitlines() if line.startswith("| Ann"))
    assert dealt > 0
    assert ann.endswith(f"| {dealt} | 0 | 0 | 5 | 0 |")


def test_an_empty_encounter_has_a_report(new_table):
    assert "No fight has begun." in report(new_table("plain"))


def test_someone_removed_keeps_their_figures(new_table):
    assert "| Rat | not in the party | — | 0 | 4 |" in report(
        new_table("plain", "add Rat\nstart\ndamage Rat 4\nremove Rat")
    )


def test_secrets_are_only_in_the_game_masters_report(new_table):
    table = new_table("tempo", SECRETS)
    secrets = ["mayor", "Shade", "kris", "Ogre", "Spy"]
    shared, own = report(table), report(table, "--gm")
    assert [word for word in secrets if word in shared] == []
    assert [word for word in secrets if word in own] == secrets
    assert "someone → Ann" in shared
    assert "Ann takes 4" in shared
    table.play("undo")
    assert "Spy" not in report(table)


@pytest.mark.parametrize("options", [[], ["--gm"]])
def test_names_stay_text(new_table, options):
    names = [
        *[
            "*a*",
            "_b_",
            "`c`",
            "~~d~~",
            "[e](f)",
            "![g](h)",
            "<b>i</b>",
            "<!--",
            "&amp;",
            "j|k",
            "l\\|",
            "m\\",
        ],
        *["# n", "> o", "- p", "+ q", "1. r", "2) s", "---", "===", "```", "[t]: u", "<http://v.w>"],
    ]
    lines = [f"add {quote(name)}\nact {quote(name)} by={quote(name)}" for name in names]
    texts = rendered(report(new_table("tempo", "\n".join(lines)), *options))
    for name in names:
        assert name in texts
        assert any(text.startswith(f"{name}: {name}") for text in texts)


def test_a_title_and_a_note_stay_text():
    call("run", "*Ambush* #", "--rules", "plain", script="note <script>_x_</script>")
    texts = rendered(call("report", "*Ambush* #", "--gm").stdout)
    assert (texts[0], texts[-1]) == ("*Ambush* #", "Note: <script>_x_</script>")
