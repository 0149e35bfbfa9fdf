"""Every match in which a player has had any part, for when their account is closed."""

from events.match import Match
from projections.history import History
from projections.store import ProjectionStore


def entries(match: Match) -> list[str]:
    hosting = {match.terms.created_by, *filter(None, (plan.player for plan in match.terms.seats))}
    rulings = (dispute.ruled for dispute in match.disputes.values() if dispute.ruled)
    writers = {*match.joins_made, *(ruled["data"]["player"] for ruled in rulings)}
    writers |= {match.terms.created_by} if match.terms.tournament else set()
    needed = set() if match.over else hosting.union(match.joins_made)
    return [f"writer:{p}" for p in sorted(writers)] + [f"unfinished:{p}" for p in sorted(needed)]


def unfinished(projections: ProjectionStore, player: str) -> list[str]:
    """Returns the matches, not yet over, that the player created, joined or has a seat kept in."""
    return projections.filed(f"unfinished:{player}")


def written_in(projections: ProjectionStore, player: str, after: str, limit: int) -> list[str]:
    """Returns the next matches, by id, in which the player has had a seat, ruled or directed."""
    return History(projections).filed(f"writer:{player}", after, limit, rising=True)
