"""Dialogs that know nothing of the screen beneath them. Each is dismissed with its answer."""
