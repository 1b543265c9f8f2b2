"""The hours between fights: fatigue, rest, sleep, and spent attribute points."""

from collections.abc import Callable, Collection
from functools import partial
from math import floor
from typing import Any, ClassVar

from attrs import frozen

from rules import limits
from rules.core.commands.items import camp
from rules.core.mechanics.amounts import roll_amount
from rules.core.mechanics.conditions import pass_hours
from rules.core.mechanics.health import heal
from rules.core.mechanics.values import rule_count, rule_value, whole_rule
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import Definitions
from rules.core.model.entries import Entry
from rules.core.model.events import Gained, Lost, Reported, TimePassed
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.camp import Camp, Hours
from rules.core.protocol.keys import HouseRule, lasting_track
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.combatants import Group
from rules.core.syntax.common import FORCE, GROUP, ROLL, forbid
from rules.core.syntax.numbers import Number, Numbers
from rules.core.syntax.param import Scope
from rules.core.syntax.words import Choice, Flag
from rules.dice.notation import parse_dice
from rules.dice.typed_faces import ROLL_SLOT
from rules.pentad import numbers
from rules.pentad.attributes import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES_BY_ID,
    recover_points,
    spend_points,
    spent_points,
)
from rules.pentad.spells import STRAIN
from rules.text import Text, Word, msg

# What each unit of fatigue is worth; the last one repeats.
FATIGUE_DICE = tuple(map(parse_dice, ("1", "d4", "d6", "d8", "d10", "d12")))
AWAKE = lasting_track(
    "awake", Word("hours-awake", "часов-без-сна"), msg("hours towards the next unit of fatigue")
)

HOURS = Number(Word("hours", "часы"), msg("how many hours"), 1, limits.HOURS, title=msg("Hours")).leading()
FOR = Group(Word("for", "для"), msg("only these; the others stay awake"), title=msg("Only these"))


def _is_too_short_for_care(scope: Scope) -> Text | None:
    sleepers = map(scope.state.who, scope.args.get(FOR.id) or scope.state.combatants)
    hours = min((full_sleep(scope.state, who) for who in sleepers), default=0)
    problem = msg("Only a full sleep heals, which takes {hours} h.", hours=hours)
    return problem if scope.args[HOURS.id] < hours else None


CARE = Flag(
    Word("care", "уход"),
    msg("wounds are tended, so a full sleep heals"),
    title=msg("Wounds are tended"),
    pointless=_is_too_short_for_care,
)
ATTRIBUTE = Choice(
    Word("attribute", "характеристика"), msg("an attribute"), ATTRIBUTE_WORDS, title=msg("Attribute")
)
POINTS = Number(Word("points", "единицы"), msg("how many points"), 1, limits.FIELD, title=msg("Points"))
UNITS = Numbers(
    Word("units", "единицы"), msg("what each unit is worth, the oldest first; 0 for none"), title=msg("Units")
)


@frozen
class Fatigue(Entry):
    tag: ClassVar[str] = "fatigue"
    on_sheet: ClassVar[bool] = True
    from_play: ClassVar[bool] = True

    units: tuple[int, ...]

    def arguments(self, definitions: Definitions) -> dict[str, object]:
        return UNITS.to(self.units)


def fatigue_units(who: Combatant) -> tuple[int, ...]:
    return entry.units if (entry := who.find(Fatigue, Fatigue.tag)) else ()


def fatigue(who: Combatant) -> int:
    return sum(fatigue_units(who))


def spend(tx: Transaction, command: Command, plan: Plan) -> None:
    attribute, points = ATTRIBUTES_BY_ID[ATTRIBUTE.of(command)], POINTS.of(command)
    for who in GROUP.among(tx.state, command):
        if points > (left := attribute.unspent(who)):
            problem = msg("{name} has only {left} of {field} left.")
            forbid(command, problem.fill(name=who.name, left=left, field=attribute.field.word))
        spend_points(tx, who.id, attribute, points)


