"""The examples of a match, from its creation to a fork of it."""

from events.match import Match, fork, play, proposals, seating
from events.match.pending_events import PendingEvents
from events.match.terms import SeatPlan
from events.proof import receipts
from games.game import AnyGame
from games.shapes import Json
from projections import inbox, scores, views
from projections.projector import projection
from projections.reader import Look
from service.pages import Page
from service.presenter import Confirmed
from service.spec.examples.staging import (
    ENTROPY,
    KEY,
    PLAYER_ID,
    PRESENTER,
    created,
    move_first_seat,
    started,
    until_asked,
)

_FORK_ID = "03b8e6f1c9207d4a5e3f8b6c12"


def gather(game: AnyGame) -> Json:
    pending = started(game)
    match, first = pending.match, until_asked(pending)
    joined = pending.events[1]
    seats = [{k: v for k, v in vars(plan).items() if v} for plan in match.terms.seats]
    found: Json = {
        "NewMatch": {"game": game.key, "seats": [{"kind": "me"}, *seats[1:]]},
        "View": PRESENTER.own_view(match, PLAYER_ID),
        "MatchList": Page(PRESENTER.summaries([views.summary(match)], PLAYER_ID)),
        "MatchSummary": PRESENTER.summaries([views.summary(match)], None)[0],
        "InboxList": Page(PRESENTER.inbox(inbox.items_in(projection(match).row, PLAYER_ID))),
        "MoveRequest": {"decision": match.decisions[0].id, "move": first},
        "Confirmed:join_match": _confirmed(match, receipts.for_join(KEY, match, joined)),
    }
    moved = move_first_seat(pending, first)
    found["Confirmed:make_move"] = _confirmed(match, receipts.for_move(KEY, moved))
    found["EventList"] = Page(PRESENTER.events(Look(match, 0), pending.events))
    found["Scores"] = scores.over_time(iter(pending.events))
    found["Receipt"] = receipts.for_head(KEY, match)
    play.resign(pending, 0)
    found["Confirmed:resign_match"] = _confirmed(match, receipts.for_head(KEY, match))
    found |= _forked(pending, moved["seq"] - 1)
    paused = started(game)
    proposed = proposals.propose(paused, 0, "pause")
    proposals.settle(paused)
    found["Confirmed:make_proposal"] = _confirmed(paused.match, receipts.for_event(KEY, proposed))
    for name, decide in (("leave_match", seating.leave), ("cancel_match", seating.cancel)):
        waiting = created(game)
        decide(waiting, PLAYER_ID)
        head = receipts.for_head(KEY, waiting.match)
        found[f"Confirmed:{name}"] = _confirmed(waiting.match, head)
    return found


def _forked(parent: PendingEvents, at: int) -> Json:
    history = fork.history_of(parent.match, iter(parent.events[:at]))
    bots = len(parent.match.seats) - 1
    plans = [SeatPlan("me", PLAYER_ID), *[SeatPlan("bot", level="search")] * bots]
    terms = fork.fork_terms(parent.match, at, history, plans, PLAYER_ID, seed=ENTROPY)
    fork.convene(pending := PendingEvents(Match(_FORK_ID, terms), parent.at), history)
    return {
        "NewFork": {
            "at": at,
            "seats": [{"kind": "me"}, *[{"kind": "bot", "level": "search"}] * bots],
        },
        "View:create_fork": PRESENTER.own_view(pending.match, PLAYER_ID),
    }


def _confirmed(match: Match, receipt: Json) -> Confirmed:
    return PRESENTER.confirmed(match, PLAYER_ID, receipt)
