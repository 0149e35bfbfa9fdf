"""A position in numbers, for the value network. It reads only what its seat knows.

A change here needs the network to be trained again: see docs/training.md.
"""

from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

from games.campaign_secrets.cards import (
    AnyCard,
    Deck,
    Defence,
    Gain,
    Loss,
    Reveal,
    Secret,
    Shift,
    Swap,
    Take,
)
from games.campaign_secrets.state import State
from games.campaign_secrets.strategy import REVEAL_SUCCESS, chance_to_survive, draws_left
from games.protocol import Seat

# Seats tend to keep good secrets and plant bad ones. In points of (cost, benefit) off the average.
KEPT, PLANTED = (-0.15, 0.2), (1.0, -1.2)
USUAL_DEFENCE = 0.125  # Strength for each card of the whole deck.
HAND_SUMS = (
    *("dead", "waiting", "points too early", "trailing", "expiring"),
    *("gain", "loss", "take", "gain points", "loss points", "take points"),
    *("secret", "benefit", "cost", "worth planting"),
    *("reveal 1", "reveal 2", "reveal 3", "defence 1", "defence 2", "look", "shift", "swap"),
)
# Places in the numbers that `_sides` gives for a seat.
SCORE, VOTES, KEPT_COUNT, PLANTED_COUNT, BENEFITS, COSTS, AVERAGE_STAKE = 0, 1, 3, 4, 6, 7, -1


class Unseen(NamedTuple):
    """The average card that a seat has not seen. `cost` and `benefit` are for a secret."""

    cost: float
    benefit: float
    secrets: float
    reveals: float
    defence: float
    points: float
    movers: float


class Situation(NamedTuple):
    """What a seat can work out about a position, at a table of any size."""

    # Cards that are likely still to be drawn, and turns before the seat's own.
    draws: float
    wait: int
    # How many points a lead may still change by.
    doubt: float
    # The chance that a secret is never revealed.
    survival: float
    # Weights from 0 to 1, which rise with the seat's remaining turns: one quickly, one slowly.
    soon: float
    later: float
    early: bool
    unseen: Unseen
    # From `Features._sides`.
    sides: list[list[float]]
    reveal: list[float]
    # From `Features._describe_hand`.
    lasting: list[float]
    ready: list[float]

    def holdings(self, seat: Seat, rival: list[float]) -> list[float]:
        """The votes and secrets of the seat and a rival, the open reveal, and the seat's hand."""
        soon, later = self.soon, self.later
        return [
            *self.sides[seat][VOTES:],
            *rival[VOTES:],
            *self.reveal,
            *[value * soon for value in self.lasting],
            *[value * later for value in self.lasting],
            *self.ready,
        ]

    def race(self, state: State, seat: Seat, rival: list[float]) -> list[float]:
        """How the seat compares with a rival, and what cards, votes and time are left."""
        own, soon, later = self.sides[seat], self.soon, self.later
        scarcity = exp(-state.undecided / 8)
        gains, reveals, defence = self.ready[-3:]
        return [
            *self.unseen,
            len(state.hands[seat]),
            max(-3, min(3, state.votes[seat] - rival[VOTES])),
            scarcity,
            scarcity * gains,
            scarcity * (self.wait == 0),
            *[later * (own[at] - rival[at]) for at in (VOTES, KEPT_COUNT, BENEFITS, COSTS)],
            soon * min(2, defence) * own[AVERAGE_STAKE],
            soon * min(2, reveals) * rival[AVERAGE_STAKE],
            len(state.secrets),
            self.survival,
            self.draws,
            soon,
            later,
        ]


