"""What is done to every reply on its way out: headers, revalidation and compression."""

import gzip
import hashlib

from flask import Response, current_app, g, request

from events import times
from service import tracing

RATE_HEADERS = ("X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset")
SMALLEST_GZIPPED = 4096


def finish(response: Response) -> Response:
    headers = response.headers
    headers["Server-Time"] = times.stamp(times.now())
    headers["X-Content-Type-Options"] = "nosniff"
    if allowance := g.get("allowance"):
        headers.extend(zip(RATE_HEADERS, (str(max(0, each)) for each in allowance), strict=True))
    route = current_app.view_functions.get(request.endpoint or "")
    if response.status_code == 200 and getattr(route, "tagged", False):
        _revalidate(response)
    headers.setdefault("Cache-Control", "no-store")
    if not response.is_streamed and (response.content_length or 0) >= SMALLEST_GZIPPED:
        _compress(response)
    tracing.end(response)
    return response


def _revalidate(response: Response) -> None:
    """The tag is weak, as it stands for the gzipped form too."""
    tag = hashlib.sha256(response.get_data()).hexdigest()[:32]
    response.headers["ETag"] = f'W/"{tag}"'
    response.headers["Cache-Control"] = "private, no-cache"
    response.headers["Vary"] = "Authorization"
    if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(tag):
        response.status_code = 304
        response.set_data(b"")


def _compress(response: Response) -> None:
    response.vary.add("Accept-Encoding")
    if "HTTP_ACCEPT_ENCODING" in request.environ and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), compresslevel=1, mtime=0))
        response.headers["Content-Encoding"] = "gzip"
