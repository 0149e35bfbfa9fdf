"""A rule of thumb: keep a balanced hand that is close to large states, and waste little.

It reads only what its seat knows. An average card predicts better than an imagined one.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from math import exp
from statistics import fmean

from games.chance import Chance
from games.election_night.cards import FACES, INDEX, INFLUENCES, KEYS, Box, Influence
from games.election_night.choices import claims, dice_moves, nominations, pledges, requests
from games.election_night.moves import AskPartner, Claim, Give, Pass, Steal, TakeDice, TakeOne
from games.election_night.payments import needs, votes_of
from games.election_night.state import MAJORITY, State
from games.protocol import Move, Seat, chance_to_lead

AVERAGE_CARD = 3
# In votes: the first point held of a type, and the points over which that fades.
POINT_WORTH = 0.95
GLUT = 30.0
# The share of a state's votes that being able to pay is worth, and what each missing point leaves.
REACH = 0.9
FADE = 0.94
# Each turn without a claim makes a wasteful one better by so many votes.
IMPATIENCE = 0.15


class Outlook:
    """What a seat's influence is worth, in votes."""

    def __init__(self, state: State, box: Box, seat: Seat, viewer: Seat) -> None:
        hand = state.hands[seat]
        self.points = [sum(held) if seat == viewer else AVERAGE_CARD * len(held) for held in hand]
        self.races = {k: (votes_of(state, box, k), needs(state, box, seat, k)) for k in state.row}

    def worth(self, changes: Iterable[tuple[int, int]] = (), without: str = "") -> float:
        """After some points of some types are added, and leaving one state out."""
        points = self.points[:]
        for index, amount in changes:
            points[index] += amount
        total = POINT_WORTH * GLUT * sum(1 - exp(-held / GLUT) for held in points)
        for key, (votes, need) in self.races.items():
            if key != without:
                short = sum([n - held for n, held in zip(need, points, strict=True) if n > held])
                total += REACH * votes * FADE**short
        return total


def heuristic(state: State, box: Box, seat: Seat, chance: Chance) -> Move:
    match state.phase:
        case "candidate":  # They are balanced, so variety costs nothing.
            return chance.pick(nominations(state, box, seat))
        case "dice":
            own = Outlook(state, box, seat, seat)
            return max(dice_moves(state, seat), key=lambda m: dice_worth(state, box, own, m))
        case "partner":
            return gift(state, box, seat)
        case "pledge":
            return min(pledges(state, seat), key=lambda pledge: pledge.to in state.departed)
    return best_claim(state, box, seat)


def prospects(state: State, box: Box, seat: Seat) -> float:
    """Its weights were fitted by least squares to the margins of two-seat matches."""
    running = state.running
    if seat not in running:
        return 0.0
    left = max(1, MAJORITY - max(map(state.side_votes, running)))

    def strength(each: Seat) -> float:
        own = Outlook(state, box, each, each)
        hand = 0.65 * sum(map(len, state.hands[each])) + sum(map(stock, own.points))
        reach = 0.0
        for votes, need in own.races.values():
            short = sum([n - held for n, held in zip(need, own.points, strict=True) if n > held])
            reach += votes * (0.85**short - 0.55 * 0.6**short)
        return 0.92 * state.votes[each] + min(1, left / 60) * hand + reach + (each == state.turn)

    sides = {side: sum(map(strength, side)) for side in set(map(state.side, running))}
    return chance_to_lead(sides.pop(state.side(seat)), sides.values(), 4 + 1.7 * left**0.5)


@cache
def stock(points: int) -> float:
    """What so many points of one type are worth. Beyond what California asks, more add nothing."""
    points = min(points, 26)
    return 94 * (1 - exp(-points / 30)) - 14.5 * (1 - exp(-points / 8)) - 1.3 * points


def dice_worth(state: State, box: Box, own: Outlook, move: Move) -> float:
    match move:
        case TakeDice():
            return own.worth(drawn(state, state.dice))
        case TakeOne():
            return own.worth(drawn(state, [move.influence]))
        case Steal() if move.victim in state.withdrawn:
            return own.worth([(INDEX[move.influence], AVERAGE_CARD)])
        case Steal():
            index, rival = INDEX[move.influence], Outlook(state, box, move.victim, state.turn)
            harm = rival.worth() - rival.worth([(index, -AVERAGE_CARD)])
            rival_sides = 1 if state.teams else len(state.running) - 1
            return own.worth([(index, AVERAGE_CARD)]) + harm / rival_sides
    return fmean(own.worth(drawn(state, dice)) for dice in product(INFLUENCES, repeat=2))


def drawn(state: State, dice: Sequence[Influence]) -> list[tuple[int, int]]:
    indices = [INDEX[die] for die in dice]
    return [(i, AVERAGE_CARD) for i in indices if state.decks[i] or state.discards[i]]


def best_claim(state: State, box: Box, seat: Seat) -> Move:
    affordable = claims(state, box, seat)
    largest = votes_of(state, box, affordable[0].state) if affordable else 0
    if state.side_votes(seat) + largest >= MAJORITY:
        return affordable[0]
    request = best_request(state, box, seat)
    if request and votes_of(state, box, request.state) > largest:
        return request
    if not affordable:
        return Pass()
    own = Outlook(state, box, seat, seat)
    gain, claim = max(((profit(own, each), each) for each in affordable), key=lambda pair: pair[0])
    waited = state.turn_number - state.last_claim
    return claim if state.loan or gain + IMPATIENCE * waited > 0 else Pass()


def best_request(state: State, box: Box, seat: Seat) -> AskPartner | None:
    """The request for the largest state that a card from the partner could win, if there is one."""
    if not state.may_ask or state.partner(seat) in state.departed:
        return None
    theirs = state.hands[state.partner(seat)]
    hopes = [ask for ask in requests(state, box, seat) if theirs[INDEX[ask.influence]]]
    return max(hopes, key=lambda ask: votes_of(state, box, ask.state), default=None)


def profit(own: Outlook, claim: Claim) -> float:
    spent = [(index, -value) for index, value in map(FACES.__getitem__, claim.cards)]
    votes, _ = own.races[claim.state]
    return votes + own.worth(spent, claim.state) - own.worth((), claim.state)


def gift(state: State, box: Box, seat: Seat) -> Give:
    """The lowest card that is sure to be enough, or else the highest: an unspent one comes back."""
    assert state.wish
    index = INDEX[state.wish.influence]
    held = state.hands[seat][index]
    if not held:
        return Give()
    need = needs(state, box, state.turn, state.wish.state)[index]
    at_worst = need - len(state.hands[state.turn][index])
    return Give(KEYS[index, next((value for value in held if value >= at_worst), held[-1])])
