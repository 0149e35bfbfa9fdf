"""Fills a running service with one of everything that it stores, by HTTP and the command line."""

import json

from games import registry
from tests.running import wait_until
from tests.service.client import Client, answer, at, next_to_move, over_the_wire, play

# Short, so that the deadlines have passed in every later test, whatever its date. The matches then
# survive only if the time for which the folder lay unused is credited as an outage.
CLOCK = {"move_seconds": 300, "reaction_seconds": 300}


class Scenario:
    """`tokens` and `matches` are by name. `receipts` are those that the players were given."""

    def __init__(self, service):
        self.service, self.visitor = service, over_the_wire(service.url)
        self.tokens, self.matches, self.receipts = {}, {}, []
        self.ada, self.ben, self.cat = map(self.visitor.sign_up, ("Ada", "Ben", "Cat"))
        self.arbiter = self._from_command("add", "Arbiter", "--arbiter")
        self.players = [self.ada, self.ben, self.cat, self.arbiter]

    def run(self):
        self._make_tokens()
        for game in registry.newest():
            self._play_every_status(game)
        self._command("keys", "rotate")
        self._play_private_match()
        self._run_out_of_time()
        self._dispute()
        waiting = self._keep("link", self.ada.create("me", "link", visibility="unlisted"))
        self.link_code = waiting["seats"][1]["code"]
        return self

    def _command(self, *arguments):
        done = self.service.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def _from_command(self, *arguments):
        return Client(self.visitor.send, **json.loads(self._command("player", *arguments)))

    def _keep(self, name, match):
        self.matches[name] = match["id"]
        return match

    def _make_tokens(self):
        self.tokens |= {player.name: player.token for player in self.players}
        for name, scope in (("play", "play"), ("read", "read"), ("revoked", "play")):
            made = self.ada.post("/v1/me/tokens", name=f"{name} ☎", scope=scope).ok(201)
            self.tokens[name] = made["token"]
        assert self.ada.request("DELETE", f"/v1/me/tokens/{made['id']}").status == 204
        self.tokens["disabled"] = self.visitor.sign_up("Dan").token
        self._command("player", "disable", "Dan")

    def _start(self, name, *bots, **terms):
        """Starts a match of Ada, Ben and any bots, and keeps the receipts of a join and a move."""
        match = self._keep(name, self.ada.create("me", self.ben, *bots, clock=CLOCK, **terms))
        joined = self.ben.join(match, entropy="e7" * 32)
        mover, view = self._wait_for_a_person(match)
        moved = mover.move(view)
        self.receipts += [joined["receipt"], moved["receipt"]]
        return moved["view"]

    def _wait_for_a_person(self, match):
        def no_bot_is_asked():
            view = self.ada.view(match)
            return all(asked["seat"] < 2 for asked in view["waiting_for"]) and view

        return next_to_move(wait_until(no_bot_is_asked), [self.ada, self.ben])

    def _play_every_status(self, game):
        ada, ben = self.ada, self.ben
        self._keep(f"{game.key} waiting", ada.create("me", ben, game=game, tags=["kept"]))
        cancelled = self._keep(f"{game.key} cancelled", ada.create("me", "open", "open", game=game))
        ben.join(cancelled)
        ben.act(cancelled, "leave").ok(201)
        ada.act(cancelled, "cancel").ok(201)
        finished = play(self._start(f"{game.key} finished", game=game), ada, ben)
        self.receipts.append(ada.get(at(finished, "head")).ok())
        playing = self._start(f"{game.key} playing", "bot", game=game)
        playing = play(playing, ada, ben, None, until=lambda view: view["seq"] > 15)
        assert playing["status"] == "playing"
        self._wait_for_a_person(playing)
        for match in (finished, playing):
            ada.act(match, "messages", text="Good luck ♠ <b>&</b>").ok(201)
            ben.act(match, "messages", text="And to you.").ok(201)

    def _play_private_match(self):
        match = self._start("private", visibility="private")
        mover, view = self._wait_for_a_person(match)
        illegal = answer(view, {"type": "discard", "card": "no-such-card"})
        refused = mover.act(match, "moves", **illegal).problem(422, "illegal-move")
        self.receipts.append(refused["receipt"])
        self.ben.act(match, "resign").ok(201)
        self._keep("rematch", self.ada.act(match, "rematch").ok(201))

    def _run_out_of_time(self):
        clock = {"move_seconds": 1, "reaction_seconds": 1, "forfeit_after": 1}
        match = self._keep("timeout", self.cat.create("me", "bot", clock=clock))
        wait_until(lambda: self.cat.view(match)["status"] == "finished")

    def _dispute(self):
        rulings = {
            "campaign-secrets playing": None,
            "campaign-secrets finished": None,
            "election-night finished": {"verdict": "rejected"},
            "cubicles finished": {"verdict": "upheld", "remedy": "set_result", "winners": [1]},
        }
        for name, ruling in rulings.items():
            match = {"id": self.matches[name]}
            receipts = [each for each in self.receipts if each["match"] == match["id"]]
            filed = self.ben.act(match, "disputes", seq=4, reason="Too lucky.", receipts=receipts)
            path = f"/v1/disputes/{filed.ok(201)['id']}/ruling"
            self.arbiter.get(at(match, "audit/4"), as_="referee").ok()
            if ruling:
                self.arbiter.post(path, reason="The log shows it.", **ruling).ok(201)

    def readings(self):
        """Yields the token's name and the path of each request whose reply is to be kept."""
        for name in self.tokens:
            yield name, "/v1/me"
        for player in self.players:
            yield None, f"/v1/players/{player.id}"
            for path in ("/v1/me/tokens", "/v1/me/inbox", f"/v1/matches?player={player.id}"):
                yield player.name, path
        for path in ("keys", "games", "matches", "matches?tag=kept", "players?name=Ada"):
            yield None, f"/v1/{path}"
        for status in ("waiting", "playing", "finished", "cancelled"):
            yield None, f"/v1/matches?status={status}"
        for game in registry.newest():
            yield None, f"/v1/games/{game.key}?rules_version={game.version}"
        yield from (("Arbiter", "/v1/disputes"), ("Ben", "/v1/disputes"))
        for match_id in self.matches.values():
            yield from self._match_readings(self.ada.view({"id": match_id}))

    def _match_readings(self, view):
        for name in (None, "Ada", "Ben", "read"):
            yield name, at(view)
        for part in ("messages", "disputes", "looks", f"events?limit={min(view['seq'], 500)}"):
            yield "Ada", at(view, part)
        yield "Ada", f"{at(view)}?at={view['seq']}"
        if view["status"] == "finished":
            for part in ("export", "scores", "audit/4", f"audit/{view['seq']}"):
                yield "Ada", at(view, part)
