"""Dice: their notation, where their faces come from, and their exact distributions."""
