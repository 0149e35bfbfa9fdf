"""What the generic tests of leaving need to know about Cubicles."""

VICTORY = ("{} has the last firm standing",)


def winners(view):
    return [] if view.winner is None else [view.winner]


def is_unfair(state, seat, move):
    """A seat that has left makes no move, and no move is aimed at it or at its cards."""
    aimed_at = {getattr(move, name, None) for name in ("rival", "to")}
    held = {key for gone in state.departed for key in state.holdings[gone]}
    return bool(state.departed & {seat, *aimed_at}) or getattr(move, "target", None) in held
