"""What a route works with: the service's parts, who is calling, and the shape of a reply."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec

import orjson
from flask import Response, current_app, g, request

from events.claims import Claim
from events.problem import Problem
from service import retries
from service.limits import network_of
from service.tokens import Caller
from service.wiring import Hustings

P = ParamSpec("P")


def parts() -> Hustings:
    hustings: Hustings = current_app.extensions["hustings"]
    return hustings


def admit() -> None:
    """A bad token is refused even where none is needed, so that it never passes for a spectator."""
    g.caller = g.claim = None
    if request.method == "OPTIONS" or request.path == "/metrics":
        return
    hustings, token = parts(), bearer()
    g.caller = known = hustings.tokens.caller(token) if token else None
    if hustings.limits.on and request.path.startswith("/v1/"):
        _count_request(hustings, known)
    if token and not known:
        raise Problem("unauthenticated", "This token is not known, or has been revoked.")
    if not token and "HTTP_AUTHORIZATION" in request.environ:
        raise Problem("unauthenticated", "Send the header as `Authorization: Bearer TOKEN`.")


def bearer() -> str:
    scheme, _, token = str(request.environ.get("HTTP_AUTHORIZATION", "")).strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _count_request(hustings: Hustings, known: Caller | None) -> None:
    rate = hustings.settings.token_rate if known else hustings.settings.address_rate
    g.allowance = hustings.limits.spend(rate, known.token_id if known else address())
    if g.allowance:
        g.allowance.require("This token" if known else "This address, without a token,")


def address() -> str:
    return network_of(request.remote_addr)


def claim() -> Claim | None:
    """This request's hold on its idempotency key, if it has one."""
    return g.claim  # type: ignore[no-any-return]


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
    retried = not getattr(route, "without_retries", False)

    @wraps(route)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> Response:
        known = caller()
        if request.method not in ("GET", "HEAD") and known.scope != "play":
            raise Problem("forbidden", "This token has the scope `read`. Use one with `play`.")
        if request.method == "POST" and retries.HEADER in request.headers and retried:
            return retries.once(parts(), known.player, lambda: route(*args, **kwargs))
        return route(*args, **kwargs)

    vars(guarded)["needs_token"] = True  # for the spec
    return guarded


def without_retries(route: Callable[P, Response]) -> Callable[P, Response]:
    """Goes below `signed_in`, on a route whose reply must not be kept."""
    vars(route)["without_retries"] = True
    return route


def tagged(route: Callable[P, Response]) -> Callable[P, Response]:
    """Its replies have an `ETag`."""
    vars(route)["tagged"] = True
    return route


def reply(body: Any, status: int = 200, location: str | None = None) -> Response:
    """Skips the reply's schema, which costs more than the route. Tests hold replies to the spec."""
    response = Response(orjson.dumps(body), status, content_type="application/json")
    if location:
        response.headers["Location"] = location
    return response


def listing(items: Sequence[Any], following: str | None = None) -> Response:
    return reply({"items": items, "next": following})
