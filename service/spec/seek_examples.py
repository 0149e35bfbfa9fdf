"""The examples of seeks."""

from events.match.terms import Clock, Conditions
from events.store.seeks.seek import Pool, Seek, State, Table, Ticket
from games import registry
from games.codec import encode
from games.shapes import Json, load_options
from service.pages import Page
from service.presenter import Presenter
from service.seek_views import seek_views

SEEK_ID = "06f2b9d47c1e08a35d92c4e7b1"


def gather(presenter: Presenter, player: str, match_id: str, now: int) -> Json:
    game = registry.newest()[0]
    conditions = Conditions(
        game=game.key,
        rules_version=game.version,
        options=encode(load_options(game, {})).data,
        clock=Clock(move_seconds=30, reaction_seconds=30),
        rated=True,
    )
    ticket, pool = Ticket(now, SEEK_ID, player, 1500), Pool.of(conditions, 2)
    states = State("open"), State("matched", Table(match_id, pool, (ticket,)))
    seeks = [Seek(ticket, pool, conditions, state, now + 60_000) for state in states]
    waiting, matched = seek_views(presenter, seeks)
    return {
        "NewSeek": {"game": game.key, "clock": {"move_seconds": 30}, "rated": True},
        "Seek": waiting,
        "Seek:get_seek": matched,
        "SeekList": Page([waiting]),
    }
