"""Records disputes and rulings: the words in a side stream, and then their hash in the log."""

import hashlib
from collections.abc import Callable, Sequence

from events.event import Event, canonical
from events.match import Match, disputes
from events.match.event_types.disputes import Dispute
from events.match.pending_events import PendingEvents
from events.problem import Problem
from events.proof.keyring import Keyring
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from events.verify.receipts import check, public_keys
from games.shapes import LARGEST_INTEGER, Json


def words_hash(words: Json) -> str:
    return hashlib.sha256(canonical(words)).hexdigest()


class Docket:
    """The same `salt` and words again find the first try's event, and append nothing."""

    def __init__(self, referee: Referee, side_streams: SideStreams, keyring: Keyring) -> None:
        self._referee = referee
        self._side_streams = side_streams
        self._keyring = keyring

    def file(
        self, match_id: str, player: str, sent: Json, salt: str, most: int
    ) -> tuple[Match, Dispute]:
        words = {"salt": salt, "reason": sent["reason"], "receipts": sent["receipts"]}

        def decide(pending: PendingEvents, digest: str) -> Json:
            before = pending.match.disputes.values()
            disputes.file(pending, player, sent["seq"], digest)
            if sum(each.filed["data"]["player"] == player for each in before) >= most:
                detail = f"A player has at most {most} disputes in a match."
                raise Problem("rate-limited", detail, retry_after=3600)
            return {"checks": self._checks(pending.match, sent["receipts"])}

        return self._record(match_id, words, decide)

    def rule(self, dispute: str, arbiter: str, sent: Json, salt: str) -> tuple[Match, Dispute]:
        match_id, filed = disputes.named_by(dispute)

        def decide(pending: PendingEvents, digest: str) -> Json:
            ruling = sent["verdict"], sent["remedy"], sent["winners"]
            disputes.rule(pending, arbiter, filed, *ruling, digest)
            return {}

        return self._record(match_id, {"salt": salt, "reason": sent["reason"]}, decide)

    def words(self, match_id: str) -> dict[str, Json]:
        """By their hash. Words whose event never reached the log are never asked for."""
        return {note["hash"]: note for note in self._side_streams.read(match_id, "words")}

    def _record(
        self, match_id: str, words: Json, decide: Callable[[PendingEvents, str], Json]
    ) -> tuple[Match, Dispute]:
        digest, kept = words_hash(words), False

        def command(pending: PendingEvents) -> None:
            nonlocal kept
            if _with_words(pending.match, digest):
                return
            more = decide(pending, digest)
            if not kept:
                note = {"hash": digest, **words, **more}
                kept = bool(self._side_streams.add(match_id, "words", note, "all", LARGEST_INTEGER))

        match = self._referee.submit(match_id, command).match
        return match, _with_words(match, digest)[0]

    def _checks(self, match: Match, receipts: Sequence[Json]) -> list[Json]:
        keys, log = public_keys(self._keyring.public()), self._referee.log

        def place(seq: int) -> tuple[Event, Match] | None:
            event = log.event(match.id, seq)
            return event and (event, self._referee.replay(match.id, seq))

        return [check(receipt, match, keys, place)._asdict() for receipt in receipts]


def _with_words(match: Match, digest: str) -> list[Dispute]:
    return [
        dispute
        for dispute in match.disputes.values()
        if any(event and event["data"]["words"] == digest for event in dispute)
    ]
