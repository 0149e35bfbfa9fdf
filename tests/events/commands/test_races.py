import contextlib
import select
import socket
import tempfile
import threading
from functools import partial
from urllib.parse import unquote, urlsplit

import pytest
import redis

from events.commands.timeouts import take_timeouts
from events.match import schedule
from events.operations import heartbeat
from events.problem import Problem
from events.store import Store, timers
from events.store.keys import partition_of
from events.store.referee import Referee
from tests.events.conftest import mover
from tests.matches import ADA, choices, first_decision, logged, started


def overtaken(monkeypatch, referee, rival):
    """Runs `rival` after `referee` has decided its next command, and before it appends it."""
    append, waiting = referee.log.append, [rival]

    def late(*arguments):
        if waiting:
            waiting.pop()()
        return append(*arguments)

    monkeypatch.setattr(referee.log, "append", late)


@pytest.mark.parametrize("overlap", [False, True], ids=["one after the other", "overlapping"])
@pytest.mark.parametrize("winner", ["player", "timeout"])
def test_of_a_move_and_its_timeout_exactly_one_counts_and_the_reply_says_which(
    referee, send, clock, monkeypatch, winner, overlap
):
    match, worker, told = started(referee, move_seconds=6), Referee(referee.store), []
    decision = first_decision(match)
    clock.serve_until(referee.store, decision.deadline)

    def move():
        try:
            send(match.id, ADA, decision.id, choices(match)[0])
            told.append("player")
        except Problem as problem:
            told.append({"timed-out": "timeout"}[problem.more["why"]])

    def time_out():
        take_timeouts(worker, match.id, clock.now())

    first, second, loser = (
        (move, time_out, worker) if winner == "player" else (time_out, move, referee)
    )
    overtaken(monkeypatch, loser, first) if overlap else first()
    second()

    [event] = logged(referee, match, "move.made")
    assert [event["actor"]["by"]] == told == [winner]


@pytest.mark.parametrize(("ms_past", "timeouts"), [(-1, 0), (0, 1)])
def test_a_timeout_is_due_from_the_millisecond_of_its_deadline(referee, clock, ms_past, timeouts):
    match = started(referee, move_seconds=6)
    deadline = first_decision(match).deadline
    clock.serve_until(referee.store, deadline + ms_past)
    take_timeouts(referee, match.id, deadline)
    assert len(logged(referee, match, "move.made")) == timeouts


@pytest.mark.parametrize("first", ["player", "timeout"])
def test_an_outage_is_credited_once_whoever_meets_it_first(
    referee, send, clock, monkeypatch, first
):
    match, worker = started(referee, move_seconds=6, bank_seconds=3), Referee(referee.store)
    clock.serve_until(referee.store, match.at + 1000)
    clock.ms += 60_000
    heartbeat.beat(referee.store, referee.store.partitions)
    move = partial(send, match.id, ADA, first_decision(match).id, choices(match)[0])
    time_out = partial(take_timeouts, worker, match.id, clock.now())

    overtaken(monkeypatch, *((worker, move) if first == "player" else (referee, time_out)))
    (time_out if first == "player" else move)()

    added = logged(referee, match)[match.seq :]
    assert [(e["type"], e["actor"]["by"]) for e in added] == [
        ("clock.credited", "server"),
        ("move.made", "player"),
    ]
    assert referee.load(match.id).seats[0].bank_ms == 3000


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
        store = Store(url, clock=referee.store.clock)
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
