"""The Russian pages keep up with the English ones. Their links are followed in test_manual.py."""

import re
from pathlib import Path

import pytest
from attrs import asdict

from rules.registry import load_system
from tests.driving import running
from tracker.language.grammar import signatures

DOCS = Path(__file__).parents[1] / "docs"
ONLY_IN_RUSSIAN = ("README.md", "first-evening.md")
PAIRED = sorted(page.name for page in (DOCS / "ru").glob("*.md") if page.name not in ONLY_IN_RUSSIAN)
EXAMPLE = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
# A name, or several words of a note, in either alphabet.
WORDS = re.compile(r"[^\W\d][^\W\d.]*(?:[ .-][^\W\d]+)*")
FIELDS = {
    spelling: param.id
    for rules in ("tempo", "pentad")
    for param in signatures(load_system(rules))["add"].params
    if param.is_field
    for spelling in param.word.spellings
}


def pages(name):
    return [(folder / name).read_text("utf-8") for folder in (DOCS, DOCS / "ru")]


def outline(text):
    """Each section as its heading, its depth and the kinds of its examples."""
    sections = []
    for found in re.finditer(rf"{EXAMPLE.pattern}|^(#+) (.*)", text, re.MULTILINE):
        if found[3]:
            sections.append((found[4], [len(found[3])]))
        else:
            sections[-1][1].append(found[1].split()[:1] if found[1].startswith("book") else found[1].split())
    return sections


def without_names(text):
    """The numbers and signs of a text, and the fields that it reads if it is a formula."""
    return WORDS.sub(lambda found: FIELDS.get(found[0], "…"), text)


def names_aside(english, russian):
    """The Russian value, with the English in place of each text that differs only by its Russian words."""
    if isinstance(english, dict) and isinstance(russian, dict) and len(english) == len(russian):
        return dict(map(names_aside, english.items(), russian.items()))
    if isinstance(english, (list, tuple)) and type(russian) is type(english) and len(english) == len(russian):
        return type(english)(map(names_aside, english, russian))
    if isinstance(english, str) and isinstance(russian, str):
        translated = re.search("[а-яё]", english + russian, re.IGNORECASE)
        if translated and without_names(english) == without_names(russian):
            return english
    return russian


def played(new_table, page, rules, script):
    """Each line of an example as the command that it parses to, and the state to which it leads."""
    for opening, text in EXAMPLE.findall(page):
        if opening.startswith("book "):
            Path(opening.removeprefix("book ")).write_text(text, "utf-8")
    table, steps = new_table(rules), []
    for line in script.splitlines():
        if not line.startswith("#"):
            command = asdict(table.session.parse(line))
            table.play(line)
            steps.append((line, {"command": command, "state": table.state}))
    return steps


@pytest.mark.parametrize("name", PAIRED)
def test_a_page_has_the_sections_and_examples_of_the_english_one(name):
    english, russian = map(outline, pages(name))
    for (heading, ours), (translated, theirs) in zip(english, russian, strict=False):
        assert ours == theirs, f"“{heading}” and «{translated}» differ"
    assert len(english) == len(russian)


@pytest.mark.parametrize("name", PAIRED)
def test_the_examples_do_what_the_english_ones_do(new_table, name):
    english, russian = (
        [
            step
            for opening, script in EXAMPLE.findall(page)
            if opening.startswith("tracker ")
            for step in played(new_table, page, opening.removeprefix("tracker "), script)
        ]
        for page in pages(name)
    )
    for (line, ours), (translated, theirs) in zip(english, russian, strict=True):
        assert re.match("[а-яё]", translated)
        assert names_aside(ours, theirs) == ours, f"`{line}` and `{translated}` differ"


@pytest.mark.parametrize("name", PAIRED)
def test_the_shell_sessions_make_the_calls_of_the_english_ones(name):
    english, russian = (
        [
            re.findall(r"tracker \w+|--\S+|\d+|\n|\\n", text)
            for kind, text in EXAMPLE.findall(page)
            if kind == "sh"
        ]
        for page in pages(name)
    )
    assert english == russian


def test_the_index_lists_every_page():
    linked = re.findall(r"\]\(([\w-]+\.md)\)", (DOCS / "ru/README.md").read_text("utf-8"))
    assert {"README.md", *linked} == {page.name for page in (DOCS / "ru").glob("*.md")}


@pytest.mark.parametrize(("language", "page"), [("en", "docs/guide.md"), ("ru", "docs/ru/README.md")])
@pytest.mark.parametrize("opened", [(), ("demo", "tempo")], ids=["home", "fight"])
def test_help_points_to_the_manual_in_its_language(opened, language, page):
    with running(*opened, language=language) as app:
        assert page in app.press("?").screen
    assert (DOCS.parent / page).is_file()
