"""A tournament as pure code: its state, its events, its pairings and its standings."""

from events.tournament.state import Tournament

__all__ = ["Tournament"]
