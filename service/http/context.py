"""The current request's context: the service, the caller, and helpers that build replies."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec

import orjson
from flask import Request, Response, current_app, request
from werkzeug.datastructures import Headers
from werkzeug.exceptions import RequestEntityTooLarge

from events.commands.context import Origin
from events.match.signing import Signed
from events.problem import Problem
from events.store.idempotency import IdempotencyClaim
from games.shapes import Json
from service.accounts.tokens import Caller, serving
from service.http import bodies, idempotency, pacing
from service.http.counters import Allowance
from service.http.limits import network_of
from service.wiring import Hustings

P = ParamSpec("P")


@dataclass(slots=True)
class RequestContext:
    """The state of one request, which routes read instead of Flask's context proxies.

    Reading an attribute of the request takes 0.2 µs of CPU this way, against 2.4 µs through
    `flask.request` (Flask 3.1, median of 9 runs of 20,000).
    """

    request: Request
    hustings: Hustings
    route: Any
    id: str = ""
    began: float = 0.0
    caller: Caller | None = None
    allowance: Allowance | None = None
    claim: IdempotencyClaim | None = None
    # Whether a failure from here on leaves it safe to send the request again with no key.
    repeatable: bool = True
    # Whom its work is charged to: the caller's account, or else its address.
    payer: str = ""
    stores_bytes: bool = False
    # When all of it had arrived, by the service's clock, if its route is `timed`.
    received_at: int | None = None

    @property
    def claims_key(self) -> bool:
        """Whether it has an `Idempotency-Key` that its route honours."""
        return (
            self.request.method == "POST"
            and "HTTP_IDEMPOTENCY_KEY" in self.request.environ
            and getattr(self.route, "needs_token", False)
            and not getattr(self.route, "without_retries", False)
        )


_current: ContextVar[RequestContext] = ContextVar("request_context")
request_context = _current.get


def begin() -> RequestContext:
    """Creates the context of the current request."""
    # Despite its underscore, `_get_current_object` is Werkzeug's documented way to unwrap a proxy.
    app, sent = current_app._get_current_object(), request._get_current_object()  # type: ignore[attr-defined]
    _current.set(
        RequestContext(sent, app.extensions["hustings"], app.view_functions.get(sent.endpoint))
    )
    pacing.current.set(None)
    return request_context()


def parts() -> Hustings:
    """Returns the service that is handling the current request."""
    return request_context().hustings


def receive(context: RequestContext) -> Problem | None:
    """Reads the body of a `timed` route and notes the time, before anything can hold it up.

    Returns the problem with the body, if any, to be raised once the request has been counted.
    """
    if getattr(context.route, "timed", False):
        try:
            bodies.raw(context.request)
        except Problem as problem:
            return problem
        except RequestEntityTooLarge:
            return bodies.too_large()
        context.received_at = context.hustings.store.clock.now()
    return None


def admit(context: RequestContext) -> None:
    """Identifies the caller and holds it to its share of the CPU and to its rates.

    Raises `rate-limited` or `unauthenticated`. A bad token is refused even where none is needed, so
    that its sender is never silently treated as a spectator.
    """
    sent, hustings, token = context.request, context.hustings, bearer()
    anonymous = sent.method == "OPTIONS" or sent.path == "/metrics"
    context.caller = known = hustings.tokens.caller(token) if token and not anonymous else None
    context.payer = known.player if known else address()
    if hustings.limits.on:
        pacing.current.set(hustings.pacer.open(context.payer))
        # A token may be revoked while its request waits.
        if pacing.pause() and known:
            context.caller = known = hustings.tokens.caller(token)
    serving.set(known)
    if known:
        hustings.tokens.note_use(known)
    if anonymous:
        return
    if hustings.limits.on and sent.path.startswith("/v1/"):
        context.allowance = hustings.limits.count_request(
            context.payer, known.token_id if known else None
        )
        if context.allowance:
            context.allowance.require()
    if token and not known:
        raise Problem("unauthenticated", "This token is not known, or has been revoked.")
    if (
        not token
        and "HTTP_AUTHORIZATION" in sent.environ
        and not hasattr(context.route, "allows_basic")
    ):
        raise Problem("unauthenticated", "Send the header as `Authorization: Bearer TOKEN`.")


def bearer() -> str:
    """Returns the request's bearer token, or an empty string."""
    header: str = request_context().request.environ.get("HTTP_AUTHORIZATION", "")
    scheme, _, token = header.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def address() -> str:
    """Returns the client's address, as rate limits count it."""
    return network_of(request.remote_addr)


