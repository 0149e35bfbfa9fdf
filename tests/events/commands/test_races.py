import contextlib
import select
import socket
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote, urlsplit

import pytest
import redis

from events import times
from events.commands.timeouts import take_timeouts
from events.match import schedule
from events.operations import heartbeat
from events.problem import Problem
from events.store import Store, timers
from events.store.keys import partition_of
from events.store.referee import Referee
from tests.events.conftest import mover
from tests.matches import ADA, aged, choices, first_decision, logged, started


def test_of_a_move_and_its_timeout_exactly_one_counts_and_the_reply_says_which(referee, send):
    worker, winners = Referee(referee.store), Counter()

    def handicap(side, other):
        """Whoever is ahead starts later, which keeps the race close on any machine."""
        time.sleep(max(0, winners[side] - winners[other]) / 2000)

    def time_out(match, deadline):
        time.sleep(max(0, deadline + 1 - times.now()) / 1000)
        handicap("timeout", "player")
        heartbeat.beat(worker.store, [partition_of(match.id)])
        take_timeouts(worker, match.id, times.now())

    with ThreadPoolExecutor(1) as pool:
        for _ in range(200):
            match = aged(referee, 60_000 - 3, move_seconds=60)
            decision = first_decision(match)
            timeout = pool.submit(time_out, match, decision.deadline)
            handicap("player", "timeout")
            try:
                send(match.id, ADA, decision.id, choices(match)[0])
                told = "player"
            except Problem as problem:
                told = {"timed-out": "timeout"}[problem.more["why"]]
            timeout.result()

            [event] = logged(referee, match, "move.made")
            assert event["actor"]["by"] == told
            winners[told] += 1

    assert winners.keys() == {"player", "timeout"}


@contextlib.contextmanager
def cutting(redis_url, when):
    """The URL of a relay to the test's Redis, which cuts the connection at the first append."""

    def relay(client):
        with client, socket.socket(socket.AF_UNIX) as server:
            server.connect(unquote(urlsplit(redis_url).path))
            while True:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(1 << 20)):
                    return
                if b"EVALSHA" in data and not cut.is_set():
                    break
                (server if source is client else client).sendall(data)
            cut.set()
            if when == "during":
                server.sendall(data[: len(data) // 2])
            if when == "after":
                server.sendall(data)
                server.recv(1 << 20)

    def accept():
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=relay, args=[door.accept()[0]], daemon=True).start()

    cut = threading.Event()
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, socket.socket(socket.AF_UNIX) as door:
        door.bind(f"{folder}/relay")
        door.listen()
        threading.Thread(target=accept, daemon=True).start()
        yield f"unix://{folder}/relay"


@pytest.mark.parametrize("when", ["before", "during", "after"])
def test_a_cut_append_is_whole_or_absent_and_sending_again_settles_it(
    referee, redis_url, keyring, when
):
    match = started(referee)
    sent = (match.id, ADA, first_decision(match).id, choices(match)[0])
    timeouts = timers.lane_key(partition_of(match.id), "timeouts")

    with cutting(redis_url, when) as url:
        store = Store(url)
        send = mover(Referee(store), keyring)
        with pytest.raises(redis.ConnectionError):
            send(*sent)
        head = referee.load(match.id)
        assert head.seq == match.seq + (when == "after")
        assert referee.store.redis.zscore(timeouts, match.id) == schedule.next_deadline(head)

        made = send(*sent)
        store.redis.connection_pool.disconnect()

    [event] = logged(referee, match, "move.made")
    assert (made.receipt["hash"], made.fresh) == (event["hash"], when != "after")
