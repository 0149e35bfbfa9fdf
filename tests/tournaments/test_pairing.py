"""Pairings and standings, with no store."""

import random
from collections import Counter
from itertools import combinations

import pytest

from events.tournament import round_robin, swiss
from events.tournament.pairing import Pairing
from events.tournament.standings import ranked


def swiss_rounds(count, rounds, seed):
    """Plays a Swiss with random results. Returns each round's tables, and the points before it."""
    rng, players, pairings, played = random.Random(seed), [f"p{n}" for n in range(count)], [], []
    for number in range(1, rounds + 1):
        points = {line.player: line.points for line in ranked("swiss", players, pairings)}
        if not (tables := swiss.tables(points, pairings, last_round=number == rounds)):
            break
        played.append((tables, points))
        for table in tables:
            scored = rng.choice([(2, 0), (0, 2), (2, 0), (0, 2), (1, 1)]) if table[1:] else (2,)
            pairings.append(Pairing(number, table, None, "win", scored))
    return played


def seat_balance(tables):
    balance = Counter(table[0] for table in tables if table[1:])
    balance.subtract(table[1] for table in tables if table[1:])
    return max(map(abs, balance.values()))


@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 9, 14, 63, 64])
def test_a_round_robin_has_everyone_meet_once_and_then_with_the_seats_changed(count):
    players, cycle = [f"p{n}" for n in range(count)], round_robin.rounds_in_a_cycle(count)
    rounds = [round_robin.tables(players, number + 1) for number in range(2 * cycle)]
    assert all(sorted(p for table in each for p in table) == sorted(players) for each in rounds)
    first, second = (
        [t for each in half for t in each] for half in (rounds[:cycle], rounds[cycle:])
    )
    wanted = [*combinations(players, 2), *((each,) for each in players if count % 2)]
    assert sorted(map(sorted, first)) == sorted(map(sorted, wanted))
    assert seat_balance(first) == 1 - count % 2
    assert second == [table[::-1] for table in first]


@pytest.mark.parametrize(
    ("count", "rounds"), [(3, 3), (4, 3), (5, 5), (6, 5), (7, 4), (8, 5), (9, 6), (16, 5), (33, 9)]
)
def test_a_swiss_repeats_no_pairing_or_bye_and_shares_the_first_seat(count, rounds):
    for seed in range(10):
        played = swiss_rounds(count, rounds, seed)
        assert len(played) == rounds
        for tables, points in played:
            assert sorted(player for table in tables for player in table) == sorted(points)
        every = [table for tables, _ in played for table in tables]
        assert len(set(map(frozenset, every))) == len(every)
        assert seat_balance(every) <= 2


def test_a_swiss_pairs_the_upper_half_with_the_lower_and_then_like_with_like():
    [(first, _)] = swiss_rounds(9, 1, 0)
    assert first == [("p0", "p4"), ("p5", "p1"), ("p2", "p6"), ("p7", "p3"), ("p8",)]
    for seed in range(10):
        tables, points = swiss_rounds(32, 3, seed)[-1]
        # Only a group of an odd size has to send one entrant down.
        assert sum(points[one] != points[other] for one, other in tables) < len({*points.values()})


def test_a_swiss_keeps_a_group_whole_when_the_first_choice_would_break_it():
    points = dict.fromkeys("abcd", 2) | dict.fromkeys("efgh", 0)
    met = [Pairing(1, ("b", "d"), None)]
    tables = swiss.tables(points, met, last_round=True)
    assert [set(table) for table in tables[:2]] == [{"a", "d"}, {"b", "c"}]


def test_a_swiss_has_no_pairing_when_each_would_repeat_one():
    met = [Pairing(1, (one, other), None) for one in "abc" for other in "def"]
    assert swiss.tables(dict.fromkeys("abcdef", 3), met, last_round=True) is None


def test_the_tie_breaks_are_those_that_the_manual_states():
    results = [("ab", "win", (2, 0)), ("cd", "win", (2, 0)), ("e", "bye", (2,))]
    results += [("ac", "draw", (1, 1)), ("be", "walkover", (2, 0)), ("d", "bye", (2,))]
    pairings = [Pairing(1, tuple(who), None, how, points) for who, how, points in results]

    def table(format_, *fields):
        lines = ranked(format_, "edcba", pairings)
        return [(line.player, *(getattr(line, name) for name in fields)) for line in lines]

    assert table("swiss", "rank", "points", "buchholz", "sonneborn_berger") == [
        ("c", 1, 3, 5, 7),
        ("a", 1, 3, 5, 7),
        ("b", 3, 2, 5, 4),
        ("d", 4, 2, 3, 0),
        ("e", 5, 2, 2, 0),
    ]
    assert table("round-robin", "rank", "head_to_head")[2:] == [
        ("b", 3, 2),
        ("e", 4, 0),
        ("d", 4, 0),
    ]
