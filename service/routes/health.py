"""Whether the service can do its work."""

import hmac
from typing import Annotated, Literal, NotRequired, TypedDict

from flask import Response

from events.problem import Problem
from service import health
from service.http.blueprint import Blueprint, refuses
from service.http.context import bearer, parts, reply

routes = Blueprint("health", __name__, description="For operators and load balancers.")


class Health(TypedDict):
    """This server can take moves."""

    status: Literal["ok", "degraded"]
    causes: NotRequired[Annotated[list[str], "With `degraded`: what is broken."]]
    down: NotRequired[Annotated[list[str], "With `degraded`: any parts that do not answer."]]
    warnings: Annotated[list[str], "Redis settings that could lose a confirmed move."]


@routes.route("/health")
@routes.response(200, Health)
def get_health() -> Response:
    """Check the service

    503 means that this server can take no moves. 200 with `degraded` means that it can, but
    something is broken. `warnings` names Redis settings that risk moves.
    """
    found = health.examine(parts())
    down, causes, warnings = found.down, found.causes, found.warnings
    if "redis" in down or "keys" in down:
        raise Problem("unavailable", " ".join(causes), down=down, warnings=warnings)
    if causes:
        return reply(Health(status="degraded", causes=causes, down=down, warnings=warnings))
    return reply(Health(status="ok", warnings=warnings))


@routes.route("/metrics")
@routes.response(200, {"type": "string"}, content_type="text/plain")
@refuses("not-found")
def get_metrics() -> Response:
    """Read the metrics

    For Prometheus, with the operator's `HUSTINGS_METRICS_TOKEN` as the bearer token. Without that
    setting there are none.
    """
    from service.metrics import Metrics

    if not (token := parts().settings.metrics_token):
        raise Problem("not-found", "There are no metrics until HUSTINGS_METRICS_TOKEN is set.")
    if not hmac.compare_digest(bearer().encode(), token.encode()):
        raise Problem("unauthenticated", "Send the metrics token as `Authorization: Bearer TOKEN`.")
    return Response(
        Metrics(parts()).text(), content_type="text/plain; version=0.0.4; charset=utf-8"
    )
