"""Matches that are not filled in time. Their timers are leased and run as the dispatcher would."""

import pytest

from events.operations import backup, heartbeat, restore
from events.store.referee import WAITING_SECONDS
from events.times import stamp
from tests.exports import verified
from tests.service.client import at, wanted
from tests.timers import run_timers


def test_join_by_cancels_a_match_that_still_waits_and_no_other(hustings, clock, ada, ben):
    deadline = clock.ms + 6000
    late, filled = (ada.create("me", "open", join_by=stamp(deadline)) for _ in range(2))
    ben.join(filled)
    assert late["join_by"] == stamp(deadline)

    run_timers(hustings.referee, deadline - 1)
    assert ada.view(late)["status"] == "waiting"
    run_timers(hustings.referee, deadline)

    assert [ada.view(match)["status"] for match in (late, filled)] == ["cancelled", "playing"]
    event = ada.events(late)[-1]
    assert (event["v"], event["actor"]) == (2, {"by": "server", "seat": None})
    assert event["text"] == "The match is cancelled, as its seats were not filled in time."
    assert verified(ada.get(at(late, "export")).body, keys=None).sound
    ben.act(late, "join").problem(409, "wrong-status")


def test_an_outage_extends_join_by(hustings, clock, ada):
    began = clock.ms
    match = ada.create("me", "open", join_by=stamp(began + 6000))
    run_timers(hustings.referee, began + 2000)
    clock.ms += 60_000

    run_timers(hustings.referee, began + 65_999)
    view = ada.view(match)
    assert (view["status"], view["join_by"]) == ("waiting", stamp(began + 66_000))

    run_timers(hustings.referee, began + 66_000)
    assert verified(ada.get(at(match, "export")).body, keys=None).sound


def test_a_restore_gives_back_the_time_since_the_backup(hustings, clock, ada, tmp_path):
    store, deadline = hustings.store, clock.ms + 6000
    match = ada.create("me", "open", join_by=stamp(deadline))
    backup.back_up(store, hustings.keyring, tmp_path / "backup", lambda _: None)
    store.redis.flushall()
    clock.ms += 3_600_000
    restore.restore(store, tmp_path / "keys", tmp_path / "backup", lambda _: None)

    run_timers(hustings.referee, deadline + 3_599_999)
    assert ada.view(match)["status"] == "waiting"
    run_timers(hustings.referee, deadline + 3_600_000)
    assert verified(ada.get(at(match, "export")).body, keys=None).sound


def test_without_join_by_a_match_waits_thirty_days_from_its_creation(hustings, clock, ada, ben):
    match, deadline = ada.create("me", "open"), clock.ms + 1000 * WAITING_SECONDS
    assert (match["join_by"], ada.events(match)[0]["v"]) == (None, 1)
    clock.ms += 1000
    ada.act(match, "leave").ok(201)
    ben.join(match)

    clock.ms = deadline - 1
    heartbeat.beat(hustings.store, hustings.store.partitions)
    run_timers(hustings.referee, deadline - 1)
    assert ben.view(match)["status"] == "waiting"
    run_timers(hustings.referee, deadline + 1000)

    assert ben.view(match)["status"] == "cancelled"
    assert verified(ben.get(at(match, "export")).body, keys=None).sound
    assert [key.rpartition(b":")[2] for key in hustings.store.redis.keys("due:*")] == [b"archive"]


@pytest.mark.parametrize("join_by", ["2020-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "soon", 5, []])
def test_a_join_by_that_cannot_be_met_is_refused(ada, join_by):
    assert ada.post("/v1/matches", **wanted("me", "open", join_by=join_by)).wrong_fields() == {
        "join_by"
    }
