"""Every kind of illegal move is told its rule and what would be accepted, and nothing hidden."""

from itertools import product

import pytest

from games.campaign_secrets.cards import ELECTION_DAY
from games.campaign_secrets.moves import Defend, Discard, Play
from games.protocol import Ask, Refusal, Table
from tests.games.campaign_secrets.given import (
    COST_1_BENEFIT_4,
    COST_5_BENEFIT_2,
    DEFENCE_1,
    DEFENCE_2,
    GAIN_1,
    GAME,
    LATE_GAIN,
    LOOK,
    REVEAL_1,
    REVEAL_3,
    SHIFT,
    SWAP,
    TAKE_3,
    TAKE_4_LIMIT_2,
    TRAILING_GAIN,
    given,
    shares,
)
from tests.games.simulation import Seeded

SECRETS = {1: [COST_5_BENEFIT_2], 2: [COST_1_BENEFIT_4]}
HUGE = 2**53 - 1


def take(*pairs):
    return Play(TAKE_4_LIMIT_2, on=0, shares=shares(*pairs))


LIMITS = "up to 4 points in all: at most 2 from seat 1 and 1 from seat 2"


@pytest.mark.parametrize(
    ("hand", "move", "rule", "advice"),
    [
        ([GAIN_1], Play("<unknown>", on=0), "CS-6", f"may play {GAIN_1}"),
        ([GAIN_1], Play(ELECTION_DAY, on=0), "CS-6", f"may play {GAIN_1}"),
        ([GAIN_1], Defend(), "CS-6", f"may play {GAIN_1}"),
        ([GAIN_1], Discard(GAIN_1), "CS-13", f"may play {GAIN_1}"),
        ([DEFENCE_1], Discard("<unknown>"), "CS-13", f"discard {DEFENCE_1}"),
        ([DEFENCE_1], Play(DEFENCE_1, on=0), "CS-17", "only in answer to a reveal"),
        ([LATE_GAIN], Play(LATE_GAIN, on=0), "CS-17", "only after the Primaries"),
        ([TRAILING_GAIN], Play(TRAILING_GAIN, on=0), "CS-17", "another seat has more"),
        ([GAIN_1], Play(GAIN_1, on=-1), "CS-11", "0, 1 or 2"),
        ([GAIN_1], Play(GAIN_1, on=HUGE), "CS-11", "0, 1 or 2"),
        ([GAIN_1], Play(GAIN_1, on=0, secret=0), "CS-7", "Leave out `secret`"),
        (["rented-family-dog"], Play("rented-family-dog", 0, swap_for=1), "CS-8", "Leave out"),
        ([GAIN_1], Play(GAIN_1, on=0, shares=shares((1, 1))), "CS-20", "Leave out `shares`"),
        ([REVEAL_1], Play(REVEAL_1, on=1), "CS-9", "`secret` to be 1"),
        ([REVEAL_1], Play(REVEAL_1, on=1, secret=2), "CS-9", "`secret` to be 1"),
        ([REVEAL_1], Play(REVEAL_1, on=1, secret=1, swap_for=2), "CS-9", "no `swap_for`"),
        ([REVEAL_1], Play(REVEAL_1, on=0, secret=1), "CS-9", "another target"),
        ([LOOK], Play(LOOK, on=1, secret=1), "CS-21", "`secret` to be 2"),
        ([SHIFT], Play(SHIFT, on=0, secret=-1), "CS-22", "`secret` to be 1 or 2"),
        ([SWAP], Play(SWAP, on=1, secret=1, swap_for=1), "CS-22", "`swap_for` to be 2"),
        ([TAKE_4_LIMIT_2], take((0, 1)), "CS-20", LIMITS),
        ([TAKE_4_LIMIT_2], take((-1, 1)), "CS-20", LIMITS),
        ([TAKE_4_LIMIT_2], take((1, 2), (1, 2)), "CS-20", LIMITS),
        ([TAKE_4_LIMIT_2], take((1, 0)), "CS-20", LIMITS),
        ([TAKE_4_LIMIT_2], take((1, -2)), "CS-20", LIMITS),
        ([TAKE_4_LIMIT_2], take((1, HUGE)), "CS-20", LIMITS),
        ([TAKE_4_LIMIT_2], take((2, 2)), "CS-20", LIMITS),
        ([TAKE_4_LIMIT_2], take((1, 3)), "CS-19", LIMITS),
        ([TAKE_3], Play(TAKE_3, 0, shares=shares((1, 3), (2, 1))), "CS-20", "up to 3 points"),
    ],
)
def test_an_illegal_turn(hand, move, rule, advice):
    refusal = given([10, 10, 1], {0: hand}, SECRETS).refusal(move)
    assert refusal.rule == rule
    assert advice in refusal.detail
    assert "unknown" not in refusal.detail


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Play(GAIN_1, on=1), "CS-16"),
        (Discard(GAIN_1), "CS-16"),
        (Defend((GAIN_1,)), "CS-15"),
        (Defend((DEFENCE_2,)), "CS-15"),
        (Defend((DEFENCE_1, DEFENCE_1)), "CS-15"),
        (Defend((DEFENCE_1, "<unknown>")), "CS-15"),
    ],
)
def test_an_illegal_answer_to_a_reveal(move, rule):
    match = given([10] * 3, {0: [REVEAL_3], 1: [DEFENCE_1, GAIN_1]}, SECRETS)
    refusal = match.plays(REVEAL_3, on=1, secret=1).refusal(move, seat=1)
    assert refusal.rule == rule
    assert refusal.detail.endswith(f"Defend with any of {DEFENCE_1}, or with no cards.")
    assert "unknown" not in refusal.detail


def test_a_rivals_card_is_refused_like_one_that_nobody_holds():
    match = given([10] * 3, {0: [REVEAL_3], 2: [DEFENCE_1]}, SECRETS)
    keys = (DEFENCE_1, DEFENCE_2, "no-such-card")
    assert len({str(match.refusal(Play(key, on=0))) for key in keys}) == 1
    match.plays(REVEAL_3, on=1, secret=1)
    assert len({str(match.refusal(Defend((key,)), seat=1)) for key in keys}) == 1


@pytest.mark.parametrize("card", [GAIN_1, "rented-family-dog", REVEAL_1, LOOK, SHIFT, SWAP])
def test_complete_choices_are_exactly_the_moves_that_are_accepted(card):
    state = given([10] * 3, {0: [card]}, SECRETS).state
    accepted = set()
    for details in product(range(-1, 4), (None, 0, 1, 2, 3), (None, 0, 1, 2, 3)):
        try:
            GAME.decide(Table(state.copy(), Seeded()), 0, Play(card, *details))
        except Refusal:
            continue
        accepted.add(Play(card, *details))
    moves, complete = GAME.choices(state, Ask(0, "turn"))
    assert complete
    assert set(moves) == accepted
