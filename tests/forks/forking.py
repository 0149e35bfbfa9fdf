"""Makes forks, in memory and through the API."""

from events.match import Match, fork
from events.match.pending_events import PendingEvents
from tests.exports import PLAYERS, digest
from tests.matches import ADA, plan, seat_the_invited
from tests.service.client import SEED, play, wanted


def forked(parent, events, at, *seats, name=""):
    """The pending events of a fork that all the invited have joined."""
    fork.require_position(parent, at)
    history, name = fork.history_of(parent, iter(events[:at])), f"{parent.id} {at} {name}"
    plans = [plan(seat) for seat in seats or PLAYERS[: len(parent.seats)]]
    terms = fork.fork_terms(parent, at, history, plans, ADA, seed=digest(name))
    pending = PendingEvents(Match("00" + digest(f"id {name}")[:24], terms), parent.at)
    fork.convene(pending, history)
    seat_the_invited(pending)
    return pending


def finished(ada, ben, seq=12, **terms):
    """Ada's view of a match that she has resigned, just after event `seq`."""
    view = ada.start(ben, **{"seed": SEED, "first_seat": 0, **terms})
    play(view, ada, ben, until=lambda view: view["seq"] >= seq)
    return ada.act(view, "resign").ok(201)["view"]


def ask_fork(player, parent, *seats, at=8, **rest):
    return player.act(parent, "forks", at=at, seats=wanted(*seats)["seats"], **rest)
