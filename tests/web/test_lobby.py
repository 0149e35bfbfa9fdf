"""Invitations, notifications, a seek that falls through, and the rest of an account's life."""

import pytest
from playwright.sync_api import expect

from games import registry
from tests.running import wait_until
from tests.service.client import SEED, wanted

pytestmark = pytest.mark.thorough

SECRETS, ELECTION, CUBICLES = registry.newest()
# The page reads its notifications as soon as the stream has sent the inbox.
STREAM_IS_OPEN = """() => performance.getEntriesByType("resource")
    .some((each) => each.name.includes("/me/notifications"))"""


def test_an_invitation_shows_its_terms_and_a_host_hears_that_a_match_has_started(visit, wire):
    ivy, jon = wire.sign_up("Ivy Ingle"), wire.sign_up("Jon <i>Judd")
    page = (home := visit("", ivy).sees("Nothing in play")).page
    terms = {"game": CUBICLES, "options": {"auction": True}, "clock": {"move_seconds": 3600}}
    page.wait_for_function(STREAM_IS_OPEN)
    declined = jon.create("me", ivy, **terms)
    home.sees("1 waiting for you").click("Dismiss").click("Invitation")
    home.is_asked("Jon <i>Judd invites you").is_asked("1 hour a move").is_asked("Auction")
    home.inspect("invitation", both=False).confirm("Decline").sees("Nothing in play")
    assert jon.view(declined)["seats"][1]["declined"]

    hosted = ivy.create("me", "open", first_seat=0, seed=SEED)
    home.sees("Waiting for 1 player")
    jon.join(hosted)
    row = page.locator(".mine li")
    for words in ("Your turn", "Jon <i>Judd", "1 day a move"):
        expect(row).to_contain_text(words)
    expect(page.locator(".announcement")).to_contain_text("started")
    home.click("Notifications: 2 new")
    expect(page.locator("#news li")).to_have_count(2)
    home.inspect("notifications", both=False).page.reload()
    expect(page.locator("#news li")).to_have_count(2)
    page.get_by_role("button", name="Notifications", exact=True).click()
    page.locator("#news").get_by_role("link", name="your turn").click()
    page.wait_for_url(f"**/#/match/{hosted['id']}")

    home.open(f"player/{jon.id}").click("Invite to a match", "link")
    home.choose("For each move", "5 minutes").choose("Seen by", "Only its players")
    page.get_by_role("button", name="Add a seat").dblclick()
    home.sees("Fourth seat").inspect("setup", both=False).click("Create the match")
    page.wait_for_url("**/#/match/*")
    made = jon.view(home.match)
    assert (made["clock"]["reaction_seconds"], made["seats"][1]["player"]["id"]) == (300, jon.id)


def test_a_host_with_no_seat_finds_a_private_match(visit, wire):
    host, una, vic = (wire.sign_up() for _ in range(3))
    match = host.create(una, vic, visibility="private")
    home = visit("", host).sees("Waiting for 2 players")
    una.join(match), vic.join(match)
    una.act(match, "resign").ok(201)
    wait_until(lambda: host.matches(creator=host.id, status="finished"))
    home.go("Matches").tick("Set up by me").sees(f"{vic.name} wins")


def match_of(seek, player):
    return {"id": player.get(f"/v1/seeks/{seek['id']}").ok()["match"]}


def test_a_seek_goes_on_when_the_other_player_declines(visit, wire):
    kim, lee = wire.sign_up("Kim Kerr"), wire.sign_up()
    terms = {"game": ELECTION.key, "clock": {"move_seconds": 259_200}}
    home = visit("new/election-night", kim).click("Find them for me")
    home.choose("For each move", "3 days").click("Find opponents").sees("Looking for an opponent")
    seek = lee.post("/v1/seeks", **terms).ok(201)
    home.is_asked(lee.name)
    lee.act(match_of(seek, lee), "leave").ok(201)
    home.sees("That match fell through. Looking again")
    assert len(wire.items("/v1/seeks", player=kim.id)) == 1
    home.click("Stop looking")
    wait_until(lambda: not wire.items("/v1/seeks", player=kim.id))

    seek = lee.post("/v1/seeks", **terms).ok(201)
    home.click(f"Play {lee.name}").is_asked("3 days a move").confirm("Play")
    home.is_asked("Are you ready?").confirm("Decline")
    expect(home.page.locator("dialog, .seeking > div")).to_have_count(0)
    seats = lee.view(match_of(seek, lee))["seats"]
    assert [seat["player"]["id"] for seat in seats if seat.get("declined")] == [kim.id]


