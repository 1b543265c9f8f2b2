"""What must hold after any commands at all, in every system."""

import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from rules.core.analysis.forecast import Fights, require_forecast
from rules.core.analysis.offers import offers
from rules.core.model import events as ev
from rules.core.model.apply import apply_event
from rules.core.protocol.system import scheduler_of, system_of
from rules.core.protocol.views import Gauge
from rules.registry import SYSTEM_IDS
from rules.text import Refusal
from tests.rules.random_play import BOOK, DEFINITIONS, ROSTER, SOURCE, random_line, random_rule
from tests.support import language, tr, use_language
from tracker.i18n import language_named
from tracker.players.knowledge import Knowledge
from tracker.players.view import players_view
from tracker.present.chances import offer_cost, offer_name, offer_sentence
from tracker.present.contract import state_json
from tracker.report import report
from tracker.storage.reader import SaveReader

ENCOUNTERS = 6
LINES = 200

CASTS = {
    "plain": """
        add Ada side=party init=12 hp=25
        add Bran side=party init=3
        add Rat x3 init=d6
        add Wolf x2 init=d12 reserve
        mob r*
        item @all ember x3 refill
        weapon @all thorn d4 uses=2 used=1
    """,
    "d20": """
        add Ada side=party hp=25 ac=14 attacks=2
        add Bran side=party dex=14
        add Rat x3 hp=6 legendary=1
        add Wolf x2 speed=40 reserve
        mob r*
        item @all ember x3 refill
        weapon @all maul d8+2 bonus=4 type=bludgeoning
        weapon @all thorn d4 ranged uses=2 used=1
        cond Ada,r1 concentrating
    """,
    "tempo": """
        add Ada side=party speed=7 str=3 luck=3
        add Bran side=party dex=3 luck=2
        add Rat x3 speed=9 con=2 luck=1 hp=12
        add Wolf speed=6 reserve
        weapon @all maul d8 heavy blunt
        weapon @all bow d6 cost=4
        skill @all melee 3
        target r1 by=Ada
        mob r*
        weapon @all thorn d4 area half uses=2 used=1 gives=prone rounds=1
        item @all ember x3
    """,
    "pentad": """
        add Ada side=party coordination=3 muscle=1 thinking=2 erudition=2 hp=15
        add Bran side=party character=15 coordination=2 metabolism=2 hp=12
        add Rat x3 endurance=1 fortitude=1 hp=9
        add Wolf agility=15 reserve
        weapon @all spear d6 thrown
        skill @all magic 2 progress=60
        skill @all melee 3
        armour @all coat leather bone
        spell @all hex effects=1 harms gives=cursed resist=will
        brew venom potency=3 property=0 component=2 by=Ada hit
        mob r*
        spell @all thorn effects=1 harms radius=5 uses=2 used=1 recharge=2
        item @all ember x3 weight=2
    """,
}


class Rota:
    """Follows the events, and fails if anyone takes two turns in a round or loses one."""

    def __init__(self):
        self.owed, self.had, self.too_late = set(), set(), set()
        self.active = self.skipped = None

    def follow(self, events, state):
        for event in events:
            before, state = state, apply_event(state, event)
            match event:
                case ev.RoundBegan():
                    assert not self.owed, "a turn was lost"
                    self.owed, self.had, self.too_late = {who.id for who in state.present}, set(), set()
                    self.active = None
                case ev.TurnBegan(who) | ev.TurnSkipped(who):
                    gets_up = self.skipped == who and isinstance(event, ev.TurnBegan)
                    assert gets_up or who not in self.had | self.too_late, "a turn too many"
                    self.skipped = who if isinstance(event, ev.TurnSkipped) else None
                    assert isinstance(event, ev.TurnBegan) or state.combatants[who].down
                    self.owed.discard(who)
                    self.had.add(who)
                    self.active = who
                case ev.Held(who):
                    self.had.remove(who)
                case ev.Left(who) | ev.TakenOut(who):
                    self.owed.discard(who)
                case ev.Seated(seat) if state.fight.round and len(state.fight.seats) > len(
                    before.fight.seats
                ):
                    order = [one.who for one in state.fight.seats]
                    ahead = self.active not in order[order.index(seat.who) :]
                    if seat.who not in state.fight.done or not ahead:
                        (self.owed if ahead else self.too_late).add(seat.who)
                case ev.FightEnded():
                    self.owed = set()


