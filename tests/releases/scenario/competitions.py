"""Ratings, seeks and tournaments."""

from tests.releases.scenario.stage import CLOCK
from tests.running import wait_until

ESTABLISHED = 10  # rated matches, for a place on the leaderboard
SEEK = {"game": "campaign-secrets", "clock": CLOCK, "rated": True}


def earn_ratings(stage):
    for _ in range(ESTABLISHED):
        _move_and_resign(stage.cat.start(stage.eve, rated=True), stage.cat, stage.eve)


def _move_and_resign(match, winner, loser):
    """A match is rated only once a person has moved."""
    [(mover, view)] = [
        (each, view) for each in (winner, loser) if (view := each.view(match))["decision"]
    ]
    mover.move(view)
    loser.act(match, "resign").ok(201)


def seek(stage):
    """Leaves seeks that are played, matched, withdrawn and open. Ada's are kept."""
    ada, ben = stage.ada, stage.ben

    def keep(name):
        stage.seeks[name] = ada.post("/v1/seeks", **SEEK).ok(201)["id"]
        return f"/v1/seeks/{stage.seeks[name]}"

    def matched(name):
        path = keep(name)
        ben.post("/v1/seeks", **SEEK).ok(201)
        match_id = wait_until(lambda: ada.get(path, wait=5).ok()["match"], "a match")
        return stage.keep(f"seek {name}", {"id": match_id})

    played = matched("played")
    for player in (ada, ben):
        player.join(played)
    _move_and_resign(played, ada, ben)
    ada.join(matched("matched"))
    assert ada.request("DELETE", keep("withdrawn")).status == 204
    keep("open")


class _Tournament:
    """Eve directs it."""

    def __init__(self, stage, name, *entrants, **terms):
        terms = {"game": "campaign-secrets", "format": "swiss", "clock": CLOCK} | terms
        self.director, self.entrants = stage.eve, {each.id: each for each in entrants}
        created = self.director.post("/v1/tournaments", name=f"The {name} cup", **terms).ok(201)
        stage.tournaments[name] = created["id"]
        self.path = f"/v1/tournaments/{created['id']}"
        for entrant in entrants:
            entrant.post(f"{self.path}/join").ok(201)

    def direct(self, action, **body):
        self.director.post(f"{self.path}/{action}", **body).ok(201)

    def view(self):
        return self.director.get(self.path).ok()

    def seat(self, round_):
        """Returns a round's one match, once its two players have joined, and those players."""

        def pairings():
            return [p for p in self.view()["pairings"] if p["round"] == round_ and p["match"]]

        [pairing] = wait_until(pairings, f"round {round_}")
        match = {"id": pairing["match"]}
        wait_until(lambda: self.director.get(f"/v1/matches/{match['id']}").status == 200)
        players = [self.entrants[each["id"]] for each in pairing["players"]]
        for player in players:
            player.join(match)
        return match, players


def finish_tournament(stage):
    """Plays a rated round robin with byes, whose standings a ruling then corrects."""
    ada, ben = stage.ada, stage.ben
    cup = _Tournament(stage, "finished", ada, ben, stage.cat, format="round-robin", rated=True)
    cup.direct("start")
    cup.direct("pause")
    cup.direct("resume")
    for round_ in (1, 2, 3):
        match, players = cup.seat(round_)
        wait_until(lambda match=match: ada.view(match)["waiting_for"])
        _move_and_resign(match, *players)
        if stage.cat not in players:
            disputed = stage.keep("tournament", match)
    wait_until(lambda: cup.view()["status"] == "finished")
    stage.eve.act(disputed, "messages", text="Well played.").ok(201)
    stage.rule(disputed, verdict="upheld", remedy="void")
    wait_until(lambda: "void" in [each["outcome"] for each in cup.view()["pairings"]])


def leave_tournaments_open(stage):
    ada, ben, cat = stage.ada, stage.ben, stage.cat
    _Tournament(stage, "waiting", ada, invited=[ada.id, ben.id])
    _Tournament(stage, "cancelled", ada).direct("cancel")
    for name in ("playing", "paused"):
        cup = _Tournament(stage, name, ada, ben, cat)
        cup.direct("remove", player=cat.id)
        cup.direct("start")
        match = stage.keep(f"tournament {name}", cup.seat(1)[0])
    cup.direct("pause")
    wait_until(lambda: ada.view(match)["paused"])
