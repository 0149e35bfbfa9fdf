"""One-use codes for `link` seats. They are secrets, so they stay out of the log."""

import hmac
import secrets

from events.match import Match
from events.store import Store
from events.store.keys import stream_key
from events.store.replicas import NotReplicated
from games.protocol import Seat


class InviteCodes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def codes(self, match: Match) -> dict[Seat, str]:
        """Returns the code of each empty link seat. A seat that was given up has a new one."""
        key, codes = stream_key(match.id, "links"), {}
        for seat, seat_state in enumerate(match.seats):
            if (
                match.status == "waiting"
                and seat_state.plan.kind == "link"
                and seat_state.status == "empty"
            ):
                field = f"{seat}:{seat_state.vacated}"
                self._store.redis.hsetnx(key, field, secrets.token_hex(12))
                if not (code := self._store.confirmed("HGET", key, field)):
                    raise NotReplicated("A failover has lost a new invite code.")
                codes[seat] = code.decode()
        return codes

    def seat_for(self, match: Match, code: str) -> Seat | None:
        """Returns the empty seat that a code opens, if any."""
        for seat, right in self.codes(match).items():
            if hmac.compare_digest(right.encode(), code.encode()):
                return seat
        return None
