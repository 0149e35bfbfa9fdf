"""The examples of players, their tokens and what they say."""

from events import times
from games import registry
from games.shapes import Json
from service.pages import Page
from service.spec.examples import ratings
from service.spec.examples.staging import NAME, PLAYER_ID, START, TOKEN_ID


def gather() -> Json:
    player, at = {"id": PLAYER_ID, "name": NAME}, times.stamp(START)
    said = {"text": "Pledge to me, and the vice presidency is yours."}
    note = {"number": 1, "seq": 17, "at": at}
    message = {**note, "seat": 0, "player": player, **said}
    tally = {"played": 3, "won": 2, "lost": 1, "drawn": 0, "void": 0}
    record = tally | dict.fromkeys(("practice", "against_bots"), dict.fromkeys(tally, 0))
    profile: Json = player | {"record": dict.fromkeys(registry.keys(), record)}
    profile |= {"arbiter": False, "bot": False, "ratings": ratings.of_a_player()}
    token = {"name": "laptop", "scope": "play"}
    issued = {"id": TOKEN_ID, **token, "created_at": at, "current": False}
    issued |= {"last_used_at": None, "app": None}
    return {
        "NewPlayer": {"name": NAME},
        "NewPlayerReply": player | {"token": "hst_" + "x" * 43},
        "Profile": profile,
        "PlayerList": Page([profile]),
        "SuggestionList": Page([player]),
        "Me": profile | {"has_password": False, "invitations": "anyone"},
        "AccountChanges": {"invitations": "past-opponents"},
        "Deletion": {},
        "BlockList": Page([{"player": player, "created_at": at}]),
        "NewToken": token,
        "NewTokenReply": issued | {"token": "hst_" + "x" * 43},
        "TokenList": Page([issued]),
        "NewMessage": said,
        "Message": message,
        "MessageList": Page([message]),
        "LookList": Page([{**note, "player": player, "as": "referee"}]),
    }
