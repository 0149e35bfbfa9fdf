"""The event by which somebody other than its player takes a seat out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from events.event import Event
from events.fields import public
from events.match.event_types.base import Scene, seat_of
from events.match.event_types.play import GameStep
from events.match.event_types.results import result_sentence

if TYPE_CHECKING:
    from events.match.state import Match

Reason = Literal["deleted", "disabled", "expelled", "withdrawn"]

_REMOVERS = {"operator": " by the operator", "director": " by the tournament's director"}
_REASONS = {
    "deleted": ", as the account has been deleted",
    "disabled": ", as the account has been disabled",
    "withdrawn": ", having withdrawn from the tournament",
}


@dataclass(frozen=True, kw_only=True)
class SeatRemoved(GameStep):
    """A player is taken out of a seat. `actor` has that seat, and says who did it.

    In play the rules treat it as they do a resignation. Before play the seat is empty again.
    """

    type = "seat.removed"
    since = 2
    announced = True

    player: str = public("The player's id.")
    reason: Reason = public(
        "The account was `deleted` or `disabled`, or in a tournament the director has `expelled` "
        "the player, or the player has `withdrawn`."
    )

    def apply_effects(self, match: Match, event: Event) -> None:
        if match.status == "playing":
            match.state.depart(seat_of(event))
            super().apply_effects(match, event)

    def apply(self, match: Match, event: Event) -> None:
        if match.status == "waiting":
            match.vacate(seat_of(event))
        else:
            match.depart(seat_of(event), "removed")
            super().apply(match, event)

    def sentences(self, scene: Scene) -> Iterator[str]:
        # A seat can change hands while a match waits, so its holder is not named.
        by, why = _REMOVERS.get(scene.actor["by"], ""), _REASONS.get(self.reason, "")
        yield f"The player in seat {scene.actor['seat']} is removed{by}{why}."
        yield from self.effect_sentences(scene)
        yield result_sentence(self.result, scene.seat_names)
