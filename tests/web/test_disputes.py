"""A dispute's screen shows its replies, and lets an arbiter name a seat that has left."""

import json

import pytest

from tests.running import wait_until
from tests.service.client import Client


@pytest.mark.thorough
def test_a_reply_is_shown_and_a_seat_that_left_is_named(service, visit, wire):
    dot, eli = wire.sign_up("Dot Dunne"), wire.sign_up("Eli Eames")
    match = dot.start(eli)
    dot.act(match, "resign").ok(201)
    dispute = dot.act(match, "disputes", seq=1, reason="That was not me.").ok(201)
    eli.post(f"/v1/disputes/{dispute['id']}/replies", reason="<b>It was</b> so.").ok(201)
    added = json.loads(service.run("player", "add", "Judge Joyce", "--arbiter").stdout)
    arbiter = Client(wire.send, **added)
    wait_until(lambda: any(each["id"] == dispute["id"] for each in arbiter.items("/v1/disputes")))
    judge = visit("disputes", arbiter).click("Dot Dunne disputes", "link")
    judge.sees("<b>It was</b> so.").choose("Ruling", "Uphold it, and name the winners")
    judge.page.get_by_label("Dot Dunne").check()
    judge.fill("Grounds", "It was not.").click("Give the ruling").sees("Winners: seat 0.")
    assert dot.view(match)["result"]["winners"] == [0]
