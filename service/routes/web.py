"""The web client: static files, which use only the public routes."""

import re
from functools import cache
from pathlib import Path

import flask
from flask import Response

from service.http.blueprint import Blueprint
from service.http.context import tagged

routes = Blueprint("web", __name__, description="The web client.")
# Its own files are no part of the API, so they stay out of the spec.
assets = flask.Blueprint("web_assets", __name__)

_FOLDER = Path(__file__).parents[1] / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Frame-Options": "DENY",
}


@routes.route("/")
@routes.response(200, {"type": "string"}, content_type="text/html")
def get_client() -> Response:
    """Play in a browser"""
    return client_page()


def client_page() -> Response:
    """Returns the web client's one page, which picks its screen from the address."""
    return Response((_FOLDER / "index.html").read_bytes(), headers=_HEADERS, mimetype="text/html")


@assets.route("/web/styles/index.css")
@tagged
def get_styles() -> Response:
    """Returns every stylesheet in one, as a page shows nothing until it has them all."""
    return Response(_joined_styles(), headers=_HEADERS, mimetype="text/css")


@cache
def _joined_styles() -> str:
    """Returns index.css with each `@import` replaced by its file. A process reads them once."""
    index = _FOLDER / "styles" / "index.css"
    return _IMPORT.sub(
        lambda found: (index.parent / found[1]).read_text("utf-8"), index.read_text("utf-8")
    )


@assets.route("/web/<path:name>")
def get_asset(name: str) -> Response:
    response = flask.send_from_directory(_FOLDER, name)
    response.headers.update(_HEADERS)
    return response
