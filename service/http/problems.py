"""Every error as an RFC 9457 problem."""

from http import HTTPStatus
from typing import Annotated, TypedDict

import orjson
import structlog
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from events.fields import Format
from events.operations import disks
from events.operations.errors import described
from events.problem import Code, Problem, ProblemExtras
from events.proof.keyring import KeysUnusable
from events.store.connections import STORE_ERRORS
from service.http.bodies import too_large
from service.http.context import parts, request_context
from service.http.idempotency import HEADER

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

# Python's own names for these differ between its versions.
_TITLES = {413: "Request Entity Too Large", 414: "URI Too Long", 422: "Unprocessable Entity"}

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
    app.register_error_handler(KeysUnusable, _from_the_keys)
    app.register_error_handler(Exception, _from_a_bug)


def body_of(problem: Problem, status: int) -> ProblemBody:
    return {
        "type": "about:blank",
        "title": _TITLES.get(status) or HTTPStatus(status).phrase,
        "status": status,
        "code": problem.code,
        "detail": problem.detail,
        **problem.more,
    }


def respond(problem: Problem) -> Response:
    status = STATUS[problem.code]
    response = Response(orjson.dumps(body_of(problem, status)), status, content_type=MEDIA_TYPE)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == 503 or problem.code == "in-progress" or "retry_after" in problem.more:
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
    disk = disks.cause_of(error, parts().settings.data)
    cause = {"cause": disk} if disk else {}
    log.warning("Redis failed", error=type(error).__name__, route=request.endpoint, **cause)
    return respond(Problem("unavailable", f"The store cannot be used just now. {_advice()}"))


def _advice() -> str:
    """Says whether to send a request again. Redis may have taken a write whose reply was lost."""
    context = request_context()
    takes_key = hasattr(context.route, "needs_token") and not hasattr(
        context.route, "without_retries"
    )
    if context.repeatable or (takes_key and HEADER in request.headers):
        return "Sending the same request again is safe."
    advice = "This request may have taken effect, so check before you send it again."
    return advice + f" A request with an `{HEADER}` can always be repeated." * takes_key


def _from_the_keys(_: KeysUnusable) -> Response:
    detail = (
        "This server has no key with which to sign receipts. Nothing was done: try again later."
    )
    return respond(Problem("unavailable", detail))


def _from_a_bug(error: Exception) -> Response:
    log.error("request failed", route=request.endpoint, **described(error))
    return respond(Problem("internal", "The server has a fault, which has been logged."))
