"""A tournament through the API, from its entries to its table."""

import pytest

from events.match.removals import DELETED_BY_OWNER
from events.times import stamp
from tests.service.client import at
from tests.tournaments.organising import TERMS, verify, work


@pytest.fixture
def organise(organise, tmp_path):
    """Whatever a test does to a tournament, its table must verify afterwards."""
    made = []
    yield lambda *entrants, **terms: made.append(organise(*entrants, **terms)) or made[-1]
    for each in made:
        status, printed = verify(each.save(tmp_path / each.id))
        assert status == 0, printed


def outcomes(cup):
    return [(each["outcome"], each["points"]) for each in cup.view()["pairings"]]


def test_a_round_robin_plays_itself_out(organise):
    cup = organise(3, format="round-robin", rated=True, clock={"move_seconds": 90})
    [(match, first, second)] = cup.tables()
    view = first.view(match)
    assert (view["tournament"], view["rated"], view["clock"]["move_seconds"]) == (cup.id, True, 90)
    assert [seat["player"]["id"] for seat in view["seats"]] == [first.id, second.id]
    ended = cup.play_out()
    assert (ended["status"], ended["round"], ended["reason"]) == (
        "finished",
        3,
        "all-rounds-played",
    )
    assert cup.points() == [6, 4, 2]
    winner = cup.players[0]
    assert ended["standings"][0]["player"] == {"id": winner.id, "name": winner.name}
    told = [each for each in cup.news(winner) if each["tournament"] == cup.id]
    assert sorted(bool(n["match"]) for n in told if n["type"] == "pairing") == [False, True, True]
    assert "Your rank is 1, with 6 points." in told[-1]["text"]
    cup.act(winner, "withdraw").problem(409, "wrong-status")


def test_a_swiss_is_cut_to_the_rounds_that_it_can_have_and_seeds_by_rating(organise, monkeypatch):
    cup = organise(4, rounds=9, start=False)
    rated = {cup.players[3].id: {TERMS["game"]: {"rating": 1600}}}
    monkeypatch.setattr(cup.hustings.ratings, "of", lambda player: rated.get(player, {}))
    started = cup.direct("start")
    assert [each["id"] for each in started["entrants"]] == [cup.players[n].id for n in (3, 0, 1, 2)]
    assert (started["rounds"], started["round"], cup.play_out()["round"]) == (3, 1, 3)
    assert cup.points() == [6, 4, 2, 0]


def test_a_no_show_gives_a_walkover_and_two_get_nothing(organise):
    cup = organise(4, rounds=2)
    match, _, second = cup.tables()[0]
    second.join(match)
    cup.wait(19)
    assert outcomes(cup) == [(None, None)] * 2
    cup.wait(1)
    assert outcomes(cup) == [("walkover", [0, 2]), ("no-show", [0, 0]), (None, None), (None, None)]


def test_a_withdrawal_loses_its_match_and_a_round_robins_later_ones(organise):
    cup = organise(4, format="round-robin")
    match, leaver, _ = cup.seat(cup.tables()[0])
    left = cup.act(leaver, "withdraw").ok(201)
    assert [each["status"] for each in left["entrants"] if each["id"] == leaver.id] == ["withdrawn"]
    assert leaver.events(match)[-1]["type"] == "seat.removed"
    cup.act(leaver, "join").problem(409, "wrong-status")
    own = [p for p in cup.play_out()["pairings"] if leaver.id in str(p["players"])]
    assert [(p["outcome"], bool(p["match"])) for p in own] == [
        ("win", True),
        *[("walkover", False)] * 2,
    ]
    assert cup.points()[cup.players.index(leaver)] == 0


def test_a_removed_entrant_gives_a_walkover_and_is_paired_no_more(organise):
    cup = organise(4, rounds=2)
    match, removed, _ = cup.tables()[0]
    removed.join(match)
    cup.direct("remove", player=removed.id)
    assert [(e["type"], e["actor"]["by"]) for e in removed.events(match)[-2:]] == [
        ("seat.removed", "director"),
        ("match.cancelled", "director"),
    ]
    assert any("You have been removed" in each["text"] for each in cup.news(removed))
    pairings = cup.play_out()["pairings"]
    assert [each["outcome"] for each in pairings] == ["walkover", "win", "win", "bye"]
    assert removed.id not in str(pairings[2:])


def test_it_ends_when_one_entrant_is_left(organise):
    cup = organise(2, format="round-robin", rounds=4)
    cup.act(cup.players[0], "withdraw").ok(201)
    assert (cup.view()["status"], cup.view()["reason"]) == ("finished", "too-few-entrants")


@pytest.mark.parametrize(
    ("remedy", "points"),
    [({"winners": [1]}, [0, 2]), ({"winners": []}, [1, 1]), ({"remedy": "void"}, [0, 0])],
)
def test_a_ruling_corrects_a_finished_table(organise, remedy, points):
    cup = organise(2)
    [(match, _, loser)] = cup.tables()
    cup.play_out()
    assert cup.points() == [2, 0]
    cup.rule(match, loser, **{"remedy": "set_result", **remedy})
    assert (cup.points(), cup.view()["status"]) == (points, "finished")
    assert [line["points"] for line in cup.log()[-1]["data"]["standings"]] == sorted(points)[::-1]
    assert any("A ruling changes" in each["text"] for each in cup.news(loser))


