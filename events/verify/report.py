"""Verifies an export from its first event, and reports what that proves."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from events.event import NO_HASH, Event
from events.match import Match, chance
from events.match.pending_events import PendingEvents
from events.times import millis
from events.verify import outcome, signatures
from events.verify.chain import (
    MALFORMED_DATA_ERRORS,
    SIGNER_NOT_CHECKED,
    chain_proved,
    check_link,
    head_fault,
    malformed,
)
from events.verify.parsing import Export, Unreadable
from events.verify.receipts import (
    Keys,
    arrival,
    check,
    has_unknown_key,
    public_keys,
)
from events.verify.redecide import COMMANDS, Unsound, redecide, unstarted
from games.registry import UnknownGame
from games.shapes import Json


@dataclass
class Report:
    """The outcome. `bad_seq` and `why` give the first fault; only a sound log has `proved`."""

    match: str
    events: int
    sound: bool = True
    bad_seq: int | None = None
    why: str | None = None
    signer_checked: bool = False
    # These four are filled in for a sound log.
    players: list[Json] = field(default_factory=list, kw_only=True)
    result: Json | None = field(default=None, kw_only=True)
    rulings: list[Json] = field(default_factory=list, kw_only=True)
    signed_seats: list[signatures.SeatSigning] = field(default_factory=list, kw_only=True)
    proved: list[str] = field(default_factory=list)
    not_proved: list[str] = field(default_factory=list)


def verify(export: Export, keys: list[Any] | None = None, receipts: Sequence[Json] = ()) -> Report:
    """Checks an export, and any receipts of its match, against the rules and the trusted `keys`.

    Without `keys`, it uses those that the file lists. Raises Unreadable if the log is too new for
    this release, or if its only fault is a signature by a key that is not known.
    """
    report = Report(export.match, len(export.events), signer_checked=keys is not None)
    own = [receipt for receipt in receipts if receipt.get("match") == export.match]
    known = public_keys(export.keys if keys is None else keys)
    checkable = [receipt for receipt in own if not has_unknown_key(receipt, known)]
    # A head by an unknown key must still be signed by one that the file lists.
    strange_head = has_unknown_key(export.head, known)
    verifier = _Verifier(
        export, known, checkable, public_keys(export.keys) if strange_head else known
    )
    try:
        match = verifier.run()
    except Unsound as fault:
        report.sound, report.bad_seq, report.why = False, verifier.seq, str(fault)
        return report
    if strange_head or len(checkable) < len(own):
        raise Unreadable(
            f"{'The head' if strange_head else 'A receipt'} is signed with a key that is not among "
            f"those {'that the file lists' if keys is None else 'given'}, so it may or may not be "
            "the server's. Give --keys a reply of /v1/keys from when it was signed."
        )
    report.players, report.result = outcome.players(export, match), match.result
    report.rulings = outcome.rulings(export)
    report.proved = _proved(export, match, own, report.signer_checked)
    report.not_proved = _not_proved(match, own, report.signer_checked)
    report.signed_seats = signatures.signed_seats(match, own)
    report.proved += signatures.proved(report.signed_seats)
    report.proved += [timing.detail for each in own if (timing := arrival(each, export.between))]
    report.not_proved += signatures.not_proved(match, report.signed_seats)
    report.not_proved += signatures.replaced_join(match, own)
    return report


class _Verifier:
    """Checks the events in order. `seq` is the one being checked."""

    def __init__(
        self, export: Export, keys: Keys, receipts: Sequence[Json], head_keys: Keys
    ) -> None:
        self.seq = 1
        self._export, self._keys, self._head_keys = export, keys, head_keys
        self._receipts: dict[int, list[Json]] = defaultdict(list)
        beyond = len(export.events) + 1
        for receipt in receipts:
            seq = receipt.get("seq")
            self._receipts[seq if type(seq) is int and 0 < seq < beyond else beyond].append(receipt)

    def run(self) -> Match:
        match: Match | None = None
        for seq, fields in enumerate(self._export.events, 1):
            self.seq, event = seq, cast(Event, fields)
            try:
                check_link(self._export, seq, match.hash if match else NO_HASH, COMMANDS)
                match = match or _initial_match(event)
                redecide(PendingEvents(match, millis(event["at"])), event)
                self._check_receipts(match, event)
            except MALFORMED_DATA_ERRORS as error:
                raise malformed(error) from None
        if match is None:
            raise Unsound("The event is missing: the log is empty.")
        if fault := head_fault(self._export, self._head_keys):
            self.seq, why = fault
            raise Unsound(why)
        self.seq = match.seq + 1
        self._check_receipts(match, None)
        if not match.over:
            raise Unsound("The event is missing: the log stops before the match is over.")
        return match

    def _check_receipts(self, match: Match, event: Event | None) -> None:
        place = event and (event, match)
        for receipt in self._receipts.get(self.seq, ()):
            finding, detail = check(
                receipt, match, self._keys, lambda _: place, self._export.between
            )
            if finding != "agrees":
                raise Unsound(detail)


def _initial_match(created: Event) -> Match:
    if created["type"] != "match.created":
        raise Unsound("A log starts with `match.created`.")
    if created["data"]["chance"] != chance.RECIPE:
        raise Unreadable("Event 1 names an unknown recipe of chance. Upgrade Hustings.")
    try:
        return unstarted(created)
    except UnknownGame as error:
        raise Unreadable(f"Event 1 names rules that are not in this release. {error}") from None


def _proved(export: Export, match: Match, receipts: list[Json], trusted: bool) -> list[str]:
    moves = [event["actor"]["by"] for event in export.events if event["type"] == "move.made"]
    proved = [
        chain_proved(match.seq, trusted),
        "The seed is the one committed to in event 1.",
        f"Every draw of chance ({match.drawn}) follows from the seed and the players' entropy.",
        f"Every move ({len(moves)}) is legal under {match.game.title}, version "
        f"{match.game.version}, and has the effects that the rules give.",
        f"Every timeout ({moves.count('timeout')}) came at or after its deadline, and played the "
        "default move.",
    ]
    if match.terms.fork_of:
        proved.append("The fork's first position can be reached from a deal by legal moves.")
    return proved + [f"Every receipt given ({len(receipts)}) agrees with the log."] * bool(receipts)


def _not_proved(match: Match, receipts: list[Json], trusted: bool) -> list[str]:
    given = any(each.get("kind") == "join" and each.get("entropy") for each in receipts)
    if match.terms.fork_of:
        deal = (
            f"That nobody knew the cards, or that match {match.terms.fork_of} stood so at event "
            f"{match.terms.fork_at}: this is a fork. Give both logs, and they are compared."
        )
    elif match.terms.practice:
        deal = "That nobody knew the deal: this is a practice match, with a seed of its creator's."
    elif match.restores:
        deal = f"That nobody had seen what came next: event {match.restores[0]} is a restore."
    elif given:
        deal = "That the operator and the last seat to join did not choose the deal together."
    else:
        deal = "That the operator did not choose the deal: no receipt for entropy was given."
    return [
        *[SIGNER_NOT_CHECKED] * (not trusted),
        *["That this is the log the players saw: no receipt of this match was given."]
        * (not receipts),
        deal,
        *["That there was cause to remove a seat: that is the server's word."]
        * any(seat.status == "removed" for seat in match.seats),
        "That the operator, who can see hidden cards, told nobody.",
        "The times, the outages and the players' names, which are the server's word.",
        "That every request arrived: one that did not leaves no trace.",
    ]
