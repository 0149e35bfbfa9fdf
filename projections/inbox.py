"""What waits for each player: decisions, offers and invitations."""

from typing import Annotated, Literal, TypedDict

from events.fields import MatchId, PlayerRef, SeatNumber, Seq, Timestamp
from events.match import Match
from events.times import stamp
from games.protocol import Seat
from games.shapes import Json
from projections.store import ProjectionStore

Kind = Literal["decision", "invitation", "offer"]


class StoredItem(TypedDict):
    """An item as its match's row stores it."""

    kind: Kind
    match: MatchId
    game: str
    seq: Annotated[Seq, "The match's latest event, as far as the inbox knows."]
    seat: SeatNumber
    deadline: Annotated[Timestamp | None, "Only a decision has one."]


class InboxItem(StoredItem):
    """Something that waits for a player."""

    players: Annotated[list[PlayerRef], "The other people who have a seat, or have one kept."]
    sender: Annotated[PlayerRef | None, "Only an invitation has one, unless a seek has made it."]


def waiting(match: Match) -> dict[str, list[StoredItem]]:
    """Returns the match's inbox items, by player."""
    items: dict[str, list[StoredItem]] = {}

    def add(player: str | None, kind: Kind, seat: Seat, deadline: str | None = None) -> None:
        if player is not None:
            item = StoredItem(
                kind=kind,
                match=match.id,
                game=match.terms.game,
                seq=match.seq,
                seat=seat,
                deadline=deadline,
            )
            items.setdefault(player, []).append(item)

    if match.status == "waiting":
        for seat, seat_state in enumerate(match.seats):
            if seat_state.status == "empty" and not seat_state.vacated:
                add(seat_state.plan.player, "invitation", seat)
    if match.status == "playing" and not match.paused:
        present = {n: each.player for n, each in enumerate(match.seats) if each.status == "playing"}
        for seat, decision in match.decisions.items():
            add(present.get(seat), "decision", seat, stamp(decision.deadline))
        for ask in match.game.offers(match.state):
            add(present.get(ask.seat), "offer", ask.seat)
    return items


def entries(match: Match, items: dict[str, list[StoredItem]]) -> list[str]:
    invited = items if match.status == "waiting" and not match.terms.arranged else ()
    sent = [invitations(match.terms.created_by, player) for player in invited]
    return [f"inbox:{player}" for player in items] + sent


def invitations(sender: str, player: str) -> str:
    """Returns the name of the list of one player's open invitations to another."""
    return f"invitations:{sender}:{player}"


def items_in(row: Json, player: str) -> list[InboxItem]:
    """Returns a player's items in one match's row, with the ids of the others."""
    summary = row["summary"]
    others = [s["player"] for s in summary["seats"] if s.get("player") not in (None, player)]
    sender = None if summary["seek"] else summary["created_by"]
    stored: list[StoredItem] = row["inbox"].get(player, [])
    return [
        {
            **item,
            "players": others,
            "sender": sender if item["kind"] == "invitation" else None,
        }
        for item in stored
    ]


def read(projections: ProjectionStore, player: str) -> list[InboxItem]:
    """Returns a player's items, soonest first. Those with no deadline come last."""
    rows = projections.rows(projections.filed(f"inbox:{player}"))
    return sorted((item for row in rows for item in items_in(row, player)), key=place_of)


def place_of(item: InboxItem) -> str:
    """Returns an item's place in the order, which is also a cursor."""
    digits = "".join(filter(str.isdigit, item["deadline"] or "")) or "9" * 17
    return f"{digits}-{item['match']}-{item['kind']}"


def channel(player: str) -> str:
    """Returns the channel on which the projector names the player's changed matches."""
    return f"inbox:{player}"
