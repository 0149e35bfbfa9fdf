"""Gives each request an id, and counts and times it."""

import os
import re
import time

import structlog
from flask import Response

from service.http.context import RequestContext

REQUEST_ID = "X-Request-Id"
# The ids accepted from a proxy. Tokens have an underscore, so one sent by mistake is not logged.
_GIVEN_ID = re.compile("[A-Za-z0-9-]{8,64}")

log = structlog.get_logger()


def begin(context: RequestContext) -> None:
    """Starts the request's timer, and binds its id to every log line."""
    given = context.request.environ.get("HTTP_X_REQUEST_ID")
    context.id = given if given and _GIVEN_ID.fullmatch(given) else os.urandom(8).hex()
    context.began = time.perf_counter()
    structlog.contextvars.bind_contextvars(request_id=context.id)


def record_time(context: RequestContext) -> None:
    """Records the request's time so far. `end` does this, except for one that asks to wait."""
    seconds = time.perf_counter() - context.began
    context.hustings.store.metrics.observe("request_seconds", seconds, _operation(context))


def end(context: RequestContext, response: Response) -> None:
    """Records the request's metrics, and writes its access log line if that log is on."""
    request, hustings = context.request, context.hustings
    hustings.store.metrics.count("replies", str(response.status_code))
    if b"wait=" not in request.query_string:
        record_time(context)
    if hustings.settings.access_log == "on":
        # Never the path or the query as they were sent: either could hold a token.
        match = (request.view_args or {}).get("match_id", "")
        log.info(
            "request",
            operation=_operation(context),
            status=response.status_code,
            ms=round(1000 * (time.perf_counter() - context.began), 1),
            player=context.caller and context.caller.player,
            match=match if hustings.store.is_match_id(match) else None,
        )


def _operation(context: RequestContext) -> str:
    return str(context.route.__name__) if context.route else "unknown"
