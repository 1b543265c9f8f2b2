"""Rules that every system shares: health, conditions, turn order, weapons and the field."""