def claim() -> IdempotencyClaim | None:
    """Returns this request's claim on its idempotency key, if it sent one."""
    return request_context().claim


def caller() -> Caller:
    """Returns the authenticated caller. Raises `unauthenticated` if there is none."""
    found = request_context().caller
    if found is None:
        detail = "Send `Authorization: Bearer TOKEN`. POST /v1/players gives you a token."
        raise Problem("unauthenticated", detail)
    return found


def origin(body: Json) -> Origin:
    """Returns how the current request came, given its body with `seen` and `signature`."""
    context, signed = request_context(), Signed(body["seen"], body["signature"])
    return Origin(context.hustings.tokens.sent_with(caller()), signed, context.received_at)


def visitor() -> str | None:
    """Returns the calling player's id, or None if the request has no token."""
    known = request_context().caller
    return known.player if known else None


def is_arbiter() -> bool:
    """Whether the caller may act as an arbiter. The account says, as the operator can change it."""
    player = visitor()
    return bool(player and parts().accounts.acts_as_arbiter(player))


def signed_in(route: Callable[P, Response]) -> Callable[P, Response]:
    """Makes a route require a token, and honour `Idempotency-Key` on a POST.

    Put it above `arguments`, so that a missing token is reported before a wrong field.
    """

    @wraps(route)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> Response:
        known, sent = caller(), request_context().request
        if sent.method not in ("GET", "HEAD") and known.scope == "read":
            raise Problem("forbidden", "This token has the scope `read`, so it cannot act.")
        if request_context().claims_key:
            request_context().claim = claimed = idempotency.claim(parts(), known.player)
            return idempotency.once(parts(), known.player, claimed, lambda: route(*args, **kwargs))
        return route(*args, **kwargs)

    vars(guarded)["needs_token"] = True  # for the spec
    return guarded


def owner_only(route: Callable[P, Response]) -> Callable[P, Response]:
    """Refuses an app's token, on a route that changes the account or manages its tokens.

    Put it just below `signed_in`, which refuses every write with a `read` token.
    """

    @wraps(route)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> Response:
        if caller().delegated:
            detail = "An app's token cannot manage the account. That needs the scope `play`."
            raise Problem("forbidden", detail)
        return route(*args, **kwargs)

    vars(guarded)["owner_only"] = True  # for the spec
    return guarded


def without_retries(route: Callable[P, Response]) -> Callable[P, Response]:
    """Makes a route ignore `Idempotency-Key`, so no reply is stored. Put it below `signed_in`."""
    vars(route)["without_retries"] = True
    return route


def timed(route: Callable[P, Response]) -> Callable[P, Response]:
    """Notes when each of a route's requests has arrived. Put it below `signed_in`."""
    vars(route)["timed"] = True
    return route


def tagged(route: Callable[P, Response]) -> Callable[P, Response]:
    """Gives a route's replies an `ETag`."""
    vars(route)["tagged"] = True
    return route


class JsonResponse(Response):
    def __init__(self, body: Any, status: int) -> None:
        super().__init__(orjson.dumps(body), status, content_type="application/json")

    def get_wsgi_headers(self, environ: Any) -> Headers:
        """Werkzeug copies and checks all headers again, for the sake of replies with no body."""
        return self.headers if self.status_code in (200, 201) else super().get_wsgi_headers(environ)


def reply(body: Any, status: int = 200, location: str | None = None) -> Response:
    """Returns a JSON response. For speed it skips the schema; tests hold replies to the spec."""
    response = JsonResponse(body, status)
    if location:
        response.headers["Location"] = location
    return response
