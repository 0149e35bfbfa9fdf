"""Whether the service can do its work."""

import redis
from flask import Response

from events import presence
from events.problem import Problem
from service.context import parts, reply
from service.routes.blueprint import Blueprint

routes = Blueprint("health", __name__, description="For operators and load balancers.")


@routes.route("/health")
@routes.response(200, "Health")
def get_health() -> Response:
    """Check the service

    503 names each part that does not answer. `warnings` names Redis settings that risk moves.
    """
    store = parts().store
    try:
        down, warnings = presence.absent(store), store.warnings()
    except redis.RedisError:
        down, warnings = ["redis"], []
    if down:
        detail = f"These parts do not answer: {', '.join(down)}."
        raise Problem("unavailable", detail, down=down, warnings=warnings)
    return reply({"status": "ok", "warnings": warnings})
