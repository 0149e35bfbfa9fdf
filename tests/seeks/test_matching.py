"""Who is matched with whom, and when."""

import pytest

from events.times import stamp
from games import registry
from tests.exports import verified
from tests.seeks.seeking import (
    GAME,
    JOIN_MS,
    leftovers,
    match_of,
    pass_time,
    players_in,
    read,
    seek,
    withdraw,
)
from tests.service.client import at, wanted
from workers.seeks.choosing import ANYONE_AFTER_MS


@pytest.fixture
def rated(api, hustings, monkeypatch):
    """Signs up a player with a rating."""
    ratings = {}
    monkeypatch.setattr(hustings.ratings, "of", lambda player: ratings.get(player, {}))

    def rated(rating):
        player = api.sign_up()
        ratings[player.id] = {GAME: {"rating": rating}}
        return player

    return rated


def test_two_newcomers_meet_at_once_in_a_match_that_verifies(hustings, clock, api, ada, ben):
    first = seek(ada, rated=True, clock={"move_seconds": 30})
    assert (first["status"], first["match"], first["player"]["name"]) == ("open", None, "Ada")
    assert api.items("/v1/seeks") == [first]
    second = seek(ben, rated=True, clock={"move_seconds": 30})
    assert (second["status"], second["match"]) == ("matched", read(ada, first, wait=60)["match"])
    assert api.items("/v1/seeks") == []

    match = match_of(ada, first)
    assert [seat["kind"] for seat in match["seats"]] == ["invite", "invite"]
    assert (match["join_by"], match["rated"]) == (stamp(clock.ms + JOIN_MS), True)
    assert match["clock"] == first["clock"]
    assert match["seek"]
    hustings.notifier.catch_up()
    hustings.projector.catch_up()
    for player in (ada, ben):
        assert [(each["kind"], each["sender"]) for each in player.inbox()] == [("invitation", None)]
        assert [each["type"] for each in player.items("/v1/me/notifications")] == ["pairing"]
        player.act(match, "cancel").problem(403, "forbidden")
        player.join(match, entropy="ab" * 32)
    ada.act(match, "resign").ok(201)
    assert verified(ada.get(at(match, "export")).body, keys=None).sound
    pass_time(hustings, JOIN_MS + 1000)
    assert read(ben, second) == second
    assert leftovers(hustings) == []


def test_every_variant_fills_its_table(api, game):
    players = [api.sign_up() for _ in range(max(each.seats for each in game.variants))]
    for variant in game.variants:
        terms = {"game": game.key, "seats": variant.seats, "options": dict(variant.options)}
        seeks = [seek(player, **terms) for player in players[: variant.seats]]
        assert [each["status"] for each in seeks] == ["open"] * (variant.seats - 1) + ["matched"]
        match = match_of(players[0], seeks[0])
        assert players_in(match) == {player.id for player in players[: variant.seats]}
        assert match["options"] == seeks[0]["options"]


def test_terms_are_compared_with_their_defaults_filled_in(ada, ben):
    plain = seek(ada)
    unlike = [{"rated": True}, {"seats": 3}, {"clock": {"bank_seconds": 1}}]
    for terms in [*unlike, {"game": registry.keys()[1]}]:
        assert seek(ben, **terms)["status"] == "open"
    spelled_out = {name: plain[name] for name in ("game", "seats", "options", "clock", "rated")}
    assert seek(ben, **spelled_out)["match"] == match_of(ada, plain)["id"]


@pytest.mark.parametrize(
    "terms", [{"game": "chess"}, {"options": {"colour": 1}}, {"clock": {"move_seconds": 0}}]
)
def test_bad_terms_get_the_errors_of_a_match(ada, terms):
    refused = ada.post("/v1/seeks", **{"game": GAME, **terms}).problem(422, "invalid")
    assert (
        refused["errors"] == ada.post("/v1/matches", **wanted("me", "open") | terms).json["errors"]
    )


