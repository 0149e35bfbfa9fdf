"""What a ruling makes of a result, today and in release 1."""

from types import SimpleNamespace

import pytest

from events.match import disputes, play
from events.problem import Problem
from events.proof.ledger_entry import entry_for
from games import registry
from projections import records
from tests.exports import dealt, digest, exported, verified

every_version = pytest.mark.parametrize(
    "game", registry.every_version(), ids=lambda g: f"{g.key}-{g.version}"
)
FIRST_RULES = registry.find("cubicles", 1)


def ruled(game, remedy, winners=None, seats=2, **how):
    """A match that seat 0 has left, and a ruling on it."""
    pending = dealt(game, SimpleNamespace(name="plain", seats=seats, options={}))
    play.resign(pending, 0)
    filed = disputes.file(pending, "ada", 1, digest("words"))["seq"]
    disputes.rule(pending, "arbiter", filed, "upheld", remedy, winners, digest("grounds"), **how)
    assert verified(exported(pending)).sound
    return pending


def ranks(pending):
    """By seat, as the ledger has them."""
    standings = entry_for(pending.match, 0)["result"]["standings"]
    return [place["rank"] for place in sorted(standings, key=lambda place: place["seat"])]


def outcomes(pending):
    return [
        entry.split(":")[-1].removeprefix("practice-") for entry in records.entries(pending.match)
    ]


@every_version
@pytest.mark.parametrize(
    ("remedy", "winners", "places", "recorded", "version"),
    [
        ("void", None, [1, 1], ["void", "void"], 2),
        ("set_result", [], [1, 1], ["drawn", "drawn"], 2),
        ("set_result", [0], [1, 2], ["won", "lost"], 2),
        ("set_result", [0, 1], [1, 1], ["won", "won"], 2),
        ("set_result", [1], [2, 1], ["lost", "won"], 1),
        ("none", None, [2, 1], ["lost", "won"], 1),
    ],
)
def test_a_ruling_after_a_seat_has_left(game, remedy, winners, places, recorded, version):
    pending = ruled(game, remedy, winners)
    assert (ranks(pending), outcomes(pending)) == (places, recorded)
    assert pending.events[-1]["v"] == version


@every_version
def test_a_seat_that_left_and_is_not_named_stays_last(game):
    assert ranks(ruled(game, "set_result", [2], seats=3)) == [3, 2, 1]


def test_a_ruling_that_needs_nothing_new_has_the_bytes_of_release_1():
    old, new = (ruled(FIRST_RULES, "set_result", [2], 3, as_release_1=b) for b in (True, False))
    assert old.events == new.events


@pytest.mark.parametrize(
    ("remedy", "winners", "recorded"),
    [("void", None, ["void", "void"]), ("set_result", [], ["lost", "drawn"])],
)
def test_a_ruling_of_release_1_keeps_its_result_and_its_records(remedy, winners, recorded):
    pending = ruled(FIRST_RULES, remedy, winners, as_release_1=True)
    assert (ranks(pending), outcomes(pending), pending.events[-1]["v"]) == ([2, 1], recorded, 1)


def test_release_1_could_not_name_a_seat_that_left():
    with pytest.raises(Problem):
        ruled(FIRST_RULES, "set_result", [0], as_release_1=True)
