"""Luck: spent for now or burnt for good, and the boons that wait for a roll."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar, NamedTuple

from attrs import evolve, frozen

from rules.core.commands.health import require_alive
from rules.core.commands.items import camp
from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.values import rule_count
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.definitions import Definitions
from rules.core.model.entries import Entry
from rules.core.model.events import Lost, Reported, SheetSet
from rules.core.model.labels import SKILL_LABEL, LabelKind
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.camp import Camp
from rules.core.protocol.keys import lasting_track
from rules.core.protocol.plan import Effect, Healing, Plan, Roll
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, FORCE, GROUP, forbid
from rules.core.syntax.numbers import Number
from rules.core.syntax.words import Choice, Flag
from rules.dice.notation import fixed
from rules.tempo import numbers
from rules.tempo.sheet import LUCK, SKILL, SKILLS
from rules.text import Refusal, Text, Word, fold, keyword_for, msg, signed, spaced, word_for

SPENT = lasting_track(
    "luck_spent", Word("luck-spent", "удача-потрачена"), msg("points of Luck that are spent")
)
USE_LABEL = LabelKind("use")
# Quantities that the log tells.
RELIEF = "relief"
RETURNED = "luck-back"

SPEND = Word(LUCK.id, LUCK.word.russian)
BURN = Word("burn", "сжечь", prose="сжигание Удачи")
BONUS = Word("bonus", "бонус")
HEAL = Word("heal", "лечение", ("лечить",))
FOR_THE_GROUP = Word("group", "группа", ("группе",), prose="помощь группе")
SUCCESS = Word("success", "успех")
FAVOUR = Word("favour", "просьба", ("favor",))
EASED = Word(RELIEF, "облегчение")
GREATLY_EASED = Word("great-relief", "большое-облегчение")
# What one point buys of each kind of boon.
WORTH = {
    BONUS: numbers.LUCK_BONUS,
    SUCCESS: None,
    EASED: numbers.LUCK_GROUP,
    GREATLY_EASED: numbers.BURN_GROUP,
}

USE = Choice(Word("use", "на-что"), msg("what the point buys"), title=msg("On what"))
FOR = SKILL.but(
    word=Word("for", "для"),
    hint=msg("the one skill that a group effect serves"),
    title=msg("For the skill"),
    for_players=True,
)
REFUSED = Flag(
    Word("refused", "отказано", ("отказ",)),
    msg("the game master says no, so it is only spent"),
    title=msg("Refused"),
)
KIND = Choice(Word("kind", "вид"), msg("what kind of boon"), tuple(WORTH), title=msg("Kind")).leading()
AMOUNT = Number(Word("amount", "сколько"), msg("what it is worth"), 1, title=msg("Amount")).leading()


@frozen
class Boon(Entry):
    """What a point of Luck bought. It waits for its holder's next roll, or the next of one skill."""

    tag: ClassVar[str] = "boon"
    on_sheet: ClassVar[bool] = True
    from_play: ClassVar[bool] = True

    kind: str
    amount: int
    skill: str | None = None

    @classmethod
    def of(cls, kind: str, amount: int, skill: str | None) -> "Boon":
        return cls(f"{kind} {skill or ''}".strip(), kind, amount, skill)

    def keyword(self, definitions: Definitions) -> Word | str:
        parts = keyword_for(self.kind, WORTH), keyword_for(self.skill or "", SKILLS)
        russian = (part if isinstance(part, str) else part.russian for part in parts)
        return Word(self.label, " ".join(russian).strip())

    def describe(self, definitions: Definitions) -> Text:
        if self.kind == SUCCESS.id:
            return msg("sure success")
        if self.kind == BONUS.id:
            return msg("luck {amount}", amount=signed(self.amount))
        return spaced(
            msg("difficulty {amount}", amount=signed(-self.amount)), word_for(self.skill or "", SKILLS)
        )

    def arguments(self, definitions: Definitions) -> Mapping[str, Any]:
        return KIND.to(self.kind) | AMOUNT.to(self.amount) | (FOR.to(self.skill) if self.skill else {})


