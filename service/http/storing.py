"""Holds every write to the memory guard and to a daily budget, unless its route says otherwise."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, ParamSpec

import orjson
from flask import Response

from events.problem import Problem
from games.shapes import Json
from service.http import idempotency
from service.http.bodies import json_object, raw
from service.http.context import RequestContext

P = ParamSpec("P")

# `bytes`, the default, is charged to the day's bytes. `match` is counted by its command, among the
# day's matches. `play` is never refused for room, so the rules or a quota must bound it.
Budget = Literal["bytes", "match", "play"]


def charged_as(
    budget: Budget, when: Callable[[Json], bool] | None = None
) -> Callable[[Callable[P, Response]], Callable[P, Response]]:
    """Names a route's budget, for every body or for some. Put it below `signed_in`."""

    def mark(route: Callable[P, Response]) -> Callable[P, Response]:
        vars(route)["budget"] = budget, when
        return route

    return mark


def admit(context: RequestContext) -> None:
    """Raises `unavailable` or `rate-limited` if there is no room for the request's write."""
    request, limits = context.request, context.hustings.limits
    if request.method in ("GET", "HEAD", "OPTIONS") or context.route is None:
        return
    if context.caller is None and getattr(context.route, "needs_token", False):
        return
    budget, when = getattr(context.route, "budget", ("bytes", None))
    if when and not when(json_object(request)):
        budget = "bytes"
    try:
        if budget == "match":
            limits.require_memory()
        elif budget == "bytes":
            limits.require_storage(context.payer)
            context.stores_bytes = True
    except Problem:
        # An earlier try may have done the work, and its sender must be able to learn that.
        if not (context.claims_key and idempotency.is_retry(context.hustings, context.payer)):
            raise


def charge(context: RequestContext, response: Response) -> None:
    """Charges what a request has stored. One that was refused has stored nothing."""
    done = response.status_code < 400 and idempotency.REPLAYED not in response.headers
    if context.stores_bytes and done and context.hustings.limits.on:
        size = len(raw(context.request))
        with suppress(Problem):
            # JSON can grow when it is written again, as 1e15 does.
            size = max(size, len(orjson.dumps(json_object(context.request))))
        # An idempotency key keeps the reply, which repeats the body.
        copies = 2 if context.claim else 1
        context.hustings.limits.count_stored(context.payer, copies * size)
