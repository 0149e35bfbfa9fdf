"""A rule of thumb: play what most improves my expected score against the seats that could beat it.

It reads only what its seat knows. An average secret predicts better than an imagined one.
"""

from collections.abc import Iterator
from math import exp

from games.campaign_secrets.cards import (
    AnyCard,
    Deck,
    Defence,
    Gain,
    Look,
    Loss,
    Reveal,
    Secret,
    Shift,
    Swap,
    Take,
)
from games.campaign_secrets.choices import defences, divide, playable
from games.campaign_secrets.moves import Defend, Discard, Play
from games.campaign_secrets.state import OpenReveal, State
from games.protocol import Move, Seat, chance_to_lead

# (cost, benefit) of an unknown secret: seats keep the good ones and hand out the bad.
KEPT_SECRET = (2.8, 3.6)
PLANTED_SECRET = (3.6, 2.6)
# A secret is safer the fewer reveals are to come, and the more secrets it can hide among.
REVEALS_PER_DRAW = 0.025
SECRETS_PER_DRAW = 0.13
REVEAL_SUCCESS = {1: 0.65, 2: 0.82, 3: 0.94}
# Held back, a secret or a reveal can earn about this much for each point of benefit or strength.
SECRET_PATIENCE = 1.0
REVEAL_PATIENCE = 1.0
DEFENCE_PRICE = 0.2
LOOK_VALUE = 0.3


def heuristic(state: State, deck: Deck, seat: Seat) -> Move:
    if state.reveal:
        return best_defence(state, deck, seat, state.reveal)
    cards = playable(state, deck, seat)
    if not cards:
        return Discard(
            min(state.hands[seat], key=lambda key: (usefulness(state, deck.cards[key]), key))
        )
    outlook = Outlook(state, deck, seat)
    options = [
        (value - outlook.worth_keeping(card), move)
        for card in cards
        for value, move in outlook.plays(card)
    ]
    return max(options, key=lambda option: option[0])[1]


def prospects(state: State, deck: Deck, seat: Seat) -> float:
    """Its weights were fitted by least squares to the margins of two-seat matches."""
    outlook = Outlook(state, deck, seat)
    time, early = min(1, outlook.draws / 10), min(1, outlook.draws / 100)
    scores = [votes * (0.9 - 0.33 * early) for votes in state.votes]
    scores[state.turn] += 1.4
    for secret in state.secrets.values():
        scores[secret.holder] += deck.secrets[secret.card].benefit * (2 * outlook.survival**1.4 - 1)
    for each, hand in enumerate(state.hands):
        scores[each] += time * sum(promise(state, deck.cards[key]) - 1.2 for key in hand)
    rivals = [scores[other] for other in state.opponents(seat) if other in state.players]
    return chance_to_lead(scores[seat], rivals, 1 + 0.8 * outlook.draws**0.5)


def promise(state: State, card: AnyCard) -> float:
    """What a card in hand adds to its seat's final lead."""
    match card:
        case Gain() | Loss() if usefulness(state, card):
            return 0.15 * card.points
        case Take():
            return 0.55 * min(card.points, card.limit or card.points)
        case Secret():
            return 0.55 * card.benefit - 0.13 * card.cost
        case Reveal() if usefulness(state, card):
            return 0.55 + 0.5 * card.strength
        case Defence():
            return 2.1 * card.strength
        case Shift() | Swap():
            return 1.3
    return -0.3


def usefulness(state: State, card: AnyCard) -> int:
    """Orders cards that cannot be played now: those whose time has gone are worth least."""
    if card.timing == "before-primaries" and state.stage != card.timing:
        return 0
    return getattr(card, "points", 0) or getattr(card, "strength", 0)


def best_defence(state: State, deck: Deck, seat: Seat, reveal: OpenReveal) -> Defend:
    """The cheapest answer that stops the reveal, if the secret is one's own and worth it."""
    if state.secrets[reveal.secret].holder != seat:
        return Defend()
    needed = reveal.strength - reveal.defence
    enough = [move for move in defences(state, deck, seat) if deck.strength(move.cards) >= needed]
    if not enough:
        return Defend()
    cheapest = min(enough, key=lambda move: deck.strength(move.cards))
    at_stake = Outlook(state, deck, seat).harm_of_revealing(reveal.secret)
    return cheapest if at_stake > DEFENCE_PRICE * deck.strength(cheapest.cards) else Defend()


def draws_left(state: State) -> float:
    """How many cards will be drawn before Election Day, on average."""
    pile = len(state.pile)
    if state.election_day_within:
        return pile - min(state.election_day_within, pile) / 2
    return pile / 2 + (pile + len(state.discards)) * 3 / 4


def chance_to_survive(state: State, draws: float) -> float:
    """The chance that a secret is not revealed within so many draws."""
    crowd = 1 + len(state.secrets) + SECRETS_PER_DRAW * draws / 2
    return exp(-REVEALS_PER_DRAW * draws / crowd)


