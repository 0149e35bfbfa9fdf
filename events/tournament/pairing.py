"""One table of one round, and what it is worth to each player."""

import hashlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

Outcome = Literal["win", "draw", "bye", "walkover", "no-show", "void", "cancelled"]
WIN, DRAW = 2, 1

# The players of one table, first seat first. A player who is alone has a bye.
Table = tuple[str, ...]


class Head(NamedTuple):
    """The latest event of a match's log."""

    seq: int
    hash: str


class Pairing(NamedTuple):
    round: int
    players: Table
    # None for a bye, and for a walkover against an entrant who had already left.
    match: str | None
    outcome: Outcome | None = None
    # One number for each player, once there is an outcome.
    points: tuple[int, ...] = ()
    # The event of the match as of which the outcome holds.
    head: Head | None = None


def match_id(tournament_id: str, round_: int, players: Sequence[str]) -> str:
    """Returns the id of a pairing's match. It is derived, so that no match is created twice."""
    name = ":".join(["pairing", tournament_id, str(round_), *players])
    return tournament_id[:2] + hashlib.sha256(name.encode()).hexdigest()[:24]
