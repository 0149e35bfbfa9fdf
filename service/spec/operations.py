"""Completes what flask-smorest knows of an operation: its id, security, errors and examples."""

from collections.abc import Callable
from typing import Any

from events.problem import Code
from games import registry
from games.shapes import Json
from service.http import idempotency
from service.http.headers import RATE_HEADERS
from service.http.problems import MEDIA_TYPE, STATUS
from service.spec.examples import Examples, notifications, seeks, staging, tournaments
from service.spec.json_schema import SCHEMAS, Schemas, pascal, ref, text, time
from service.spec.problem_codes import explained

CODES, RAW_CONTENT = "x-codes", "x-content"

# Generators drop a reply of a type that they cannot parse, but hand over one of no type as bytes.
_RAW_TYPES = {"application/x-ndjson"}

_HEADERS = {
    "Server-Time": {"description": "The server's clock, for reading deadlines.", "schema": time()},
    "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}},
    "WWW-Authenticate": {"description": "Always `Bearer`.", "schema": text()},
    "ETag": {"description": "Send it back as `If-None-Match`.", "schema": text()},
}
_PERHAPS_RETRY_AFTER = {
    "description": "Seconds to wait. Absent if waiting will not help.",
    "schema": {"type": "integer"},
}
_OCCASIONAL_HEADERS = {
    idempotency.REPLAYED: {"description": "`true` if this is an earlier try's.", "schema": text()},
    **{
        name: {"description": f"{meaning} Absent if limits are off.", "schema": {"type": "integer"}}
        for name, meaning in zip(
            RATE_HEADERS,
            ("Requests in each window.", "Those left in this one.", "Seconds until the next."),
            strict=True,
        )
    },
}
_IDEMPOTENCY_KEY = {
    "in": "header",
    "name": idempotency.HEADER,
    "description": "Any text of your own. For 24 hours, the same request with it is done once.",
    "schema": text(pattern=f"^{idempotency.KEY_PATTERN}$"),
}
_IF_NONE_MATCH = {
    "in": "header",
    "name": "If-None-Match",
    "description": "The `ETag` of the copy that you have.",
    "schema": text(),
}
_HEADER_OF_STATUS = {401: "WWW-Authenticate", 429: "Retry-After", 503: "Retry-After"}


def describe_path(parameter: Json) -> None:
    """Gives a path's parameter a description, and an example if there is one for its name."""
    name = parameter["name"]
    known = {
        "match_id": staging.MATCH_ID,
        "player_id": staging.PLAYER_ID,
        "dispute_id": f"{staging.MATCH_ID}-5",
        "token_id": staging.TOKEN_ID,
        "webhook_id": notifications.WEBHOOK_ID,
        "seek_id": seeks.SEEK_ID,
        "tournament_id": tournaments.TOURNAMENT_ID,
        "game": registry.keys()[0],
        "seq": 4,
        "number": 1,
    }
    if name == "number":
        parameter["description"] = "The message's `number`."
    if name == "seq":
        parameter["description"] = "The event's `seq`."
    parameter.setdefault("description", f"The {name.removesuffix('_id')}'s `id`.")
    if name in known:
        parameter["example"] = known[name]


