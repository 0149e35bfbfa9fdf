"""The spec, and a page to browse it that asks nothing of any other host."""

from functools import cache
from importlib.resources import files

import flask
from flask import Response

from service.http.blueprint import Blueprint

routes = Blueprint("docs", __name__, description="This reference.")
# The page's own files are no part of the API, so they stay out of the spec.
assets = flask.Blueprint("docs_assets", __name__)

_FROM_SWAGGER_UI = ("swagger-ui-bundle.js", "swagger-ui.css", "favicon-32x32.png")
# Swagger UI sets style attributes, and draws its icons from data URLs.
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'"
)
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hustings API</title>
<link rel="icon" href="/docs/favicon-32x32.png">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<nav class="swagger-ui"><p class="wrapper"><a class="link" href="/">← Back to Hustings</a></p></nav>
<div id="reference"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
_START = """// A name can be taken only once, so signing up with the example's adds a number to it.
function withFreeName(request) {
  if (request.method === "POST" && request.url.endsWith("/v1/players")) {
    const number = Math.floor(Math.random() * 1e6);
    request.body = request.body?.replace(/("name": *"Ada)"/, `$1 ${number}"`);
  }
  return request;
}

SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#reference",
  deepLinking: true,
  validatorUrl: null,
  requestInterceptor: withFreeName,
});
"""


@routes.route("/openapi.yaml")
@routes.response(200, {"description": "An OpenAPI document."}, content_type="text/yaml")
def get_spec() -> Response:
    """Download this document"""
    return Response(_spec(), mimetype="text/yaml")


@routes.route("/docs")
@routes.response(200, {"type": "string"}, content_type="text/html")
def get_docs() -> Response:
    """Browse this document"""
    return Response(_PAGE, mimetype="text/html", headers={"Content-Security-Policy": _POLICY})


@assets.route("/docs/<name>")
def get_asset(name: str) -> Response:
    if name == "start.js":
        return Response(_START, mimetype="text/javascript")
    if name not in _FROM_SWAGGER_UI:
        flask.abort(404)
    return flask.send_from_directory(str(files("flask_swagger_ui") / "dist"), name, max_age=3600)


@cache
def _spec() -> str:
    """Built on first use, so that a web process starts without it and it is never stale."""
    from service import spec

    return spec.to_yaml(spec.build())
