"""Random numbers for bots, which are independent of the match's."""

import random

from games.chance import Chance


class BotChance(Chance):
    """A bot's random numbers: fast and repeatable."""

    def __init__(self, seed: bytes | str | int) -> None:
        self._random = random.Random(seed)

    def below(self, bound: int) -> int:
        return self._random.randrange(bound)


class PairedDice(Chance):
    """Each kind of die has its own stream, so a move that uses one leaves the others in step."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._streams: dict[str, random.Random] = {}

    def below(self, bound: int) -> int:
        return self.roll(bound) - 1

    def roll(self, sides: int, what: str = "") -> int:
        if what not in self._streams:
            self._streams[what] = random.Random(f"{self._seed} {what}")
        return int(self._streams[what].random() * sides) + 1
