"""What every game shares: state, events, turn order, the action table and the system protocol."""
