"""What the tests of leaving in `tests/every_game` need to know about this game."""

VICTORY = ("{} wins the election",)


def winners(view):
    return [view.count.winner] if view.count else []


def is_unfair(state, seat, move):
    """Any card that a seat plays after leaving helps or harms somebody for no reason."""
    return seat in state.departed
