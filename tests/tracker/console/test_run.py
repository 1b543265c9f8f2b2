import json
import subprocess

import pytest

from tests.support import TRACKER, call, shown

STATE = {"rules", "step", "round", "turn", "order", "combatants"}
COMBATANT = {
    "side",
    "hp",
    "max_hp",
    "temp",
    "down",
    "hidden",
    "reserve",
    "conditions",
    "movement",
    "problems",
}
OWN_KEYS = {
    "plain": "",
    "tempo": "budget tick target aim luck max_luck points",
    "pentad": "speed initiative load throw skill_slots bundles progress penalty strain fatigue spent shield "
    "armour",
}


def run(script, *options, rules="plain", name="fight"):
    return call("run", name, "--rules", rules, *options, script=script)


def replies(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("rules", OWN_KEYS)
def test_json_has_the_promised_keys_in_english_whatever_the_language(rules):
    done = run("добавить Ёж сторона=партия\nначать\nбросок д1+2", "--json", "--lang", "ru", rules=rules)
    added, _, rolled = replies(done)
    assert (done.returncode, done.stderr) == (0, "")
    assert (added["state"]["round"], added["state"]["turn"]) == (0, None)
    assert rolled.keys() == {"ok", "text", "result", "state"}
    assert (rolled["ok"], rolled["result"]) == (True, {"total": 3, "cues": []})
    state = rolled["state"]
    assert state.keys() >= STATE
    assert (state["rules"], state["step"], state["round"], state["turn"]) == (rules, 3, 1, "Ёж")
    assert state["combatants"]["Ёж"].keys() >= COMBATANT | set(OWN_KEYS[rules].split())
    assert state["combatants"]["Ёж"]["side"] == "party"
    assert shown("fight", "--lang", "ru") == state


def test_a_refusal_stops_the_script_and_names_its_line():
    done = run("# The cast\n\nadd Ann\n  # indented\ndamage Bob 1\nadd Bob", "--json")
    added, refused = replies(done)
    assert done.returncode == 1
    assert refused.keys() == {"ok", "error", "state"}
    assert (refused["ok"], refused["state"]) == (False, added["state"])
    assert done.stderr == f"line 5: {refused['error']}\n"
    assert shown("fight")["order"] == ["Ann"]


def test_keep_going_goes_on_and_still_fails():
    done = run("add Ann\nnonsense\nadd Bob", "--keep-going")
    assert (done.returncode, done.stdout) == (1, "Added: Ann 10/10\nAdded: Bob 10/10\n")
    assert "nonsense" in done.stderr


def test_each_reply_comes_once_its_step_is_on_disk_while_input_stays_open():
    arguments = [TRACKER, "run", "fight", "--rules", "plain", "--json"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for step, line in enumerate(["add Ёж\n", "damage Ёж 3\r\n"], 1):
            process.stdin.write(line.encode())
            process.stdin.flush()
            state = json.loads(process.stdout.readline())["state"]
            assert (state["step"], shown("fight")) == (step, state)
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866", "mac-cyrillic"])
def test_a_script_reads_the_same_from_any_editor(encoding):
    done = run("# Бой\r\nдобавить Ёж хп=7\r\n\r\nурон еж 2\r\n".encode(encoding))
    assert (done.returncode, done.stdout) == (0, "Added: Ёж 7/7\nЁж takes 2: HP 7 → 5\n")


def test_the_seed_counts_only_when_the_file_is_made():
    def rolls(name, *seeds):
        return [run("roll 9d1000", "--seed", seed, name=name).stdout for seed in seeds]

    first = rolls("a", 7, 7)
    assert first[0] != first[1]
    assert rolls("b", 7, 8) == first
    assert rolls("c", 8) != first[:1]


def test_rules_create_a_file_but_never_change_one(folder):
    missing = call("run", "fight", script="add Ann")
    assert (missing.returncode, "--rules" in missing.stderr, folder.encounters()) == (1, True, [])
    run("add Ann")
    other = run("add Bob", rules="tempo")
    assert (other.returncode, "plain" in other.stderr) == (1, True)
    assert shown("fight")["order"] == ["Ann"]
