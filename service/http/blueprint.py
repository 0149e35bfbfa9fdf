"""A flask-smorest blueprint with strict request parsing, whose replies are named by class."""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import TYPE_CHECKING, Any

import flask
import flask_smorest
from flask import Request, Response, current_app
from marshmallow import Schema, ValidationError

from events.fields import schema_name_of
from events.problem import Code, invalid, misshapen
from games.shapes import Json
from service.http.bodies import json_object
from service.http.context import caller

Route = Callable[..., Response]

LOCATION = {"Location": {"description": "The path of what was made.", "schema": {"type": "string"}}}


def refuses(*codes: Code) -> Callable[[Route], Route]:
    """Names a route's own problems, for the spec. Those of tokens, paths and bodies are implied."""

    def mark(route: Route) -> Route:
        vars(route)["refuses"] = codes
        return route

    return mark


def refuse_stray_query(request: Request) -> None:
    """Refuses a query on a route that takes none, which would otherwise be silently ignored."""
    if not (request.query_string and request.path.startswith("/v1/") and request.endpoint):
        return
    route = current_app.view_functions[request.endpoint]
    declared = getattr(route, "_apidoc", {}).get("arguments", {}).get("parameters", ())
    if request.method != "OPTIONS" and all(each["in"] != "query" for each in declared):
        if getattr(route, "needs_token", False):
            caller()  # whoever put a token in the URL should hear where it belongs
        for name in request.args:
            raise invalid(name, "Unknown field. This route takes no query.")


def _body(kind: type[Schema], request: Request) -> Any:
    return _load(kind, json_object(request))


def _query(kind: type[Schema], request: Request) -> Any:
    return _remembered_query(kind, request.environ.get("QUERY_STRING", "")).copy()


@lru_cache(maxsize=256)
def _remembered_query(kind: type[Schema], text: str) -> Any:
    """Clients send the same few queries, such as `wait=30`, again and again."""
    sent = Request({"QUERY_STRING": text}).args
    for name, values in sent.lists():
        if len(values) > 1:
            raise invalid(name, "Send this parameter only once.")
    return _load(kind, sent.to_dict())


def _load(kind: type[Schema], sent: Json) -> Any:
    try:
        return _instance(kind).load(sent)
    except ValidationError as error:
        raise misshapen(error) from error


@cache
def _instance(kind: type[Schema]) -> Schema:
    return kind()


def _for_the_spec(decorator: Callable[[Route], Route]) -> Callable[[Route], Route]:
    """Keeps what one of flask-smorest's decorators notes on a route, and leaves out its wrapper."""

    def note(route: Route) -> Route:
        noted = vars(decorator(route))
        vars(route).update({name: noted[name] for name in noted.keys() - {"__wrapped__"}})
        return route

    return note


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # The classes that its routes send. The spec describes these, and all that they hold.
        self.reply_types: list[type] = []

    def arguments(self, schema: type[Schema], location: str = "json") -> Callable[[Route], Route]:
        """Checks the body or the query by a schema, and passes it to the route."""
        document = _for_the_spec(super().arguments(schema, location=location))
        read = {"json": _body, "query": _query}[location]

        def decorate(route: Route) -> Route:
            @wraps(route)
            def checked(*args: Any, **path: Any) -> Response:
                return route(*args, read(schema, flask.request), **path)

            return document(checked)

        return decorate

    def response(self, status: int, schema: Any = None, **options: Any) -> Callable[[Route], Route]:
        """Documents a route's reply. `schema` is its class, a union's name, or JSON Schema."""
        if isinstance(schema, type):
            self.reply_types.append(schema)
            schema = schema_name_of(schema).format(game="")
        return _for_the_spec(super().response(status, schema, **options))

    def alt_response(self, status: int, **options: Any) -> Callable[[Route], Route]:
        return _for_the_spec(super().alt_response(status, **options))

    if TYPE_CHECKING:  # flask-smorest has no annotations

        def route(self, rule: str, **options: Any) -> Callable[[Route], Route]: ...
        def doc(self, **options: Any) -> Callable[[Route], Route]: ...
