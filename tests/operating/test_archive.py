"""The archive under real processes: the worker, the commands, and several machines."""

from contextlib import ExitStack

import pytest
import redis

from events.store import Store
from events.store.event_store import EventStore
from service.local.own_redis import OwnRedis
from tests.archive.past import everything, finished
from tests.benchmarks.history import add_finished
from tests.postgresql import PASSWORD
from tests.redises import free_port
from tests.releases import frozen
from tests.releases.frozen import FIRST
from tests.releases.opened import Opened
from tests.releases.playing_on import use_what_was_left_open
from tests.running import ONE_OF_EACH, Command, Running, wait_for_health, wait_until
from tests.service.client import at, over_the_wire

pytestmark = pytest.mark.thorough


def logs_in(url):
    with redis.Redis.from_url(url) as client:
        return len(client.keys("log:*"))


def healthy(port):
    wire = over_the_wire(f"http://127.0.0.1:{port}")
    wait_for_health(wire)
    return wire


def test_a_data_folder_archives_by_itself_and_keeps_it_through_a_restart(tmp_path):
    settings = ONE_OF_EACH | {"HUSTINGS_ARCHIVE_AFTER": "1", "HUSTINGS_METRICS_TOKEN": "scraper"}
    with Running(tmp_path, settings) as service:
        wire, url = over_the_wire(service.url), OwnRedis(service.data).url
        ada, ben = wire.sign_up(), wire.sign_up()
        match, _playing = finished(ada, ben), ada.start(ben)
        before = everything(ada, match)
        wait_until(lambda: logs_in(url) == 1)
        metrics = wire.request("GET", "/metrics", headers={"Authorization": "Bearer scraper"})
        assert b"hustings_archived_matches 1.0" in metrics.body
        assert service.stop() == 0

        (archive := service.data / "archive.sqlite3").rename(tmp_path / "away")
        refused = service.run("up", "--port", 0)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert str(archive) in refused.stderr
        (tmp_path / "away").rename(archive)
        service.start()
        assert everything(ada, match) == before
        assert "There is no archive" not in service.log


def test_without_an_archive_start_up_says_so_once(tmp_path, redis_url):
    with Running(tmp_path, ONE_OF_EACH | {"REDIS_URL": redis_url}) as service:
        assert service.log.count("history will stay in Redis's memory") == 1
        assert "Set HUSTINGS_ARCHIVE_URL" in service.run("archive").stderr


@pytest.mark.parametrize("share", [0.8, 1.2], ids=["short", "full"])
def test_matches_go_at_once_when_memory_is_short(tmp_path, share):
    with Running(tmp_path, ONE_OF_EACH) as service:
        store = Store(url := OwnRedis(service.data).url)
        add_finished(store, 300)
        wait_until(lambda: len(over_the_wire(service.url).matches(limit=100)) == 300)
        assert logs_in(url) == 300
        store.redis.config_set("maxmemory", int(store.redis.info()["used_memory"] / share))
        wait_until(lambda: logs_in(url) < 250)


def test_release_1s_store_is_upgraded_by_two_machines_and_moves_to_postgresql(tmp_path, postgres):
    """Follows the manual's steps for several machines."""
    machines = [tmp_path / name for name in ("one", "two")]
    for machine in machines:
        frozen.unpack_data(FIRST, machine / "data")
    with OwnRedis(machines[0] / "data").running() as url, ExitStack() as stack:
        settings = {"REDIS_URL": url, "HUSTINGS_ARCHIVE_URL": postgres.new_database()}
        settings |= {"HUSTINGS_RATE_LIMITS": "off", **ONE_OF_EACH}
        # The workers must leave the old matches to the command.
        settings |= {"HUSTINGS_ARCHIVE_AFTER": str(10**9)}
        ports, stored = [free_port(), free_port()], logs_in(url)
        parts = [
            stack.enter_context(Command(machine, *command, env=settings))
            for machine, port in zip(machines, ports, strict=True)
            for command in (("serve", "--port", port), ["work"], ["project"])
        ]
        wires = [healthy(port) for port in ports]

        done = parts[0].run("archive")
        moved = stored - logs_in(url)
        assert (done.returncode, done.stdout) == (0, f"Archived {moved} matches.\n")
        assert 0 < moved < stored
        for part, port in zip(parts[::3], ports, strict=True):
            part.url = f"http://127.0.0.1:{port}"
            data = Opened(FIRST, part, restored=False)
            data.assert_reads_the_same()
        ada = data.player("Ada").get("/v1/me").ok()["id"]
        assert wires[0].matches(player=ada, rated="false") == wires[1].matches(player=ada) != []
        use_what_was_left_open(data)

        in_redis = EventStore(Store(url)).live_length
        old = next(each for each in wires[0].matches() if not in_redis(each["id"]))
        with postgres.frozen():
            wires[0].get(at(old)).problem(503, "unavailable")
            assert finished(wires[1].sign_up(), wires[1].sign_up())["status"] == "finished"
        postgres.kill()
        try:
            assert parts[0].stop() == 0
            parts[0].start().wait_for("Past matches get 503 until the archive answers")
        finally:
            postgres.start()
        assert healthy(ports[0]).view(old)["seq"] == old["seq"]
        assert not any(PASSWORD in part.log for part in parts)


def test_the_commands_move_a_data_folder_to_postgresql(tmp_path, postgres, redis_url):
    old = Command(tmp_path, "up")
    frozen.unpack_data(FIRST, old.data)
    moved = int(old.run("archive").stdout.split()[1])
    assert old.run("archive").stdout == "Archived 0 matches.\n"
    saved = old.run("backup", "backup").stdout.split()[1]

    (tmp_path / "new").mkdir()
    settings = {"REDIS_URL": redis_url, "HUSTINGS_ARCHIVE_URL": postgres.new_database()}
    new = Running(tmp_path / "new", settings | ONE_OF_EACH | {"HUSTINGS_RATE_LIMITS": "off"})
    assert new.run("restore", tmp_path / "backup").stdout.startswith(f"Restored {saved} matches")
    assert logs_in(redis_url) == int(saved) - moved
    with new:
        Opened(FIRST, new, restored=True).assert_reads_the_same()
        assert new.run("rebuild").stdout == f"Rebuilt the projections of {saved} matches.\n"
