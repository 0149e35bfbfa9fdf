"""How soon a turn reaches a healthy receiver, with 1,000 webhooks of which a tenth hang.

python -m tests.benchmarks.webhooks [MOVES_A_SECOND]
"""

import itertools
import sys
import time
from contextlib import ExitStack

from tests.benchmarks.bench import GAMES, Bench
from tests.benchmarks.measuring import Wire, percentiles
from tests.notifications.receiver import LOOPBACK, receiving
from tests.running import wait_until
from tests.service.client import answer

PLAYERS, SECONDS = 1000, 40


def seat_everyone(wire, receiver):
    """Returns each match's path and its players' tokens. Every player has one webhook."""
    players = [wire.post("/v1/players", {"name": f"Player {n}"}) for n in range(PLAYERS)]
    for number, player in enumerate(players):
        wire.token = player["token"]
        wire.post("/v1/me/webhooks", {"url": receiver.url + ("/ok" if number % 10 else "/hang")})
    tables = []
    for host, guest in zip(players[::2], players[1::2], strict=True):
        wire.token = host["token"]
        seats = [{"kind": "me"}, {"kind": "invite", "player": guest["id"]}]
        made = wire.post("/v1/matches", {"game": GAMES[0].key, "seats": seats})
        path = f"/v1/matches/{made['id']}"
        wire.token = guest["token"]
        wire.post(f"{path}/join", {})
        tables.append((path, [host["token"], guest["token"]]))
    return tables


def play(wire, tables, rate):
    """Returns when each move was sent, by its match and `seq`."""
    sent, began = {}, time.monotonic()
    for number, (path, tokens) in zip(range(rate * SECONDS), itertools.cycle(tables), strict=False):
        time.sleep(max(0, began + number / rate - time.monotonic()))
        wire.token = tokens[wire.get(path)["waiting_for"][0]["seat"]]
        view, at = wire.get(path), time.monotonic()
        sent[view["id"], wire.post(f"{path}/moves", answer(view))["seq"]] = at
    return sent


if __name__ == "__main__":
    with ExitStack() as stack:
        server = stack.enter_context(receiving())
        bench = Bench(stack, HUSTINGS_WEBHOOK_NETWORKS=LOOPBACK)
        client = Wire(bench.service.port, None)
        matches = seat_everyone(client, server)
        wait_until(lambda: sum(each.path == "/hang" for each in server.received) >= PLAYERS // 10)
        moves = play(client, matches, int(*sys.argv[1:] or [50]))
        time.sleep(5)
        turns = [each for each in server.received if each.path == "/ok"]
        keyed = (((each.json["match"], each.json["seq"]), each.at) for each in turns)
        waits = [at - moves[key] for key, at in keyed if key in moves]
        print(f"{len(moves):,} moves. A turn reaches a healthy receiver in {percentiles(waits)}")
