"""`hustings bot` against a real service."""

import json

import pytest

from events.match import Match
from games import registry
from games.shapes import plain
from projections import narration, views
from tests.lossy import lossy_http
from tests.running import ONE_OF_EACH, Running, wait_until
from tests.service.client import SEED, over_the_wire, play
from tests.signing import Signer

pytestmark = pytest.mark.thorough

CUBICLES = registry.find("cubicles")


@pytest.fixture
def host(wire):
    return wire.sign_up()


def test_it_plays_every_game_at_once_with_the_arenas_views(service, host, start_bot, tmp_path):
    bot = start_bot(service.url, "recording")
    matches = [host.create(bot.seat, "bot", game=game) for game in registry.newest()]
    for match in matches:
        outcome, winners = bot.wait_for_end(match), host.view(match)["result"]["winners"]
        assert outcome == {(0,): "won", (1,): "lost"}.get(tuple(winners), "no winner")
    given = [json.loads(line) for line in (tmp_path / "views.jsonl").read_text().splitlines()]
    profile = host.get(f"/v1/players/{bot.id}").ok()
    names = {bot.id: profile["name"]}
    assert profile["bot"]
    for match in matches:
        events = bot.lost_nothing(host, match)
        own = [view for view in given if view["id"] == match["id"]]
        for view in (own[0], own[-1]):
            in_arena = plain(views.view(Match.replayed(events[: view["seq"]]), 0))
            narration.name_view(in_arena, names)
            assert view == in_arena
    assert bot.log == ""
    assert bot.stop() == 0


def test_it_loses_no_move_to_a_bad_network(service, host, start_bot):
    with lossy_http(service.port) as (url, lost):
        bot = start_bot(url, "choose")
        matches = [host.create(bot.seat, "bot", game=game) for game in registry.newest()]
        wait_until(lambda: lost["streams"])
        matches.append(host.create("bot", bot.seat, "bot", game=CUBICLES))
        for match in matches:
            bot.wait_for_end(match)
    for match in matches:
        bot.lost_nothing(host, match)
    assert min(lost["requests"], lost["replies"]) > lost["seen"] / 50


def test_it_loses_no_move_when_it_and_the_service_are_killed(tmp_path, start_bot):
    (tmp_path / "service").mkdir()
    with Running(tmp_path / "service", ONE_OF_EACH) as service:
        host, bot = over_the_wire(service.url).sign_up(), start_bot(service.url, "choose")
        player, game = bot.id, registry.find("election-night")
        matches = [host.create(bot.seat, "me", game=game) for _ in range(2)]

        def play_to(seq):
            for match in matches:
                view = host.view(match, until="turn", wait=30)
                view = play(view, None, host, until=lambda view: view["seq"] > seq)
                assert view["status"] == "playing"

        for seq, victims in ((10, [bot]), (20, [service]), (30, [service, bot])):
            play_to(seq)
            for victim in victims:
                victim.kill()
            for victim in victims:
                victim.start()
        play_to(40)
        assert bot.id == player
        for match in matches:
            host.act(match, "resign").ok(201)
            assert bot.wait_for_end(match) == "won"
            bot.lost_nothing(host, match)


def test_it_gets_the_receipt_of_a_move_that_was_held_when_it_died(service, host, start_bot):
    bot = start_bot(service.url, "choose")
    match = host.create(bot.seat, "me", game=CUBICLES, seed=SEED, first_seat=0)
    assert host.view(match, until="turn", wait=30)["decision"]
    bot.kill()
    assert [each["kind"] for each in bot.receipts(match)] == ["join"]
    host.act(match, "resign").ok(201)
    assert bot.start().wait_for_end(match) == "won"
    bot.lost_nothing(host, match)
    assert [each["kind"] for each in bot.receipts(match)] == ["join", "move"]


