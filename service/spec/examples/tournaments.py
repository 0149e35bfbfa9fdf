"""The examples of tournaments, from one that is really decided."""

from events.match.terms import Clock
from events.tournament import Tournament, entries, rounds
from events.tournament.pending_events import PendingTournamentEvents
from events.tournament.terms import TournamentTerms
from games.codec import encode
from games.game import AnyGame
from games.shapes import Json, load_options
from projections.tournaments import view
from service.pages import Page
from service.spec.examples.staging import (
    NAME,
    PLAYER_ID,
    RIVAL_ID,
    START,
)

TOURNAMENT_ID = "03f6b2d81c7e4a905d13e8c62b"


def gather(game: AnyGame) -> Json:
    names = {PLAYER_ID: NAME, RIVAL_ID: "Ben"}
    players = list(names)
    asked: Json = {"name": "Spring league", "game": game.key, "format": "round-robin"}
    terms = TournamentTerms(
        **asked,
        director=players[0],
        rules_version=game.version,
        options=encode(load_options(game, {})).data,
        clock=Clock(),
        rated=False,
        rounds=None,
        starts_at=None,
        invited=None,
        join_seconds=Clock.move_seconds,
    )
    pending = PendingTournamentEvents(tournament := Tournament(TOURNAMENT_ID, terms), START)
    rounds.create(pending)
    created = view(tournament, names)
    for player in players:
        entries.join(pending, player)
    entered = view(tournament, names)
    rounds.start(pending, "director", lambda _: 1500)
    rounds.advance(pending, lambda _: 1500)
    playing = view(tournament, names)
    return {
        "NewTournament": asked,
        "Removal": {"player": players[1]},
        "Tournament": playing,
        "Tournament:create_tournament": created,
        "Tournament:join_tournament": entered,
        "TournamentList": Page([playing]),
    }
