"""Getting started on a server: checking it, signing up, and signing in."""

import fcntl
import os
import secrets
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote

from games.shapes import Json
from service.accounts.names import LONGEST_NAME
from service.bot import BotError
from service.bot.api import Api
from service.mirror.server import is_safe_id


def own_token(api: Api, folder: Path, function: str, name: str | None) -> str:
    """Returns the token that is kept for this server and name, and signs up if there is none.

    With no name, the function's stands in for it.
    """
    tokens = folder / "tokens" / quote(api.url, safe="")
    tokens.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = tokens / f"{quote(name or function, safe='')[:240]}.token"
    with open(path, "a+", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        fcntl.flock(file, fcntl.LOCK_EX)  # two that start together must not both sign up
        file.seek(0)
        if not (token := file.read().strip()):
            token = _sign_up(api, function, name)
            file.write(f"{token}\n")
            file.flush()
            os.fsync(file.fileno())
            api.use_token(token)
            api.request("PATCH", "/me", {"bot": True})
    return token


def require_games(api: Api, games: Collection[str]) -> None:
    """Raises BotError unless this is a Hustings server, and has these games."""
    try:
        known = [game["id"] for game in api.get("/games").body["items"]]
    except (LookupError, TypeError):
        raise BotError(f"{api.url} is not a Hustings server.") from None
    for game in games:
        if game not in known:
            raise BotError(f"{api.url} has no game {game}. It has {', '.join(known)}.")


def sign_in(api: Api, token: str) -> Json:
    """Makes the client use the token, and returns its player."""
    api.use_token(token.strip())
    me = api.get("/me").body
    if not is_safe_id(str(me.get("id", ""))):
        raise BotError(f"{api.url} is not a Hustings server.")
    return me


def _sign_up(api: Api, function: str, name: str | None) -> str:
    while True:
        wanted = name or f"{function[: LONGEST_NAME - 7]} {secrets.token_hex(3)}"
        reply = api.request("POST", "/players", {"name": wanted})
        if "token" in reply.body:
            return str(reply.body["token"])
        # A lost reply leaves its name taken, so a name that was made up is made up again.
        if name or reply.code != "name-taken":
            raise BotError(
                f"Cannot sign up as {wanted}. {reply.detail} "
                "To play as an existing player, set HUSTINGS_TOKEN."
            )
