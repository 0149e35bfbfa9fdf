"""Case files, disputes and rulings."""

import json

import pytest
from playwright.sync_api import expect

from games import registry
from tests.running import wait_until
from tests.service.client import SEED, Client, at, play

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def arbiter_account(service):
    return json.loads(service.run("player", "add", "Judge Joyce", "--arbiter").stdout)


@pytest.fixture
def arbiter(wire, arbiter_account):
    return Client(wire.send, **arbiter_account)


def check(visitor, label):
    visitor.page.get_by_label(label).check()
    return visitor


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

    filer = visit(f"match/{match['id']}", dot, size=size).sees(f"{eli.name} wins")
    filer.click("Story").page.get_by_label(f"Case file of event {seq}", exact=True).click()
    filer.sees(f"Election Night · {dot.name} v {eli.name}")
    expect(filer.page.locator(".played")).to_have_text(f"{choice['label']}✓ Played")
    filer.sees("with 1 day to spare").sees("Influence die").sees("Pass. Candidates are chosen")
    filer.fill("Your complaint", "<i>Loaded</i> dice.").inspect("case-file", both=False)
    filer.click("Send to an arbiter").sees("Waits for a ruling")

    wait_until(lambda: eli.items("/v1/disputes"))
    rival = visit("", eli, size=size).go("Disputes").click(f"{dot.name} disputes", "link")
    rival.fill("Your side of it", "<b>They were</b> fair.").inspect("dispute-open", both=False)
    rival.click("Send your reply")
    filer.sees("<b>They were</b> fair.")

    judge = visit("disputes", arbiter, size=size).sees("<i>Loaded</i> dice.")
    judge.inspect("disputes", both=False).click(f"{dot.name} disputes", "link")
    judge.sees("<b>They were</b> fair.").sees(f"The result now{eli.name} wins").sees("rolls")
    check(judge, "name the winner").fill("Your reasons", "The dice are in doubt.")
    judge.click("Case file", "link").sees("What the rules say").page.go_back()
    judge.click("Review the ruling").sees("Tick who wins")
    check(judge, dot.name).inspect("ruling-form", both=False).click("Review the ruling")
    question = f"{dot.name} wins the match. This replaces the present result: {eli.name} wins."
    expect(judge.page.get_by_role("dialog")).to_contain_text(f"{question}The dice are in doubt.")
    judge.inspect("ruling-confirm", both=False)
    assert dot.view(match)["result"]["winners"] == [1]
    judge.confirm("Give the ruling").sees("The dispute is upheld")

    for side in (filer, rival):
        side.sees(f"upheld. {dot.name} wins the match.").sees("The dice are in doubt.")
    rival.sees(f"Before this ruling: {eli.name} wins.").inspect("dispute-ruled", both=False)
    rival.click("Match$", "link").sees(f"{dot.name} wins, by a ruling").sees("whole and signed")
    rival.click("Read why", "link").sees("The dice are in doubt.")
    rival.click("Replay", "link").sees("Judge Joyce, an arbiter").click("Read why", "link")
    rival.sees("The dice are in doubt.")
    for player, news in [(dot, "you have won."), (eli, "you have lost.")]:
        told = wait_until(lambda p=player: [n for n in notifications(p) if n["type"] == "ruling"])
        assert told[0]["text"].endswith(news)
    judge.go("Disputes").click("My rulings").sees(f"{dot.name} wins the match.")


def notifications(player):
    return player.get("/v1/me/notifications").ok()["items"]


def test_a_second_ruling_says_what_it_replaces(visit, wire, arbiter):
    fay, gus = wire.sign_up(), wire.sign_up()
    match = fay.start(gus)
    fay.act(match, "resign").ok(201)
    first, second = file(fay, match, "Once."), file(gus, match, "Twice.")
    ruling = {"verdict": "upheld", "remedy": "set_result", "winners": [0], "reason": "So."}
    arbiter.post(f"/v1/disputes/{first}/ruling", **ruling).ok(201)
    judge = visit(f"dispute/{second}", arbiter).sees(f"{fay.name} wins the match.")
    assert judge.page.locator("input:checked").count() == 0
    check(judge, "call a draw").sees(
        f"replaces the earlier ruling by Judge Joyce: {fay.name} wins."
    )
    judge.fill("Your reasons", "On second thoughts.").click("Review").confirm("Go back")
    assert fay.view(match)["result"]["winners"] == [0]
    judge.click("Review").confirm("Give the ruling").sees("upheld. The match is a draw.")
    judge.click(f"{fay.name} disputes", "link").sees("A later ruling has replaced this result.")


def test_a_private_match_in_play_is_open_to_its_arbiter_until_the_ruling(visit, wire, arbiter):
    hal, ivy = wire.sign_up(), wire.sign_up()
    match = hal.start(ivy, visibility="private", first_seat=0, seed=SEED)
    play(match, hal, ivy, until=lambda view: view["seq"] > 6)
    dispute = file(ivy, match, "Was that in his hand?", seq=5)
    judge = visit(f"dispute/{dispute}", arbiter).sees("Still being played")
    judge.click("Case file", "link").click("Show every card", "link").sees("saw just before")
    judge.click("Replay", "link").reaches(5)
    expect(judge.page.get_by_label("Seen as").locator(":checked")).to_contain_text("Every card")
    assert "referee" in {look["as"] for look in hal.items(at(match, "looks"))}

    # The same address gives a player only what they may see.
    address = judge.page.url
    judge.open(f"dispute/{dispute}").fill("Your reasons", "It was.")
    player = visit(address, hal).reaches(5)
    expect(player.page.get_by_label("Seen as").locator(":checked")).to_contain_text(hal.name)
    player.open(f"dispute/{dispute}").sees("shown once the match is over")

    check(judge, "Reject it").click("Review").confirm("Give the ruling")
    judge.sees("The dispute is rejected").sees("The match is private")
    hal.act(match, "resign").ok(201)
    judge.click("Case file", "link").sees("What the rules say")


def test_a_draft_is_kept_for_its_own_account(visit, wire):
    jon, kim = wire.sign_up(), wire.sign_up()
    browser = visit(f"audit/{jon.start(kim)['id']}/4", jon).fill("Your complaint", "My secret.")
    for player, draft in [(kim, ""), (jon, "My secret.")]:
        account = json.dumps({"id": player.id, "name": player.name, "token": player.token})
        browser.page.evaluate("account => { localStorage['hustings:account'] = account }", account)
        browser.page.reload()
        expect(browser.page.get_by_label("Your complaint")).to_have_value(draft)
