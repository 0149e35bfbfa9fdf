"""The whole path: an append, a dispatcher, RQ, a worker, the next append."""

import signal

import pytest
from rq import SimpleWorker

from events import times
from events.store import Store
from events.store.referee import Referee
from service.local.own_redis import OwnRedis
from tests.matches import ADA, BEN, SEED, aged, answer, logged, started
from tests.redises import answers
from tests.running import wait_until
from tests.workers.processes import WorkerProcesses

BOTS = ("bot:random", "bot:heuristic")


@pytest.fixture
def referee(redis_url):
    """On the real time, as the workers' processes are."""
    return Referee(Store(redis_url))


def over(referee, matches):
    return lambda: all(referee.load(match.id).over for match in matches)


def actors(referee, match):
    return [event["actor"]["by"] for event in logged(referee, match, "move.made")]


@pytest.mark.thorough
def test_bots_and_clocks_finish_matches_and_leave_nothing_behind(referee, processes):
    workers = [processes.worker(queue) for queue in ("timeouts", "bots", "bots")]
    processes.heartbeat()
    processes.dispatcher()
    processes.dispatcher()
    alone = [started(referee, *BOTS) for _ in range(3)]
    idle = [started(referee, move_seconds=1, forfeit_after=1) for _ in range(40)]
    mixed = started(referee, ADA, "bot:heuristic")

    def play_ada():
        match = referee.load(mixed.id)
        if list(match.decisions) == [0]:
            referee.submit(match.id, answer)
        return match.over

    wait_until(play_ada)
    wait_until(over(referee, alone + idle))

    assert set(actors(referee, mixed)) == {"player", "bot"}
    assert {by for match in alone for by in actors(referee, match)} == {"bot"}
    # One seed, so one story, however the moves fell to the two workers.
    stories = [[e["data"]["move"] for e in logged(referee, m, "move.made")] for m in alone]
    assert stories[0] == stories[1] == stories[2]
    for match in idle:
        [timeout] = logged(referee, match, "move.made")
        assert timeout["actor"] == {"by": "timeout", "seat": 0}
        assert times.millis(timeout["at"]) >= match.decisions[0].deadline
    client = referee.store.redis
    wait_until(lambda: not client.keys("rq:job:*") and SimpleWorker.count(client) == 3)
    for worker, how in zip(workers, [signal.SIGTERM, signal.SIGINT, signal.SIGTERM], strict=True):
        worker.send_signal(how)
    assert [worker.wait(10) for worker in workers] == [0, 0, 0]
    assert processes.lines() == []
    assert {key.rpartition(b":")[2] for key in client.keys("due:*")} == {b"archive"}
    for pattern in ("rq:results:*", "rq:failed:*", "rq:finished:*", "rq:wip:*"):
        assert client.keys(pattern) == []


def test_a_stuck_bot_costs_its_match_one_default_move(referee, processes):
    workers = [processes.worker("bots"), processes.worker("bots")]
    processes.dispatcher()
    errors = {"raises": "KeyError", "hangs": "Overrun", "dies": "WorkerLost"}
    stuck = {level: started(referee, f"bot:{level}", BEN) for level in errors}
    sound = started(referee, *BOTS)

    wait_until(lambda: all(actors(referee, match) for match in stuck.values()))
    wait_until(over(referee, [sound]))

    for level, match in stuck.items():
        first = logged(referee, match, "move.made")[0]
        assert first["actor"] == {"by": "autopilot", "seat": 0}
        told = next(line for line in processes.lines() if line["match"] == match.id)
        assert (told["event"], told["bot"], told["error"]) == ("bot failed", level, errors[level])
    assert set(actors(referee, sound)) == {"bot"}
    assert {worker.poll() for worker in workers} == {None, -signal.SIGKILL}
    output = processes.output.read_text()
    assert SEED not in output
    assert not [card for card in sound.game.cards if f"'{card}'" in output]


def test_a_lost_job_is_leased_again_once_redis_is_back(tmp_path):
    server = OwnRedis(tmp_path / "data", durable=False)
    with WorkerProcesses(server.url, tmp_path) as processes:
        referee = Referee(Store(server.url))
        with server.running():
            client, match = referee.store.redis, aged(referee, 0, "bot:random", BEN)
            processes.dispatcher()
            wait_until(lambda: client.llen("rq:queue:bots"))
            client.delete(*client.keys("rq:*"))
            worker = processes.worker("bots")
            wait_until(lambda: SimpleWorker.count(client))
        assert not answers(client)
        with server.running():
            assert wait_until(lambda: actors(referee, match))[0] == "bot"
        # It stops on request with Redis down, too.
        worker.terminate()
        assert worker.wait(10) == 0
