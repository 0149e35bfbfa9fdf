"""The deck: every card does what its text says."""

import re

import pytest

from games.campaign_secrets.cards import ELECTION_DAY, PRIMARIES, spread
from games.campaign_secrets.moves import Play
from tests.games.campaign_secrets.given import (
    COST_1_BENEFIT_4,
    COST_5_BENEFIT_2,
    DEFENCE_1,
    GAME,
    REVEAL_1,
    REVEAL_3,
    election,
    given,
    shares,
)

HELD = [GAME.cards[key] for key in GAME.deck.copies]
TIMING_LINES = {
    "Before the Primaries only. ": "before-primaries",
    "After the Primaries only. ": "after-primaries",
    "Only while you trail in the poll. ": "trailing",
    "Only in answer to a reveal. ": "defence",
}


def every(kind):
    cards = [card for card in HELD if card.type == kind]
    return pytest.mark.parametrize("card", cards, ids=[card.key for card in cards])


def printed(card, pattern):
    return int(re.search(pattern, card.text)[1])


def holding(card, hands=None, **position):
    """Seat 0 trails, and holds the card at a time when its text allows it."""
    late = card.text.startswith("After")
    return given([10, 20, 20, 20], {0: [card.key], **(hands or {})}, late=late, **position)


def test_the_deck_is_96_cards_and_two_milestones():
    assert len(spread(GAME.deck.copies)) == 96
    assert GAME.cards.keys() - GAME.deck.copies.keys() == {PRIMARIES, ELECTION_DAY}
    assert len({card.name for card in HELD}) == len({card.line for card in HELD}) == len(HELD) >= 45


def test_every_timing_is_printed_on_its_card():
    for card in HELD:
        lines = [timing for line, timing in TIMING_LINES.items() if card.text.startswith(line)]
        assert [card.timing] == (lines or ["any"]), card.key


@every("gain")
def test_a_gain(card):
    assert holding(card).plays(card.key, on=1).votes[1] == 20 + printed(card, r"gains (\d)")


@every("loss")
def test_a_loss(card):
    assert holding(card).plays(card.key, on=1).votes[1] == 20 - printed(card, r"loses (\d)")


@every("take")
def test_a_take(card):
    total = printed(card, r"up to (\d)")
    each = total if "no limit" in card.text else printed(card, r"at most (\d)")
    match = holding(card)
    match.refusal(Play(card.key, on=0, shares=shares((1, each + 1))))
    match.play(0, match.choices.moves[0])
    assert match.votes[:2] == [10 + total, 20 - each]
    assert sum(match.votes) == 70


@every("secret")
def test_a_secret(card):
    match = holding(card, hands={1: [REVEAL_1]})
    match.plays(card.key, on=2).plays(REVEAL_1, on=2, secret=1).everyone_passes()
    assert match.votes[2] == 20 - printed(card, r"loses (\d)")
    kept = election(votes=[0, 20], secrets={1: [card.key]})
    assert kept.state.scores[1] == 20 + printed(card, r"scores (\d)")


@every("reveal")
def test_a_reveal(card):
    strength = printed(card, r"strength (\d)")
    for spent, left in [(strength, [1]), (strength - 1, [])]:
        match = holding(card, hands={1: [DEFENCE_1] * 3}, secrets={1: [COST_5_BENEFIT_2]})
        match.plays(card.key, on=1, secret=1).defends(1, *[DEFENCE_1] * spent).everyone_passes()
        assert match.state.secrets_before(1) == left


@every("defence")
def test_a_defence(card):
    match = holding(GAME.cards[REVEAL_3], hands={1: [card.key]}, secrets={1: [COST_5_BENEFIT_2]})
    match.plays(REVEAL_3, on=1, secret=1).defends(1, card.key)
    assert match.state.reveal.defence == printed(card, r"strength (\d)")


@every("look")
def test_a_look(card):
    match = holding(card, secrets={1: [COST_5_BENEFIT_2]}).plays(card.key, on=0, secret=1)
    assert match.secrets_seen_by(0) == {1: COST_5_BENEFIT_2}


@every("shift")
def test_a_shift(card):
    match = holding(card, secrets={1: [COST_5_BENEFIT_2]}).plays(card.key, on=3, secret=1)
    assert match.state.secrets_before(3) == [1]


@every("swap")
def test_a_swap(card):
    match = holding(card, secrets={0: [COST_5_BENEFIT_2], 1: [COST_1_BENEFIT_4]})
    assert match.plays(card.key, on=0, secret=1, swap_for=2).state.secrets_before(0) == [2]
