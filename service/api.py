"""The routes, gathered into one API."""

from importlib.metadata import version
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.schema_resolver import SchemaResolver
from flask import Flask
from flask_smorest import Api

from service.routes import (
    analysis,
    audit,
    blocks,
    consent,
    disputes,
    docs,
    forks,
    games,
    health,
    history,
    ledger,
    matches,
    me,
    moves,
    notifications,
    oauth,
    passwords,
    players,
    ratings,
    seats,
    seeks,
    streams,
    talk,
    tokens,
    tournaments,
    web,
    webhooks,
)

RESOURCES = (
    *(players, me, tokens, games, matches, seeks, seats, moves, streams, talk),
    *(notifications, webhooks),
    *(tournaments, forks, analysis),
    *(passwords, oauth, consent, blocks),
    *(history, ledger, ratings, audit, disputes, health, docs, web),
)


class _Resolver(SchemaResolver):
    def resolve_schema_dict(self, schema: Any) -> Any:
        """Treats a string as a component's name, even if a game has a dataclass of that name."""
        if isinstance(schema, str):
            return schema
        return super().resolve_schema_dict(schema)  # type: ignore[no-untyped-call]


class _Plugin(MarshmallowPlugin):
    Resolver = _Resolver


def install(app: Flask) -> Api:
    """Registers every route on the app."""
    app.config.update(
        API_TITLE="Hustings", API_VERSION=version("hustings"), OPENAPI_VERSION="3.1.0"
    )
    api = Api(app, spec_kwargs={"marshmallow_plugin": _Plugin()})
    for resource in RESOURCES:
        api.register_blueprint(resource.routes)
    app.register_blueprint(docs.assets)
    app.register_blueprint(web.assets)
    return api
