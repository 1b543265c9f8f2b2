"""The hours between fights: fatigue, rest, sleep, and spent attribute points."""

from collections.abc import Callable, Collection
from typing import ClassVar

from attrs import frozen

from rules import limits
from rules.core.commands.items import camp
from rules.core.mechanics.amounts import roll_amount
from rules.core.mechanics.conditions import pass_hours
from rules.core.mechanics.health import heal
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Gained, Lost, Reported, TimePassed
from rules.core.protocol.action import Action, Handler
from rules.core.protocol.camp import Camp, Hours
from rules.core.protocol.keys import lasting_track
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.combatants import Group
from rules.core.syntax.common import FORCE, GROUP, ROLL, forbid
from rules.core.syntax.numbers import Number, Numbers
from rules.core.syntax.words import Choice, Flag
from rules.dice.notation import parse_dice
from rules.dice.typed_faces import ROLL_SLOT
from rules.pentad.attributes import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES_BY_ID,
    METABOLISM,
    recover_points,
    spend_points,
    spent_points,
)
from rules.pentad.spells import STRAIN
from rules.text import Word, msg

HOURS_PER_DAY = 24
FULL_SLEEP = 8
HOURS_PER_FURTHER_UNIT = 2
REST_RECOVERY = 1
SLEEP_RECOVERY = 2
# What each unit of fatigue is worth; the last one repeats.
FATIGUE_DICE = tuple(map(parse_dice, ("1", "d4", "d6", "d8", "d10", "d12")))
AWAKE = lasting_track(
    "awake", Word("hours-awake", "часов-без-сна"), msg("hours towards the next unit of fatigue")
)

HOURS = Number(Word("hours", "часы"), msg("how many hours"), 1, limits.HOURS, title=msg("Hours")).leading()
CARE = Flag(
    Word("care", "уход"), msg("wounds are tended, so a full sleep heals"), title=msg("Wounds are tended")
)
FOR = Group(Word("for", "для"), msg("only these; the others stay awake"), title=msg("Only these"))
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

    def arguments(self) -> dict[str, object]:
        return UNITS.to(self.units)


def fatigue_units(who: Combatant) -> tuple[int, ...]:
    for entry in who.entries:
        if type(entry) is Fatigue:
            return entry.units
    return ()


def fatigue(who: Combatant) -> int:
    return sum(fatigue_units(who))


def spend(tx: Transaction, command: Command, plan: Plan) -> None:
    attribute, points = ATTRIBUTES_BY_ID[ATTRIBUTE.of(command)], POINTS.of(command)
    for who in GROUP.among(tx.state, command):
        if points > (left := attribute.unspent(who)):
            forbid(
                command,
                msg(
                    "{name} has only {left} of {field} left.",
                    name=who.name,
                    left=left,
                    field=attribute.field.word,
                ),
            )
        spend_points(tx, who.id, attribute, points)


def set_fatigue(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        _set_fatigue(tx, who, tuple(filter(None, UNITS.of(command))))


_Pastime = Callable[[Transaction, Command, Combatant], None]


def _passing_hours(spend_them: _Pastime | None = None) -> Handler:
    def handler(tx: Transaction, command: Command, plan: Plan) -> None:
        if tx.state.fight.round:
            forbid(command, msg("Hours do not pass during a fight. “end” it first."))
        _pass_time(tx, command, spend_them, ROLL_SLOT)

    return handler


def rest_an_hour(tx: Transaction, resting: Collection[int], slot: Word) -> None:
    """The others stay awake, and the faces of their fatigue dice are typed under `slot`."""
    _pass_time(tx, REST.command(HOURS.to(1) | FOR.naming(resting)), _rest, slot)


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
    days, awake = divmod(AWAKE.of(who) + HOURS.of(command), HOURS_PER_DAY)
    units = list(fatigue_units(who))
    limits.check_dice(len(units) + days)
    for _ in range(days):
        dice = FATIGUE_DICE[min(len(units), len(FATIGUE_DICE) - 1)]
        units.append(roll_amount(tx, dice, slot, "fatigue", who.id))
    tx.roller.rewind(slot)
    tx.set_tracks(who.id, {AWAKE: awake})
    _set_fatigue(tx, who, tuple(units))


def _rest(tx: Transaction, command: Command, who: Combatant) -> None:
    recover_points(tx, who, HOURS.of(command) * REST_RECOVERY)


def _sleep(tx: Transaction, command: Command, who: Combatant) -> None:
    hours = HOURS.of(command)
    recover_points(tx, who, hours * SLEEP_RECOVERY)
    if hours >= FULL_SLEEP:
        tx.set_tracks(who.id, {AWAKE: 0, STRAIN: 0})
        _set_fatigue(tx, who, fatigue_units(who)[: -1 - (hours - FULL_SLEEP) // HOURS_PER_FURTHER_UNIT])
        camp(tx, who)
        # Nobody tends a fallen foe.
        if CARE.of(command) and METABOLISM.of(who) and who.hp < who.max_hp and (who.hp or who.in_party):
            heal(tx, who.id, METABOLISM.of(who))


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
    handler=_passing_hours(),
)
REST = Action(
    Word("rest", "отдых"),
    _TOPIC,
    msg("Everyone rests"),
    (HOURS, FOR, FATIGUE_FACES.but(rare=True), FORCE),
    handler=_passing_hours(_rest),
)
SLEEP = Action(
    Word("sleep", "сон", ("спать",)),
    _TOPIC,
    msg("Everyone sleeps"),
    (HOURS, CARE, FOR, FATIGUE_FACES.but(rare=True), FORCE),
    handler=_passing_hours(_sleep),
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
        "A sleep of {hours} hours eases fatigue and ends strain, and with care it heals. "
        "Rest only returns spent points. Untick whoever keeps watch.",
        hours=FULL_SLEEP,
    ),
    Hours(HOURS, FULL_SLEEP, FOR, WAIT, CARE),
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
