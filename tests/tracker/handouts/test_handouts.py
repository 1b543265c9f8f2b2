"""`tracker sheet`."""

from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.sheets import PENTAD, TEMPO
from tests.support import call

HOSTILE = "<img src=x>*a*|[b](c)"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts.append(data.strip())


def printed(table, *arguments):
    done = call("sheet", table.path, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_page(table, who, *options):
    text = printed(table, who, *options)
    return Page(text if options else MarkdownIt("commonmark").enable("table").render(text))


def test_markdown_has_the_whole_sheet(new_table):
    lines = printed(new_table("pentad", PENTAD), "mi").splitlines()
    assert lines[:3] == ["# Mira", "", "- Hit points: 6/8"]
    assert "| Agility 14 | Coordination 2, Accuracy 2 | Speed 45 ft |" in lines
    assert "  - dodge: d8 · rank 1, progress 3/10" in lines
    assert "- rations: 3 of 5 · 1.5 kg" in lines
    assert "| Attack, sword | 10 ft | d8+2 | dodge | damage d6+1 |" in lines


def test_a_side_gives_a_page_each_in_one_file_that_fetches_nothing(new_table):
    page = as_page(new_table("tempo", TEMPO + "add Olga side=party\nadd Orc"), "@party", "--html")
    assert page.tags.count("article") == 2
    assert {"Ivan", "Olga", "d10+4"} <= set(page.texts)
    assert "Orc" not in page.texts
    assert not {"script", "link", "img"} & set(page.tags)
    assert not {"src", "href"} & page.attributes


def test_a_sheet_is_in_the_readers_language(new_table, monkeypatch):
    table = new_table("pentad", PENTAD)
    monkeypatch.setenv("LANGUAGE", "ru")
    assert {"Проворность", "д8+2", "Действия"} <= set(as_page(table, "Mira", "--html").texts)


@pytest.mark.parametrize("options", [(), ("--html",)])
def test_names_stay_text(new_table, options):
    name = f'"{HOSTILE}"'
    script = f"add {name} side=party\nweapon @party {name} d6\nitem @party {name}\ncond @party {name}"
    page = as_page(new_table("tempo", script), "@party", *options)
    assert not {"img", "em", "a"} & set(page.tags)
    assert {HOSTILE, f"Strike, {HOSTILE}"} <= set(page.texts)


def test_a_plain_sheet_has_what_there_is(new_table):
    assert printed(new_table("plain", "add Bob init=3\nitem Bob torch x2"), "Bob") == (
        "# Bob\n\n- Hit points: 10/10\n- Initiative: 3\n\n## Items\n\n- torch: ×2\n"
    )


def test_an_unknown_name_is_refused(new_table):
    done = call("sheet", new_table("tempo", TEMPO).path, "Olga")
    assert (done.returncode, done.stdout, "Olga" in done.stderr) == (1, "", True)
