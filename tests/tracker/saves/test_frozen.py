"""Saves of each format, which every later release must open to the same states. Never make these again.

Beside each, a line of the `.states.jsonl` gives a branch, a step, and what that step changed in the state
of the step before. A `null` takes a key away.
"""

import json
import shutil
from pathlib import Path

import pytest
from attrs import asdict, fields

from rules.core.model.entries import Condition, Entry
from rules.core.model.events import EVENTS, Acted
from rules.pentad.armour import Layer
from rules.registry import SYSTEM_IDS, load_system
from tests.support import call
from tests.tracker.saves.helpers import reason, records, reseal
from tracker.history.records import RECORDS
from tracker.storage import lines
from tracker.storage.reader import SaveReader

FROZEN = Path(__file__).with_name("frozen")
# Where each was left: its branch, step and title.
LEFT_AT = {
    (1, "plain"): (1, 18, "Подвал"),
    (1, "tempo"): (3, 22, "Orcs on the bridge"),
    (1, "pentad"): (3, 22, "A wolf at the door"),
    (2, "plain"): (3, 27, "Склеп"),
    (2, "tempo"): (3, 29, "The gate"),
    (2, "pentad"): (3, 28, "The barrow"),
    (3, "plain"): (3, 38, "The well"),
    (3, "tempo"): (3, 22, "Smoke at the ford"),
    (3, "pentad"): (3, 29, "The bronze door"),
    (3, "d20"): (3, 12, "An orc and two kobolds"),
    # It was started from a user's book, which is not kept beside it.
    (3, "book"): (3, 16, "Гули (copy)"),
}
_IN_3 = ("rule_changes", "definitions", "own_actions", "first_conditions")
# What states have gained since a version, which its events now fill in and its stored states do not have.
ADDED_SINCE = {1: ("system_id", "opponents", "own_rules", *_IN_3), 2: _IN_3, 3: ()}
# What an upgrade spells out in old events, which `test_old_steps` checks.
SPELT_OUT = (
    fields(Condition).forbids,
    fields(Condition).ends,
    fields(Acted).actions,
    fields(Entry).innate,
    fields(Layer).penalty,
    fields(Layer).further,
)
each_save = pytest.mark.parametrize(("version", "rules"), LEFT_AT)
each_older_save = pytest.mark.parametrize(("version", "rules"), [one for one in LEFT_AT if one[0] < 3])


def stored_state(state, version):
    """All that a state holds and nothing that rules derive, so that mending a rule cannot fail this test."""
    whole = asdict(
        state,
        filter=lambda field, value: (
            field.name not in (*ADDED_SINCE[version], "_by_key")
            and value != field.default
            and (version >= 3 or field not in SPELT_OUT)
        ),
    )
    if version < 3:
        del whole["moves"]  # It is one of those, but a combatant has always had a field of that name.
    for part, key in ((whole, "names"), (whole["fight"], "done")):
        part[key] = sorted(part.get(key, ()))
    if "own_rules" in whole:
        whole["own_rules"] = sorted(whole["own_rules"])
    return json.loads(json.dumps(whole))


def patched(old, changes):
    if not isinstance(changes, dict):
        return changes
    merged = {**(old or {}), **{key: patched((old or {}).get(key), new) for key, new in changes.items()}}
    return {key: value for key, value in merged.items() if value is not None}


def tags(value, key):
    if isinstance(value, dict):
        own = {value[key]} if isinstance(value.get(key), str) else set()
        return own | tags(list(value.values()), key)
    return set().union(*(tags(item, key) for item in value)) if isinstance(value, list) else set()


def frozen(version, rules):
    return FROZEN / str(version) / f"{rules}.jsonl"


@pytest.fixture
def thawed(version, rules, tmp_path):
    return Path(shutil.copy(frozen(version, rules), tmp_path))


