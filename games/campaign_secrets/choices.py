"""The legal moves. These depend only on public facts and the seat's own hand."""

from collections.abc import Sequence
from itertools import combinations

from games.campaign_secrets.cards import (
    AnyCard,
    Deck,
    Gain,
    Look,
    Loss,
    Reveal,
    Secret,
    Shift,
    Swap,
    Take,
)
from games.campaign_secrets.moves import Defend, Discard, Play, Share
from games.campaign_secrets.state import State
from games.protocol import Choices, Move, Seat

# A default move plays the first of these that it can. Only the last two can touch a rival.
MILDEST_FIRST = (Look, Take, Secret, Reveal, Loss, Shift, Swap)


def timely(state: State, seat: Seat, card: AnyCard) -> bool:
    """Whether a card's timing line lets a seat play it on its turn."""
    if card.timing == "trailing":
        return any(state.votes[seat] < state.votes[other] for other in state.players)
    return card.timing in ("any", state.stage)


def playable(state: State, deck: Deck, seat: Seat) -> list[AnyCard]:
    cards = [deck.cards[key] for key in sorted(set(state.hands[seat]))]
    return [card for card in cards if timely(state, seat, card)]


def turn_choices(state: State, deck: Deck, seat: Seat) -> Choices:
    cards = playable(state, deck, seat)
    if not cards:
        return Choices([Discard(key) for key in sorted(set(state.hands[seat]))])
    opponents = state.opponents(seat)
    moves: list[Play] = []
    for card in cards:
        # The likelier targets lead, because the first play can be version 1's default move.
        harmful = isinstance(card, (Loss, Reveal))
        for target in [*opponents, seat] if harmful else [seat, *opponents]:
            moves += plays(state, seat, card, target)
    return Choices(moves, complete=not any(isinstance(card, Take) for card in cards))


def plays(state: State, seat: Seat, card: AnyCard, target: Seat) -> list[Play]:
    if isinstance(card, Take):
        return [
            Play(card.key, target, shares=each) for each in divisions(state, seat, card, target)
        ]
    return [Play(card.key, target, *named) for named in namings(state, card, target)]


def namings(state: State, card: AnyCard, target: Seat) -> Sequence[tuple[int | None, int | None]]:
    """Each `secret` and `swap_for` that a card may name. It names none only if it cannot."""
    named: Sequence[tuple[int, int | None]] = ()
    if isinstance(card, Reveal):
        named = [(number, None) for number in state.secrets_before(target)]
    elif isinstance(card, (Look, Shift)):
        named = [(number, None) for number in state.secrets_elsewhere(target)]
    elif isinstance(card, Swap):
        others = state.secrets_elsewhere(target)
        named = [(own, other) for own in state.secrets_before(target) for other in others]
    return named or [(None, None)]


def divisions(state: State, seat: Seat, card: Take, target: Seat) -> list[tuple[Share, ...]]:
    """Sensible ways to divide a take: leaders first, or for oneself any one opponent first."""
    by_poll = sorted(
        state.opponents(target), key=lambda other: (other == seat, -state.votes[other])
    )
    firsts = by_poll if target == seat else by_poll[:1]
    orders = [[first, *(other for other in by_poll if other != first)] for first in firsts]
    return list(dict.fromkeys(divide(state, card, order) for order in orders))


def divide(state: State, card: Take, order: Sequence[Seat]) -> tuple[Share, ...]:
    """Takes as much as the card allows from each of these seats in turn."""
    left, shares = card.points, []
    for seat in order:
        if points := min(left, card.most_from(state.votes[seat])):
            shares.append(Share(seat, points))
            left -= points
    return tuple(sorted(shares, key=lambda share: share.seat))


def defences(state: State, deck: Deck, seat: Seat) -> list[Defend]:
    """Every set of the seat's defences, starting with none."""
    held = sorted(key for key in state.hands[seat] if key in deck.defences)
    sets = (cards for size in range(len(held) + 1) for cards in combinations(held, size))
    return [Defend(cards) for cards in dict.fromkeys(sets)]


def default_move(state: State, deck: Deck, seat: Seat) -> Move:
    if state.reveal:
        return Defend()
    cards = playable(state, deck, seat)
    gains = [card for card in cards if isinstance(card, Gain)]
    if gains:
        return Play(max(gains, key=lambda card: card.points).key, seat)
    if cards and state.version >= 2:
        mildest = min(cards, key=lambda card: MILDEST_FIRST.index(type(card)))
        return Play(mildest.key, seat, *namings(state, mildest, seat)[0])
    return turn_choices(state, deck, seat).moves[0]
