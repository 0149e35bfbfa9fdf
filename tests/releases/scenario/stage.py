"""The players of the scenario, and what the later tests need to know of it."""

import json

from tests.running import wait_until
from tests.service.client import Client, next_to_move, over_the_wire

# The tests open the data after these deadlines have passed. The matches then survive only if the
# time for which the folder lay unused is credited as an outage.
CLOCK = {"move_seconds": 3600, "reaction_seconds": 3600}
KEPT = ("tokens", "matches", "tournaments", "seeks", "webhooks", "link_code", "receipts")


class Stage:
    """What is `KEPT` is by name, except `receipts`, which are those that the players were given."""

    def __init__(self, service):
        self.service, self.visitor = service, over_the_wire(service.url)
        self.tokens, self.matches, self.tournaments, self.seeks = {}, {}, {}, {}
        self.webhooks, self.receipts, self.link_code = {}, [], None
        self.ada, self.ben, self.cat, self.eve = map(self.sign_up, ("Ada", "Ben", "Cat", "Eve"))
        self.arbiter = self.add_arbiter("Arbiter")
        self.players = [self.ada, self.ben, self.cat, self.eve, self.arbiter]

    def command(self, *arguments):
        done = self.service.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def sign_up(self, name):
        player = self.visitor.sign_up(name)
        self.tokens[name] = player.token
        return player

    def add_arbiter(self, name):
        added = json.loads(self.command("player", "add", name, "--arbiter"))
        self.tokens[name] = added["token"]
        return Client(self.visitor.send, **added)

    def keep(self, name, match):
        self.matches[name] = match["id"]
        return match

    def match(self, name):
        return {"id": self.matches[name]}

    def start(self, name, *bots, **terms):
        """Starts a match of Ada, Ben and any bots, and keeps the receipts of a join and a move."""
        match = self.keep(name, self.ada.create("me", self.ben, *bots, clock=CLOCK, **terms))
        joined = self.ben.join(match, entropy="e7" * 32)
        mover, view = self.wait_for_a_person(match)
        moved = mover.move(view)
        self.receipts += [joined["receipt"], moved["receipt"]]
        return moved["view"]

    def wait_for_a_person(self, match):
        def no_bot_is_asked():
            view = self.ada.view(match)
            return all(asked["seat"] < 2 for asked in view["waiting_for"]) and view

        return next_to_move(wait_until(no_bot_is_asked), [self.ada, self.ben])

    def rule(self, match, **ruling):
        """Has Ben dispute a match, Ada reply, and the arbiter give any ruling."""
        receipts = [each for each in self.receipts if each["match"] == match["id"]]
        filed = self.ben.act(match, "disputes", seq=4, reason="Too lucky.", receipts=receipts)
        path = f"/v1/disputes/{filed.ok(201)['id']}"
        if ruling:
            self.ada.post(f"{path}/replies", reason="It was skill.").ok(201)
            self.arbiter.post(f"{path}/ruling", reason="The log shows it.", **ruling).ok(201)