class Operations:
    """Collects in `components` what the operations share."""

    def __init__(self, schemas: Schemas, found: Examples) -> None:
        self._schemas, self._examples = schemas, found
        headers = {name: header | {"required": True} for name, header in _HEADERS.items()}
        self.components: Json = {
            "headers": headers | _OCCASIONAL_HEADERS,
            "responses": {},
            "examples": {},
        }

    def complete(self, path: str, method: str, operation: Json, route: Callable[..., Any]) -> Json:
        name = route.__name__
        for parameter in operation.get("parameters", ()):
            _plain_parameter(parameter)
        body = operation.get("requestBody")
        if body and "application/json" in body["content"]:
            schema = self._illustrate(body["content"]["application/json"], name)
            body["required"] = "required" in schema or "oneOf" in schema
        # Only the OAuth routes describe a 400 of their own.
        replies = {s: r for s, r in operation["responses"].items() if s[0] in "23" or s == "400"}
        writes = method != "get" and getattr(route, "needs_token", False)
        keyed = writes and method == "post" and not getattr(route, "without_retries", False)
        if keyed:
            operation.setdefault("parameters", []).append(_IDEMPOTENCY_KEY)
        if getattr(route, "tagged", False):
            operation.setdefault("parameters", []).append(_IF_NONE_MATCH)
            replies["304"] = {"description": "It is as it was when it had that `ETag`."}
            for reply in replies.values():
                reply["headers"] = _headers("ETag")
        counted = (
            (*RATE_HEADERS, *[idempotency.REPLAYED] * keyed) if path.startswith("/v1/") else ()
        )
        for reply in replies.values():
            reply.setdefault("headers", {}).update(_headers("Server-Time", *counted))
            for media in reply.get("content", {}).values():
                self._illustrate(media, name)
            if raw := _RAW_TYPES & reply.get("content", {}).keys():
                reply["description"] = f"A file, as `{raw.pop()}`."
                reply[RAW_CONTENT] = reply.pop("content")
        codes = {*_shared_codes(path, operation), *getattr(route, "refuses", ())}
        codes |= {"forbidden"} if writes or hasattr(route, "owner_only") else set()
        codes |= {"in-progress", "key-reused"} if keyed else set()
        for status in {STATUS[code] for code in codes}:
            own = [code for code in STATUS if code in codes and STATUS[code] == status]
            replies.setdefault(str(status), self._problem(status, own))
        if "rate-limited" in getattr(route, "refuses", ()):
            replies["429"] = self._quota_problem()
        security: list[Json] = [{"bearer": []}]
        return {
            "operationId": name,
            "summary": operation["summary"],
            **operation,
            "security": security if getattr(route, "needs_token", False) else [*security, {}],
            "responses": dict(sorted(replies.items())),
        }

    def _illustrate(self, media: Json, operation: str) -> Json:
        """Adds the examples of a body's schema, and gives that schema."""
        name = media.get("schema", {}).get("$ref", "").removeprefix(SCHEMAS)
        key = f"{name}:{operation}" if f"{name}:{operation}" in self._examples else name
        if key in self._examples:
            media["examples"] = {label: self._example(key, label) for label in self._examples[key]}
        return self._schemas[name] if name else {}

    def _example(self, key: str, label: str) -> Json:
        schema, _, operation = key.partition(":")
        name = schema + pascal(f"{operation} {label}")
        self.components["examples"][name] = {"value": self._examples[key][label]}
        return {"$ref": f"#/components/examples/{name}"}

    def _quota_problem(self) -> Json:
        """Returns the 429 of a route that has a quota which time does not restore."""
        responses = self.components["responses"]
        headers = _headers("Server-Time") | {"Retry-After": _PERHAPS_RETRY_AFTER}
        responses["QuotaOrRateLimited"] = responses["RateLimited"] | {"headers": headers}
        return {"$ref": "#/components/responses/QuotaOrRateLimited"}

    def _problem(self, status: int, codes: list[Code]) -> Json:
        name = "Or".join(map(pascal, codes))
        shown = {code: self._example("Problem", code) for code in codes}
        self.components["responses"][name] = {
            "description": explained(codes),
            CODES: codes,
            "headers": _headers("Server-Time", _HEADER_OF_STATUS.get(status)),
            "content": {MEDIA_TYPE: {"schema": ref("Problem"), "examples": shown}},
        }
        return {"$ref": f"#/components/responses/{name}"}


def _shared_codes(path: str, operation: Json) -> list[Code]:
    """Any request may carry a token, which is looked up in Redis."""
    codes: list[Code] = ["unauthenticated", "unavailable", "internal"]
    if "{" in path:
        codes += ["not-found"]
    if "requestBody" in operation:
        codes += ["malformed", "too-large", "invalid"]
    if path.startswith("/v1/"):
        codes += ["invalid", "rate-limited"]
    return codes


def _plain_parameter(parameter: Json) -> None:
    """Removes `null` from a parameter's type: a URL can leave one out, but has no null."""
    schema = parameter["schema"]
    if isinstance(schema.get("type"), list):
        [schema["type"]] = [kind for kind in schema["type"] if kind != "null"]


def _headers(*names: str | None) -> Json:
    return {name: {"$ref": f"#/components/headers/{name}"} for name in names if name}
