import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.local import StartError, redis_program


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
