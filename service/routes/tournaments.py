"""Creating, entering, directing and reading tournaments."""

from contextlib import suppress
from dataclasses import dataclass
from typing import get_args

from flask import Response
from marshmallow import fields, validate

from events.match.state import Status
from events.proof import tournament_export
from events.store.archive.errors import ArchiveError
from events.store.connections import STORE_ERRORS
from events.tournament import Tournament
from games.shapes import Json, StrictSchema
from projections import tournaments
from projections.tournaments import TournamentView
from service.http import pacing
from service.http.blueprint import LOCATION, Blueprint, refuses
from service.http.context import caller, claim, parts, reply, signed_in, tagged
from service.http.storing import charged_as
from service.pages import Page
from service.routes.history import download
from service.routes.new_tournament import NewTournament, terms_of
from service.routes.requests import PLAYER_ID, NoFields, PageQuery, about, cursor, known_game

routes = Blueprint(
    "tournaments", __name__, url_prefix="/v1/tournaments", description="Round robin and Swiss."
)


@dataclass
class TournamentList(Page[TournamentView]):
    """Tournaments, newest first."""


class TournamentQuery(PageQuery):
    cursor = cursor("[0-9]{13}-[0-9a-f]{26}")
    status = fields.String(
        validate=validate.OneOf(get_args(Status)), metadata=about("With this status.")
    )
    game = fields.String(validate=known_game, metadata=about("Of this game."))
    player = fields.String(validate=PLAYER_ID, metadata=about("With this entrant or director."))


class Removal(StrictSchema):
    player = fields.String(required=True, validate=PLAYER_ID, metadata=about("The entrant's id."))


@routes.route("", methods=["POST"])
@signed_in
@routes.arguments(NewTournament)
@routes.response(201, TournamentView, headers=LOCATION)
def create_tournament(body: Json) -> Response:
    """Create a tournament

    You are its director, and may enter it too. It and its matches are public.
    """
    hustings, player = parts(), caller().player
    tournament = hustings.tournament_commands.create(
        lambda: terms_of(body, player, hustings.accounts, hustings.store.clock.now()), claim()
    )
    return reply(hustings.presenter.tournament(tournament), 201, f"/v1/tournaments/{tournament.id}")


@routes.route("")
@routes.arguments(TournamentQuery, location="query")
@routes.response(200, TournamentList)
def list_tournaments(query: Json) -> Response:
    """List tournaments

    Newest first. Read on until `next` is null: a page of large ones, or of a rare filter, is short.
    """
    found, following = tournaments.page(parts().tournaments, **query)
    views = map(parts().presenter.tournament, pacing.paced(found, 1))
    return reply(TournamentList(list(views), following))


@routes.route("/<tournament_id>")
@tagged
@routes.response(200, TournamentView)
def get_tournament(tournament_id: str) -> Response:
    """Read a tournament

    A match's outcome shows here a moment after the match is over.
    """
    return reply(parts().presenter.tournament(parts().tournaments.load(tournament_id)))


@routes.route("/<tournament_id>/export")
@routes.response(200, {"type": "string"}, content_type="application/x-ndjson")
def export_tournament(tournament_id: str) -> Response:
    """Download a tournament's log

    JSON Lines: a header, every event so far, then a signed head. It names the head of each match
    that is over. `hustings verify` takes it with the exports of those matches.
    """
    hustings = parts()
    tournament = hustings.tournaments.confirmed(hustings.tournaments.load(tournament_id))
    events = list(hustings.tournaments.log.read(tournament.id, 1, tournament.seq))
    names, keyring = hustings.accounts.names(tournaments.players(tournament)), hustings.keyring
    lines = tournament_export.lines(events, names, keyring.current, keyring.public())
    return download(tournament.id, lines)


@routes.route("/<tournament_id>/join", methods=["POST"])
@signed_in
@routes.arguments(NoFields)
@routes.response(201, TournamentView)
@routes.alt_response(200, schema="Tournament", description="You had entered already.")
@refuses("forbidden", "seat-taken", "wrong-status", "rate-limited")
def join_tournament(body: Json, tournament_id: str) -> Response:
    """Enter a tournament

    Only until it starts. Each pairing is then a match with a seat kept for you: join it in time.
    """
    tournament, events, _ = parts().tournament_commands.join(
        tournament_id, caller().player, claim()
    )
    return reply(parts().presenter.tournament(tournament), 201 if events else 200)


@routes.route("/<tournament_id>/withdraw", methods=["POST"])
@signed_in
@charged_as("play")
@routes.arguments(NoFields)
@routes.response(201, TournamentView)
@refuses("wrong-status")
def withdraw_from_tournament(body: Json, tournament_id: str) -> Response:
    """Withdraw from a tournament

    After the start this is for good. You lose any match that is not over, and keep your points.
    """
    return _done(parts().tournament_commands.withdraw(tournament_id, caller().player, claim()))


@routes.route("/<tournament_id>/start", methods=["POST"])
@signed_in
@routes.arguments(NoFields)
@routes.response(201, TournamentView)
@refuses("forbidden", "wrong-status")
def start_tournament(body: Json, tournament_id: str) -> Response:
    """Start a tournament

    For its director, once it has 2 entrants. Each later round starts when the last is over.
    """
    return _done(parts().tournament_commands.start(tournament_id, caller().player, claim()))


@routes.route("/<tournament_id>/pause", methods=["POST"])
@signed_in
@routes.arguments(NoFields)
@routes.response(201, TournamentView)
@refuses("forbidden", "wrong-status", "rate-limited")
def pause_tournament(body: Json, tournament_id: str) -> Response:
    """Pause a tournament

    For its director. Every clock stops, those for joining too, and no round is paired. It resumes
    by itself after 30 days.
    """
    return _done(parts().tournament_commands.pause(tournament_id, caller().player, claim()))


@routes.route("/<tournament_id>/resume", methods=["POST"])
@signed_in
@charged_as("play")
@routes.arguments(NoFields)
@routes.response(201, TournamentView)
@refuses("forbidden", "wrong-status")
def resume_tournament(body: Json, tournament_id: str) -> Response:
    """Resume a tournament

    For its director. Decisions reopen with the time that they had, and at least a minute.
    """
    return _done(parts().tournament_commands.resume(tournament_id, caller().player, claim()))


@routes.route("/<tournament_id>/cancel", methods=["POST"])
@signed_in
@charged_as("play")
@routes.arguments(NoFields)
@routes.response(201, TournamentView)
@refuses("forbidden", "wrong-status")
def cancel_tournament(body: Json, tournament_id: str) -> Response:
    """Cancel a tournament

    For its director. Its matches that are not over are cancelled too.
    """
    return _done(parts().tournament_commands.cancel(tournament_id, caller().player, claim()))


@routes.route("/<tournament_id>/remove", methods=["POST"])
@signed_in
@routes.arguments(Removal)
@routes.response(201, TournamentView)
@refuses("forbidden", "wrong-status")
def remove_entrant(body: Json, tournament_id: str) -> Response:
    """Remove an entrant

    For its director. It is like a withdrawal, but the player cannot enter again.
    """
    commands = parts().tournament_commands
    return _done(commands.remove(tournament_id, caller().player, body["player"], claim()))


def _done(tournament: Tournament) -> Response:
    """Replies once the change has reached the matches. If it cannot now, the timer sees to it."""
    with suppress(ArchiveError, *STORE_ERRORS):
        tournament = parts().tournament_commands.update_matches(tournament)
    return reply(parts().presenter.tournament(tournament), 201)