class Boons(NamedTuple):
    """The sum of the boons that wait for a roll."""

    bonus: int
    relief: int
    sure: bool


def available(who: Combatant) -> int:
    return max(0, LUCK.of(who) - SPENT.of(who))


def waiting(who: Combatant, skill: str) -> Boons | None:
    """Add up the boons for a roll. Spent points stack, burnt ones do not, and the larger relief counts."""
    if not (boons := _serving(who, skill)):
        return None

    def amounts(kind: Word) -> list[int]:
        return [boon.amount for boon in boons if boon.kind == kind.id]

    return Boons(
        sum(amounts(BONUS)), max([sum(amounts(EASED)), *amounts(GREATLY_EASED)]), bool(amounts(SUCCESS))
    )


def use_up(tx: Transaction, roll: Roll, lost: bool) -> None:
    roller = tx.who(roll.who)
    for boon in _serving(roller, roll.skill):
        tx.emit(Lost(roller.id, boon, quiet=True))


def keep_within_maximum(tx: Transaction, before: Combatant) -> None:
    """Keep the spent Luck within a changed maximum. A lower one takes the spent points first."""
    now = tx.who(before.id)
    lost = max(0, LUCK.of(before) - LUCK.of(now)) if SPENT.of(now) == SPENT.of(before) else 0
    tx.set_tracks(now.id, {SPENT: min(LUCK.of(now), max(0, SPENT.of(now) - lost))})


def plan_use(state: State, command: Command) -> Plan:
    actor, burns = state.who(command.actor), command.verb == BURN.id
    if FOR.given(command) and not USE.holds(command, FOR_THE_GROUP):
        raise Refusal(msg("for= goes with “group” alone."))
    if REFUSED.of(command) and not USE.holds(command, FAVOUR):
        raise Refusal(msg("“refused” goes with “favour” alone."))
    if not (LUCK.of(actor) if burns else available(actor)):
        forbid(command, msg("{name} has no Luck left.", name=actor.name), msg("no Luck"))
    boon = _boon(state, command)
    if boon and burns and any(who.find(Boon, boon.label) for who in _served(state, command)):
        forbid(command, msg("That is already waiting, and does not add up."), msg("already waiting"))
    if not USE.holds(command, HEAL):
        return Plan(label=USE_LABEL.of(USE.of(command)))
    require_alive(command, actor)
    healing = Healing(fixed(rule_count(state, numbers.BURN_HEAL if burns else numbers.LUCK_HEAL, actor)))
    return Plan(label=USE_LABEL.of(HEAL.id), effects=(Effect(actor.id, (healing,)),))


def use_luck(tx: Transaction, command: Command, plan: Plan) -> None:
    actor, burns = tx.who(command.actor), command.verb == BURN.id
    boon = _boon(tx.state, command)
    if burns and not REFUSED.of(command):
        left = max(0, LUCK.on_the_sheet(actor) - 1)
        tx.emit(SheetSet(actor.id, actor.side, {LUCK.id: left}, actor.hp, actor.max_hp))
        keep_within_maximum(tx, actor)
    else:
        tx.set_tracks(actor.id, {SPENT: min(LUCK.of(actor), SPENT.of(actor) + 1)})
    roll_plan(tx, plan)
    if boon:
        if USE.holds(command, FOR_THE_GROUP):
            tx.emit(Reported(SKILL_LABEL.of(boon.skill) if boon.skill else RELIEF, boon.amount))
        for who in _served(tx.state, command):
            earlier = None if burns else who.find(Boon, boon.label)
            amount = boon.amount + (earlier.amount if earlier else 0)
            tx.give(who.id, evolve(boon, amount=amount), quiet=True)


