"""A flask-smorest blueprint that reads requests our way."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

import flask_smorest
from flask import Request, Response, current_app, request
from marshmallow import RAISE, Schema, ValidationError
from webargs.flaskparser import FlaskParser

from events.problem import Code, invalid, misshapen
from service.bodies import json_object
from service.context import caller

Route = Callable[..., Response]

LOCATION = {"Location": {"description": "The path of what was made.", "schema": {"type": "string"}}}


def refuses(*codes: Code) -> Callable[[Route], Route]:
    """Names a route's own problems, for the spec. Those of tokens, paths and bodies are implied."""

    def mark(route: Route) -> Route:
        vars(route)["refuses"] = codes
        return route

    return mark


def refuse_stray_query() -> None:
    """A route that takes no query would otherwise ignore `?at=3` without a word."""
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
    DEFAULT_UNKNOWN_BY_LOCATION: ClassVar[dict[str, str | None]] = {  # type: ignore[misc]
        "json": RAISE,
        "query": RAISE,
    }

    def load_json(self, req: Request, schema: Schema) -> Any:
        return json_object(req)

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        (by_field,) = error.messages_dict.values()
        raise misshapen(ValidationError(by_field)) from error


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()

    if TYPE_CHECKING:  # flask-smorest has no annotations

        def route(self, rule: str, **options: Any) -> Callable[[Route], Route]: ...
        def arguments(self, schema: Any, **options: Any) -> Callable[[Route], Route]: ...
        def response(self, status: int, *args: Any, **options: Any) -> Callable[[Route], Route]: ...
        def alt_response(self, status: int, **options: Any) -> Callable[[Route], Route]: ...
        def doc(self, **options: Any) -> Callable[[Route], Route]: ...