class Outlook:
    """How the election looks to one seat. `stake[s]` is what a point for seat s is worth to it."""

    def __init__(self, state: State, deck: Deck, seat: Seat) -> None:
        self.state, self.deck, self.seat = state, deck, seat
        self.draws = draws_left(state)
        self.survival = chance_to_survive(state, self.draws)
        self.worth = {number: self.expected(*self.face(number)) for number in state.secrets}
        self.stake = self.stakes()
        self.rivals = sorted(state.opponents(seat), key=self.stake.__getitem__)

    def face(self, number: int) -> tuple[float, float]:
        """A secret's cost and benefit, or a guess at them."""
        secret = self.state.secrets[number]
        if self.seat in secret.known_by:
            card = self.deck.secrets[secret.card]
            return card.cost, card.benefit
        return KEPT_SECRET if secret.placed_by == secret.holder else PLANTED_SECRET

    def expected(self, cost: float, benefit: float) -> float:
        """What a secret will bring its holder, on average."""
        return self.survival * benefit - (1 - self.survival) * cost

    def stakes(self) -> list[float]:
        """Rivals share a weight of -1. The nearer the end, the more of it is the leader's."""
        state = self.state
        scores = [float(votes) for votes in state.votes]
        for number, secret in state.secrets.items():
            scores[secret.holder] += self.worth[number]
        doubt = 3 + self.draws / 8
        threats = [
            0 if seat == self.seat or seat in state.departed else exp(score / doubt)
            for seat, score in enumerate(scores)
        ]
        total = sum(threats) or 1
        return [1 if seat == self.seat else -threats[seat] / total for seat in state.seats]

    def harm_of_revealing(self, number: int) -> float:
        votes = self.state.votes[self.state.secrets[number].holder]
        return self.worth[number] + min(self.face(number)[0], votes)

    def worth_keeping(self, card: AnyCard) -> float:
        """What a card could earn later, which fades as the seat's turns run out."""
        time = min(1, self.draws / len(self.state.players) / 6)
        if card.timing in ("before-primaries", "trailing"):
            return -time  # It may not get another chance, and would then clog the hand.
        if isinstance(card, Secret):
            return time * SECRET_PATIENCE * card.benefit
        if isinstance(card, Reveal):
            return time * REVEAL_PATIENCE * card.strength
        return 0

    def plays(self, card: AnyCard) -> Iterator[tuple[float, Play]]:
        """The promising ways to play a card, with their values. There is always one."""
        state, me, stake = self.state, self.seat, self.stake
        match card:
            case Gain():
                yield min(card.points, state.undecided), Play(card.key, me)
            case Loss():
                seat = min(self.rivals, key=lambda s: stake[s] * min(card.points, state.votes[s]))
                yield -stake[seat] * min(card.points, state.votes[seat]), Play(card.key, seat)
            case Take():
                shares = divide(state, card, self.rivals)
                value = sum(share.points * (1 - stake[share.seat]) for share in shares)
                yield value, Play(card.key, me, shares=shares)
            case Secret():
                worth = self.expected(card.cost, card.benefit)
                seat = me if worth > 0 else self.rivals[0]
                yield worth * stake[seat], Play(card.key, seat)
            case Reveal():
                yield from self.reveals(card)
            case Look():
                unknown = [
                    n for n in state.secrets_elsewhere(me) if me not in state.secrets[n].known_by
                ]
                number = next(iter(unknown or state.secrets_elsewhere(me)), None)
                yield LOOK_VALUE if unknown else 0, Play(card.key, me, number)
            case Shift():
                yield from self.shifts(card)
            case Swap():
                yield from self.swaps(card)

    def reveals(self, card: Reveal) -> Iterator[tuple[float, Play]]:
        success = REVEAL_SUCCESS[card.strength]
        for seat in self.state.seats:
            numbers = self.state.secrets_before(seat)
            if not numbers:
                yield 0, Play(card.key, seat)
            for number in numbers:
                value = -self.stake[seat] * success * self.harm_of_revealing(number)
                yield value, Play(card.key, seat, number)

    def moving(self, number: int, to: Seat) -> float:
        return self.worth[number] * (self.stake[to] - self.stake[self.state.secrets[number].holder])

    def shifts(self, card: Shift) -> Iterator[tuple[float, Play]]:
        for seat in (self.seat, self.rivals[0]):
            numbers = self.state.secrets_elsewhere(seat)
            if not numbers:
                yield 0, Play(card.key, seat)
            for number in numbers:
                yield self.moving(number, seat), Play(card.key, seat, number)

    def swaps(self, card: Swap) -> Iterator[tuple[float, Play]]:
        state, me = self.state, self.seat
        pairs = [(a, b) for a in state.secrets_before(me) for b in state.secrets_elsewhere(me)]
        if not pairs:
            yield 0, Play(card.key, me)
        for own, other in pairs:
            value = self.moving(other, me) + self.moving(own, state.secrets[other].holder)
            yield value, Play(card.key, me, own, other)
