"""Whole matches and their exports, made in memory."""

import hashlib
import random
from io import BytesIO

from events.match import Match, disputes, play, seating
from events.match.pending_events import Draft
from events.proof import export
from events.proof.keyring import Key
from events.times import millis
from events.verify.parsing import read_export
from events.verify.report import verify
from tests.games.tabletop import Seeded, by_heuristic
from tests.matches import agreed, first_decision

KEY = Key(bytes(range(32)))
ENTROPY = "ab" * 32
START = millis("2026-03-01T12:00:00.000Z")
PLAYERS = ["ada", "ben", "cat", "dev", "eve", "fay", "gus", "hal"]


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def dealt(game, variant, name=""):
    """A draft in which a player in every seat has joined with entropy."""
    name = f"{game.key} {variant.name} {name}"
    seats, options = PLAYERS[: variant.seats], dict(variant.options)
    terms = agreed(
        *seats, game=game, options=options, seed=digest(name), first_seat=None, move_seconds=60
    )
    draft = Draft(Match("00" + digest(name)[:24], terms), START)
    seating.convene(draft)
    seating.leave(draft, seats[1])
    for seat, player in enumerate(seats):
        seating.join(draft, player, seat, digest(player) if seat else ENTROPY)
    seating.start_if_full(draft)
    return draft


def played(game, variant, name=""):
    """To its end, with offers, timeouts, an outage and a dispute on the way."""
    draft, rng, whim = dealt(game, variant, name), random.Random(name), Seeded(name)
    match = draft.match
    while not match.over:
        decision, draft.at = first_decision(match), draft.at + rng.randrange(100, 3000)
        seat = rng.randrange(variant.seats)
        if match.seq == 30:
            began, draft.at = draft.at, draft.at + 5000
            play.credit(draft, began, draft.at)
        elif match.seq % 41 == 0:
            draft.at = max(draft.at, decision.deadline)
            play.default_move(draft, "timeout", decision)
        elif rng.random() < 0.1 and (moves := game.anytime(match.state, seat)):
            play.move(draft, "player", seat, rng.choice(moves))
        else:
            move = by_heuristic(game, match.state, decision.ask, whim)
            play.move(draft, "player", decision.ask.seat, move)
    filed = disputes.file(draft, "ada", match.seq, digest("words"))
    disputes.rule(draft, "arbiter", filed["seq"], "upheld", "set_result", [0], digest("grounds"))
    return draft


def exported(draft, names=None):
    names = names or {player: player.title() for player in PLAYERS[: len(draft.match.chairs)]}
    return b"".join(export.lines(draft.match, draft.events, names, KEY, [KEY.jwk]))


def verified(file, receipts=(), keys=(KEY.jwk,)):
    return verify(read_export(BytesIO(file)), keys and list(keys), receipts)
