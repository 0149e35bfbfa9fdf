"""Logs that keep the rules, but contradict what the server signed for a player."""

import copy

from events.match import Match, seating
from events.match.pending_events import PendingEvents
from events.proof import receipts
from events.proof.keyring import Key
from games.shapes import plain
from tests.exports import KEY, PLAYERS, START, dealt, exported, verified
from tests.forgeries.tools import Forgery, finished, forgery, honest, rechained
from tests.matches import answer, first_decision

STRANGER = Key(bytes(32))


def refusal(legal):
    """A match's export, and the refusal of a move in it as illegal."""
    game = honest().match.game
    pending = dealt(game, game.variants[0])
    match, decision = pending.match, first_decision(pending.match)
    move = plain(game.default(match.state, decision.ask)) if legal else {"type": "pass"}
    receipt = receipts.for_refusal(
        KEY, match, decision.ask.seat, decision.id, move, "illegal-move", match.at
    )
    return finished(pending), receipt


@forgery
def entropy_that_is_dropped_from_the_log():
    real = honest()
    joined = next(event for event in real.events if event["type"] == "seat.joined")
    pending = PendingEvents(Match(real.match.id, real.match.terms), START)
    seating.convene(pending)
    seating.leave(pending, "ben")
    for seat, player in enumerate(PLAYERS[:2]):
        seating.join(pending, player, seat, None)
    seating.start_if_full(pending)
    file, receipt = finished(pending), receipts.for_join(KEY, real.match, joined)
    assert verified(file).sound
    assert verified(exported(real), [receipt]).sound
    return Forgery(file, joined["seq"], ["entropy"], receipts=[receipt])


@forgery
def a_move_that_differs_from_its_receipt():
    game = honest().match.game
    sent, swapped = dealt(game, game.variants[0]), dealt(game, game.variants[0])
    answer(sent, 0)
    answer(swapped, 1)
    receipt, file = receipts.for_move(KEY, sent.events[-1]), finished(swapped)
    assert verified(file).sound
    assert verified(finished(sent), [receipt]).sound
    return Forgery(file, receipt["seq"], ["another `move`"], receipts=[receipt])


@forgery
def a_confirmed_event_that_is_left_off_the_end():
    real = honest()
    file, receipt = rechained(copy.deepcopy(real.events[:-1])), receipts.for_head(KEY, real.match)
    return Forgery(file, real.match.seq, ["lacks"], receipts=[receipt])


@forgery
def a_refusal_of_a_legal_move():
    file, receipt = refusal(legal=True)
    return Forgery(file, receipt["seq"], ["was legal"], needs_rules=True, receipts=[receipt])


@forgery
def a_head_by_an_unknown_key():
    words = ["The head is signed with a key that is not among"]
    return Forgery(exported(honest()), None, words, keys=[STRANGER.jwk | {"kid": KEY.id}])


@forgery
def a_receipt_by_an_unknown_key():
    unknown = receipts.for_move(STRANGER, honest().events[5])
    words = ["A receipt is signed with a key that is not among"]
    return Forgery(exported(honest()), None, words, receipts=[unknown])


@forgery
def a_doctored_receipt_beside_one_by_an_unknown_key():
    real = honest()
    unknown = receipts.for_move(STRANGER, real.events[5])
    doctored = receipts.for_move(KEY, real.events[9]) | {"seat": 5}
    return Forgery(exported(real), 10, ["bad signature"], receipts=[unknown, doctored])
