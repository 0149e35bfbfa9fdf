"""The rules by which entries become ratings."""

import hashlib
import json
import random

import pytest

from projections.ratings.fold import Fold, ratings_in
from projections.ratings.model import Skill
from tests.ratings.entries import GAME, TEAMS, amended, entry, season
from tests.ratings.simulation import TABLES, matches_needed

WON = entry(0, "ab", [1, 2])


def points(*entries):
    return {player: each[GAME]["rating"] for player, each in ratings_in(entries).items()}


def skills(*entries):
    fold = Fold()
    for each in entries:
        fold.add(each)
    return fold.skills


def test_a_first_win_is_what_the_manual_says():
    first = {"deviation": 242, "matches": 1, "provisional": True}
    assert ratings_in([WON]) == {
        "a": {GAME: {"rating": 1579, **first}},
        "b": {GAME: {"rating": 1421, **first}},
    }


def test_the_numbers_never_change():
    """If this fails, ratings that people have computed would no longer be the service's."""
    found = skills(*season(random.Random(1), list("abcdefghijkl"), 500))
    assert (
        hashlib.sha256(json.dumps(found, sort_keys=True).encode()).hexdigest()[:16]
        == "2fd0df7b8d4d6937"
    )


def test_a_draw_moves_only_unequal_ratings():
    assert points(entry(0, "ab", [1, 1])) == {"a": 1500, "b": 1500}
    after = points(WON, entry(1, "ab", [1, 1]))
    assert 1421 < after["b"] < 1500 < after["a"] < 1579


def test_many_seats_are_rated_in_the_order_of_the_standings():
    after = points(entry(0, "abcde", [3, 1, 5, 3, 2]))
    assert after["b"] > after["e"] > after["a"] == after["d"] > after["c"]


def test_partners_gain_together_and_a_leaver_loses_though_the_partner_wins():
    whole = points(entry(0, "abcd", [1, 3, 1, 3], teams=TEAMS))
    assert whole["a"] == whole["c"] > 1500 > whole["b"] == whole["d"]
    assert points(entry(0, "abcd", [4, 2, 1, 2], teams=TEAMS)) == whole | {"a": whole["b"]}


def test_each_game_has_its_own_rating():
    found = ratings_in([WON, entry(1, "ab", [2, 1], game="cubicles")])["a"]
    assert (found[GAME]["rating"], found["cubicles"]["rating"]) == (1579, 1421)


@pytest.mark.parametrize(
    "changed",
    [
        {"reason": "void"},
        {"reason": "abandoned"},
        {"rated": False},
        {"practice": True},
        {"person_moved": False},
        {"status": "cancelled", "result": None, "finished_seq": None},
        {"seats": [WON["seats"][0], {"seat": 1, "kind": "bot", "status": "playing"}]},
    ],
)
def test_what_counts_for_nobody(changed):
    hidden = {"index": 1, "match_hash": "0" * 64, "hash": "0" * 64}
    assert ratings_in([entry(0, "ab", [1, 2], **changed), hidden]) == {}


def test_a_later_entry_with_the_same_result_changes_nothing():
    fold = Fold()
    assert fold.add(WON)
    assert fold.add(amended(1, WON, [1, 2], "count")) is None


def test_an_amendment_replaces_one_change_and_leaves_later_matches_alone():
    later = entry(1, "ac", [1, 2])
    assert points(WON, later) == {"a": 1647, "b": 1421, "c": 1428}
    # The first match was worth 79.06 points to each.
    assert points(WON, later, amended(2, WON, [2, 1])) == {"a": 1488, "b": 1579, "c": 1428}
    assert points(WON, later, amended(2, WON, [1, 1], "void")) == {"a": 1567, "c": 1428}


def test_any_rulings_that_end_at_the_first_result_leave_no_trace():
    rng = random.Random(2)
    played = [entry(n, rng.sample("abcde", 3), rng.sample([1, 2, 3], 3)) for n in range(50)]
    one = played[7]
    first = [place["rank"] for place in one["result"]["standings"]]
    rulings = [amended(50, one, first[::-1]), amended(51, one, first, "void")]
    assert skills(*played, *rulings) != skills(*played)
    assert skills(*played, *rulings, amended(52, one, first)) == skills(*played)


def test_a_match_that_was_first_void_is_rated_when_it_gets_a_result():
    void = entry(0, "ab", [1, 1], reason="void")
    assert points(void, amended(1, void, [1, 2])) == points(WON)


def test_a_deviation_that_amendments_have_used_up_stays_positive():
    fold = Fold({"a": {GAME: Skill(1_500_000, -5, 99)}})
    assert fold.add(WON).by_player["a"]["deviation"] == 10


@pytest.mark.parametrize(
    ("table", "most"), [("two seats", 40), ("eight seats", 20), ("two teams of two", 60)]
)
def test_ratings_find_the_true_order_of_200_players(table, most):
    assert 3 < matches_needed(TABLES[table], seed=0) <= most
