"""The requests whose replies are frozen. Each is a token's name, or None, and a path."""

from events.store.ledger.ledger import SEGMENT
from games import registry
from tests.service.client import at


def readings(stage):
    yield from _of_accounts(stage)
    yield from _of_lists(stage)
    yield from _of_competitions(stage)
    for name in stage.matches:
        yield from _of_match(stage.ada.view(stage.match(name)))
    for name in ("analysed", "private"):
        yield "Ada", at(stage.match(name), "analysis")


def _of_accounts(stage):
    for name in stage.tokens:
        yield name, "/v1/me"
    for player in stage.players:
        yield None, f"/v1/players/{player.id}"
        for path in ("me/tokens", "me/inbox", "me/notifications?limit=500"):
            yield player.name, f"/v1/{path}"
        yield player.name, f"/v1/matches?player={player.id}"
    yield "Cat", "/v1/me/blocks"
    for reader, name in (("Ada", "working"), ("Cat", "off")):
        yield reader, "/v1/me/webhooks"
        yield reader, f"/v1/me/webhooks/{stage.webhooks[name]}/deliveries"


def _of_lists(stage):
    for path in ("keys", "games", "players?name=Ada", "players/suggestions?name=two", "matches"):
        yield None, f"/v1/{path}"
    for query in (
        *(f"status={each}" for each in ("waiting", "playing", "finished", "cancelled")),
        *("tag=kept", "rated=true", f"fork_of={stage.matches['analysed']}"),
        f"tournament={stage.tournaments['finished']}",
    ):
        yield None, f"/v1/matches?{query}"
    for game in registry.every_version():
        yield None, f"/v1/games/{game.key}?rules_version={game.version}"
    yield from (("Arbiter", "/v1/disputes"), ("Ben", "/v1/disputes"))


def _of_competitions(stage):
    for path in (
        *("ledger?limit=500", "ledger/checkpoint", "ledger/origins"),
        f"ledger/inclusion?index=1&size={SEGMENT + 1}",
        f"ledger/consistency?from=3&to={SEGMENT + 1}",
        *("seeks", "tournaments", "games/campaign-secrets/leaderboard"),
        "games/campaign-secrets/leaderboard?bot=true",
        *(f"players/{stage.ada.id}/ratings/{game.key}" for game in registry.newest()),
        *(f"tournaments/{each}" for each in stage.tournaments.values()),
        f"tournaments/{stage.tournaments['finished']}/export",
    ):
        yield None, f"/v1/{path}"
    for seek in stage.seeks.values():
        yield "Ada", f"/v1/seeks/{seek}"


def _of_match(view):
    for name in (None, "Ada", "Ben"):
        yield name, at(view)
    for part in ("messages", "disputes", "looks", f"events?limit={min(view['seq'], 40)}"):
        yield "Ada", at(view, part)
    yield "Ada", f"{at(view)}?at={view['seq']}"
    if view["status"] == "finished":
        for part in ("export", "scores", "proof", "audit/4", f"audit/{view['seq']}"):
            yield "Ada", at(view, part)
