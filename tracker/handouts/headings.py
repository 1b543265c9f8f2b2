"""The words that every form of a handout has."""

from rules.text import msg

HIT_POINTS = msg("Hit points")
CONDITIONS = msg("Conditions")
ATTRIBUTES = msg("Attributes")
PROBLEMS = msg("To put right")
ACTIONS = msg("Actions")
ACTION_COLUMNS = (msg("Action"), msg("Cost"), msg("You roll"), msg("To beat"), msg("What it does"))
ABOUT_ROLLS = msg("The rolls count your present state. The target and the circumstances may change them.")
