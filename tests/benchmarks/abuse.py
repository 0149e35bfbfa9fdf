"""A person's moves and their bot's answers, while ten accounts do the worst that limits allow.

python -m tests.benchmarks.abuse [quiet] [requests] [replays] [lists] [talk] [streams] [bots] [all]

Each part has a service of its own, with the default settings. The exit status is 1 if either takes
250 ms at p99, or anyone times out.
"""

import asyncio
import itertools
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from collections import Counter

import orjson

from events.match import log_size, play
from events.store import Store
from events.store.referee import Referee
from games import registry
from service.local.own_redis import OwnRedis
from tests.benchmarks.clocks import announcements
from tests.benchmarks.measuring import Wire, percentile, percentiles
from tests.matches import append, in_memory
from tests.running import Running
from tests.service.client import answer, at, over_the_wire, wanted

ACCOUNTS, CONNECTIONS, SECONDS, TARGET_SECONDS = 10, 24, 30, 0.25
GAMES = registry.newest()
LONGEST_MESSAGE = {"text": "🎲" * 2000}

# Each of these yields one connection's requests, and is sent the replies. None heeds a 429.


def requests(account):
    while True:
        yield "GET", at(account["own"]), None


def replays(account):
    path, last = at({"id": account["long"]}), log_size.LAST_OPTIONAL - 1
    parts = [f"?at={last}", "/export", f"/audit/{last}", "/scores", "/events?limit=500"]
    for part in itertools.islice(itertools.cycle(parts), account["number"] % len(parts), None):
        yield "GET", path + part, None


def lists(account):
    for number in itertools.count():
        yield "POST", "/v1/matches", wanted("open", "open")
        query = ("limit=500", f"creator={account['id']}&tag=none")[number % 2]
        yield "GET", f"/v1/matches?{query}", None


def talk(account):
    while True:
        for _ in range(20):
            yield "POST", at(account["own"], "messages"), LONGEST_MESSAGE
        yield "GET", at(account["own"], "messages?limit=500"), None
        yield "GET", at(account["own"], "audit/2"), None


def streams(account):
    """Adds events to the match on which the account's streams are open."""
    while True:
        yield "POST", at(account["own"], "messages"), {"text": "Hi."}
        yield "POST", at(account["own"], "leave"), {}
        yield "POST", at(account["own"], "join"), {}


def bots(account):
    clock = {"move_seconds": 1, "forfeit_after": None}
    for level in itertools.cycle(["bot:search", "bot:heuristic"]):
        yield "POST", "/v1/matches", wanted(level, level, "me", clock=clock)
        view = yield "POST", "/v1/matches", wanted("me", level, level)
        if view:
            yield "POST", at(view, "resign"), {}


ABUSES = {each.__name__: [each] for each in (requests, replays, lists, talk, streams, bots)}
PARTS = {"quiet": [], **ABUSES, "all": [each for [each] in ABUSES.values()]}


def request(token, method, path, body, extra=""):
    raw = b"" if body is None else orjson.dumps(body)
    head = f"{method} {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n{extra}"
    return f"{head}Content-Length: {len(raw)}\r\n\r\n".encode() + raw


async def keep_sending(port, token, abuse, statuses):
    (reader, writer), view = await asyncio.open_connection("127.0.0.1", port), None
    while True:
        method, path, body = abuse.send(view)
        writer.write(request(token, method, path, body, "Accept-Encoding: gzip\r\n" * (not body)))
        head = await reader.readuntil(b"\r\n\r\n")
        content = await reader.readexactly(int(head.split(b"Content-Length: ")[1].split()[0]))
        statuses[head[9:12].decode()] += 1
        view = orjson.loads(content) if path == "/v1/matches" and head[9:12] == b"201" else None


async def keep_listening(port, account):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(request(account["tokens"][0], "GET", at(account["own"], "stream"), None))
    while await reader.read(1 << 16):
        pass


