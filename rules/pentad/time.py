"""The hours between fights: fatigue, rest, sleep, and spent attribute points."""

from typing import ClassVar

from attrs import evolve, frozen

from rules import limits
from rules.core.engine.resolve import roll_amount
from rules.core.mechanics.health import heal
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import ConditionEnded, ConditionSet, Gained, Lost, Reported, TimePassed
from rules.core.model.state import Combatant
from rules.core.protocol.action import Action
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import FORCE, GROUP, ROLL, choice, flag, number
from rules.dice import roller
from rules.dice.notation import parse_dice
from rules.pentad.attributes import ATTRIBUTES
from rules.text import Word, msg, word_for

HOURS_PER_DAY = 24
FULL_SLEEP = 8
HOURS_PER_FURTHER_UNIT = 2
REST_RECOVERY = 1
SLEEP_RECOVERY = 2
# What each unit of fatigue is worth; the last one repeats.
FATIGUE_DICE = tuple(map(parse_dice, ("1", "d4", "d6", "d8", "d10", "d12")))


@frozen(slots=False)
class Fatigue(Entry):
    tag: ClassVar[str] = "fatigue"

    units: tuple[int, ...]


def fatigue_units(who: Combatant) -> tuple[int, ...]:
    entry = who.find(Fatigue, Fatigue.tag)
    return entry.units if entry else ()


def fatigue(who: Combatant) -> int:
    return sum(fatigue_units(who))


def spent(who: Combatant) -> dict[Word, int]:
    return {word: points for word in ATTRIBUTES if (points := who.count(f"spent:{word.id}"))}


def _unspent(who: Combatant, attribute: str) -> int:
    return who.fields[attribute] - who.count(f"spent:{attribute}")


def spend_points(tx: Transaction, who: int, attribute: str, points: int) -> None:
    """Spend as many of the points as the attribute still has."""
    spender, track = tx.who(who), f"spent:{attribute}"
    points = max(0, min(points, _unspent(spender, attribute)))
    tx.emit(Reported("points", points, who))
    tx.mark(who, **{track: spender.count(track) + points})


def recover(tx: Transaction, who: int, points: int) -> None:
    for word, owed in spent(tx.who(who)).items():
        returned = min(owed, points)
        points -= returned
        tx.mark(who, **{f"spent:{word.id}": owed - returned})


def spend(tx: Transaction, command: Command, plan: Plan) -> None:
    attribute, points = command.args["attribute"], command.args["points"]
    for who in tx.state.group(command):
        if points > (left := _unspent(who, attribute)):
            told = word_for(attribute, ATTRIBUTES)
            command.forbid(
                msg("{name} has only {left} of {field} left.", name=who.name, left=left, field=told)
            )
        spend_points(tx, who.id, attribute, points)


def pass_time(tx: Transaction, command: Command, plan: Plan) -> None:
    hours = command.args["hours"]
    if tx.state.fight.round:
        command.forbid(msg("Hours do not pass during a fight. “end” it first."))
    tx.emit(TimePassed(command.verb, hours, tx.state.hours + hours))
    for who in tx.state.combatants.values():
        _run_clocks(tx, who, hours)
        if command.verb == "wait":
            _stay_awake(tx, who, hours)
        elif command.verb == "rest":
            recover(tx, who.id, hours * REST_RECOVERY)
        else:
            _sleep(tx, who, hours, cared_for="care" in command.args)


def _run_clocks(tx: Transaction, who: Combatant, hours: int) -> None:
    for condition in who.conditions:
        if condition.hours is not None and condition.hours > hours:
            tx.emit(ConditionSet(who.id, evolve(condition, hours=condition.hours - hours), quiet=True))
        elif condition.hours is not None:
            tx.emit(ConditionEnded(who.id, condition.label))


def _stay_awake(tx: Transaction, who: Combatant, hours: int) -> None:
    days, awake = divmod(who.count("awake") + hours, HOURS_PER_DAY)
    units = list(fatigue_units(who))
    for _ in range(days):
        dice = FATIGUE_DICE[min(len(units), len(FATIGUE_DICE) - 1)]
        units.append(roll_amount(tx, dice, roller.ROLL, "fatigue", who.id))
    tx.roller.rewind(roller.ROLL)
    tx.mark(who.id, awake=awake)
    _set_fatigue(tx, who, tuple(units))


def _sleep(tx: Transaction, who: Combatant, hours: int, *, cared_for: bool) -> None:
    recover(tx, who.id, hours * SLEEP_RECOVERY)
    if hours >= FULL_SLEEP:
        tx.mark(who.id, awake=0, strain=0)
        _set_fatigue(tx, who, fatigue_units(who)[: -1 - (hours - FULL_SLEEP) // HOURS_PER_FURTHER_UNIT])
        if cared_for and who.fields["metabolism"] and who.hp < who.max_hp:
            heal(tx, who.id, who.fields["metabolism"])


def _set_fatigue(tx: Transaction, who: Combatant, units: tuple[int, ...]) -> None:
    if units != fatigue_units(who):
        tx.emit((Gained if units else Lost)(who.id, Fatigue(Fatigue.tag, units), quiet=True))
        tx.emit(Reported("fatigue", sum(units), who.id))


_TOPIC = msg("Time")
_HOURS = number(Word("hours", "часы"), msg("how many hours"), 1, limits.HOURS).leading()
_FATIGUE_FACES = evolve(ROLL, hint=msg("the faces of the fatigue dice, which serve everyone"))
_CARE = flag(Word("care", "уход"), msg("wounds are tended, so a full sleep heals"))
_SPENDING = (
    choice(Word("attribute", "характеристика"), msg("an attribute"), *ATTRIBUTES).leading(),
    number(Word("points", "единицы"), msg("how many points"), 1, limits.FIELD).leading(),
)

ROWS = (
    Action(
        Word("wait", "ждать"), _TOPIC, msg("Everyone stays awake"), (_HOURS, _FATIGUE_FACES, FORCE), pass_time
    ),
    Action(Word("rest", "отдых"), _TOPIC, msg("Everyone rests"), (_HOURS, FORCE), pass_time),
    Action(
        Word("sleep", "сон", ("спать",)), _TOPIC, msg("Everyone sleeps"), (_HOURS, _CARE, FORCE), pass_time
    ),
    Action(
        Word("spend", "потратить"), _TOPIC, msg("Spend attribute points"), (GROUP, *_SPENDING, FORCE), spend
    ),
)
