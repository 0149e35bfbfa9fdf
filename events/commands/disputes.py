"""Commands that file a dispute, reply to one and rule on one.

What was written goes to a side stream, and then its salted hash goes into the log. A retry has the
same salt, so it finds the first try's event by that hash and appends nothing.
"""

import hashlib
import json
import secrets
from collections.abc import Callable, Sequence
from functools import partial

import rfc8785

from events.commands.context import CommandContext
from events.commands.submitting import submit
from events.event import Event
from events.match import Match, disputes, log_size
from events.match.event_types.disputes import Dispute
from events.match.pending_events import PendingEvents
from events.problem import used_up
from events.store.idempotency import IdempotencyClaim
from events.store.side_streams import SideStreams
from events.verify.receipts import check, public_keys
from games.shapes import LARGEST_INTEGER, Json


def file_dispute(
    context: CommandContext,
    match_id: str,
    player: str,
    sent: Json,
    most: int,
    claim: IdempotencyClaim | None = None,
) -> tuple[Match, Dispute]:
    """Files a dispute, unless the player has `most` in this match, and checks its receipts."""
    context.require_access(match_id, player)

    def decide(pending: PendingEvents, digest: str) -> None:
        before = pending.match.disputes.values()
        disputes.file(pending, player, sent["seq"], digest)
        if sum(each.filed["data"]["player"] == player for each in before) >= most:
            raise used_up(f"A player has at most {most} disputes in a match.")

    def checks(match: Match) -> Json:
        return {"checks": _checked(context, match, sent["receipts"])}

    words = {"salt": _salt(claim), "reason": sent["reason"], "receipts": sent["receipts"]}
    return _record(context, match_id, player, words, decide, checks)


def reply_to_dispute(
    context: CommandContext,
    dispute_id: str,
    player: str,
    reason: str,
    most: int,
    claim: IdempotencyClaim | None = None,
) -> tuple[Match, Dispute]:
    """Records a reply, unless the player has made `most` to this dispute."""
    match_id, filed = disputes.named_by(dispute_id)

    def decide(pending: PendingEvents, digest: str) -> None:
        disputes.reply(pending, player, filed, digest)
        replies = pending.match.disputes[filed].replies
        if sum(each["data"]["player"] == player for each in replies) > most:
            raise used_up(f"A player has at most {most} replies to a dispute.")

    return _record(context, match_id, player, {"salt": _salt(claim), "reason": reason}, decide)


def rule_on_dispute(
    context: CommandContext,
    dispute_id: str,
    arbiter: str,
    sent: Json,
    claim: IdempotencyClaim | None = None,
) -> tuple[Match, Dispute]:
    """Records a ruling. The caller has checked that `arbiter` is one."""
    match_id, filed = disputes.named_by(dispute_id)

    def decide(pending: PendingEvents, digest: str) -> None:
        ruling = sent["verdict"], sent["remedy"], sent["winners"]
        disputes.rule(pending, arbiter, filed, *ruling, digest)

    words = {"salt": _salt(claim), "reason": sent["reason"]}
    return _record(context, match_id, arbiter, words, decide)


def words_hash(words: Json) -> str:
    """Returns the hash by which the log names what was written.

    `canonical` will not do: a receipt that a player sends can hold any number and any key.
    """
    doubles = json.loads(json.dumps(words), parse_int=float)
    return hashlib.sha256(rfc8785.dumps(doubles)).hexdigest()


def words_by_hash(side_streams: SideStreams, match_id: str) -> dict[str, Json]:
    """Returns what was written in a match's disputes, replies and rulings, unless erased."""
    return {note["hash"]: note for note in side_streams.read(match_id, "words") if "reason" in note}


def _salt(claim: IdempotencyClaim | None) -> str:
    return claim.secret if claim else secrets.token_hex(32)


def _record(
    context: CommandContext,
    match_id: str,
    author: str,
    words: Json,
    decide: Callable[[PendingEvents, str], None],
    extras: Callable[[Match], Json] = lambda _: {},
) -> tuple[Match, Dispute]:
    """Stores the words and appends their event, once. Returns the match and the dispute.

    `decide` records the event, given the words' hash. `extras` gives more to store with the words.
    """
    digest, kept = words_hash(words), False

    def command(pending: PendingEvents) -> None:
        nonlocal kept
        if _with_words(pending.match, digest):
            return
        decide(pending, digest)
        log_size.require_room(pending.events[0])  # before the words are stored
        # Only once, as the extras may take so long that the event has to be dated again.
        if not kept:
            note = {"hash": digest, "player": author, **words, **extras(pending.match)}
            kept = bool(context.side_streams.add(match_id, "words", note, "all", LARGEST_INTEGER))

    match = submit(context.referee, match_id, command).head
    return match, _with_words(match, digest)[0]


def _checked(context: CommandContext, match: Match, receipts: Sequence[Json]) -> list[Json]:
    keys, referee = public_keys(context.keyring.public()), context.referee

    def place(seq: int) -> tuple[Event, Match] | None:
        event = referee.log.event(match.id, seq)
        return event and (event, referee.replay(match.id, seq))

    between = partial(referee.log.read, match.id)
    return [check(receipt, match, keys, place, between)._asdict() for receipt in receipts]


def _with_words(match: Match, digest: str) -> list[Dispute]:
    return [
        dispute
        for dispute in match.disputes.values()
        if any(event["data"]["words"] == digest for event in dispute.events)
    ]
