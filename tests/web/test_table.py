"""Around the play itself: the waiting room, talk, proposals, alerts, the keyboard and many tabs."""

import pytest
from playwright.sync_api import expect

from games import registry
from tests.running import Running, wait_until
from tests.service.client import SEED, over_the_wire, play

pytestmark = pytest.mark.thorough

SECRETS, ELECTION, CUBICLES = registry.newest()
# Keeps the text of each notification in `window.told`, and counts the notes played.
LISTENING = """window.told = []; window.notes = 0;
    window.Notification = class {
        static permission = "granted";
        static requestPermission = async () => "granted";
        constructor(title, {body}) { told.push(body) }
    };
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};"""


def test_a_newcomer_is_taught_plays_and_has_a_rematch(visit, wire):
    ada = visit().leaves_nothing_to_chance(SEED).fill("Your name", "<b>Ada</b>. ({0}")
    ada.page.get_by_role("button", name="Play the bots").first.dblclick()
    ada.click("How to play").sees("Have the most points").inspect("guide", both=False)
    ada.click("Got it").play(until=lambda: True).move()
    # Until she is asked again, the story scrolls under the pointer.
    ada.play(until=lambda: True)
    dealt = ada.page.locator(".story .fact").filter(has_text="Ada").filter(has_text="draws 5")
    expect(dealt.first).to_have_text("<b>Ada</b>. ({0} draws 5 cards.")
    assert ada.page.locator(".banner.teach").count() == 0
    view = wire.view(ada.match)
    assert view["seats"][0]["entropy_given"]
    assert len(wait_until(lambda: wire.matches(player=view["created_by"]))) == 1

    name = ada.page.locator(".story .card-name").first
    name.hover()
    card = next(each for each in SECRETS.cards.values() if each.name == name.inner_text())
    expect(ada.page.locator(".tooltip")).to_contain_text(card.text)
    ada.click("Rules").sees(SECRETS.rules["CS-1"].text)
    ada.resign().sees("Bot 1 wins").sees("whole and signed").sees("({0} resigned.")
    ada.click("Rematch").page.wait_for_selector(".prompt")
    assert wire.view(ada.match)["rematch_of"] == view["id"]


def test_a_private_match_from_its_link_to_its_rematch(visit, wire):
    host, guest = wire.sign_up(), wire.sign_up()
    clock = {"move_seconds": 3600, "forfeit_after": 2}
    match = host.create("me", "link", "link", visibility="private", clock=clock, seed=SEED)
    ada = visit(f"match/{match['id']}", host).sees("1 hour a move").inspect("waiting")
    link = ada.page.get_by_label("Send this link").first.input_value()
    ben = visit(link, guest, size="phone").sees(f"Hosted by {host.name}").sees("2 missed turns")
    ben.click("Take a seat").sees("Waiting for players").click("Leave")
    ben.page.wait_for_url("**/#/")
    ben.open(link).sees("This link no longer works")
    codes = [seat["code"] for seat in host.view(match)["seats"][1:]]
    ben.open(f"match/{match['id']}?code={codes[0]}").click("Take a seat").sees("Leave")
    third = wire.sign_up()
    third.join(match, code=codes[1])

    ben.sees("undecided").click("Talk").fill("Say something", "<img src=x> Truce?").click("Send")
    ben.sees("<img src=x> Truce?").click("Back to the table")
    expect(ada.page.locator(".sidebar .unread")).to_contain_text("1")
    ada.click("Talk").sees("<img src=x> Truce?").click("Story")
    for visitor in (ada, ben):
        with visitor.page.expect_response("**/looks?*"):
            visitor.page.reload()
        assert visitor.sees("undecided").page.locator(".match .unread").count() == 0

    third.act(match, "resign").ok(201)
    ada.menu("Pause")
    ben.sees("would like to pause").click("Agree")
    ada.sees("The match is paused").click("Resume")
    expect(ben.page.locator(".clock")).to_be_visible()
    ben.resign().sees("You lost")
    ada.sees("whole and signed")
    expect(ada.page.locator(".result")).to_contain_text(f"{guest.name} resigned.")
    ada.click("Rematch").sees("Waiting for players")
    ben.sees(f"{host.name} offers a rematch.").click("Join the rematch").sees("A rematch of")
    ben.expects_error("status of 404")


def test_a_timeout_is_announced_and_a_match_can_be_abandoned(visit, wire):
    player, rival = wire.sign_up(), wire.sign_up()
    clock = {"move_seconds": 1, "forfeit_after": None}
    match = player.start(rival, game=ELECTION, clock=clock, seed=SEED)
    wait_until(lambda: player.view(match)["state"]["campaigns"][0]["ticket"])
    for each in (player, rival):
        each.act(match, "proposals", kind="pause").ok(201)
    ada = visit(f"match/{match['id']}", player, size="phone").sees("Your time ran out")
    rival.act(match, "proposals", kind="abandon").ok(201)
    ada.sees("would like to abandon").click("Agree").click("Yes, abandon")
    ada.sees("Abandoned by agreement")


