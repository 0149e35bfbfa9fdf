"""Disabling and deleting an account, and erasing words. Every step can safely be repeated."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from events.commands import erasure
from events.commands.removals import withdraw_player
from events.event import By
from events.match.removals import DISABLED, Cause
from events.match.state import UNREADABLE
from events.operations.migration import OUTDATED_LISTS
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from projections import involvement
from projections.projector import Projector
from projections.store import ProjectionStore
from service.accounts.players import Accounts
from workers.archiver import Archiver
from workers.clean_up_queue import LEASE_MS, CleanUpQueue, NotYet, Task

# An account's clean-up is done again after this long, for requests that were then under way.
SECOND_PASS_MS = 30_000
_MATCHES_AT_ONCE = 10


@dataclass(frozen=True, kw_only=True)
class CleanUps:
    queue: CleanUpQueue
    accounts: Accounts
    referee: Referee
    side_streams: SideStreams
    projections: ProjectionStore
    projector: Projector
    archiver: Archiver
    # What other features must do, given the player's id. These come when an account is disabled or
    # deleted, before the player is taken out of any match.
    on_leaving: Sequence[Callable[[str, Cause], object]] = ()
    # These come only when it is deleted, after the player has left every match.
    on_deletion: Sequence[Callable[[str], object]] = ()

    def delete(self, player: str, cause: Cause) -> str:
        """Ends an account's tokens and name now. Returns the recorded task for the rest."""
        # Workers wait until the name is gone, so that no last update of a match still has it.
        item = self._add_twice(("delete", player, cause.by), LEASE_MS)
        self.accounts.delete(player)
        self.queue.retries.schedule(item, 0)
        return item

    def withdraw(self, player: str) -> str:
        """Records the task that leaves nobody waiting for a disabled player."""
        return self._add_twice(("withdraw", player), 0)

    def erase_words(self, player: str) -> str:
        """Records the task that erases all that a player has written."""
        return self.queue.add(("erase", player, ""))

    def remove_message(self, match_id: str, number: int) -> None:
        """Erases a message from Redis now, and leaves the archive to a worker."""
        self.queue.add(("message", match_id, str(number)))
        erasure.erase_message(self.side_streams, match_id, number)

    def finish(self, item: str) -> None:
        """Does a recorded task in this process. Raises NotYet if it has to wait."""
        self.queue.finish(item, self._handle)

    def run_due(self) -> None:
        """The workers' job."""
        self.queue.run_due(self._handle)

    def _add_twice(self, task: Task, delay_ms: int) -> str:
        item = self.queue.add(task, delay_ms)
        self.queue.add(task, SECOND_PASS_MS)
        return item

    def _handle(self, task: Task) -> Task | None:
        match task:
            case "delete", player, by:
                self.accounts.delete(player)
                self._leave(player, Cause(cast(By, by), "deleted"))
                for step in self.on_deletion:
                    step(player)
                return "erase", player, ""
            case "withdraw", player:
                if self.accounts.account(player).status == "disabled":
                    self._leave(player, DISABLED)
            case "erase", player, after:
                return self._erase_some(player, after)
            case "message", match_id, number:
                erasure.erase_message(self.side_streams, match_id, int(number))
                self._archive_again([match_id])
            case _:
                raise ValueError("A task of an unknown kind.")
        return None

    def _leave(self, player: str, cause: Cause) -> None:
        for step in self.on_leaving:
            step(player, cause)
        unlisted = self._update_lists()
        for match_id in [*involvement.unfinished(self.projections, player), *unlisted]:
            withdraw_player(self.referee, match_id, player, cause)

    def _erase_some(self, player: str, after: str) -> Task | None:
        unlisted = self._update_lists()
        page = involvement.written_in(self.projections, player, after, _MATCHES_AT_ONCE)
        match_ids = page if after else [*page, *unlisted]
        for match_id in match_ids:
            erasure.erase_words(self.side_streams, self.referee.load(match_id), player)
        self._archive_again(match_ids)
        return ("erase", player, page[-1]) if len(page) == _MATCHES_AT_ONCE else None

    def _update_lists(self) -> list[str]:
        """Brings the lists up to date. Returns the readable matches that they may still lack."""
        store = self.referee.store
        if store.redis.exists(OUTDATED_LISTS):
            raise NotYet("The lists have to be rebuilt first, after the upgrade.")
        self.projector.catch_up()
        if store.breakers.failing_partitions():
            raise NotYet("A part of Redis cannot be used.")
        unlisted = []
        for match_id in self.projections.retries.items():
            with suppress(*UNREADABLE):
                unlisted.append(self.referee.load(match_id).id)
        return unlisted

    def _archive_again(self, match_ids: Sequence[str]) -> None:
        """Replaces any copy that the archive has of these matches from before an erasure."""
        if not (archive := self.referee.store.archive_if_any()):
            return
        erased = filter(self.side_streams.has_erasures, match_ids)
        # Also those that it lacks, as another worker may be about to store an earlier form.
        if over := {each for each in erased if self.referee.load(each).over}:
            for error in self.archiver.archive(over).failed.values():
                raise error
        archive.database.purge()
