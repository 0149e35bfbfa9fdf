"""Matches that the server pauses, resumes, abandons or cancels on its own."""

from events.match import proposals
from events.match.event_types.proposals import MatchPaused
from events.match.event_types.seating import MatchCancelled
from events.match.schedule import LONGEST_PAUSE_MS
from events.times import stamp
from tests.forgeries.tools import Forgery, forgery, resigned
from tests.matches import ADA, answer, in_memory


def against_the_rules(seq, pending, *words):
    return Forgery(resigned(pending), seq, words, needs_rules=True)


def paused():
    pending = in_memory()
    for seat in (0, 1):
        proposals.propose(pending, seat, "pause")
    proposals.settle(pending)
    return pending


def resumed_by_the_server(early_ms):
    pending = paused()
    pending.at += LONGEST_PAUSE_MS - early_ms
    proposals.resume(pending)
    return pending


def cancelled_by_the_server(early_ms):
    pending = in_memory(ADA, "open", at=0, join_by=stamp(5000))
    pending.at = 5000 - early_ms
    pending.record("server", None, MatchCancelled(expired=True))
    return pending


@forgery
def a_pause_that_one_player_did_not_propose():
    pending = in_memory()
    proposals.propose(pending, 0, "pause")
    seq = pending.record("server", None, MatchPaused())["seq"]
    return against_the_rules(seq, pending, "not agreed")


@forgery
def an_abandonment_on_a_proposal_that_a_move_withdrew():
    pending = in_memory()
    proposals.propose(pending, 0, "abandon")
    answer(pending)
    proposals.propose(pending, 1, "abandon")
    pending.match.proposals = {0: "abandon", 1: "abandon"}
    return against_the_rules(proposals.settle(pending)["seq"], pending, "not agreed")


@forgery
def an_agreement_that_is_ignored():
    pending = in_memory()
    for seat in (0, 1):
        proposals.propose(pending, seat, "abandon")
    return against_the_rules(pending.match.seq + 1, pending, "had agreed")


@forgery
def a_move_during_a_pause():
    pending = paused()
    pending.match.paused_at = None
    answer(pending)
    return against_the_rules(pending.match.seq, pending, "paused")


@forgery
def a_pause_that_the_server_ends_early():
    pending = resumed_by_the_server(early_ms=1)
    return against_the_rules(pending.match.seq, pending, "not agreed")


@forgery
def a_match_that_the_server_cancels_early():
    pending = cancelled_by_the_server(early_ms=1)
    return against_the_rules(pending.match.seq, pending)
