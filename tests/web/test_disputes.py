"""Case files, disputes and rulings."""

import json

import pytest
from playwright.sync_api import expect

from games import registry
from tests.running import wait_until
from tests.service.client import SEED, Client, at, play

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="session")
def arbiter_account(service):
    return json.loads(service.run("player", "add", "Judge Joyce", "--arbiter").stdout)


@pytest.fixture
def arbiter(wire, arbiter_account):
    return Client(wire.send, **arbiter_account)


def file(player, match, reason, seq=4):
    return player.act(match, "disputes", seq=seq, reason=reason).ok(201)["id"]


def test_a_dispute_goes_from_the_story_to_a_ruling_that_both_sides_read(visit, wire, arbiter, size):
    dot, eli = wire.sign_up(f"Dot of the {size}"), wire.sign_up(f"Eli of the {size}")
    match = dot.start(eli, game=registry.find("election-night"), first_seat=0, seed=SEED)
    dot.move(match)
    asked = eli.view(match)
    eli.act(match, "moves", decision=asked["decision"]["id"], move={"type": "pass"}).ok(422)
    choice = asked["decision"]["choices"][-1]
    seq = eli.move(asked, choice["move"])["seq"]
    dot.act(match, "resign").ok(201)

    user = visit(f"match/{match['id']}", dot, size=size).sees(f"{eli.name} wins")
    user.click("Story").page.get_by_label(f"Case file of event {seq}", exact=True).click()
    user.sees(f"Election Night · {dot.name} v {eli.name}")
    expect(user.page.locator(".played")).to_have_text(f"{choice['label']}✓ Played")
    user.sees("with 1 day to spare").sees("Influence die").sees("Pass. Candidates are chosen")
    user.fill("Your complaint", "<i>Loaded</i> dice.").inspect("case-file", both=False)
    user.click("Send to an arbiter").sees("Waits for a ruling")
    dispute = f"dispute/{user.match['id']}"

    wait_until(lambda: eli.items("/v1/disputes"))
    user.becomes(eli, "disputes").click(f"{dot.name} disputes", "link")
    user.fill("Your side of it", "<b>They were</b> fair.").click("Send your reply").sees("replied")

    user.becomes(arbiter, "disputes").sees("<i>Loaded</i> dice.").inspect("disputes", both=False)
    user.click(f"{dot.name} disputes", "link").sees("<b>They were</b> fair.")
    user.sees(f"The result now{eli.name} wins").sees(f"{dot.name} rolls")
    user.tick("name the winner").fill("Your reasons", "The dice are in doubt.")
    user.click("Review the ruling").sees("Tick who wins")
    user.tick(dot.name).inspect("ruling-form", both=False).click("Review the ruling")
    user.is_asked(f"{dot.name} wins the match. This replaces the present result: {eli.name} wins.")
    assert dot.view(match)["result"]["winners"] == [1]
    user.confirm("Give the ruling").sees("The dispute is upheld")

    user.becomes(dot, dispute).sees(f"upheld. {dot.name} wins").sees("The dice are in doubt.")
    user.becomes(eli, f"match/{match['id']}").sees(f"{dot.name} wins, by a ruling")
    user.sees("whole and signed").click("Read why", "link").sees("The dice are in doubt.")
    user.sees(f"Before this ruling: {eli.name} wins.").inspect("dispute-ruled", both=False)
    for player, news in [(dot, "you have won."), (eli, "you have lost.")]:
        told = wait_until(lambda p=player: [n for n in notifications(p) if n["type"] == "ruling"])
        assert told[0]["text"].endswith(news)


def notifications(player):
    return player.get("/v1/me/notifications").ok()["items"]


def test_a_second_ruling_says_what_it_replaces(visit, wire, arbiter):
    fay, gus = wire.sign_up(), wire.sign_up()
    match = fay.start(gus, seed=SEED)
    fay.act(match, "resign").ok(201)
    first, second = file(fay, match, "Once."), file(gus, match, "Twice.")
    ruling = {"verdict": "upheld", "remedy": "set_result", "winners": [0], "reason": "So."}
    arbiter.post(f"/v1/disputes/{first}/ruling", **ruling).ok(201)
    judge = visit(f"dispute/{second}", arbiter).sees(f"{fay.name} wins the match.")
    assert judge.page.locator("input:checked").count() == 0
    judge.tick("call a draw").sees(f"replaces the earlier ruling by Judge Joyce: {fay.name} wins.")
    judge.fill("Your reasons", "On second thoughts.").click("Review").confirm("Go back")
    assert fay.view(match)["result"]["winners"] == [0]
    judge.click("Review").confirm("Give the ruling").sees("upheld. The match is a draw.")
    judge.click(f"{fay.name} disputes", "link").sees("A later ruling has replaced this result.")
    judge.click("Replay", "link").sees("Judge Joyce, an arbiter").click("Read why", "link")
    judge.sees("On second thoughts.").go("Disputes").click("My rulings").sees("Twice.")


def test_a_private_match_in_play_is_open_to_its_arbiter_until_the_ruling(visit, wire, arbiter):
    hal, ivy = wire.sign_up(), wire.sign_up()
    match = hal.start(ivy, visibility="private", first_seat=0, seed=SEED)
    play(match, hal, ivy, until=lambda view: view["seq"] > 6)
    dispute = file(ivy, match, "Was that in his hand?", seq=5)
    user = visit(f"dispute/{dispute}", arbiter).sees("Still being played")
    user.fill("Your reasons", "It was.").click("Case file", "link").click("Show every card", "link")
    user.sees("saw just before").click("Replay", "link").reaches(5)
    seen_as = user.page.get_by_label("Seen as").locator(":checked")
    expect(seen_as).to_have_text("Every card shown")
    assert "referee" in {look["as"] for look in hal.items(at(match, "looks"))}

    # The same address gives a player only what they may see.
    user.becomes(hal, user.page.url.split("#/")[1]).reaches(5)
    expect(seen_as).to_contain_text(hal.name)
    user.becomes(hal, f"dispute/{dispute}").sees("shown once the match is over")
    user.becomes(hal, f"audit/{match['id']}/5").fill("Your complaint", "My secret.")
    user.becomes(ivy, f"audit/{match['id']}/5")
    expect(user.page.get_by_label("Your complaint")).to_have_value("")

    user.becomes(arbiter, f"dispute/{dispute}").tick("Reject it").click("Review")
    user.is_asked("It was.").confirm("Give the ruling").sees("rejected").sees("match is private")
    hal.act(match, "resign").ok(201)
    user.click("Case file", "link").sees("What the rules say")