@each_save
def test_every_step_of_every_branch_is_as_it_was(version, rules, thawed, opened):
    expected = {}
    for line in frozen(version, rules).with_suffix(".states.jsonl").read_text("utf-8").splitlines():
        branch, step, changes = json.loads(line)
        # A branch's first line says which branch the steps before it are shared with.
        if isinstance(changes, int):
            expected[branch] = expected[changes][: step + 1]
        else:
            states = expected.setdefault(branch, [])
            states.append(patched(states[-1] if step else {}, changes))
    with opened(thawed) as table:
        history = table.session.history
        assert (history.branch.number, history.at, history.title) == LEFT_AT[version, rules]
        assert [one.length + 1 for one in history.branches] == list(map(len, expected.values()))
        assert {one.amended for one in history.branches[1:]} == {False, True}
        for branch, states in expected.items():
            table.play(f"switch {branch}")
            for step, state in enumerate(states):
                table.play(f"goto {step}")
                found = stored_state(table.session.state, version)
                # A later release may have more house rules.
                found["rules"] = {name: found["rules"][name] for name in state["rules"]}
                assert found == state, (branch, step)


@each_save
def test_each_can_be_told_amended_and_played_on(version, rules, thawed):
    assert len(call("log", thawed).stdout.splitlines()) == LEFT_AT[version, rules][1]
    done = call("run", thawed, script="switch 3\nadd Newcomer\namend 2 note instead\nundo")
    assert (done.returncode, done.stderr) == (0, "")
    assert SaveReader(thawed).history.branch.number == 3


@each_older_save
def test_the_version_is_raised_once_and_only_with_the_first_change(rules, thawed, opened, monkeypatch):
    before, count = thawed.read_bytes(), len(records(thawed))
    with opened(thawed) as table:
        table.play("branches")
        table.refused("damage Nobody 1")
        assert thawed.read_bytes() == before
        table.play("add Newcomer\nundo")
    with opened(thawed) as table:
        table.play("redo")
    added = records(thawed)[count:]
    assert thawed.read_bytes().startswith(before)
    assert added[0] == {"record": "format", "version": 3}
    assert [one["record"] for one in added[1:]] == ["step", "move", "move"]
    monkeypatch.setattr(lines, "VERSION", 2)
    assert "newer tracker" in reason(SaveReader, thawed)


def test_a_new_save_is_of_version_3(saved):
    assert records(saved.path)[0]["version"] == 3
    assert tags(records(saved.path), "record") == {"step", "amendment", "move"}


@each_older_save
def test_a_house_rule_that_a_save_does_not_know_has_its_default(rules, thawed, opened):
    header, *rest = records(thawed)
    reseal(thawed, [{**header, "house_rules": {}}, *rest])
    with opened(thawed) as table:
        table.play("goto 0\nadd Newcomer")
        assert table.session.state.rules == load_system(rules).new_state().rules


@each_save
def test_lines_are_still_sealed_byte_for_byte_as_they_were(version, rules, thawed):
    reseal(thawed, records(thawed))
    assert thawed.read_bytes() == frozen(version, rules).read_bytes()


def test_the_frozen_saves_use_every_tag():
    """A new tag needs a new version, and new frozen saves beside these."""
    stored = [records(frozen(*save)) for save in LEFT_AT]
    assert tags(stored, "event") == set(EVENTS)
    assert tags(stored, "record") == {*RECORDS, "format"}
    kinds = {kind.tag for rules in SYSTEM_IDS for kind in load_system(rules).entry_kinds}
    assert tags(stored, "entry") == {"cue", "landmark", *kinds}
    assert {save[0]["rules"] for save in stored if save[0]["version"] == lines.VERSION} == set(SYSTEM_IDS)


def test_the_documented_save_opens_and_every_tag_is_documented(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "saves.md").read_text("utf-8")
    (tmp_path / "Cellar.jsonl").write_text(page.split("```json\n")[1].split("```")[0], "utf-8")
    history = SaveReader(tmp_path / "Cellar.jsonl").history
    assert (history.at, [history.state_at(step).combatants[1].hp for step in (1, 2)]) == (1, [6, 2])
    entries = [kind.tag for rules in SYSTEM_IDS for kind in load_system(rules).entry_kinds]
    assert [tag for tag in (*EVENTS, *RECORDS, *entries) if f"`{tag}`" not in page] == []
