"""Finds a Redis server to run: one on PATH, or else conda-forge's, fetched once."""

import asyncio
import fcntl
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import structlog
from platformdirs import user_cache_path

from service.local import StartError, redis_versions
from service.local.redis_versions import OLDEST, Version

FETCH_SECONDS = 300
HOW_TO_INSTALL = (
    f"Install {OLDEST} or later (`apt install redis-server`, `dnf install valkey` or "
    "`brew install redis`), or set REDIS_URL to one that is running."
)

log = structlog.get_logger()


def find(folder: Path | None = None) -> Path:
    """Returns the path of a Redis server that can read the files in `folder`.

    Raises StartError if none can be found or fetched.
    """
    writers = redis_versions.of_folder(folder) if folder else []
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _usable(Path(found), writers):
            return Path(found).absolute()
    try:
        return _cached(user_cache_path("hustings"), writers)
    except Exception as error:  # rattler's errors have no common base
        why = str(error).strip().partition("\n")[0] or type(error).__name__
        if writers:
            raise StartError(
                f"{writers[-1]} wrote the files in {folder}. No Redis on PATH can read them, and "
                f"none could be fetched ({why}). Install {writers[-1]} or later."
            ) from None
        raise StartError(
            f"No Redis is on PATH, and none could be fetched ({why}). {HOW_TO_INSTALL}"
        ) from None


def _usable(program: Path, writers: Sequence[Version] = ()) -> bool:
    version = redis_versions.of_program(program)
    return version is not None and all(map(version.can_read, [OLDEST, *writers]))


def _cached(cache: Path, writers: Sequence[Version]) -> Path:
    program = cache / "redis" / "bin" / "redis-server"
    if _usable(program, writers):
        return program
    if any(writer.format().family != "Redis" for writer in writers):
        raise OSError("only Redis is fetched")
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / "fetch.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _usable(program, writers):  # whoever held the lock may have fetched it
            _fetch(cache / "redis", scratch=cache / "fetching")
    if not _usable(program, writers):
        raise OSError("conda-forge's newest is too old")
    return program


def _fetch(target: Path, scratch: Path) -> None:
    """Downloads into `scratch` and then renames, so that a partial download is never used."""
    log.info("Fetching Redis from conda-forge, once", into=os.fspath(target))
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        asyncio.run(asyncio.wait_for(_download(scratch, target), FETCH_SECONDS))
        if not _usable(scratch / "redis" / "bin" / "redis-server"):
            raise OSError("conda-forge's build does not run on this machine")
        shutil.rmtree(target, ignore_errors=True)
        (scratch / "redis").rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


async def _download(scratch: Path, target: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    records = await solve(
        ["conda-forge"],
        [f"redis-server>={OLDEST.number[0]}"],
        gateway=Gateway(cache_dir=scratch / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(
        records,
        target_prefix=scratch / "redis",
        alternative_target_prefix=target,
        cache_dir=scratch / "packages",
        show_progress=False,
    )
