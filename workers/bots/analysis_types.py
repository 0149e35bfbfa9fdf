"""What the analysis of a match gives. Importing this does not load the evaluator."""

from typing import Annotated, NotRequired, TypedDict

from events.fields import MoveJson, SeatNumber, Seq


class BetterMove(TypedDict):
    """A move that was clearly better than the one played, judged by what its player could know."""

    move: MoveJson
    label: Annotated[str, "The better move in words."]
    played: Annotated[str, "The move that was played, in words."]
    cost: Annotated[float, "The chance of winning that the choice gave up, from 0 to 1."]


class Position(TypedDict):
    """The match just after one event of play."""

    seq: Seq
    seat: Annotated[SeatNumber | None, "The seat that moved or left. Null for the deal."]
    chances: Annotated[
        list[float], "Each seat's chance of winning, from 0 to 1. Partners have the same."
    ]
    luck: Annotated[
        list[float],
        "What this move's dice and draws added to each seat's chance, beyond their average.",
    ]
    better: NotRequired[BetterMove]
