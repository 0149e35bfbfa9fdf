"""How long a Swiss round takes to pair, and how late timeouts are meanwhile.

python -m tests.benchmarks.swiss [ENTRANTS [ROUNDS]]
"""

import os
import random
import sys
import tempfile
import time

from events import times
from events.store import Store
from events.store.tournaments import Tournaments
from games import registry
from service.local.own_redis import OwnRedis
from tests.benchmarks.clocks import announcements, plant
from tests.benchmarks.measuring import Wire, percentiles
from tests.running import Running, wait_until

DEADLINE_EVERY_MS, DEADLINES = 50, 100


class Swiss:
    def __init__(self, service, entrants, rounds):
        self.wire, self.rng = Wire(service.port, None), random.Random(0)
        self.store = Store(OwnRedis(service.data).url)
        self.tournaments = Tournaments(self.store)
        signed_up = [self.wire.post("/v1/players", {"name": f"P {n}"}) for n in range(entrants)]
        self.tokens, self.director = {p["id"]: p["token"] for p in signed_up}, signed_up[0]["id"]
        terms = {"name": "Open", "game": "campaign-secrets", "format": "swiss", "rounds": rounds}
        self.id = self.post(self.director, "/v1/tournaments", terms)["id"]
        for player in self.tokens:
            self.post(player, f"/v1/tournaments/{self.id}/join")

    def post(self, player, path, body=None):
        self.wire.token = self.tokens[player]
        return self.wire.post(path, body or {})

    def play_all_but_one(self):
        """Returns the request that ends the round."""
        tournament, endings = self.tournaments.load(self.id), []
        for pairing in (each for each in tournament.pairings if each.outcome is None):
            for player in pairing.players:
                self.post(player, f"/v1/matches/{pairing.match}/join")
            endings.append(
                (self.rng.choice(pairing.players), f"/v1/matches/{pairing.match}/resign")
            )
        for ending in endings[1:]:
            self.post(*ending)
        wait_until(lambda: len(self.tournaments.load(self.id).undecided) == 1)
        return endings[0]

    def time_round(self, number, request):
        """Returns the seconds from a request until a round's matches all exist, and the lateness
        of the timeouts that fell due before and during that."""
        first = times.now() + 2000
        deadlines = range(first, first + DEADLINES * DEADLINE_EVERY_MS, DEADLINE_EVERY_MS)
        due = plant(self.store, deadlines, dict.fromkeys(registry.keys(), 0))
        with announcements(self.store) as heard:
            time.sleep(max(0, first + 2000 - times.now()) / 1000)
            # The connection may have been closed while it was idle.
            self.wire, began = Wire(self.wire.socket.getpeername()[1], None), times.now()
            self.post(*request)
            wait_until(lambda: self.is_paired(number))
            ended = times.now()
            wait_until(lambda: due.keys() <= heard.keys())
        self.wire = Wire(self.wire.socket.getpeername()[1], None)
        late = [(at, (heard[event] - at) / 1000) for event, at in due.items()]
        before = [seconds for at, seconds in late if at < began]
        return (ended - began) / 1000, before, [s for at, s in late if began <= at <= ended]

    def is_paired(self, number):
        tournament = self.tournaments.load(self.id)
        return tournament.round == number and not tournament.matches_behind


def main(entrants=256, rounds=8):
    with (
        tempfile.TemporaryDirectory() as folder,
        Running(folder, {"HUSTINGS_RATE_LIMITS": "off"}) as service,
    ):
        swiss, before, during = Swiss(service, entrants, rounds), [], []
        start = swiss.director, f"/v1/tournaments/{swiss.id}/start"
        for number in range(1, rounds + 1):
            request = swiss.play_all_but_one() if number > 1 else start
            seconds, earlier, meanwhile = swiss.time_round(number, request)
            before, during = before + earlier, during + meanwhile
            load, *_ = os.getloadavg()
            print(f"Round {number} is paired in {seconds:.2f} s, at a load of {load:.1f}")
    print(f"Just before a pairing, a timeout is late by {percentiles(before)}")
    print(f"During one, by {percentiles(during)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
