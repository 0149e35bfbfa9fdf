"""Finds a Redis server to run: one on PATH, or else conda-forge's, fetched once."""

import asyncio
import fcntl
import os
import re
import shutil
import subprocess
from pathlib import Path

import structlog
from platformdirs import user_cache_path

from service.local import StartError

OLDEST = 7
FETCH_SECONDS = 300
HOW_TO_INSTALL = (
    f"Install Redis {OLDEST} or later (`apt install redis-server`, `dnf install valkey` or "
    "`brew install redis`), or set REDIS_URL to one that is running."
)

log = structlog.get_logger()


def find() -> Path:
    """Returns the path of a Redis server. Raises StartError if none can be found or fetched."""
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _usable(Path(found)):
            return Path(found).absolute()
    try:
        return _cached(user_cache_path("hustings"))
    except Exception as error:  # rattler's errors have no common base
        why = str(error).strip().partition("\n")[0] or type(error).__name__
        raise StartError(
            f"No Redis is on PATH, and none could be fetched ({why}). {HOW_TO_INSTALL}"
        ) from None


def _usable(program: Path) -> bool:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False
    version = re.search(rb"v=(\d+)\.", said)
    return version is not None and int(version[1]) >= OLDEST


def _cached(cache: Path) -> Path:
    program = cache / "redis" / "bin" / "redis-server"
    if not _usable(program):
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / "fetch.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not _usable(program):  # whoever held the lock may have fetched it
                _fetch(cache / "redis", scratch=cache / "fetching")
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
        [f"redis-server>={OLDEST}"],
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