def misbehave(port, accounts, part, stop, results):
    async def until_stopped():
        statuses, work = Counter(), []
        for account in accounts:
            for number, abuse in zip(range(CONNECTIONS), itertools.cycle(PARTS[part])):
                token = account["tokens"][number % len(account["tokens"])]
                script = abuse(account | {"number": number})
                work.append(keep_sending(port, token, script, statuses))
            work += [keep_listening(port, account) for _ in range(200 * (streams in PARTS[part]))]
        tasks = [asyncio.create_task(each) for each in work]
        await asyncio.to_thread(stop.wait)
        failures = [repr(task.exception()) for task in tasks if task.done() and task.exception()]
        results.put((dict(statuses), failures))

    asyncio.run(until_stopped())


def longest_log(store):
    """Returns the id of a finished match with as many events as players can give one."""
    pending = in_memory(at=store.clock.now(), match_id=store.new_match_id())
    while pending.match.seq < log_size.LAST_OPTIONAL - 1:
        play.credit(pending, pending.at - 1, pending.at)
    play.resign(pending, 0)
    events, referee = pending.events, Referee(store)
    pending.announced = []
    for first in range(0, len(events), 1000):
        pending.events = events[first : first + 1000]
        assert append(referee, pending) == "appended"
    return pending.match.id


def prepared(api, long):
    player = api.sign_up()
    tokens = [player.post("/v1/me/tokens").ok(201)["token"] for _ in range(4)]
    return {"id": player.id, "tokens": tokens, "own": player.create("me", "open"), "long": long}


def play_honestly(service, store, player):
    """Returns the seconds that each move and each bot's answer took, and the count of timeouts."""
    wire, moves, asked, played = Wire(service.port, player.token), [], [], []
    until, games = time.monotonic() + SECONDS, itertools.cycle(GAMES)
    with announcements(store) as heard:
        while time.monotonic() < until:
            terms = wanted("me", "bot", game=next(games), clock={"move_seconds": 3})
            view = wire.post("/v1/matches", terms)
            while view["status"] == "playing" and time.monotonic() < until:
                if not view["decision"]:
                    view = wire.get(f"{at(view)}?after={view['seq']}&wait=9")
                    continue
                time.sleep(0.1)
                began = time.perf_counter()
                view = wire.post(at(view, "moves"), answer(view))["view"]
                moves.append(time.perf_counter() - began)
                if view["waiting_for"] and not view["decision"]:
                    asked.append((view["id"], view["seq"]))
            played.append(view)
        if view["status"] == "playing":
            wire.get(f"{at(view)}?after={view['seq']}&wait={9 * (not view['decision'])}")
        time.sleep(0.2)
    events = [event for view in played for event in Referee(store).log.read(view["id"])]
    answers = [(heard[match, seq + 1] - heard[match, seq]) / 1000 for match, seq in asked]
    return moves, answers, sum(event["actor"]["by"] == "timeout" for event in events)


def measure(part):
    """Prints a part's figures, and returns whether they meet the target."""
    with tempfile.TemporaryDirectory() as folder, Running(folder) as service:
        store, api = Store(OwnRedis(service.data).url), over_the_wire(service.url)
        long = longest_log(store) if replays in PARTS[part] else None
        accounts, honest = [prepared(api, long) for _ in range(ACCOUNTS)], api.sign_up()
        processes = multiprocessing.get_context("spawn")
        stop, results = processes.Event(), processes.Queue()
        args = service.port, accounts, part, stop, results
        others = processes.Process(target=misbehave, args=args, daemon=True)
        others.start()
        try:
            time.sleep(4)
            moves, answers, timeouts = play_honestly(service, store, honest)
        finally:
            stop.set()
        statuses, failures = results.get(timeout=30)
        others.join()
        assert not failures, failures[:3]
    print(f"{part}: a move {percentiles(moves)}; the bot {percentiles(answers)}")
    print(f"  {timeouts} timeouts. Their replies: {statuses}. Load: {os.getloadavg()[0]:.1f}")
    return not timeouts and max(percentile(s, 0.99) for s in (moves, answers)) < TARGET_SECONDS


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the service is stopped
    missed = [part for part in sys.argv[1:] or PARTS if not measure(part)]
    sys.exit(f"Over the target: {', '.join(missed)}." if missed else 0)
