"""A seek as the API shows it."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from events.fields import MatchId, PlayerRef, Positive, Timestamp, schema_name
from events.match.terms import Clock
from events.store.seeks.seek import Seek, Stage
from events.times import stamp
from games.shapes import Json
from service.presenter import Presenter

SeekStatus = Literal["open", "matched", "cancelled", "expired"]
# A seek that is `taken` shows as open, since its match may not exist yet.
_STATUS: dict[Stage, SeekStatus] = {
    "open": "open",
    "taken": "open",
    "matched": "matched",
    "started": "matched",
    "cancelled": "cancelled",
    "expired": "expired",
}


@schema_name("Seek")
class SeekView(TypedDict):
    """A player's wish to be matched with others who want the same terms."""

    id: str
    status: SeekStatus
    match: Annotated[MatchId | None, "While it is `matched`: the match to join."]
    player: PlayerRef
    rating: Annotated[int, "The player's rating in this game when they sought."]
    game: str
    seats: Annotated[Positive, "How many players."]
    options: Annotated[Json, "The game's own options, with every default filled in."]
    clock: Clock
    rated: bool
    created_at: Timestamp
    expires_at: Annotated[Timestamp | None, "While it is `open`. A `wait` or an outage extends it."]


def status_of(seek: Seek) -> SeekStatus:
    return _STATUS[seek.state.stage]


def seek_views(presenter: Presenter, seeks: Sequence[Seek]) -> list[SeekView]:
    return presenter.named([_view(seek) for seek in seeks])


def _view(seek: Seek) -> SeekView:
    ticket = seek.ticket
    conditions = seek.conditions
    table = seek.state.table
    status = status_of(seek)
    return SeekView(
        id=ticket.id,
        status=status,
        match=table.match if table and status == "matched" else None,
        player=ticket.player,
        rating=ticket.rating,
        game=conditions.game,
        seats=seek.pool.seats,
        options=conditions.options,
        clock=conditions.clock,
        rated=conditions.rated,
        created_at=stamp(ticket.created_at),
        expires_at=stamp(seek.expires_at) if status == "open" else None,
    )
