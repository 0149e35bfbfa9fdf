"""Placing, revealing, defending and moving secrets, and who knows them."""

import random

import pytest

from games.campaign_secrets.cards import spread
from games.protocol import Ask
from tests.games.campaign_secrets.given import (
    COST_1_BENEFIT_4,
    COST_5_BENEFIT_2,
    DEFENCE_1,
    DEFENCE_2,
    GAIN_1,
    GAIN_3,
    GAME,
    LOOK,
    REVEAL_1,
    REVEAL_2,
    REVEAL_3,
    SHIFT,
    SWAP,
    given,
)
from tests.games.campaign_secrets.twin import disguise
from tests.games.simulation import Seeded


def under_attack(reveal, defences, votes=(10, 10, 10, 10)):
    """Seat 0 has played a reveal on seat 1's secret, which costs 5."""
    match = given(votes, hands={0: [reveal], **defences}, secrets={1: [COST_5_BENEFIT_2]})
    return match.plays(reveal, on=1, secret=1)


def test_cs_8_a_secret_lies_face_down_before_its_target():
    match = given(hands={0: [COST_5_BENEFIT_2]})
    match.plays(COST_5_BENEFIT_2, on=1)
    assert match.state.secrets_before(1) == [1]
    assert (match.votes, match.state.hands[0], match.state.discards) == ([10, 10], [], [])


def test_cs_9_a_revealed_secret_is_shown_paid_for_and_discarded():
    match = given(hands={0: [REVEAL_1]}, secrets={1: [COST_1_BENEFIT_4, COST_5_BENEFIT_2]})
    match.plays(REVEAL_1, on=1, secret=2).everyone_passes()
    assert "Secret 2 is out: Forgot to Vote! Seat 1 loses 5 points." in match.story(None)
    assert (match.votes, match.state.undecided) == ([10, 5], 85)
    assert match.state.discards == [REVEAL_1, COST_5_BENEFIT_2]
    assert match.state.secrets_before(1) == [1]


def test_cs_10_a_cost_takes_no_more_than_the_holder_has():
    match = under_attack(REVEAL_1, {}, votes=[10, 2])
    match.everyone_passes()
    assert (match.votes, match.state.undecided) == ([10, 0], 90)


@pytest.mark.parametrize("holder", [0, 1])
def test_cs_14_only_the_seat_that_placed_a_secret_knows_it(holder):
    match = given(votes=[10] * 3, hands={0: [COST_5_BENEFIT_2]})
    match.plays(COST_5_BENEFIT_2, on=holder)
    assert match.secrets_seen_by(0) == {1: COST_5_BENEFIT_2}
    assert match.story(0).count("Forgot to Vote") == 1
    for viewer in (1, 2, None):
        [secret] = match.view(viewer).candidates[holder].secrets
        assert (secret.card, secret.placed_by, secret.known_by) == (None, 0, (0,))
        assert "Forgot to Vote" not in match.story(viewer)


def test_cs_14_a_holder_is_not_told_the_secret_that_it_is_asked_to_defend():
    match = under_attack(REVEAL_2, {})
    holder, placer, _ = (GAME.prompt(match.state, ask, match.words) for ask in match.asks)
    assert "your secret 1. Stopping it needs strength 2." in holder
    assert "Seat 1's secret 1 (Forgot to Vote)" in placer


def test_cs_15_a_seat_may_play_several_defences_out_of_turn():
    match = under_attack(REVEAL_3, {3: [DEFENCE_1, DEFENCE_2, GAIN_1]})
    match.defends(3, DEFENCE_1, DEFENCE_2)
    assert (match.votes[1], match.state.secrets_before(1)) == (10, [1])
    assert match.state.hands[3] == [GAIN_1]


def test_cs_16_every_other_seat_is_asked_though_none_holds_a_defence():
    match = under_attack(REVEAL_1, {})
    assert match.asks == [Ask(seat, "defence", reaction=True) for seat in (1, 2, 3)]