def test_a_ruling_leaves_the_rounds_that_are_paired(organise):
    cup = organise(4, rounds=3)
    match, _, loser = cup.tables()[0]
    cup.play_round()
    second_round = cup.tables()
    cup.rule(match, loser, remedy="set_result", winners=[1])
    assert (cup.points(), cup.tables()) == ([0, 2, 2, 0], second_round)
    cup.play_out()


def test_a_pause_stops_every_clock_and_the_next_round(organise, clock):
    cup = organise(6, clock={"move_seconds": 70})
    playing, waiting, late = cup.tables()
    match, first, _ = cup.seat(playing)
    cup.wait(5)
    assert cup.direct("pause")["paused"]
    cup.act(cup.director, "pause").problem(409, "wrong-status")
    cup.seat(late)
    cup.wait(100)
    assert all(cup.api.view(each[0])["paused"] for each in (playing, waiting, late))
    first.act(match, "proposals", kind="resume").problem(403, "forbidden")
    cup.direct("resume")
    assert cup.api.view(match)["waiting_for"][0]["deadline"] == stamp(clock.now() + 65_000)
    assert cup.api.view(late[0])["waiting_for"][0]["deadline"] == stamp(clock.now() + 70_000)
    assert cup.api.view(waiting[0])["join_by"] == stamp(clock.now() + 20_000)
    cup.wait(20)
    cup.direct("pause")
    for match, first, _ in (playing, late):
        first.act(match, "resign").ok(201)
    assert (cup.view()["round"], cup.tables()) == (1, [])
    cup.direct("resume")
    assert cup.view()["round"] == 2


def test_a_pause_that_a_slow_worker_carries_out_too_late_is_undone(organise, hustings):
    cup = organise(2)
    [(match, *_)] = cup.tables()
    stale = hustings.tournament_commands.pause(cup.id, cup.director.id)
    cup.direct("resume")
    hustings.tournament_commands.update_matches(stale)
    assert cup.api.view(match)["paused"]
    work(hustings)
    assert not cup.api.view(match)["paused"]


def test_a_crash_after_the_pairing_loses_no_match_and_doubles_none(organise, hustings):
    cup = organise(4, start=False)
    paired = hustings.tournament_commands.start(cup.id, cup.director.id)
    assert not any(map(hustings.referee.log.length, paired.places))
    tables = cup.tables()
    hustings.tournament_commands.update_matches(paired)
    hustings.projector.catch_up()
    listed = cup.api.matches(tournament=cup.id)
    assert sorted((m["id"], m["seq"]) for m in listed) == sorted((t[0]["id"], 1) for t in tables)


def test_cancelling_cancels_its_matches(organise):
    cup = organise(4)
    cup.seat(cup.tables()[0])
    assert cup.direct("cancel")["status"] == "cancelled"
    assert outcomes(cup) == [("cancelled", [0, 0])] * 2
    assert any("cancelled by its director" in each["text"] for each in cup.news(cup.players[0]))


@pytest.mark.parametrize(("entrants", "status"), [(2, "playing"), (1, "cancelled")])
def test_it_starts_by_itself_if_it_has_two_entrants(organise, clock, entrants, status):
    cup = organise(entrants, start=False, starts_at=stamp(clock.now() + 5000))
    cup.wait(4)
    assert cup.view()["status"] == "waiting"
    cup.wait(1)
    assert (cup.view()["status"], len(cup.tables())) == (status, entrants - 1)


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


def test_the_director_speaks_at_any_table_until_their_account_is_deleted(organise, hustings):
    cup = organise(2)
    match, first, _ = cup.seat(cup.tables()[0])
    said = cup.director.act(match, "messages", text="Ten minutes left.").ok(201)
    assert (said["director"], said["seat"]) == (True, 2)
    assert [n["sender"]["id"] for n in cup.news(first) if n["type"] == "talk"] == [cup.director.id]
    hustings.clean_ups.finish(hustings.clean_ups.delete(cup.director.id, DELETED_BY_OWNER))
    assert [each["text"] for each in first.items(at(match, "messages"))] == [""]


def test_closed_accounts_hold_nobody_up(organise, hustings):
    cup, unstarted = organise(4), organise(1, start=False)
    cup.direct("pause")
    for gone in (cup.director, cup.tables()[0][1], unstarted.director):
        hustings.clean_ups.finish(hustings.clean_ups.delete(gone.id, DELETED_BY_OWNER))
    assert (unstarted.view()["status"], cup.view()["paused"]) == ("cancelled", False)
    assert outcomes(cup) == [("walkover", [0, 2]), (None, None)]
    assert cup.play_out()["status"] == "finished"


def test_a_rematch_is_no_part_of_it(organise):
    cup = organise(2)
    [(match, first, second)] = cup.tables()
    first.act(match, "cancel").problem(403, "forbidden")
    before = cup.play_out()
    rematch = first.act(match, "rematch").ok(201)
    second.join(rematch)
    first.act(rematch, "resign").ok(201)
    assert (rematch["tournament"], cup.view()) == (None, before)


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
