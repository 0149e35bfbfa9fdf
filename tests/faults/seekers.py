"""Players who seek each other through a storm, and what must be true of their seeks after it."""

import random
from itertools import pairwise

from events.times import millis
from games import registry
from tests.faults.invariants import SLACK_MS
from tests.service.client import over_the_wire

# So short that some matches lapse, and whoever had joined is put back in the queue.
SETTINGS = {"HUSTINGS_SEEK_JOIN_SECONDS": "3"}
TERMS = {"game": registry.keys()[0], "clock": {"move_seconds": 3600}}


class Seeker:
    """Has one seek at a time. It withdraws some, and stays away from some of its matches."""

    def __init__(self, crowd):
        self.crowd, self.player = crowd, over_the_wire(crowd.url).sign_up()
        self.seat = crowd.add(self.player)
        self.rng = random.Random(f"{crowd.seed} seeker {self.seat}")
        self.seeks = self.matched = self.requeued = self.lapses_undone = 0

    def run(self):
        while not self.crowd.calm.wait(0.5):
            path = f"/seeks/{self._call('/seeks', TERMS).get('id')}"
            self.seeks += 1
            last, lapsed = None, False
            # A view can show a lapse that a failover then loses, as it was never confirmed.
            while (match := self._await_match(path)) and (match != last or lapsed):
                self.matched += match != last
                self.requeued += last not in (None, match)
                self.lapses_undone += match == last
                last, lapsed = match, self._attend(f"/matches/{match}", join=match != last)

    def matches(self):
        """Every match that has had a seat for it, oldest first."""
        lists = (
            self.player.matches(**{by: self.player.id}) for by in ("player", "invited", "creator")
        )
        found = {match["id"]: match for listed in lists for match in listed}
        return sorted(found.values(), key=lambda match: match["created_at"])

    def findings(self):
        found = [
            f"a seek was matched twice, in {earlier['id']} and {later['id']}"
            for earlier, later in pairwise(self.matches())
            if not earlier["finished_at"]
            or millis(earlier["finished_at"]) > millis(later["created_at"]) + SLACK_MS
        ]
        if self.player.items("/v1/seeks", player=self.player.id):
            found.append("a seek is open that was withdrawn, or that its player was never told of")
        return found

    def _call(self, *request, **more):
        return self.crowd.call(self.seat, *request, **more)

    def _await_match(self, path):
        while (seek := self._call(f"{path}?wait=1")).get("status") == "open":
            if self.crowd.calm.is_set() or self.rng.random() < 0.2:
                self._call(path, method="DELETE", excused="wrong-status")
        return seek.get("match")

    def _attend(self, path, join):
        """Waits until the match is over. Returns whether it lapsed before it had started."""
        if join and self.rng.random() < 0.8:
            self._call(f"{path}/join", {}, excused="wrong-status")
        while (view := self._call(path)).get("status") in ("waiting", "playing"):
            if view["status"] == "playing":
                self._call(f"{path}/resign", {}, excused="wrong-status")
            else:
                self._call(f"{path}?after={view['seq']}&wait=1")
        return view.get("status") == "cancelled" and not view["started_at"]
