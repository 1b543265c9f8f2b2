"""The forecast and balancing."""
