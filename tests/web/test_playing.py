"""Whole matches, by pressing on the tables themselves, with all that matters in view."""

import pytest
from playwright.sync_api import expect

from games import registry
from games.shapes import moves_of
from tests.service.client import SEED, play
from tests.web.visitor import SIZES

pytestmark = pytest.mark.thorough

SECRETS, ELECTION, CUBICLES = registry.newest()
SHOWN = """(least) => {
    const seq = Number(document.querySelector(".match")?.dataset.seq);
    return seq >= least && {seq, asked: document.querySelector(".table").dataset.asked};
}"""
SWAPS = {"offer", "accept", "decline", "withdraw"}


@pytest.mark.parametrize(
    ("game", "picks", "unplayed"),
    [
        (SECRETS, 0, set()),
        (ELECTION, 0, {"ask", "give", "pledge"}),
        (CUBICLES, 3, SWAPS),
    ],
    ids=["campaign-secrets", "election-night", "cubicles"],
)
def test_a_phone_plays_a_desktop_to_the_end(sit, wire, game, picks, unplayed):
    players = wire.sign_up(), wire.sign_up()
    match = players[0].start(players[1], game=game, seed=SEED)
    seats = [sit(p, match, s) for p, s in zip(players, SIZES, strict=True)]
    seen = set()
    kinds = [each.waits_for(SHOWN, match["seq"])["asked"] for each in seats]
    while any(kinds):
        mover, kind = next(pair for pair in zip(seats, kinds, strict=True) if pair[1])
        mover.sees_all_that_matters()
        if kind not in seen and kind in ("turn", "candidate", "claim", "hiring", "wagons"):
            mover.inspect(f"{game.key}-{kind}", both=False)
        seen.add(kind)
        # A steal has to be picked before it can be sent.
        stealing = kind == "dice" and not any("steal" in each.sent for each in seats)
        seq = mover.move(picks or int(stealing)).waits_for(SHOWN, 0)["seq"]
        kinds = [each.waits_for(SHOWN, seq)["asked"] for each in seats]

    assert seats[0].sent | seats[1].sent == set(moves_of(game)) - unplayed
    [winner] = wire.view(match)["result"]["winners"]
    for seat, visitor in enumerate(seats):
        expect(visitor.page.locator(".result h2")).to_be_in_viewport()
        visitor.sees("You won" if seat == winner else "You lost").sees("whole and signed")


def at_both_sizes(visitor):
    for size in sorted(SIZES, key=lambda each: each == visitor.size):
        visitor.page.set_viewport_size(SIZES[size])
        visitor.sees_all_that_matters()
    return visitor


def long_names(wire, count):
    players = [wire.sign_up() for _ in range(count)]
    for player in players:
        player.name = f"{player.name} the Well-Remembered"
        player.request("PATCH", "/v1/me", {"name": player.name}).ok()
    return players


def opened(sit, players, view, size="phone"):
    """The table of whoever this view is for."""
    return at_both_sizes(sit(players[view["you"]], view, size))


def test_six_candidates_late_in_a_campaign(sit, wire):
    def crowded(view):
        secrets = sum(len(each["secrets"]) for each in view["state"]["candidates"])
        return view["decision"]["kind"] == "turn" and secrets >= 10

    players = long_names(wire, 6)
    view = play(players[0].start(*players[1:], seed=SEED), *players, until=crowded)
    ada = opened(sit, players, view)
    lying = [secret for each in view["state"]["candidates"] for secret in each["secrets"]]
    expect(ada.page.locator(".rostrum .card.secret")).to_have_count(len(lying))
    unknown = [secret for secret in lying if not secret["card"]]
    expect(ada.page.locator(".rostrum .card.back")).to_have_count(len(unknown))
    for card in ada.page.locator(".hand [data-pick]").all():
        card.click()
        at_both_sizes(ada)


def first_choices(view, players, until, choose=lambda view: None):
    """Plays on, by the first choice unless `choose` gives a move."""
    while not until(view := players[view["waiting_for"][0]["seat"]].view(view)):
        view = players[view["you"]].move(view, choose(view))["view"]
    return view


def test_a_hand_of_fifty_cards(sit, wire):
    def hoarding(view):
        if view["you"] == 0 and view["decision"]["kind"] == "claim":
            return {"type": "pass"}
        return None

    def full(view):
        return len(view["state"]["hand"]) >= 50 and view["decision"]["kind"] == "claim"

    players = wire.sign_up(), wire.sign_up()
    match = players[0].start(players[1], game=ELECTION, seed=SEED)
    ada = opened(sit, players, first_choices(match, players, full, hoarding))
    ada.press(".hand [aria-pressed=false]").press("[data-move=claim]")
    ada.sees("You get no change").click("Go back")
    ada.press("[data-move=pass]").sees("End the turn without a state?")


