"""What waits for each player: decisions, offers and invitations."""

from events.match import Match
from events.times import stamp
from games.protocol import Seat
from games.shapes import Json
from projections.store import ProjectionStore


def waiting(match: Match) -> dict[str, list[Json]]:
    """The match's inbox items, by player."""
    items: dict[str, list[Json]] = {}

    def add(player: str | None, kind: str, seat: Seat, deadline: str | None = None) -> None:
        if player is not None:
            place = {"match": match.id, "game": match.terms.game, "seq": match.seq, "seat": seat}
            items.setdefault(player, []).append({"kind": kind, **place, "deadline": deadline})

    if match.status == "waiting":
        for seat, seat_state in enumerate(match.seats):
            if seat_state.status == "empty" and not seat_state.vacated:
                add(seat_state.plan.player, "invitation", seat)
    if match.status == "playing":
        present = {s: c.player for s, c in enumerate(match.seats) if c.status == "playing"}
        for seat, decision in match.decisions.items():
            add(present.get(seat), "decision", seat, stamp(decision.deadline))
        for ask in match.game.offers(match.state):
            add(present.get(ask.seat), "offer", ask.seat)
    return items


def entries(items: dict[str, list[Json]]) -> list[str]:
    return [f"inbox:{player}" for player in items]


def read(projections: ProjectionStore, player: str) -> list[Json]:
    """Soonest first; what has no deadline comes last."""
    rows = projections.rows(projections.filed(f"inbox:{player}"))
    return sorted((item for row in rows for item in row["inbox"].get(player, ())), key=place_of)


def place_of(item: Json) -> str:
    """An item's place in the order, which is also a cursor."""
    digits = "".join(filter(str.isdigit, item["deadline"] or "")) or "9" * 17
    return f"{digits}-{item['match']}-{item['kind']}"


def channel(player: str) -> str:
    """Where the projector names each of the player's matches that has changed."""
    return f"inbox:{player}"
