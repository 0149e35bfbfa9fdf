"""A flask-smorest blueprint with strict request parsing, whose replies are named by class."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, cast

import flask_smorest
from flask import Request, Response, current_app
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from events.fields import schema_name_of
from events.problem import Code, invalid, misshapen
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


class _Parser(FlaskParser):
    def parse(self, argmap: Any, req: Any = None, *, location: Any = None, **_: Any) -> Any:
        """Loads the body or the query with a cached schema, and skips loading an empty query.

        This replaces webargs's `parse`, so setup.cfg caps its version. An empty query takes 4 µs of
        CPU, against 75 µs with the stock parser, or 24 µs if that is given a schema instance
        (webargs 8.7, `AsQuery`, median of 5 runs of 100).
        """
        schema, req = _instance(argmap), self.get_default_request()
        if location == "query" and not req.query_string and (empty := _defaults(argmap)):
            return empty.copy()
        if location == "query":
            _refuse_repeats(req)
        try:
            sent = json_object(req) if location == "json" else self.load_querystring(req, schema)
            return schema.load(sent)
        except ValidationError as error:
            raise misshapen(error) from error


def _refuse_repeats(request: Request) -> None:
    for name, values in request.args.lists():
        if len(values) > 1:
            raise invalid(name, "Send this parameter only once.")


@cache
def _instance(kind: type[Schema]) -> Schema:
    return kind()


@cache
def _defaults(kind: type[Schema]) -> Any:
    return None if _instance(kind).validate({}) else _instance(kind).load({})


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # The classes that its routes send. The spec describes these, and all that they hold.
        self.reply_types: list[type] = []

    def response(self, status: int, schema: Any = None, **options: Any) -> Callable[[Route], Route]:
        """Documents a route's reply. `schema` is its class, a union's name, or JSON Schema."""
        if isinstance(schema, type):
            self.reply_types.append(schema)
            schema = schema_name_of(schema).format(game="")
        return cast(Callable[[Route], Route], super().response(status, schema, **options))

    if TYPE_CHECKING:  # flask-smorest has no annotations

        def route(self, rule: str, **options: Any) -> Callable[[Route], Route]: ...
        def arguments(self, schema: Any, **options: Any) -> Callable[[Route], Route]: ...
        def alt_response(self, status: int, **options: Any) -> Callable[[Route], Route]: ...
        def doc(self, **options: Any) -> Callable[[Route], Route]: ...
