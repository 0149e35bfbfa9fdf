"""Replays, case files and disputes."""

import json

import pytest

from games import registry
from tests.running import wait_until
from tests.service.client import Client, at, play


@pytest.mark.thorough
def test_from_a_replay_through_a_dispute_to_its_ruling(service, visit, wire):
    player = wire.sign_up("Cat Castell")
    match = player.create(player, "bot", game=registry.find("election-night"), first_seat=0)
    cat = visit(f"match/{match['id']}", player).click("Take a seat").play(until=lambda: True)
    cat.move()
    last = play(player.view(match), player, None)["seq"]
    cat.reaches(last).click("Replay this match", "link").reaches(3)
    cat.page.keyboard.press("ArrowRight")
    cat.reaches(4).page.get_by_role("slider").fill("150")
    cat.reaches(150).inspect("replay").choose("Seen as", "Bot 1").sees("Hand")
    link = cat.page.get_by_label("Link to this position").input_value()
    assert link.endswith(f"/#/replay/{match['id']}?at=150&as=1")
    visit(link).reaches(150).sees("Hand")
    points = wire.get(at(match, "scores")).ok()["points"]
    votes = [each["votes"] for each in wire.view(match, at=150)["state"]["campaigns"]]
    assert [each for each in points if each["seq"] <= 150][-1]["scores"] == votes
    cat.sees(f"Cat Castell {votes[0]}").sees("whole and signed")

    cat.page.get_by_label("Case file of event 5", exact=True).click()
    cat.sees("Influence die. Draw").inspect("case-file")
    cat.fill("What is wrong", "<i>Loaded</i> dice.").click("File a dispute").sees("waits for an")
    added = json.loads(service.run("player", "add", "Judge Judd", "--arbiter").stdout)
    arbiter = Client(wire.send, **added)
    wait_until(lambda: any(each["match"] == match["id"] for each in arbiter.items("/v1/disputes")))
    judge = visit("disputes", arbiter).inspect("queue").click("Cat Castell disputes", "link")
    judge.sees("<i>Loaded</i> dice.").sees("The receipt agrees with event 4")
    judge.click("Case file", "link").sees("gives the same").page.go_back()
    judge.choose("Ruling", "Uphold it, and name the winners").page.get_by_label("Cat").check()
    judge.fill("Grounds", "For the sake of the test.").inspect("ruling").click("Give the ruling")
    judge.sees("Upheld")
    cat.click("Match", "link").sees("Cat Castell wins, by a ruling").sees("whole and signed")


def test_the_page_is_served_under_a_strict_policy(wire):
    policy = wire.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    wire.get("/web/..%2fsettings.py").problem(404, "not-found")
