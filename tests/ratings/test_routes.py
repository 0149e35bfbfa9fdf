"""Ratings as players see them."""

import random

import pytest

from games import registry
from projections.ratings.fold import ratings_in
from tests.archive.past import archive_all, finished
from tests.ledger.following import entries
from tests.ratings.entries import GAME, TEAMS, amended, entry, season
from tests.ratings.serving import archive_url, enter, history, leaderboard, rated, signed_up
from tests.service.client import play

pytestmark = pytest.mark.usefixtures("short_waits")

__all__ = ["archive_url"]


def rule(arbiter, player, match, **remedy):
    filed = player.act(match, "disputes", seq=4, reason="No").ok(201)
    ruling = {"verdict": "upheld", "reason": "So it was.", **remedy}
    arbiter.post(f"/v1/disputes/{filed['id']}/ruling", **ruling).ok(201)


def test_a_match_is_rated_then_amended_from_the_archive_then_made_void(hustings, ada, ben, arbiter):
    finished(ada, ben)
    ben.act(ada.start(ben, rated=True), "resign").ok(201)
    match = finished(ada, ben, rated=True)
    rated(hustings)
    game = match["game"]
    won = {"rating": 1579, "deviation": 242, "matches": 1, "provisional": True}
    assert ada.get("/v1/me").ok()["ratings"] == hustings.ratings.of(ada.id) == {game: won}

    archive_all(hustings)
    for remedy in ({"remedy": "set_result", "winners": [1]}, {"remedy": "void"}):
        rule(arbiter, ben, match, **remedy)
        rated(hustings)
    assert [
        (each["match"], each["rating"], each["change"], each["matches"], each["amended"])
        for each in history(ben, ada.id, game)
    ] == [
        (match["id"], 1579, 79, 1, False),
        (match["id"], 1421, -158, 1, True),
        (match["id"], 1500, 79, 0, True),
    ]
    assert ada.get("/v1/me").ok()["ratings"] == {}


@pytest.mark.parametrize(("game", "teams"), [(GAME, TEAMS), ("cubicles", [[0], [1], [2], [3]])])
def test_four_seats_with_leavers(hustings, api, game, teams):
    players = [api.sign_up() for _ in range(4)]
    view = players[0].start(*players[1:], game=registry.find(game), rated=True)
    play(view, *players, until=lambda view: view["seq"] > 8)
    for seat in (0, 1, 3):
        players[seat].act(view, "resign").ok(201)
    rated(hustings)
    assert [each["teams"] for each in entries(api)] == [teams]
    points = [hustings.ratings.of(player.id)[game]["rating"] for player in players]
    assert points[2] == max(points) > 1500 > points[0] == min(points)


def test_a_history_is_paged_both_ways_across_redis_and_the_archive(hustings, api):
    players = signed_up(hustings, 5)
    played = season(random.Random(3), players, 30)
    enter(hustings, played[:15])
    rated(hustings)
    archive_all(hustings)
    enter(hustings, played[15:])
    rated(hustings)
    whole = history(api, players[0])
    assert whole[0]["index"] < 15 < whole[-1]["index"]
    assert history(api, players[0], limit=4) == whole
    assert history(api, players[0], limit=4, order="newest") == whole[::-1]
    rating = ratings_in(played)[players[0]][GAME]["rating"]
    assert 1500 + sum(each["change"] for each in whole) == whole[-1]["rating"] == rating


def test_a_leaderboard_has_only_established_active_players_and_programs_apart(
    hustings, api, monkeypatch
):
    *players, new = signed_up(hustings, 9)
    played = [entry(n, players, list(range(1, 9))) for n in range(10)]
    enter(hustings, played[:9])
    rated(hustings)
    assert leaderboard(api) == []
    enter(hustings, [played[9], entry(10, [new, players[7]], [1, 2])])
    rated(hustings)
    hustings.accounts.change(players[0], bot=True)
    hustings.accounts.disable(players[2])
    hustings.accounts.delete(players[3])

    def listed(**query):
        return [(each["rank"], each["player"]["id"]) for each in leaderboard(api, **query)]

    people = list(enumerate([players[1], *players[4:]], 1))
    assert listed() == listed(limit=2) == people
    assert listed(bot="true") == [(1, players[0])]
    assert leaderboard(api)[0].items() >= hustings.ratings.of(players[1])[GAME].items()
    api.get(f"/v1/players/{players[3]}/ratings/{GAME}").problem(404, "not-found")

    monkeypatch.setattr("service.routes.ratings._AT_ONCE", 1)
    monkeypatch.setattr("service.routes.ratings._MOST_READS", 2)
    assert listed() == people
    enter(hustings, [amended(11, played[0], [1] * 8, "void")])
    rated(hustings)
    assert listed() == [(1, players[7])]


def test_bad_requests(api, ada):
    own = f"/v1/players/{ada.id}/ratings"
    for path in ("/v1/games/chess/leaderboard", f"{own}/chess", f"/v1/players/x/ratings/{GAME}"):
        api.get(path).problem(404, "not-found")
    board = api.get(f"/v1/games/{GAME}/leaderboard", cursor="1", bot="maybe", limit=0)
    assert board.wrong_fields() == {"cursor", "bot", "limit"}
    assert api.get(f"{own}/{GAME}", cursor="-1", order="up").wrong_fields() == {"cursor", "order"}
    assert history(api, ada.id) == []
