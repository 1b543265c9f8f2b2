"""The tactic that plays `auto` and forecasts: it takes whichever offer is worth most for its effort."""
