"""Parameters and help topics that many rows of the action table share."""

from collections.abc import Iterable

from attrs import evolve

from rules import limits
from rules.core.model.entries import Entry
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Kind, Labels, Param
from rules.dice import roller
from rules.text import Text, Word, msg

ROSTER = msg("Roster")
SHEET = msg("Sheet")
TURNS = msg("Turns")
HEALTH = msg("Health and conditions")
TABLE = msg("At the table")
FIGHTING = msg("Fighting")
MOVING = msg("Moving")


def flag(word: Word, hint: Text, *excludes: str) -> Param:
    return Param(word, Kind.FLAG, hint, excludes=excludes)


def number(word: Word, hint: Text, low: int = 0, high: int = limits.NUMBER) -> Param:
    return Param(word, Kind.NUMBER, hint, low=low, high=high)


def choice(word: Word, hint: Text, *choices: Word) -> Param:
    return Param(word, Kind.WORD, hint, choices=choices)


def sheet_field(word: Word, hint: Text, low: int = 0) -> Param:
    return Param(word, Kind.NUMBER, hint, low=low, high=limits.FIELD, is_field=True)


def rare(param: Param) -> Param:
    return evolve(param, rare=True)


def labels_of(*kinds: type[Entry]) -> Labels:
    def labels(state: State, who: Combatant | None) -> Iterable[str]:
        return [entry.label for entry in who.entries if isinstance(entry, kinds)] if who else []

    return labels


def skill_param(read_by_rules: tuple[Word, ...], kind: type[Entry]) -> Param:
    return Param(
        Word("skill", "навык"),
        Kind.WORD,
        msg("a skill"),
        choices=read_by_rules,
        known=labels_of(kind),
        open=True,
        guards_known=True,
    )


_WHO = Word("who", "кто")
WHO = Param(_WHO, Kind.WHO, msg("a combatant")).leading()
TARGET = Param(_WHO, Kind.WHO, msg("the target")).leading()
GROUP = Param(_WHO, Kind.GROUP, msg("one combatant or several")).leading()
LABEL = Param(Word("label", "название"), Kind.NAME, msg("what it is called")).leading()
DICE = Param(Word("dice", "кубики"), Kind.DICE, msg("a number or dice, such as 2d6+1")).leading()

ROLL = Param(roller.ROLL, Kind.FACES, msg("the face rolled at the table"))
VS = Param(roller.VS, Kind.FACES, msg("the face of the opponent's die"))
DMG = Param(roller.DMG, Kind.FACES, msg("what the damage dice came to"))
DOT_FACES = Param(roller.DMG, Kind.FACES, msg("what the dice of damage over time came to"), rare=True)

BY = Param(Word("by", "от", ("кем",)), Kind.WHO, msg("who acts, if not whoever has the turn"), rare=True)
MOD = number(Word("mod", "мод"), msg("added to the roll"), -limits.NUMBER)
FORCE = rare(flag(Word("force", "принудительно", ("силой",)), msg("do it although the rules forbid it")))
FREE = rare(flag(Word("free", "бесплатно"), msg("it costs nothing"), "cost"))
HIT = rare(flag(Word("hit", "попадание", ("попал",)), msg("it succeeds without a roll"), "miss"))
MISS = rare(flag(Word("miss", "промах"), msg("it fails without a roll")))
DEAL = rare(number(Word("deal", "нанести"), msg("the final damage, whatever the dice and armour")))

ROLL_OPTIONS = (MOD, HIT, MISS)
ROLLING = (ROLL, *ROLL_OPTIONS)
# The log names these as the game master's doing.
OVERRULINGS = ("force", "free", "cost", "hit", "miss", "deal")
