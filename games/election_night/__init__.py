"""Election Night in America, by Thomas Rende."""

from games.election_night.game import ElectionNight

__all__ = ["ElectionNight"]
