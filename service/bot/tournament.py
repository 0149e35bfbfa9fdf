"""Enters a tournament, and waits for its end. Its pairings come as invitations."""

import time

from games.shapes import Json
from service.bot import BotError
from service.bot.seat import Player
from service.cli.terminal import say

_LOOK_SECONDS = 2


class Entrant:
    def __init__(self, player: Player, tournament: str) -> None:
        self._player, self._id, self._path = player, tournament, f"/tournaments/{tournament}"

    def enter(self) -> str:
        """Joins, unless the player is in already, and returns the game. Raises BotError."""
        if not self._is_in(tournament := self._read()):
            reply = self._player.api.request("POST", f"{self._path}/join", {})
            # A join whose reply was lost may be refused when it is sent again.
            if reply.code and not self._is_in(self._read()):
                raise BotError(f"Cannot enter the tournament {self._id}. {reply.detail}")
        say(f"Tournament {self._id}: entered")
        return str(tournament["game"])

    def await_end(self) -> None:
        while (tournament := self._read())["status"] in ("waiting", "playing"):
            time.sleep(_LOOK_SECONDS)
        outcome = tournament["status"]
        for standing in tournament["standings"]:
            if outcome == "finished" and standing["player"]["id"] == self._player.id:
                outcome += f", rank {standing['rank']}, points {standing['points']}"
        say(f"Tournament {self._id}: {outcome}")

    def _is_in(self, tournament: Json) -> bool:
        return any(each["id"] == self._player.id for each in tournament["entrants"])

    def _read(self) -> Json:
        reply = self._player.api.get(self._path)
        if reply.code:
            raise BotError(f"Cannot read the tournament {self._id}. {reply.detail}")
        return reply.body
