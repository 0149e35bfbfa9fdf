"""A fork stands where its parent stood, plays on, and verifies with no other file."""

from io import BytesIO

import pytest

from events.match import Match, fork, play, proposals, removals, schedule, seating
from events.match.pending_events import PendingEvents
from events.problem import Problem
from events.verify.audit import Audit, Evidence
from events.verify.parsing import read_export
from games import registry
from tests.exports import exported, verified
from tests.forgeries.tools import honest, resigned
from tests.forks.forking import forked
from tests.matches import ADA, BEN, CAT, agreed, answer, first_decision, in_memory
from tests.recorded.record import FOLDER

EDITIONS = pytest.mark.parametrize(
    "game", registry.every_version(), ids=lambda game: f"{game.key}-{game.version}"
)


def assert_stands_as(child, events, at):
    then = Match.replayed(events[:at])
    for match in (child.match, Match.replayed(child.events)):
        assert match.state == then.state
        assert {d.ask for d in match.decisions.values()} == {d.ask for d in then.decisions.values()}


def ended(pending):
    for seat, state in enumerate(pending.match.seats):
        if state.status == "playing" and not (pending.match.over or state.is_bot):
            play.resign(pending, seat)
    return pending


def some_moves(pending, count):
    for _ in range(count):
        if not pending.match.over:
            answer(pending, pending.match.seq)
    return pending


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl.gz")), ids=lambda path: path.name)
def test_a_recorded_match_forks_at_its_first_and_last_position(path):
    events = read_export(BytesIO(path.read_bytes())).events
    parent = Match.replayed(events)
    for at in (parent.started_seq, parent.finished_seq - 1):
        assert_stands_as(forked(parent, events, at), events, at)


@EDITIONS
def test_every_position_forks_through_a_pause_an_outage_a_restore_and_a_departure(game):
    seats = (ADA, BEN, CAT)
    pending = PendingEvents(Match("00" * 13, agreed(*seats, game=game, first_seat=None)), 10**6)
    seating.convene(pending)
    seating.join(pending, BEN, 1, None)
    removals.remove(pending, BEN, removals.DISABLED)
    for seat, player in enumerate(seats):
        seating.join(pending, player, seat, "ab" * 32)
    seating.start_if_full(pending)
    some_moves(pending, 6)
    for seat, kind in ((0, "pause"), (1, "pause"), (2, "pause"), (0, "resume")):
        proposals.propose(pending, seat, kind)
        proposals.settle(pending)
    pending.at += 9000
    play.credit(pending, pending.at - 5000, pending.at)
    play.renew(pending, pending.at)
    removals.remove(pending, BEN, removals.DISABLED)
    parent = ended(some_moves(pending, 6)).match
    for at in range(parent.started_seq, parent.finished_seq):
        child = forked(parent, pending.events, at)
        assert_stands_as(child, pending.events, at)
        assert not child.match.paused
        assert verified(exported(ended(child))).sound


@EDITIONS
def test_a_seat_that_had_forfeited_stays_out_even_for_a_bot(game):
    pending = in_memory(ADA, BEN, CAT, game=game, forfeit_after=1)
    while not pending.match.state.departed:
        pending.at = (decision := first_decision(pending.match)).deadline
        play.default_move(pending, "timeout", decision)
    [gone], at = pending.match.state.departed, pending.match.seq
    seats = ["bot:search" if seat == gone else name for seat, name in enumerate((ADA, BEN, CAT))]
    child = forked(ended(pending).match, pending.events, at, *seats)
    assert_stands_as(child, pending.events, at)
    assert child.match.seats[gone].status == "resigned"
    assert not child.match.seats[gone].is_playing_bot
    for _ in range(12):
        if tasks := schedule.bot_tasks(child.match):
            play.default_move(child, "autopilot", child.match.decisions[tasks[0].ask.seat])
        else:
            answer(child)
    assert verified(exported(ended(child))).sound


@EDITIONS
def test_a_fork_of_a_fork_of_a_fork_verifies_by_itself(game):
    pending = ended(some_moves(in_memory(game=game), 10))
    for _ in range(3):
        at = pending.match.finished_seq - 2
        child = forked(pending.match, pending.events, at)
        assert_stands_as(child, pending.events, at)
        pending = ended(some_moves(child, 10))
        assert verified(exported(pending)).sound


def test_the_log_has_nothing_of_its_parent_but_the_position_and_is_of_version_2():
    parent = honest()
    child = forked(parent.match, parent.events, 50, "x", "y")
    file = exported(ended(child), {"x": "X", "y": "Y"})
    secrets = [parent.match.terms.seed, parent.match.key.hex(), '"ben"', parent.events[9]["hash"]]
    secrets += [seat.entropy for seat in parent.match.seats]
    assert not [secret for secret in secrets if secret.encode() in file]
    assert b'"version":2' in file.splitlines()[0]
    assert [event["v"] for event in child.events[:5]] == [2, 2, 1, 1, 2]


def test_two_forks_of_one_position_roll_their_own_dice():
    parent = honest()
    one, other = (some_moves(forked(parent.match, parent.events, 9, name=n), 9) for n in "ab")
    assert one.match.state != other.match.state


def test_a_history_is_bounded(monkeypatch):
    parent = honest()
    monkeypatch.setattr(fork, "MOST_STEPS", 20)
    forked(parent.match, parent.events, 20)
    with pytest.raises(Problem, match="within 20 moves"):
        forked(parent.match, parent.events, 40)


@pytest.mark.parametrize(("named_at", "faults"), [(40, 0), (39, 1), (10**6, 1)])
def test_given_both_logs_the_verifier_compares_the_fork_with_its_parent(named_at, faults):
    parent = honest()
    terms = forked(parent.match, parent.events, 40).match.terms
    history = fork.history_of(parent.match, iter(parent.events[:40]))
    terms = fork.fork_terms(parent.match, named_at, history, terms.seats, ADA)
    fork.convene(child := PendingEvents(Match("00" * 13, terms), 10**6), history)
    seating.cancel(child, ADA)
    audit = Audit(Evidence())
    for name, file in (("fork", resigned(child)), ("parent", exported(parent))):
        assert audit.check_log(name, lambda file=file: read_export(BytesIO(file))).sound
    found = audit.other_findings(complete=False, beside_logs=True)
    assert [(each.file, each.sound) for each in found] == [("fork", False)] * faults
