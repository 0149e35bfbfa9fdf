import json
from contextlib import ExitStack

import pytest

from tests.running import Command, wait_until
from tests.service.client import at

FUNCTIONS = """
import json, random, threading

calls = 0

def choose(view):
    assert threading.current_thread() is threading.main_thread()
    move = random.Random(view["seq"]).choice(view["decision"]["choices"])["move"]
    view.clear()
    return move

def recording(view):
    with open("views.jsonl", "a") as file:
        print(json.dumps(view), file=file)
    return choose(view)

def faulty(view):
    global calls
    calls += 1
    if calls == 1:
        return view["no such field"]
    bad = [None, {"type": {1}}, {"type": "fly"}, {"type": "bid", "card": "none", "amount": 1}]
    return bad[calls - 2] if calls - 2 < len(bad) else choose(view)

def offering(view):
    global calls, offer
    offers = [each["move"] for each in view["anytime"] if each["move"]["type"] == "offer"]
    if calls == 0 and not offers:
        return choose(view)
    calls += 1
    if calls == 1:
        offer = offers[0]
    return {1: offer, 2: offer, 3: {"type": "accept", "offer": 99}}.get(calls) or choose(view)
"""


class Bot(Command):
    """`hustings bot`, with one of the functions above."""

    def __init__(self, folder, url, function, *flags, env=None):
        super().__init__(folder, "bot", f"mine:{function}", "--server", url, *flags, env=env)

    def start(self):
        super().start()
        self.id = self.wait_for(r"Invite the player (\w+)\.")[1]
        self.seat = {"kind": "invite", "player": self.id}
        return self

    def receipt_file(self, match):
        return self.data / "bots" / self.id / "receipts" / f"{match['id']}.jsonl"

    def receipts(self, match):
        file = self.receipt_file(match)
        lines = file.read_text().split("\n")[:-1] if file.exists() else []
        return [json.loads(line) for line in lines]

    def wait_for_end(self, match):
        return self.wait_for(rf"{match['id']} \S+: (won|lost|no winner|cancelled)\n")[1]

    def lost_nothing(self, api, match):
        """Insists that no seat timed out, and that each event that it sent has one receipt."""
        last_request = self.data / "bots" / self.id / "requests" / f"{match['id']}.json"
        wait_until(lambda: not last_request.exists())
        log, keys = self.folder / f"{match['id']}.jsonl", self.folder / "keys.json"
        log.write_bytes(api.get(at(match, "export")).body)
        keys.write_bytes(api.get("/v1/keys").body)
        events = [json.loads(line) for line in log.read_text().splitlines()[1:-1]]
        assert "timeout" not in {event["actor"]["by"] for event in events}
        receipts = [each for each in self.receipts(match) if each["kind"] != "refusal"]
        actor = {"by": "player", "seat": receipts[0]["seat"]}
        assert [r["seq"] for r in receipts] == [e["seq"] for e in events if e["actor"] == actor]
        assert receipts[0]["entropy"]
        checked = self.run("verify", log, self.receipt_file(match), "--keys", keys, "--complete")
        assert checked.returncode == 0, checked.stdout + checked.stderr
        assert f"made up a move, proposal or resignation of seat {actor['seat']}:" in checked.stdout
        return events


@pytest.fixture
def functions(tmp_path):
    (tmp_path / "mine.py").write_text(FUNCTIONS)


@pytest.fixture
def start_bot(tmp_path, functions):
    with ExitStack() as stack:
        yield lambda *more, **env: stack.enter_context(Bot(tmp_path, *more, env=env))
