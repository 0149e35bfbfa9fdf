"""Creating, entering and listing tournaments: refusals, quotas and retries."""

import pytest

from tests.tournaments.organising import TERMS, work


def test_entries(organise, ada, ben, cat):
    cat.request("PATCH", "/v1/me", {"invitations": "nobody"}).ok()
    cup = organise(0, start=False, invited=[ada.id, cat.id])
    assert [(n["type"], n["tournament"]) for n in cup.news(ada)] == [("invitation", cup.id)]
    assert cup.news(cat) == []
    cup.act(ben, "join").problem(403, "forbidden")
    assert cup.act(ada, "join").ok(201) == cup.act(ada, "join").ok(200)
    cup.act(cup.director, "start").problem(409, "wrong-status")
    for action in ("start", "pause", "resume", "cancel"):
        cup.act(ada, action).problem(403, "forbidden")
    cup.act(ada, "remove", player=ada.id).problem(403, "forbidden")
    assert cup.act(ada, "withdraw").ok(201)["entrants"] == []
    cup.act(ada, "join").ok(201)
    cup.direct("remove", player=ada.id)
    cup.act(ada, "join").problem(403, "forbidden")


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"name": "a\x1b[2J"},
        {"format": "cup"},
        {"rounds": 31},
        {"join_seconds": 0},
        {"starts_at": "2020-01-01T00:00:00Z"},
        {"invited": ["0" * 20]},
        {"options": {"colour": 1}},
    ],
)
def test_bad_terms_are_refused_by_name(ada, wrong):
    [field] = ada.post("/v1/tournaments", **TERMS | wrong).wrong_fields()
    assert field.partition(".")[0] in wrong


def test_pairings_ignore_blocks_and_quotas(organise, limited, hustings):
    cup, strict = organise(2), limited(live_matches=1, open_invitations=1, tournaments=1)
    [(match, first, second)] = cup.tables()
    for other in (second, cup.director):
        assert first.request("PUT", f"/v1/me/blocks/{other.id}").status < 300
    first.create("me", "open")
    hustings.projector.catch_up()
    cup.director.through(strict).create("me", second)
    for player in (first, second):
        player.through(strict).join(match)
    first.through(strict).post("/v1/tournaments", **TERMS).problem(429, "rate-limited")
    first.act(match, "resign").ok(201)
    work(hustings)
    first.through(strict).post("/v1/tournaments", **TERMS).ok(201)


def test_a_retry_with_its_key_does_nothing_again(organise, ada, hustings):
    def keyed(player, path, body):
        return player.request("POST", path, body, {"Idempotency-Key": path}).ok(201)

    assert keyed(ada, "/v1/tournaments", TERMS) == keyed(ada, "/v1/tournaments", TERMS)
    cup = organise(2)
    keyed(cup.director, f"{cup.path}/pause", {})
    resumed = cup.direct("resume")
    assert keyed(cup.director, f"{cup.path}/pause", {}) == resumed
    # As after a crash that came before the reply was stored.
    [claim] = hustings.store.redis.keys(f"claim:{cup.director.id}:*")
    assert cup.director.name.encode() not in hustings.store.redis.hget(claim, "reply")
    hustings.store.redis.hdel(claim, "reply")
    hustings.store.redis.hset(claim, "busy_until", 0)
    assert keyed(cup.director, f"{cup.path}/pause", {}) == resumed


def test_the_list_is_paged_and_filtered(organise, api, clock):
    cups = []
    for number in range(3):
        clock.ms += 1
        cups.insert(0, organise(2, start=number == 1))

    def listed(**query):
        return [each["id"] for each in api.items("/v1/tournaments", limit=1, **query)]

    assert listed() == [cup.id for cup in cups]
    assert listed(status="waiting") == [cups[0].id, cups[2].id]
    assert listed(player=cups[1].players[0].id) == listed(status="playing") == [cups[1].id]
    assert listed(game="cubicles") == []
    api.get("/v1/tournaments/nothing").problem(404, "not-found")
