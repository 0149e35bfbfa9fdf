"""The manual's SQL gives what the logs say."""

import gzip
import json
import re
from collections import Counter

import duckdb
import pytest

from tests.manual import DOCS
from tests.recorded.record import FOLDER


@pytest.fixture(scope="module")
def logs():
    return [gzip.decompress(path.read_bytes()) for path in sorted(FOLDER.glob("*.jsonl.gz"))]


def test_the_three_questions_are_answered(logs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "matches").mkdir()
    nominated, won, first_won, timeouts = Counter(), Counter(), Counter(), Counter()
    for number, log in enumerate(logs):
        events = [json.loads(line) for line in log.splitlines()[1:-1]]
        # The recordings of a variant's two versions share an id.
        log = log.replace(events[0]["match"].encode(), b"%026d" % number)
        (tmp_path / "matches" / f"{number}.jsonl").write_bytes(log)
        terms, winners = events[0]["data"], events[-1]["data"]["result"]["winners"]
        seated = {
            e["actor"]["seat"]: e["data"]["player"] for e in events if e["type"] == "seat.joined"
        }
        for event in events:
            if event["type"] == "match.started":
                first_won[terms["game"], len(seated)] += event["data"]["first_seat"] in winners
            if event["actor"]["by"] == "timeout":
                timeouts[seated[event["actor"]["seat"]]] += 1
            for effect in event["data"].get("effects", ()):
                if effect["type"] == "candidate.nominated" and len(seated) == 2:
                    nominated[effect["candidate"]] += 1
                    won[effect["candidate"]] += effect["seat"] in winners

    tables, *questions = re.findall(r"```sql\n(.*?)```", (DOCS / "searching.md").read_text(), re.S)
    database = duckdb.connect()
    database.execute(tables)
    candidates, first, clocks = (database.execute(each).fetchall() for each in questions)
    assert (
        set(candidates) == {(c, n, round(100 * won[c] / n)) for c, n in nominated.items()} != set()
    )
    assert {(game, seats): round(n * share / 100) for game, seats, n, share in first} == first_won
    assert +Counter({player: count for player, _, count in clocks}) == timeouts != Counter()
