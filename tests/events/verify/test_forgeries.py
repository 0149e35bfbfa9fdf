"""A dishonest server has the real signing key, and makes a sound chain."""

import copy
from functools import cache
from types import SimpleNamespace

import pytest

from events.event import NO_HASH, hash_of
from events.match import Match, chance, play, seating
from events.match.pending_events import PendingEvents
from events.proof import receipts
from events.proof.keyring import Key
from events.times import millis, stamp
from events.verify.parsing import Unreadable
from games import registry
from games.shapes import plain
from tests.exports import KEY, PLAYERS, START, dealt, exported, played, verified
from tests.matches import answer, first_decision


@cache
def honest(key="election-night"):
    game = registry.find(key)
    return played(game, game.variants[0])


def rechained(events):
    previous = NO_HASH
    for event in events:
        event["prev"] = previous
        previous = event["hash"] = hash_of(event)
    last = events[-1]
    head = SimpleNamespace(
        id=last["match"], seq=last["seq"], hash=last["hash"], at=millis(last["at"]), seats="ab"
    )
    return exported(SimpleNamespace(match=head, events=events))


def forged(pick, change, key="election-night"):
    """The `seq` of the first event that `pick` likes, and the verdict once it has been changed."""
    events = copy.deepcopy(honest(key).events)
    event = next(event for event in events if pick(event))
    change(event)
    return event["seq"], verified(rechained(events))


def effect(event, kind):
    return next((e for e in event["data"].get("effects", ()) if e["type"] == kind), None)


def caught(seq, report, *words):
    assert (report.sound, report.bad_seq, report.proved) == (False, seq, [])
    assert all(word in report.why for word in words), report.why


def finished(pending):
    while not pending.match.over:
        answer(pending)
    return exported(pending)


def test_the_forgers_tools_change_nothing_by_themselves():
    assert forged(lambda event: True, lambda event: None)[1].sound


def test_a_changed_die():
    def load(event):
        turn = effect(event, "turn.started")
        turn["action"] = "wild" if turn["action"] != "wild" else "steal"

    caught(*forged(lambda e: e["seq"] > 40 and effect(e, "turn.started"), load), "action", "seed")


@pytest.mark.parametrize("key", registry.keys())
def test_a_stacked_deck(key):
    def stack(event):
        next(e for e in event["data"]["effects"] if "order" in e)["order"].sort()

    caught(*forged(lambda event: event["type"] == "match.started", stack, key), "order", "seed")


def test_an_illegal_move():
    def underpay(event):
        event["data"]["move"]["cards"] = effect(event, "state.claimed")["cards"] = []

    def paid(event):
        return (effect(event, "state.claimed") or {}).get("cards")

    caught(*forged(paid, underpay), "illegal under EN-24")


def test_a_wrong_effect():
    def inflate(event):
        effect(event, "state.claimed")["votes"] += 1

    caught(*forged(lambda event: effect(event, "state.claimed"), inflate), "votes")


def timed_out(event):
    return event["actor"]["by"] == "timeout"


def test_an_early_timeout():
    def hurry(event):
        event["at"] = stamp(millis(event["at"]) - 1)

    caught(*forged(timed_out, hurry), "1 ms before its deadline")


@pytest.mark.parametrize(
    ("kind", "path", "value", "words"),
    [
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
        ("move.made", "data.asked", [], "asked"),
        ("move.made", "data.result", {"winners": [0]}, "result"),
        ("move.made", "data.move", {"type": "cheat"}, "refused"),
        ("clock.credited", "data.to", stamp(2 * START), "outage"),
        ("dispute.ruled", "data.player", "ben", "own match"),
        ("dispute.ruled", "data.winners", [1], "result"),
    ],
)
def test_any_other_field(kind, path, value, words):
    def change(event):
        *outer, name = path.split(".")
        (event[outer[0]] if outer else event)[name] = value

    caught(*forged(lambda event: event["type"] == kind, change), words)


def test_a_timeout_that_plays_a_move_of_the_servers_choice():
    game = honest().match.game
    pending = dealt(game, game.variants[0])
    decision = first_decision(pending.match)
    pending.at, other = decision.deadline, game.choices(pending.match.state, decision.ask).moves[-1]
    seq = play.move(pending, "timeout", decision.ask.seat, other)["seq"]
    caught(seq, verified(finished(pending)), "not the default")


def test_entropy_that_is_logged_but_not_used(monkeypatch):
    game, match_key = honest().match.game, chance.match_key
    with monkeypatch.context() as patch:
        patch.setattr(chance, "match_key", lambda seed, given: match_key(seed, [None, None]))
        pending = dealt(game, game.variants[0])
    caught(pending.match.seq, verified(finished(pending)), "the seed")


def test_entropy_that_is_dropped_from_the_log():
    real = honest()
    joined = next(event for event in real.events if event["type"] == "seat.joined")
    pending = PendingEvents(Match(real.match.id, real.match.terms), START)
    seating.convene(pending)
    seating.leave(pending, "ben")
    for seat, player in enumerate(PLAYERS[:2]):
        seating.join(pending, player, seat, None)
    seating.start_if_full(pending)
    file, receipt = finished(pending), receipts.for_join(KEY, real.match, joined)
    assert verified(file).sound
    assert verified(exported(real), [receipt]).sound
    caught(joined["seq"], verified(file, [receipt]), "entropy")


def test_a_move_that_differs_from_its_receipt():
    game = honest().match.game
    sent, swapped = dealt(game, game.variants[0]), dealt(game, game.variants[0])
    answer(sent, 0)
    answer(swapped, 1)
    receipt, file = receipts.for_move(KEY, sent.events[-1]), finished(swapped)
    assert verified(file).sound
    assert verified(finished(sent), [receipt]).sound
    caught(receipt["seq"], verified(file, [receipt]), "another `move`")


def test_a_confirmed_event_that_is_left_off_the_end():
    real = honest()
    receipt = receipts.for_head(KEY, real.match)
    caught(real.match.seq, verified(rechained(copy.deepcopy(real.events[:-1])), [receipt]), "lacks")
    caught(21, verified(rechained(copy.deepcopy(real.events[:20]))), "before the match is over")


@pytest.mark.parametrize("legal", [True, False])
def test_a_refusal_is_held_against_the_rules(legal):
    game = honest().match.game
    pending = dealt(game, game.variants[0])
    match, decision = pending.match, first_decision(pending.match)
    move = plain(game.default(match.state, decision.ask)) if legal else {"type": "pass"}
    receipt = receipts.for_refusal(KEY, match, decision.ask.seat, decision.id, move, "illegal-move")
    assert verified(finished(pending), [receipt]).bad_seq == (receipt["seq"] if legal else None)


def test_a_strangers_key_and_a_doctored_receipt():
    real, stranger = honest(), Key(bytes(32))
    file = exported(real)
    with pytest.raises(Unreadable, match="The head is signed with a key that is not among"):
        verified(file, keys=[stranger.jwk | {"kid": KEY.id}])
    unknown = receipts.for_move(stranger, real.events[5])
    with pytest.raises(Unreadable, match="A receipt is signed with a key that is not among"):
        verified(file, [unknown])
    doctored = receipts.for_move(KEY, real.events[9]) | {"seat": 5}
    caught(10, verified(file, [unknown, doctored]), "bad signature")
