"""Whole sheets for players."""
