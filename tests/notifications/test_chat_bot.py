"""The example chat bot serves 30 players, while it and the service are killed in mid-play."""

import random
import re
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from tests.manual import DOCS
from tests.notifications.receiver import LOOPBACK
from tests.redises import free_port
from tests.running import Running, wait_until
from tests.service.client import over_the_wire

pytestmark = pytest.mark.thorough

PLAYERS = 30
_MENU = re.compile(r"@(\d+) (.*) Say `pick (\d+) NUMBER`: (.*)")


class Chat:
    """The bot's process, and players who know nothing but what it tells them."""

    def __init__(self, folder, url):
        self.command = [sys.executable, DOCS / "examples" / "chat_bot.py", url, str(free_port())]
        self.folder, self.lines, self.unanswered, self.turns = folder, [], {}, set()
        self.start()

    def start(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, cwd=self.folder, text=True, **pipes)
        # Players repeat what the bot has not answered.
        for line in self.unanswered.values():
            self.type(line)
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def close(self):
        self.process.kill()
        self.reader.join()
        self.process.communicate()

    def type(self, line):
        try:
            print(line, file=self.process.stdin, flush=True)
        except BrokenPipeError:
            assert self.process.wait() < 0

    def read(self):
        for line in self.process.stdout:
            self.lines.append(line)
            if offered := _MENU.match(line):
                user, text, menu, choices = offered.groups()
                if "your turn" in text:
                    self.turns.add((int(user), menu))
                choice = random.Random(menu).choice(re.findall(r"(?:^| )\((\d+)\) ", choices))
                self.unanswered[menu] = f"{user}: pick {menu} {choice}"
                self.type(self.unanswered[menu])
            elif done := re.match(r"@\d+ Menu (\d+):", line):
                self.unanswered.pop(done[1], None)

    def heard(self, pattern):
        """Returns what follows the pattern in each line that has it, by user."""
        found = (re.match(rf"@(\d+) {pattern}(.*)", line) for line in self.lines)
        return {int(each[1]): each[2] for each in found if each}

    def until(self, condition):
        """Waits for as long as the chat goes on."""
        while not condition():
            before = len(self.lines)
            wait_until(lambda n=before: len(self.lines) > n or condition(), self.lines[-3:])


def test_every_player_hears_of_each_turn_and_finishes(tmp_path):
    with (
        Running(tmp_path, {"HUSTINGS_WEBHOOK_NETWORKS": LOOPBACK}) as service,
        closing(Chat(tmp_path, service.url)) as chat,
    ):
        players = [over_the_wire(service.url).sign_up() for _ in range(PLAYERS)]
        for user in range(PLAYERS):
            chat.type(f"{user}: link")
        chat.until(lambda: len(chat.heard("Open .* and enter ")) == PLAYERS)
        for user, code in chat.heard("Open .* and enter ").items():
            players[user].post("/v1/consent/device", user_code=code, allow=True).ok()
        chat.until(lambda: len(chat.heard("You are linked")) == PLAYERS)
        host = players[0].sign_up()
        matches = [host.create(*players[n : n + 2]) for n in range(0, PLAYERS, 2)]

        chat.until(lambda: len(chat.turns) > 200)
        chat.close()
        chat.start()
        chat.until(lambda: len(chat.turns) > 400)
        service.kill()
        chat.close()
        chat.start()
        service.start()
        chat.until(lambda: len(chat.heard("(?:You have|Your match .* is a draw)")) == PLAYERS)

        for number, match in enumerate(matches):
            moves = [each for each in host.export(match) if each.get("type") == "move.made"]
            assert {each["actor"]["by"] for each in moves} == {"player"}
            for seat in (0, 1):
                told = sum(user == 2 * number + seat for user, _ in chat.turns)
                assert told == sum(each["actor"]["seat"] == seat for each in moves) > 0
        assert "whsec_" not in service.log
