import hashlib

import pytest
import rfc8785
from hypothesis import given, settings
from hypothesis import strategies as st

from events.event import canonical, hash_of
from events.match import Match
from events.times import millis, stamp
from games import registry
from games.shapes import LARGEST_INTEGER
from tests.matches import answer, in_memory

KEYS = st.text(st.characters(max_codepoint=127), max_size=6)
LEAVES = st.none() | st.booleans() | st.integers(-LARGEST_INTEGER, LARGEST_INTEGER) | st.text()
VALUES = st.recursive(LEAVES, lambda v: st.lists(v) | st.dictionaries(KEYS, v), max_leaves=12)
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@SEEDED
@given(VALUES)
def test_canonical_json_is_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


@SEEDED
@given(st.integers(0, 2**43))
def test_a_time_survives_its_stamp(ms):
    assert millis(stamp(ms)) == ms


@pytest.fixture(scope="module", params=registry.keys())
def finished(request):
    game = registry.find(request.param)
    pending = in_memory(*(f"player{n}" for n in range(game.seat_counts[0])), game=game)
    while not pending.match.over:
        answer(pending, pending.match.seq)
    return pending


def test_each_event_is_salted_hashed_and_tied_to_the_one_before(finished):
    prev = "0" * 64
    for seq, event in enumerate(finished.events, 1):
        fields = {name: value for name, value in event.items() if name != "hash"}
        assert (event["seq"], event["prev"]) == (seq, prev)
        prev = hashlib.sha256(rfc8785.dumps(fields)).hexdigest()
        assert event["hash"] == prev
    assert len({event["salt"] for event in finished.events}) == len(finished.events)


def test_a_hash_covers_every_field():
    event = in_memory().events[-1]
    for name in event.keys() - {"hash"}:
        assert hash_of(event | {name: "edited"}) != event["hash"]


def test_a_replay_arrives_at_the_match_that_was_played(finished):
    replayed = Match.replayed(finished.events)
    assert replayed.terms.data() == finished.match.terms.data()
    assert vars(replayed) | {"terms": None} == vars(finished.match) | {"terms": None}
