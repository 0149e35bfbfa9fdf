"""The routes, gathered into one API."""

from importlib.metadata import version

from flask import Flask
from flask_smorest import Api

from service.routes import games, health, history, matches, me, moves, players, seats

RESOURCES = (players, me, games, matches, seats, moves, history, health)


def install(app: Flask) -> Api:
    app.config.update(
        API_TITLE="Hustings", API_VERSION=version("hustings"), OPENAPI_VERSION="3.1.0"
    )
    api = Api(app)
    for resource in RESOURCES:
        api.register_blueprint(resource.routes)
    return api
