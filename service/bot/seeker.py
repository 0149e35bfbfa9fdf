"""Finds opponents by seeks, for one match after another."""

import secrets
from collections.abc import Callable
from typing import Literal

from games.shapes import Json
from service.bot import BotError
from service.bot.folder import Seeking
from service.bot.seat import Player
from service.cli.terminal import say
from service.mirror.server import is_safe_id

# A lost request is noticed only after its wait, which must leave time to join the match.
_WAIT_SECONDS = 10


class Seeker:
    """Saves each step before it takes it, so that a restart makes no second seek."""

    def __init__(self, player: Player, terms: Json, matches: int | None) -> None:
        """`terms` is the body of each seek. With `matches` None, it never stops."""
        self._api, self._folder = player.api, player.folder
        self._terms, self._matches = terms, matches
        saved = self._folder.seeking()
        self._state = saved or self._next(played=0)
        if self._state.terms != terms:
            self.withdraw()
            self._state = self._next(played=0)

    def run(self, play: Callable[[str], None]) -> None:
        """Returns once enough matches have been played. `play` returns when its seat is done."""
        while self._matches is None or self._state.played < self._matches:
            was_played = self._see_seek_through(play)
            self._save(self._next(self._state.played + was_played))
        self._folder.forget_seeking()

    def withdraw(self) -> None:
        """Tries once to withdraw its seek, so that nobody is matched with a bot that has gone."""
        if self._state.seek:
            self._api.send_once("DELETE", f"/seeks/{self._state.seek}")

    def _see_seek_through(self, play: Callable[[str], None]) -> bool:
        """Returns whether the seek has ended in a match that was played to its end."""
        if not self._state.seek:
            self._post()
        while True:
            end = None
            if last := self._state.match:
                play(last)
                if (end := self._await_end(last)) == "finished":
                    return True
            # The seek is open again if the bot joined that match and another player did not.
            # If it still names a match that had lapsed, a failover has undone the lapse.
            match = self._await_match()
            if match is None or (match == last and end != "lapsed"):
                return False
            self._save(self._state._replace(match=match))

    def _post(self) -> None:
        self._save(self._state)
        reply = self._api.request("POST", "/seeks", self._terms, self._state.idempotency_key)
        if reply.code or not is_safe_id(reply.body["id"]):
            raise BotError(f"Cannot seek. {reply.detail}")
        self._save(self._state._replace(seek=reply.body["id"]))
        say(f"Seeking a match of {self._terms['game']}.")

    def _await_match(self) -> str | None:
        """Returns the seek's match, or None if it has ended without one."""
        while True:
            reply = self._api.get(f"/seeks/{self._state.seek}", wait=_WAIT_SECONDS)
            if reply.code or reply.body["status"] != "open":
                match = reply.body.get("match")
                return match if match and is_safe_id(match) else None

    def _await_end(self, match: str) -> Literal["finished", "lapsed", "cancelled"]:
        """Returns how a match has ended. One that a restore has lost counts as cancelled."""
        reply = self._api.get(f"/matches/{match}")
        while not reply.code and reply.body["status"] in ("waiting", "playing"):
            reply = self._api.get(f"/matches/{match}", after=reply.body["seq"], wait=_WAIT_SECONDS)
        if reply.code:
            return "cancelled"
        if reply.body["status"] == "finished":
            return "finished"
        return "cancelled" if reply.body["started_at"] else "lapsed"

    def _next(self, played: int) -> Seeking:
        return Seeking(self._terms, played, secrets.token_hex(16))

    def _save(self, state: Seeking) -> None:
        self._folder.save_seeking(state)
        self._state = state
