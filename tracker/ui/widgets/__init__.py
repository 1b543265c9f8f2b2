"""General widgets, which know nothing of encounters."""
