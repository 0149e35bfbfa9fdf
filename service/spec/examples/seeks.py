"""The examples of seeks."""

from events.match.terms import Clock, Conditions
from events.store.seeks.seek import Pool, Seek, State, Table, Ticket
from games.codec import encode
from games.game import AnyGame
from games.shapes import Json, load_options
from service.pages import Page
from service.seek_views import seek_views
from service.spec.examples.staging import (
    MATCH_ID,
    PLAYER_ID,
    PRESENTER,
    START,
)

SEEK_ID = "06f2b9d47c1e08a35d92c4e7b1"


def gather(game: AnyGame) -> Json:
    conditions = Conditions(
        game=game.key,
        rules_version=game.version,
        options=encode(load_options(game, {})).data,
        clock=Clock(move_seconds=30, reaction_seconds=30),
        rated=True,
    )
    ticket, pool = Ticket(START, SEEK_ID, PLAYER_ID, 1500), Pool.of(conditions, 2)
    states = State("open"), State("matched", Table(MATCH_ID, pool, (ticket,)))
    seeks = [Seek(ticket, pool, conditions, state, START + 60_000) for state in states]
    waiting, matched = seek_views(PRESENTER, seeks)
    return {
        "NewSeek": {"game": game.key, "clock": {"move_seconds": 30}, "rated": True},
        "Seek": waiting,
        "Seek:get_seek": matched,
        "SeekList": Page([waiting]),
    }
