"""The client author's guide, and its bots."""

import json
import subprocess
import sys

import pytest

from games import registry
from tests.exports import verified
from tests.lossy import lossy_http
from tests.manual import DOCS, follow, needs
from tests.running import PATIENCE, Running, wait_until
from tests.service.client import at, over_the_wire


@needs("curl", "jq", "openssl")
def test_the_guides_commands(service, tmp_path):
    said = follow("clients.md", service, tmp_path)
    assert said.startswith("Bid on a card in the pool, or pass.\nPass\nBid $")
    assert '"kind": "move"' in said
    assert "}\n200\n1\n1\nFirst Mover takes " in said
    assert "\nSigned move: event 4\n" in said
    assert said.endswith('["first"]\n')


@needs("node")
def test_the_node_bot_plays_from_a_stream(service):
    command = ["node", DOCS / "examples" / "bot.mjs", service.url, "cubicles"]
    told = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=True)
    assert told.stdout.startswith("A match of Cubicles")
    assert told.stdout.endswith((" the match.\n", "The match is a draw.\n"))


@pytest.mark.thorough
def test_the_python_bot_loses_no_move_to_a_bad_network(tmp_path):
    count = 50
    with Running(tmp_path) as service, lossy_http(service.port) as (url, lost):
        bot = over_the_wire(service.url).sign_up()
        command = [sys.executable, "-S", DOCS / "examples" / "bot.py", url, str(count)]
        done = subprocess.run(
            command, env={"HUSTINGS_TOKEN": bot.token}, capture_output=True, timeout=5 * PATIENCE
        )
        assert done.returncode == 0, done.stderr
        receipts = [json.loads(line) for line in done.stdout.splitlines()]
        wait_until(lambda: len(bot.matches(status="finished")) == count)
        matches, keys = bot.matches(), bot.get("/v1/keys").ok()["keys"]
        assert (len(matches), {m["game"] for m in matches}) == (count, set(registry.keys()))
        for match in matches:
            file = bot.get(at(match, "export")).body
            assert verified(file, receipts, keys).sound
            events = [json.loads(line) for line in file.splitlines()[1:-1]]
            assert {event["actor"]["by"] for event in events} == {"player", "bot", "server"}
            sent = [e["seq"] for e in events[1:] if e["actor"]["by"] == "player"]
            held = [r["seq"] for r in receipts if r["match"] == match["id"] and "code" not in r]
            assert held == sent
    assert min(lost["requests"], lost["replies"]) > lost["seen"] / 50
