"""What the players' screen draws, from the players' view and nothing else."""
