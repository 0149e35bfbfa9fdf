"""Sixteen `hustings bot` programs play a Swiss to its end, through every kind of fault."""

import json
import time
from collections import Counter
from contextlib import ExitStack

import pytest

from tests.faults.crowd import Crowd
from tests.faults.storm import Storm
from tests.running import Command, Running, wait_for_health, wait_until
from tests.service.bot.conftest import FUNCTIONS
from tests.service.client import Client

ENTRANTS, ROUNDS = 16, 5
TERMS = {"name": "Storm cup", "game": "campaign-secrets", "format": "swiss", "rounds": ROUNDS}
TERMS |= {"join_seconds": 20, "clock": {"move_seconds": 60}, "rated": True}
# It only bounds a test that is failing.
ROUND_SECONDS = 300


class Cup:
    """The director is the crowd's first player, and the arbiter its second."""

    def __init__(self, service):
        self.service, self.crowd = service, Crowd(service.url, seed=0)
        self.api = self.crowd.players[0]
        assert service.run("player", "set", self.crowd.players[1].name, "--arbiter").returncode == 0
        self.id = self.call(0, "/tournaments", TERMS)["id"]
        self.path = f"/tournaments/{self.id}"
        # The bots' accounts, which are the crowd's last players.
        self.players = [self.api.sign_up() for _ in range(ENTRANTS)]
        self.crowd.players += self.players
        self.seen = []

    def call(self, who, path, body=None):
        number = self.crowd.players.index(who) if isinstance(who, Client) else who
        return self.crowd.call(number, path, body)

    def bot(self, player):
        flags = "--server", self.service.url, "--tournament", self.id
        env = {"HUSTINGS_TOKEN": player.token}
        return Command(self.service.folder / "bots", "bot", "mine:choose", *flags, env=env)

    def until(self, holds):
        """Returns the tournament once that holds of it. No pairing ever seen may change."""
        deadline = time.monotonic() + ROUND_SECONDS
        while True:
            view = self.call(0, self.path)
            paired = [(each["round"], each["players"], each["match"]) for each in view["pairings"]]
            assert paired[: len(self.seen)] == self.seen
            self.seen = paired
            if holds(view):
                return view
            assert time.monotonic() < deadline, view
            time.sleep(0.2)

    def overturn(self, pairing):
        """Has an arbiter give a match to its loser."""
        seat = pairing["points"].index(0)
        [loser] = [each for each in self.players if each.id == pairing["players"][seat]["id"]]
        filing = {"seq": 1, "reason": "My opponent had help."}
        filed = self.call(loser, f"/matches/{pairing['match']}/disputes", filing)
        ruling = {"verdict": "upheld", "remedy": "set_result", "winners": [seat], "reason": "So."}
        self.call(1, f"/disputes/{filed['id']}/ruling", ruling)


def play_through_faults(cup, storm, absent_bot):
    """Returns the tournament at its end, and the pairing that was ruled on as it was before."""
    faults = storm.rng.sample(storm.kinds, len(storm.kinds))
    cup.call(0, f"{cup.path}/start", {})
    for number in range(1, ROUNDS + 1):
        view = cup.until(lambda view, number=number: view["round"] >= number)
        if number == 2:
            absent_bot.start()
            cup.call(cup.players[1], f"{cup.path}/withdraw", {})
            won = next(each for each in view["pairings"] if each["outcome"] == "win")
            cup.overturn(won)
        for how, part in faults[number - 1 :: ROUNDS]:
            storm.strike(how, part)
    return cup.until(lambda view: view["status"] != "playing"), won


@pytest.mark.thorough
def test_sixteen_bots_play_a_swiss_through_faults_and_its_table_verifies(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots" / "mine.py").write_text(FUNCTIONS)
    env = {"HUSTINGS_RATE_LIMITS": "off", "HUSTINGS_ARCHIVE_AFTER": "5"}
    with Running(tmp_path, env) as service, ExitStack() as stack:
        cup = Cup(service)
        bots = [stack.enter_context(cup.bot(player)) for player in cup.players]
        cup.until(lambda view: len(view["entrants"]) == ENTRANTS)
        bots[0].kill()
        view, won = play_through_faults(cup, Storm(service, seed=0), bots[0])
        assert (view["status"], view["round"], cup.crowd.surprises) == ("finished", ROUNDS, [])
        for bot in bots:
            wait_until(lambda bot=bot: bot.process.poll() is not None, "a bot to see the end")
            assert (bot.process.returncode, "finished, rank" in bot.output) == (0, True), bot.log

        pairings = view["pairings"]
        matches = sorted(each["match"] for each in pairings if each["match"])
        wait_for_health(cup.api)
        wait_until(lambda: sorted(m["id"] for m in cup.api.matches(tournament=cup.id)) == matches)
        for player in cup.players:
            told = player.items("/v1/me/notifications")
            own = [each["match"] for each in pairings if player.id in str(each["players"])]
            assert Counter(n["match"] for n in told if n["type"] == "pairing") == Counter(own)
        (keys := tmp_path / "keys.json").write_bytes(cup.api.get("/v1/keys").body)
        fetched = service.run("export", "cup", "--server", service.url, "--tournament", cup.id)
        assert fetched.returncode == 0, fetched.stderr

    tables = [frozenset(player["id"] for player in each["players"]) for each in pairings]
    assert len(set(tables)) == len(tables) == ROUNDS * ENTRANTS // 2
    rounds_played = Counter(player for table in tables for player in table)
    assert rounds_played.pop(cup.players[1].id) < ROUNDS
    assert set(rounds_played.values()) == {ROUNDS}
    missed = next(each for each in pairings if cup.players[0].id in str(each["players"]))
    assert missed["outcome"] == "walkover"
    assert missed["winner"]["id"] != cup.players[0].id
    [ruled] = [each for each in pairings if each["match"] == won["match"]]
    assert ruled["points"] == won["points"][::-1]

    receipts = (tmp_path / "bots").glob("data/bots/*/receipts/*.jsonl")
    checked = service.run("verify", "cup", *receipts, "--keys", keys, "--complete", "--json")
    assert checked.returncode == 0, checked.stdout + checked.stderr
    reports = map(json.loads, checked.stdout.splitlines())
    assert [each["standings"] for each in reports if "standings" in each] == [view["standings"]]
