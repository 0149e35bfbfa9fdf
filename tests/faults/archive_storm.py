"""A storm in which every match goes to a PostgreSQL archive at once, and is talked back out of it.

Matches are also forked and analysed in it.

python -m tests.faults.archive_storm [FAULTS [SEED]]
"""

import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from events.store.timers import overdue
from tests import postgresql
from tests.faults.storm import BRIEF, OUTAGE_SECONDS, Storm, main, weather
from tests.faults.students import study
from tests.running import wait_until


class ArchiveStorm(Storm):
    kinds = (
        *BRIEF,
        ("hold", "redis"),
        *((how, "database") for how in ("kill", "pause", "hold")),
        ("kill", "analysis"),
    )

    def __init__(self, database, service, seed):
        super().__init__(service, seed)
        self.database, self.said = database, []

    def kill(self, part):
        if part != "database":
            return super().kill(part)
        self.database.kill()
        return self.database.start()

    def pause(self, part):
        if part != "database":
            return super().pause(part)
        with self.database.frozen():
            return time.sleep(self.rng.uniform(0.1, 1.2))

    def hold(self, part):
        """Without its database the service is still up, so this is no outage."""
        if part != "database":
            return super().hold(part)
        with self.database.frozen():
            return time.sleep(OUTAGE_SECONDS)

    def meanwhile(self):
        with ThreadPoolExecutor() as pool:
            for each in [pool.submit(study, self.crowd), pool.submit(self._talk, self.crowd)]:
                each.result()

    def _talk(self, crowd):
        """Talks at tables that are over, which races the archiver for them."""
        rng = random.Random(crowd.seed)
        finished = f"/matches?status=finished&creator={crowd.pair[0].id}"
        while not crowd.calm.is_set():
            if over := crowd.call(0, finished)["items"]:
                match, text = rng.choice(over)["id"], f"Message {len(self.said)}"
                crowd.call(0, f"/matches/{match}/messages", {"text": text})
                self.said.append((match, text))
            time.sleep(0.3)

    def own_findings(self):
        wait_until(lambda: not self.store.redis.keys("log:*"), "every match to be archived")
        wait_until(lambda: not overdue(self.store, "archive", -60_000), "the timers to be cleared")
        found = [] if self.said else ["no message was sent"]
        for match in {match for match, _ in self.said}:
            talk = self.crowd.pair[0].items(f"/v1/matches/{match}/messages")
            if [each["text"] for each in talk] != [text for of, text in self.said if of == match]:
                found.append(f"{match} has lost or doubled a message")
        return found


def archive_weather(folder, faults, seed=0):
    with postgresql.running(durable=True) as database:
        env = {"HUSTINGS_ARCHIVE_URL": database.url, "HUSTINGS_ARCHIVE_AFTER": "0"}
        return weather(folder, faults, seed, env, partial(ArchiveStorm, database))


if __name__ == "__main__":
    main(archive_weather, sys.argv[1:], 100)
