"""Bringing the steps of an older save up to date as they are read. The file itself is never rewritten.

A step's events keep their meaning for good. Its command and its dice are in the words of the release that
played it, so when a verb, an argument or the purpose of a die changes its name or its meaning, an upgrade
says the same thing in the new words.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from tracker.storage import lines

# Changes a step in place. It is given the step as plain JSON values, and the id of the save's rules.
Upgrade = Callable[[dict[str, Any], str], None]


def _name_the_die_of_temp(step: dict[str, Any], rules: str) -> None:
    """Give the die of `temp` its own purpose, in place of that of a healing die."""
    if step["command"]["verb"] == "temp":
        for draw in step.get("dice", ()):
            if draw["purpose"] == "amount":
                draw["purpose"] = "shield"


def _pin_the_targets_of_a_mob(step: dict[str, Any], rules: str) -> None:
    """Write into a mob's command who acted and against whom, which only its events said."""
    command, events = step["command"], step["events"]
    if command["verb"] not in ("each", "auto"):
        return
    passed = {event["who"] for event in events if event["event"] == "turn_passed"}
    began = [
        event["who"] for event in events if event["event"] == "turn_began" and event["who"] not in passed
    ]
    rows = {member: [member] for member in (command["actor"], *began[:-1])}
    for event in events:
        if event["event"] == "acted" and event["who"] in rows:
            # No id is 0, so a move leaves the member with the target of its next action.
            rows[event["who"]].append(event.get("target", 0))
    command.setdefault("args", {})["dealt"] = list(rows.values())


def _tie_dice_to_the_members_of_a_mob(step: dict[str, Any], rules: str) -> None:
    """Mark each defender's die with the member whom it answered, and count the parts of `auto` without moves.

    An action's first die is its actor's own, unless its outcome was given with no roll.
    """
    command = step["command"]
    members = {row[0] for row in command.get("args", {}).get("dealt", ())}
    if not members or any({"hit", "miss"} & part.get("args", {}).keys() for part in command.get("parts", ())):
        return
    actor, parts = command["actor"], dict[int, list[int]]()
    for draw in step.get("dice", ()):
        if draw["purpose"].startswith(("condition:", "regen:")):
            continue
        if draw["who"] in members and draw["purpose"] in ("roll", "damage", "amount", "shield"):
            actor = draw["who"]
        if draw["who"] != actor:
            draw["against"] = actor
        if command["verb"] == "auto":
            seen = parts.setdefault(actor, [])
            seen += {draw.get("part", 0)} - set(seen)
            draw["part"] = seen.index(draw.get("part", 0))


