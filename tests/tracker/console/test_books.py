"""Books as files: starting from one, printing one, and what is said of a bad one."""

import codecs
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from rules import limits
from rules.dice.formula import parse_formula
from rules.registry import SYSTEM_IDS, load_system
from rules.text import Refusal
from tests.books import DUELS, random_definition, rules_of, write_book
from tests.support import call, language, shown, tr, use_language
from tracker.i18n import language_named
from tracker.language.book_writer import book_text_of
from tracker.storage.books import books_in, keep_book, party_under_book, state_from_book

RUSSIAN = """\
# Дуэли: правила для нашей компании
основа plain
определить поле тело 1  # от 1 до 5
определить поле защита "7 - тело * 0,5"
правило здоровье "10 + 2 * тело"
определить действие укол атака="2д6 + тело"
    против=цель.защита урон="д6 - 1"
"""


@pytest.mark.parametrize("typed", ["duels", "DUELS.txt", "saves/books/Duels.txt"])
def test_an_encounter_starts_from_a_book_and_keeps_its_own_copy(folder, typed):
    book = write_book(folder.books / "Duels.txt")
    assert call("run", "Road/Ford", "--rules", typed, script="add Ann body=3").returncode == 0
    book.unlink()
    assert call("run", "Road/Ford", script="set Ann body=4").returncode == 0
    assert shown("Road/Ford")["combatants"]["Ann"]["max_hp"] == 18


def test_the_books_are_no_campaign(folder, new_table):
    write_book(folder.books / "duels.txt")
    (folder.books / "Stray.jsonl").write_bytes(new_table("plain").path.read_bytes())
    assert folder.campaigns() == []
    with pytest.raises(Refusal):
        folder.named("Books")


def test_a_missing_or_bad_book_makes_no_encounter(folder):
    write_book(folder.books / "duels.txt", DUELS.replace("7 + reflex", "7 + reflx"))
    assert "Did you mean “duels”?" in call("run", "Ford", "--rules", "dules").stderr
    assert "duels.txt: Line 7: guard:" in call("run", "Ford", "--rules", "duels").stderr
    assert folder.files() == []


def test_a_printed_book_starts_the_same_rules(new_table):
    table = new_table("tempo", "rule health 30\ndefine field will 2")
    assert call("book", table.path, "--lang", "ru", "--output", "ours.txt").returncode == 0
    assert "\nправило здоровье 30\n" in Path("ours.txt").read_text("utf-8")
    assert rules_of(state_from_book(Path("ours.txt"), language())) == rules_of(table.session.state)
    assert call("book", "tempo").stdout == book_text_of(load_system("tempo").new_state(), language())


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_each_house_rule_of_a_systems_book_has_a_comment(system_id):
    lines = book_text_of(load_system(system_id).new_state(), language()).splitlines()
    above = [lines[index - 1] for index, line in enumerate(lines) if line.startswith("rule ")]
    assert len(above) == len(load_system(system_id).house_rules)
    assert all(line.startswith("# ") and not line.startswith("# ---") for line in above)


def test_a_kept_book_is_offered_and_replaces_no_other(folder):
    state = state_from_book(write_book("duels.txt"), language())
    paths = [
        keep_book(folder, name, state, language()) for name in ("Наши: правила?", "наши правила", "Tempo")
    ]
    assert [path.name for path in paths] == ["Наши-правила.txt", "наши-правила-2.txt", "Tempo-2.txt"]
    assert sorted(books_in(folder)) == sorted(paths)
    assert rules_of(state_from_book(paths[0], language())) == rules_of(state)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_any_rules_are_printed_as_a_book_that_makes_them_again(new_table, system_id, seed):
    table, rng = new_table(system_id), Random(seed)
    for _ in range(60):
        with suppress(Refusal):
            table.session.execute(random_definition(rng, table.session.state))
    assert table.session.history.at > 15
    for reader in map(language_named, ("en", "ru")):
        path = write_book("again.txt", book_text_of(table.session.state, reader))
        assert rules_of(state_from_book(path, reader)) == rules_of(table.session.state)


def quoted(text, opening, closing):
    pieces = text.split('"')
    return "".join(f"{opening}{piece}{closing}" if index % 2 else piece for index, piece in enumerate(pieces))


