"""Players who keep going through anything, as the guide tells client authors to."""

import itertools
import random
import secrets
import threading
import time
from contextlib import suppress

import requests

from events import times
from games import registry
from tests.service.client import over_the_wire

CLOCK_SECONDS = 3
# For each player, how often it leaves a decision to the clock while the storm lasts. The first
# always does, so that a clock runs into every outage and on to its timeout.
DAWDLING = [1] + [0.02] * 9
# After the storm, a match must still take this many events. Then it is resigned.
EVENTS_IN_THE_CALM = 12


class Crowd:
    """A reply may lack its usual fields if a write was lost. `call` has then noted a surprise."""

    def __init__(self, url, seed, failovers=False):
        self.url, self.seed, self.failovers = url, seed, failovers
        # Set when the storm is over.
        self.calm = threading.Event()
        self.pair = [over_the_wire(url).sign_up() for _ in range(2)]
        # The pair, and then whoever else sends requests through `call`.
        self.players = [*self.pair]
        # The matches that the server has made for those others.
        self.arranged = set()
        self.matches, self.receipts, self.surprises = [], [], []
        # Every checkpoint of the ledger that has been seen.
        self.notes = set()

    def add(self, player):
        """Returns the number by which `call` knows another player."""
        self.players.append(player)
        return len(self.players) - 1

    def send_once(self, method, path, timeout=2, **request):
        """Returns the reply, or None if there is none or it says to try again."""
        with suppress(requests.RequestException), requests.Session() as session:
            session.trust_env = False
            reply = session.request(method, f"{self.url}/v1{path}", timeout=timeout, **request)
            return None if "Retry-After" in reply.headers else reply
        return None

    def call(self, seat, path, body=None, excused=None, method=None):
        """Sends one request until it is answered. `excused` is a wrong field, or a code."""
        headers = {"Authorization": f"Bearer {self.players[seat].token}"}
        method = method or ("GET" if body is None else "POST")
        if body is not None and not body.get("decision"):
            headers["Idempotency-Key"] = secrets.token_hex(16)
        # It grows more patient, or a slow machine might never answer in time.
        for timeout in itertools.count(2, 0.25):
            reply = self.send_once(method, path, timeout, json=body, headers=headers)
            if reply is not None:
                break
            time.sleep(0.2)
        found = reply.json() if reply.content else {}
        if "receipt" in found:
            self.receipts.append(found["receipt"])
        # Whatever else is refused here was overtaken by a timeout or a bot.
        if excused and excused in (found.get("code"), *found.get("errors", ())):
            return None
        # A view can show a decision that a failover then loses, as it was never confirmed.
        if self.failovers and reply.status_code == 403 and body and body.get("decision"):
            return None
        if reply.status_code >= 300 and (reply.status_code == 500 or "receipt" not in found):
            self.surprises.append(f"{path} gave {found}")
        return found

    def play(self, number):
        rng, games = random.Random(f"{self.seed} {number}"), registry.keys()
        while not self.calm.is_set():
            rival = {"kind": "bot"} if number % 2 else {"kind": "invite", "player": self.pair[1].id}
            clock = {"move_seconds": CLOCK_SECONDS, "forfeit_after": None}
            terms = {"game": games[number % len(games)], "seats": [{"kind": "me"}, rival]}
            view = self.call(0, "/matches", terms | {"clock": clock, "rated": number % 2 == 0})
            self.matches.append(view["id"])
            if view["status"] == "waiting":
                self.call(1, f"/matches/{view['id']}/join", {"entropy": secrets.token_hex(32)})
            self._finish(f"/matches/{view['id']}", rng, DAWDLING[number])

    def end_tables(self):
        """Leaves one match to its `join_by`, and pauses, resumes, abandons and disputes another."""
        terms = {"game": registry.keys()[0], "seats": [{"kind": "me"}, {"kind": "open"}]}
        while not self.calm.is_set():
            # An outage can hold the request back until that time has passed.
            join_by = {"join_by": times.stamp(times.now() + 1000 * CLOCK_SECONDS)}
            lapsing = self.call(0, "/matches", terms | join_by, excused="join_by")
            agreed = self.call(0, "/matches", terms)["id"]
            self.matches += [agreed, lapsing["id"]] if lapsing else [agreed]
            self.call(1, f"/matches/{agreed}/join", {})
            for seat, kind in enumerate(["pause", "pause", "resume", "abandon", "abandon"]):
                self.call(seat % 2, f"/matches/{agreed}/proposals", {"kind": kind})
            self._dispute(agreed)
            while lapsing and lapsing.get("status") == "waiting":
                lapsing = self._next(0, f"/matches/{lapsing['id']}", lapsing)

    def watch_ledger(self):
        while not self.calm.wait(0.5):
            if (reply := self.send_once("GET", "/ledger/checkpoint")) is not None and reply.ok:
                self.notes.add(reply.content.decode())

    def _dispute(self, match_id):
        """However often a reply has to be sent, it is there once and with its words."""
        filed = self.call(0, f"/matches/{match_id}/disputes", {"seq": 1, "reason": "Why?"})
        if "id" in filed:
            found = self.call(1, f"/disputes/{filed['id']}/replies", {"reason": "We agreed."})
            if [each["reason"] for each in found.get("replies", ())] != ["We agreed."]:
                self.surprises.append(f"a reply gave {found}")

    def _finish(self, path, rng, dawdling):
        view, last_seq = self.call(0, path), None
        while view.get("status") == "playing":
            if self.calm.is_set() and not last_seq:
                last_seq = view["seq"] + EVENTS_IN_THE_CALM
            if last_seq and view["seq"] >= last_seq:
                self.call(0, f"{path}/resign", {}, excused="wrong-status")
                return
            seat = view["waiting_for"][0]["seat"]
            if view["seats"][seat]["kind"] == "bot":
                view = self._next(0, path, view)
                continue
            view = view if view["you"] == seat else self.call(seat, path)
            if "anytime" not in view:
                return
            if not self.calm.is_set() and rng.random() < dawdling:
                self._sit_out(seat, path, view)
            elif view["anytime"] and rng.random() < 0.1:
                self.call(seat, f"{path}/moves", {"move": rng.choice(view["anytime"])["move"]})
            elif decision := view["decision"]:
                move = rng.choice(decision["choices"])["move"]
                self.call(seat, f"{path}/moves", {"decision": decision["id"], "move": move})
            time.sleep(0 if self.calm.is_set() else 0.05)
            view = self.call(seat, path)

    def _sit_out(self, seat, path, view):
        """Waits until the seat's decision is over, however much time it is credited."""
        left = view["decision"]
        while view.get("decision") and view["decision"]["id"] == left["id"]:
            view = self._next(seat, path, view)

    def _next(self, seat, path, view):
        return self.call(seat, f"{path}?after={view['seq']}&wait=1")
