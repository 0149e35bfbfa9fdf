"""Whole matches and their exports, made in memory."""

import hashlib
import random
from io import BytesIO

from events.match import Match, disputes, play, seating
from events.match.pending_events import PendingEvents
from events.proof import export
from events.proof.keyring import Key
from events.times import millis
from events.verify.parsing import read_export
from events.verify.report import verify
from tests.games.simulation import Seeded, by_heuristic
from tests.matches import agreed, first_decision

KEY = Key(bytes(range(32)))
ENTROPY = "ab" * 32
START = millis("2026-03-01T12:00:00.000Z")
PLAYERS = ["ada", "ben", "cat", "dev", "eve", "fay", "gus", "hal"]


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def dealt(game, variant, name=""):
    """The pending events of a match whose players have all joined with entropy."""
    name = f"{game.key} {variant.name} {name}"
    seats, options = PLAYERS[: variant.seats], dict(variant.options)
    terms = agreed(
        *seats, game=game, options=options, seed=digest(name), first_seat=None, move_seconds=60
    )
    # Two logs with one id contradict each other. Version 1's recordings keep the ids they have.
    match_id = "00" + digest(name + f" {game.version}" * (game.version > 1))[:24]
    pending = PendingEvents(Match(match_id, terms), START)
    seating.convene(pending)
    seating.leave(pending, seats[1])
    for seat, player in enumerate(seats):
        seating.join(pending, player, seat, digest(player) if seat else ENTROPY)
    seating.start_if_full(pending)
    return pending


def played(game, variant, name=""):
    """To its end, with offers, timeouts, an outage and a dispute on the way."""
    pending, rng, whim = dealt(game, variant, name), random.Random(name), Seeded(name)
    match = pending.match
    while not match.over:
        decision, pending.at = first_decision(match), pending.at + rng.randrange(100, 3000)
        seat = rng.randrange(variant.seats)
        if match.seq == 30:
            began, pending.at = pending.at, pending.at + 5000
            play.credit(pending, began, pending.at)
        elif match.seq % 41 == 0:
            pending.at = max(pending.at, decision.deadline)
            play.default_move(pending, "timeout", decision)
        elif rng.random() < 0.1 and (moves := game.anytime(match.state, seat)):
            play.move(pending, "player", seat, rng.choice(moves))
        else:
            move = by_heuristic(game, match.state, decision.ask, whim)
            play.move(pending, "player", decision.ask.seat, move)
    filed = disputes.file(pending, "ada", match.seq, digest("words"))
    disputes.rule(pending, "arbiter", filed["seq"], "upheld", "set_result", [0], digest("grounds"))
    return pending


def exported(pending, names=None):
    names = names or {player: player.title() for player in PLAYERS[: len(pending.match.seats)]}
    return b"".join(export.lines(pending.match, pending.events, names, KEY, [KEY.jwk]))


def verified(file, receipts=(), keys=(KEY.jwk,)):
    return verify(read_export(BytesIO(file)), keys and list(keys), receipts)
