"""The Flask application of one web process."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Response
from werkzeug.middleware.proxy_fix import ProxyFix

from service import api
from service.http import headers, pacing, problems, storing, tracing
from service.http.blueprint import refuse_stray_query
from service.http.bodies import LARGEST_BODY
from service.http.context import admit, begin, receive, request_context
from service.wiring import Hustings


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No route or hook is `async`, which Flask would check four times a request."""
        return func


def create_app(hustings: Hustings) -> Flask:
    """Builds the app, and starts the heartbeat and wake-ups, which run until `hustings` closes."""
    return serve(routed_app(), hustings)


def routed_app() -> Flask:
    """Returns an app with every route and hook. This is the slow part, and it needs no settings."""
    app = _App("hustings", static_folder=None)
    app.url_map.strict_slashes = False
    # Werkzeug silently truncates a chunked body here. The extra byte shows that it was too large.
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY + 1
    api.install(app)
    problems.install(app)
    app.before_request(_before_request)
    app.after_request(_after_request)
    app.teardown_request(_close_meter)
    return app


def serve(app: Flask, hustings: Hustings) -> Flask:
    """Gives a `routed_app`, or a shallow copy of one, the parts that it serves, and starts them."""
    app.extensions = app.extensions | {"hustings": hustings}
    if proxies := hustings.settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1)  # type: ignore[method-assign]
    hustings.start_serving()
    return app


def _before_request() -> None:
    context = begin()
    tracing.begin(context)
    bad_body = receive(context)
    admit(context)
    if bad_body:
        raise bad_body
    refuse_stray_query(context.request)
    storing.admit(context)
    context.repeatable = context.request.method != "POST"


def _after_request(response: Response) -> Response:
    storing.charge(request_context(), response)
    return headers.finish(response)


def _close_meter(_: BaseException | None) -> None:
    if meter := pacing.current.get():
        meter.close()
        pacing.current.set(None)
