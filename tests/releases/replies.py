"""Compares today's replies with those that a release gave for the same data."""

import json
from operator import itemgetter

from tests.service.client import Client

CHECKPOINT = "/v1/ledger/checkpoint"
WORDING = {"text", "detail", "summary"}
# What an outage's credit changes in a match in play, and what a restore changes in any that is
# unfinished. Its events and its view `?at=` the frozen `seq` are still compared whole.
AFTER_OUTAGE = {"seq", "deadline"}
AFTER_RESTORE = AFTER_OUTAGE | {"practice", "decision.id"}


def fetch(visitor, tokens, reader, path):
    """Returns the record of one GET, sent with the token named `reader`, or with none."""
    reply = Client(visitor.send, token=tokens[reader] if reader else None).get(path)
    if reply.status == 200 and path.endswith("/export"):
        body = [json.loads(line) for line in reply.body.splitlines()]
    else:
        body = reply.body.decode() if path == CHECKPOINT else reply.json
    return {"reader": reader, "path": path, "status": reply.status, "body": body}


def changes(old, new, restored=False):
    """Yields a line for each thing in the record `old` that is missing or different in `new`."""
    path = old["path"]
    where = f"{path} as {old['reader']}: body"
    if old["status"] != new["status"]:
        yield f"{where} came with status {new['status']}, not {old['status']}"
    elif path.endswith("/export") and old["body"][1:-1] != new["body"][1:-1]:
        yield f"{where} has other events"
    elif path == CHECKPOINT:  # a restore changes the origin and the signature, not the size or root
        lines = slice(1, 3) if restored else slice(None)
        if old["body"].splitlines()[lines] != new["body"].splitlines()[lines]:
            yield f"{where} is another checkpoint"
    elif path == "/v1/ledger/origins" and restored:
        yield from _changes(old["body"]["items"], new["body"]["items"][:-1], where, WORDING, {})
    elif path.startswith("/v1/me/notifications") and restored:  # reopened decisions are announced
        items = ([n for n in each["body"]["items"] if n["type"] != "turn"] for each in (old, new))
        yield from _changes(*items, where, WORDING, {})
    elif path == "/v1/games":
        listed = {game["id"]: game["versions"] for game in new["body"]["items"]}
        for game in old["body"]["items"]:
            if not set(game["versions"]) <= set(listed.get(game["id"], ())):
                yield f"{where} has lost a version of {game['id']}"
    elif path == "/v1/disputes":  # it may list more
        ids = {each["id"] for each in old["body"]["items"]}
        kept = [each for each in new["body"]["items"] if each["id"] in ids]
        yield from _changes(old["body"], new["body"] | {"items": kept}, where, WORDING, {})
    elif path == "/v1/me/inbox":  # its order follows the deadlines
        items = (sorted(each["body"]["items"], key=itemgetter("match")) for each in (old, new))
        yield from _changes(*items, where, AFTER_OUTAGE, {})
    else:
        yield from _changes(old["body"], new["body"], where, _free(path), _moving(path, restored))


def _free(path):
    """Returns the fields whose values may change anywhere in this reply."""
    if path.endswith("/messages"):
        return WORDING - {"text"}  # a player's own words
    if path == "/v1/me/tokens":
        return WORDING | {"last_used_at"}
    if path.endswith("/proof"):
        return {"checkpoint"}  # it is compared at CHECKPOINT
    if path.startswith("/v1/seeks"):
        return {"expires_at"}
    if path.startswith("/v1/games/"):
        return WORDING | {"versions"}
    if "/events?" in path:
        return WORDING | {"next"}  # the log may have grown
    return WORDING


def _moving(path, restored):
    """Returns the fields whose values may change in a match, by its status."""
    if "?at=" in path:
        return {}
    if restored:
        return dict.fromkeys(("waiting", "playing"), AFTER_RESTORE)
    return {"playing": AFTER_OUTAGE}


def _changes(old, new, where, ignored, moving):
    """The fields in `ignored` must be there, with any value. `moving` adds to them, by status."""
    if isinstance(old, dict) and isinstance(new, dict):
        ignored = ignored | moving.get(str(old.get("status")), set())
        if moving and old.get("status") == "waiting" and old.get("join_by"):
            ignored |= {"seq", "join_by"}  # an outage extends it
        for name, value in old.items():
            free = {name, f"{where.rpartition('.')[2]}.{name}"} & ignored
            if name not in new:
                yield f"{where}.{name} is gone"
            elif not free:
                yield from _changes(value, new[name], f"{where}.{name}", ignored, moving)
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{where} has {len(new)} items, not {len(old)}"
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from _changes(*pair, f"{where}[{index}]", ignored, moving)
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{where} is {new!r:.80}, not {old!r:.80}"
