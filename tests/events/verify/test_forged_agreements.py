"""A dishonest server cannot pause, resume, abandon or cancel a match on its own."""

import pytest

from events.match import play, proposals
from events.match.event_types.proposals import MatchPaused
from events.match.event_types.seating import MatchCancelled
from events.match.schedule import LONGEST_PAUSE_MS
from events.times import stamp
from tests.events.verify.test_forgeries import caught
from tests.exports import exported, verified
from tests.matches import ADA, answer, in_memory


def report(pending):
    if not pending.match.over:
        play.resign(pending, 0)
    return verified(exported(pending))


def paused():
    pending = in_memory()
    for seat in (0, 1):
        proposals.propose(pending, seat, "pause")
    proposals.settle(pending)
    return pending


def test_a_pause_that_one_player_did_not_propose():
    pending = in_memory()
    proposals.propose(pending, 0, "pause")
    caught(pending.record("server", None, MatchPaused())["seq"], report(pending), "not agreed")


def test_an_abandonment_on_a_proposal_that_a_move_withdrew():
    pending = in_memory()
    proposals.propose(pending, 0, "abandon")
    answer(pending)
    proposals.propose(pending, 1, "abandon")
    pending.match.proposals = {0: "abandon", 1: "abandon"}
    caught(proposals.settle(pending)["seq"], report(pending), "not agreed")


def test_an_agreement_that_is_ignored():
    pending = in_memory()
    for seat in (0, 1):
        proposals.propose(pending, seat, "abandon")
    caught(pending.match.seq + 1, report(pending), "had agreed")


def test_a_move_during_a_pause():
    pending = paused()
    pending.match.paused_at = None
    answer(pending)
    caught(pending.match.seq, report(pending), "paused")


@pytest.mark.parametrize(("early_ms", "sound"), [(1, False), (0, True)])
def test_a_pause_that_the_server_ends(early_ms, sound):
    pending = paused()
    pending.at += LONGEST_PAUSE_MS - early_ms
    proposals.resume(pending)
    assert report(pending).sound is sound


@pytest.mark.parametrize(("early_ms", "sound"), [(1, False), (0, True)])
def test_a_match_that_the_server_cancels(early_ms, sound):
    pending = in_memory(ADA, "open", at=0, join_by=stamp(5000))
    pending.at = 5000 - early_ms
    pending.record("server", None, MatchCancelled(expired=True))
    assert report(pending).sound is sound
