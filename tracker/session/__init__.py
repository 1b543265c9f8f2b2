"""An open encounter: the one path that every command takes, from a key, a form or a script."""
