from concurrent.futures import ThreadPoolExecutor

import pytest

from events.commands.refusals import REFUSALS_KEPT
from events.match import play
from events.problem import Problem
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from games import registry
from tests.events.conftest import mover
from tests.matches import (
    ADA,
    BEN,
    CAT,
    aged,
    choices,
    first_decision,
    logged,
    play_on,
    reacting,
    started,
)

PASS, OFFER, ACCEPT = ({"type": kind} for kind in ("pass", "offer", "accept"))


@pytest.fixture
def refusal(referee, send):
    """The problem that a move meets, having changed nothing."""

    def refused_move(match, player, decision, move):
        before = logged(referee, match)
        with pytest.raises(Problem) as refused:
            send(match.id, player, decision, move)
        assert logged(referee, match) == before
        return refused.value

    return refused_move


def test_the_same_move_again_gets_the_first_receipt_even_after_the_end(referee, send):
    match = started(referee)
    sent = (match.id, ADA, first_decision(match).id, choices(match)[0])
    first = send(*sent)
    end = play_on(referee, first.match)

    again = send(*sent)

    assert (first.fresh, again.fresh) == (True, False)
    assert (again.receipt, again.match.seq) == (first.receipt, end.seq)


def test_twenty_clicks_through_two_referees_are_one_event(referee, keyring):
    match = started(referee)
    doors = [mover(Referee(referee.store), keyring) for _ in range(2)]
    sent = (match.id, ADA, first_decision(match).id, choices(match)[0])

    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda door: door(*sent), doors * 10))

    [event] = logged(referee, match, "move.made")
    assert {reply.receipt["hash"] for reply in replies} == {event["hash"]}
    assert sum(reply.fresh for reply in replies) == 1


@pytest.mark.parametrize(
    ("why", "version", "close"),
    [
        ("answered", None, lambda d, moves: play.move(d, "player", 0, moves[1])),
        ("timed-out", None, lambda d, moves: play.move(d, "timeout", 0, moves[0])),
        ("departed", None, lambda d, moves: play.resign(d, 0)),
        # Only version 1 still asks a seat that has left.
        ("departed", 1, lambda d, moves: play.resign(d, 0)),
        (
            "departed",
            1,
            lambda d, moves: [play.resign(d, 0), play.move(d, "autopilot", 0, moves[0])],
        ),
        ("over", None, lambda d, moves: [play.resign(d, 1), play.resign(d, 2)]),
    ],
)
def test_a_closed_decision_says_what_closed_it(referee, refusal, why, version, close):
    match = started(referee, ADA, BEN, CAT, game=registry.find("campaign-secrets", version))
    decision = first_decision(match)
    listed = match.game.choices(match.state, decision.ask).moves
    head = referee.submit(match.id, lambda d: close(d, listed) and None).head

    problem = refusal(match, ADA, decision.id, choices(match)[0])

    assert (problem.code, problem.more["why"]) == ("decision-closed", why)
    assert (problem.more["seq"], problem.more["receipt"]["hash"]) == (head.seq, head.hash)


def test_an_overtaken_decision_is_closed_though_its_move_would_be_legal_now(
    referee, send, refusal, haggle
):
    match = started(referee, game=haggle)
    send(match.id, ADA, match.decisions[0].id, PASS)
    assert refusal(match, BEN, match.decisions[1].id, PASS).more["why"] == "overtaken"


def test_a_decision_that_was_never_yours_gets_one_fixed_reply(referee, refusal):
    match = started(referee)
    adas = first_decision(match).id
    tries = [(BEN, adas), (CAT, adas), (ADA, "d1-0"), (ADA, "d99-0"), (ADA, "nonsense"), (ADA, "")]
    problems = [refusal(match, *who, move) for who in tries for move in (choices(match)[0], {})]
    assert len({(p.code, p.detail, repr(p.more)) for p in problems}) == 1
    assert problems[0].code == "forbidden"


def test_an_illegal_move_names_its_rule_and_only_the_first_few_are_kept(referee, refusal):
    match = started(referee)
    out_of_place = choices(aged(referee, 0, until=reacting))[0]

    for _ in range(REFUSALS_KEPT + 2):
        problem = refusal(match, ADA, first_decision(match).id, out_of_place)

    assert problem.code == problem.more["receipt"]["code"] == "illegal-move"
    assert problem.more["rule"] in match.game.rules
    assert len(SideStreams(referee.store).read(match.id, "refusals")) == REFUSALS_KEPT


def test_a_move_is_sent_with_a_decision_exactly_when_it_answers_one(referee, refusal, haggle):
    match = started(referee, game=haggle)
    for decision, move in [(None, PASS), (match.decisions[0].id, OFFER)]:
        assert refusal(match, ADA, decision, move).more["errors"].keys() == {"decision"}


def test_an_offer_is_repeated_while_open_and_closed_once_it_lapses(referee, send, refusal, haggle):
    match = started(referee, game=haggle)
    first, again = (send(match.id, ADA, None, OFFER) for _ in range(2))
    assert (again.fresh, again.receipt) == (False, first.receipt)

    send(match.id, ADA, match.decisions[0].id, PASS)

    assert refusal(match, BEN, None, ACCEPT).code == "offer-closed"
