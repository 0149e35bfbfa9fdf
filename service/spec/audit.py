"""Case files, disputes and rulings."""

from typing import get_args

from events.match.event_types.disputes import Remedy, Verdict
from events.verify.receipts import Finding
from service.spec.json_schema import (
    Schemas,
    among,
    array,
    flag,
    hex32,
    integer,
    nullable,
    page,
    ref,
    shape,
    text,
    time,
)
from service.spec.matches import MATCH_ID, SEAT

VERDICT, REMEDY = among(get_args(Verdict)), among(get_args(Remedy))
WORDS = hex32("The SHA-256 of `{salt, reason}` in RFC 8785 form, with a filing's `receipts`.")
_WITHHELD = "During play, null for all but its author and the arbiters."
_SAID = {
    "reason": nullable(text(f"Show it as text, never as markup. {_WITHHELD}")),
    "salt": nullable(hex32(_WITHHELD)),
    "words": WORDS,
}

SCHEMAS: Schemas = {
    "CaseFile": shape(
        "All that bears on one event. A part that the viewer may not see is null.",
        event=ref("Event"),
        summary=text("The case in words."),
        time_left_ms=nullable(integer("Null unless the event answers a decision.")),
        view=nullable(ref("View", "The actor's, just before the event.")),
        choices=nullable(array(ref("OtherChoice"), "What that view listed for such a move.")),
        effects=array(ref("RuledEffect"), "Those that the viewer may see."),
        draws=nullable(array(ref("UseOfChance"), "Null until the match is over.")),
        refusals=nullable(array(ref("RefusedMove"), "The actor's first few for this decision.")),
        talk=array(ref("Message"), "What was said within ten events of it."),
        reproduced=flag("Whether deciding the event again gives the same."),
    ),
    "RuledEffect": shape(
        "An effect, with the rule behind it.",
        type=text(),
        text=text("The effect in words. Empty for bookkeeping."),
        rule=text("The rule's id."),
        rule_text=text(),
        effect=ref("Effect"),
    ),
    "UseOfChance": shape(
        "A die or a shuffle, and how it follows from the seed.",
        kind=among(["die", "shuffle"]),
        what=text("Which die or deck."),
        text=text("The working, in words."),
        result=array(text(), "The face, or the deck from the top."),
        steps=array(ref("DrawOfChance")),
    ),
    "DrawOfChance": shape(
        "One draw under the match key.",
        n=integer("Its number, from 0."),
        number=text("The first 8 bytes of its HMAC, in hex."),
        bound=integer(minimum=1),
        value=integer("`number` modulo `bound`."),
    ),
    "RefusedMove": shape(
        "A move that the referee turned down.",
        seq=integer("The match's latest event at the time.", 1),
        at=time(),
        seat=SEAT,
        decision=nullable(text()),
        move=nullable(ref("Move", "Null if it was too long to keep.")),
        code=text("The problem's code."),
        rule=nullable(text()),
        detail=text(),
    ),
    "Look": shape(
        "An arbiter's look at a match in play.",
        number=integer("From 1, with no gaps.", 1),
        seq=integer("The match's latest event at the time.", 1),
        at=time(),
        player=ref("Player", "The arbiter."),
        **{"as": text("A seat's number, `spectator` or `referee`.")},
    ),
    "LookList": page("Look", "Arbiters' looks, oldest first."),
    "Dispute": shape(
        "A player's objection to one event.",
        id=text(),
        match=MATCH_ID,
        game=text(),
        seq=integer("The event disputed.", 1),
        seat=SEAT,
        player=ref("Player", "Who filed it."),
        status=among(["open", *get_args(Verdict)]),
        filed_seq=integer("The event that records the filing.", 1),
        filed_at=time(),
        **_SAID,
        receipts=nullable(array(ref("CheckedReceipt"), _WITHHELD)),
        ruling=nullable(ref("Ruling")),
    ),
    "DisputeList": page("Dispute", "Disputes, oldest first."),
    "CheckedReceipt": shape(
        "A receipt, held against the log when the dispute was filed.",
        receipt={"type": "object", "description": "As it was sent."},
        finding=among(get_args(Finding)),
        detail=text("The finding in words."),
    ),
    "Ruling": shape(
        "An arbiter's answer to a dispute.",
        seq=integer("The event that records it.", 1),
        at=time(),
        player=ref("Player", "The arbiter."),
        verdict=VERDICT,
        remedy=REMEDY,
        winners=nullable(array(SEAT, "With `set_result`.")),
        **_SAID,
    ),
}
