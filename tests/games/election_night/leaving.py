"""What the tests of leaving need to know about Election Night."""

from games.election_night.moves import Pledge

# A seat that pledges is not a winner, and its sentence is "... pledges, and is Vice President".
VICTORY = ("{} is elected President", "{} is Vice President")


def winners(view):
    verdict = view.verdict
    if verdict is None:
        return []
    mate = None if verdict.reason == "pledge" else verdict.vice_president
    return [seat for seat in (verdict.president, mate) if seat is not None]


def is_unfair(state, seat, move):
    """With no partner to play for, any move would change the row for the next seat."""
    if seat in state.departed:
        return state.departed.issuperset(state.side(seat))
    return isinstance(move, Pledge) and move.to in state.departed