def test_a_player_renames_blocks_comes_back_with_a_key_and_deletes(visit, wire):
    mia, ned = wire.sign_up(), wire.sign_up("Ned North")
    home = visit(f"player/{ned.id}", mia).click("Block").confirm("Block").sees("Blocked")
    assert [each["player"]["id"] for each in mia.items("/v1/me/blocks")] == [ned.id]
    home.go("Account").click("Unblock").sees("You have blocked nobody")
    home.choose("Who may invite you", "Nobody").sees("Saved.")
    home.fill("Your name", "ned north").click("Rename").sees("That name is taken")
    home.expects_error("status of 409").fill("Your name", "Mia Moss").click("Rename")
    expect(home.page.get_by_role("button", name="Menu: Mia Moss")).to_be_visible()
    assert {"name": "Mia Moss", "invitations": "nobody"}.items() <= mia.get("/v1/me").ok().items()

    home.unfold("Make a key").click("Make the key")
    key = home.page.get_by_label("New key").input_value()
    home.click("Sign out").is_asked("you cannot get back in").confirm("Sign out anyway")
    home.sees("Play the bots")
    mia.get("/v1/me").problem(401, "unauthenticated")
    home.go("Sign in").unfold("No password?").fill("Key", key).click("Use it").sees("Your matches")
    mia = home.player(wire)
    assert mia.get("/v1/me").ok()["name"] == "Mia Moss"

    home.go("Account").click("Delete my account").fill("to confirm", "yes").confirm("Delete it")
    home.is_asked("Type the word").fill("to confirm", "Delete").confirm("Delete it")
    home.sees("Your account has been deleted").click("Back to the lobby", "link")
    home.sees("Play the bots")
    mia.get("/v1/me").problem(401, "unauthenticated")


def test_refusals_reach_a_player_in_plain_words(visit, wire):
    oli, pat = wire.sign_up(), wire.sign_up()
    waiting, started = oli.create("me", "link"), oli.start(pat, game=CUBICLES, first_seat=0)
    bid = {
        "decision": started["decision"]["id"],
        "move": {"type": "bid", "card": "any", "amount": "many"},
    }
    assert pat.request("PATCH", "/v1/me", {"invitations": "nobody"}).ok()
    refusals = {
        "Amount needs a whole number.": oli.act(started, "moves", **bid),
        "The match has not started yet.": oli.act(waiting, "resign"),
        "Password needs 8 to 1000 characters.": oli.request(
            "PUT", "/v1/me/password", {"password": "x"}
        ),
        "Name cannot be empty.": wire.post("/v1/players", name=" "),
        "No open seat is left. The others need an invitation or a code.": pat.act(waiting, "join"),
        "That is not here, or no longer.": oli.request("DELETE", "/v1/me/tokens/none"),
        "That player is not taking invitations from you.": oli.post(
            "/v1/matches", **wanted("me", pat)
        ),
    }
    home = visit("me", oli)
    told = home.page.evaluate(
        "async (all) => all.map((await import('/web/lib/refusals.js')).inPlainWords)",
        [reply.json for reply in refusals.values()],
    )
    assert told == list(refusals)

    # A proxy's refusal is not in the API's format, and sending the request again would not help.
    home.page.route("**/me/password", lambda route: route.fulfill(status=413, body="<h1>413</h1>"))
    home.fill("New password", "long enough").click("Set it").sees("That is too long.")
    home.expects_error("status of 413")


def test_a_screen_that_fails_to_load_is_tried_once_more(visit):
    visitor = visit("me")
    visitor.page.route("**/leaderboards.js", lambda route: route.abort(), times=1)
    visitor.go("Leaderboards").sees("Everyone starts from")
    visitor.page.route("**/disputes.js", lambda route: route.abort())
    visitor.go("Disputes").sees("That cannot be shown")
    visitor.expects_error("Failed to fetch dynamically").expects_error("net::ERR_FAILED")


def test_a_screen_that_is_left_while_it_loads_does_not_go_on_polling(visit):
    visitor, held = visit("me"), []
    page = visitor.page
    page.clock.install()
    page.route("**/v1/tournaments?*", lambda route: held.append(route))
    visitor.go("Tournaments").until(lambda: held, "the request for the list")
    visitor.go("Leaderboards").sees("Everyone starts from")
    # On a slow machine the page may have timed out, and asked again.
    asked = len(held)
    with page.expect_request_finished(lambda request: "/v1/tournaments" in request.url):
        held[-1].continue_()
    for screen, words in [("Disputes", "How a dispute works"), ("Leaderboards", "Everyone starts")]:
        page.clock.fast_forward(60_000)
        visitor.go(screen).sees(words)
    assert len(held) == asked


def test_the_reference_links_back_and_its_example_name_is_never_taken(browser, service, wire):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{service.url}/docs")
        page.get_by_role("link", name="Back to Hustings").wait_for()
        request = {"method": "POST", "url": f"{service.url}/v1/players", "body": '{"name": "Ada"}'}
        for _ in range(2):
            body = page.evaluate("(request) => withFreeName(request).body", request)
            wire.request("POST", "/v1/players", body.encode()).ok(201)