@pytest.mark.parametrize("seats", [-1, 0, 1, 99, 2**70, "2", [{"kind": "me"}], None, True])
def test_seats_is_a_count_that_the_game_allows(ada, seats):
    assert ada.post("/v1/seeks", game=GAME, seats=seats).wrong_fields() == {"seats"}


def test_the_nearest_rating_goes_first_and_then_the_longest_wait(clock, ada, rated):
    far, near = rated(1410), rated(1560)
    seek(far)
    oldest = seek(near)
    clock.ms += 1
    seek(near)
    assert seek(ada)["match"] == match_of(near, oldest)["id"]


@pytest.mark.parametrize(("gap", "ms"), [(400, 6000), (5000, ANYONE_AFTER_MS)])
def test_the_range_widens_until_anyone_will_do(hustings, clock, ada, rated, gap, ms):
    sought = seek(ada)
    seek(rated(1500 - gap))
    pass_time(hustings, ms - 1000)
    assert read(ada, sought)["status"] == "open"
    pass_time(hustings, 1000)
    assert read(ada, sought)["status"] == "matched"


def test_nobody_meets_themselves(hustings, clock, api, ada, ben):
    seek(ada, seats=3), seek(ada, seats=3), seek(ben, seats=3), seek(ben), seek(ben)
    pass_time(hustings, ANYONE_AFTER_MS)
    assert len(api.items("/v1/seeks")) == 5


@pytest.mark.parametrize("first_blocks", [True, False])
def test_a_block_keeps_two_apart_until_it_is_lifted(hustings, clock, ada, ben, first_blocks):
    blocker, blocked = (ada, ben) if first_blocks else (ben, ada)
    sought = seek(ada)
    blocker.request("PUT", f"/v1/me/blocks/{blocked.id}")
    seek(ben)
    pass_time(hustings, ANYONE_AFTER_MS)
    assert read(ada, sought)["status"] == "open"
    blocker.request("DELETE", f"/v1/me/blocks/{blocked.id}")
    pass_time(hustings, 1000)
    assert read(ada, sought)["status"] == "matched"


def test_a_block_holds_between_any_two_at_a_larger_table(clock, api, ada, ben, cat):
    ada.request("PUT", f"/v1/me/blocks/{ben.id}")
    for player in (ada, ben, cat):
        assert seek(player, seats=3)["status"] == "open"
        clock.ms += 1
    dan = api.sign_up()
    assert players_in(match_of(dan, seek(dan, seats=3))) == {ada.id, cat.id, dan.id}


def test_the_list_pages_and_filters(clock, api, ada, ben):
    seeks = []
    for number in range(7):
        terms = {"game": registry.keys()[number % 2], "clock": {"move_seconds": number + 1}}
        seeks.append(seek(ada if number < 3 else ben, **terms))
        clock.ms += 1
    assert api.items("/v1/seeks", limit=2) == seeks
    assert api.items("/v1/seeks", limit=2, game=GAME) == seeks[::2]
    assert api.items("/v1/seeks", limit=1, player=ada.id) == seeks[:3]


def test_a_seek_is_only_its_players(api, ada, ben):
    sought = seek(ada)
    ben.get(f"/v1/seeks/{sought['id']}").problem(404, "not-found")
    withdraw(ben, sought).problem(404, "not-found")
    ada.get("/v1/seeks/{0}").problem(404, "not-found")
    api.post("/v1/seeks", game=GAME).problem(401, "unauthenticated")
    assert read(ada, sought) == sought


def test_open_seeks_and_live_matches_are_limited(hustings, limited, ada, ben):
    strict = ada.through(limited(open_seeks=2, live_matches=1))
    first, _ = seek(strict), seek(strict)
    assert (
        "2 open seeks" in strict.post("/v1/seeks", game=GAME).problem(429, "rate-limited")["detail"]
    )
    withdraw(strict, first)
    seek(strict)
    match = match_of(ben, seek(ben))
    ada.create("me", "open")
    hustings.projector.catch_up()
    for refused in (strict.post("/v1/seeks", game=GAME), strict.act(match, "join")):
        assert "live matches" in refused.problem(429, "rate-limited")["detail"]
