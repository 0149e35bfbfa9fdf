import pytest

from events.match import schedule
from events.match.schedule import LONGEST_PAUSE_MS
from events.operations import backup, restore
from events.times import millis
from tests.exports import verified
from tests.service.client import SEED, answer, at, next_to_move, play
from tests.timers import run_timers


def propose(match, kind, *players):
    """The last player's view, once each has proposed."""
    return [player.act(match, "proposals", kind=kind).ok(201) for player in players][-1]["view"]


def is_sound(player, match):
    return verified(player.get(at(match, "export")).body, keys=None).sound


def time_left(clock, view):
    return millis(view["waiting_for"][0]["deadline"]) - clock.ms


@pytest.fixture
def match(clock, ada, ben):
    return ada.start(ben, seed=SEED, first_seat=0, clock={"move_seconds": 90})


def test_a_pause_needs_everyone_and_then_stops_the_clock_and_play(hustings, clock, ada, ben, match):
    view = propose(match, "pause", ada)
    assert (view["paused"], view["proposals"]) == (False, [{"seat": 0, "kind": "pause"}])
    assert view["decision"] == match["decision"]
    run_timers(hustings.referee, clock.ms + 9000)

    propose(match, "pause", ben)
    clock.ms += 3_600_000
    run_timers(hustings.referee, clock.ms)
    hustings.projector.catch_up()

    view = ada.view(match)
    assert (view["status"], view["paused"], view["proposals"]) == ("playing", True, [])
    assert (view["decision"], view["waiting_for"], ada.inbox()) == (None, [], [])
    assert (
        "paused" in ada.act(match, "moves", **answer(match)).problem(409, "wrong-status")["detail"]
    )

    assert time_left(clock, propose(match, "resume", ben)) == 81_000
    assert ada.view(match)["decision"]["choices"] == match["decision"]["choices"]
    assert is_sound(ada, play(match, ada, ben))


def test_a_decision_has_at_least_a_minute_after_a_pause(hustings, clock, ada, ben):
    match = ada.start(ben, clock={"move_seconds": 5})
    propose(match, "pause", ada, ben)
    assert time_left(clock, propose(match, "resume", ada)) == 60_000


def test_an_outage_before_a_pause_is_credited(hustings, clock, ada, ben, match):
    propose(match, "pause", ada)
    run_timers(hustings.referee, clock.ms + 1000)
    clock.ms += 25_000
    propose(match, "pause", ben)
    assert time_left(clock, propose(match, "resume", ada)) == 89_000


def test_a_pause_ends_by_itself_after_thirty_days(hustings, clock, ada, ben, match):
    ends = clock.ms + LONGEST_PAUSE_MS
    assert millis(propose(match, "pause", ada, ben)["resumes_at"]) == ends
    clock.ms = ends - 1
    run_timers(hustings.referee, ends - 1)
    assert ada.view(match)["paused"]

    run_timers(hustings.referee, ends)

    assert time_left(clock, ada.view(match)) == 90_000
    assert is_sound(ada, ada.act(match, "resign").ok(201)["view"])


def test_a_pause_survives_a_backup(hustings, clock, ada, ben, match, tmp_path):
    propose(match, "pause", ada, ben)
    backup.back_up(hustings.store, hustings.keyring, tmp_path / "backup", lambda _: None)
    hustings.store.redis.flushall()
    clock.ms += 3_600_000
    restore.restore(hustings.store, tmp_path / "keys", tmp_path / "backup", lambda _: None)

    assert ada.view(match)["paused"]
    assert time_left(clock, propose(match, "resume", ada)) == 90_000
    assert is_sound(ada, ada.act(match, "resign").ok(201)["view"])


def test_a_move_withdraws_its_seats_proposal_but_a_timeout_does_not(hustings, clock, ada, ben):
    match = ada.start(ben, seed=SEED, first_seat=0, clock={"move_seconds": 3})
    propose(match, "pause", ada)
    run_timers(hustings.referee, clock.ms + 3000)
    assert ada.view(match)["proposals"] == [{"seat": 0, "kind": "pause"}]

    mover, view = next_to_move(ada.view(match), [ada, ben])
    other = ben if mover is ada else ada
    propose(match, "abandon", mover)
    other.act(match, "proposals", kind="pause")
    assert mover.move(view)["view"]["proposals"] == [{"seat": 1 - view["you"], "kind": "pause"}]


def test_the_same_proposal_again_appends_nothing(ada, match):
    seq = propose(match, "abandon", ada)["seq"]
    assert ada.act(match, "proposals", kind="abandon").ok(200)["view"]["seq"] == seq


@pytest.mark.parametrize("paused", [False, True])
def test_an_abandoned_match_counts_for_nobody(hustings, ada, ben, game, paused):
    match = ada.start(ben, game=game)
    before = ada.get("/v1/me").ok()["record"]
    if paused:
        propose(match, "pause", ada, ben)

    view = propose(match, "abandon", ben, ada)

    hustings.projector.catch_up()
    result = view["result"]
    assert (view["status"], view["paused"], result["reason"]) == ("finished", False, "abandoned")
    assert (result["winners"], {place["rank"] for place in result["standings"]}) == ([], {1})
    assert ada.get("/v1/me").ok()["record"] == before
    assert is_sound(ada, match)
    assert [key.rpartition(b":")[2] for key in hustings.store.redis.keys("due:*")] == [b"archive"]


def test_a_match_cannot_be_abandoned_once_a_seat_has_left(ada, ben, cat):
    match = ada.start(ben, cat)
    propose(match, "abandon", ada, ben)
    view = cat.act(match, "resign").ok(201)["view"]
    assert (view["status"], view["proposals"]) == ("playing", [])
    ada.act(match, "proposals", kind="abandon").problem(409, "wrong-status")


def test_a_pause_begins_when_the_only_player_against_it_resigns(ada, ben, cat):
    match = ada.start(ben, cat)
    propose(match, "pause", ada, ben)
    assert cat.act(match, "resign").ok(201)["view"]["paused"]
    cat.act(match, "proposals", kind="resume").problem(409, "wrong-status")
    assert is_sound(ada, ben.act(match, "resign").ok(201)["view"])


def test_bots_have_no_say_and_wait_until_the_last_person_leaves(hustings, ada):
    match = ada.start("bot", "bot", first_seat=1)
    assert propose(match, "pause", ada)["paused"]
    assert schedule.bot_tasks(hustings.referee.load(match["id"])) == []
    assert hustings.store.redis.keys("due:*bots*") == []

    assert not ada.act(match, "resign").ok(201)["view"]["paused"]
    assert hustings.store.redis.keys("due:*bots-alone") != []


def test_what_cannot_be_proposed_is_refused(ada, ben, cat, match):
    cat.act(match, "proposals", kind="pause").problem(403, "forbidden")
    ada.act(match, "proposals", kind="resume").problem(409, "wrong-status")
    assert ada.act(match, "proposals", kind="draw").wrong_fields() == {"kind"}
    ada.act(ada.create("me", "open"), "proposals", kind="pause").problem(409, "wrong-status")
    propose(match, "pause", ada, ben)
    ada.act(match, "proposals", kind="pause").problem(409, "wrong-status")
