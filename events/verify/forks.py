"""Compares a fork with the match that it names as its parent."""

from events.match import Match, fork
from events.problem import Problem
from events.verify.parsing import Export
from games.codec import encode


def starts_from(child: Export, parent: Export) -> bool:
    """Whether a fork has the rules and the history of its parent. Both logs must be sound."""
    terms = Match.replayed(child.between(1, 1)).terms
    before, at = Match.replayed(parent.between(1, len(parent.events))), terms.fork_at or 0
    try:
        fork.require_position(before, at)
        history = fork.history_of(before, iter(parent.between(1, at)))
    except Problem:
        return False
    same = ("game", "rules_version", "options")
    return (
        all(getattr(terms, name) == getattr(before.terms, name) for name in same)
        and len(terms.seats) == len(before.seats)
        and child.events[1]["data"]["history"] == encode(history).data
    )