def _commands(command: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield command
    for part in command.get("parts", ()):
        yield from _commands(part)


def _reword_sheets(step: dict[str, Any], rules: str) -> None:
    """Spell out what the commands that make a sheet used to mean."""
    for command in _commands(step["command"]):
        verb, args = command["verb"], command.get("args", {})
        if verb == "item":
            # It set its count, where it now adds. A counter could only refill each turn.
            args |= {"count": args.pop("copies", 1), "refill": "turn" if args.get("refill") else "never"}
        elif verb in ("add", "set") and "d" in str(args.get("init")):
            # Initiative dice were rolled at once, and left their number on the sheet.
            args["once"] = True
        if _is_innate(verb, args.get("label", "")):
            args["innate"] = "yes" if verb == "item" else True


def _mark_doses(events: Sequence[dict[str, Any]]) -> None:
    """Take any condition that has only a label and hours for a dose, since a dose had nothing else."""
    for event in events:
        for condition in _conditions(event):
            if condition.keys() == {"label", "hours"}:
                condition["dose"] = True


def _conditions(event: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return filter(None, (event.get("condition"), *event.get("combatant", {}).get("conditions", ())))


def _entries(event: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return filter(None, (event.get("entry"), *event.get("combatant", {}).get("entries", ())))


def _mark_what_may_be_a_dose(step: dict[str, Any], rules: str) -> None:
    """Mark the doses of whoever arrives. Its brew may have been left behind here, or on any earlier move."""
    command = step["command"]
    if rules == "pentad" and command["verb"] in ("bring", "import", "add"):
        _mark_doses((*step["events"], *command.get("party", ())))
        for part in _commands(command):
            if part["verb"] == "cond" and part["args"].keys() == {"label", "hours"}:
                part["args"]["dose"] = "yes"


def _drop_what_was_ignored(step: dict[str, Any], rules: str) -> None:
    """Drop options that did nothing: a potion's days, and a wind-up that closed in by a charge."""
    verbs = {event["verb"] for event in step["events"] if event["event"] == "acted"}
    for command in _commands(step["command"]):
        args = command.get("args", {})
        if command["verb"] == "brew" and "heals" in args:
            args.pop("days", None)
        if "approach" in args and "charge" in verbs and "strike" not in verbs:
            args.pop("windup", None)


# What the program knew by a condition's label, and a layer's first and further penalty by its material.
_TEMPO_CONDITIONS = {"grappled": "forbids", "cover": "ends", "near": "ends", "far": "ends"}
_PENALTIES = {
    "bone": (1, 0),
    "wood": (1, 1),
    "leather": (0, 1),
    **dict.fromkeys(("metal", "tin", "copper", "iron", "steel"), (2, 2)),
}
# The labels of what is never loot, by its kind: those of the libraries, and other usual parts of a body.
_INNATE = {
    "weapon": "bite teeth fangs jaws claws tail spit web flame wingbeat whirlwind pommel stock beam log "
    "boulder claw beak horns tusks fists укус зубы клыки жвалы пасть когти хвост плевок паутина пламя "
    "крылья вихрь навершие приклад бревно валун коготь клюв рога бивни кулаки лапы",
    "armour": "ribs hide scales рёбра шкура чешуя",
    "item": "breath defiance heads mist retainers thralls дыхание упорство головы туман дружинники слуги",
}


def _is_innate(kind: str, label: str) -> bool:
    return label.casefold() in _INNATE.get(kind, "").split()


def _spell_out_events(events: Sequence[dict[str, Any]], rules: str) -> None:
    for event in events:
        for entry in _entries(event):
            if _is_innate(entry["entry"], entry["label"]):
                entry["innate"] = True
        if rules == "tempo":
            for condition in _conditions(event):
                if effect := _TEMPO_CONDITIONS.get(condition["label"].casefold()):
                    condition[effect] = ["move"]
        elif rules == "pentad":
            if event["event"] == "acted" and event.get("cost") and event["verb"] != "move":
                event["actions"] = 1
            for entry in _entries(event):
                for layer in entry.get("layers", ()):
                    layer["penalty"], layer["further"] = _PENALTIES.get(layer["material"], (0, 0))


def _store_what_the_program_knew(step: dict[str, Any], rules: str) -> None:
    """Write into old events what a condition does, what gear is like, and that a deed was an action."""
    _spell_out_events((*step["events"], *step["command"].get("party", ())), rules)


# What makes a step of each version one of the next.
_UPGRADES: Mapping[int, Sequence[Upgrade]] = {
    1: (_name_the_die_of_temp,),
    2: (
        _pin_the_targets_of_a_mob,
        _tie_dice_to_the_members_of_a_mob,
        _mark_what_may_be_a_dose,
        _reword_sheets,
        _drop_what_was_ignored,
        _store_what_the_program_knew,
    ),
}


def upgraded(record: dict[str, Any], version: int, rules: str) -> dict[str, Any]:
    """Bring the steps in a stored record of `version` up to the latest version, in place."""
    for older in range(version, lines.VERSION):
        for step in [record] if record["record"] == "step" else record.get("steps", ()):
            for upgrade in _UPGRADES[older]:
                upgrade(step, rules)
    return record


def upgraded_header(header: dict[str, Any], version: int) -> dict[str, Any]:
    """The same for a header, whose opening events are what a copy of an encounter starts from."""
    if version <= 2:
        _spell_out_events(header.get("opening", ()), header["rules"])
        if header["rules"] == "pentad":
            _mark_doses(header.get("opening", ()))
    return header
