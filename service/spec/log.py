"""Served events by `type`, and receipts by `kind`."""

from typing import get_args

from events.event import By
from events.match.chance import RECIPE
from events.match.terms import SeatKind
from service.spec.audit import REMEDY, VERDICT, WORDS
from service.spec.json_schema import (
    Schemas,
    among,
    array,
    fallback,
    flag,
    hex32,
    integer,
    merged,
    nullable,
    pascal,
    ref,
    shape,
    sometimes,
    tag,
    tagged,
    text,
    time,
)
from service.spec.matches import CARDS_HASH, LEVEL, MATCH_ID, SEAT, TERMS

_WHEN_OVER = "Only in the whole log of a match that is over."
_PLAYER = text("The player's id.")
_ASKED = array(ref("Asked"), "The decisions that this opens, or whose deadlines it moves.")
_RESULT = sometimes(ref("Result", "If this ends the match."))
_CONSEQUENCES = {
    "effects": array(ref("Effect"), "In order. During play, only those that the viewer may see."),
    "asked": _ASKED,
    "draws": sometimes(integer(f"The draws of chance so far, if this made any. {_WHEN_OVER}")),
    "result": _RESULT,
}

# Each type of event, with its `data`.
_EVENTS: Schemas = {
    "match.created": shape(
        "The terms of the match. Always event 1.",
        game=text(),
        options=ref("Options"),
        cards_hash=CARDS_HASH,
        seats=array(ref("SeatPlan")),
        chance=among([RECIPE], "The recipe by which dice and shuffles follow from the seed."),
        seed=sometimes(hex32(_WHEN_OVER)),
        first_seat=nullable(integer("Null if it is left to chance.")),
        **TERMS,
    ),
    "seat.joined": shape(
        "A player takes a seat.",
        player=_PLAYER,
        entropy=sometimes(nullable(hex32("During play, shown only to the seat that gave it."))),
    ),
    "seat.left": shape("A seat is given up, or an invitation declined.", player=_PLAYER),
    "match.cancelled": shape("The creator calls the match off."),
    "match.started": shape("The deal.", first_seat=SEAT, **_CONSEQUENCES),
    "move.made": shape(
        "One move, with all that follows from it.",
        decision=nullable(text("The decision answered. Null for a move from `anytime`.")),
        move=sometimes(ref("Move", "During play, shown only to the seat that made it.")),
        forfeited=sometimes(flag("True if this timeout cost the player the seat.")),
        **_CONSEQUENCES,
    ),
    "seat.resigned": shape("A player resigns.", result=_RESULT),
    "clock.credited": shape(
        "Open decisions get back the time that an outage took.",
        **{"from": time(), "to": time(), "asked": _ASKED},
    ),
    "match.restored": shape(
        "The match comes back from a backup, as `practice`. Later moves may be lost.",
        backup_at=time("When the backup began."),
        asked=_ASKED,
    ),
    "dispute.filed": shape(
        "A player disputes an event.",
        player=_PLAYER,
        disputed=integer("That event's `seq`.", 1),
        words=WORDS,
    ),
    "dispute.ruled": shape(
        "An arbiter rules on a dispute.",
        player=_PLAYER,
        dispute=integer("The `seq` of its filing.", 1),
        verdict=VERDICT,
        remedy=REMEDY,
        winners=sometimes(array(SEAT, "With `set_result`.")),
        words=WORDS,
        result=sometimes(ref("Result", "With a remedy. It replaces any earlier result.")),
    ),
}

_ENVELOPE = {
    "v": integer("The version of the log's format.", 1),
    "match": MATCH_ID,
    "seq": integer("Its place in the log, from 1 and with no gaps.", 1),
    "at": time(),
    "actor": ref("Actor"),
    "prev": hex32("The hash of the event before, or 64 zeros."),
    "salt": sometimes(hex32(_WHEN_OVER)),
    "hash": hex32("The SHA-256 of the whole event in RFC 8785 form, without `hash` and `text`."),
    "text": text("What happened, in words. It is not stored or hashed."),
}

_ATTEMPT = {"seat": SEAT, "decision": nullable(text()), "move": ref("Move")}

# Each kind of receipt, with the fields that it adds.
_RECEIPTS: dict[str, tuple[str, Schemas]] = {
    "head": ("The log had reached this event.", {}),
    "move": ("This move is in the log.", _ATTEMPT),
    "refusal": (
        "This move was refused while the log stood at this event.",
        {**_ATTEMPT, "code": text("The problem's code.")},
    ),
    "join": (
        "This seat gave this entropy, after the server had committed to its seed.",
        {"seat": SEAT, "commitment": TERMS["commitment"], "entropy": nullable(hex32(""))},
    ),
}

_SIGNED = {
    "match": MATCH_ID,
    "seq": integer("The event that it speaks of.", 1),
    "hash": hex32("That event's hash."),
    "at": time("That event's time."),
    "key_id": text("The signing key's `kid` in /v1/keys."),
    "signature": text("Ed25519, in unpadded base64url, over the other fields in RFC 8785 form."),
}

_PARTS: Schemas = {
    "Actor": shape("Who caused an event.", by=among(get_args(By)), seat=nullable(SEAT)),
    "Asked": shape(
        "A decision, as the whole table knows it.",
        decision=text("Its id."),
        seat=SEAT,
        kind=text(),
        deadline=time(),
    ),
    "SeatPlan": shape(
        "A seat as the creator asked for it.",
        kind=among(get_args(SeatKind)),
        player=sometimes(text("The id of the player that it is kept for.")),
        level=LEVEL,
    ),
}


def schemas() -> Schemas:
    return merged(_PARTS, _events(), _receipts())


def _events() -> Schemas:
    names = {kind: f"{pascal(kind)}Event" for kind in _EVENTS}
    found = {
        "Event": tagged("An event, as one viewer may see it.", "type", names, "OtherEvent"),
        "OtherEvent": fallback("An event", "type", names, **_ENVELOPE, data={"type": "object"}),
    }
    for kind, data in _EVENTS.items():
        inner = f"{pascal(kind)}Data"
        found[inner] = data
        found[names[kind]] = shape(
            data["description"], type=tag(kind), **_ENVELOPE, data=ref(inner)
        )
    return found


def _receipts() -> Schemas:
    names = {kind: f"{pascal(kind)}Receipt" for kind in _RECEIPTS}
    return {
        "Receipt": tagged("A signed statement about a log.", "kind", names, "OtherReceipt"),
        "OtherReceipt": fallback("A receipt", "kind", names, **_SIGNED),
    } | {
        names[kind]: shape(description, kind=tag(kind), **_SIGNED, **added)
        for kind, (description, added) in _RECEIPTS.items()
    }
