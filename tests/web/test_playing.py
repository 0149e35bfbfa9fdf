"""Whole matches, by clicking on the tables themselves."""

import pytest
from playwright.sync_api import expect

from games import registry
from games.shapes import moves_of
from tests.running import Running, wait_until
from tests.service.client import SEED, over_the_wire, play

SECRETS, ELECTION, CUBICLES = registry.newest()


def test_a_newcomer_plays_the_bots_in_one_click(visit, wire):
    ada = visit().inspect("lobby").fill("Your name", "<b>Ada</b> {0}")
    ada.page.get_by_role("button", name="Play the bots").first.dblclick()
    ada.play(until=lambda: True).move()
    ada.sees("<b>Ada</b> {0} draws 5 cards.")
    view = wire.view(ada.match)
    assert view["seats"][0]["entropy_given"]
    assert len(wait_until(lambda: wire.matches(player=view["created_by"]))) == 1
    ada.click("Rules").sees(SECRETS.rules["CS-1"].text)
    ada.click("Resign").click("Yes, resign").sees("Bot 1 wins").sees("whole and signed")
    ada.click("Rematch").page.wait_for_selector(".prompt")
    assert wire.view(ada.match)["rematch_of"] == view["id"]
    ada.open("").sees("Your turn").inspect("lobby-with-turns")


@pytest.mark.thorough
def test_campaign_secrets(visit, wire):
    player = wire.sign_up("Ada Ashdown")
    match = player.create("me", "bot", "bot", seed=SEED)
    ada = visit(f"match/{match['id']}", player).play(
        until=lambda: has_a_turn_after(player, match, 45)
    )
    ada.page.locator(".card[data-pick]").first.click()
    ada.inspect("campaign-secrets")
    ada.play(until=lambda: player.view(match)["decision"]["kind"] == "defence").inspect("defence")
    ada.play().sees("whole and signed").inspect("result")
    assert ada.sent == {"play", "defend"}


@pytest.mark.thorough
def test_a_hand_that_cannot_be_played_is_discarded_from(visit, wire):
    def stuck(view):
        return view["decision"]["choices"][0]["move"]["type"] == "discard"

    player, rival = wire.sign_up(), wire.sign_up()
    matches = (player.start(rival, seed=f"{seed:064x}") for seed in range(30))
    views = (play(match, player, rival, until=stuck) for match in matches)
    view = next(view for view in views if view["status"] == "playing")
    ada = visit(f"match/{view['id']}", (player, rival)[view["you"]])
    ada.move()
    assert ada.sent | {"play", "defend"} == set(moves_of(SECRETS))


def has_a_turn_after(player, match, seq):
    view = player.view(match)
    return view["seq"] > seq and view["decision"]["kind"] in ("turn", "claim")


@pytest.mark.thorough
def test_election_night(visit, wire):
    player, sent = wire.sign_up("Ben Barlow"), set()
    for bots in (3, 2):
        match = player.create("me", *["bot"] * bots, game=ELECTION, seed=SEED)
        ben = visit(f"match/{match['id']}", player).play(until=lambda: True)
        if bots == 2:
            ben.inspect("candidates")
            ben.play(until=lambda match=match: has_a_turn_after(player, match, 140)).inspect(
                "election"
            )
        sent |= ben.play().sees("President").sent
    assert sent == set(moves_of(ELECTION))


def offer(giver, *gifts):
    giver.page.locator("details.offer").evaluate("form => form.open = true")
    for gift in gifts:
        giver.page.locator("details.offer").get_by_role("checkbox").nth(gift).check()
    giver.send(giver.page.locator("[data-move=offer]"))


