"""Goes on with whatever a release's data left open."""

from events.times import millis
from tests.releases.scenario.accounts import PASSWORD
from tests.releases.scenario.competitions import SEEK
from tests.running import wait_until
from tests.service.client import play, wanted
from tests.service.oauth.apps import App
from tests.signing import Signer


def use_what_was_left_open(data):
    link, arbiter = data.matches["link"], data.player("Arbiter")
    joined = data.player("Ben").join(link, code=data.kept["link_code"])
    assert joined["view"]["status"] == "playing"
    data.visitor.verified(joined["receipt"])
    ada, filed = data.player("Ada"), data.player("Ben").items("/v1/disputes", mine="true")
    wait_until(lambda: len(ada.items("/v1/disputes")) == len(filed), "the lists to be rebuilt")
    rulings = arbiter.items("/v1/disputes", among="my-rulings")
    assert rulings == [each for each in filed if each["ruling"]] != []
    disputes = arbiter.items("/v1/disputes", status="open")
    assert disputes
    for dispute in disputes:
        ada.post(f"/v1/disputes/{dispute['id']}/replies", reason="Not so.").ok(201)
        arbiter.post(f"/v1/disputes/{dispute['id']}/ruling", verdict="rejected", reason="No.").ok(
            201
        )
    data.player("read").act(link, "messages", text="Hello.").problem(403, "forbidden")
    data.player("play").act(link, "messages", text="Hello.").ok(201)
    data.visitor.post("/v1/players", name="Ada").problem(409, "name-taken")


def use_accounts(data):
    """What release 2 added: passwords, blocks, grants and webhooks."""
    visitor, ada, ben = data.visitor, data.player("Ada"), data.player("Ben")
    visitor.post("/v1/sign-in", name="Cat", password=PASSWORD + "!").ok(401)
    cat_id = visitor.post("/v1/sign-in", name="Cat", password=PASSWORD).ok(201)["id"]
    invitation = wanted("me", {"kind": "invite", "player": cat_id})
    ben.post("/v1/matches", **invitation).problem(403, "forbidden")

    app = data.player("device grant")
    app.get("/v1/me/tokens").problem(403, "forbidden")
    app.act(app.post("/v1/matches", **invitation).ok(201), "cancel").ok(201)
    assert App(visitor).post("revoke", token=app.token).status == 200
    assert app.get("/v1/me").status == 401

    later = 1000 * (data.kept["frozen_at"] + 3600)
    # Ada's has that cancellation to send, and Fay's has a retry from before.
    for player, name in ((ada, "working"), (data.player("Fay"), "failing")):
        path = f"/v1/me/webhooks/{data.kept['webhooks'][name]}/deliveries"

        def tried_since(player=player, path=path):
            return any(millis(each["at"]) > later for each in player.items(path))

        wait_until(tried_since, f"a try of the {name} webhook")


def use_matches(data):
    """What release 2 added: pauses, proposals, signed moves, and writing to the archive."""
    ada, ben, matches = data.player("Ada"), data.player("Ben"), data.matches
    ada.act(matches["paused"], "proposals", kind="resume").ok(201)
    ben.act(matches["proposed"], "proposals", kind="abandon").ok(201)
    assert ada.view(matches["proposed"])["result"]["reason"] == "abandoned"

    signed = matches["signed"]
    ben.act(signed, "resign").problem(422, "invalid")
    ben.act(signed, "resign", **Signer("Ben").sign(ben.view(signed), "resign")).ok(201)

    assert ada.act(matches["cubicles finished"], "messages", text="Again?").ok(201)["number"] == 3
    ada.act(matches["analysed"], "forks", at=6, seats=wanted("me", "open")["seats"]).ok(201)


def use_competitions(data):
    """What release 2 added: seeks and tournaments."""
    ada, ben, director = map(data.player, ("Ada", "Ben", "Eve"))
    ben.post("/v1/seeks", **SEEK).ok(201)
    seek = f"/v1/seeks/{data.kept['seeks']['open']}"
    wait_until(lambda: ada.get(seek, wait=5).ok()["status"] == "matched", "the seek's match")

    cups = {name: f"/v1/tournaments/{id}" for name, id in data.kept["tournaments"].items()}
    data.player("Cat").post(f"{cups['waiting']}/join").problem(403, "forbidden")
    ben.post(f"{cups['waiting']}/join").ok(201)
    assert director.post(f"{cups['waiting']}/start").ok(201)["status"] == "playing"
    director.post(f"{cups['paused']}/resume").ok(201)
    wait_until(lambda: not ada.view(data.matches["tournament paused"])["paused"])


def play_every_match_on(data):
    for match in data.matches.values():
        play_on(data, match)


def play_on(data, match):
    """Starts a match if it waits. If it is in play, plays a little and ends it."""
    ada, ben = data.player("Ada"), data.player("Ben")
    view = ada.view(match)
    if view["status"] == "waiting":
        for player in (ada, ben):
            if player.view(match)["you"] is None:
                player.join(match)
    elif view["status"] != "playing":
        return
    view = ada.view(match)
    assert view["status"] == "playing"
    players = [ada, ben] if view["you"] == 0 else [ben, ada]
    view = play(view, *players, until=lambda now, seq=view["seq"]: now["seq"] > seq + 12)
    for player in players:
        if player.view(match)["status"] == "playing":
            player.act(match, "resign").ok(201)
    wait_until(lambda: ada.view(match)["status"] == "finished")
    actors = [event["actor"]["by"] for event in ada.events(match)]
    assert "timeout" not in actors, "The time for which the data lay unused was not credited."
