"""The replies that are the same whatever the game. A route names one in `routes.response`."""

from typing import get_args

from events.match.state import Status
from projections.records import OUTCOMES
from service.accounts.tokens import Scope
from service.spec.json_schema import (
    Schemas,
    among,
    array,
    flag,
    integer,
    nullable,
    page,
    ref,
    shape,
    text,
    time,
)
from service.spec.matches import MATCH_ID, SEAT

_PLAYER = {"id": text(), "name": text("Chosen by the player: show it as text, never as markup.")}
_PROFILE = _PLAYER | {"record": ref("Records")}
_TALLY = {"played": integer("All but the void."), **{outcome: integer() for outcome in OUTCOMES}}
_TOKEN = {
    "id": text(),
    "name": text(),
    "scope": among(get_args(Scope)),
    "created_at": time(),
    "current": flag("Whether it is the one that came with this request."),
}

SCHEMAS: Schemas = {
    "Player": shape("A player.", **_PLAYER),
    "Profile": shape("A player, with their record.", **_PROFILE),
    "PlayerList": page("Profile", "Players."),
    "Records": {
        "type": "object",
        "description": "By game. It may lag the log by a moment.",
        "additionalProperties": ref("Record"),
    },
    "Record": shape("A player's finished matches of one game.", **_TALLY, practice=ref("Tally")),
    "Tally": shape("Practice matches, which are counted apart.", **_TALLY),
    "NewPlayerReply": shape(
        "A new player.", **_PLAYER, token=text("The bearer token. It is never shown again.")
    ),
    "Me": shape("The token's player.", **_PROFILE, arbiter=flag("Whether it may judge disputes.")),
    "Token": shape("A token, without its secret.", **_TOKEN),
    "TokenList": page("Token", "A player's tokens, oldest first."),
    "NewTokenReply": shape("A new token.", **_TOKEN, token=text("It is never shown again.")),
    "Update": shape(
        "The data of an `update` in a match's stream.",
        events=array(ref("Event"), "All since the last update. None in a new stream's first."),
        view=ref("View", "The match after them."),
    ),
    "InboxChange": shape(
        "The data of a `match` in /v1/me/stream.",
        match=MATCH_ID,
        seq=integer(minimum=1),
        status=among(get_args(Status)),
        items=array(ref("InboxItem"), "All that now waits for you in this match."),
    ),
    "InboxItem": shape(
        "Something that waits for a player.",
        kind=among(["decision", "invitation", "offer"]),
        match=MATCH_ID,
        game=text(),
        seq=integer("The match's latest event, as far as the inbox knows.", 1),
        seat=SEAT,
        deadline=nullable(time("Only a decision has one.")),
    ),
    "InboxList": page("InboxItem", "What waits for a player, soonest first."),
    "GameList": page("GameOutline", "The newest version of each game."),
    "MatchList": page("MatchSummary", "Matches, newest first."),
    "EventList": page("Event", "Events, in order."),
    "Scores": shape("Scores over a match.", points=array(ref("ScorePoint"))),
    "ScorePoint": shape(
        "The deal, or an event that changed a score.",
        seq=integer(minimum=1),
        scores=array({"type": "integer"}, "In seat order."),
    ),
    "Message": shape(
        "Something said at the table.",
        number=integer("Its place in the match's talk, from 1 and with no gaps.", 1),
        seq=integer("The match's latest event when it was said.", 1),
        at=time(),
        seat=SEAT,
        player=ref("Player"),
        text=text("Written by a player: show it as text, never as markup."),
    ),
    "MessageList": page("Message", "Table talk, oldest first."),
    "Confirmed": shape(
        "A write that is on disk.",
        seq=integer("The event that records it.", 1),
        receipt=ref("Receipt"),
        view=ref("View", "The match now, which may be later than `seq`."),
    ),
    "Key": shape(
        "A public key, as an RFC 8037 JWK.",
        kty=among(["OKP"]),
        crv=among(["Ed25519"]),
        x=text("The key, in unpadded base64url."),
        kid=text("Its RFC 7638 thumbprint."),
        use=among(["sig"]),
        alg=among(["EdDSA"]),
    ),
    "KeySet": shape("The keys that sign receipts, newest first.", keys=array(ref("Key"))),
    "Health": shape(
        "Every part answers.",
        status=among(["ok"]),
        warnings=array(text(), "Redis settings that could lose a confirmed move."),
    ),
}
