"""Gives each request an id, and counts and times it."""

import os
import re
import time

import structlog
from flask import Response

from service.http.context import Visit

REQUEST_ID = "X-Request-Id"
# From a proxy. A token has an underscore, so one that is sent here by mistake is not logged.
_GIVEN_ID = re.compile("[A-Za-z0-9-]{8,64}")

log = structlog.get_logger()


def begin(visit: Visit) -> None:
    given = visit.request.environ.get("HTTP_X_REQUEST_ID")
    visit.id = given if given and _GIVEN_ID.fullmatch(given) else os.urandom(8).hex()
    visit.began = time.perf_counter()
    structlog.contextvars.bind_contextvars(request_id=visit.id)


def end(visit: Visit, response: Response) -> None:
    request, hustings = visit.request, visit.hustings
    seconds, meters = time.perf_counter() - visit.began, hustings.store.meters
    operation = visit.route.__name__ if visit.route else "unknown"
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
            player=visit.caller and visit.caller.player,
            match=match if hustings.store.is_match_id(match) else None,
        )
