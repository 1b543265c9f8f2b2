"""Campaigns in the app."""
