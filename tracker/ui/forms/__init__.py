"""Forms for commands, and the dialogs that add combatants and make camp."""
