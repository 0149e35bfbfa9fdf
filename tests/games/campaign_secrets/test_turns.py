"""The deal, the turn, and the cards that move the poll."""

import pytest

from games.campaign_secrets.cards import ELECTION_DAY, PRIMARIES, spread
from games.campaign_secrets.moves import Defend, Discard, Play
from games.protocol import Ask
from tests.games.campaign_secrets.given import (
    COST_1_BENEFIT_4,
    COST_5_BENEFIT_2,
    DEFENCE_1,
    DEFENCE_2,
    EARLY_GAIN,
    GAIN_1,
    GAIN_3,
    GAME,
    LATE_GAIN,
    LOOK,
    LOSS_3,
    REVEAL_1,
    SHIFT,
    SWAP,
    TAKE_3,
    TAKE_4_LIMIT_2,
    TRAILING_GAIN,
    Match,
    given,
    only_in,
    shares,
)
from tests.games.simulation import Seeded


@pytest.mark.parametrize("seats", range(2, 7))
def test_cs_1_each_seat_starts_with_ten_points(seats):
    match = Match(seats)
    assert match.votes == [10] * seats
    assert match.state.undecided == 100 - 10 * seats


@pytest.mark.parametrize(("rival", "gained"), [(87, 3), (89, 1), (90, 0)])
def test_cs_2_a_gain_takes_what_is_left(rival, gained):
    match = given(votes=[10, rival], hands={0: [GAIN_3]})
    match.plays(GAIN_3, on=0)
    assert match.votes == [10 + gained, rival]
    assert match.state.undecided == 0


def test_cs_3_five_cards_each_with_election_day_set_aside():
    state = Match(4).state
    assert [len(hand) for hand in state.hands] == [5] * 4
    assert (len(state.pile), state.aside, state.discards) == (77, [ELECTION_DAY], [])


def test_cs_3_the_shuffle_is_recorded_exactly_and_dealt_from_the_top():
    match = Match(2, seed=1)
    order = Seeded(1).shuffled([*spread(GAME.deck.copies), PRIMARIES])
    assert [effect.order for effect in match.all_of("pile.shuffled")] == [tuple(order)]
    assert [*match.state.hands[0], *match.state.hands[1], *match.state.pile] == order


def test_cs_4_dealt_primaries_are_shuffled_back_and_replaced():
    class PrimariesOnTopTwice(Seeded):
        times = 2

        def shuffled(self, items, what=""):
            self.times -= 1
            return sorted(items, key=lambda key: (key == PRIMARIES) != (self.times >= 0))

    match = Match(3, chance=PrimariesOnTopTwice())
    assert [effect.seat for effect in match.all_of("primaries.returned")] == [0, 0]
    assert [len(hand) for hand in match.state.hands] == [5, 5, 5]
    assert PRIMARIES in match.state.pile
    assert match.state.stage == "before-primaries"


def test_cs_5_the_seat_that_the_referee_names_starts():
    assert Match(4, first_seat=2).asks == (Ask(2, "turn"),)


def test_cs_6_one_card_a_turn_round_the_table():
    match = given(votes=[10] * 3, hands={seat: [GAIN_1] for seat in range(3)})
    assert [match.plays(GAIN_1, on=0).asked for _ in range(3)] == [[1], [2], [0]]


def test_cs_7_a_campaign_card_is_shown_acts_and_is_discarded():
    match = given(hands={0: [GAIN_3]})
    match.plays(GAIN_3, on=1)
    assert "Seat 0 plays Whistle-Stop Tour on Seat 1. Seat 1 gains 3 points." in match.story(None)
    assert (match.state.hands[0], match.state.discards) == ([], [GAIN_3])


def test_cs_10_a_loss_goes_to_the_undecided_vote():
    match = given(hands={0: [LOSS_3]})
    match.plays(LOSS_3, on=1)
    assert (match.votes, match.state.undecided) == ([10, 7], 83)


