"""A match as pure code: its state, its event types, and the functions that decide them."""

from events.match.state import Match

__all__ = ["Match"]
