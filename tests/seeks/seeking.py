"""Seeks through the API, and the workers' part in them."""

from games import registry
from tests.timers import run_timers

GAME = registry.keys()[0]
LIFE_MS = JOIN_MS = 60_000


def seek(player, **terms):
    return player.post("/v1/seeks", **{"game": GAME, **terms}).ok(201)


def read(player, sought, **query):
    return player.get(f"/v1/seeks/{sought['id']}", **query).ok()


def withdraw(player, sought):
    return player.request("DELETE", f"/v1/seeks/{sought['id']}")


def match_of(player, sought):
    return player.view({"id": read(player, sought)["match"]})


def players_in(view):
    return {seat["player"]["id"] for seat in view["seats"]}


def work(hustings):
    while hustings.matchmaker.seeks.tasks.due():
        hustings.matchmaker.run_due()


def pass_time(hustings, ms):
    """With the API up all the while, and then every worker's job done."""
    run_timers(hustings.referee, hustings.store.clock.ms + ms)
    work(hustings)


def leftovers(hustings):
    """The queues and tasks, of which there should be none once no seek is live."""
    redis = hustings.store.redis
    return [*redis.scan_iter("seeks:*"), *redis.scan_iter("retries:{seeks}:*")]
