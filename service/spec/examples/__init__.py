"""The spec's examples. Most come from matches that are really played, with a fixed seed and clock.

Each module's `gather` returns examples by the name of their schema. `SCHEMA:OPERATION` is for one
operation, where the schema's own example would mislead.
"""

from collections import defaultdict
from typing import cast

from flask import Flask

from games import registry
from games.shapes import Json, plain
from service.spec.examples import (
    analysis,
    errors,
    hearings,
    ledger,
    matches,
    notifications,
    players,
    ratings,
    seeks,
    sign_in,
    tournaments,
)
from service.spec.examples.staging import ENTROPY, KEY

# By the name of a schema, then by the example's own.
Examples = dict[str, Json]


def gather(app: Flask) -> Examples:
    web, first_game = app.test_client(), registry.newest()[0]
    typical = {
        **players.gather(),
        **sign_in.gather(),
        **ratings.gather(),
        **seeks.gather(first_game),
        **tournaments.gather(first_game),
        **hearings.gather(first_game),
        **notifications.gather(first_game),
        **ledger.gather(first_game),
        **analysis.gather(first_game),
        "NewProposal": {"kind": "pause"},
        "Rematch": {"join": True},
        "Join": {"entropy": ENTROPY},
        "NoFields": {},
        "SignedRequest": {},
        "KeySet": {"keys": [KEY.jwk]},
        "Health": {"status": "ok", "warnings": []},
        "GameList": web.get("/v1/games").get_json(),
    }
    found: Examples = defaultdict(dict, {name: {"typical": one} for name, one in typical.items()})
    for game in registry.newest():
        printed = web.get(f"/v1/games/{game.key}").get_json()
        found["Game"][game.key] = printed | {part: printed[part][:2] for part in ("rules", "cards")}
        for name, example in matches.gather(game).items():
            found[name][game.key] = example
    found["Problem"] = errors.gather(first_game)
    return cast(Examples, plain(found))
