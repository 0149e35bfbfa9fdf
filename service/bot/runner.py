"""Finds the matches that wait for the bot, and plays each in a thread of its own."""

import threading
from collections.abc import Callable
from typing import NoReturn

from games.shapes import Json
from service.bot.seat import Player, Seat
from service.mirror.server import is_safe_id


class Runner:
    """Invitations wait their turn while the bot is in `most_matches` matches."""

    def __init__(self, player: Player, most_matches: int) -> None:
        self._player, self._most_matches = player, most_matches
        self._lock = threading.Lock()
        self._playing: set[str] = set()
        self._invitations: list[str] = []

    def run(self) -> NoReturn:
        """Plays until it is interrupted. Raises whatever any of its threads raises."""
        with self._lock:
            for match in self._player.folder.unfinished():
                self._start(match)
        self._in_thread(self._follow_inbox)
        self._player.chooser.run()

    def _in_thread(self, task: Callable[[], None]) -> None:
        def reporting() -> None:
            try:
                task()
            except Exception as error:
                self._player.chooser.stop(error)

        threading.Thread(target=reporting, daemon=True).start()

    def _follow_inbox(self) -> None:
        for name, data in self._player.api.follow("/me/stream"):
            if name in ("inbox", "match"):
                self._take_up(data["items"])

    def _take_up(self, items: list[Json]) -> None:
        """An invitation that has lapsed by its turn does no harm: its seat reads the view first."""
        with self._lock:
            for item in items:
                if (match := item["match"]) in self._playing or not is_safe_id(match):
                    continue
                if item["kind"] != "invitation":
                    self._start(match)
                elif match not in self._invitations:
                    self._invitations.append(match)
            self._accept_invitations()

    def _accept_invitations(self) -> None:
        while self._invitations and len(self._playing) < self._most_matches:
            if (match := self._invitations.pop(0)) not in self._playing:
                self._start(match)

    def _start(self, match: str) -> None:
        def play() -> None:
            Seat(self._player, match).play()
            with self._lock:
                self._playing.remove(match)
                self._accept_invitations()

        self._playing.add(match)
        self._in_thread(play)
