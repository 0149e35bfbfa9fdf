"""The rules of each game, with no clock, store, web framework or source of chance."""
