"""Calls the author's function for every match, one call at a time."""

import itertools
import traceback
from concurrent.futures import Future
from queue import PriorityQueue
from typing import NoReturn

import orjson

from games.shapes import Json
from workers.bots.custom import CustomBot


class BadMove(Exception):
    """The function gave no move that can be played. `trace` is its traceback, if it raised."""

    def __init__(self, why: str, trace: str = "") -> None:
        super().__init__(why)
        self.trace = trace


class Chooser:
    """Runs the function in the main thread, as the arena does, so it need not be thread-safe."""

    def __init__(self, name: str, function: CustomBot) -> None:
        self.name, self._function = name, function
        self._order = itertools.count()
        self._queue: PriorityQueue[tuple[str, int, tuple[Json, Future[Json]] | Exception]]
        self._queue = PriorityQueue()

    def choose(self, view: Json) -> Json:
        """Returns the function's move, from any other thread. Raises BadMove."""
        move: Future[Json] = Future()
        self._queue.put((view["decision"]["deadline"], next(self._order), (view, move)))
        return move.result()

    def stop(self, error: Exception) -> None:
        """Makes `run` raise the error."""
        self._queue.put(("", next(self._order), error))

    def run(self) -> NoReturn:
        """Answers the decisions that wait, soonest deadline first."""
        while True:
            *_, task = self._queue.get()
            if isinstance(task, Exception):
                raise task
            view, move = task
            try:
                move.set_result(self._call(view))
            except BadMove as error:
                move.set_exception(error)

    def _call(self, view: Json) -> Json:
        try:
            # The function gets a copy, which it is free to change.
            move = self._function(orjson.loads(orjson.dumps(view)))
        except Exception as error:
            frames = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(traceback.format_exception(type(error), error, frames))
            raise BadMove(f"raised {error!r}.", trace) from None
        if not isinstance(move, dict):
            raise BadMove(f"must return a move as a dict, not {type(move).__name__}.")
        try:
            return dict(orjson.loads(orjson.dumps(move)))
        except TypeError as error:
            raise BadMove(f"returned a move that is not JSON. {error}.") from None
