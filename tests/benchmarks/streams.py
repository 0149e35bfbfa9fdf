"""What open streams cost, and how soon a move reaches the other seat beside them.

python -m tests.benchmarks.streams [STREAMS]
"""

import resource
import socket
import sys
import tempfile
import time

from games import registry
from tests.benchmarks.measuring import Wire, percentiles
from tests.running import Running
from tests.service.client import answer, at, over_the_wire


def opened(service, token, path):
    stream = socket.create_connection(("127.0.0.1", service.port))
    stream.sendall(
        f"GET {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
    )
    read_until(stream, b"keep-alive\n\n")
    return stream


def read_until(stream, mark):
    got = b""
    while mark not in got:
        got += stream.recv(1 << 20)


def memory(service):
    return sum(
        process.memory_info().rss for process in service.parts("web") + service.parts("redis")
    )


def delays(service, players, moves):
    """From sending a move until its update is in the other seat's stream."""
    wires, view, found = [Wire(service.port, each.token) for each in players], None, []
    while len(found) < moves:
        if not view or view["status"] != "playing":
            view = players[0].start(players[1], game=registry.find("election-night"))
            streams = [opened(service, each.token, at(view, "stream")) for each in players]
        seat = view["waiting_for"][0]["seat"]
        view = wires[seat].get(at(view))
        time.sleep(0.02)
        began = time.perf_counter()
        wires[seat].send("POST", at(view, "moves"), answer(view))
        read_until(streams[1 - seat], b"id: %d\n" % (view["seq"] + 1))
        found.append(time.perf_counter() - began)
        view = wires[seat].reply()["view"]
    return found


def main(count=5000):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with (
        tempfile.TemporaryDirectory() as folder,
        Running(folder, {"HUSTINGS_RATE_LIMITS": "off"}) as service,
    ):
        wire = over_the_wire(service.url)
        players, watchers = [wire.sign_up(), wire.sign_up()], [wire.sign_up() for _ in range(100)]
        paths = [at(watcher.create("me", "bot"), "stream") for watcher in watchers * 5]
        print(f"With none open, a move arrives in {percentiles(delays(service, players, 300))}")
        before = memory(service)
        idle = [
            opened(service, watchers[n % 100].token, paths[n % 500] if n % 5 else "/v1/me/stream")
            for n in range(count)
        ]
        print(f"{len(idle):,} streams cost {(memory(service) - before) / count / 1024:.0f} KB each")
        print(f"With them open, a move arrives in {percentiles(delays(service, players, 1000))}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
