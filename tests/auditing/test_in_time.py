"""The complaint "My move was in time", against a server that sits on a move."""

import pytest

from events.commands import moves
from events.store.repository import Declined
from events.times import millis, stamp
from service import app
from tests.auditing.operator import verify
from tests.clock import ManualClock
from tests.service.client import answer
from tests.timers import run_timers


@pytest.fixture
def clock(server, monkeypatch):
    monkeypatch.setattr(server.parts.store, "clock", clock := ManualClock())
    return clock


@pytest.fixture
def view(server, clock):
    return server.ada.start(server.ben, first_seat=0, clock={"move_seconds": 10})


def refused(server, view):
    return server.ada.act(view, "moves", **answer(view)).problem(409, "decision-closed")


def verdict(server, view, problem):
    server.ben.act(view, "resign").ok(201)
    log = server.download(view, "export", "log")
    assert verify(log).exit_code == 0
    return verify(log, "--receipt", server.save("receipt", problem))


def test_a_late_move_clears_the_server(server, clock, view):
    run_timers(server.parts.referee, millis(view["decision"]["deadline"]))
    clock.ms += 1500
    problem = refused(server, view)
    assert server.ada.verified(problem["receipt"])["received_at"] == stamp(clock.ms)
    done = verdict(server, view, problem)
    assert done.exit_code == 0
    assert "arrived 1.500 s after its deadline." in done.output


def test_a_move_that_is_held_until_the_timeout(server, clock, view, monkeypatch):
    deadline, admit = millis(view["decision"]["deadline"]), app.admit
    clock.serve_until(server.parts.store, deadline - 2000)

    def hold_up(context):
        run_timers(server.parts.referee, deadline)
        admit(context)

    with monkeypatch.context() as cheating:
        cheating.setattr(app, "admit", hold_up)
        problem = refused(server, view)
    filed = server.ada.act(view, "disputes", seq=1, reason="Early.", receipts=[problem["receipt"]])
    assert filed.ok(201)["receipts"][0]["finding"] == "contradicts"
    done = verdict(server, view, problem)
    assert done.exit_code == 1
    assert "arrived 2.000 s before its deadline" in done.output
    assert "the server's fault" in done.output


def test_an_open_decision_that_is_said_to_be_closed(server, view, monkeypatch):
    def decline(pending, **_):
        raise Declined(pending.match)

    with monkeypatch.context() as cheating:
        cheating.setattr(moves, "_decide", decline)
        problem = refused(server, view)
    done = verdict(server, view, problem)
    assert done.exit_code == 1
    assert "it was open and the move legal" in done.output


def test_a_second_answer_that_was_in_time_is_nobodys_fault(server, view):
    server.ada.move(view, view["decision"]["choices"][-1]["move"])
    done = verdict(server, view, refused(server, view))
    assert done.exit_code == 0
    assert "arrived 10.000 s before its deadline." in done.output
