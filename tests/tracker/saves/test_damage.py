import json

import pytest

from tests.support import call, on_disk, shown
from tests.tracker.saves.helpers import reason, records, recover, reseal, visible
from tracker.storage.reader import DamagedSave, SaveReader, audit_on_failure
from tracker.storage.writer import SaveWriter


def damaged_line(path):
    with pytest.raises(DamagedSave) as damage:
        SaveReader(path)
    return damage.value.line


def test_any_changed_byte_is_reported_with_its_line(saved):
    for index in range(len(saved.data) - 1):
        changed = bytearray(saved.data)
        # A higher version would be a newer tracker's, whatever its checksum, so that digit is lowered.
        changed[index] ^= 2 if saved.data[:index].endswith(b'"version":') else 1
        saved.path.write_bytes(changed)
        assert damaged_line(saved.path) == saved.data.count(b"\n", 0, index) + 1


@pytest.mark.parametrize("number", range(1, 7))
def test_a_missing_repeated_or_misplaced_line_is_reported(saved, number):
    lines = saved.data.splitlines(keepends=True)
    before, (line, following, *rest) = lines[: number - 1], lines[number - 1 :]
    for middle, expected in [([following], 0), ([line, line, following], 1), ([following, line], 0)]:
        saved.path.write_bytes(b"".join([*before, *middle, *rest]))
        assert damaged_line(saved.path) == number + expected


def test_lines_are_counted_as_an_editor_counts_them(saved):
    saved.path.write_bytes(saved.data.replace(b"\n", b"\r\n\r\n").replace(b'"amount":"2"', b'"amount":"3"'))
    assert damaged_line(saved.path) == 7


def test_a_reformatted_save_is_known_for_one_and_called_damaged(saved):
    lines = saved.data.splitlines()
    saved.path.write_text("".join(json.dumps(json.loads(line), sort_keys=True) + "\n" for line in lines))
    assert damaged_line(saved.path) == 1


def test_a_changed_last_line_is_damage_even_without_its_newline(saved):
    saved.path.write_bytes(saved.data.replace(b'"hp":15', b'"hp":16').rstrip())
    assert damaged_line(saved.path) == 7


def test_what_is_sound_is_recovered_to_a_new_file_and_the_original_stays(saved):
    damaged = saved.data.replace(b'"amount":"2"', b'"amount":"3"')
    saved.path.write_bytes(damaged)
    for arguments in (["show"], ["log"], ["run"]):
        done = call(*arguments, saved.path, script="note more")
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr == (
            f"{saved.path} is damaged at line 4: it was changed, or the line before is missing. "
            "“tracker recover” copies what comes before it to a new file.\n"
        )
    copy = saved.path.with_name("Test-recovered.jsonl")
    assert call("recover", "Test").stdout == f"Everything before line 4 is now in {copy}.\n"
    assert shown(copy) == saved.states[2]
    assert "HP 23 → 24" in call("run", copy, script="heal Ёж 1").stdout
    assert recover(saved.path) == (saved.path.with_name("Test-recovered-2.jsonl"), 4)
    assert saved.path.read_bytes() == damaged


def test_a_sound_save_needs_no_recovery(saved):
    assert reason(recover, saved.path) == f"{saved.path} is not damaged, and opens as it is."


@pytest.mark.parametrize("cut", [40, 150])
def test_nothing_can_be_recovered_without_the_header(saved, cut):
    saved.path.write_bytes(saved.data[:cut])
    expected = f"{saved.path} is damaged at line 1: it was changed, or the line before is missing."
    assert reason(SaveWriter.open, saved.path) == reason(recover, saved.path) == expected
    assert (visible(saved.path.parent), saved.path.read_bytes()) == (["Test.jsonl"], saved.data[:cut])


class TestGoodChecksumsOnNonsense:
    @pytest.mark.parametrize(
        "record",
        [
            {"record": "spell"},
            {"record": "move", "branch": 3, "step": 0},
            {"record": "move", "branch": 0, "step": 0},
            {"record": "move", "branch": 1, "step": 5},
            {"record": "move", "branch": 1, "step": 1.5},
            {"record": "move", "branch": True, "step": 1},
            {"record": "move", "branch": 1, "step": 1, "kind": "leap"},
            {"record": "title", "title": None},
            {"record": "title", "title": "Den", "more": 1},
            {"record": "amendment", "after": 9, "steps": [], "next_draw": 0},
            {"record": "step", "command": {"verb": "note"}, "events": [{"event": "sneezed"}]},
        ],
    )
    def test_a_record_of_the_wrong_shape_is_damage(self, saved, record):
        reseal(saved.path, [*records(saved.path), record])
        assert damaged_line(saved.path) == 8

    @pytest.mark.parametrize("value", [10**18, 2.5, True, "3"])
    def test_a_field_that_no_sheet_could_have_is_damage(self, saved, value):
        stored = records(saved.path)
        stored[1]["events"][0]["combatant"]["fields"]["hp"] = value
        reseal(saved.path, stored)
        assert damaged_line(saved.path) == 2

    def test_an_event_that_cannot_be_folded_is_damage(self, saved):
        stored = records(saved.path)
        stored[3]["events"][0]["who"] = 99
        reseal(saved.path, stored)
        before = saved.path.read_bytes()
        for verb in ("show", "log", "run"):
            done = call(verb, saved.path, script="note more")
            assert done.returncode == 1
            assert f"{saved.path} is damaged at line 4" in done.stderr
        copy, line = recover(saved.path)
        assert (line, on_disk(copy), saved.path.read_bytes()) == (4, saved.states[2], before)

    def test_a_command_that_cannot_be_decided_again_is_damage(self, saved, opened):
        stored = records(saved.path)
        stored[6]["command"]["verb"] = "sneeze"
        reseal(saved.path, stored)
        with opened(saved.path) as table:
            assert "is damaged at line 7" in table.refused("drop 2")

    def test_a_fight_with_no_order_is_damage_and_not_an_endless_round(self, new_table, opened):
        fight = new_table("plain", "add Rat\nstart")
        fight.session.close()
        stored = records(fight.path)
        stored[2]["events"][0]["seats"] = []
        reseal(fight.path, stored)
        with opened(fight.path) as table:
            assert "is damaged at line 3" in table.refused("next")

    def test_a_house_rule_with_no_such_value_is_damage(self, saved):
        stored = records(saved.path)
        stored[0]["house_rules"]["dice"] = 3
        reseal(saved.path, stored)
        assert "is damaged at line 1" in reason(recover, saved.path)

    def test_a_sound_save_is_not_blamed_for_a_fault_of_the_program(self, saved):
        with pytest.raises(ZeroDivisionError), audit_on_failure(saved.path):
            raise ZeroDivisionError

    def test_a_step_that_the_rules_would_now_decide_otherwise_opens_as_it_was_played(self, saved, opened):
        stored = records(saved.path)
        stored[6]["events"][0] |= {"amount": 11, "hp": 14}
        reseal(saved.path, stored)
        with opened(saved.path) as table:
            table.play("heal Ёж 3")
            assert table["Ёж"]["hp"] == 17
