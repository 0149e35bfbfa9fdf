"""A position in numbers, for the value network. It reads only what its seat knows.

A change here needs the network to be trained again: see docs/training.md.
"""

from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

from games.election_night.cards import Amounts, Apportionment, Box
from games.election_night.payments import modified
from games.election_night.state import MAJORITY, State
from games.election_night.strategy import AVERAGE_CARD, stock
from games.protocol import Seat

# How many of the largest face-down states are looked at one by one, and of the face-up ones.
LARGEST, SLOTS = 7, 3
NO_MODIFIERS = (0, 0, 0, 0)
FAR = 100  # More than any shortfall.
# By shortfall: how near a seat is to paying, on three scales.
NEARNESS = [(0.6**short, 0.85**short, 0.95**short) for short in range(FAR)]
# By how much less it is short than its nearest rival: a seat's chance to get there first.
FIRST = {ahead: 1 / (1 + exp(-ahead / 3)) for ahead in range(-2 * FAR, 2 * FAR)}

# Some states' votes, each with what a seat must pay for it.
Prices = tuple[tuple[int, Amounts], ...]


class Remaining(NamedTuple):
    """The face-down states, for one set of modifiers."""

    votes: int
    large: Prices
    # What they cost in all, by type.
    demand: Amounts


class Campaign(NamedTuple):
    """One seat's influence, measured against the states."""

    strength: float
    # Its shortfall for each face-up state, and for each large face-down one.
    row: list[int]
    large: list[int]
    summary: list[float]


