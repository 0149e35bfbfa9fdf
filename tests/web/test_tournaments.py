"""Creating, entering, directing and checking a tournament."""

import shlex

import pytest
from playwright.sync_api import expect

from tests.running import hustings, wait_until

pytestmark = pytest.mark.thorough


def pairings(wire, cup, number):
    """The pairings of a round, once all of its matches exist."""

    def ready():
        found = [p for p in wire.get(cup).ok()["pairings"] if p["round"] == number]
        paths = [f"/v1/matches/{each['match']}" for each in found if each["match"]]
        return all(wire.get(path).status == 200 for path in paths) and found

    return wait_until(ready)


def play_round(wire, cup, number, players):
    """Whoever comes later among `players` resigns."""
    for pairing in pairings(wire, cup, number):
        if pairing["outcome"] is None:
            match, ids = {"id": pairing["match"]}, [each["id"] for each in pairing["players"]]
            rivals = [player for player in players if player.id in ids]
            for rival in rivals:
                if rival.view(match)["you"] is None:
                    rival.join(match)
            rivals[-1].act(match, "resign").ok(201)


def rows(visitor, table):
    found = visitor.page.get_by_role("group", name=table, exact=True).locator("tbody tr")
    texts = found.evaluate_all(
        "all => all.map(row => [...row.cells].map(cell => cell.textContent))"
    )
    # What follows is for screen readers.
    return [[text.partition(". Round")[0] for text in row] for row in texts]


def test_a_director_runs_a_tournament_of_four(visit, wire, size, tmp_path):
    def named(name):
        return f"{name} of the {size}"

    dee = wire.sign_up(named("Dee"))
    user = visit("tournaments?show=mine", dee, size=size).sees("not entered or directed any")
    user.click("New tournament", "link").fill("Its name", "<b>Spring</b> cup")
    user.choose("For each move", "1 day").inspect("tournament-new", both=False)
    user.click("Create the tournament").sees("Nobody has entered").sees("<b>Spring</b> cup")
    expect(user.page.get_by_role("button", name="Start")).to_be_disabled()
    address, cup = f"tournament/{user.match['id']}", f"/v1/tournaments/{user.match['id']}"

    user.becomes(None, address).fill("Your name", named("Ann")).click("Enter the tournament")
    ann = user.sees("You have entered").player(wire)
    players = [ann, *(wire.sign_up(named(name)) for name in ("Ben", "Cat", "Dev"))]
    for player in players[1:]:
        player.post(f"{cup}/join").ok(201)
    user.becomes(dee, address).sees("4 players").click("Start").confirm("Start")
    user.sees("Round 1 of 3").sees("Waiting for both").click("Pause").sees("clock is stopped")
    assert ann.get(cup).ok()["paused"]
    user.click("Resume").sees("starts by itself")

    play_round(wire, cup, 1, players)
    user.becomes(ann, address).sees("Round 2: you play").sees("Take your seat in time")
    user.inspect("tournament-paired", both=False).click("Take your seat")
    user.page.wait_for_selector(".match[data-seq]")
    view = ann.view(user.match)
    assert view["seats"][view["you"]]["entropy_given"]

    user.becomes(dee, address).sees("Round 2 of 3")
    play_round(wire, cup, 2, players)
    user.sees("Round 3 of 3").click("Remove a player").choose("Player", named("Dev"))
    user.confirm("Remove").sees("Removed").sees("Walkover")
    user.click("Previous round").sees("Round 2 of 3")
    play_round(wire, cup, 3, players)

    expect(user.page.get_by_role("list", name="Podium")).to_contain_text(f"Winner{ann.name}6")
    assert [row[2] for row in rows(user, "Standings")] == ["6", "4", "2", "0"]
    user.click("Crosstable").inspect("tournament-over", both=False)
    assert [row[3:] for row in rows(user, "Crosstable")] == [
        ["", "2", "2", "2"],
        ["0", "", "2", "2"],
        ["0", "0", "", "2"],
        ["0", "0", "0", ""],
    ]
    with user.page.expect_download() as download:
        user.click("Download the tournament")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    _, *arguments = shlex.split(user.page.get_by_label("Then run this").input_value())
    done = hustings(*arguments, cwd=tmp_path)
    assert (done.returncode, f"   1       6  {ann.name}" in done.stdout) == (0, True), done.stdout
    user.go("Tournaments").sees(f"Won by {ann.name}")


def test_a_swiss_by_invitation_has_a_bye_and_is_called_off(visit, wire):
    host, *invited = players = [wire.sign_up() for _ in range(3)]
    director = visit("tournaments/new", host).fill("Its name", "Club night")
    director.tick("Swiss").tick("I play too")
    director.choose("Starts", "At a set time").fill("Start, in your time", "2020-01-01T12:00")
    director.click("Create").sees("Choose a start in the future").choose("Starts", "When I say")
    director.choose("Who may enter", "Only those I invite").fill("Their names", "Nobody Much")
    director.click("Create").sees("No player is called")
    director.fill("Their names", "\n".join(each.name for each in invited)).click("Create")
    director.sees("You have entered").sees("Invited, and not entered")
    address, cup = f"tournament/{director.match['id']}", f"/v1/tournaments/{director.match['id']}"
    director.click("Withdraw").sees("Nobody has entered").click("Enter the").sees("1 player")
    director.becomes(None, address).sees("By invitation only")

    for player in invited:
        player.post(f"{cup}/join").ok(201)
    host.post(f"{cup}/start").ok(201)
    play_round(wire, cup, 1, players)
    director.becomes(host, address).sees("Round 2 of 2").click("Crosstable")
    # All have the same first rating, so the last to enter has the first bye.
    first_round = {row[1]: row[3] for row in rows(director, "Crosstable")}
    assert first_round[invited[1].name] == "2bye"
    assert (first_round[host.name][:3], first_round[invited[0].name][:3]) == ("2v ", "0v ")
    director.inspect("tournament-swiss", both=False).click("Call off").confirm("Keep it")
    assert host.get(cup).ok()["status"] == "playing"
    director.click("Call off").confirm("Call it off").sees("Its director called it off.")
    director.go("Tournaments").sees("Club night").inspect("tournaments", both=False)


def test_an_entrant_who_withdraws_in_play_is_asked_first(visit, wire):
    host, entrant, *_ = players = [wire.sign_up() for _ in range(4)]
    terms = {"name": "Short cup", "game": "cubicles", "format": "round-robin"}
    created = host.post("/v1/tournaments", **terms).ok(201)
    for player in players:
        player.post(f"/v1/tournaments/{created['id']}/join").ok(201)
    host.post(f"/v1/tournaments/{created['id']}/start").ok(201)
    user = visit(f"tournament/{created['id']}", entrant).click("Withdraw")
    user.is_asked("cannot come back").confirm("Withdraw").sees("You have withdrawn")
