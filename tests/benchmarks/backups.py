"""The memory and time of `hustings backup` and `restore`, as the store and its longest log grow."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from events.proof.keyring import Keyring
from events.store import Store
from events.store.referee import Referee
from service.local.own_redis import OwnRedis
from tests.matches import long_match, started
from tests.running import HUSTINGS

# Launched from a small process, since a child's peak memory starts at its parent's.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def measured(command, folder, url):
    words = [HUSTINGS[0], "-c", PEAK, *HUSTINGS, command, folder / "backup", "--data", folder]
    environment, began = os.environ | {"REDIS_URL": url, "HUSTINGS_LOG_LEVEL": "error"}, time.time()
    kilobytes = int(subprocess.check_output(words, env=environment))
    return f"{command} {kilobytes / 1024:.0f} MB, {time.time() - began:.1f} s"


def main():
    for matches, events in ((10, 1000), (10_000, 1000), (10, 300_000)):
        with (
            tempfile.TemporaryDirectory() as name,
            OwnRedis(folder := Path(name), durable=False).running() as url,
        ):
            referee = Referee(Store(url))
            Keyring(folder / "keys")
            long_match(referee, events)
            for _ in range(matches - 1):
                started(referee)
            saved = measured("backup", folder, url)
            referee.store.redis.flushall()
            restored = measured("restore", folder, url)
            print(f"{matches:,} matches, the longest of {events:,} events: {saved}; {restored}")


if __name__ == "__main__":
    main()
