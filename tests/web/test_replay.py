"""Stepping through a match, its analysis, and playing on from a position."""

import math

import pytest
from playwright.sync_api import expect

from games import registry
from tests.service.client import SEED, at, over_the_wire, play

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="session")
def played(service):
    """Cat's last view of a match in which both sides have played at random, and Cat."""
    wire = over_the_wire(service.url)
    cat, dan = wire.sign_up("Cat Castell"), wire.sign_up("Dan Dorsey")
    match = cat.start(dan, game=registry.find("campaign-secrets"), first_seat=0, seed=SEED)
    return play(match, cat, dan), cat


def in_view(visitor, *selectors):
    """Scrolling is by whole pixels, so a sliver may be cut off."""
    for selector in selectors:
        expect(visitor.page.locator(selector)).to_be_in_viewport(ratio=0.95)


def test_every_way_of_moving_keeps_the_table_in_view(visit, wire, played):
    match, _ = played
    deal, last = 4, match["seq"]
    reader = visit(f"replay/{match['id']}").reaches(deal).sees("whole and signed")
    page = reader.page
    reader.click("Next move").reaches(deal + 1)
    reader.choose("Seen as", "Seen as Dan Dorsey")
    page.get_by_label("Seen as").press("ArrowRight")
    reader.reaches(deal + 2)
    for key, seq in [("ArrowLeft", deal + 1), ("End", last), ("Home", deal)]:
        page.keyboard.press(key)
        reader.reaches(seq)
    expect(page.get_by_label("Seen as").locator(":checked")).to_contain_text("Dan Dorsey")

    expect(page.locator(".table")).to_contain_text("Hand of Dan Dorsey")
    assert page.locator(".table").get_by_text("You", exact=True).count() == 0
    reader.click(f"Event {last - 5}:").reaches(last - 5)
    in_view(reader, ".table", ".replay-controls", ".story [aria-current=step]")

    plot = page.locator(".chart-plot")
    middle = (deal + last) // 2
    width = plot.bounding_box()["width"]
    plot.click(position={"x": width * (middle - deal) / (last - deal), "y": 20})
    reader.reaches(middle)
    points = wire.get(at(match, "scores")).ok()["points"]
    scores = [each for each in points if each["seq"] <= middle][-1]["scores"]
    expect(page.locator(".line-chart figcaption b")).to_have_text([str(each) for each in scores])
    in_view(reader, ".story [aria-current=step]")
    reader.inspect("replay", both=False)
    in_view(reader, ".table", ".replay-controls")

    reader.click("Explain", "link").sees(f"Case file of event {middle}")
    reader.click("Replay", "link").reaches(middle)
    link = page.get_by_label("Link to this position").input_value()
    assert link.endswith(f"/#/replay/{match['id']}?at={middle}&as=1")

    page.get_by_role("slider").fill(str(last - 2))
    reader.reaches(last - 2).click("Autoplay").reaches(last)
    expect(page.get_by_role("button", name="Autoplay", exact=True)).to_be_visible()


def test_from_a_turning_point_to_playing_on(visit, played):
    match, cat = played
    reader = visit(f"replay/{match['id']}", cat, size="phone").click("Analysis")
    page = reader.click("Analyse this match").page
    analysis = reader.until(lambda: ready_analysis(cat, match), "the analysis")
    positions = analysis["positions"]
    reader.sees("Turning points").click("Chart").sees("Winning chances")
    chances = [f"{math.floor(100 * chance + 0.5)}%" for chance in positions[0]["chances"]]
    expect(page.locator(".line-chart figcaption b")).to_have_text(chances)

    # Which moves are marked is the evaluator's affair, so this marks one whatever it has found.
    mistake = next(each for each in positions[8:] if each["seat"] == 1)
    mistake["better"] = {"move": {}, "label": "<i>This</i>", "played": "That", "cost": 0.99}
    page.route("**/analysis?*", lambda route: route.fulfill(json=analysis))
    reader.becomes(cat, f"replay/{match['id']}").click("Analysis").click(
        "Dan Dorsey Mistake .99%"
    ).reaches(mistake["seq"])
    reader.sees("Better: <i>This</i>").inspect("analysis", both=False)
    in_view(reader, ".table", ".replay-controls")
    reader.click("Moves")
    in_view(reader, ".table", ".replay-controls", ".story [aria-current=step]")
    reader.click("Analysis").click("Try it: <i>This").reaches(mistake["seq"] - 1)
    expect(page.get_by_role("radio", name="Dan Dorsey")).to_be_checked()
    reader.choose("Against", "Bot: rules of thumb").confirm("Start")
    page.wait_for_url("**/#/match/*")
    fork = cat.view(reader.match)
    assert (fork["fork_of"], fork["fork_at"], fork["you"]) == (match["id"], mistake["seq"] - 1, 1)
    assert (fork["status"], fork["seats"][0]["level"]) == ("playing", "heuristic")


def ready_analysis(player, match):
    found = player.get(at(match, "analysis"), optional="true", wait=5).json
    return found["status"] == "ready" and found
