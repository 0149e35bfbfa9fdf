"""History leaves Redis, for SQLite and for PostgreSQL."""

import random

import pytest

from projections.ratings.fold import ratings_in
from tests.archive.past import archive_all
from tests.ratings.entries import season
from tests.ratings.serving import enter, everything, rated, signed_up

pytestmark = pytest.mark.usefixtures("short_waits")


def test_redis_keeps_nothing_for_a_match_and_a_move_can_be_repeated(hustings, api):
    players, redis = signed_up(hustings, 5), hustings.store.redis
    played = season(random.Random(5), players, 40)
    enter(hustings, played[:20])
    rated(hustings)
    archive_all(hustings)
    enter(hustings, played[20:])
    rated(hustings)
    before, unmoved = everything(api, players), redis.dump("ratings:{0}:history")
    assert before[0] == ratings_in(played)

    archive_all(hustings)
    redis.restore("ratings:{0}:history", 0, unmoved)
    assert everything(api, players) == before
    archive_all(hustings)
    assert sorted(redis.keys("ratings:*")) == [b"ratings:{0}:boards", b"ratings:{0}:skills"]
    assert (redis.zcard("ratings:{0}:boards"), redis.hlen("ratings:{0}:skills")) == (5, 6)
    assert everything(api, players) == before
    hustings.rater.rebuild()
    assert everything(api, players) == before