@pytest.mark.thorough
def test_two_browsers_play_cubicles(visit, wire):
    ada = visit("new/cubicles").fill("Your name", "Ada Quill").choose("Seen by", "Only its players")
    ada.leaves_nothing_to_chance(SEED)
    ada.inspect("setup").click("Create the match").sees("Waiting for players").inspect("waiting")
    ben = visit(ada.page.get_by_label("Send this link").input_value())
    ben.leaves_nothing_to_chance(SEED)
    ben.fill("Your name", "Ben Ledger").click("Take a seat").sees("Quarter 1")
    ben.errors.clear()  # A private match is 404 until he has joined.
    ben.click("Talk").fill("Say something", "<img src=x> Truce?").click("Send")
    ada.click("Talk").sees("<img src=x> Truce?").click("Story")

    def play(until):
        while not (ada.page.locator(".result").count() or until()):
            mover, other = (ada, ben) if ada.asked() else (ben, ada)
            hiring = mover.page.locator("[aria-current=step]").inner_text() == "Hiring"
            # Three Employees each leave enough money for a fight of some Quarters.
            if hiring and mover.page.locator(".side:has-text('You') .card").count() >= 3:
                mover.send(mover.page.locator(".table [data-move=pass]"))
            else:
                mover.move(picks=3)
            other.reaches(mover.seq)

    ada.reaches(ben.seq).inspect("hiring")
    play(until=lambda: ada.page.get_by_text("Your Events").count())
    for answerer, answer in ((ben, "decline"), (ada, "withdraw"), (ben, "accept")):
        offer(ada, 0)
        ben.reaches(ada.seq).sees("Ada Quill offers Ben Ledger")
        answerer.send(answerer.page.locator(f"[data-move={answer}]"))
        ada.reaches(answerer.seq), ben.reaches(answerer.seq)
    play(until=lambda: any(each.page.locator("[data-move=defend]").count() for each in (ada, ben)))
    (ada if ada.asked() else ben).inspect("cubicles")
    play(until=lambda: False)
    assert ada.sent | ben.sent == set(moves_of(CUBICLES))
    ada.sees("whole and signed"), ben.sees("whole and signed")


@pytest.mark.thorough
def test_a_game_with_no_table_is_played_from_its_choices(visit, wire):
    player = wire.sign_up()
    ada = visit("me", player)
    ada.page.route(
        "**/table/index.js",
        lambda route: route.fulfill(
            response=(real := route.fetch()), body=real.text().replace("TABLES[view.game]", "null")
        ),
    )
    match = player.create("me", "bot", game=CUBICLES, seed=SEED)
    ada.open(f"match/{match['id']}").page.reload()
    ada.sees("Resource deck size").play().sees("whole and signed")


@pytest.mark.thorough
def test_a_double_click_a_reload_and_a_restart_lose_nothing(visit, tmp_path):
    with Running(tmp_path) as service:
        wire = over_the_wire(service.url)
        player, rival = wire.sign_up(), wire.sign_up()
        match = player.start(rival, game=CUBICLES, first_seat=1)
        ada = visit(f"match/{match['id']}", player, service.url)
        rival.move(rival.view(match))
        passing = ada.reaches(5).page.locator(".table [data-move=pass]")
        passing.dblclick(delay=150)
        ada.sees("Your Events")
        rival.move(rival.view(match), {"type": "end-turn"})
        assert ada.reaches(7).errors == []

        ada.click("Talk").fill("Say something", "Half a thought")
        ada.page.route("**/moves", lambda route: route.abort())
        passing.click()
        ada.sees("No connection").page.unroute("**/moves")
        ada.page.reload()
        expect(ada.reaches(8).click("Talk").page.get_by_label("Say")).to_have_value(
            "Half a thought"
        )

        service.kill()
        ada.sees("No connection")
        service.start()
        rival.act(match, "resign").ok(201)
        ada.reaches(9).sees("whole and signed")
        ada.page.close()
        ada.errors[:] = [error for error in ada.errors if "net::ERR_" not in error]


def test_a_token_goes_to_another_device_and_the_keyboard_is_enough(visit, wire):
    player = wire.sign_up()
    match = player.create("me", "bot", game=ELECTION, first_seat=0)
    first = visit("me", player).unfold("Make a key").click("Make the key").sees("shown only now")
    second = visit("me").unfold("No password?")
    second.fill("Key", first.page.get_by_label("New key").input_value())
    second.click("Use it").click(f"Election Night: {player.name}", "link").sees("Run as")
    while not second.page.evaluate("document.activeElement.matches('.table [data-move]')"):
        second.page.keyboard.press("Tab")
    second.page.keyboard.press("Enter")
    second.sees(f"{player.name} nominates")
    assert player.view(match)["state"]["campaigns"][0]["ticket"]
