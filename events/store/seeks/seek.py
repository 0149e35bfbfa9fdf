"""A seek, and the values by which it is queued and matched."""

import hashlib
from dataclasses import dataclass
from typing import Literal, NamedTuple

from events.event import canonical
from events.match.terms import Conditions
from games.codec import encode

# open ── taken ── matched ── started     `taken`: it has a table, whose match may not exist yet.
#  │ └────────────────┤                   `matched`: that match exists, and may still lapse.
#  └ cancelled, expired
Stage = Literal["open", "taken", "matched", "started", "cancelled", "expired"]
FINAL: tuple[Stage, ...] = ("started", "cancelled", "expired")


class Ticket(NamedTuple):
    """A seek's place in the queue, with all that matching needs. As text it sorts oldest first."""

    created_at: int
    id: str
    player: str
    rating: int

    def __str__(self) -> str:
        return f"{self.place}-{self.player}-{self.rating}"

    @property
    def place(self) -> str:
        return f"{self.created_at:013d}-{self.id}"

    @classmethod
    def read(cls, text: str) -> "Ticket":
        created_at, seek_id, player, rating = text.split("-", 3)
        return cls(int(created_at), seek_id, player, int(rating))


class Pool(NamedTuple):
    """Names the queue of all seeks on the same terms."""

    seats: int
    digest: str

    def __str__(self) -> str:
        return f"{self.seats}-{self.digest}"

    @classmethod
    def of(cls, conditions: Conditions, seats: int) -> "Pool":
        return cls(seats, hashlib.sha256(canonical(encode(conditions).data)).hexdigest()[:32])

    @classmethod
    def read(cls, text: str) -> "Pool":
        seats, digest = text.split("-")
        return cls(int(seats), digest)


class Table(NamedTuple):
    """The seeks that have been taken for one match, in the order of its seats."""

    match: str
    pool: Pool
    tickets: tuple[Ticket, ...]

    def __str__(self) -> str:
        return " ".join(map(str, (self.match, self.pool, *self.tickets)))

    @classmethod
    def read(cls, text: str) -> "Table":
        match, pool, *tickets = text.split(" ")
        return cls(match, Pool.read(pool), tuple(map(Ticket.read, tickets)))


class State(NamedTuple):
    stage: Stage
    table: Table | None = None

    def __str__(self) -> str:
        return f"{self.stage} {self.table}" if self.table else self.stage


@dataclass(frozen=True)
class Seek:
    ticket: Ticket
    pool: Pool
    conditions: Conditions
    state: State
    # When it expires if it is open, unless it is waited on or an outage comes first.
    expires_at: int
