"""Signed statements about the log. A server that rewrites history contradicts them."""

from events.event import Event, canonical
from events.match import Match
from events.proof.keyring import Key
from events.times import stamp
from games.protocol import Seat
from games.shapes import Json


def for_move(key: Key, event: Event) -> Json:
    data = event["data"]
    return _of_event(key, "move", event, decision=data["decision"], move=data["move"])


def for_join(key: Key, match: Match, event: Event) -> Json:
    entropy = event["data"]["entropy"]
    return _of_event(key, "join", event, commitment=match.terms.commitment, entropy=entropy)


def for_refusal(
    key: Key, match: Match, seat: Seat, decision: str | None, move: Json, code: str
) -> Json:
    return _of_head(key, "refusal", match, seat=seat, decision=decision, move=move, code=code)


def for_head(key: Key, match: Match) -> Json:
    return _of_head(key, "head", match)


def _of_event(key: Key, kind: str, event: Event, **more: object) -> Json:
    place = {"match": event["match"], "seq": event["seq"], "hash": event["hash"]}
    return _signed(
        key, {"kind": kind, **place, "at": event["at"], "seat": event["actor"]["seat"], **more}
    )


def _of_head(key: Key, kind: str, match: Match, **more: object) -> Json:
    place = {"match": match.id, "seq": match.seq, "hash": match.hash}
    return _signed(key, {"kind": kind, **place, "at": stamp(match.at), **more})


def _signed(key: Key, fields: Json) -> Json:
    fields["key_id"] = key.id
    fields["signature"] = key.sign(canonical(fields))
    return fields
