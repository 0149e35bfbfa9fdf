"""Keeps every log short enough to verify, and leaves room for its match to end. Pure.

The longest real match has under 10,000 events, and the verifier reads 100,000 or 64 MB. These
bounds are not settings, as a log must verify wherever it is taken.
"""

from events.event import Event
from events.match.event_types.play import MoveMade, SeatResigned
from events.match.event_types.proposals import ProposalMade
from events.match.event_types.seating import MatchCancelled, SeatLeft
from events.problem import used_up

# Past this `seq`, players can add only what brings the match to its end.
LAST_OPTIONAL = 20_000
# Past this one they can only leave, and the clock plays the default moves for those who stay.
LAST_MOVE = 25_000
# Past this one, outages are no longer credited.
LAST_CREDIT = 30_000

_WAYS_OUT = (SeatResigned.type, SeatLeft.type, MatchCancelled.type)


def require_room(event: Event) -> None:
    """Raises `rate-limited` if a player's event comes too late in its log."""
    if event["seq"] <= LAST_OPTIONAL or event["actor"]["by"] != "player":
        return
    kind, data = event["type"], event["data"]
    if kind in _WAYS_OUT or (kind == ProposalMade.type and data["kind"] == "resume"):
        return
    if event["seq"] > LAST_MOVE:
        raise used_up(f"The match has over {LAST_MOVE:,} events, so players can only leave it.")
    if not (kind == MoveMade.type and data["decision"]):
        raise used_up(
            f"The match has {LAST_OPTIONAL:,} events, and takes only what leads to its end."
        )
