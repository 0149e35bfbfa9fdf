"""A dishonest server has the real signing key, and makes a sound chain."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from types import SimpleNamespace

from events.event import NO_HASH, hash_of
from events.match import play
from events.times import millis
from games import registry
from tests.exports import KEY, exported, played
from tests.matches import answer

# By name, a function that makes each.
FORGERIES = {}


@dataclass
class Forgery:
    """A file, and the verifier's answer: the bad `seq`, or None if it cannot be checked, and why.

    Unless it `needs_rules`, a check that does not replay the match must refuse it too.
    """

    file: bytes
    seq: int | None
    words: Sequence[str]
    needs_rules: bool = False
    receipts: Sequence[dict] = ()
    keys: Sequence[dict] = (KEY.jwk,)


def forgery(make, *arguments, name=None):
    """Lists a function that makes a Forgery."""
    name = name or make.__name__
    assert name not in FORGERIES, name
    FORGERIES[name] = cache(partial(make, *arguments))
    return make


def forgeries(*cases):
    """Lists a function once for each tuple of arguments. The first two name the case."""

    def listed(make):
        for case in cases:
            label = " ".join(each for each in case[:2] if isinstance(each, str))
            name = f"{make.__name__} {label}"
            while name in FORGERIES:
                name += " again"
            forgery(make, *case, name=name)
        return make

    return listed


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


def edited(pick, change, *words, key="election-night", needs_rules=True):
    """An honest match, with a change to the first event that `pick` likes."""
    events = copy.deepcopy(honest(key).events)
    event = next(event for event in events if pick(event))
    change(event)
    return Forgery(rechained(events), event["seq"], words, needs_rules)


def finished(pending):
    """The export of a match that is played to its end."""
    while not pending.match.over:
        answer(pending)
    return exported(pending)


def resigned(pending):
    """The export of a match that is ended at once."""
    if not pending.match.over:
        play.resign(pending, 0)
    return exported(pending)


def caught(seq, report, *words):
    assert (report.sound, report.bad_seq, report.proved) == (False, seq, [])
    assert all(word in report.why for word in words), report.why
