"""The ratings are those of the ledger, whatever crashes, races or is rebuilt."""

import random
from contextlib import suppress

import pytest
from redis.exceptions import ConnectionError as RedisDown

from events.operations import backup
from projections.ratings.fold import ratings_in
from projections.ratings.rater import Rater
from projections.ratings.store import RatingStore
from projections.rebuild import rebuild
from tests.archive.past import archive_all, archive_down, execute, finished, restored
from tests.clock import ManualClock
from tests.ratings.entries import amended, entry, season
from tests.ratings.serving import archive_url, enter, everything, rated, ratings, signed_up
from tests.service.client import play

pytestmark = pytest.mark.usefixtures("short_waits")

__all__ = ["archive_url"]


@pytest.fixture
def players(hustings):
    return signed_up(hustings, 6)


@pytest.fixture
def played(hustings, players):
    enter(hustings, made := season(random.Random(4), players, 40))
    return made


@pytest.mark.parametrize("written", [False, True])
def test_a_crash_around_each_write(hustings, api, players, played, monkeypatch, written):
    advance, calls = RatingStore.advance, []

    def crashing(*args):
        calls.append(args)
        if written or len(calls) % 2:
            advance(*args)
        raise RedisDown

    monkeypatch.setattr(RatingStore, "advance", crashing)
    for _ in played:
        with suppress(RedisDown):
            Rater(hustings.store).catch_up()
    assert ratings(api, players) == ratings_in(played)


def test_a_second_process_that_is_overtaken_writes_nothing(
    hustings, api, players, played, monkeypatch
):
    advance, seen = RatingStore.advance, []

    def late(*args):
        monkeypatch.setattr(RatingStore, "advance", advance)
        Rater(hustings.store).catch_up()
        advance(*args)
        seen.append(ratings(api, players))

    monkeypatch.setattr(RatingStore, "advance", late)
    hustings.rater.catch_up()
    assert seen == [ratings_in(played)]


@pytest.mark.parametrize("archive_url", ["none", "sqlite"], indirect=True)
def test_a_rebuild_shows_nothing_half_made_and_takes_in_what_ends_meanwhile(
    hustings, api, players, played, monkeypatch
):
    rated(hustings)
    shown, switch_to = [everything(api, players)], RatingStore.switch_to

    def overtaken(*args):
        monkeypatch.setattr(RatingStore, "switch_to", switch_to)
        played.append(amended(40, played[0], [1] * len(played[0]["seats"])))
        enter(hustings, played[-1:])
        rated(hustings)
        shown.append(everything(api, players))
        return switch_to(*args)

    def unchanged():
        assert everything(api, players) == shown[-1]

    monkeypatch.setattr(RatingStore, "switch_to", overtaken)
    hustings.rater.rebuild(unchanged)
    unchanged()
    assert shown[0] != shown[1]
    assert shown[1][0] == ratings_in(played)
    assert not hustings.store.redis.keys("ratings:*:rebuilt:*")


def test_a_rebuild_mends_ratings_and_history(hustings, api, players, played, monkeypatch):
    rated(hustings)
    archive_all(hustings)
    before, redis = everything(api, players), hustings.store.redis
    redis.hset("ratings:{0}:skills", mapping={f"player:{players[0]}": "{}", "next": 999})
    redis.delete("ratings:{0}:boards")
    execute(hustings, "UPDATE hustings_rating_history SET body = '{}'")
    assert rebuild(hustings.store) == set()
    assert everything(api, players) == before


def test_ratings_go_on_while_the_archive_is_down_until_a_ruling_needs_it(
    hustings, players, request, monkeypatch
):
    monkeypatch.setattr(hustings.store, "clock", clock := ManualClock())
    old, new = (entry(index, players[:2], [1, 2]) for index in range(2))
    played = [old, new, amended(2, new, [2, 1]), amended(3, old, [2, 1])]
    enter(hustings, played[:1])
    rated(hustings)
    archive_all(hustings)
    with archive_down(hustings, request):
        for each in played[1:]:
            enter(hustings, [each])
            rated(hustings)
        assert hustings.ratings.of(players[0]) == ratings_in(played[:3])[players[0]]
        assert hustings.rater.retries.items()
    clock.ms += 60_000
    rated(hustings)
    assert hustings.ratings.of(players[0]) == ratings_in(played)[players[0]]
    assert not hustings.rater.retries.items()


@pytest.mark.parametrize("archive", ["", "sqlite:///{}/new.sqlite3"])
def test_a_restore_gives_the_same_and_a_match_that_it_reopens_is_not_rated(
    hustings, api, ada, ben, players, played, tmp_path, archive
):
    finished(ada, ben, rated=True)
    playing = ada.start(ben, rated=True)
    rated(hustings)
    archive_all(hustings)
    before = everything(api, everyone := [*players, ada.id, ben.id])
    backup.back_up(hustings.store, hustings.keyring, tmp_path / "backup", lambda _: None)
    with restored(tmp_path, archive.format(tmp_path)) as (parts, visitor):
        assert everything(visitor, everyone) == before
        pair = ada.through(visitor), ben.through(visitor)
        play(pair[0].view(playing), *pair, until=lambda view: view["seq"] > 8)
        pair[1].act(playing, "resign").ok(201)
        rated(parts)
        assert parts.ledger.entry(41)["person_moved"]
        assert everything(visitor, everyone) == before
