"""How late timeouts and bots are. Each is timed to the moment when its event is announced.

python -m tests.benchmarks.clocks
"""

import tempfile
import threading
import time
from contextlib import contextmanager

from events import times
from events.store import Store
from events.store.referee import Referee
from games import registry
from service.local.own_redis import OwnRedis
from tests.benchmarks.measuring import Wire, percentiles
from tests.matches import answer, append, first_decision, in_memory
from tests.running import Running, wait_until
from tests.service import client

GAMES = registry.newest()


@contextmanager
def announcements(store):
    """When each event was announced, in ms, by match and `seq`."""
    heard, pubsub = {}, store.redis.pubsub()

    def hear(message):
        heard[message["channel"][6:].decode(), int(message["data"])] = time.time() * 1000

    pubsub.psubscribe(**{"match:*": hear})
    listener = pubsub.run_in_thread(sleep_time=1, daemon=True)
    yield heard
    listener.stop()
    listener.join()


def plant(store, deadlines, moves):
    """Matches in mid-play that no process has seen. Gives each one's next `seq` and deadline."""
    referee, due = Referee(store), {}
    for number, deadline in enumerate(deadlines):
        day, game = 86_400_000, GAMES[number % len(GAMES)]
        pending = in_memory(
            game=game, at=deadline - day, match_id=store.new_match_id(), forfeit_after=None
        )
        while pending.match.seq < moves[game.key]:
            answer(pending)
        assert first_decision(pending.match).deadline == deadline
        assert append(referee, pending) == "appended"
        due[pending.match.id, pending.match.seq + 1] = deadline
    assert times.now() < min(deadlines), "planting took too long"
    return due


def lateness(store, deadlines, moves):
    due = plant(store, deadlines, moves)
    with announcements(store) as heard:
        time.sleep(max(0, max(deadlines) - times.now()) / 1000)
        wait_until(lambda: due.keys() <= heard.keys())
    return [(heard[event] - deadline) / 1000 for event, deadline in due.items()]


def beside_search(store, player):
    stop = threading.Event()

    def keep_twenty_going():
        while not stop.wait(1):
            for number in range(20 - len(player.matches(creator=player.id, status="playing"))):
                player.create("bot:search", "bot:search", game=GAMES[number % len(GAMES)])

    threading.Thread(target=keep_twenty_going, daemon=True).start()
    first = times.now() + 8000
    late = lateness(store, range(first, first + 300 * 67, 67), dict.fromkeys(registry.keys(), 0))
    stop.set()
    print(f"Beside 20 matches of search, a timeout is late by {percentiles(late)}")
    print(f"  The least late is {min(late) * 1000:.1f} ms")


def thousand_at_once(store):
    first = times.now() + 25_000
    halfway = {"campaign-secrets": 55, "election-night": 110, "cubicles": 45}
    late = lateness(store, range(first, first + 1000), halfway)
    print(f"Of 1,000 deadlines in one second, the last is taken {max(late):.1f} s late")


def heuristic_answers(service, store, player):
    wire, asked = Wire(service.port, player.token), []
    with announcements(store) as heard:
        for game in GAMES * 3:
            view = player.create("me", "bot", game=game)
            while view["status"] == "playing":
                if view["decision"]:
                    time.sleep(0.01)
                    view = wire.post(client.at(view, "moves"), client.answer(view))["view"]
                    asked += [(view["id"], view["seq"])] * bool(
                        view["waiting_for"] and not view["decision"]
                    )
                else:
                    view = wire.get(f"{client.at(view)}?after={view['seq']}&wait=9")
    waits = [(heard[match, seq + 1] - heard[match, seq]) / 1000 for match, seq in asked]
    print(f"On an idle service, heuristic answers in {percentiles(waits)}")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Running(folder, {"HUSTINGS_RATE_LIMITS": "off"}) as up,
    ):
        store, ada = Store(OwnRedis(up.data).url), client.over_the_wire(up.url).sign_up()
        heuristic_answers(up, store, ada)
        thousand_at_once(store)
        beside_search(store, ada)
