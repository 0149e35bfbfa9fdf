"""What a route works with: the service's parts, who is calling, and the shape of a reply."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec

import orjson
from flask import Response, current_app, g, request

from events.problem import Problem
from service.accounts import Caller
from service.wiring import Hustings

P = ParamSpec("P")


def parts() -> Hustings:
    hustings: Hustings = current_app.extensions["hustings"]
    return hustings


def authenticate() -> None:
    """A bad token is refused even where none is needed, so that it never passes for a spectator."""
    g.caller = None
    header = request.environ.get("HTTP_AUTHORIZATION")
    if header is None or request.method == "OPTIONS":
        return
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Problem("unauthenticated", "Send the header as `Authorization: Bearer TOKEN`.")
    g.caller = parts().accounts.caller(token.strip())
    if g.caller is None:
        raise Problem("unauthenticated", "This token is not known, or has been revoked.")


def caller() -> Caller:
    found: Caller | None = g.caller
    if found is None:
        detail = "Send `Authorization: Bearer TOKEN`. POST /v1/players gives you a token."
        raise Problem("unauthenticated", detail)
    return found


def visitor() -> str | None:
    """The calling player, or None for anyone without a token."""
    return g.caller and g.caller.player  # type: ignore[no-any-return]


def is_arbiter() -> bool:
    return bool(g.caller and g.caller.arbiter)


def signed_in(route: Callable[P, Response]) -> Callable[P, Response]:
    """Goes above `arguments`, so that a missing token is named before a wrong field."""

    @wraps(route)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> Response:
        caller()
        return route(*args, **kwargs)

    vars(guarded)["needs_token"] = True  # for the spec
    return guarded


def reply(body: Any, status: int = 200, location: str | None = None) -> Response:
    """Skips the reply's schema, which costs more than the route. Tests hold replies to the spec."""
    response = Response(orjson.dumps(body), status, content_type="application/json")
    if location:
        response.headers["Location"] = location
    return response


def listing(items: Sequence[Any], following: str | None = None) -> Response:
    return reply({"items": items, "next": following})
