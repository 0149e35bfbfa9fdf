"""Seats that are removed, and matches that are cancelled, with no authority."""

from events.match import removals
from events.match.event_types.seating import MatchCancelled
from events.match.removals import Cause
from tests.forgeries.agreements import against_the_rules
from tests.forgeries.tools import Forgery, forgeries, forgery, rechained
from tests.matches import ADA, BEN, in_memory


@forgeries(("player", "disabled"), ("server", "disabled"), ("director", "expelled"))
def a_removal_by(by, reason):
    pending = in_memory()
    event = removals.remove(pending, ADA, removals.DISABLED)
    event["actor"]["by"], event["data"]["reason"] = Cause(by, reason)
    return Forgery(rechained(pending.events), event["seq"], ["cannot remove"], needs_rules=True)


@forgery
def a_removal_that_names_the_wrong_seat():
    pending = in_memory()
    event = removals.remove(pending, ADA, removals.DISABLED)
    event["data"]["player"] = BEN
    return Forgery(rechained(pending.events), event["seq"], ["actor.seat"], needs_rules=True)


@forgery
def a_match_that_is_cancelled_for_a_strangers_deletion():
    pending = in_memory(ADA, "open")
    seq = pending.record("server", None, MatchCancelled(player=BEN, reason="deleted"))["seq"]
    return against_the_rules(seq, pending, "neither hosts")


@forgery
def a_finished_match_that_the_operator_cancels():
    pending = in_memory()
    removals.remove(pending, ADA, removals.DISABLED)
    seq = pending.record("operator", None, MatchCancelled(), version=2)["seq"]
    return against_the_rules(seq, pending, "already finished")
