"""Turning a command into events: planning it, and rolling its plan."""
