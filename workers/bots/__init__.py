"""The server's bots: their levels, their turns in live matches, and the arena."""