@pytest.mark.parametrize(
    ("card", "on", "votes"),
    [(GAIN_3, 0, [13, 10]), (GAIN_3, 1, [10, 13]), (LOSS_3, 0, [7, 10]), (LOSS_3, 1, [10, 7])],
)
def test_cs_11_the_target_gets_the_effect_good_or_bad(card, on, votes):
    assert given(hands={0: [card]}).plays(card, on).votes == votes


@pytest.mark.parametrize(
    "card", [GAIN_1, LOSS_3, TAKE_3, REVEAL_1, LOOK, SHIFT, SWAP, COST_1_BENEFIT_4]
)
def test_cs_11_any_card_is_offered_on_any_seat(card):
    match = given(votes=[10] * 3, hands={0: [card]}, secrets={1: [COST_5_BENEFIT_2]})
    assert {move.on for move in match.choices.moves} == {0, 1, 2}


def test_cs_12_a_seat_draws_up_to_five_as_its_own_turn_starts():
    match = given(hands={0: [GAIN_1], 1: [GAIN_3] * 3}, top=[LOOK, SWAP])
    match.plays(GAIN_1, on=0)
    assert match.state.hands == [[], [GAIN_3] * 3 + [LOOK, SWAP]]


def test_cs_12_nobody_draws_in_the_first_round_even_after_defending():
    hands = {0: [REVEAL_1], 1: [DEFENCE_1, GAIN_1]}
    match = given(hands=hands, secrets={1: [COST_5_BENEFIT_2]}, turn_number=1)
    match.plays(REVEAL_1, on=1, secret=1).defends(1, DEFENCE_1)
    assert match.state.hands == [[], [GAIN_1]]
    match.plays(GAIN_1, on=1)
    assert len(match.state.hands[0]) == 5


@pytest.mark.parametrize("card", [REVEAL_1, LOOK, SHIFT, SWAP, TAKE_3])
def test_cs_13_a_card_may_be_played_to_no_effect(card):
    match = given(hands={0: [card]})
    match.plays(card, on=1)
    assert "Nothing comes of it." in match.story(None)
    assert (match.votes, match.state.discards, match.asked) == ([10, 10], [card], [1])


def test_cs_13_a_seat_with_no_playable_card_discards_one():
    match = given(hands={0: [DEFENCE_1, LATE_GAIN]})
    assert match.choices.moves == [Discard(LATE_GAIN), Discard(DEFENCE_1)]
    match.play(0, Discard(LATE_GAIN))
    assert (match.state.discards, match.votes, match.asked) == ([LATE_GAIN], [10, 10], [1])


def test_cs_13_a_seat_that_spent_its_hand_before_its_first_turn_misses_it():
    five = [DEFENCE_1] * 3 + [DEFENCE_2] * 2
    hands = {0: [REVEAL_1], 1: five, 2: [GAIN_1]}
    match = given([10] * 3, hands, secrets={1: [COST_5_BENEFIT_2]}, turn_number=1)
    match.plays(REVEAL_1, on=1, secret=1).defends(1, *five)
    assert match.asks == (Ask(2, "turn"),)


@pytest.mark.parametrize(
    ("late", "allowed", "barred"), [(False, EARLY_GAIN, LATE_GAIN), (True, LATE_GAIN, EARLY_GAIN)]
)
def test_cs_17_a_timing_line_says_when_a_card_may_be_played(late, allowed, barred):
    match = given(hands={0: [EARLY_GAIN, LATE_GAIN, DEFENCE_1]}, late=late)
    assert {move.card for move in match.choices.moves} == {allowed}
    assert match.refusal(Play(barred, on=0)).rule == "CS-17"


@pytest.mark.parametrize(
    ("votes", "trails"), [([9, 10, 2], True), ([10, 10, 2], False), ([11, 10, 2], False)]
)
def test_cs_18_a_seat_trails_when_another_has_more_points(votes, trails):
    match = given(votes, hands={0: [TRAILING_GAIN]})
    assert (Play(TRAILING_GAIN, on=2) in match.choices.moves) == trails


