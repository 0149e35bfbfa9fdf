"""Dice, moves, clocks and results that the rules do not give."""

from unittest import mock

from events.match import chance, play
from events.times import millis, stamp
from games import registry
from tests.exports import START, dealt
from tests.forgeries.tools import Forgery, edited, finished, forgeries, forgery, honest
from tests.matches import first_decision


def effect(event, kind):
    return next((e for e in event["data"].get("effects", ()) if e["type"] == kind), None)


@forgery
def a_changed_die():
    def load(event):
        turn = effect(event, "turn.started")
        turn["action"] = "wild" if turn["action"] != "wild" else "steal"

    return edited(lambda e: e["seq"] > 40 and effect(e, "turn.started"), load, "action", "seed")


@forgeries(*((key,) for key in registry.keys()))  # noqa: SIM118
def a_stacked_deck(key):
    def stack(event):
        next(e for e in event["data"]["effects"] if "order" in e)["order"].sort()

    return edited(lambda event: event["type"] == "match.started", stack, "order", "seed", key=key)


@forgery
def an_illegal_move():
    def underpay(event):
        event["data"]["move"]["cards"] = effect(event, "state.claimed")["cards"] = []

    def paid(event):
        return (effect(event, "state.claimed") or {}).get("cards")

    return edited(paid, underpay, "illegal under EN-24")


@forgery
def a_wrong_effect():
    def inflate(event):
        effect(event, "state.claimed")["votes"] += 1

    return edited(lambda event: effect(event, "state.claimed"), inflate, "votes")


@forgery
def an_early_timeout():
    def hurry(event):
        event["at"] = stamp(millis(event["at"]) - 1)

    return edited(lambda e: e["actor"]["by"] == "timeout", hurry, "1 ms before its deadline")


@forgeries(
    ("match.created", "data.seed", "00" * 32, "committed"),
    ("match.created", "data.cards_hash", "00" * 32, "cards"),
    ("match.created", "data.seats", 7, "malformed"),
    ("seat.joined", "data.entropy", "ab:", "entropy"),
    ("seat.joined", "data.player", "mallory", "kept for another"),
    ("match.started", "data.first_seat", 5, "first_seat"),
    ("move.made", "actor.by", "bot", "cannot be made by"),
    ("move.made", "actor.seat", -1, "no seat"),
    ("move.made", "salt", "00" * 32, "salt"),
    ("move.made", "at", stamp(START - 1), "dated before"),
    ("move.made", "match", "00" * 13, "another match"),
    ("move.made", "data.asked", [], "asked"),
    ("move.made", "data.result", {"winners": [0]}, "result"),
    ("move.made", "data.move", {"type": "cheat"}, "refused"),
    ("clock.credited", "data.to", stamp(2 * START), "outage"),
    ("dispute.ruled", "data.player", "ben", "own match"),
    ("dispute.ruled", "data.winners", [1], "result"),
    ("dispute.ruled", "data.result", {"winners": [9]}, "result"),
)
def another_value_in(kind, path, value, words):
    def change(event):
        *outer, name = path.split(".")
        (event[outer[0]] if outer else event)[name] = value

    needs_rules = path not in ("data.seed", "data.seats", "match")
    return edited(lambda event: event["type"] == kind, change, words, needs_rules=needs_rules)


@forgery
def a_timeout_that_plays_a_move_of_the_servers_choice():
    game = honest().match.game
    pending = dealt(game, game.variants[0])
    decision = first_decision(pending.match)
    pending.at, other = decision.deadline, game.choices(pending.match.state, decision.ask).moves[-1]
    seq = play.move(pending, "timeout", decision.ask.seat, other)["seq"]
    return Forgery(finished(pending), seq, ["not the default"], needs_rules=True)


@forgery
def entropy_that_is_logged_but_not_used():
    game, match_key = honest().match.game, chance.match_key
    with mock.patch.object(chance, "match_key", lambda seed, _: match_key(seed, [None, None])):
        pending = dealt(game, game.variants[0])
    seq = pending.match.seq
    return Forgery(finished(pending), seq, ["the seed"], needs_rules=True)
