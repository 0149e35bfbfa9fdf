"""What players, bots and timers can ask for: one function for each command."""
