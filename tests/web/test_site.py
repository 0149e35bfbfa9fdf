"""The site around the table, walked at both sizes, on a service that starts empty."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games import registry
from tests.running import Running, wait_until
from tests.service.client import SEED, at, next_to_move, over_the_wire, wanted
from tests.web.visitor import SIZES

pytestmark = pytest.mark.thorough

SECRETS, ELECTION, CUBICLES = registry.newest()
PASSWORD = "four score and a joker"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """The ready check is long, so that a slow machine cannot miss it."""
    settings = {"HUSTINGS_SEEK_JOIN_SECONDS": "600", "HUSTINGS_SEEK_SECONDS": "600"}
    with Running(tmp_path_factory.mktemp("site"), settings) as running:
        yield running


def test_two_strangers_meet_by_a_seek_and_see_their_ratings_move(visit, wire, size):
    names = [f"Ada <b>{size}", f"Ben {size}"]
    ada, ben = (visit(size=size).fill("Your name", name) for name in names)
    ada.inspect("lobby-new", both=False).click("Play a person").sees("Looking for an opponent")
    ada.page.reload()
    ada.sees("Looking for an opponent").go("Leaderboards").sees("Nobody is listed yet")
    ada.inspect("leaderboards-seeking", both=False)
    ben.sees("1 waiting").sees(names[0]).click("Play a person")

    ada.is_asked(names[1]).is_asked("1 minute a move").inspect("ready-check", both=False)
    ada.confirm("I am ready").is_asked("Waiting for your opponent")
    ben.is_asked("✓ Ready").confirm("I am ready")
    for each in (ada, ben):
        each.page.wait_for_url("**/#/match/*")
    winner, loser = (each.player(wire) for each in (ada, ben))
    view = winner.view(ada.match)
    assert (ben.match, view["rated"]) == (ada.match, True)
    assert all(seat["entropy_given"] for seat in view["seats"])
    mover, view = next_to_move(view, [winner, loser][:: -1 if view["you"] else 1])
    mover.move(view)
    loser.act(view, "resign").ok(201)

    ada.sees("1579? +79").sees("Keep your account")
    wait_until(lambda: winner.matches(player=winner.id, status="finished"))
    ada.open("").sees("Your rating: 1579?")
    ben.open("").go("Your page").sees("1421?").sees("Lost \N{MINUS SIGN}79").click(names[0], "link")
    ben.sees("Won +79").sees("1 \N{EN DASH} 0").inspect("player", both=False)
    expect(ben.page.get_by_role("img", name="from 1500 to 1579")).to_be_visible()


def test_a_leaderboard_leads_to_a_rivalry(visit, wire):
    ivy, jon = wire.sign_up("Ivy Ingle"), wire.sign_up("Jon Judd")
    for number in range(10):
        mover, view = next_to_move(ivy.start(jon, game=CUBICLES, rated=True), [ivy, jon])
        mover.move(view)
        (ivy if number < 3 else jon).act(view, "resign").ok(201)
    wait_until(lambda: len(wire.items(f"/v1/games/{CUBICLES.key}/leaderboard")) == 2)
    wait_until(lambda: len(wire.matches(player=ivy.id, status="finished")) == 10)
    best, _ = wire.items(f"/v1/games/{CUBICLES.key}/leaderboard")

    kim = visit("leaderboards", size="phone").inspect("leaderboards", both=False)
    expect(kim.page.locator("tbody tr").first).to_have_text(f"1Ivy Ingle10{best['rating']}")
    kim.click("Ivy Ingle", "link").sees("Rating in Cubicles").click("Election Night")
    kim.sees("No matches to show").click("7 won, 3 lost", "link").sees("7 \N{EN DASH} 3")
    expect(kim.page.locator(".rows > li")).to_have_count(10)


def test_a_second_device_revokes_the_first_which_says_so_and_comes_back(visit, wire, size):
    name = f"Cat {size}"
    first = visit(size=size).fill("Your name", name)
    first.page.keyboard.press("Enter")
    first.sees(f"Welcome, {name}").go("Account").sees("You have none")
    first.fill("New password", PASSWORD).click("Set it").sees("Your password is saved.")
    old = first.player(wire)
    match = old.start(wire.sign_up(), seed=SEED)
    first.open(f"match/{match['id']}")

    second = visit(size=size).go("Sign in").inspect("sign-in", both=False)
    second.fill("Name", name.upper()).fill("Password", PASSWORD).click("Sign in")
    second.sees("Your matches").go("Account").sees("This device")
    second.click("Revoke Chrome on Linux").confirm("Revoke")
    expect(second.page.get_by_role("button", name="Revoke")).to_have_count(0)
    second.inspect("account", both=False)
    old.get("/v1/me").problem(401, "unauthenticated")

    first.sees("This device has been signed out").sees(name).inspect("signed-out", both=False)
    first.fill("Password", PASSWORD).click("Sign in").reaches(match["seq"])
    assert first.player(wire).id == old.id
    # The browser itself logs the refusal by which the page learns of it.
    first.expects_error("status of 401")


@pytest.fixture(scope="module")
def crowd(service):
    """300 finished matches. Gives the oldest, which is Dot Dunne's only one."""
    wire = over_the_wire(service.url)
    dot, *others = (wire.sign_up(name) for name in ("Dot Dunne", "Eli Eames", "Fay Ford"))

    def post(player, path, body):
        """Faster than the client, which holds each reply to the spec."""
        headers = {"Authorization": f"Bearer {player.token}"}
        status, _, reply = wire.send("POST", path, headers, json.dumps(body))
        assert status == 201, reply
        return json.loads(reply)

    matches = []
    for number in range(300):
        player = others[number % 2] if number else dot
        game = SECRETS if number % 3 else CUBICLES
        matches.append(post(player, "/v1/matches", wanted("me", "bot", game=game, first_seat=0)))
        post(player, at(matches[-1], "resign"), {})

    def played():
        profiles = (player.get("/v1/me").ok() for player in (dot, *others))
        return sum(record["played"] for each in profiles for record in each["record"].values())

    wait_until(lambda: played() == len(matches))
    return matches[0]


