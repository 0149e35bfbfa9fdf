"""Commands that the operator gives, and those that follow when an account is closed."""

from events.commands.submitting import submit
from events.match import Match, removals
from events.match.pending_events import PendingEvents
from events.match.removals import Cause
from events.store.referee import Referee


def withdraw_player(referee: Referee, match_id: str, player: str, cause: Cause) -> None:
    """Takes a player out of a match, and cancels it if it waits and cannot do without them."""
    submit(referee, match_id, lambda pending: removals.withdraw(pending, player, cause))


def cancel_as_operator(referee: Referee, match_id: str) -> Match:
    """Cancels a match that is not over, and returns it."""

    def cancel(pending: PendingEvents) -> None:
        removals.cancel_as_operator(pending)

    return submit(referee, match_id, cancel).head
