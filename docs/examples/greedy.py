"""A bot for `hustings arena election-night greedy:choose random`."""


def choose(view):
    """Claims the largest state that it can pay for, and otherwise takes the first choice."""
    moves = [choice["move"] for choice in view["decision"]["choices"]]
    votes = {race["state"]: race["votes"] for race in view["state"]["row"]}
    claims = [move for move in moves if move["type"] == "claim"]
    return max(claims, key=lambda move: votes[move["state"]], default=moves[0])
