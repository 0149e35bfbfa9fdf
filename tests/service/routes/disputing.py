"""Files disputes, rules on them, and reads what that does to a player's record."""


def file(player, match, **more):
    return player.act(match, "disputes", **{"seq": 4, "reason": "Too lucky.", **more}).ok(201)


def rule(arbiter, dispute, verdict="upheld", **more):
    return arbiter.post(
        f"/v1/disputes/{dispute['id']}/ruling", verdict=verdict, reason="So.", **more
    )


def record(hustings, player):
    hustings.projector.catch_up()
    found = player.get(f"/v1/players/{player.id}").ok()["record"]["campaign-secrets"]
    return {outcome: count for outcome, count in found.items() if count and isinstance(count, int)}
