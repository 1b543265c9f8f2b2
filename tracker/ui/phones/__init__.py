"""The game master's side of the players' pages."""
