"""Parameters and help topics that many rows of the action table share."""

from rules import limits
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.syntax.combatants import Group, OneOrMore, Who
from rules.core.syntax.numbers import Copies, Decimal, DiceText, Faces, Number
from rules.core.syntax.places import Place
from rules.core.syntax.words import Choice, Flag, Name, labels_of
from rules.dice.typed_faces import DMG_SLOT, ROLL_SLOT, VS_SLOT
from rules.text import Refusal, Text, Word, msg

ROSTER = msg("Roster")
SHEET = msg("Sheet")
TURNS = msg("Turns")
HEALTH = msg("Health and conditions")
TABLE = msg("At the table")
FIGHTING = msg("Fighting")
MOVING = msg("Moving")

_WHO = Word("who", "кто")
WHO = Who(_WHO, msg("a combatant"), title=msg("Who")).leading()
GROUP = Group(_WHO, msg("one combatant or several"), title=msg("Who")).leading()
TARGET = OneOrMore(_WHO, msg("the target, or several for an area"), title=msg("Target")).leading()
LABEL = Name(Word("label", "название"), msg("what it is called"), title=msg("Its name")).leading()
DICE = DiceText(Word("dice", "кубики"), msg("a number or dice, such as 2d6+1"), title=msg("Dice")).leading()
COPIES = Copies(Word("copies", "копий"), msg("how many, as x3"), 1, limits.COPIES, title=msg("How many"))
WEIGHT = Decimal(Word("weight", "вес"), msg("its weight in kg"), title=msg("Weight, kg"), rare=True)
AT = Place(
    Word("at", "в", ("на",)),
    msg("a point, such as 10 or 10,-5, or a landmark"),
    title=msg("Place"),
    for_players=True,
)

ROLL = Faces(ROLL_SLOT, msg("the face rolled at the table"), title=msg("Your die"), for_players=True)
VS = Faces(VS_SLOT, msg("the face of the opponent's die"), title=msg("Defender's die"))
DMG = Faces(DMG_SLOT, msg("what the damage dice came to"), title=msg("Damage dice"), for_players=True)
DOT_FACES = DMG.but(hint=msg("what the dice of damage over time came to"), rare=True, for_players=False)

# For a command that passes the turn, and so may begin someone's turn or a round.
TURN_FACES = (
    DOT_FACES,
    ROLL.but(hint=msg("the faces of any dice for initiative or recharging"), rare=True, for_players=False),
)

BY = OneOrMore(
    Word("by", "от", ("кем",)), msg("who acts, if not whoever has the turn"), title=msg("Who acts"), rare=True
)
MOD = Number(Word("mod", "мод"), msg("added to the roll"), -limits.NUMBER, title=msg("Modifier"))
DC = Number(
    Word("dc", "сложность", ("сложн",)), msg("the number to beat"), -limits.NUMBER, title=msg("Difficulty")
)
FORCE = Flag(
    Word("force", "принудительно", ("силой",)),
    msg("do it although the rules forbid it"),
    title=msg("Overrule the rules"),
    overrules=True,
    rare=True,
)
FREE = Flag(
    Word("free", "бесплатно"), msg("it costs nothing"), title=msg("At no cost"), overrules=True, rare=True
)
MISS = Flag(
    Word("miss", "промах"),
    msg("it fails without a roll"),
    title=msg("Sure failure"),
    overrules=True,
    rare=True,
)
HIT = Flag(
    Word("hit", "попадание", ("попал",)),
    msg("it succeeds without a roll"),
    title=msg("Sure success"),
    overrules=True,
    excludes=(MISS,),
    choice_title=msg("Outcome"),
    rare=True,
)
DEAL = Number(
    Word("deal", "нанести"),
    msg("the final damage, whatever the dice and armour"),
    title=msg("Final damage"),
    overrules=True,
    rare=True,
)
APPROACH = Flag(
    Word("approach", "сблизиться"),
    msg("move up to a target that is out of reach, and act if the turn allows"),
    title=msg("Close in first"),
    rare=True,
    for_players=True,
)
ROLL_OPTIONS = (MOD, HIT, MISS)
ROLLING = (ROLL, *ROLL_OPTIONS)


def skill_param(read_by_rules: tuple[Word, ...], kind: type[Entry]) -> Choice:
    return Choice(
        Word("skill", "навык"),
        msg("a skill's name"),
        read_by_rules,
        title=msg("Skill"),
        known=labels_of(kind),
        open=True,
        guards_known=True,
    )


def verdict_of(command: Command) -> bool | None:
    """The outcome that the game master gave in place of a roll."""
    if HIT.of(command):
        return True
    return False if MISS.of(command) else None


HOW_TO_OVERRULE = msg("Add “force” to overrule.")


class Forbidden(Refusal):
    """A refusal on a rule that the game master may overrule."""

    def __init__(self, cause: Text, brief: Text | None = None) -> None:
        super().__init__(cause, brief, advice=HOW_TO_OVERRULE)


def forbid(command: Command, reason: Text, brief: Text | None = None) -> None:
    """Refuse, unless the command is forced."""
    if not FORCE.of(command):
        raise Forbidden(reason, brief)
