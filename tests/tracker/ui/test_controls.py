"""The parts of a form, under keys that come in one burst."""

import pytest

from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.widgets.controls import Controls, Dropdown, Tick, WithLabel
from tracker.ui.widgets.tab_box import WordBox


class Sample(Dialog):
    BINDINGS = (("tab", "app.focus_next"), ("enter", "answer"))

    def contents(self):
        self.skill = WordBox(lambda: ["рукопашный бой", "stealth", "steering"])
        self.weapon = Dropdown([("axe", 1), ("[b]bow[/]", 2), ("club", 3)], 1)
        self.quick = Tick("[i]quick")
        yield Controls(WithLabel("Skill", self.skill, 8), WithLabel("Weapon", self.weapon, 8), self.quick)

    def on_mount(self):
        self.set_focus(self.skill)

    def action_answer(self):
        self.dismiss((self.skill.text, self.weapon.value, self.quick.value))


@pytest.fixture
def form(fight):
    terminal = fight("plain")
    app, terminal.answers = terminal.app, []
    app.in_turn(lambda: app.open(Sample("Sample"), terminal.answers.append))
    return terminal.settle()


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ([*"РУКО", "tab", "tab", "space", "down", "enter", "tab", "space"], ("рукопашный бой", 2, True)),
        ([*"ste", "tab", "tab"], ("steering", 1, False)),
        ([*"ste", "tab", "tab", "tab"], ("stealth", 1, False)),
        ([*"new", "tab", "space", *"cl", "enter"], ("new", 3, False)),
        (["tab", "space", "down", "escape", "tab", "space", "space"], ("", 1, False)),
    ],
)
def test_controls_take_keys_in_order(form, keys, answer):
    assert form.press(*keys, "enter").answers == [answer]


def test_names_stay_text_and_a_tick_shows_without_colour(form):
    assert "[b]bow[/]" in form.press("tab", "space").screen
    screen = form.press("down", "enter", "tab", "space").screen
    assert "[b]bow[/]" in screen
    assert "[✓] [i]quick" in screen
