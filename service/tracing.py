"""Gives each request an id, and counts and times it."""

import os
import re
import time

import structlog
from flask import Response, g, request

from service.context import parts

REQUEST_ID = "X-Request-Id"
# From a proxy. A token has an underscore, so one that is sent here by mistake is not logged.
_GIVEN_ID = re.compile("[A-Za-z0-9-]{8,64}")

log = structlog.get_logger()


def begin() -> None:
    given = request.environ.get("HTTP_X_REQUEST_ID", "")
    g.trace = given if _GIVEN_ID.fullmatch(given) else os.urandom(8).hex(), time.perf_counter()
    structlog.contextvars.bind_contextvars(request_id=g.trace[0])


def end(response: Response) -> None:
    (request_id, began), hustings = g.trace, parts()
    seconds, meters = time.perf_counter() - began, hustings.store.meters
    operation = (request.endpoint or "unknown").rpartition(".")[2]
    response.headers.add(REQUEST_ID, request_id)
    meters.count("replies", str(response.status_code))
    if b"wait=" not in request.query_string:
        meters.observe("request_seconds", seconds, operation)
    if hustings.settings.access_log == "on":
        # Never the path or the query as they were sent: either could hold a token.
        match = (request.view_args or {}).get("match_id", "")
        log.info(
            "request",
            operation=operation,
            status=response.status_code,
            ms=round(1000 * seconds, 1),
            player=g.caller and g.caller.player,
            match=match if hustings.store.is_match_id(match) else None,
        )
