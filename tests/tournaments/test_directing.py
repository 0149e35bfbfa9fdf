"""What a director does to a tournament, and what happens without one."""

import pytest

from events.match.removals import DELETED_BY_OWNER
from events.times import stamp
from tests.service.client import at
from tests.tournaments.organising import work

pytestmark = pytest.mark.usefixtures("short_waits")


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


def test_cancelling_cancels_its_matches(organise):
    cup = organise(4)
    cup.seat(cup.tables()[0])
    assert cup.direct("cancel")["status"] == "cancelled"
    assert cup.outcomes() == [("cancelled", [0, 0])] * 2
    assert any("cancelled by its director" in each["text"] for each in cup.news(cup.players[0]))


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
    assert cup.outcomes() == [("walkover", [0, 2]), (None, None)]
    assert cup.play_out()["status"] == "finished"
