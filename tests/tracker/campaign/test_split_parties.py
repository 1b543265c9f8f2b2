"""However the heroes are split and reunited, the campaign keeps its rules, its clock and its brews."""

from contextlib import closing
from random import Random

import pytest

from rules.core.model.entries import Preparation
from tests.campaigns import play
from tests.support import language, tr
from tracker.campaign.campaign import read_campaign
from tracker.campaign.party import command_to_bring, parties_elsewhere, picks_of
from tracker.present.narration import tell_step
from tracker.session.start import open_session
from tracker.storage.reader import SaveReader

NAMES = ["Ann", "Bob", "Cid", "Dan"]
RULES = {"explode": ["on", "off"], "moving": ["free", "action"]}


class Story:
    """What a game master would remember, whoever came to each evening."""

    def __init__(self, seed):
        self.random, self.rules, self.hours, self.brews = Random(seed), {}, 0, {}

    def evening(self, hero):
        lines = []
        for _ in range(self.random.randint(0, 4)):
            kind, label = (
                self.random.choice(["rule", "wait", "brew", "dose"]),
                self.random.choice(["tea", "salve"]),
            )
            if kind == "rule":
                name = self.random.choice(list(RULES))
                self.rules[name] = self.random.choice(RULES[name])
                lines.append(f"rule {name} {self.rules[name]}")
            elif kind == "wait":
                self.hours += 1
                lines.append("wait 1")
            elif kind == "brew":
                potency = self.random.randint(1, 3)
                self.brews[label] = potency, 9
                lines.append(
                    f"brew {label} potency={potency} property=0 component=1 heals doses=9 by={hero} hit force"
                )
            elif label in self.brews:
                self.brews[label] = self.brews[label][0], self.brews[label][1] - 1
                lines.append(f"dose {hero} {label}")
        return "\n".join(lines)

    def check(self, path):
        state = SaveReader(path).history.state
        assert {name: state.rules[name] for name in self.rules} == self.rules
        assert state.hours == self.hours
        assert {one.label: (one.potency, one.doses) for one in state.stocked(Preparation)} == self.brews
        return state


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_by_splitting_the_party(folder, seed):
    story = Story(seed)
    play("Road/E0", "".join(f"add {name} side=party\n" for name in NAMES) + story.evening("Ann"))
    where, last = dict.fromkeys(NAMES, "E0"), NAMES
    for evening in (f"E{number}" for number in range(1, 6)):
        # Someone who was there last time comes, and anyone else, in any order.
        present = sorted({story.random.choice(last), *story.random.sample(NAMES, story.random.randint(0, 3))})
        story.random.shuffle(present)
        for name in present:
            is_alone_there = where[name] == f"E{int(evening[1:]) - 1}" and last == [name]
            path = play(f"Road/{evening}", f"bring {where[name]} {'' if is_alone_there else name}")
        story.check(path)
        play(f"Road/{evening}", story.evening(present[0]))
        where, last = where | dict.fromkeys(present, evening), present
    path = play("Road/Reunion")
    (party,) = parties_elsewhere(read_campaign(folder.campaign("Road")), path)
    with closing(open_session(folder, path, language())) as session:
        session.commit(session.propose(command_to_bring(folder, path, picks_of(party))))
    assert sorted(who.name for who in story.check(path).combatants.values()) == NAMES
    (place,) = read_campaign(folder.campaign("Road")).places
    assert place.encounter.save.path == path


def test_a_latecomer_does_not_undo_a_rule_that_was_carried_over(folder):
    play("Road/Camp", "add Ann side=party\nadd Bob side=party\nrule explode on")
    play("Road/Ford", "bring Camp Ann\nrule explode off")
    inn = play("Road/Inn", "bring Camp Bob", source="Ford")
    assert SaveReader(inn).history.state.rules["explode"] == "off"


@pytest.mark.parametrize(
    ("meeting", "bringing"),
    [
        ("Inn", "bring Ford also=Bob:Mill"),
        ("Inn", "bring Mill\nbring Ford"),
        ("Ford", "bring Mill"),
        ("Camp", "bring Ford Ann\nbring Mill Bob\nbring Ford Ann"),
    ],
)
@pytest.mark.parametrize(("doses", "left"), [(9, 5), (3, 0)])
def test_the_doses_that_each_half_took_are_all_gone(folder, meeting, bringing, doses, left):
    brew = f"brew tea potency=1 property=0 component=1 heals doses={doses} by=Ann hit"
    play("Road/Camp", f"add Ann side=party\nadd Bob side=party\n{brew}\ndose Ann tea")
    play("Road/Ford", "bring Camp Ann\nadd Guard side=allies\ndose Ann tea\ndose Guard tea")
    play("Road/Mill", "bring Camp Bob\ndose Bob tea")
    history = SaveReader(play(f"Road/{meeting}", bringing)).history
    assert [tea.doses for tea in history.state.stocked(Preparation)] == [left]
    assert tr(tell_step(history, len(history.line))).count("doses left") <= 1
