"""The Flask application of one web process."""

from flask import Flask, Response
from flask_cors import CORS

from events import times
from service import api, problems
from service.bodies import LARGEST_BODY
from service.context import authenticate
from service.routes.blueprint import refuse_stray_query
from service.wiring import Hustings

_READABLE_HEADERS = ["Server-Time", "Retry-After", "Location", "Content-Disposition"]


def create_app(hustings: Hustings) -> Flask:
    """Also starts the process's heartbeat and subscriber, which run until `hustings.stop`."""
    app = Flask("hustings", static_folder=None)
    app.url_map.strict_slashes = False
    # One byte more, as a body of unknown length is cut off here without a word.
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY + 1
    app.extensions["hustings"] = hustings
    api.install(app)
    problems.install(app)
    CORS(app, send_wildcard=True, expose_headers=_READABLE_HEADERS, max_age=86_400)
    app.before_request(authenticate)
    app.before_request(refuse_stray_query)
    app.after_request(_add_headers)
    hustings.start_serving()
    return app


def _add_headers(response: Response) -> Response:
    response.headers["Server-Time"] = times.stamp(times.now())
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