def refresh(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in tx.state.combatants.values():
        if spent := SPENT.of(who):
            tx.set_tracks(who.id, {SPENT: 0})
            tx.emit(Reported(RETURNED, spent, who.id))
        camp(tx, who)


def grant_boon(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        tx.give(who.id, Boon.of(KIND.of(command), AMOUNT.of(command), FOR.get(command)))


def _serving(who: Combatant, skill: str) -> list[Boon]:
    return [boon for boon in who.every(Boon) if boon.skill is None or fold(boon.skill) == fold(skill)]


def _boon(state: State, command: Command) -> Boon | None:
    if USE.holds(command, FOR_THE_GROUP):
        kind: Word | None = GREATLY_EASED if command.verb == BURN.id else EASED
    else:
        kind = next((one for one in WORTH if USE.holds(command, one)), None)
    if kind is None:
        return None
    worth = rule_count(state, rule, state.who(command.actor)) if (rule := WORTH[kind]) else 1
    return Boon.of(kind.id, worth, FOR.get(command)) if worth else None


def _served(state: State, command: Command) -> list[Combatant]:
    actor = state.who(command.actor)
    if not USE.holds(command, FOR_THE_GROUP):
        return [actor]
    return [who for who in state.combatants.values() if who.side == actor.side and not who.out]


def _each_use(uses: tuple[Word, ...], state: State, actor: Combatant, target: Combatant) -> list[Args]:
    return [USE.to(use.id) for use in uses] if LUCK.of(actor) else []


def _what_spending_buys(state: State, who: Combatant) -> tuple[Text, ...]:
    return (
        msg("{amount} to your next roll", amount=signed(rule_count(state, numbers.LUCK_BONUS, who))),
        _healing(rule_count(state, numbers.LUCK_HEAL, who)),
        _easing(rule_count(state, numbers.LUCK_GROUP, who)),
    )


def _what_burning_buys(state: State, who: Combatant) -> tuple[Text, ...]:
    return (
        _healing(rule_count(state, numbers.BURN_HEAL, who)),
        msg("Your next roll is sure to succeed"),
        _easing(rule_count(state, numbers.BURN_GROUP, who)),
        msg("Ask the game master for a favour"),
    )


def _healing(amount: int) -> Text:
    return msg("Heal up to {amount} HP", amount=amount)


def _easing(amount: int) -> Text:
    return msg("Difficulty {amount} on the next roll of everyone on your side", amount=signed(-amount))


_SPENT_ON = (BONUS, HEAL, FOR_THE_GROUP)
_BURNT_ON = (HEAL, SUCCESS, FOR_THE_GROUP, FAVOUR)
USES = {USE_LABEL.of(word.id): word.in_prose for word in (*_SPENT_ON, *_BURNT_ON)}
_TOPIC = msg("Luck")
REFRESH = Action(
    Word("refresh", "восстановить", ("обновить",)),
    _TOPIC,
    msg("Return everyone's spent Luck"),
    handler=refresh,
)
CAMP = Camp(
    (REFRESH,),
    ((msg("Luck"), available),),
    msg("Tempo counts no hours. A camp returns everyone's spent Luck, and heals nobody."),
)
ROWS = (
    Action(
        SPEND,
        _TOPIC,
        msg("Spend Luck on the next roll, on hit points, or on a lower difficulty for the side"),
        (USE.but(choices=_SPENT_ON, meanings=_what_spending_buys).leading(), FOR, BY, FORCE),
        title=msg("Spend Luck"),
        plan=plan_use,
        handler=use_luck,
        actor=Actor.ASIDE,
        deed=msg("{actor} spends Luck: {label}"),
        variants=partial(_each_use, _SPENT_ON),
    ),
    Action(
        BURN,
        _TOPIC,
        msg("Burn Luck for good: healing, a sure success, a much lower difficulty for the side, or a favour"),
        (USE.but(choices=_BURNT_ON, meanings=_what_burning_buys).leading(), FOR, REFUSED, BY, FORCE),
        title=msg("Burn Luck"),
        plan=plan_use,
        handler=use_luck,
        actor=Actor.ASIDE,
        deed=msg("{actor} burns Luck: {label}"),
        variants=partial(_each_use, _BURNT_ON),
    ),
    REFRESH,
    Action(
        Word(Boon.tag, "дар"),
        _TOPIC,
        msg("Leave a boon waiting for a roll, with no Luck spent"),
        (GROUP, KIND, AMOUNT, FOR),
        handler=grant_boon,
    ),
)
