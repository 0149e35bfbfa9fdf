"""Who may invite a player, and who may join their tables."""

from events.commands import seats
from events.commands.context import CommandContext
from events.match import Match
from events.match.terms import Terms
from events.problem import Problem
from events.store.referee import Referee
from games.protocol import Seat
from projections import inbox, lobby
from projections.store import ProjectionStore
from service.accounts.blocks import Blocks
from service.accounts.players import Accounts

# An invitation is remembered for this long apart from the lists, which lag.
_RECENT_SECONDS = 60
# For this long, one whose match does not exist may be on its way.
_CREATING_MS = 3000
_RETRY_SECONDS = 10


class Invitations:
    def __init__(
        self,
        accounts: Accounts,
        blocks: Blocks,
        referee: Referee,
        projections: ProjectionStore,
        most_open: int,
    ) -> None:
        """`most_open` is how many invitations one player may have open to another."""
        self._accounts, self._blocks, self._most_open = accounts, blocks, most_open
        self._referee, self._projections = referee, projections

    def require_invitable(self, match_id: str, terms: Terms) -> None:
        """Raises `forbidden` or `rate-limited` unless the creator may invite all whom it names."""
        sender = terms.created_by
        invited = {
            s: p.player for s, p in enumerate(terms.seats) if p.player and p.player != sender
        }
        for seat, player in invited.items():
            if not self.takes_invitation(player, sender, terms.rematch_of):
                # The same for every cause, so that it tells nobody of a block.
                detail = f"The player for seat {seat} is not taking invitations from you."
                raise Problem("forbidden", detail)
        for seat, player in invited.items():
            if not self._has_room(sender, player, match_id):
                detail = (
                    f"You have {self._most_open} invitations open to the player for seat {seat}. "
                    "Wait for an answer, or cancel one."
                )
                raise Problem("rate-limited", detail, retry_after=_RETRY_SECONDS)

    def require_welcome(self, match: Match, player: str, seat: Seat) -> None:
        """Raises `forbidden` if the host is gone, or somebody at the table has blocked the player.

        The host chose who gets an `invite` or `link` seat, so there only the host's blocks count.
        """
        host = match.terms.created_by
        if match.terms.arranged or player == host:
            return
        seated = [each.player for each in match.seats if each.player and each.player != player]
        asked = {host, *seated} if match.seats[seat].plan.kind == "open" else {host}
        gone = self._accounts.account(host).status in ("disabled", "deleted")
        if gone or any(self._blocks.has_blocked(each, player) for each in asked):
            raise Problem("forbidden", "This table is not open to you. Pick another.")

    def decline_all(self, context: CommandContext, player: str, sender: str) -> None:
        """Declines the invitations that a player has from one sender, but not the server's."""
        for match_id in self._perhaps_open(sender, player):
            if self._is_open(match_id, player) and not self._referee.load(match_id).terms.arranged:
                try:
                    seats.leave_match(context, match_id, player)
                except Problem as problem:
                    # Unless it has just been answered or cancelled.
                    if problem.code != "wrong-status":
                        raise

    def takes_invitation(self, player: str, sender: str, rematch_of: str | None = None) -> bool:
        """Whether the player's blocks and `invitations` let this sender invite them."""
        account = self._accounts.account(player)
        if account.status != "active" or self._blocks.has_blocked(player, sender):
            return False
        if account.invitations == "past-opponents":
            parent = rematch_of and self._referee.load(rematch_of)
            just_played = parent and parent.seat_of(sender) is not None
            return bool(just_played) or lobby.have_played(self._projections, player, sender)
        return account.invitations == "anyone"

    def _has_room(self, sender: str, player: str, match_id: str) -> bool:
        """Counts one more invitation, unless that is too many. Logs are read only near that."""
        store, key, most = self._referee.store, _recent_key(sender, player), self._most_open
        now, pipeline = store.clock.now(), store.redis.pipeline(transaction=False)
        pipeline.zremrangebyscore(key, "-inf", now - 1000 * _RECENT_SECONDS)
        pipeline.zadd(key, {match_id: now}).expire(key, _RECENT_SECONDS)
        recent = pipeline.zcard(key).execute()[-1]
        if recent + self._projections.count_reachable(inbox.invitations(sender, player)) <= most:
            return True
        others = self._perhaps_open(sender, player) - {match_id}
        newest = {
            each.decode() for each in store.redis.zrangebyscore(key, now - _CREATING_MS, "+inf")
        }
        coming = {each for each in others & newest if not self._referee.log.length(each)}
        closed = {each for each in others - coming if not self._is_open(each, player)}
        has_room = len(others - closed) < most
        if forgotten := closed if has_room else closed | {match_id}:
            store.redis.zrem(key, *forgotten)
        return has_room

    def _perhaps_open(self, sender: str, player: str) -> set[str]:
        recent = self._referee.store.redis.zrange(_recent_key(sender, player), 0, -1)
        listed = self._projections.filed(inbox.invitations(sender, player))
        return {*listed, *(each.decode() for each in recent)}

    def _is_open(self, match_id: str, player: str) -> bool:
        if not self._referee.log.live_length(match_id):
            return False
        match = self._referee.load(match_id)
        seat = match.invitation_of(player)
        return match.status == "waiting" and seat is not None and not match.seats[seat].vacated


def _recent_key(sender: str, player: str) -> str:
    return f"proj:invited:{{{sender}}}:{player}"
