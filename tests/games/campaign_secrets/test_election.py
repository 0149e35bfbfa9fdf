"""The Primaries, Election Day and the count."""

import pytest

from games.campaign_secrets.cards import ELECTION_DAY, PRIMARIES
from tests.games.campaign_secrets.given import (
    COST_1_BENEFIT_4,
    COST_5_BENEFIT_2,
    EARLY_GAIN,
    GAIN_1,
    GAIN_3,
    GAME,
    LOOK,
    SWAP,
    Match,
    election,
    given,
    only_in,
)
from tests.games.simulation import Loaded, Seeded, at_random

EARLY_CARDS = ["empty-town-hall", *[EARLY_GAIN] * 2, *["old-yearbook"] * 2]


def primaries(**how):
    """Seat 1 needs three cards, and the Primaries are the second."""
    hands = {0: [GAIN_1], 1: [GAIN_3] * 2}
    match = given(hands=hands, top=[LOOK, PRIMARIES], discards=[SWAP], **how)
    return match.plays(GAIN_1, on=0)


@pytest.mark.parametrize(("version", "discards"), [(1, []), (2, EARLY_CARDS)])
def test_cs_23_the_primaries_leave_the_discards_return_and_the_draw_goes_on(discards):
    match = primaries()
    state = match.state
    assert (state.stage, state.aside, state.discards) == ("after-primaries", [PRIMARIES], discards)
    [shuffle] = match.all_of("pile.shuffled")
    assert SWAP in shuffle.order
    assert state.hands[1] == [GAIN_3, GAIN_3, LOOK, *shuffle.order[:2]]


@pytest.mark.parametrize(
    ("version", "pile", "half", "face"),
    [(1, 94, 47, 1), (1, 94, 47, 47), (2, 89, 44, 1), (2, 89, 44, 44)],
)
def test_cs_23_election_day_goes_to_a_hidden_place_in_the_bottom_half(pile, half, face):
    match = primaries(chance=Loaded(face))
    assert len(match.state.pile) == pile - 2
    assert match.state.pile[-face] == ELECTION_DAY
    assert match.view(1).election_day_within == half
    assert not any("from the bottom" in match.story(viewer) for viewer in (0, 1, None))


@pytest.mark.parametrize(("version", "deepest"), [(1, 46), (2, 43)])
def test_cs_23_election_day_is_imagined_only_where_it_could_be(deepest):
    seen, chance = primaries().view(1), Seeded()
    depths = {GAME.imagine(seen, chance).pile[::-1].index(ELECTION_DAY) for _ in range(300)}
    assert (min(depths), max(depths)) == (0, deepest)


@only_in(2)
def test_cs_34_the_primaries_discard_early_cards_from_every_hand_and_the_pile():
    hands = {0: [GAIN_1, EARLY_GAIN], 1: [*[GAIN_3] * 3, "old-yearbook"]}
    match = given(hands=hands, top=[PRIMARIES], discards=["empty-town-hall"]).plays(GAIN_1, on=0)
    assert sorted(match.state.discards) == EARLY_CARDS
    assert [len(hand) for hand in match.state.hands] == [0, 5]
    assert "Seat 0 discards Exploratory Committee, now too late to play." in match.story(None)
    assert "The pile loses 3 cards for before the Primaries." in match.story(None)


@pytest.mark.parametrize(("version", "stuck"), [(1, True), (2, False)])
@pytest.mark.parametrize("seats", [2, 6])
def test_cs_34_no_hand_holds_a_dead_card_after_the_primaries(seats, stuck):
    held = set()
    for seed in range(10):
        match = Match(seats, seed)
        while match.asks:
            match.advance(at_random)
            if match.state.stage != "before-primaries":
                held.update(*match.state.hands)
    assert any(GAME.cards[key].timing == "before-primaries" for key in held) == stuck


def test_cs_24_election_day_ends_the_game_in_mid_draw():
    match = given(hands={0: [GAIN_1]}, top=[LOOK, ELECTION_DAY], late=True)
    match.plays(GAIN_1, on=0)
    assert (match.asked, match.state.hands[1]) == ([], [LOOK])
    assert match.result.reason == "election-day"


def test_cs_25_secrets_cost_nothing_on_election_day():
    match = election(votes=[10, 11], secrets={1: [COST_5_BENEFIT_2]})
    assert match.votes == [10, 11]
    assert match.secrets_seen_by(None) == {1: COST_5_BENEFIT_2}


def test_cs_26_benefits_count_in_full_though_nobody_is_undecided():
    match = election(votes=[48, 52], secrets={0: [COST_5_BENEFIT_2, COST_1_BENEFIT_4]})
    count = match.view(None).count
    assert (count.benefits, count.scores, count.winner) == ((6, 0), (54, 52), 0)


def test_cs_26_a_secret_in_hand_counts_for_nothing():
    match = election(votes=[11, 10], hands={1: [COST_1_BENEFIT_4]})
    assert match.view(None).count.scores == (11, 10)


def test_cs_27_the_highest_score_wins():
    result = election(votes=[7, 20, 7]).result
    assert result.winners == (1,)
    assert [(s.seat, s.rank, s.score) for s in result.standings] == [
        (1, 1, 20),
        (0, 2, 7),
        (2, 2, 7),
    ]


def test_cs_28_tied_seats_draw_until_one_gets_the_five():
    class Stacked(Seeded):
        def shuffled(self, items, what=""):
            return next(orders) if what == "tie-break" else super().shuffled(items)

    orders = iter([[1, 1, 5], [1, 5, 1]])
    match = election(votes=[20, 5, 20], chance=Stacked())
    draws = [(draw.seat, draw.percent) for draw in match.view(None).count.tie_break]
    assert draws == [(0, 1), (2, 1), (0, 1), (2, 5)]
    assert (match.result.winners, match.result.reason) == ((2,), "tie-break")
    assert [(s.seat, s.rank) for s in match.result.standings] == [(2, 1), (0, 2), (1, 3)]


def test_cs_28_any_tied_seat_can_win_from_a_card_each_and_the_five():
    matches = [election(votes=[9, 9, 9], seed=seed) for seed in range(20)]
    assert {match.result.winners for match in matches} == {(0,), (1,), (2,)}
    assert sorted(matches[0].all_of("tie.shuffled")[0].order) == [1, 1, 1, 5]


def test_cs_29_standings_during_play_are_the_poll_alone():
    result = GAME.standings(given(votes=[10, 11], secrets={0: [COST_1_BENEFIT_4]}).state)
    assert result.winners == ()
    assert [(s.seat, s.score) for s in result.standings] == [(1, 11), (0, 10)]


def test_cs_33_a_departed_seat_neither_wins_nor_draws_in_a_tie_break():
    match = election(votes=[30, 20, 20, 20], departed={0, 2})
    assert {draw.seat for draw in match.state.tie_break} == {1, 3}
    assert match.result.winners in [(1,), (3,)]
