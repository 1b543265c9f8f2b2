"""The rules screen: an encounter's house rules and definitions."""
