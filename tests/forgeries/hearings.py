"""A dishonest server forges a reply or a ruling."""

import copy
from functools import cache

from events.match import disputes, play
from games import registry
from tests.exports import dealt, digest
from tests.forgeries.tools import Forgery, forgeries, forgery, rechained

FILED, REPLIED, RULED, FILED_AGAIN, DRAWN = range(-5, 0)


@cache
def heard():
    """Ada leaves and disputes that. Ben replies, she is named the winner, and then it is a draw."""
    game = registry.find("campaign-secrets", 1)
    pending = dealt(game, game.variants[0])
    left = play.resign(pending, 0)["seq"]
    filed = disputes.file(pending, "ada", left, digest("complaint"))["seq"]
    disputes.reply(pending, "ben", filed, digest("answer"))
    disputes.rule(pending, "arbiter", filed, "upheld", "set_result", [0], digest("grounds"))
    filed = disputes.file(pending, "ben", left, digest("appeal"))["seq"]
    disputes.rule(pending, "arbiter", filed, "upheld", "set_result", [], digest("more grounds"))
    return pending.events


@forgeries(
    (REPLIED, "data.player", "ada", "other seated players"),
    (REPLIED, "data.player", "mallory", "other seated players"),
    (REPLIED, "data.dispute", 1, "no such dispute"),
    (REPLIED, "data.reason", "In the log.", "reason"),
    (REPLIED, "actor.seat", 0, "actor.seat"),
    (REPLIED, "actor.by", "arbiter", "actor.by"),
    (REPLIED, "v", 1, "`v`"),
    (RULED, "v", 1, "has left cannot win"),
    (RULED, "data.winners", [2], "winners"),
    (RULED, "data.winners", [-1], "winners"),
    (RULED, "data.result.winners", [1], "result.winners"),
    (RULED, "data.result.standings.0.rank", 2, "standings"),
    (DRAWN, "v", 1, "standings"),
    (DRAWN, "data.result.standings.0.rank", 2, "standings"),
)
def a_hearing_with_another(index, path, value, words):
    events = copy.deepcopy(heard())
    *outer, name = path.split(".")
    part = events[index]
    for step in outer:
        part = part[int(step) if step.isdigit() else step]
    part[name] = value
    return Forgery(rechained(events), events[index]["seq"], [words], needs_rules=True)


@forgery
def a_reply_that_is_added_after_the_ruling():
    events = copy.deepcopy(heard())
    late = events[FILED_AGAIN]
    late |= {name: events[REPLIED][name] for name in ("v", "type", "actor", "data")}
    return Forgery(rechained(events), late["seq"], ["was ruled on"], needs_rules=True)
