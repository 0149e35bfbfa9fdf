import stat
from contextlib import ExitStack

import psutil
import pytest
from redis import Redis

from service.local import StartError
from service.local.own_redis import OwnRedis
from tests.running import is_alive, wait_until, wait_until_gone


def server_of(url):
    with Redis.from_url(url) as client:
        return psutil.Process(client.info("server")["process_id"])


def test_it_is_durable_and_private_even_in_a_deep_folder_with_an_odd_name(tmp_path):
    data = tmp_path / ("deep" * 30) / "a b?#%20'é"
    with OwnRedis(data).running() as url, Redis.from_url(url) as client:
        wanted = {"appendonly": "yes", "appendfsync": "always", "port": "0"}
        assert client.config_get(*wanted) == wanted
        assert client.config_get("maxmemory-policy") == {"maxmemory-policy": "noeviction"}
        assert client.config_get("dir") == {"dir": str(data / "redis")}
    assert stat.S_IMODE(data.stat().st_mode) == 0o700


def test_it_runs_until_its_last_user_leaves(tmp_path):
    data = tmp_path / "a b?#"
    with ExitStack() as first:
        server = server_of(first.enter_context(OwnRedis(data).running()))
        with OwnRedis(data).running() as url:
            first.close()
            assert server_of(url) == server
    assert not is_alive(server)


@pytest.mark.parametrize("victim", ["redis", "redis_owner"])
def test_it_comes_back_with_its_data_after_kill_9(tmp_path, victim):
    own = OwnRedis(tmp_path)
    with own.running() as url:
        with Redis.from_url(url) as client:
            client.set("move", "confirmed")
        server = server_of(url)
        (server if victim == "redis" else server.parent()).kill()
        wait_until_gone([server])
        wait_until(own.answers)
        with Redis.from_url(url) as client:
            assert client.get("move") == b"confirmed"


def test_a_redis_that_cannot_start_is_quoted(tmp_path):
    own = OwnRedis(tmp_path)
    (own.folder / "appendonlydir").mkdir()
    (own.folder / "appendonlydir" / "appendonly.aof.manifest").write_text("damaged\n")
    with pytest.raises(StartError, match=r"did not start: .*manifest.*redis\.log"), own.running():
        pass
