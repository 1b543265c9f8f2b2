"""What a game system is made of: actions, plans, hooks and views."""