def test_a_returning_player_sees_what_they_missed_and_may_skip_empty_choices(visit, wire):
    def has_one_choice(view):
        return view["you"] == 0 and len(view["decision"]["choices"]) == 1

    players = wire.sign_up(), wire.sign_up()
    match = players[0].start(players[1], seed=SEED)
    ada = visit(f"match/{match['id']}", players[0]).reaches(match["seq"]).open("me")
    view = play(match, *players, until=has_one_choice)
    ada.open(f"match/{match['id']}").reaches(view["seq"])
    expect(ada.page.locator(".first-new .number")).to_have_text(str(match["seq"] + 1))
    assert ada.asked() == "defence"

    ada.click("Skip these").sees("can give your hand away").tick("Answer for me")
    ada.reaches(view["seq"] + 1)
    assert players[0].events(match)[view["seq"]]["actor"] == {"by": "player", "seat": 0}


def test_the_keyboard_is_enough_and_a_score_counts_down_to_its_value(visit, wire):
    player = wire.sign_up()
    match = player.create("me", "bot", game=CUBICLES, first_seat=0, seed=SEED)
    ada = visit(f"match/{match['id']}", player).sees("Hire, or pass")

    def tabs_to(selector):
        for count in range(1, 30):
            ada.page.keyboard.press("Tab")
            if ada.page.evaluate("(s) => document.activeElement.matches(s)", selector):
                return count
        raise AssertionError(f"Tab never reaches {selector}")

    ada.click("I know how to play").page.locator("main").focus()
    tabs_to(".pool .card")
    for key in ("ArrowRight", "Enter"):
        ada.page.keyboard.press(key)
    assert tabs_to("[data-move=bid]") <= 5
    ada.page.emulate_media(reduced_motion="no-preference")
    ada.page.keyboard.press("Enter")
    hired, budget = match["state"]["pool"][1], match["state"]["offices"][0]["budget"]
    ada.sees(f"{player.name} takes {CUBICLES.cards[hired['card']].name}")
    left = f"${(budget - hired['price']) // 1000}k"
    expect(ada.page.locator(".plate .score").first).to_have_text(left)


def test_a_sound_and_a_notification_call_the_player_back(visit, wire):
    player, rival = wire.sign_up(), wire.sign_up()
    waiting = player.create("me", rival, first_seat=1, seed=SEED)
    match = player.create("me", "open")
    ada = visit("", player)
    ada.page.add_init_script(LISTENING)
    ada.page.clock.install()
    ada.open(f"match/{match['id']}")
    with ada.page.expect_response("**/me/stream"):
        ada.page.reload()
    ada.press(".top-bar [aria-label=Menu]").inspect("menu", both=False)
    for setting in ("Play a sound", "Show a notification"):
        ada.page.get_by_label(setting).click()
        expect(ada.page.get_by_label(setting)).to_be_checked()
    ada.click("Close").page.evaluate("notes = 0")

    def is_told(words):
        ada.page.wait_for_function("(words) => told.some((t) => t.includes(words))", arg=words)

    view = rival.join(waiting)["view"]
    is_told("has started")
    ada.page.wait_for_function("() => notes > 0")
    play(view, player, rival, until=lambda view: view["you"] == 0)
    is_told("your turn")
    expect(ada.page).to_have_title("(1) Campaign Secrets")
    ada.page.clock.fast_forward("23:55:00")
    is_told("running out")
    ada.click("Next match", "link")
    expect(ada.page).to_have_title("(1) Your move · Campaign Secrets")


def test_ten_tabs_all_work(visit, wire):
    player, rival = wire.sign_up(), wire.sign_up()
    matches = [player.start(rival, game=ELECTION, first_seat=1, seed=SEED) for _ in range(10)]
    ada = visit(f"match/{matches[0]['id']}", player)
    tabs = [ada.page, *(ada.page.context.new_page() for _ in matches[1:])]
    for tab, match in zip(tabs[1:], matches[1:], strict=True):
        tab.goto(f"{ada.url}/#/match/{match['id']}")
        expect(tab.locator(".dock")).to_contain_text("Waiting for")
    # The first tab has held the stream that they all share.
    tabs[0].close()
    for match in matches:
        rival.move(rival.view(match))
    for tab in tabs[1:]:
        expect(tab).to_have_title("(10) Your move · Election Night in America")
    ada.page = tabs[-1]
    assert ada.move().sent == {"nominate"}


def test_a_double_click_a_reload_and_a_restart_lose_nothing(visit, tmp_path):
    with Running(tmp_path) as service:
        wire = over_the_wire(service.url)
        player, rival = wire.sign_up(), wire.sign_up()
        match = player.start(rival, game=CUBICLES, first_seat=1, seed=SEED)
        ada = visit(f"match/{match['id']}", player, service.url)
        rival.move(rival.view(match))
        passing = ada.reaches(5).page.locator(".table [data-move=pass]")
        passing.dblclick(delay=150)
        ada.reaches(6)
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
