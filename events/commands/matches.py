"""Commands that create a match."""

from collections.abc import Sequence

from events.commands.context import CommandContext
from events.match import Match
from events.match.position import Step
from events.match.rematch import rematch_id, rematch_terms
from events.match.terms import Terms
from events.problem import Problem
from events.store.idempotency import IdempotencyClaim
from events.store.referee import Referee
from events.store.repository import Recorded

# Each view of the finished match looks past the cancelled ones, so their number is bounded.
MOST_REMATCHES = 20


def create_match(
    context: CommandContext,
    terms: Terms,
    claim: IdempotencyClaim | None = None,
    history: Sequence[Step] = (),
) -> Match:
    """Creates a match. Every try with one claim uses the same id, and so gives the same match.

    A fork needs its `history`. This is for a player's request. The server's own pairings call
    `Referee.create`, which knows nothing of quotas, blocks or who takes invitations.
    """
    referee = context.referee
    match_id = claim.match_id if claim else referee.store.new_match_id()
    resumed = bool(claim and claim.resumed)
    if not (resumed and referee.log.length(match_id)):
        context.require_invitable(match_id, terms)
        context.require_room(terms.created_by)
    return referee.create(match_id, terms, new_id=not resumed, history=history).head


def created_earlier(context: CommandContext, claim: IdempotencyClaim | None) -> Match | None:
    """Returns the match that an earlier try with this claim has created, if any has."""
    referee = context.referee
    if claim and claim.resumed and referee.log.length(claim.match_id):
        return referee.confirmed(referee.load(claim.match_id))
    return None


def ask_rematch(
    context: CommandContext, parent: Match, player: str, *, join: bool
) -> Recorded[Match]:
    """Creates a finished match's rematch, or returns the one that somebody has asked for."""
    terms, referee = rematch_terms(parent, player, join=join), context.referee
    on_offer, asked = _rematches(referee, parent.id)
    if on_offer:
        recorded = Recorded(referee.confirmed(on_offer), [], fresh=False)
    elif asked >= MOST_REMATCHES:
        detail = f"{asked} rematches of this match have been cancelled. Create a new match instead."
        raise Problem("wrong-status", detail)
    else:
        context.require_invitable(rematch_id(parent.id, asked), terms)
        context.require_room(player)
        recorded = referee.create(rematch_id(parent.id, asked), terms)
    context.require_access(recorded.head.id, player)
    return recorded


def current_rematch(referee: Referee, parent_id: str) -> str | None:
    """Returns the id of a match's rematch, unless there is none or the last was cancelled."""
    on_offer, _ = _rematches(referee, parent_id)
    return on_offer.id if on_offer else None


def _rematches(referee: Referee, parent_id: str) -> tuple[Match | None, int]:
    """Returns the latest rematch unless it was cancelled, and how many there have been."""
    asked = 0
    while referee.log.length(rematch_id(parent_id, asked)):
        latest, asked = referee.load(rematch_id(parent_id, asked)), asked + 1
        if latest.status != "cancelled":
            return latest, asked
    return None, asked
