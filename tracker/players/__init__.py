"""What the players know, and the view and the report that are drawn from it."""
