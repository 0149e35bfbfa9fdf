"""Sharing a web process's CPU, on a clock that only work and waiting move."""

import gzip
from types import SimpleNamespace

import greenlet
import pytest

from events.problem import Problem
from events.store import event_store, side_streams
from service.http import run_time
from service.http.pacing import BURST_SECONDS, Pacer
from tests.service.client import at


class Process:
    """One thread, in which each payer's requests run in a greenlet."""

    def __init__(self, monkeypatch):
        self.now, self.sleeping, self.used, self.waits = 0.0, {}, {}, {}
        self.main = greenlet.getcurrent()
        self.pacer = Pacer(0.5, 3, lambda: self.now, self.sleep)
        monkeypatch.setattr(run_time, "time", SimpleNamespace(perf_counter=lambda: self.now))

    def sleep(self, seconds):
        self.sleeping[greenlet.getcurrent()] = self.now + seconds
        self.main.switch()

    def add(self, name, cost, rest=0.0):
        def requests():
            while True:
                meter = self.pacer.open(name)
                self.waits[name] = self.waits.get(name, 0) + meter.pause()
                self.now += cost
                self.used[name] = self.used.get(name, 0) + cost
                meter.close()
                self.sleep(rest)

        self.sleeping[greenlet.greenlet(requests)] = self.now

    def run(self, seconds):
        """Returns each payer's share of that time."""
        self.used, until = {}, self.now + seconds
        while self.now < until:
            task = min(self.sleeping, key=self.sleeping.get)
            self.now = max(self.now, self.sleeping.pop(task))
            task.switch()
        return {name: used / seconds for name, used in self.used.items()}


@pytest.fixture
def process(monkeypatch):
    before = greenlet.gettrace()
    run_time.measure_greenlets()
    yield Process(monkeypatch)
    greenlet.settrace(before)


def test_a_busy_payer_alone_has_the_whole_share(process):
    process.add("bot", cost=0.01)
    assert process.run(20)["bot"] == pytest.approx(0.5, rel=0.05)


def test_busy_payers_share_equally_whatever_they_ask_for_and_others_never_wait(process):
    for number in range(10):
        process.add(number, cost=0.01 * (1 + number))
    process.add("person", cost=0.003, rest=0.5)
    shares = process.run(100)
    assert [shares[number] for number in range(10)] == pytest.approx([0.05] * 10, rel=0.12)
    assert process.waits["person"] == 0


def test_a_share_grows_again_when_the_others_stop(process):
    for name in ("other", "bot"):
        process.add(name, cost=0.01)
    other = next(iter(process.sleeping))
    assert process.run(20)["bot"] == pytest.approx(0.25, rel=0.1)
    del process.sleeping[other]
    process.run(2 + BURST_SECONDS)
    assert process.run(20)["bot"] == pytest.approx(0.5, rel=0.05)


def test_a_rare_long_step_does_not_hold_its_payer_up_but_a_second_does(process):
    def sleep(seconds):
        process.now += seconds

    pacer, waits = Pacer(0.5, 3, lambda: process.now, sleep), []
    for rest in (0, 601, 0):
        process.now += rest
        meter = pacer.open("ada")
        meter.pause()
        process.now += 0.4
        waits.append(meter.pause())
        meter.close()
    assert waits == [False, False, True]


def test_a_third_step_waits_for_one_of_two_but_not_for_one_that_is_stuck(process):
    first, second, third = (process.pacer.open("ada") for _ in range(3))
    assert (first.pause(), second.pause(), process.pacer.open("ben").pause()) == (False,) * 3
    first.payer.step_ended.wait = lambda _: first.settle()
    assert third.pause()
    first.close()
    process.now += 1
    assert not process.pacer.open("ada").pause()


def test_a_payer_has_only_so_many_requests_open(process):
    first, *_ = [process.pacer.open("ada") for _ in range(3)]
    with pytest.raises(Problem, match="3 requests open"):
        process.pacer.open("ada")
    process.pacer.open("ben")
    first.close()
    process.pacer.open("ada")


def test_a_request_gives_its_place_back_however_it_ends(limited, ada):
    strict = ada.through(limited(open_requests=1))
    paths = ["/v1/me", "/v1/nothing", "/v1/matches?limit=0", "/v1/me"]
    assert [strict.get(path).status for path in paths] == [200, 404, 422, 200]


@pytest.mark.parametrize("part", ["?at=4", "events", "export", "audit/5", "scores", "messages"])
def test_a_long_read_lets_others_go_first_between_pages(limited, ada, ben, monkeypatch, part):
    match, api, waits = ada.start(ben), limited(), []
    for _ in range(4):
        ada.act(match, "messages", text="Hi.").ok(201)
    ada.act(match, "resign").ok(201)
    api.hustings.referee.load(match["id"])
    for module in (event_store, side_streams):
        monkeypatch.setattr(module, "_PAGE", 1)
    monkeypatch.setattr(api.hustings.pacer, "begin_step", lambda m: waits.append(m.payer.name))
    assert api.get(at(match, part).replace("/?", "?")).status == 200
    assert waits.count("127.0.0.1") >= 4


def test_a_large_reply_is_compressed_in_steps(limited, monkeypatch):
    api, waits, path = limited(), [], "/v1/games/cubicles"
    plain = api.get(path).body
    monkeypatch.setattr("service.http.headers._GZIPPED_PER_STEP", len(plain) // 3 + 1)
    monkeypatch.setattr(api.hustings.pacer, "begin_step", waits.append)
    _, _, packed = api.send("GET", path, {"Accept-Encoding": "gzip"}, None)
    assert (gzip.decompress(packed), len(waits)) == (plain, 3)
