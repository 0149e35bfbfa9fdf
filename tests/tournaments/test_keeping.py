"""Tournaments in the archive, in a backup, through a rebuild and on a cluster."""

from contextlib import closing

import pytest

from events.operations import archive_records, backup
from projections.rebuild import rebuild
from tests.archive.past import archive_all, execute, opened, restored
from tests.redises import cluster
from tests.service.client import app_of, in_process
from tests.tournaments.organising import Organised, verify


@pytest.fixture
def hustings(redis_url, tmp_path):
    parts = opened(redis_url, f"sqlite:///{tmp_path / 'archive.sqlite3'}", tmp_path)
    with closing(parts), closing(parts.store.archive.database):
        yield parts


@pytest.fixture
def api(hustings):
    return in_process(app_of(hustings))


def test_a_finished_tournament_leaves_redis_and_a_ruling_brings_it_back(hustings, api, tmp_path):
    cup, log = Organised(hustings, api, 2), hustings.tournaments.log
    [(match, _, loser)] = cup.tables()
    ended = cup.play_out()
    assert archive_all(hustings) == 1
    assert (log.live_length(cup.id), hustings.archiver.waiting()) == (0, 0)
    assert api.items("/v1/tournaments", status="finished") == [cup.view()] == [ended]
    api.get(f"/v1/matches/{cup.id}").problem(404, "not-found")
    api.get(f"/v1/tournaments/{match['id']}").problem(404, "not-found")

    cup.rule(match, loser, remedy="set_result", winners=[1])
    assert cup.points() == [0, 2]
    assert log.live_length(cup.id) > ended["seq"]
    archive_all(hustings)
    assert not log.live_length(cup.id)
    assert verify(cup.save(tmp_path / "cup"))[0] == 0

    backup.back_up(hustings.store, hustings.keyring, tmp_path / "backup", lambda _: None)
    execute(hustings, "UPDATE hustings_streams SET seq = 0 WHERE kind = 'tournament'")
    assert archive_records.repair(hustings.referee.log, tmp_path / "backup") == [cup.id]
    assert cup.points() == [0, 2]


@pytest.mark.thorough
def test_a_restored_tournament_plays_on(hustings, api, tmp_path):
    over, cup = Organised(hustings, api, 2), Organised(hustings, api, 4, rounds=2)
    over.play_out()
    archive_all(hustings)
    # Its results are in the matches and the outbox, and not yet in its own log.
    cup.play_round()
    before = api.items("/v1/tournaments")
    backup.back_up(hustings.store, hustings.keyring, tmp_path / "backup", lambda _: None)

    with restored(tmp_path, f"sqlite:///{tmp_path / 'new.sqlite3'}") as (parts, visitor):
        assert rebuild(parts.store) == set()
        assert visitor.items("/v1/tournaments") == before
        assert parts.tournaments.involving(cup.players[0].id) == [cup.id]
        cup.hustings, cup.api = parts, visitor
        cup.players = [player.through(visitor) for player in cup.players]
        assert cup.play_out()["status"] == "finished"
        assert verify(cup.save(tmp_path / "cup"))[0] == 0
        archive_all(parts)
        assert parts.store.redis.keys("tournament:*") == []


@pytest.mark.thorough
def test_it_runs_on_a_cluster(tmp_path, redis_url):
    with cluster(tmp_path) as (url, _):
        parts = opened(url, f"sqlite:///{tmp_path / 'archive'}", tmp_path, queue_url=redis_url)
        with closing(parts), closing(parts.store.archive.database):
            cup = Organised(parts, api := in_process(app_of(parts)), 3)
            cup.direct("pause")
            cup.direct("resume")
            assert parts.tournaments.involving(cup.director.id) == [cup.id]
            ended = cup.play_out()
            assert archive_all(parts) == 2
            assert api.items("/v1/tournaments", status="finished") == [ended]
            assert verify(cup.save(tmp_path / "cup"))[0] == 0
