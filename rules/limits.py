"""The largest input that is accepted. Each limit is far above real use."""

from rules.text import Refusal, msg

DICE_PER_ROLL = 1_000
SIDES = 1_000
# A die that has exploded so many times explodes no more.
EXPLOSIONS = 100
BRACKET_DEPTH = 10
DIGITS = 6
NUMBER = 10**DIGITS - 1
# The most that a multiplication in dice may be able to come to.
PRODUCT = NUMBER
FIELD = 100
COST = 1_000
# A potency, or a figure of a layer of armour.
FIGURE = 1_000
HOURS = 2_400
COPIES = 500
COMBATANTS = 2_000
ENTRIES_PER_SHEET = 200
LAYERS = 20
# Cues, landmarks and brews together.
STOCK = 1_000
# How far from 0 a typed place may be along each axis, and the longest reach, range or radius.
COORDINATE = 100_000
COMMANDS_IN_EACH = 20
# On the tick clock, by all the members of a mob after their first.
TURNS_WAITED = 1_000
NOTES_LENGTH = 50_000
NAME_LENGTH = 100
LINE_LENGTH = 10_000
FILE_BYTES = 5_000_000
ODDS_OUTCOMES = 20_000
ODDS_WORK = 1_000_000
# The ways in which a mob's targets can fall, times the targets.
MOB_ODDS_WORK = 50_000
FORMULA_LENGTH = 500
# Of a fraction that a formula comes to on its way.
DENOMINATOR = 10**12
DEFINITIONS = 2_000
BOOK_BYTES = 1_000_000
# Of fields that follow fields, and of actions that are `like=` or lead to others.
DEFINITION_DEPTH = 12
# All the actions that one action may lead to, by every way.
FOLLOW_UPS = 50
REACTIONS = 500
EVENTS_PER_STEP = 250_000
FIGHTS = 1_000_000
FORECAST_ROUNDS = 50
TRIES = 40


def check_name(name: str) -> None:
    if len(name) > NAME_LENGTH:
        raise Refusal(msg("A name can have at most {limit} letters.", limit=NAME_LENGTH))


def check_line(line: str) -> None:
    if len(line) > LINE_LENGTH:
        raise line_too_long()


def line_too_long() -> Refusal:
    return Refusal(msg("A line can have at most {limit} letters.", limit=LINE_LENGTH))


def check_digits(count: int) -> None:
    if count > DIGITS:
        raise Refusal(msg("A number can have at most {limit} digits.", limit=DIGITS))


def check_dice(count: int) -> None:
    if count > DICE_PER_ROLL:
        raise Refusal(msg("A roll can have at most {limit} dice.", limit=DICE_PER_ROLL))


def check_combatants(count: int) -> None:
    if count > COMBATANTS:
        raise Refusal(msg("An encounter can have at most {limit} combatants.", limit=COMBATANTS))


def check_entries(count: int) -> None:
    if count > ENTRIES_PER_SHEET:
        raise Refusal(msg("A sheet can have at most {limit} entries.", limit=ENTRIES_PER_SHEET))


def check_definitions(count: int) -> None:
    if count > DEFINITIONS:
        raise Refusal(msg("An encounter can have at most {limit} definitions.", limit=DEFINITIONS))


def check_tries(count: int) -> None:
    if count > TRIES:
        raise Refusal(msg("A forecast can have at most {limit} tries.", limit=TRIES))


def check_stock(count: int) -> None:
    if count > STOCK:
        raise Refusal(msg("An encounter can have at most {limit} cues, landmarks and brews.", limit=STOCK))
