"""Every error as an RFC 9457 problem."""

from http import HTTPStatus
from typing import Annotated, TypedDict

import orjson
import structlog
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from events.fields import Format
from events.problem import Code, Problem, ProblemExtras
from events.store.connections import STORE_ERRORS
from service.http.bodies import too_large

MEDIA_TYPE = "application/problem+json"

STATUS: dict[Code, int] = {
    "malformed": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not-found": 404,
    "method-not-allowed": 405,
    "decision-closed": 409,
    "offer-closed": 409,
    "seat-taken": 409,
    "name-taken": 409,
    "wrong-status": 409,
    "in-progress": 409,
    "too-large": 413,
    "invalid": 422,
    "key-reused": 422,
    "illegal-move": 422,
    "rate-limited": 429,
    "internal": 500,
    "unavailable": 503,
}

log = structlog.get_logger()


class _StandardFields(TypedDict):
    type: Annotated[str, "Always `about:blank`: go by `code`."]
    title: Annotated[str, "The name of the HTTP status."]
    status: Annotated[int, Format(minimum=400), "The HTTP status."]
    code: Code
    detail: Annotated[str, "What went wrong and what to do, in words that may change."]


class ProblemBody(_StandardFields, ProblemExtras):
    """An RFC 9457 problem. Treat an unknown `code` by its status."""


def install(app: Flask) -> None:
    app.register_error_handler(Problem, respond)
    app.register_error_handler(HTTPException, _from_flask)
    for kind in STORE_ERRORS:
        app.register_error_handler(kind, _from_redis)
    app.register_error_handler(Exception, _from_a_bug)


def respond(problem: Problem) -> Response:
    status = STATUS[problem.code]
    body: ProblemBody = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": problem.code,
        "detail": problem.detail,
        **problem.more,
    }
    response = Response(orjson.dumps(body), status, content_type=MEDIA_TYPE)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503) or problem.code == "in-progress":
        response.headers["Retry-After"] = str(problem.more.get("retry_after", 1))
    return response


def _from_flask(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = respond(Problem("method-not-allowed", f"This route takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    if error.code == 404:
        return respond(Problem("not-found", "There is no such route. /openapi.yaml lists them."))
    if error.code == 413:
        return respond(too_large())
    if error.code is not None and error.code < 500:
        return respond(Problem("malformed", error.description or "The request cannot be read."))
    return _from_a_bug(error)


def _from_redis(error: Exception) -> Response:
    log.warning("Redis failed", error=type(error).__name__, route=request.endpoint)
    detail = "The store cannot be used just now. Sending the same request again is safe."
    return respond(Problem("unavailable", detail))


def _from_a_bug(error: Exception) -> Response:
    log.error("request failed", route=request.endpoint, exc_info=error)
    return respond(Problem("internal", "The server has a fault, which has been logged."))
