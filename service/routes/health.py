"""Whether the service can do its work."""

import hmac
from typing import Annotated, Literal, NotRequired, TypedDict

from flask import Response

from events.operations import liveness
from events.problem import Problem
from events.store.connections import STORE_ERRORS
from games.protocol import counted
from service.http.blueprint import Blueprint, refuses
from service.http.context import bearer, parts, reply

routes = Blueprint("health", __name__, description="For operators and load balancers.")


class Health(TypedDict):
    """This server can take moves."""

    status: Literal["ok", "degraded"]
    causes: NotRequired[Annotated[list[str], "With `degraded`: what is broken."]]
    warnings: Annotated[list[str], "Redis settings that could lose a confirmed move."]


@routes.route("/health")
@routes.response(200, Health)
def get_health() -> Response:
    """Check the service

    503 names each part that does not answer. 200 with `degraded` means that something is broken,
    but moves are still taken. `warnings` names Redis settings that risk moves.
    """
    store = parts().store
    try:
        # A Redis that is full or read-only still answers reads.
        store.redis.set("proj:probe", 1, ex=1)
        down, warnings = liveness.absent(store), store.warnings()
        causes = _set_aside()
    except STORE_ERRORS:
        down, warnings = ["redis"], []
    if down:
        detail = f"These parts do not answer: {', '.join(down)}."
        raise Problem("unavailable", detail, down=down, warnings=warnings)
    if causes:
        return reply(Health(status="degraded", causes=causes, warnings=warnings))
    return reply(Health(status="ok", warnings=warnings))


def _set_aside() -> list[str]:
    """Returns a line for the projector and for each subscriber, if it keeps failing."""
    found = {queue.consumer: queue.count_set_aside() for queue in parts().retry_queues()}
    return [
        f"The consumer `{name}` keeps failing on {counted(total, 'item')}, which its log names."
        for name, total in found.items()
        if total
    ]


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
