"""Runs a tournament through the API in this process, doing the workers' part by hand."""

import json

from click.testing import CliRunner

from events.store import timers
from service.cli import main
from tests.service.client import Client
from tests.timers import run_timers

TERMS = {"name": "Spring league", "game": "campaign-secrets", "format": "swiss", "join_seconds": 20}


def work(hustings):
    """Runs the subscribers and the tournaments' jobs, until nothing is due."""
    store = hustings.store
    while True:
        for subscriber in hustings.subscribers:
            subscriber.catch_up()
            assert not subscriber.retries.items()
        if not (due := timers.lease(store, store.partitions, "tournaments", 100).leases):
            return
        for tournament_id in due:
            hustings.tournament_commands.do_what_is_due(tournament_id)


def verify(*paths):
    """Returns the exit status of `hustings verify`, and all that it prints."""
    result = CliRunner().invoke(main, ["verify", *map(str, paths)], catch_exceptions=False)
    return result.exit_code, result.output


class Organised:
    def __init__(self, hustings, api, entrants, start=True, **terms):
        self.hustings, self.api, self.director = hustings, api, api.sign_up()
        self.id = self.director.post("/v1/tournaments", **TERMS | terms).ok(201)["id"]
        self.path = f"/v1/tournaments/{self.id}"
        self.players = [api.sign_up() for _ in range(entrants)]
        for player in self.players:
            self.act(player, "join").ok(201)
        if start:
            self.direct("start")

    def act(self, player, action, /, **body):
        return player.post(f"{self.path}/{action}", **body)

    def direct(self, action, **body):
        return self.act(self.director, action, **body).ok(201)

    def view(self):
        work(self.hustings)
        return self.api.get(self.path).ok()

    def points(self):
        """In the order of `players`."""
        points = {line["player"]["id"]: line["points"] for line in self.view()["standings"]}
        return [points[player.id] for player in self.players]

    def outcomes(self):
        return [(each["outcome"], each["points"]) for each in self.view()["pairings"]]

    def tables(self):
        """The matches with no outcome, each with its two players."""
        by_id = {player.id: player for player in self.players}
        return [
            ({"id": each["match"]}, *(by_id[player["id"]] for player in each["players"]))
            for each in self.view()["pairings"]
            if each["outcome"] is None
        ]

    def seat(self, table):
        match, *players = table
        for player in players:
            player.join(match)
        return table

    def play_round(self):
        """Whoever entered later resigns."""
        for match, *players in map(self.seat, self.tables()):
            max(players, key=self.players.index).act(match, "resign").ok(201)

    def play_out(self):
        while self.view()["status"] == "playing":
            self.play_round()
        return self.view()

    def wait(self, seconds):
        run_timers(self.hustings.referee, self.hustings.store.clock.now() + 1000 * seconds)

    def rule(self, match, player, **remedy):
        arbiter = Client(self.api.send, **self.hustings.accounts.register(match["id"], True))
        filed = player.act(match, "disputes", seq=1, reason="That was wrong.").ok(201)
        ruling = {"verdict": "upheld", "reason": "It was.", **remedy}
        arbiter.post(f"/v1/disputes/{filed['id']}/ruling", **ruling).ok(201)

    def news(self, player):
        work(self.hustings)
        return player.items("/v1/me/notifications")

    def log(self):
        lines = self.api.get(f"{self.path}/export").body.splitlines()
        return [json.loads(line) for line in lines[1:-1]]

    def save(self, folder):
        """Saves its export and those of its matches that are over. Returns the folder."""
        folder.mkdir(exist_ok=True)
        for each in self.view()["pairings"]:
            if each["match"] and each["outcome"]:
                log = self.api.get(f"/v1/matches/{each['match']}/export").body
                (folder / f"{each['match']}.jsonl").write_bytes(log)
        (folder / "tournament.jsonl").write_bytes(self.api.get(f"{self.path}/export").body)
        return folder
