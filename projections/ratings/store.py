"""The ratings in Redis. They share the ledger's slot, so that one script writes them all."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import orjson

from events.store import Store
from events.store.keys import partition_key
from events.store.scripts import Script
from projections.ratings.fold import Skills
from projections.ratings.history import Item, RatingHistory
from projections.ratings.model import Skill

_ADVANCE = Script("projections.ratings", "advance.lua")
_SWITCH = Script("projections.ratings", "switch.lua")
# A leaderboard sorts by this less `mu`, as text.
_ABOVE_ALL = 5_000_000_000


class Position(NamedTuple):
    # The index of the next entry of the ledger to be rated.
    next: int
    # Each rebuild takes a new one, so nothing that was worked out before it is written after it.
    generation: str


class RatingStore:
    """The ratings in use, or with `rebuilt` those that a rebuild is making beside them."""

    def __init__(self, store: Store, *, rebuilt: bool = False) -> None:
        self._store = store
        prefix = partition_key(0, "ratings") + ":rebuilt" * rebuilt
        # A hash: `next`, `generation`, and each player's skills under `player:ID`.
        self._skills = f"{prefix}:skills"
        # A sorted set of `GAME|PLACE`, for the ratings that are not provisional.
        self._boards = f"{prefix}:boards"
        self.history = RatingHistory(store, f"{prefix}:history")
        self._keys = [self._skills, self._boards, self.history.key]

    def position(self) -> Position:
        index, generation = self._store.redis.hmget(self._skills, "next", "generation")
        return Position(int(index or 0), (generation or b"").decode())

    def skills(self, players: Iterable[str]) -> dict[str, Skills]:
        ids = list(players)
        found = self._store.redis.hmget(self._skills, map(_field, ids)) if ids else []
        return {
            player: {game: Skill(*skill) for game, skill in orjson.loads(stored or "{}").items()}
            for player, stored in zip(ids, found, strict=True)
        }

    def places(self, game: str, after: str, limit: int) -> list[str]:
        """Returns a game's places after this one, best first. Each ends in `-PLAYER`."""
        low, high = f"({game}|{after}", f"({game}}}"
        members = self._store.redis.zrangebylex(self._boards, low, high, 0, limit)
        return [member.decode().partition("|")[2] for member in members]

    def advance(
        self,
        since: Position,
        to: int,
        old: Mapping[str, Skills],
        new: Mapping[str, Skills],
        history: Sequence[Item],
    ) -> None:
        """Stores what the entries before `to` have done, unless the position has moved since."""
        plan = {
            "next": str(since.next),
            "generation": since.generation,
            "to": str(to),
            "skills": {
                _field(player): orjson.dumps(skills, default=list).decode()
                for player, skills in new.items()
                if skills != old[player]
            },
            "off_boards": list(_on_boards(old) - _on_boards(new)),
            "on_boards": list(_on_boards(new) - _on_boards(old)),
            "history": [item.member() for item in history],
        }
        self._store.run(_ADVANCE, self._keys, [orjson.dumps(plan)])

    def start_again(self) -> str:
        """Empties it, and returns its new generation."""
        self._store.redis.unlink(*self._keys)
        self._store.redis.hset(self._skills, "generation", generation := secrets.token_hex(8))
        return generation

    def switch_to(self, rebuilt: "RatingStore", generation: str) -> bool:
        """Takes over rebuilt ratings in one step. Returns False if they are behind these."""
        return bool(self._store.run(_SWITCH, [*self._keys, *rebuilt._keys], [generation]))


def _field(player: str) -> str:
    return f"player:{player}"


def _on_boards(players: Mapping[str, Skills]) -> set[str]:
    return {
        f"{game}|{_ABOVE_ALL - skill.mu:010d}-{player}"
        for player, skills in players.items()
        for game, skill in skills.items()
        if not skill.shown()["provisional"]
    }
