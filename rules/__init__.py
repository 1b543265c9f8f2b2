"""The rules of the games: pure functions over frozen states, with no I/O, clock or global random."""
