"""Adds headers, revalidation and compression to every reply."""

import gzip
import hashlib
from io import BytesIO

from flask import Request, Response

from events import times
from service.http import idempotency, pacing, tracing
from service.http.context import request_context

RATE_HEADERS = ("X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset")
SMALLEST_GZIPPED = 4096
_GZIPPED_PER_STEP = 256 * 1024

_EXPOSED_HEADERS = ", ".join(
    [
        *("Server-Time", "Retry-After", "Location", "Content-Disposition", "ETag"),
        *(idempotency.REPLAYED, tracing.REQUEST_ID, *RATE_HEADERS),
    ]
)


def finish(response: Response) -> Response:
    """Completes a response before it is sent, and records its metrics."""
    context, add = request_context(), response.headers.add
    request = context.request
    add("Server-Time", times.stamp(context.hustings.store.clock.now()))
    add("X-Content-Type-Options", "nosniff")
    add("Access-Control-Allow-Origin", "*")  # as there are no cookies
    add(tracing.REQUEST_ID, context.id)
    if context.allowance:
        for name, count in zip(RATE_HEADERS, context.allowance[:3], strict=True):
            add(name, max(0, count))
    if "HTTP_ORIGIN" in request.environ:
        _add_cors_headers(request, response)
    if response.status_code == 200 and getattr(context.route, "tagged", False):
        _revalidate(request, response)
    elif not response.direct_passthrough:  # a static file sets its own
        add("Cache-Control", "no-store")
    if "HTTP_ACCEPT_ENCODING" in request.environ and not response.is_streamed:
        _compress(request, response)
    tracing.end(context, response)
    return response


def _add_cors_headers(request: Request, response: Response) -> None:
    response.headers["Access-Control-Expose-Headers"] = _EXPOSED_HEADERS
    if request.method == "OPTIONS":
        asked = request.headers.get("Access-Control-Request-Headers", "")
        response.headers["Access-Control-Allow-Headers"] = asked
        response.headers["Access-Control-Allow-Methods"] = "GET, HEAD, POST, PUT, PATCH, DELETE"
        response.headers["Access-Control-Max-Age"] = "86400"


def _revalidate(request: Request, response: Response) -> None:
    """Adds an ETag, and answers 304 if it matches. It is weak, to cover the gzipped form too."""
    tag = hashlib.sha256(response.get_data()).hexdigest()[:32]
    response.headers.add("ETag", f'W/"{tag}"')
    response.headers.add("Cache-Control", "private, no-cache")
    response.headers.add("Vary", "Authorization, Accept-Encoding, Origin")
    if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(tag):
        response.status_code = 304
        response.set_data(b"")


def _compress(request: Request, response: Response) -> None:
    if (response.content_length or 0) >= SMALLEST_GZIPPED and request.accept_encodings["gzip"]:
        body, packed = response.get_data(), BytesIO()
        with gzip.GzipFile(mode="wb", compresslevel=1, fileobj=packed, mtime=0) as file:
            for start in pacing.paced(range(0, len(body), _GZIPPED_PER_STEP), 1):
                file.write(body[start : start + _GZIPPED_PER_STEP])
        response.set_data(packed.getvalue())
        response.headers["Content-Encoding"] = "gzip"
