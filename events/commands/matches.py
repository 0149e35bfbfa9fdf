"""Commands that create a match."""

from events.commands.context import CommandContext
from events.match import Match
from events.match.rematch import rematch_id, rematch_terms
from events.match.terms import Terms
from events.store.idempotency import IdempotencyClaim
from events.store.repository import Recorded


def create_match(
    context: CommandContext, terms: Terms, claim: IdempotencyClaim | None = None
) -> Match:
    """Creates a match. Every try with one claim uses the same id, and so gives the same match."""
    referee = context.referee
    match_id = claim.match_id if claim else referee.store.new_match_id()
    if not (claim and claim.resumed and referee.log.length(match_id)):
        _require_capacity(context, terms.created_by)
    return referee.create(match_id, terms).head


def ask_rematch(
    context: CommandContext, parent: Match, player: str, *, join: bool
) -> Recorded[Match]:
    """Creates a finished match's rematch, or returns the one that somebody has asked for."""
    terms, match_id = rematch_terms(parent, player, join=join), rematch_id(parent.id)
    if not context.referee.log.length(match_id):
        _require_capacity(context, player)
    recorded = context.referee.create(match_id, terms)
    context.require_access(match_id, player)
    return recorded


def _require_capacity(context: CommandContext, player: str) -> None:
    context.require_memory()
    context.require_room(player)
