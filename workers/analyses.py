"""The analyses of finished matches: those that have been asked for, and those that are kept.

A request is in the store until its analysis is, so no crash loses one. The analysis is a side
stream of its match, and so it is archived and backed up with it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from events.match import Match
from events.store.archive.errors import ArchiveError
from events.store.connections import STORE_ERRORS
from events.store.referee import Referee
from events.store.retry_queue import RetryQueue
from events.store.side_streams import SideStreams
from workers.bots.analysis_types import Position

# A worker that has not renewed its lease for this long is taken to be dead.
LEASE_MS = 6000
_RENEW_SECONDS = 1.5


class Analyses:
    def __init__(self, referee: Referee, side_streams: SideStreams) -> None:
        self._referee, self._side_streams = referee, side_streams
        self.requests = RetryQueue(referee.store, "analysis")

    def request(self, match_id: str, place: int = 0) -> None:
        """Asks for a match's analysis, unless that has been done. A lower `place` goes first."""
        self.requests.add(match_id, place)

    def is_requested(self, match_id: str) -> bool:
        return self.requests.retry_at(match_id) is not None

    def count_pending(self) -> int:
        return len(self.requests.items())

    def kept(self, match: Match) -> list[Position] | None:
        """Returns a finished match's analysis, or None if it has none yet."""
        notes = self._side_streams.read(match.id, "analysis")
        # A restore can bring back the analysis of an ending that the log has lost.
        return next((n["positions"] for n in notes if n["finished_at"] == match.finished_at), None)

    def run_next(self) -> None:
        """The job: analyses one match. If that keeps failing, the request is dropped."""
        for match_id in self.requests.due()[:1]:
            try:
                with self._leased(match_id):
                    self._analyse(match_id)
            except (ArchiveError, *STORE_ERRORS) as error:
                self.requests.failed(match_id, error)
                return
            except Exception as error:
                self.requests.failed(match_id, error)
                if not self.requests.is_set_aside(match_id):
                    return
            self.requests.succeeded(match_id)

    def _analyse(self, match_id: str) -> None:
        # The evaluator is slow to import, and web processes have no use for it.
        from workers.bots import analysis

        match = self._referee.confirmed(self._referee.load(match_id))
        if match.finished_seq and self.kept(match) is None:
            positions = analysis.analyse(self._referee.log.read(match_id, 1, match.finished_seq))
            note = {"finished_at": match.finished_at, "positions": positions}
            self._side_streams.add(match_id, "analysis", note, str(match.finished_at), most=1)

    @contextmanager
    def _leased(self, match_id: str) -> Iterator[None]:
        """Keeps other workers off a request while the block lasts, and this process lives."""
        ended = threading.Event()

        def renew() -> None:
            while not ended.wait(_RENEW_SECONDS):
                with suppress(*STORE_ERRORS):
                    self.requests.schedule(match_id, LEASE_MS)

        self.requests.schedule(match_id, LEASE_MS)
        (renewer := threading.Thread(target=renew, daemon=True)).start()
        try:
            yield
        finally:
            ended.set()
            renewer.join()
