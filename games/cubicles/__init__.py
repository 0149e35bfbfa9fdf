"""Cubicles, Copiers, and Coed Softball Teams."""

from games.cubicles.game import Cubicles

__all__ = ["Cubicles"]