def check_state(state):
    everyone, fight = state.combatants.values(), state.fight
    assert all(0 <= who.hp <= who.max_hp and who.temp >= 0 for who in everyone)
    shown = state_json(state, 0, language())
    assert len(shown["combatants"]) == len(everyone), "two share a name"
    assert sorted(shown["order"]) == sorted(who.name for who in everyone if who.present)
    assert shown["turn"] in (shown["order"] if fight.round else [None])


def look(rng, state):
    """Everything that the screen asks of the rules, down to its text."""
    system, texts = system_of(state), []
    assert {entry.who for entry in scheduler_of(state).lane(state)} == {w.id for w in state.present}
    for who in rng.sample(list(state.combatants.values()), min(2, len(state.combatants))):
        lines = [*system.views.status_lines(state, who), *system.views.sheet(state, who).derived]
        texts += [badge.text for badge in system.views.badges(state, who)]
        if state.active:
            lines += system.views.turn_lines(state, state.active)
            for offer in offers(state, state.active, who):
                texts += [offer_name(state, offer), offer_cost(state, offer)]
                texts += [offer.refusal.brief if offer.refusal else "", offer_sentence(state, offer)]
        texts += [
            text for line in lines for text in (line.label, line.note if type(line) is Gauge else line.text)
        ]
    for text in filter(None, texts):
        tr(text)


def try_line(table, line):
    """The step that a line made, or None if it was refused."""
    session = table.session
    before, at, size = session.state, session.history.at, table.path.stat().st_size
    try:
        done = session.execute(line)
    except Refusal as refusal:
        reason = refusal.reason
    else:
        assert session.history.at == len(session.history.line) == at + 1
        assert all(map(tr, done.lines))
        return done.record
    assert tr(reason)
    assert (session.state, session.history.at, table.path.stat().st_size) == (before, at, size)
    return None


def check_undo_and_redo(table, before):
    after = table.session.state
    table.play("undo")
    assert table.session.state == before
    table.play("redo")
    assert table.session.state == after


def check_save(table, states):
    reopened = SaveReader(table.path).history
    assert reopened.state == table.session.state
    assert reopened.next_draw == table.session.history.next_draw
    assert {step: reopened.state_at(step) for step in states} == states
    players_view(Knowledge(reopened))
    assert list(report(reopened, language_named("en"), for_game_master=False))


def check_forecast(state):
    try:
        require_forecast(state)
    except Refusal:
        return
    tally = Fights(state).play(1, range(1))
    assert tally.draws + tally.wins.total() == 1


def play_at_random(table, rng, accepted):
    session, rota, states = table.session, Rota(), {}
    ticks = session.state.rules.get("clock") == "ticks"
    for _ in range(LINES):
        before, line = session.state, random_line(rng, session.state, accepted)
        if line.startswith("rule clock"):
            continue
        # Shown only on a failure, as the script that leads to it.
        print(line)
        if (step := try_line(table, line)) is None:
            continue
        accepted[step.command.verb] += 1
        states[session.history.at] = session.state
        check_state(session.state)
        if not ticks:
            rota.follow(step.events, before)
        if rng.random() < 0.3:
            check_undo_and_redo(table, before)
        if rng.random() < 0.15:
            look(rng, session.state)
    check_save(table, states)
    check_forecast(rng.choice(list(states.values())))


@pytest.mark.parametrize(("rules", "clock"), [*((rules, None) for rules in SYSTEM_IDS), ("tempo", "ticks")])
def test_any_commands_keep_the_encounter_sound(new_table, rules, clock):
    accepted = Counter()
    source = new_table(rules, f"{CASTS[rules]}\nrename Bran Cid\nexport Cid {ROSTER}")
    shutil.copy(source.path, SOURCE)
    Path(BOOK).write_text(f"extends {rules}{DEFINITIONS}", "utf-8")
    # The tick clock holds and moves no turns.
    never = {"delay", "resume", "order"} if clock else set()
    untried = {*system_of(source.session.state).actions, "do zap", "do jab"} - never
    for seed in range(3 * ENCOUNTERS):
        if seed >= ENCOUNTERS and untried <= set(accepted):
            break
        rng, table = Random(seed), new_table(rules, CASTS[rules], seed)
        system = system_of(table.session.state)
        house = [random_rule(rng, rule) for name, rule in system.house_rules.items() if name != "dice"]
        table.play("\n".join([*house, f"rule clock {clock}" if clock else ""]))
        table.play(f"book {BOOK}" if seed % 3 else "")
        use_language("ru" if seed % 2 else "en")
        play_at_random(table, rng, accepted)
    assert untried - set(accepted) == set()
