"""The Flask application of one web process."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from service import api
from service.http import headers, problems, tracing
from service.http.blueprint import refuse_stray_query
from service.http.bodies import LARGEST_BODY
from service.http.context import admit, begin
from service.wiring import Hustings


def create_app(hustings: Hustings) -> Flask:
    """Also starts the process's heartbeat and subscriber, which run until it is closed."""
    app = Flask("hustings", static_folder=None)
    app.url_map.strict_slashes = False
    # One byte more, as a body of unknown length is cut off here without a word.
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY + 1
    app.extensions["hustings"] = hustings
    api.install(app)
    problems.install(app)
    app.before_request(_receive)
    app.after_request(headers.finish)
    if proxies := hustings.settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=0)  # type: ignore[method-assign]
    hustings.start_serving()
    return app


def _receive() -> None:
    context = begin()
    tracing.begin(context)
    admit(context)
    refuse_stray_query(context.request)