def test_cs_16_defences_add_up_and_stop_the_reveal_at_once():
    match = under_attack(REVEAL_3, {2: [DEFENCE_1], 3: [DEFENCE_2]})
    assert match.defends(3, DEFENCE_2).asked == [1, 2]
    assert match.defends(2, DEFENCE_1).asks == (Ask(1, "turn"),)
    assert match.state.secrets_before(1) == [1]
    assert match.state.discards == [REVEAL_3, DEFENCE_2, DEFENCE_1]


def test_cs_16_too_weak_a_defence_is_spent_all_the_same():
    match = under_attack(REVEAL_2, {2: [DEFENCE_1]})
    assert match.defends(2, DEFENCE_1).defends(1).votes[1] == 10
    assert match.defends(3).votes[1] == 5
    assert match.state.discards == [REVEAL_2, DEFENCE_1, COST_5_BENEFIT_2]


def test_cs_16_each_set_of_defences_is_listed_once():
    match = under_attack(REVEAL_2, {1: [DEFENCE_1, GAIN_1, DEFENCE_1]})
    assert [move.cards for move in match.choices.moves] == [(), (DEFENCE_1,), (DEFENCE_1,) * 2]


@pytest.mark.parametrize("target", [0, 3])
def test_cs_21_a_look_shows_a_rivals_secret_to_the_target_alone(target):
    match = given(votes=[10] * 4, hands={0: [LOOK]}, secrets={1: [COST_5_BENEFIT_2]})
    match.plays(LOOK, on=target, secret=1)
    assert {seat for seat in range(4) if match.secrets_seen_by(seat)[1]} == {target, 2}
    assert [seat for seat in (*range(4), None) if "Forgot to" in match.story(seat)] == [target]


def test_cs_22_a_shifted_secret_stays_unknown_to_its_new_holder():
    match = given(votes=[10] * 3, hands={0: [SHIFT]}, secrets={1: [COST_5_BENEFIT_2]})
    match.plays(SHIFT, on=0, secret=1)
    assert (match.state.secrets_before(0), match.state.secrets_before(1)) == ([1], [])
    assert (match.secrets_seen_by(0), match.secrets_seen_by(2)) == (
        {1: None},
        {1: COST_5_BENEFIT_2},
    )


def test_cs_22_a_swap_exchanges_two_secrets_which_keep_their_numbers():
    match = given([10] * 3, {0: [SWAP]}, secrets={1: [COST_5_BENEFIT_2], 2: [COST_1_BENEFIT_4]})
    match.plays(SWAP, on=1, secret=1, swap_for=2)
    assert (match.state.secrets_before(1), match.state.secrets_before(2)) == ([2], [1])
    assert match.secrets_seen_by(0) == {1: None, 2: COST_1_BENEFIT_4}


def test_cs_30_a_table_number_is_never_used_again():
    match = under_attack(REVEAL_1, {1: [COST_1_BENEFIT_4]}).everyone_passes()
    match.plays(COST_1_BENEFIT_4, on=1)
    assert match.state.secrets_before(1) == [2]


def test_a_hand_is_listed_in_an_order_that_tells_nothing():
    assert given(hands={0: [SWAP, LOOK]}).view(0) == given(hands={0: [LOOK, SWAP]}).view(0)


def test_a_disguise_changes_only_what_the_seat_cannot_know():
    match = under_attack(REVEAL_1, {1: [GAIN_1, GAIN_3], 2: [LOOK, SWAP]})
    twins = [disguise(match.state, 1, random.Random(seed)) for seed in range(5)]
    assert len({twin.secrets[1].card for twin in twins}) > 1
    for twin in twins:
        assert twin.hands[2] != match.state.hands[2]
        assert GAME.view(twin, 1) == match.view(1)
        assert GAME.inventory(twin) == GAME.inventory(match.state)


def test_an_imagined_secret_is_one_that_the_seat_has_not_seen_elsewhere():
    others = [key for key in spread(GAME.deck.copies) if key in GAME.deck.secrets]
    others.remove(COST_5_BENEFIT_2)
    match = given(
        hands={0: others[:3]}, secrets={0: [COST_5_BENEFIT_2], 1: others[3:6]}, discards=others[6:]
    )
    assert GAME.imagine(match.view(0), Seeded()).secrets == match.state.secrets
