"""Turns a player's consent into an app's token."""

from typing import NamedTuple

from authlib.oauth2.rfc6749 import InvalidGrantError

from events.problem import used_up
from games.shapes import Json
from service.accounts.tokens import Caller, Scope
from service.http.context import parts
from service.oauth.apps import App


class Approver(NamedTuple):
    """The player who allowed a grant, and the token with which they did."""

    player: str
    token_id: str


def approver(caller: Caller) -> Approver:
    """Returns the caller as an approver. Raises `rate-limited` if they may grant nothing now."""
    if not _has_room(caller.player, 1):
        raise used_up(f"A player has at most {parts().settings.tokens} tokens. Revoke one first.")
    parts().limits.count_grant(caller.player)
    return Approver(caller.player, caller.token_id)


def issue_token(app: App, user: Approver, scope: Scope) -> Json:
    """Returns the token endpoint's reply. The token has no expiry, so there is none to refresh."""
    tokens = parts().tokens
    made = tokens.issue(user.player, app.origin.host, scope, app.client_id)
    # Checked afterwards, so that no token slips past a revocation or the quota meanwhile.
    if not (tokens.is_valid(*user) and _has_room(user.player, 0)):
        tokens.revoke(user.player, made["id"])
        raise InvalidGrantError("The player has since been signed out, or has too many tokens.")
    may = "play as you" if scope == "delegate" else "see your matches"
    parts().notifications.about_account(
        user.player, f"An app that calls itself {app.origin.host} can now {may}."
    )
    return {"access_token": made["token"], "token_type": "Bearer", "scope": scope}


def _has_room(player: str, more: int) -> bool:
    hustings = parts()
    return len(hustings.tokens.of(player)) + more <= hustings.limits.quota(hustings.settings.tokens)
