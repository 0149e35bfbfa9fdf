"""Creates and plays matches through the referee, in Redis or, with `drafted`, in memory."""

import secrets

from events.match import Match, play, seating, terms
from events.match.pending_events import PendingEvents
from events.match.terms import Clock, SeatPlan
from events.store.event_store import Guard
from games import registry
from games.shapes import plain

SEED = "5e" * 32
ADA, BEN, CAT = "ada", "ben", "cat"


def plan(seat):
    """A player's id is an invitation; `bot:LEVEL`, `me`, `open` and `link` are what they say."""
    if seat.startswith("bot:"):
        return SeatPlan("bot", level=seat.removeprefix("bot:"))
    if seat == "me":
        return SeatPlan("me", ADA)
    return SeatPlan(seat) if seat in ("open", "link") else SeatPlan("invite", seat)


def agreed(*seats, game=None, seed=SEED, first_seat=0, **rest):
    """Terms made by Ada, for her and Ben unless told otherwise. Clock fields may be given too."""
    clock = Clock(**{name: rest.pop(name) for name in vars(Clock()) if name in rest})
    plans = [plan(seat) for seat in seats or (ADA, BEN)]
    game = game or registry.newest()[0]
    return terms.agree(game, plans, ADA, seed=seed, first_seat=first_seat, clock=clock, **rest)


def seat_the_invited(pending):
    for seat, seat_state in enumerate(pending.match.seats):
        if seat_state.plan.kind == "invite":
            seating.join(pending, seat_state.plan.player, seat, None)
    if pending.match.status == "waiting":
        seating.start_if_full(pending)


def in_memory(*seats, at=1_000_000, match_id=None, **rest):
    """The draft of a match that all the invited have joined, at any time and with no Redis."""
    pending = PendingEvents(
        Match(match_id or "00" + secrets.token_hex(12), agreed(*seats, **rest)), at
    )
    seating.convene(pending)
    seat_the_invited(pending)
    return pending


def started(referee, *seats, **rest):
    """A match in Redis that all the invited have joined."""
    match = referee.create(referee.store.new_match_id(), agreed(*seats, **rest)).head
    return referee.submit(match.id, seat_the_invited).head


def long_match(referee, events):
    """A waiting match that somebody has joined and left, over and over."""

    def join_and_leave(pending):
        for _ in range(50):
            seating.join(pending, BEN, 1, None)
            seating.leave(pending, BEN)

    match = referee.create(referee.store.new_match_id(), agreed("me", "open", "open")).head
    while match.seq < events:
        match = referee.submit(match.id, join_and_leave).head
    return match


def aged(referee, ms, *seats, until=lambda match: True, **rest):
    """A match in Redis that started `ms` ago, and was played at that instant `until` some point."""
    pending = in_memory(
        *seats, at=referee.store.clock.now() - ms, match_id=referee.store.new_match_id(), **rest
    )
    while not until(pending.match):
        answer(pending, pending.match.seq)
    assert append(referee, pending) == "appended"
    return pending.match


def append(referee, pending, skew=0, **guard):
    """Appends pending events as they are, and returns the outcome."""
    now = referee.store.clock.now() + skew
    return referee.log.append(referee.change(pending), now, Guard(**guard)).outcome


def reacting(match):
    return any(decision.ask.reaction for decision in match.decisions.values())


def first_decision(match):
    return next(iter(match.decisions.values()))


def choices(match, decision=None):
    """The listed moves, as a client would send them."""
    return plain(match.game.choices(match.state, (decision or first_decision(match)).ask).moves)


def answer(pending, pick=0):
    """A command: the seat with the first open decision plays one of its choices."""
    ask = first_decision(pending.match).ask
    moves = pending.match.game.choices(pending.match.state, ask).moves
    play.move(pending, "player", ask.seat, moves[pick % len(moves)])


def play_on(referee, match, until=lambda match: match.over):
    while not until(match):
        match = referee.submit(match.id, answer).head
    return match


def logged(referee, match, kind=None):
    return [event for event in referee.log.read(match.id) if kind in (None, event["type"])]