def test_partners_see_the_same_price_and_keep_their_state(sit, wire):
    def can_ask(view):
        return view["state"]["may_ask"] and view["state"]["turn_number"] > 4

    players = long_names(wire, 4)
    match = players[0].start(*players[1:], game=ELECTION, seed=SEED)
    view = first_choices(match, players, can_ask)
    asker, partner = view["you"], (view["you"] + 2) % 4
    race = next(r for r in view["state"]["row"] if r["needs"][asker] != r["needs"][partner])
    state = f".races [data-card={race['state']}]"
    ada = opened(sit, players, view).press(state).click("Ask partner")
    at_both_sizes(ada).send("ask")

    ben = opened(sit, players, players[partner].view(view), "desktop")
    price = [str(need) for need in race["needs"][asker] if need]
    assert ben.page.locator(f"{state} .pip b").all_inner_texts() == price
    ada.reaches(ben.press(".hand [data-pick]").send("give").seq).sees("Lent")
    expect(ada.page.locator(state)).to_have_attribute("aria-pressed", "true")


def test_a_pledge_is_explained(sit, wire):
    players = [wire.sign_up() for _ in range(3)]
    match = players[0].start(*players[1:], game=ELECTION, seed=SEED)
    view = first_choices(match, players, lambda view: view["decision"]["kind"] == "pledge")
    ada = opened(sit, players, view)
    assert ada.page.locator(".dice").count() == 0
    ada.move().sees("ranks second whatever the votes").inspect("result", both=False)


def test_eight_firms_an_auction_and_every_event_in_one_hand(sit, wire):
    def hiring_one(view):
        office = view["state"]["offices"][view["you"]]
        bids = [each["move"] for each in view["decision"]["choices"][1:]]
        return bids[0] if bids and not (view["state"]["lot"] or office["employees"]) else None

    players = long_names(wire, 8)
    terms = {"game": CUBICLES, "seed": SEED, "first_seat": 0, "options": {"auction": True}}
    view = players[0].start(*players[1:], **terms)
    bid = hiring_one(view)
    view = players[1].view(players[0].move(view, bid)["view"])
    ben = opened(sit, players, view).sees(f"{players[0].name} leads at ${bid['amount']:,}")
    ben.sees(f"Bid ${bid['amount'] + 5000:,}").open("me")

    view = first_choices(view, players, lambda v: v["decision"]["kind"] == "wagons", hiring_one)
    for giver in players[1:]:
        gift = {"type": "offer", "to": 0, "give": giver.view(view)["state"]["hand"]}
        number = giver.act(view, "moves", move=gift).ok(201)["view"]["state"]["last_offer"]
        players[0].act(view, "moves", move={"type": "accept", "offer": number}).ok(201)
    view = players[0].view(view)
    assert len(view["state"]["hand"]) == 40
    ada = opened(sit, players, view)
    at_both_sizes(ada.press(".hand [data-card=mandatory-webinar]")).click("Cancel")
    at_both_sizes(ada.click("End turn").sees("Discard 35 Events"))


def test_a_firm_is_warned_before_it_spends_or_loses_its_last_money(sit, wire):
    def reckless(view):
        moves = [each["move"] for each in view["decision"]["choices"]]
        bids = [move for move in moves if move["type"] == "bid"]
        staff = [bid for bid in bids if CUBICLES.cards[bid["card"]].type == "employee"]
        attacks = [move for move in moves if move["type"] == "attack"]
        dearest = max(staff, key=lambda bid: bid["amount"], default=None)
        return dearest or max(attacks, key=lambda move: len(move["attackers"]), default=None)

    def left_after_hiring(view):
        return view["state"]["offices"][view["you"]]["budget"] - reckless(view)["amount"]

    def overspends(view):
        return "amount" in (reckless(view) or ()) and left_after_hiring(view) <= 20_000

    players = wire.sign_up(), wire.sign_up()
    view = players[0].start(players[1], game=CUBICLES, seed="09" * 32, first_seat=0)
    view = first_choices(view, players, overspends, reckless)
    ada = opened(sit, players, view).press(f".pool [data-card={reckless(view)['card']}]")
    ada.press("[data-move=bid]").is_asked(f"That leaves you ${left_after_hiring(view):,}.")
    ada.is_asked("at $0 you are out").click("Go back").open("me")

    view = first_choices(view, players, lambda v: v["decision"]["kind"] == "defence", reckless)
    ada = opened(sit, players, view)
    for _ in range(ada.page.locator(".near [aria-pressed=true]").count()):
        ada.press(".near [aria-pressed=true]")
    ada.click("Take the hit").is_asked("and be bankrupt").is_asked("could help")
    assert players[view["you"]].view(view)["seq"] == view["seq"]
    ada.confirm("Take the hit").sees("You lost").sees("is bankrupt, so one firm is left")


def test_a_game_with_no_table_is_played_from_its_choices(visit, wire):
    player = wire.sign_up()
    ada = visit("me", player)
    ada.page.route(
        "**/table/games.js",
        lambda route: route.fulfill(
            response=(real := route.fetch()), body=real.text().replace("TABLES[game]", "null")
        ),
    )
    match = player.create("me", "bot", game=CUBICLES, seed=SEED, first_seat=0)
    ada.open(f"match/{match['id']}").sees("Resource deck size").send("bid")
    ada.sees(f"{player.name} takes")
