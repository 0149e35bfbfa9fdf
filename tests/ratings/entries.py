"""Makes the ledger entries of rated matches, without playing them."""

GAME = "election-night"
TEAMS = [[0, 2], [1, 3]]


def entry(index, players, ranks, *, teams=None, reason="count", **changed):
    """The entry of a match that has just ended. `players` and `ranks` are in seat order."""
    seats = range(len(players))
    standings = [{"seat": seat, "rank": ranks[seat], "score": 0} for seat in seats]
    winners = [seat for seat in seats if ranks[seat] == 1 and max(ranks) > 1]
    return {
        "index": index,
        "match": f"{index:026x}",
        "seq": 50,
        "finished_seq": 50,
        "hash": f"{index:064x}",
        "at": "2026-03-01T12:00:00.000Z",
        "game": GAME,
        "status": "finished",
        "seats": [
            {"seat": seat, "kind": "player", "status": "playing", "player": players[seat]}
            for seat in seats
        ],
        "teams": teams or [[seat] for seat in seats],
        "result": {"winners": winners, "standings": standings, "reason": reason},
        "rated": True,
        "practice": False,
        "person_moved": True,
        **changed,
    }


def amended(index, earlier, ranks, reason="ruling"):
    """A later entry of the same match."""
    players = [seat["player"] for seat in earlier["seats"]]
    kept = {name: earlier[name] for name in ("match", "teams")}
    return entry(index, players, ranks, reason=reason, seq=100 + index, **kept)


def season(rng, players, length, first=0):
    """Entries of tables of every kind. One in five amends or voids an earlier match."""
    made = []
    for index in range(first, first + length):
        if made and rng.random() < 0.2:
            earlier = rng.choice(made)
            ranks = [rng.randint(1, 3) for _ in earlier["seats"]]
            made.append(amended(index, earlier, ranks, rng.choice(["ruling", "void"])))
        else:
            table = rng.sample(players, rng.randint(2, 5))
            ranks = [rng.randint(1, 3) for _ in table]
            made.append(entry(index, table, ranks, teams=TEAMS if len(table) == 4 else None))
    return made
