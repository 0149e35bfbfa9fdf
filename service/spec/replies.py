"""The replies that are the same whatever the game. A route names one in `routes.response`."""

from projections.records import OUTCOMES
from service.spec.matches import MATCH_ID, SEAT
from service.spec.words import (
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

_PLAYER = {"id": text(), "name": text("Chosen by the player: show it as text, never as markup.")}
_PROFILE = _PLAYER | {"record": ref("Records")}
_TALLY = {"played": integer("All but the void."), **{outcome: integer() for outcome in OUTCOMES}}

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
