"""A player who forks matches and has them analysed, through a storm."""


def study(crowd):
    seats = [{"kind": "me"}, {"kind": "bot"}]
    terms = {"game": "election-night", "seats": seats, "clock": {"move_seconds": 3600}}
    while not crowd.calm.wait(0.5):
        parent = crowd.call(0, "/matches", terms | {"first_seat": 1})
        path = f"/matches/{parent['id']}"
        # Until the bot has moved, there is nothing to analyse.
        while not (stood := crowd.call(0, f"{path}?wait=1&until=turn"))["decision"]:
            pass
        crowd.call(0, f"{path}/resign", {})
        crowd.matches.append(parent["id"])

        analysis = crowd.call(0, f"{path}/analysis", {})
        while analysis.get("status") == "pending":
            analysis = crowd.call(0, f"{path}/analysis?wait=1")
        if not analysis.get("positions"):
            crowd.surprises.append(f"{path} has lost its analysis")

        fork = crowd.call(0, f"{path}/forks", {"at": stood["seq"], "seats": seats})
        if "id" in fork:
            crowd.call(0, f"/matches/{fork['id']}/resign", {})
            crowd.matches.append(fork["id"])
            start = crowd.call(0, f"/matches/{fork['id']}?at=4")
            if start.get("state") != crowd.call(0, f"{path}?at={stood['seq']}").get("state"):
                crowd.surprises.append(f"a fork of {path} starts from another position")
