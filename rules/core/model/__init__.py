"""The data: states, the events that change them, and commands."""
