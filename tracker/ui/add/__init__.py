"""Adding combatants, from the library or from a roster file."""
