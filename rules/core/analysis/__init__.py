"""Questions that change nothing: odds, what can be done now, and forecasts."""
