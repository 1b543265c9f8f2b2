"""Campaigns: folders of encounters that one party goes through."""
