"""Reads a request's body as JSON, whatever its content type claims, within the limits."""

import json
from typing import Any

import gevent
import orjson
from flask import Request

from events.problem import Problem, invalid
from games.shapes import Json

LARGEST_BODY = 64 * 1024
DEEPEST_NESTING = 32
SLOWEST_BODY_SECONDS = 5
# Where the WSGI environment has the body once it is read, so that a timer is set only once.
_READ = "hustings.body"


def too_large() -> Problem:
    return Problem("too-large", f"A body has at most {LARGEST_BODY // 1024} KB.")


def raw(request: Request) -> bytes:
    """Returns the body's bytes. Raises a Problem if it is too large or arrives too slowly."""
    body: bytes | None = request.environ.get(_READ)
    if body is None:
        slow = Problem("malformed", f"The body did not arrive within {SLOWEST_BODY_SECONDS} s.")
        with gevent.Timeout(SLOWEST_BODY_SECONDS, slow):
            body = request.environ[_READ] = request.get_data()
    if len(body) > LARGEST_BODY:
        raise too_large()
    return body


def json_object(request: Request) -> Json:
    """Returns the body as a JSON object, `{}` if it is empty. Otherwise raises a Problem."""
    body = raw(request)
    if not body.strip():
        return {}
    try:
        text = body.decode(_encoding(request, body))
        value = orjson.loads(text.removeprefix("\ufeff"))
    except (UnicodeError, LookupError) as error:
        raise Problem("malformed", "The body is not readable text. Send JSON in UTF-8.") from error
    except orjson.JSONDecodeError as error:
        raise Problem("malformed", _why_not_json(text, error)) from error
    if text.count("{") + text.count("[") > DEEPEST_NESTING and _too_deep(value):
        raise Problem("malformed", f"The body is nested more than {DEEPEST_NESTING} deep.")
    if not isinstance(value, dict):
        raise invalid("body", "Must be a JSON object.")
    return value


def _encoding(request: Request, body: bytes) -> str:
    detected = json.detect_encoding(body)
    if ";" not in request.environ.get("CONTENT_TYPE", ""):
        return detected
    declared = request.mimetype_params.get("charset", "").lower()
    legacy = declared in ("iso-8859-1", "latin1", "latin-1", "windows-1252")
    return declared if legacy and detected == "utf-8" else detected


def _why_not_json(text: str, error: orjson.JSONDecodeError) -> str:
    hint = ""
    if text.lstrip()[:1].isalpha() and "=" in text:
        hint = ' It looks like a form; send an object such as {"name": "Ada"}.'
    elif "'" in text and '"' not in text:
        hint = " JSON takes double quotes; your shell may have removed them."
    return f"The body is not JSON: {error.msg}, at line {error.lineno}, column {error.colno}.{hint}"


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return any(isinstance(each, dict | list) for each in level)
