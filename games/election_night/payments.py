"""What a state costs a seat, and the cheapest way to pay it."""

from collections.abc import Sequence
from functools import cache, lru_cache

from games.election_night.cards import Amounts, Box, Values, keys_of
from games.election_night.state import State
from games.protocol import Seat


def votes_of(state: State, box: Box, key: str) -> int:
    return box.states[key].votes(state.apportionment)


def needs(state: State, box: Box, seat: Seat, key: str) -> Amounts:
    cost, ticket = box.states[key].cost(state.apportionment), state.tickets[seat]
    return modified(cost, ticket.modifiers) if ticket else cost


@cache
def modified(cost: Amounts, modifiers: Amounts) -> Amounts:
    return tuple(max(0, c - m) if c else 0 for c, m in zip(cost, modifiers, strict=True))


def shortfall(cards: Sequence[Values], need: Amounts) -> Amounts:
    return tuple([max(0, amount - sum(held)) for held, amount in zip(cards, need, strict=True)])


def cheapest(hand: Sequence[Values], need: Amounts) -> tuple[str, ...]:
    return keys_of([cover(held, amount) for held, amount in zip(hand, need, strict=True)])


@lru_cache(maxsize=1 << 14)
def cover(held: Values, amount: int) -> Values:
    """The least waste, in the fewest cards. All of them, if they fall short."""
    ways: dict[int, Values] = {0: ()}
    for value in held:
        for total, cards in list(ways.items()):
            known = ways.get(total + value)
            if total < amount and (known is None or len(cards) + 1 < len(known)):
                ways[total + value] = (*cards, value)
    enough = [total for total in ways if total >= amount]
    return ways[min(enough)] if enough else held
