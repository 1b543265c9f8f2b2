"""The calls that print: they never import Textual."""
