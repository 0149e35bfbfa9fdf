"""Runs a POST that has an `Idempotency-Key` at most once."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
from flask import Response, request

from events.commands.disputes import words_by_hash
from events.event import canonical
from events.problem import Problem, invalid
from events.store.connections import STORE_ERRORS
from events.store.idempotency import IdempotencyClaim, claim_key
from games.shapes import Json
from projections import disputes, views
from service.http.bodies import json_object
from service.seek_views import seek_views
from service.wiring import Hustings

HEADER, REPLAYED = "Idempotency-Key", "Idempotent-Replayed"
KEY_PATTERN = "[ -~]{1,255}"
# The header's own standard writes the key as a structured field's string (RFC 9651).
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')


def claim(hustings: Hustings, player: str) -> IdempotencyClaim:
    key, asked = _key(), canonical([request.path.rstrip("/"), json_object(request)])
    return IdempotencyClaim(hustings.store, player, key, asked)


def _key() -> str:
    key = request.headers[HEADER]
    if quoted := _QUOTED.fullmatch(key):
        key = re.sub(r"\\(.)", r"\1", quoted[1])
    if not re.fullmatch(KEY_PATTERN, key):
        raise invalid(HEADER, "Must be 1 to 255 printable ASCII characters, such as a UUID.")
    return key


def is_retry(hustings: Hustings, player: str) -> bool:
    """Whether an earlier request has claimed this one's key."""
    return bool(hustings.store.redis.exists(claim_key(player, _key())))


def once(
    hustings: Hustings, player: str, claim: IdempotencyClaim, route: Callable[[], Response]
) -> Response:
    if claim.reply:
        return _replayed(hustings, player, claim.reply)
    try:
        response = route()
    except Exception as error:
        refused = isinstance(error, Problem) and error.code != "unavailable"
        with suppress(*STORE_ERRORS):
            claim.drop() if refused and not claim.resumed else claim.release()
        raise
    # The work is done. If this is lost, a retry finds it by the claim.
    with suppress(*STORE_ERRORS):
        # A repeat appends nothing, so no quota of its match bounds the keys that it could leave.
        repeat = response.status_code == 200 and not claim.resumed
        if repeat and not hustings.limits.may_store(player, 0):
            claim.drop()
        else:
            claim.keep(_kept(response))
    return response


def _kept(response: Response) -> Json:
    """Returns what to store of a reply.

    A view, a message, a seek, a dispute or a tournament is only named, and is built again for each
    retry. So no stored reply holds a name or words that may have to be erased.
    """
    body = orjson.loads(response.get_data())
    kept = {"status": response.status_code, "location": response.headers.get("Location")}
    if "number" in body and "text" in body:
        return kept | {"message": [(request.view_args or {})["match_id"], body["number"]]}
    if request.endpoint == "seeks.create_seek":
        return kept | {"seek": body["id"]}
    if "pairings" in body:
        return kept | {"tournament": body["id"]}
    if "filed_seq" in body:
        answers = [each["seq"] for each in (*body["replies"], body["ruling"]) if each]
        filed = body["filed_seq"]
        return kept | {"dispute": [body["match"], filed, max([filed, *answers])]}
    view = body.pop("view", body if "anytime" in body else None)
    if view is None:
        return kept | {"body": body}
    return kept | {"body": None if view is body else body, "view": [view["id"], view["seq"]]}


def _replayed(hustings: Hustings, player: str, kept: Json) -> Response:
    body: Any = kept.get("body")
    if "message" in kept:
        match_id, number = kept["message"]
        [body] = hustings.presenter.named(
            hustings.side_streams.read(match_id, "talk", number - 1, 1)
        )
    if "seek" in kept:
        seeks = map(hustings.matchmaker.up_to_date, hustings.matchmaker.seeks.read([kept["seek"]]))
        [body] = seek_views(hustings.presenter, list(seeks))
    if "dispute" in kept:
        body = _dispute(hustings, player, *kept["dispute"])
    if "tournament" in kept:
        body = hustings.presenter.tournament(hustings.tournaments.load(kept["tournament"]))
    if "view" in kept:
        match_id, seq = kept["view"]
        try:
            match = hustings.reader.look(match_id, player).match
        except Problem:  # it is private, and the player has left
            match = hustings.referee.replay(match_id, seq)
        view = hustings.presenter.own_view(match, player)
        body = view if body is None else body | {"view": view}
    headers = {REPLAYED: "true"} | ({"Location": kept["location"]} if kept["location"] else {})
    return Response(orjson.dumps(body), kept["status"], headers, content_type="application/json")


def _dispute(
    hustings: Hustings, player: str, match_id: str, filed: int, seq: int
) -> disputes.DisputeView:
    """Returns a dispute as it stood at `seq`, without any words that have been erased since."""
    match = hustings.referee.replay(match_id, seq)
    words = words_by_hash(hustings.side_streams, match_id)
    arbiter = hustings.accounts.acts_as_arbiter(player)
    outline, summary = disputes.outline(match, filed), views.summary(match)
    return hustings.presenter.dispute(disputes.worded(outline, summary, words, player, arbiter))
