"""Tokens, apps, webhooks, passwords, blocks, and accounts that were closed."""

from tests.running import wait_until
from tests.service.client import at
from tests.service.oauth.apps import App

PASSWORD = "four score and a joker"


def make_tokens(stage):
    ada, app = stage.ada, App(stage.visitor)
    for name in ("play", "read", "delegate", "revoked"):
        made = ada.post("/v1/me/tokens", name=f"{name} ☎", scope=name.replace("revoked", "play"))
        stage.tokens[name] = made.ok(201)["token"]
    assert ada.request("DELETE", f"/v1/me/tokens/{made.json['id']}").status == 204
    stage.tokens["device grant"] = app.granted_by(ada).token
    code = app.told_by(ada, scope="read")["code"]
    stage.tokens["code grant"] = app.exchange(code).ok()["access_token"]
    stage.tokens["disabled"] = stage.visitor.sign_up("Dan").token
    stage.command("player", "disable", "Dan")


def make_webhooks(stage, receiver):
    """Leaves a webhook that is switched off, one that works, and one with a delivery to retry."""

    def make(name, player, url, **more):
        stage.webhooks[name] = player.post("/v1/me/webhooks", url=url, **more).ok(201)["id"]
        return f"/v1/me/webhooks/{stage.webhooks[name]}/deliveries"

    def try_once(deliveries, player):
        App(stage.visitor).granted_by(player)
        wait_until(lambda: player.items(deliveries), "a delivery")

    receiver.statuses.append(410)
    try_once(make("off", stage.cat, receiver.url), stage.cat)
    make("working", stage.ada, receiver.url, types=["cancelled"])
    fay = stage.sign_up("Fay")
    try_once(make("failing", fay, f"{receiver.url}/huge-header"), fay)


def delete_one(stage):
    """Deletes an account that has a seat in play, talk and a dispute."""
    gus, judge = stage.sign_up("Gus"), stage.add_arbiter("Judge")
    match = stage.keep("deleted", gus.start(stage.cat))
    gus.act(match, "messages", text="Forget me.").ok(201)
    filed = gus.act(match, "disputes", seq=2, reason="Forget this too.").ok(201)
    judge.post(f"/v1/disputes/{filed['id']}/ruling", verdict="rejected", reason="No.").ok(201)
    assert gus.request("DELETE", "/v1/me").status == 204
    wait_until(lambda: stage.cat.items(at(match, "disputes"))[0].get("erased"), "the erasure")


def change_settings(stage):
    cat, eve = stage.cat, stage.eve
    assert cat.request("PUT", "/v1/me/password", {"password": PASSWORD}).status < 300
    signed_in = stage.visitor.post("/v1/sign-in", name="Cat", password=PASSWORD, device="A phone")
    stage.tokens["signed in"] = signed_in.ok(201)["token"]
    assert cat.request("PUT", f"/v1/me/blocks/{stage.ben.id}").status < 300
    eve.request("PATCH", "/v1/me", {"name": "Evë Two", "bot": True, "invitations": "nobody"}).ok()