class Features:
    # How many of a hand's best cards are counted one by one.
    _best_cards = 2

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._traits = {key: _traits(deck.cards[key]) for key in deck.copies}
        whole = [self._traits[key] for key, copies in deck.copies.items() for _ in range(copies)]
        self._totals = [sum(column) for column in zip(*whole, strict=True)]
        # The moves of one decision share these, and so do a seat's decisions in a row.
        self._unseen = lru_cache(64)(self._count_unseen)
        self._hand = lru_cache(4096)(self._describe_hand)

    def of(self, state: State, seat: Seat) -> list[float]:
        situation, count = self._situation(state, seat), len(state.players)
        sides, doubt, wait = situation.sides, situation.doubt, situation.wait
        rivals = [
            sides[each] for each in state.seats if each != seat and each not in state.departed
        ]
        rivals = sorted(rivals or sides, reverse=True)
        own, chief = sides[seat], rivals[0]
        lead = own[SCORE] - chief[SCORE]
        pack = sum([exp((each[SCORE] - chief[SCORE]) / doubt) for each in rivals])
        within, pile = state.election_day_within or 0, len(state.pile)
        return [
            lead,
            lead / doubt,
            pack,
            sum([own[SCORE] - each[SCORE] for each in rivals]) / len(rivals) / doubt,
            *situation.holdings(seat, chief),
            *situation.race(state, seat, chief),
            1 / pile if pile <= within else 0,  # The chance that the next card ends the game.
            situation.early,
            situation.early / (1 + pile / 10),
            1 / count,
            count == 2,
            wait == 0,
            wait / count,
            state.version > 1,
        ]

    def _situation(self, state: State, seat: Seat) -> Situation:
        players, seats, draws = state.players, len(state.votes), draws_left(state)
        turns, wait, doubt = draws / len(players), (seat - state.turn) % seats, 2 + sqrt(draws)
        soon, later = 1 - exp(-turns / 2.5), 1 - exp(-turns / 10)
        unseen, survival = self._unseen_by(state, seat), chance_to_survive(state, draws)
        sides, reveal = self._sides(state, seat, unseen, survival)
        early = state.stage == "before-primaries"
        trailing = max([state.votes[each] for each in players]) > state.votes[seat]
        lasting, ready = self._hand(tuple(sorted(state.hands[seat])), early, trailing, seats)
        return Situation(
            draws, wait, doubt, survival, soon, later, early, unseen, sides, reveal, lasting, ready
        )

    def _sides(
        self, state: State, seat: Seat, unseen: Unseen, survival: float
    ) -> tuple[list[list[float]], list[float]]:
        """Each seat's likely score, votes and secrets, after the open reveal. Then that reveal."""
        faces, reveal = self._deck.secrets, state.reveal
        votes: list[float] = [*state.votes]
        # For each seat: kept, planted, benefits, costs, the most at stake, and that among planted.
        held = [[0.0] * 6 for _ in votes]
        pending = [0.0] * 5
        for number, (card, holder, placed_by, known_by) in state.secrets.items():
            planted = placed_by != holder
            cost: float
            benefit: float
            if seat in known_by:
                cost, benefit = faces[card].cost, faces[card].benefit
            else:
                bias = PLANTED if planted else KEPT
                cost, benefit = unseen.cost + bias[0], unseen.benefit + bias[1]
            stays = 1.0
            if reveal and reveal.secret == number:
                stays = self._chance_to_stop(state, seat, unseen)
                votes[holder] -= (1 - stays) * min(cost, votes[holder])
                stake = (cost + benefit) * (1 if holder == seat else -1 / (len(votes) - 1))
                needed = reveal.strength - reveal.defence if holder in reveal.waiting else 0
                pending[needed], pending[4] = stake, 1
            row, at_stake = held[holder], stays * (cost + benefit)
            row[planted] += stays
            row[2] += stays * benefit
            row[3] += stays * cost
            if at_stake > row[4 + planted]:
                row[4 + planted] = at_stake
        risk = 1 - survival
        return [
            [
                points + survival * benefits - risk * costs,
                points,
                min(points, 6),
                kept,
                planted,
                min(1, kept + planted),
                benefits,
                costs,
                risk * benefits,
                risk * costs,
                risk * best_kept,
                risk * best_planted,
                (benefits + costs) / (kept + planted + 0.5),
            ]
            for points, (kept, planted, benefits, costs, best_kept, best_planted) in zip(
                votes, held, strict=True
            )
        ], pending

    def _chance_to_stop(self, state: State, seat: Seat, unseen: Unseen) -> float:
        """The chance that the open reveal is stopped by the secret's holder."""
        assert state.reveal
        holder = state.secrets[state.reveal.secret].holder
        needed = state.reveal.strength - state.reveal.defence
        if holder not in state.reveal.waiting:
            return 0
        if holder == seat:
            held = tuple(key for key in state.hands[seat] if key in self._deck.defences)
            return self._deck.strength(held) >= needed
        return float(1 - REVEAL_SUCCESS[needed] ** (unseen.defence / USUAL_DEFENCE))

    def _unseen_by(self, state: State, seat: Seat) -> Unseen:
        known = [each.card for each in state.secrets.values() if seat in each.known_by]
        return self._unseen(tuple(sorted(state.hands[seat] + state.discards + known)))

    def _count_unseen(self, seen: tuple[str, ...]) -> Unseen:
        columns = zip(self._totals, *map(self._traits.__getitem__, seen), strict=True)
        cards, cost, benefit, secrets, *rest = [2 * column[0] - sum(column) for column in columns]
        shares = [amount / max(1, cards) for amount in (secrets, *rest)]
        return Unseen((cost + 0.3) / (secrets + 0.1), (benefit + 0.3) / (secrets + 0.1), *shares)

    def _describe_hand(
        self, hand: tuple[str, ...], early: bool, trailing: bool, seats: int
    ) -> tuple[list[float], list[float]]:
        """What the hand holds for later turns, and what it can do on the next."""
        sums, swings = dict.fromkeys(HAND_SUMS, 0.0), [0.0] * self._best_cards
        for card in map(self._deck.cards.__getitem__, hand):
            if card.timing == "before-primaries" and not early:
                sums["dead"] += 1
                continue
            too_early = card.timing == "after-primaries" and early
            waits = too_early or (card.timing == "trailing" and not trailing)
            swing = _swing(card, seats)
            swings.append(0 if waits else swing)
            sums["waiting"] += waits
            sums["points too early"] += swing * too_early
            sums["trailing"] += card.timing == "trailing"
            sums["expiring"] += card.timing == "before-primaries"
            match card:
                case Gain() | Loss() | Take():
                    sums[card.type] += 1
                    sums[f"{card.type} points"] += swing
                case Secret():
                    sums["secret"] += 1
                    sums["benefit"] += card.benefit
                    sums["cost"] += card.cost
                    sums["worth planting"] += max(0, card.cost - card.benefit)
                case Reveal() | Defence():
                    sums[f"{card.type} {card.strength}"] += 1
                case _:
                    sums[card.type] += 1
        reveals = sums["reveal 1"] + sums["reveal 2"] + sums["reveal 3"]
        defence = sums["defence 1"] + 2 * sums["defence 2"]
        best = sorted(swings, reverse=True)[: self._best_cards]
        ready = [*best, *(defence > n for n in range(3)), sums["gain points"], reveals, defence]
        return [*sums.values()], ready


def _swing(card: AnyCard, seats: int) -> float:
    """The most by which playing a card moves its seat's lead at once."""
    match card:
        case Gain():
            return card.points
        case Loss():
            return card.points / (seats - 1)
        case Take():
            taken = min(card.points, (card.limit or card.points) * (seats - 1))
            return taken + taken / (seats - 1)
        case Secret():
            return card.benefit
    return 0


def _traits(card: AnyCard) -> tuple[float, ...]:
    """One for the card itself, and then its part in each field of `Unseen`."""
    secret = (card.cost, card.benefit, 1) if isinstance(card, Secret) else (0, 0, 0)
    return (
        1,
        *secret,
        isinstance(card, Reveal),
        card.strength if isinstance(card, Defence) else 0,
        0 if isinstance(card, Secret) else _swing(card, 2),
        isinstance(card, (Shift, Swap)),
    )
