"""Forks whose position no play could reach, or that pass for more than practice."""

from tests.forgeries.tools import Forgery, edited, forgeries, forgery, honest, rechained, resigned
from tests.forks.forking import forked


def honest_fork():
    pending = forked(honest().match, honest().events, 25)
    resigned(pending)
    return pending


def _other_seat(history):
    history[1]["seat"] = 1 - history[1]["seat"]


@forgeries(
    ("no deal", "start with the deal", lambda history: history.pop(0)),
    ("a second deal", "could take", lambda history: history.append(history[0])),
    ("a move out of turn", "could take", _other_seat),
    ("a third seat", "of no seat", lambda history: history[1].update(seat=2)),
    ("an illegal move", "illegal", lambda history: history[-1].update(move=history[1]["move"])),
    ("too few numbers", "lacks a number", lambda history: history[0]["numbers"].pop()),
    ("too many numbers", "more numbers", lambda history: history[0]["numbers"].append(0)),
    ("a negative number", "lacks a number", lambda history: history[0]["numbers"].insert(0, -1)),
    ("an end", "is over", lambda history: history.append({"seat": 0, "leaves": True})),
)
def a_history_with(_, words, change):
    events = honest_fork().events
    change(events[1]["data"]["history"])
    return Forgery(rechained(events), 2, [words], needs_rules=True)


@forgeries(("rated", True), ("practice", False), ("fork_at", 0))
def a_fork_with_another(term, value):
    events = honest_fork().events
    events[0]["data"][term] = value
    return Forgery(rechained(events), 1, ["is a practice match"], needs_rules=True)


@forgery
def a_match_that_is_given_a_position_without_being_a_fork():
    position = {name: honest_fork().events[1][name] for name in ("v", "type", "actor", "data")}
    return edited(lambda event: event["seq"] == 2, lambda e: e.update(position), "no other log")
