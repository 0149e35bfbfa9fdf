"""Lists, cursors and records, over matches in Redis and in the archive."""

import itertools
import random

import pytest

from events.match import play, removals, seating
from events.match.pending_events import PendingEvents
from events.match.state import Match
from events.match.terms import SeatPlan, agree
from events.times import millis, stamp
from games import registry
from projections import lobby
from projections.rebuild import rebuild
from tests.archive.past import archive_all, execute, finished
from tests.matches import append, seat_the_invited

CUP = "0" * 26


@pytest.fixture
def players(api, ada, ben):
    return [ada, ben, api.sign_up("Cat")]


@pytest.fixture
def history(hustings, players):
    """Matches of every kind, some at the same millisecond. Gives each one's summary."""
    rng, began = random.Random(1), hustings.store.clock.now() - 10_000
    for number in range(60):
        seats = [SeatPlan("invite", each.id) for each in rng.sample(players, 2)]
        seats[1] = SeatPlan("open") if number % 10 == 0 else seats[1]
        visibility = rng.choice(["public", "public", "unlisted"])
        terms = agree(
            rng.choice(registry.newest()),
            seats,
            rng.choice(players).id,
            visibility=visibility,
            tags=rng.sample(["a", "a-b", "ab"], rng.randrange(3)),
            rated=visibility == "public" and rng.random() < 0.3,
            tournament=CUP if visibility == "public" and rng.random() < 0.3 else None,
        )
        match = Match(hustings.store.new_match_id(), terms)
        pending = PendingEvents(match, began + 10 * (number // 3))
        seating.convene(pending)
        if number % 5:
            seat_the_invited(pending)
            pending.at += rng.randrange(500)
        if number % 5 > 1:
            play.resign(pending, rng.randrange(2))
        elif number % 15 == 5:
            removals.cancel_as_operator(pending)
        assert append(hustings.referee, pending) == "appended"
    hustings.projector.catch_up()
    return began


def conditions(players, began):
    """Each filter, with what it means of a match's summary."""
    ada, ben, _ = (player.id for player in players)

    def seated(match, kind="player"):
        players = (seat["player"] for seat in match["seats"] if seat["kind"] == kind)
        return {each if isinstance(each, str) else each["id"] for each in players}

    def ended(match):
        return millis(match["finished_at"]) if match["status"] == "finished" else None

    middle = began + 300
    return [
        ({}, lambda m: True),
        ({"player": ada}, lambda m: ada in seated(m)),
        ({"player": ada, "opponent": ben}, lambda m: {ada, ben} <= seated(m)),
        ({"creator": ben}, lambda m: m["created_by"] == ben),
        ({"invited": ben}, lambda m: ben in seated(m, "invite")),
        ({"game": "cubicles"}, lambda m: m["game"] == "cubicles"),
        ({"tag": "a"}, lambda m: "a" in m["tags"]),
        ({"rated": "true"}, lambda m: m["rated"]),
        ({"rated": "false"}, lambda m: not m["rated"]),
        ({"tournament": CUP}, lambda m: m["tournament"] == CUP),
        ({"status": "finished"}, lambda m: m["status"] == "finished"),
        ({"status": "cancelled"}, lambda m: m["status"] == "cancelled"),
        ({"finished_after": stamp(middle)}, lambda m: (ended(m) or 0) > middle),
        ({"finished_before": stamp(middle)}, lambda m: (ended(m) or middle) < middle),
        (
            {"joinable": "true"},
            lambda m: (m["status"], m["seats"][1]["kind"]) == ("waiting", "open"),
        ),
    ]


def pages(reader, **filters):
    found = [reader.get("/v1/matches", limit=4, **filters).ok()]
    while cursor := found[-1]["next"]:
        found.append(reader.get("/v1/matches", limit=4, cursor=cursor, **filters).ok())
    return found


def test_every_filter_gives_the_same_pages_wherever_the_matches_are(
    hustings, api, players, history
):
    def read():
        lists = [pages(players[0], **query) for query, _ in conditions(players, history)]
        return lists, [api.get(f"/v1/players/{each.id}").ok() for each in players]

    before = read()
    over = api.matches(status="finished")
    hustings.archiver.archive([match["id"] for match in over[::2]])
    assert read() == before
    assert archive_all(hustings)
    assert read() == before
    for match in over[:5]:
        hustings.referee.log.bring_back(match["id"])
    hustings.projector.catch_up()
    assert read() == before


def test_any_two_filters_give_just_the_matches_that_fit(hustings, api, players, history):
    public = api.matches()
    archive_all(hustings)
    for query, fits in conditions(players, history):
        assert any(map(fits, public)), query
    for (one, fits), (other, too) in itertools.combinations(conditions(players, history), 2):
        if not one.keys() & other.keys():
            found = [match["id"] for match in api.matches(**one, **other, limit=100)]
            assert sorted(found) == sorted(m["id"] for m in public if fits(m) and too(m))


def test_each_filter_reads_an_index_and_not_the_matches_that_do_not_fit(
    hustings, api, players, history, monkeypatch
):
    archive_all(hustings)
    fits, looked_at = lobby._fits, []
    monkeypatch.setattr(lobby, "_fits", lambda *args: looked_at.append(args[0]) or fits(*args))
    for query, condition in conditions(players, history):
        looked_at.clear()
        api.matches(**query, limit=100)
        # Nearly all matches are finished, so that status has no list by time of creation.
        assert all(map(condition, looked_at)) or query == {"status": "finished"}, query


def test_a_cursor_never_names_an_unlisted_match(hustings, api, ada, ben, monkeypatch):
    listed = finished(ada, ben)
    unlisted = [finished(ada, ben, visibility="unlisted")["id"] for _ in range(4)]
    archive_all(hustings)
    monkeypatch.setattr(lobby, "MOST_LOOKED_AT", 2)
    page = api.get("/v1/matches", player=ada.id, limit=1).ok()
    assert page["next"][14:] not in unlisted
    assert [each["id"] for each in api.matches(player=ada.id, limit=1)] == [listed["id"]]


@pytest.mark.usefixtures("short_waits")
def test_a_rebuild_makes_the_lists_again_from_the_archived_logs(hustings, api, ada, history):
    archive_all(hustings)
    before = api.matches(), api.get(f"/v1/players/{ada.id}").ok()
    execute(hustings, "UPDATE hustings_totals SET total = 7")
    execute(hustings, "UPDATE hustings_rows SET seq = 9999, body = :junk", junk=b"junk")
    execute(hustings, "DELETE FROM hustings_entries WHERE list = 'public|all'")
    execute(hustings, "INSERT INTO hustings_entries VALUES ('public|all', '9|x', 'x')")

    assert rebuild(hustings.store) == set()
    assert (api.matches(), api.get(f"/v1/players/{ada.id}").ok()) == before
