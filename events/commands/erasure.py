"""Commands that erase what a player wrote. All of it is in side streams, so no log changes.

They change only Redis. The caller sees to it that the match is then archived again.
"""

from collections.abc import Callable, Iterable

from events.match import Match
from events.store.event_store import Topic
from events.store.side_streams import SideStreams
from games.shapes import Json


def erase_message(side_streams: SideStreams, match_id: str, number: int) -> None:
    """Erases a message's text. Its number stays."""
    found = side_streams.read(match_id, "talk", number - 1, 1)
    _erase(side_streams, match_id, "talk", found, _without_text)


def erase_words(side_streams: SideStreams, match: Match, player: str) -> None:
    """Erases a player's talk, their words in disputes, and the names of their tokens."""
    seat = match.seat_of(player)
    hashes = {
        event["data"]["words"]
        for dispute in match.disputes.values()
        for event in dispute.events
        if event["data"]["player"] == player
    }

    def is_theirs(note: Json) -> bool:
        # Release 1 kept a dispute's words under their hash alone.
        if "hash" in note:
            return note["hash"] in hashes or note.get("player") == player
        return bool(note["player"] == player if "player" in note else note["seat"] == seat)

    for topic, erased in _ERASED.items():
        theirs = filter(is_theirs, side_streams.read(match.id, topic))
        _erase(side_streams, match.id, topic, theirs, erased)


def _erase(
    side_streams: SideStreams,
    match_id: str,
    topic: Topic,
    notes: Iterable[Json],
    erased: Callable[[Json], Json],
) -> None:
    if changed := [new for note in notes if (new := erased(note)) != note]:
        side_streams.replace(match_id, topic, changed)


def _without_text(message: Json) -> Json:
    return message | {"text": "", "removed": True}


def _only_the_hash(words: Json) -> Json:
    """Drops the words and their salt, with which anyone could test a guess against the hash."""
    return {"number": words["number"], "hash": words["hash"]}


def _without_name(token: Json) -> Json:
    return token | {"name": ""} if "name" in token else token


def _without_body(refusal: Json) -> Json:
    kept = {name: value for name, value in refusal.items() if name != "sent"}
    if refusal.get("sent_with"):
        kept["sent_with"] = _without_name(refusal["sent_with"])
    if refusal["code"] == "invalid":
        kept["detail"] = "The request was invalid."  # the original can quote it
    return kept


_ERASED: dict[Topic, Callable[[Json], Json]] = {
    "talk": _without_text,
    "words": _only_the_hash,
    "senders": _without_name,
    "refusals": _without_body,
}
