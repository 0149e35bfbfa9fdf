import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from service.local import StartError, redis_program, redis_versions
from service.local.own_redis import OwnRedis


def program(path, version):
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\necho 'Redis server v={version} bits=64'\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """An empty PATH and cache. The real download is what gives the other tests their Redis."""
    made = []

    async def download(scratch, target):
        made.append(target)
        await asyncio.sleep(0.05)
        program(scratch / "redis" / "bin" / "redis-server", "8.0.0")

    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(redis_program, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr(redis_program, "_download", download)
    return made


@pytest.mark.parametrize("name", ["redis-server", "valkey-server"])
def test_one_on_the_path_comes_first(tmp_path, downloads, name):
    installed = program(tmp_path / "bin" / name, "7.0.15")
    assert (redis_program.find(), downloads) == (installed, [])


def test_one_that_is_too_old_is_passed_over(tmp_path, downloads):
    program(tmp_path / "bin" / "redis-server", "6.2.0")
    assert redis_program.find().is_relative_to(tmp_path / "cache")


def test_commands_that_start_together_fetch_once_over_what_a_dead_fetch_left(tmp_path, downloads):
    for leftover in ("fetching/redis/bin", "redis/lib"):
        (tmp_path / "cache" / leftover).mkdir(parents=True)
    with ThreadPoolExecutor() as pool:
        [found] = set(pool.map(lambda _: redis_program.find(), range(4)))
    assert found.exists()
    assert len(downloads) == 1


def test_a_failed_fetch_leaves_nothing_and_says_how_to_install(tmp_path, downloads, monkeypatch):
    async def cut_off(scratch, target):
        program(scratch / "redis" / "bin" / "redis-server", "8.0.0")
        raise RuntimeError("the network went\naway")

    monkeypatch.setattr(redis_program, "_download", cut_off)
    with pytest.raises(StartError, match=r"the network went.*apt install redis-server.*REDIS_URL"):
        redis_program.find()
    assert [path.name for path in (tmp_path / "cache").iterdir()] == ["fetch.lock"]


def test_a_folder_keeps_to_a_redis_that_can_read_it(tmp_path, monkeypatch):
    """The files are a real Redis's. Then an older one, which cannot run, comes first on PATH."""
    own = OwnRedis(tmp_path / "data")
    with own.running() as url, redis.Redis.from_url(url) as client:
        client.set("kept", 1)
    real = redis_program.find()
    version = redis_versions.of_program(real)
    if version.can_read(redis_versions.Version("Redis", (7, 2))):
        program(tmp_path / "bin" / "redis-server", "7.0.15")
    (tmp_path / "cache/redis/bin").mkdir(parents=True)
    (tmp_path / "cache/redis/bin/redis-server").symlink_to(real)
    monkeypatch.setattr(redis_program, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert redis_versions.of_folder(own.folder) == [version, version]
    (own.folder / redis_versions.WRITTEN_BY).unlink()  # as release 1 left it
    with own.running() as url, redis.Redis.from_url(url) as client:
        assert client.get("kept") == b"1"


@pytest.mark.parametrize(
    ("writer", "installed", "chosen"),
    [
        ("Redis 7.0", "Redis server v=7.0.15", "bin"),
        ("Redis 8.0", "Redis server v=7.0.15", "cache"),
        ("Redis 7.2", "Valkey server v=9.1.0", "bin"),
        ("Redis 7.4", "Valkey server v=9.1.0", "cache"),
        ("Redis 7.4", "Valkey server v=8.1.0", "cache"),
        ("Valkey 8.1", "Redis server v=7.2.0", "bin"),
        ("Valkey 9.0", "Valkey server v=9.1.0", "bin"),
        ("Valkey 9.0", "Redis server v=9.2.0", None),
        ("Redis 8.10", "Redis server v=8.8.0", None),
    ],
)
def test_which_program_opens_whose_files(tmp_path, downloads, writer, installed, chosen):
    program(tmp_path / "bin" / "redis-server", "").write_text(f"#!/bin/sh\necho '{installed}'")
    (tmp_path / redis_versions.WRITTEN_BY).write_text(writer)
    if chosen:
        assert redis_program.find(tmp_path).is_relative_to(tmp_path / chosen)
    else:
        with pytest.raises(StartError, match=f"Install {writer} or later"):
            redis_program.find(tmp_path)