def test_cs_19_a_take_with_no_limit_may_all_come_from_one_opponent():
    match = given(votes=[10] * 3, hands={0: [TAKE_3, TAKE_4_LIMIT_2]})
    assert match.refusal(Play(TAKE_4_LIMIT_2, on=0, shares=shares((1, 3)))).rule == "CS-19"
    match.plays(TAKE_3, on=0, shares=shares((1, 3)))
    assert match.votes == [13, 7, 10]


def test_cs_20_the_player_divides_a_take_and_the_target_receives_it():
    match = given(votes=[10] * 3, hands={0: [TAKE_4_LIMIT_2]})
    assert not match.choices.complete
    match.plays(TAKE_4_LIMIT_2, on=1, shares=shares((0, 1), (2, 2)))
    assert (match.votes, match.state.undecided) == ([9, 13, 8], 70)


def test_cs_29_everyone_sees_the_poll():
    match = given(votes=[3, 14, 15])
    for viewer in (0, 1, 2, None):
        assert [each.votes for each in match.view(viewer).candidates] == [3, 14, 15]


def test_cs_30_a_spectator_sees_discards_and_sizes_but_no_hand():
    match = given(hands={0: [GAIN_1, LOOK]}, secrets={1: [COST_5_BENEFIT_2]}, discards=[SWAP])
    seen = match.view(None)
    assert (seen.discards, seen.pile_size) == ((SWAP,), 93)
    assert [(each.hand_size, len(each.secrets)) for each in seen.candidates] == [(2, 0), (0, 1)]
    assert (seen.hand, seen.hands, seen.pile) == (None, None, None)


def test_cs_31_a_seat_with_no_points_plays_on():
    match = given(votes=[10, 2], hands={0: [LOSS_3], 1: [GAIN_1]})
    assert match.plays(LOSS_3, on=1).votes == [10, 0]
    assert match.plays(GAIN_1, on=1).votes == [10, 1]


@only_in(1)
@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ([REVEAL_1, GAIN_1, GAIN_3, LATE_GAIN], Play(GAIN_3, on=0)),
        ([LOSS_3, LATE_GAIN], Play(LOSS_3, on=1)),
        ([LATE_GAIN], Discard(LATE_GAIN)),
    ],
)
def test_cs_32_the_default_is_a_gain_on_oneself_or_the_first_legal_move(hand, move):
    match = given(hands={0: hand})
    assert GAME.default(match.state, match.asks[0]) == move


@only_in(2)
@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ([REVEAL_1, GAIN_1, GAIN_3, LATE_GAIN], Play(GAIN_3, on=0)),
        ([TAKE_3, LOOK], Play(LOOK, on=0, secret=1)),
        ([COST_1_BENEFIT_4, TAKE_3], Play(TAKE_3, on=0)),
        ([REVEAL_1, COST_1_BENEFIT_4], Play(COST_1_BENEFIT_4, on=0)),
        ([LOSS_3, REVEAL_1], Play(REVEAL_1, on=0)),
        ([SHIFT, LOSS_3, LATE_GAIN], Play(LOSS_3, on=0)),
        ([SWAP, SHIFT], Play(SHIFT, on=0, secret=1)),
        ([LATE_GAIN], Discard(LATE_GAIN)),
    ],
)
def test_cs_32_the_default_is_the_mildest_card_on_oneself(hand, move):
    match = given([10] * 3, {0: hand}, secrets={2: [COST_5_BENEFIT_2], 1: ["rented-family-dog"]})
    assert GAME.default(match.state, match.asks[0]) == move


def test_cs_32_the_default_is_no_defence():
    match = given(hands={0: [REVEAL_1], 1: [DEFENCE_2]}, secrets={1: [COST_5_BENEFIT_2]})
    match.plays(REVEAL_1, on=1, secret=1)
    assert GAME.default(match.state, match.asks[0]) == Defend()
