"""Gives a token to whoever knows a player's name and password."""

import time

from events.problem import Problem
from service.accounts.passwords import Notify, Passwords
from service.accounts.players import Accounts, NewPlayerReply
from service.accounts.tokens import USE_SAVED_SECONDS, Tokens


class SignIn:
    def __init__(
        self,
        accounts: Accounts,
        passwords: Passwords,
        tokens: Tokens,
        most_tokens: int,
        notify: Notify,
    ) -> None:
        self._accounts, self._passwords, self._tokens = accounts, passwords, tokens
        self._most_tokens, self._notify = most_tokens, notify

    def __call__(self, name: str, password: str, address: str, device: str = "") -> NewPlayerReply:
        """Returns a new token. Raises `unauthenticated`, or `forbidden` for a disabled player."""
        accounts, player = self._accounts, self._accounts.named(name.strip())
        if not (self._passwords.signs_in(name, player, password, address) and player):
            detail = "That name and password do not match. The player may have set no password."
            raise Problem("unauthenticated", detail)
        made = self._tokens.issue(player, device or "sign-in")
        # Checked afterwards, so that a player who is disabled meanwhile is left no token.
        account = accounts.account(player)
        if account.status != "active":
            self._tokens.revoke(player, made["id"])
            raise Problem("forbidden", "The operator has disabled this player.")
        # First, as the token that is retired may be the one whose webhook would carry this.
        self._notify(
            player,
            "Someone signed in with your password. If not you, change it and revoke their access.",
        )
        self._retire_beyond_quota(player, made["id"])
        return {"id": player, "name": account.name, "token": made["token"]}

    def _retire_beyond_quota(self, player: str, new_id: str) -> None:
        """Revokes the tokens that were used least recently, until the rest fit the quota."""
        if len(self._tokens.of(player)) <= self._most_tokens:
            return
        # Until then, another web process may know of a use that it has not saved.
        time.sleep(USE_SAVED_SECONDS)
        self._tokens.save_uses()
        older = [each for each in self._tokens.of(player) if each["id"] != new_id]
        older.sort(key=lambda each: each["last_used_at"] or each["created_at"])
        excess = max(0, len(older) + 1 - self._most_tokens)
        self._tokens.revoke(player, *(each["id"] for each in older[:excess]))
