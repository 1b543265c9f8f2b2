"""Players' sheets, as a browser prints them."""

import re

import pytest

from tests.support import Table, language
from tests.tracker.web.rendered import SMALL_TELEVISION, visit
from tracker.handouts.page import html_page
from tracker.handouts.player_sheet import player_sheet
from tracker.i18n import language_named
from tracker.session.start import open_example

__all__ = ["visit"]

AREA = "effects=2 harms type=elemental resist=dodge radius=10 range=90 half recharge=2"


def printed(visit, table, code):
    """The number of pages that the party's sheets take, and their sizes of type."""
    state = table.session.state
    table.session.close()
    html = html_page(
        [player_sheet(state, who) for who in state.present if who.in_party], language_named(code)
    )
    page = visit("about:blank", SMALL_TELEVISION)
    page.set_content(html)
    pdf = page.pdf(prefer_css_page_size=True)
    page.context.close()
    return len(re.findall(rb"/Type /Page\b", pdf)), [float(one) for one in re.findall(r"([\d.]+)pt\"", html)]


@pytest.mark.parametrize("code", ["en", "ru"])
@pytest.mark.parametrize(("example", "spells"), [("tempo-boss", 0), ("pentad-boss", 6), ("pentad-boss", 10)])
def test_each_hero_takes_one_page_even_a_mage_with_many_area_spells(visit, folder, example, spells, code):
    table = Table(open_example(folder, example, language()))
    table.play("\n".join(f'spell Ilya "storm of embers {letter}" {AREA}' for letter in "ABCDEFGHIJ"[:spells]))
    pages, sizes = printed(visit, table, code)
    assert pages == len(sizes) == 4
    assert max(sizes) > 8
