"""Each player's wins and losses. They are counted from the index, so a ruling only refiles."""

from dataclasses import dataclass
from itertools import product
from typing import Annotated

from events.fields import Count, Format
from events.match import Match
from events.match.event_types.results import ABANDONED, RULED, VOID
from games import registry
from games.protocol import Seat
from games.shapes import Json
from projections.history import History
from projections.store import ProjectionStore

OUTCOMES = ("won", "lost", "drawn", "void")
# Each tally of a record, as the start of its lists' names.
_MAIN, _PRACTICE, _AGAINST_BOTS = "", "practice-", "bots-"


@dataclass
class Tally:
    """A count of finished matches, by outcome."""

    played: Annotated[Count, "All but the void."]
    won: Count
    lost: Count
    drawn: Count
    void: Count


@dataclass
class Record(Tally):
    """A player's finished matches of one game."""

    practice: Annotated[Tally, "Practice matches, which are counted apart."]
    against_bots: Annotated[Tally, "Those of the main count that had a `bot` seat."]


Records = Annotated[
    dict[str, Record], Format(name="Records"), "By game. It may lag the log by a moment."
]


def entries(match: Match) -> list[str]:
    if match.result is None or match.result["reason"] == ABANDONED:
        return []
    with_bots = any(seat_state.is_bot for seat_state in match.seats)
    tallies = [_PRACTICE] if match.practice else [_MAIN] + [_AGAINST_BOTS] * with_bots
    return [
        _entry(seat_state.player, match.terms.game, tally, outcome(match, match.result, seat))
        for seat, seat_state in enumerate(match.seats)
        if seat_state.player
        for tally in tallies
    ]


def of(projections: ProjectionStore, player: str) -> Records:
    """Returns a player's records. Practice is counted apart, as someone may have known the deal."""
    games = registry.keys()
    kinds = list(product(games, (_MAIN, _PRACTICE, _AGAINST_BOTS), OUTCOMES))
    lists = [_entry(player, *kind) for kind in kinds]
    totals = History(projections).exact_counts(f"record:{player}:", lists)
    counts = dict(zip(kinds, totals, strict=True))

    def tally(game: str, which: str) -> Tally:
        won, lost, drawn, void = (counts[game, which, outcome] for outcome in OUTCOMES)
        return Tally(won + lost + drawn, won, lost, drawn, void)

    return {
        game: Record(
            **vars(tally(game, _MAIN)),
            practice=tally(game, _PRACTICE),
            against_bots=tally(game, _AGAINST_BOTS),
        )
        for game in games
    }


def _entry(player: str, game: str, tally: str, outcome: str) -> str:
    return f"record:{player}:{game}:{tally}{outcome}"


def outcome(match: Match, result: Json, seat: Seat) -> str:
    """Returns one of `OUTCOMES`."""
    if result["reason"] == VOID:
        return "void"
    if seat in result["winners"]:
        return "won"
    if result["winners"]:
        return "lost"
    # A seat that left loses a drawn match, unless a ruling has put it level with the rest.
    first = any(place["seat"] == seat and place["rank"] == 1 for place in result["standings"])
    stayed = match.seats[seat].status == "playing"
    return "drawn" if stayed or (first and result["reason"] == RULED) else "lost"
