"""Luck: spent for now or burnt for good, and the boons that wait for a roll."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve, frozen

from rules.core.mechanics.health import heal
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Lost, Reported, SheetSet
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor, Variants
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, FORCE, choice, flag
from rules.tempo.sheet import LUCK, SKILL, SKILLS
from rules.text import Refusal, Text, Word, fold, msg, signed, spaced, word_for

HEALING = 5
# What one use of each boon is worth.
WORTH = {"bonus": 2, "success": 1, "relief": 1, "great-relief": 3}


@frozen(slots=False)
class Boon(Entry):
    """Waits for its holder's next roll, or the next of one skill."""

    tag: ClassVar[str] = "boon"

    kind: str
    amount: int
    skill: str | None = None

    def describe(self) -> Text:
        if self.kind == "success":
            return msg("sure success")
        if self.kind == "bonus":
            return msg("luck {amount}", amount=signed(self.amount))
        skill = word_for(self.skill or "", SKILLS)
        return spaced(msg("difficulty {amount}", amount=signed(-self.amount)), skill)


def available(who: Combatant) -> int:
    return who.fields["luck"] - who.count("luck_spent")


def waiting(who: Combatant, skill: str) -> list[Boon]:
    return [boon for boon in who.every(Boon) if boon.skill is None or fold(boon.skill) == fold(skill)]


def worth(boons: list[Boon], kind: str) -> int:
    """Spent points add up; burnt ones never do."""
    amounts = [boon.amount for boon in boons if boon.kind == kind]
    return max(amounts, default=0) if kind == "great-relief" else sum(amounts)


def use_up(tx: Transaction, who: int, skill: str) -> None:
    for boon in waiting(tx.who(who), skill):
        tx.emit(Lost(who, boon, quiet=True))


def keep_within_maximum(tx: Transaction, before: Combatant) -> None:
    """A lower maximum takes spent points first."""
    lost = before.fields["luck"] - tx.who(before.id).fields["luck"]
    if lost > 0:
        tx.mark(before.id, luck_spent=max(0, before.count("luck_spent") - lost))


def plan_use(state: State, command: Command) -> Plan:
    actor, use = state.who(command.actor), command.args["use"]
    if "for" in command.args and use != "group":
        raise Refusal(msg("for= goes with “group” alone."))
    if "refused" in command.args and use != "favour":
        raise Refusal(msg("“refused” goes with “favour” alone."))
    if not (actor.fields["luck"] if command.verb == "burn" else available(actor)):
        command.forbid(msg("{name} has no Luck left.", name=actor.name), msg("no Luck"))
    boon = _boon(command)
    if boon and command.verb == "burn" and any(who.find(Boon, boon.label) for who in _served(state, command)):
        command.forbid(msg("That is already waiting, and does not add up."), msg("already waiting"))
    return Plan(label=f"use:{use}")


def use_luck(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    if command.verb == "luck" or "refused" in command.args:
        tx.mark(actor.id, luck_spent=min(actor.fields["luck"], actor.count("luck_spent") + 1))
    else:
        lowered = {"luck": max(0, actor.fields["luck"] - 1)}
        tx.emit(SheetSet(actor.id, actor.side, lowered, actor.hp, actor.max_hp))
        keep_within_maximum(tx, actor)
    if command.args["use"] == "heal":
        heal(tx, actor.id, HEALING if command.verb == "luck" else actor.max_hp)
    elif boon := _boon(command):
        if command.args["use"] == "group":
            tx.emit(Reported(f"skill:{boon.skill}" if boon.skill else "relief", boon.amount))
        for who in _served(tx.state, command):
            earlier = who.find(Boon, boon.label) if command.verb == "luck" else None
            tx.give(who.id, evolve(boon, amount=boon.amount + (earlier.amount if earlier else 0)), quiet=True)


def refresh(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in tx.state.combatants.values():
        if spent := who.count("luck_spent"):
            tx.mark(who.id, luck_spent=0)
            tx.emit(Reported("luck-back", spent, who.id))


def _boon(command: Command) -> Boon | None:
    kind, skill = command.args["use"], command.args.get("for")
    if kind == "group":
        kind = "great-relief" if command.verb == "burn" else "relief"
    return Boon(f"{kind} {skill or ''}".strip(), kind, WORTH[kind], skill) if kind in WORTH else None


def _served(state: State, command: Command) -> list[Combatant]:
    actor = state.who(command.actor)
    if command.args["use"] != "group":
        return [actor]
    return [who for who in state.combatants.values() if who.side == actor.side]


def _each_use(*uses: Word) -> Variants:
    def variants(state: State, actor: Combatant) -> Iterator[dict[str, str]]:
        if actor.fields["luck"]:
            yield from ({"use": use.id} for use in uses)

    return variants


_HEAL = Word("heal", "лечение", ("лечить",))
_GROUP = Word("group", "группа", ("группе",))
_SPENT_ON = (Word("bonus", "бонус"), _HEAL, _GROUP)
_BURNT_ON = (_HEAL, Word("success", "успех"), _GROUP, Word("favour", "просьба", ("favor",)))
USES = {f"use:{word.id}": word for word in (*_SPENT_ON, *_BURNT_ON)}

_TOPIC = msg("Luck")
_USE = Word("use", "на-что")
_FOR = evolve(SKILL, word=Word("for", "для"), hint=msg("the one skill that a group effect serves"))
_REFUSED = flag(Word("refused", "отказано", ("отказ",)), msg("the game master says no, so it is only spent"))

ROWS = (
    Action(
        Word(LUCK.id, LUCK.russian),
        _TOPIC,
        msg("Spend Luck: +2 to the next roll, 5 hit points, or −1 difficulty for the side"),
        (choice(_USE, msg("what the point buys"), *_SPENT_ON).leading(), _FOR, BY, FORCE),
        use_luck,
        plan_use,
        Actor.ASIDE,
        msg("{actor} spends Luck: {label}"),
        _each_use(*_SPENT_ON),
    ),
    Action(
        Word("burn", "сжечь"),
        _TOPIC,
        msg("Burn Luck for good: full health, a sure success, −3 difficulty for the side, or a favour"),
        (choice(_USE, msg("what the point buys"), *_BURNT_ON).leading(), _FOR, _REFUSED, BY, FORCE),
        use_luck,
        plan_use,
        Actor.ASIDE,
        msg("{actor} burns Luck: {label}"),
        _each_use(*_BURNT_ON),
    ),
    Action(
        Word("refresh", "восстановить", ("обновить",)),
        _TOPIC,
        msg("Return everyone's spent Luck"),
        (),
        refresh,
    ),
)
