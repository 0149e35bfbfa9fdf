"""Finds the matches that wait for the bot, and plays each in a thread of its own."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from games.shapes import Json
from service.bot.seat import Player, Seat
from service.cli.terminal import say
from service.mirror.server import is_safe_id

# A goal can be reached a moment before the seat of its last match has seen the end.
_ENDING_SECONDS = 2


class _Done(Exception):
    """Stops the main thread, once there is nothing left to do."""


class Runner:
    """Invitations wait their turn while the bot is in `most_matches` matches. Pairings do not."""

    def __init__(self, player: Player, most_matches: int) -> None:
        self._player, self._most_matches = player, most_matches
        self._lock = threading.Condition()
        self._playing: set[str] = set()
        self._invitations: list[str] = []
        self._goals_left = 0

    def run(self, goals: Sequence[Callable[[], None]] = ()) -> None:
        """Plays until each goal has returned and no match is left, or with no goal for ever.

        Raises whatever any of its threads raises.
        """
        self._goals_left = len(goals)
        with self._lock:
            for match in self._player.folder.unfinished():
                self._start(match)
        self._in_thread(self._follow_inbox)
        for goal in goals:
            self._in_thread(partial(self._pursue, goal))
        with suppress(_Done):
            self._player.chooser.run()

    def play(self, match: str) -> None:
        """Plays a match now, unless it is being played already, and returns when that is done."""
        with self._lock:
            self._start(match)
            self._lock.wait_for(lambda: match not in self._playing)

    def _pursue(self, goal: Callable[[], None]) -> None:
        goal()
        with self._lock:
            self._goals_left -= 1
            if self._goals_left:
                return
            self._most_matches = 0
            if not self._lock.wait_for(lambda: not self._playing, _ENDING_SECONDS):
                say(f"Finishing these matches first: {', '.join(sorted(self._playing))}")
            self._lock.wait_for(lambda: not self._playing)
        raise _Done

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
            elif name == "notification" and data["type"] == "pairing" and data.get("match"):
                self._take_up([{"kind": "pairing", "match": data["match"]}])

    def _take_up(self, items: list[Json]) -> None:
        """Starts playing each item's match, or queues it if it is an invitation.

        An invitation that lapses in the queue does no harm, as its seat reads the view first.
        """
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
            self._start(self._invitations.pop(0))

    def _start(self, match: str) -> None:
        def play() -> None:
            Seat(self._player, match).play()
            with self._lock:
                self._playing.remove(match)
                self._accept_invitations()
                self._lock.notify_all()

        if match not in self._playing:
            self._playing.add(match)
            self._in_thread(play)
