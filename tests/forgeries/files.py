"""Exports that are cut, edited or badly signed. None takes the rules to catch."""

import copy
import json

from events.proof import receipts
from tests.exports import KEY, exported
from tests.forgeries.receipts import STRANGER
from tests.forgeries.tools import Forgery, edited, forgeries, forgery, honest, rechained


def lines():
    return exported(honest()).splitlines(keepends=True)


def with_head(file, change):
    *rest, last = file.splitlines(keepends=True)
    return b"".join(rest) + json.dumps({"head": change(json.loads(last)["head"])}).encode()


def with_another_winner():
    events = copy.deepcopy(honest().events)
    events[-1]["data"]["winners"] = events[-1]["data"]["result"]["winners"] = [1]
    return rechained(events)


@forgery
def an_event_that_is_not_hashed_again():
    return Forgery(exported(honest()).replace(b"abab", b"cdcd"), 3, ["edited"])


@forgery
def an_event_that_is_left_out():
    return Forgery(b"".join(lines()[:9] + lines()[10:]), 9, ["missing"])


@forgery
def a_log_that_stops_early_under_a_head_signed_then():
    file = rechained(copy.deepcopy(honest().events[:20]))
    return Forgery(file, 21, ["before the match is over"])


@forgery
def a_log_with_no_events():
    return Forgery(lines()[0] + lines()[-1], 1, ["empty"])


@forgery
def a_log_with_no_seed():
    return edited(bool, lambda event: event["data"].pop("seed"), "malformed", needs_rules=False)


@forgery
def a_log_under_the_head_of_another():
    *rest, _ = rechained(copy.deepcopy(honest().events[:-1])).splitlines(keepends=True)
    return Forgery(b"".join([*rest, lines()[-1]]), honest().match.seq, ["signed head"])


@forgery
def a_moves_receipt_in_place_of_the_head():
    last = honest().events[-1]
    receipt = receipts.MoveReceipt(
        last["match"], last["seq"], last["hash"], last["at"], 0, None, {}
    ).signed(KEY)
    return Forgery(with_head(exported(honest()), lambda _: receipt), last["seq"], ["signed head"])


HEADS = {
    "a character dropped from its signature": lambda h: h | {"signature": h["signature"][:-1]},
    "padding on its signature": lambda head: head | {"signature": head["signature"] + "=="},
    "a signature that is not base64": lambda head: head | {"signature": "!" * 86},
    "a null signature": lambda head: head | {"signature": None},
    "a stranger's signature": lambda head: head | {"signature": STRANGER.sign(b"")},
    "one more field": lambda head: head | {"more": 1},
    "a key that nobody lists": lambda head: head | {"key_id": STRANGER.id},
    "no fields": lambda head: {},
}


@forgeries(*((name,) for name in HEADS))
def a_head_with(name):
    return Forgery(with_head(exported(honest()), HEADS[name]), honest().match.seq, ["The head"])


@forgery
def another_winner_under_a_broken_signature():
    file = with_head(with_another_winner(), HEADS["a character dropped from its signature"])
    return Forgery(file, honest().match.seq, ["result"])


@forgeries(
    ("nothing", "empty", lambda: b""),
    ("a web page", "no JSON", lambda: b"<h1>Bad gateway</h1>\n"),
    ("half of its bytes", "cut off", lambda: b"".join(lines()[:50])[:-40]),
    ("no head", "head is missing", lambda: b"".join(lines()[:-1])),
    ("no header", "not an export", lambda: b"".join(lines()[1:])),
    ("two heads", "follows the signed head", lambda: b"".join(lines() + lines()[-1:])),
    ("null", "not an event", lambda: b"".join([*lines()[:5], b"null\n", *lines()[5:]])),
    ("a field twice", "twice", lambda: b"".join(lines()).replace(b'"seq":', b'"seq":0,"seq":', 1)),
    (
        "a later version",
        "Upgrade",
        lambda: b"".join(lines()).replace(b'"version":', b'"version":9', 1),
    ),
)
def a_file_with(name, words, make):
    return Forgery(make(), None, [words])


@forgery
def an_event_of_a_later_version():
    file = edited(lambda event: event["seq"] == 9, lambda event: event.update(v=99)).file
    return Forgery(file.replace(b'"version":99', b'"version":1', 1), None, ["Upgrade"])
