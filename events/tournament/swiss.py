"""Swiss pairings.

From the top of the standings down, each entrant takes the first opponent in a fixed order who
leaves the rest able to be paired. The matching library says only how many pairs can be made, never
which. So the standings give exactly one pairing, whatever the library's version.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby, islice

from events.tournament.pairing import Pairing, Table

# Stands in for the opponent of whoever has the bye.
_BYE = ""
# How many more first seats than second ones, or the reverse, an entrant should have at most.
_SEAT_LIMIT = 2
# How many pairings are tried, for one that leaves the next round possible.
_TRIES = 100

# For each entrant, those whom they cannot meet.
Barred = Mapping[str, set[str]]


def tables(
    points: Mapping[str, int], earlier: Iterable[Pairing], *, last_round: bool
) -> list[Table] | None:
    """Returns the next round's tables, or None if every way of pairing would repeat a pairing.

    `points` has the entrants who are still in, in the order of the standings.
    """
    played = [pairing.players for pairing in earlier]
    seats = _seats_had(played)
    balance = {player: sum(seats[player]) for player in points}
    barred = _barred(list(points), played)
    everyone = [_BYE] * (len(points) % 2) + list(points)
    options = (
        pairs
        for bars in (_with_seat_limit(barred, balance), barred)
        if _can_all_be_paired(everyone, bars)
        for pairs in islice(_pairings(everyone, bars, points, balance), _TRIES)
    )
    first = None
    for pairs in options:
        real = [pair for pair in pairs if _BYE not in pair]
        found = [_seated(pair, number, seats) for number, pair in enumerate(real)]
        found += [pair[1:] for pair in pairs if _BYE in pair]
        if last_round or _can_all_be_paired(everyone, _barred(list(points), played + found)):
            return found
        first = first or found
    return first


def _seats_had(played: Iterable[Table]) -> dict[str, list[int]]:
    """Returns each entrant's seats so far: 1 for the first seat, and -1 for the second."""
    seats: dict[str, list[int]] = defaultdict(list)
    for first, *others in played:
        for second in others:
            seats[first].append(1)
            seats[second].append(-1)
    return seats


def _barred(entrants: Sequence[str], played: Sequence[Table]) -> Barred:
    """Bars those who have met, and bars from the bye whoever has had more than another."""
    byes = Counter(table[0] for table in played if len(table) == 1)
    fewest = min(byes[player] for player in entrants)
    pairs = [table for table in played if len(table) == 2]
    pairs += [(player, _BYE) for player in entrants if byes[player] > fewest]
    barred: dict[str, set[str]] = defaultdict(set)
    for one, other in pairs:
        barred[one].add(other)
        barred[other].add(one)
    return barred


def _with_seat_limit(barred: Barred, balance: Mapping[str, int]) -> Barred:
    """Also bars two entrants who must both have the same seat."""
    stricter = defaultdict(set, barred)
    for sign in (1, -1):
        alike = {player for player, had in balance.items() if sign * had >= _SEAT_LIMIT}
        stricter.update({player: barred[player] | alike - {player} for player in alike})
    return stricter


def _pairings(
    unpaired: list[str], barred: Barred, points: Mapping[str, int], balance: Mapping[str, int]
) -> Iterator[list[Table]]:
    """Yields every way of pairing these entrants, best first."""
    if not unpaired:
        yield []
        return
    top, *others = unpaired
    wanted = others[::-1] if top == _BYE else _opponents(top, others, barred, points, balance)
    for opponent in wanted:
        rest = [player for player in others if player != opponent]
        if opponent not in barred[top] and _can_all_be_paired(rest, barred):
            for pairs in _pairings(rest, barred, points, balance):
                yield [(top, opponent), *pairs]


def _opponents(
    top: str,
    others: list[str],
    barred: Barred,
    points: Mapping[str, int],
    balance: Mapping[str, int],
) -> Iterator[str]:
    """Yields the opponents of the highest unpaired entrant, most suitable first."""
    for score, level in groupby(others, points.__getitem__):
        group = list(level)
        # In their own group the upper half meets the lower half.
        middle = (len(group) - 1) // 2 if score == points[top] else 0
        order = [each for each in group[middle:] + group[:middle][::-1] if each not in barred[top]]
        order.sort(key=lambda each: balance[each] * balance[top] > 0)
        most, breaking_up = _most_pairs([top, *group], barred), []
        for opponent in order:
            if _most_pairs([each for each in group if each != opponent], barred) == most - 1:
                yield opponent
            else:
                breaking_up.append(opponent)
        yield from breaking_up


def _seated(pair: Table, number: int, seats: Mapping[str, list[int]]) -> Table:
    """Gives the first seat to whoever has had it less, or else less lately, or else by table."""
    higher, lower = ((sum(seats[player]), seats[player][::-1]) for player in pair)
    swap = number % 2 == 1 if higher == lower else higher > lower
    return pair[::-1] if swap else pair


def _can_all_be_paired(entrants: Sequence[str], barred: Barred) -> bool:
    return 2 * _most_pairs(entrants, barred) == len(entrants)


def _most_pairs(entrants: Sequence[str], barred: Barred) -> int:
    """Returns how many pairs can be made of these entrants at once."""
    present, half = set(entrants), len(entrants) // 2
    # By Dirac's theorem all can be paired, but for an odd one, if each may meet half of them.
    if all(len(entrants) - 1 - len(barred[each] & present) >= half for each in entrants):
        return half
    # It is slow to import, and a first round never needs it.
    import rustworkx

    graph: rustworkx.PyGraph[str, None] = rustworkx.PyGraph()
    nodes = zip(graph.add_nodes_from(entrants), entrants, strict=True)
    graph.add_edges_from_no_data(
        [(i, j) for (i, one), (j, other) in combinations(nodes, 2) if other not in barred[one]]
    )
    return len(rustworkx.max_weight_matching(graph, max_cardinality=True))