WAYS_TO_SAVE = {
    "Notepad": codecs.BOM_UTF8 + RUSSIAN.replace("\n", "\r\n").encode(),
    "old Notepad": RUSSIAN.replace("\n", "\r\n").encode("cp1251"),
    "PowerShell": RUSSIAN.replace("\n", "\r\n").encode("utf-16"),
    "console": RUSSIAN.encode("cp866"),
    "old Mac": RUSSIAN.replace("\n", "\r").encode(),
    "Russian Word": quoted(RUSSIAN, "«", "»").replace(" - ", " – ").encode("cp1251"),
    "English Word": quoted(RUSSIAN, "“", "”").replace(" - ", " — ").replace("\nо", "\nО").encode(),
    "half mended": quoted(RUSSIAN, "“", '"').encode(),
    "tabs": RUSSIAN.replace("    ", "\t").replace("поле ", "поле\t").encode(),
    "a web page": RUSSIAN.replace(" ", "\xa0").replace("\n", "\n\n").encode(),
    "all indented": RUSSIAN.replace("\n", "\n  ").rstrip().encode(),
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_book_reads_the_same_however_it_was_saved(way):
    reader = language_named("ru")
    Path("saved.txt").write_bytes(WAYS_TO_SAVE[way])
    saved, plain = (state_from_book(one, reader) for one in (Path("saved.txt"), write_book("a.txt", RUSSIAN)))
    assert rules_of(saved) == rules_of(plain)


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ("extends plain", "extends plian", ("Line 2", "“plian”", "Did you mean “plain”?")),
        ("extends plain", "extends tempo", ("extends tempo, and this encounter is plain",)),
        ("define type cold", "extends plain", ("Line 4", "first line")),
        (
            "define field body",
            "defin field body",
            ("Line 5", "“defin field”", "Did you mean “define field”?"),
        ),
        ("7 + reflex", "7 + reflx", ("Line 7", "“reflx”", "Did you mean “reflex”?")),
        ("7 + reflex", "7 + guard", ("Line 7", "“guard” goes in a circle")),
        ("7 + reflex", "7 + * 2", ("Line 7", "“*” at letter 5")),
        ('"7 + reflex"', '"7 + reflex', ("Line 7", "never closed")),
        ("rule health", "rule helth", ("Line 10", "“helth”", "Did you mean “health”?")),
        ("against=", "aganst=", ("Line 14", "aganst=", "Did you mean “against”?")),
        ("    attack=", "attack=", ("Line 14", "Indent a line")),
        ("gives=prone", "gives=pron", ("Line 15", "Did you mean “prone”?")),
        ("like=stab", "like=stap", ("Line 15", "“stap”", "Did you mean “stab”?")),
    ],
)
def test_a_mistake_is_told_with_its_line_its_word_and_a_fix(new_table, right, wrong, told):
    write_book("bad.txt", DUELS.replace(right, wrong))
    reason = new_table("plain").refused("book bad.txt")
    assert all(words in reason for words in told), reason


def test_a_mistake_is_told_in_russian(new_table):
    use_language("ru")
    write_book("bad.txt", RUSSIAN.replace("против=", "протв="))
    reason = new_table("plain").refused("книга bad.txt")
    assert all(words in reason for words in ("Строка 7", "протв=", "«против»")), reason


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"#" * (limits.BOOK_BYTES + 1), "bytes"),
        ("".join(f"define type t{n}x{n}\n" for n in range(limits.DEFINITIONS + 1)).encode(), "definitions"),
        (b"define field a " + b"1+" * limits.LINE_LENGTH, "letters"),
        (b"define field a " + b"(" * 50 + b"1" + b")" * 50, "deep"),
        (b"", "no rules"),
        (b"{\\rtf1\\ansi define field a 1}", "plain text"),
        (b"PK\x03\x04\x14\x00\x06\x00word/document.xml", "plain text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_too_large_or_no_book_is_refused(new_table, data, told):
    Path("odd.txt").write_bytes(data)
    assert told in new_table("plain").refused("book odd.txt")


WORDS = """
0 1 7 999999 0,5 1.5 1e9 d6 2д6! 4d6kh3 d0 1000d1000 d% body guard target.hp has.prone weapon face
+ - * / ( ) , ; < >= == != = and или not min max( floor( if( ! . _ : ² ٣ ½ İ \0 " « # \\ __import__
"""
PIECES = (*WORDS.split(), "", " ", "\n", "\n  ", "\t", "9" * 5000)


def test_any_formula_has_a_value_or_is_refused():
    rng, values = Random(1), 0
    for _ in range(20_000):
        text = rng.choice(("", " ")).join(rng.choices(PIECES, k=rng.randint(1, 7)))
        with suppress(Refusal):
            values += bool(str(parse_formula(text).dice(lambda name: rng.choice((0, -1, 3, limits.NUMBER)))))
    assert values > 500


def test_any_spoilt_book_is_applied_or_refused():
    rng, outcomes = Random(1), []
    for _ in range(250):
        text = rng.choice((DUELS, RUSSIAN))
        for _ in range(rng.randint(1, 2)):
            start = rng.randrange(len(text))
            piece = rng.choice((*PIECES, *text.split()))
            text = text[:start] + piece + text[start + rng.choice((0, 1, 8)) :]
        try:
            outcomes.append(bool(state_from_book(write_book("spoilt.txt", text), language())))
        except Refusal as refusal:
            outcomes.append(not tr(refusal.reason))
    assert 10 < sum(outcomes) < 230


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_a_book_in_russian_has_english_only_as_other_spellings(system_id):
    text = book_text_of(load_system(system_id).new_state(), language_named("ru"))
    body = text.partition(f"основа {system_id}\n")[2]
    assert re.findall("[a-z_]{3,}", re.sub(r'также=\S+( \S+")?|[a-z_ ]+/', "", body)) == []


def test_the_russian_lines_of_a_shipped_book_play_as_the_english_do(new_table):
    """A line that has been edited is no longer taken for the shipped one."""
    text = book_text_of(load_system("d20").new_state(), language_named("ru"))
    write_book("edited.txt", re.sub("также=", lambda found: f"также=ещё{found.start()},", text))

    def fight(first_line):
        table = new_table("d20", first_line)
        table.play("add Cleric from=Cleric at=0\nadd Ann from=Fighter at=5\nadd Troll from=Troll at=20")
        table.play("add Wolf from=Wolf at=25\ncond Ann prone\ncond Troll poisoned\nstart" + "\nauto" * 12)
        steps = [node.step for node in table.session.history.line[1:]]
        return [step.dice for step in steps], [
            (who.hp, who.conditions) for who in table.session.state.present
        ]

    assert fight("book edited.txt") == fight("note as shipped")


def test_a_rule_that_the_party_changed_wins_over_a_book_under_any_spelling(new_table):
    state = new_table("d20", "define field speed 25 also=скорость").session.state
    book = write_book("fast.txt", "основа d20\nопределить поле скорость 40 также=speed\n")
    assert party_under_book(state, book, language()).definitions.items == state.definitions.items
