"""What hashing passwords does to other requests: python -m tests.benchmarks.sign_in

One web process serves a player who reads a view, alone and then beside eight who sign in nonstop.
"""

import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tests.benchmarks.measuring import Wire, percentiles
from tests.running import Running
from tests.service.client import at, over_the_wire

SECONDS, SIGNING_IN = 8, 8
CREDENTIALS = {"name": "Ada", "password": "four score and a joker"}


def timed_reads(wire, path):
    seconds, end = [], time.monotonic() + SECONDS
    while (began := time.monotonic()) < end:
        wire.get(path)
        seconds.append(time.monotonic() - began)
        time.sleep(0.005)
    return seconds


def sign_in_until(stop, port):
    count = 0
    with closing(Wire(port, None)) as wire:
        while not stop.is_set():
            wire.post("/v1/sign-in", CREDENTIALS)
            count += 1
    return count


if __name__ == "__main__":
    settings = {"HUSTINGS_RATE_LIMITS": "off", "HUSTINGS_WEB_WORKERS": "1"}
    with tempfile.TemporaryDirectory() as place, Running(Path(place), settings) as service:
        ada, ben = (over_the_wire(service.url).sign_up(name) for name in ("Ada", "Ben"))
        ada.request("PUT", "/v1/me/password", {"password": CREDENTIALS["password"]})
        path, stop = at(ben.start(ada)), threading.Event()
        with (
            closing(Wire(service.port, ben.token)) as reader,
            ThreadPoolExecutor(SIGNING_IN) as pool,
        ):
            print(f"A read, alone: {percentiles(timed_reads(reader, path))}")
            began = time.monotonic()
            crowd = [pool.submit(sign_in_until, stop, service.port) for _ in range(SIGNING_IN)]
            try:
                beside = timed_reads(reader, path)
            finally:
                stop.set()
            rate = sum(each.result() for each in crowd) / (time.monotonic() - began)
            print(f"Beside {rate:.0f} sign-ins a second: {percentiles(beside)}")
