"""Reads the ledger as a mirror does."""

from events.proof.checkpoint import Checkpoint
from events.verify.receipts import public_keys


def entered(hustings):
    for subscriber in hustings.subscribers:
        subscriber.catch_up()


def cancelled(player, **terms):
    return player.act(player.create("me", "link", **terms), "cancel").ok(201)["view"]


def entries(reader):
    found, first = [], 0
    while first is not None:
        page = reader.get("/v1/ledger", from_=first, limit=7).ok()
        found, first = found + page["items"], page["next"]
    return found


def note(reader):
    reply = reader.get("/v1/ledger/checkpoint")
    assert reply.status == 200, reply.body
    return reply.body.decode()


def checkpoint(reader):
    keys = public_keys(reader.get("/v1/keys").ok()["keys"])
    return Checkpoint.verified(note(reader), keys.values())