class Features:
    def __init__(self, box: Box) -> None:
        self._box = box
        # The moves of one decision share most of these, and so do the turns between two claims.
        self._remaining = lru_cache(64)(self._price_remaining)
        self._prices = lru_cache(256)(self._price)
        self._campaign = lru_cache(256)(self._measure)

    def of(self, state: State, seat: Seat) -> list[float]:
        year, deck, count = state.apportionment, state.state_deck, len(state.votes)
        campaigns = []
        for each, (hand, ticket) in enumerate(zip(state.hands, state.tickets, strict=True)):
            points = [*map(sum, hand)] if each == seat else [AVERAGE_CARD * len(h) for h in hand]
            modifiers = ticket.modifiers if ticket else NO_MODIFIERS
            campaigns.append(self._campaign(tuple(points), modifiers, state.row, deck, year))
        votes = [*map(state.side_votes, state.seats)] if state.teams else state.votes
        rivals = state.opponents(seat)
        rivals = [each for each in rivals if each not in state.withdrawn] or rivals
        rivals.sort(key=lambda each: -votes[each] - campaigns[each].strength)
        own, chief, last = campaigns[seat], campaigns[rivals[0]], campaigns[rivals[-1]]
        ally = campaigns[state.partner(seat)].strength if state.teams else 0
        wait = (seat - state.turn) % count
        # Whether this seat can claim before its rivals do, in points of shortfall.
        tempo = -2 if wait else 2
        row = self._prices(state.row, NO_MODIFIERS, year)
        remaining = self._remaining(deck, NO_MODIFIERS, year)
        slots, row_share, large_share = [], 0.0, 0.0
        needed, rival_needs = MAJORITY - votes[seat], MAJORITY - votes[rivals[0]]
        decisive = [0.0, 0.0]
        for (prize, _), mine, theirs, others in zip(row, own.row, chief.row, last.row, strict=True):
            theirs = min(theirs, others)
            share = FIRST[theirs - mine + tempo]
            row_share += prize * (2 * share - 1)
            slots += [prize, prize * share, prize * NEARNESS[mine][1], prize * NEARNESS[theirs][1]]
            decisive[0] += NEARNESS[mine][1] * (prize >= needed)
            decisive[1] += NEARNESS[theirs][1] * (prize >= rival_needs)
        for (prize, _), mine, theirs, others in zip(
            remaining.large, own.large, chief.large, last.large, strict=True
        ):
            large_share += prize * (2 * FIRST[min(theirs, others) - mine] - 1)
        left = remaining.votes + sum([prize for prize, _ in row])
        time = min(1, max(1, min(needed, rival_needs, left)) / 60)
        doubt = 4 + 1.7 * sqrt(max(1, min(needed, rival_needs, left)))
        lead = votes[seat] - votes[rivals[0]]
        edge = own.strength - chief.strength + (ally - last.strength if state.teams else 0)
        turning = bool(deck) and len(row) <= count  # A state is about to be turned up.
        hand = state.hands[seat]
        return [
            lead,
            lead / doubt,
            time * edge / doubt,
            row_share,
            row_share / doubt,
            large_share,
            large_share / doubt,
            *decisive,
            *own.summary,
            *chief.summary,
            *(slots + [0] * 4 * SLOTS)[: 4 * SLOTS],
            needed,
            rival_needs,
            1 / doubt,
            time,
            left,
            len(deck),
            remaining.large[0][0] if deck else 0,
            remaining.votes / (len(deck) or 1),
            turning,
            turning * large_share / (len(deck) or 1),
            turning * chief.summary[0] / (len(deck) or 1),
            sum(map(len, hand)),
            sum([held[0] < AVERAGE_CARD for held in hand if held]),
            min([len(a) + len(b) for a, b in zip(state.decks, state.discards, strict=True)]),
            min(state.turn_number - state.last_claim, 20 * count) / count,
            wait == 0,
            wait / count,
            state.phase == "claim",
            state.phase == "candidate",
            state.teams,
            ally,
            count == 3,
            (votes[seat] - votes[rivals[-1]]) / doubt if count == 3 else 0,
            last.strength if count > 2 else 0,
        ]

    def _price(self, keys: tuple[str, ...], modifiers: Amounts, year: Apportionment) -> Prices:
        """The largest first, in an order that does not depend on that of `keys`."""
        cards = map(self._box.states.__getitem__, keys)
        printed = sorted([(card.votes(year), card.cost(year)) for card in cards], reverse=True)
        return tuple([(votes, modified(cost, modifiers)) for votes, cost in printed])

    def _price_remaining(
        self, deck: tuple[str, ...], modifiers: Amounts, year: Apportionment
    ) -> Remaining:
        prices = self._price(deck, modifiers, year)
        demand = tuple(map(sum, zip(NO_MODIFIERS, *(need for _, need in prices), strict=True)))
        return Remaining(sum(votes for votes, _ in prices), prices[:LARGEST], demand)

    def _measure(
        self,
        points: Amounts,
        modifiers: Amounts,
        row: tuple[str, ...],
        deck: tuple[str, ...],
        year: Apportionment,
    ) -> Campaign:
        remaining = self._remaining(deck, modifiers, year)
        prices = self._prices(row, modifiers, year)
        row_short, row_reach = _reach(points, prices)
        large_short, large_reach = _reach(points, remaining.large)
        affordable = [votes for (votes, _), s in zip(prices, row_short, strict=True) if not s]
        strength = sum(map(stock, points))
        return Campaign(
            strength,
            row_short,
            large_short,
            [
                *large_reach,
                *row_reach,
                affordable[0] if affordable else 0,
                len(affordable),
                min(row_short, default=0),
                strength,
                *points,
                min(points),
                max(points),
                sum([min(held, 6) for held in points]),
                sum([min(held, 13) for held in points]),
                # What it can expect to spend, if it wins half of the states to come.
                sum([min(held, d / 2) for held, d in zip(points, remaining.demand, strict=True)]),
                remaining.votes - sum(remaining.demand),
                *modifiers,
            ],
        )


def _reach(points: Amounts, prices: Prices) -> tuple[list[int], tuple[float, float, float]]:
    """The shortfall for each state, and their votes weighted by each scale of nearness."""
    # Written out by type, since most of the search's time is spent here.
    p, f, s, r = points
    shortfalls, near, middle, far = [], 0.0, 0.0, 0.0
    for votes, (a, b, c, d) in prices:
        short = (a > p and a - p) + (b > f and b - f) + (c > s and c - s) + (d > r and d - r)
        shortfalls.append(short)
        weights = NEARNESS[short]
        near += votes * weights[0]
        middle += votes * weights[1]
        far += votes * weights[2]
    return shortfalls, (near, middle, far)
