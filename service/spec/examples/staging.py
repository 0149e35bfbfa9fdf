"""What the examples share: fixed ids, a key and a clock, and matches to play on."""

from collections.abc import Iterable
from typing import Any, cast

from events import times
from events.event import Event
from events.match import Match, play, seating
from events.match.pending_events import PendingEvents
from events.match.terms import SeatPlan, agree
from events.proof.keyring import Key
from games.game import AnyGame
from games.protocol import Move
from service.presenter import Presenter

MATCH_ID = "0a7c41d9e2b85f3306c1ab94de"
PLAYER_ID, NAME = "5d1e09c7b3a2f48860ce", "Ada"
RIVAL_ID = "e47b20c915d8a63f01b2"
TOKEN_ID = "9b1f04c6d27ae358"
SEED, ENTROPY = "5eed" * 16, "c0de" * 16
KEY = Key(bytes(32))
START = times.millis("2026-03-01T12:00:00.000Z")
_MOVE_MS = 4_000


class _Names:
    def names(self, players: Iterable[str]) -> dict[str, str]:
        return {player: "Ben" if player == RIVAL_ID else NAME for player in players}


class _OfflinePresenter(Presenter):
    """No example has a link seat or a rematch, so it needs only names."""

    def _rematch(self, match_id: str) -> None:
        return None


PRESENTER = _OfflinePresenter(*cast(Any, (_Names(), None, None)))


def created(game: AnyGame, *rivals: str) -> PendingEvents:
    """Returns a match that waits for the player and these rivals. Bots have its other seats."""
    variant = game.variants[0]
    plans = [
        *(SeatPlan("invite", player) for player in (PLAYER_ID, *rivals)),
        *[SeatPlan("bot", level="random")] * (variant.seats - 1 - len(rivals)),
    ]
    terms = agree(game, plans, PLAYER_ID, options=dict(variant.options), seed=SEED, first_seat=0)
    pending = PendingEvents(Match(MATCH_ID, terms), START)
    seating.convene(pending)
    return pending


def started(game: AnyGame, *rivals: str) -> PendingEvents:
    pending = created(game, *rivals)
    for seat, player in enumerate((PLAYER_ID, *rivals)):
        seating.join(pending, player, seat, ENTROPY)
    seating.start_if_full(pending)
    return pending


def until_asked(pending: PendingEvents) -> Move:
    """Plays the bots until seat 0 has a decision, and returns its first choice."""
    match = pending.match
    while 0 not in match.decisions:
        play.default_move(pending, "bot", next(iter(match.decisions.values())))
    return match.game.choices(match.state, match.decisions[0].ask).moves[0]


def move_first_seat(pending: PendingEvents, move: Move) -> Event:
    pending.at += _MOVE_MS
    return play.move(pending, "player", 0, move)