def test_a_faulty_function_is_explained_and_play_goes_on(service, host, start_bot):
    bot = start_bot(service.url, "faulty")
    match = host.create(bot.seat, "bot", game=CUBICLES, seed=SEED, first_seat=0)
    bot.wait_for_end(match)
    said = [line for line in bot.log.splitlines() if line.startswith(match["id"])]
    expected = (
        "At seq 3, mine:faulty raised KeyError('no such field'). Playing the first choice instead",
        "must return a move as a dict, not NoneType.",
        "returned a move that is not JSON.",
        'returned {"type":"fly"}, which was refused. move.type: Must be one of',
        '"card":"none","type":"bid"}, which was refused (CU-',
    )
    for line, text in zip(said, expected, strict=True):
        assert text in line
    assert 'return view["no such field"]' in bot.log
    assert "refusal" in {each["kind"] for each in bot.receipts(match)}
    bot.lost_nothing(host, match)


def test_the_function_can_make_an_offer_as_in_the_arena(service, host, start_bot):
    bot = start_bot(service.url, "offering")
    match = host.create(bot.seat, "me", game=CUBICLES, seed=SEED, first_seat=0)
    play(host.view(match, until="turn", wait=30), None, host)
    bot.wait_for_end(match)
    moves = [event["data"].get("move") for event in bot.lost_nothing(host, match)]
    assert [move["type"] for move in moves if move].count("offer") == 1
    repeated, closed = bot.log.splitlines()
    assert "which it has played already" in repeated
    assert "That offer is not open to you" in closed


def test_it_declines_other_games_and_keeps_to_its_number_of_matches(service, host, start_bot):
    bot = start_bot(service.url, "choose", "--game", "cubicles", "--at-once", "1")
    other = host.create(bot.seat, "bot", game=registry.find("election-night"))
    bot.wait_for(f"{other['id']} election-night: declined")
    assert host.view(other)["seats"][0]["declined"]
    first = host.create(bot.seat, "open", game=CUBICLES)
    bot.wait_for(f"{first['id']} cubicles: joined")
    second = host.create(bot.seat, "open", game=CUBICLES)
    assert host.view(second, after=1, wait=1.5)["seq"] == 1
    host.act(first, "cancel").ok(201)
    assert bot.wait_for_end(first) == "cancelled"
    bot.wait_for(f"{second['id']} cubicles: joined")


def test_it_takes_over_a_players_seats_until_its_token_is_revoked(service, host, start_bot):
    token = host.post("/v1/me/tokens", name="bot").ok(201)
    unsigned = host.create("me", "bot", game=CUBICLES, visibility="private")
    foreign = host.create("open", "bot", game=CUBICLES, first_seat=0)
    host.join(foreign, signing_key=Signer("elsewhere").jwk)
    bot = start_bot(service.url, "choose", HUSTINGS_TOKEN=token["token"])
    assert bot.id == host.id
    bot.wait_for_end(unsigned)
    bot.wait_for(f"{foreign['id']}: Its seat was joined with another signing key")
    assert host.request("DELETE", f"/v1/me/tokens/{token['id']}").status == 204
    assert bot.process.wait(30) == 1
    assert "refuses the token" in bot.log.splitlines()[-1]
    assert token["token"] not in bot.log + bot.output


def test_a_bad_start_gets_one_line(service, host, start_bot, tmp_path):
    (tmp_path / "token").write_text(f"{host.token}\n")
    bot = start_bot(service.url, "choose", "--token-file", "token")
    for arguments, text in {
        ("mine:choose", "--token", host.token): "already playing",
        ("mine:choose", "--token", "hst_wrong"): "refuses the token",
        ("mine:choose", "--token", "two\nlines"): "not a token",
        ("mine:choose", "--name", host.name): f"Cannot sign up as {host.name}.",
        ("mine:choose", "--game", "chess"): "has no game chess. It has ",
        ("mine:choose", "--server", f"{service.url}/docs"): "is not a Hustings server",
        ("mine:calls",): "not a function",
        ("yours:choose",): "Cannot load yours:choose",
    }.items():
        done = bot.run("bot", "--server", service.url, *arguments)
        [line] = done.stderr.splitlines()
        assert (done.returncode, text in line) == (1, True), line