def set_fatigue(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        _set_fatigue(tx, who, tuple(filter(None, UNITS.of(command))))


_Pastime = Callable[[Transaction, Command, Combatant], None]


def _between_fights(spend_them: _Pastime | None, tx: Transaction, command: Command, plan: Plan) -> None:
    if tx.state.fight.round:
        forbid(command, msg("Hours do not pass during a fight. “end” it first."))
    _pass_time(tx, command, spend_them, ROLL_SLOT)


def rest_for(tx: Transaction, hours: int, resting: Collection[int], slot: Word) -> None:
    """Pass some hours of rest. The others stay awake, and their fatigue dice are typed under `slot`."""
    if hours:
        _pass_time(tx, REST.command(HOURS.to(min(hours, limits.HOURS)) | FOR.naming(resting)), _rest, slot)


def full_sleep(state: State, who: Combatant | None = None) -> int:
    return max(1, whole_rule(state, numbers.SLEEP_HOURS, who))


def _longest_sleep(state: State) -> int:
    """Return the hours in which the whole party has a full sleep."""
    needs = [full_sleep(state, who) for who in state.present if who.in_party]
    return max(needs) if needs else full_sleep(state)


def _pass_time(tx: Transaction, command: Command, spend_them: _Pastime | None, slot: Word) -> None:
    hours, chosen = HOURS.of(command), FOR.ids(command)
    tx.emit(TimePassed(command.verb, hours, tx.state.hours + hours))
    for who in tx.state.combatants.values():
        if who.out is None:
            pass_hours(tx, who, hours)
            if spend_them and (who.id in chosen or not chosen):
                spend_them(tx, command, who)
            else:
                _stay_awake(tx, command, who, slot)


def _stay_awake(tx: Transaction, command: Command, who: Combatant, slot: Word) -> None:
    day = max(1, whole_rule(tx.state, numbers.FATIGUE_HOURS, who))
    days, awake = divmod(AWAKE.of(who) + HOURS.of(command), day)
    units = list(fatigue_units(who))
    limits.check_dice(len(units) + days)
    for _ in range(days):
        dice = FATIGUE_DICE[min(len(units), len(FATIGUE_DICE) - 1)]
        units.append(roll_amount(tx, dice, slot, "fatigue", who.id))
    tx.roller.rewind(slot)
    tx.set_tracks(who.id, {AWAKE: awake})
    _set_fatigue(tx, who, tuple(units))


def _recovered(state: State, rule: HouseRule[Any], who: Combatant, hours: int) -> int:
    """Count the points that some hours give back, at a rate that may be less than one an hour."""
    return max(0, floor(hours * rule_value(state, rule, who)))


def _rest(tx: Transaction, command: Command, who: Combatant) -> None:
    recover_points(tx, who, _recovered(tx.state, numbers.REST_RECOVERY, who, HOURS.of(command)))


def _sleep(tx: Transaction, command: Command, who: Combatant) -> None:
    hours = HOURS.of(command)
    recover_points(tx, who, _recovered(tx.state, numbers.SLEEP_RECOVERY, who, hours))
    if (extra := hours - full_sleep(tx.state, who)) >= 0:
        tx.set_tracks(who.id, {AWAKE: 0, STRAIN: 0})
        further = extra // max(1, whole_rule(tx.state, numbers.EXTRA_SLEEP_HOURS, who))
        _set_fatigue(tx, who, fatigue_units(who)[: -1 - further])
        camp(tx, who)
        healing = rule_count(tx.state, numbers.SLEEP_HEAL, who) if CARE.of(command) else 0
        # Nobody tends a fallen foe.
        if healing and who.hp < who.max_hp and (who.hp or who.in_party):
            heal(tx, who.id, healing)


def _set_fatigue(tx: Transaction, who: Combatant, units: tuple[int, ...]) -> None:
    if units != fatigue_units(who):
        tx.emit((Gained if units else Lost)(who.id, Fatigue(Fatigue.tag, units), quiet=True))
        tx.emit(Reported("fatigue", sum(units), who.id))


_TOPIC = msg("Time")
FATIGUE_FACES = ROLL.but(
    hint=msg("the faces of the fatigue dice, which serve everyone"), title=msg("Fatigue dice")
)
WAIT = Action(
    Word("wait", "ждать"),
    _TOPIC,
    msg("Everyone stays awake"),
    (HOURS, FATIGUE_FACES, FORCE),
    handler=partial(_between_fights, None),
)
REST = Action(
    Word("rest", "отдых"),
    _TOPIC,
    msg("Everyone rests"),
    (HOURS, FOR, FATIGUE_FACES.but(rare=True), FORCE),
    handler=partial(_between_fights, _rest),
)
SLEEP = Action(
    Word("sleep", "сон", ("спать",)),
    _TOPIC,
    msg("Everyone sleeps"),
    (HOURS, CARE, FOR, FATIGUE_FACES.but(rare=True), FORCE),
    handler=partial(_between_fights, _sleep),
)
CAMP = Camp(
    (SLEEP, REST),
    (
        (msg("Fatigue"), fatigue),
        (msg("Strain"), STRAIN.of),
        (msg("Spent"), lambda who: sum(spent_points(who).values())),
        (msg("Awake"), AWAKE.of),
    ),
    msg(
        "A full sleep eases fatigue and ends strain, and with care it heals. "
        "Rest only returns spent points. Untick whoever keeps watch."
    ),
    Hours(HOURS, _longest_sleep, FOR, WAIT, CARE),
)
ROWS = (
    WAIT,
    REST,
    SLEEP,
    Action(
        Word("spend", "потратить"),
        _TOPIC,
        msg("Spend attribute points"),
        (GROUP, ATTRIBUTE.leading(), POINTS.leading(), FORCE),
        handler=spend,
    ),
    Action(
        Word(Fatigue.tag, "усталость"),
        _TOPIC,
        msg("Set fatigue by hand"),
        (GROUP, UNITS.leading()),
        handler=set_fatigue,
    ),
)
