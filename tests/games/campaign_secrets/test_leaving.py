"""Resigning and forfeiting in version 2, at each kind of decision."""

from collections import Counter

import pytest

from games.campaign_secrets.cards import ELECTION_DAY
from games.campaign_secrets.moves import Play
from games.protocol import Ask
from tests.games.campaign_secrets.given import (
    COST_1_BENEFIT_4,
    COST_5_BENEFIT_2,
    DEFENCE_2,
    GAIN_1,
    GAME,
    LOSS_3,
    REVEAL_1,
    SHIFT,
    TAKE_3,
    TRAILING_GAIN,
    Match,
    given,
    only_in,
    shares,
)
from tests.games.simulation import Seeded, by_default, by_heuristic


def before_a_reveal(seats):
    """Seat 0 can reveal the secret of seat 1, which holds a defence."""
    return given([10] * seats, {0: [REVEAL_1], 1: [DEFENCE_2]}, {1: [COST_5_BENEFIT_2]})


@only_in(2)
@pytest.mark.parametrize("seats", range(3, 7))
def test_cs_33_a_seat_that_resigns_on_its_turn_never_draws_or_plays_again(seats):
    match = Match(seats, first_seat=0)
    hand = match.state.hands[0][:]
    assert match.resign(0).asks == (Ask(1, "turn"),)
    match.finish(by_heuristic)
    assert all(step.seat != 0 for step in match.steps[2:])
    assert set(match.state.hands[0]) <= set(hand)


@only_in(2)
def test_cs_33_resigning_out_of_turn_changes_nothing_on_the_table():
    match = before_a_reveal(3)
    choices = match.choices
    assert match.resign(1).steps[-1].effects == ()
    assert match.choices == choices


@only_in(2)
def test_cs_33_skipped_turns_do_not_lengthen_the_first_round():
    match = given([10] * 4, {0: [GAIN_1], 3: [GAIN_1]}, turn_number=1).resign(1).resign(2)
    assert match.plays(GAIN_1, on=0).state.hands[3] == [GAIN_1]
    assert len(match.plays(GAIN_1, on=3).state.hands[0]) == 5


@only_in(2)
def test_cs_33_a_reveal_does_not_ask_a_seat_that_has_left():
    match = before_a_reveal(4).resign(1).plays(REVEAL_1, on=1, secret=1)
    assert match.asked == [2, 3]
    assert match.everyone_passes().votes == [10, 5, 10, 10]


@only_in(2)
def test_cs_33_a_reveal_goes_on_waiting_for_the_seats_that_stay():
    match = before_a_reveal(4).plays(REVEAL_1, on=1, secret=1)
    assert match.resign(2).asked == [1, 3]


@only_in(2)
def test_cs_33_a_reveal_goes_through_when_the_last_seat_to_answer_resigns():
    match = before_a_reveal(3).plays(REVEAL_1, on=1, secret=1).defends(2).resign(1)
    assert (match.votes, match.asks) == ([10, 5, 10], (Ask(2, "turn"),))


@only_in(2)
def test_cs_33_a_reveal_stands_when_the_seat_that_played_it_resigns():
    match = before_a_reveal(3).plays(REVEAL_1, on=1, secret=1).resign(0)
    assert match.asked == [1, 2]
    assert match.defends(1, DEFENCE_2).asks == (Ask(1, "turn"),)


@only_in(2)
def test_cs_33_a_forfeit_harms_no_rival_and_passes_the_turn_once():
    match = given([10] * 3, {0: [LOSS_3]}).forfeit(0)
    assert (match.votes, match.asks) == ([7, 10, 10], (Ask(1, "turn"),))


@only_in(2)
def test_cs_33_cards_still_act_on_the_points_and_secrets_of_a_seat_that_left():
    match = given([10] * 3, {0: [TAKE_3], 2: [SHIFT]}, {1: [COST_1_BENEFIT_4]}).resign(1)
    match.plays(TAKE_3, on=0, shares=shares((1, 3))).plays(SHIFT, on=2, secret=1)
    assert (match.votes, match.state.secrets_before(2)) == ([13, 7, 10], [1])


@only_in(2)
def test_cs_33_a_secret_that_a_seat_placed_before_it_left_still_scores():
    match = given([10, 10, 12], {0: [GAIN_1]}, {0: [COST_1_BENEFIT_4]}, [ELECTION_DAY], late=True)
    assert match.state.secrets[1].placed_by == 1
    assert match.resign(1).plays(GAIN_1, on=0).result.winners == (0,)


@only_in(2)
def test_cs_33_a_resignation_can_bring_on_election_day_and_a_tie_break_without_it():
    match = given([20] * 3, {0: [GAIN_1]}, top=[ELECTION_DAY], late=True).resign(0)
    assert {draw.seat for draw in match.state.tie_break} == {1, 2}
    assert (match.result.winners, match.result.reason) == ((match.state.winner,), "tie-break")


@pytest.mark.parametrize(("version", "trails"), [(1, True), (2, False)])
def test_cs_18_nobody_trails_a_seat_that_has_left(trails):
    match = given([20, 30, 10], {0: [TRAILING_GAIN]}).resign(1)
    assert (Play(TRAILING_GAIN, on=0) in match.choices.moves) == trails


@only_in(2)
@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("in_a_reveal", [False, True])
def test_cs_35_the_last_seat_wins_at_once_whatever_its_score(late, in_a_reveal):
    match = given([5, 30], {0: [REVEAL_1]}, {1: [COST_1_BENEFIT_4]}, late=late)
    box = GAME.inventory(match.state)
    if in_a_reveal:
        match.plays(REVEAL_1, on=1, secret=1)
    seen = match.resign(1).view(0)
    assert (match.result.winners, match.result.reason) == ((0,), "last-side-left")
    assert (seen.count.winner, seen.count.scores, seen.reveal, match.asked) == (
        0,
        (5, 34),
        None,
        [],
    )
    assert GAME.inventory(match.state) == box
    assert GAME.view(GAME.imagine(seen, Seeded()), 0) == seen


def wins_after_seat_0_resigns(seats, matches):
    """Between equal bots, with the start going round the seats that stay."""
    players, wins = [by_default, *[by_heuristic] * (seats - 1)], Counter()
    for seed in range(matches):
        match = Match(seats, seed, first_seat=1 + seed % (seats - 1)).resign(0)
        wins.update(match.finish(players).result.winners)
    return [wins[seat] for seat in range(1, seats)]


def are_even(wins):
    """Whether each seat is within three standard deviations of an equal share."""
    share = 1 / len(wins)
    deviation = (sum(wins) * share * (1 - share)) ** 0.5
    return all(abs(won - sum(wins) * share) < 3 * deviation for won in wins)


@pytest.mark.parametrize(("version", "even"), [(1, False), (2, True)])
def test_cs_33_two_equal_bots_have_even_chances_after_the_third_seat_resigns(even):
    assert are_even(wins_after_seat_0_resigns(3, 60)) == even


@only_in(2)
@pytest.mark.thorough
@pytest.mark.parametrize("seats", range(3, 7))
def test_cs_33_nobody_gains_or_loses_by_sitting_next_to_a_seat_that_left(seats):
    assert are_even(wins_after_seat_0_resigns(seats, 300))
