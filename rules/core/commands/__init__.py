"""The rows of the action table that every system has."""