def test_a_visitor_finds_one_match_among_300_in_three_presses_and_a_name(visit, crowd, size):
    gus = visit(size=size).click("Matches", "link").sees("The latest")
    expect(gus.page.get_by_label("Player")).to_be_focused()
    gus.page.keyboard.type("dun")
    expect(gus.page.get_by_role("option", name="Dot Dunne")).to_be_visible()
    gus.inspect("search", both=False).click("Dot Dunne", "option")
    expect(gus.page.locator(".rows > li")).to_have_count(1)
    gus.click("Cubicles: Dot Dunne", "link").page.wait_for_url(f"**/#/replay/{crowd['id']}*")

    gus.page.go_back()
    expect(gus.page.get_by_label("Player")).to_have_value("Dot Dunne")
    expect(gus.page.locator(".rows > li")).to_have_count(1)


def test_the_address_holds_the_filters_and_back_returns_to_the_same_place(visit, crowd):
    hal = visit("matches").fill("Player", "nobody at all")
    page, rows = hal.page, hal.page.locator(".rows > li")
    page.keyboard.press("Enter")
    hal.sees("No player is called “nobody at all”.").fill("Player", "eli eames")
    page.keyboard.press("Enter")
    hal.sees("Matches of Eli Eames").choose("Game", "Cubicles")
    expect(rows.filter(has_text="Cubicles")).to_have_count(20)
    hal.click("Show more")
    expect(rows).to_have_count(40)
    rows.last.scroll_into_view_if_needed()
    address, scrolled = page.url, page.evaluate("scrollY")
    assert re.search(r"\?player=\w{20}&game=cubicles$", address)
    assert scrolled > SIZES["desktop"]["height"]

    rows.last.get_by_role("link", name="Eli Eames", exact=True).click()
    hal.sees("No rated match yet").page.go_back()
    expect(rows).to_have_count(40)
    assert (page.url, page.evaluate("scrollY")) == (address, scrolled)

    later = (datetime.now(UTC) + timedelta(days=2)).date().isoformat()
    hal.fill("Finished from", later).sees("No match fits").page.reload()
    hal.sees("No match fits").fill("Finished from", "").fill("Finished up to", later)
    expect(rows).to_have_count(20)
