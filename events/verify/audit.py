"""Verifies logs, receipts, proofs and ledgers together: each by itself, and that they all agree."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from events.proof.checkpoint import Checkpoint
from events.proof.ledger_entry import LedgerEntry, match_hash, match_hash_in
from events.verify import forks, ledger, report, tournament
from events.verify.parsing import Export, Unreadable
from events.verify.receipts import Keys, has_unknown_key, public_keys, signature_fault
from events.verify.redecide import Unsound
from events.verify.report import Report
from events.verify.tournament import TournamentReport
from games.protocol import counted
from games.shapes import Json

_TWO_HISTORIES = "The server has signed two histories"
_LACKED = (
    "is of an event that this log lacks. Download the log again, and give both: it has either "
    "grown or been rewritten."
)


@dataclass
class Finding:
    """What was found of something other than a log. `sound` is None if it cannot be checked."""

    file: str
    sound: bool | None
    why: str
    match: str | None = None


@dataclass
class Evidence:
    """What is given beside the logs. Each item comes with the name of its file."""

    keys: list[Any] | None = None
    # Whoever forged a zip file chose its keys too, so these do not show who signed it.
    bundled_keys: list[Any] = field(default_factory=list)
    receipts: list[tuple[str, Json]] = field(default_factory=list)
    proofs: list[tuple[str, Json]] = field(default_factory=list)
    # A mirror's checkpoint, its entries and the keys that it has kept.
    ledgers: list[tuple[str, str, list[bytes], list[Any]]] = field(default_factory=list)


class Audit:
    """Give it each log in turn, and then ask for the `other_findings`."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._findings: list[Finding] = []
        self._receipts: dict[str, list[Json]] = defaultdict(list)
        for _, receipt in evidence.receipts:
            self._receipts[str(receipt["match"])].append(receipt)
        # Without trusted keys, those that the files list are all there is.
        self._keys: Keys = public_keys(evidence.keys or ())
        self._trust(evidence.bundled_keys)
        # Each match's longest sound log so far: its file, and a way to read it again.
        self._longest: dict[str, tuple[str, Callable[[], Export]]] = {}
        self._given: set[str] = set()
        # Each sound fork's parent.
        self._parents: dict[str, str] = {}
        self._statements: dict[Hashable, tuple[object, str]] = {}
        self._proofs_used: set[int] = set()
        self._ledgers: list[tuple[str, ledger.LedgerCopy]] = []
        self._origins: dict[str, str] = {}
        for name, note, lines, keys in evidence.ledgers:
            self._add_ledger(name, note, lines, keys)

    def check_log(self, name: str, read: Callable[[], Export]) -> Report:
        """Raises Unreadable if the log cannot be checked."""
        export = read()
        export = replace(export, keys=[*export.keys, *self._evidence.bundled_keys])
        self._trust(export.keys)
        found = report.verify(export, self._evidence.keys, self._receipts.get(export.match, []))
        self._given.add(export.match)
        if found.sound:
            if parent := export.events[0]["data"].get("fork_of"):
                self._parents[export.match] = parent
            try:
                self._compare_with_earlier(name, read, export, found)
                self._compare_with_ledger(export, found)
            except Unsound as fault:
                return Report(export.match, found.events, False, found.bad_seq, str(fault))
        return found

    def check_tournament(self, name: str, export: Export) -> TournamentReport:
        """Checks a tournament against the logs so far. Raises Unreadable if it cannot be."""
        export = replace(export, keys=[*export.keys, *self._evidence.bundled_keys])
        logs = {match_id: read for match_id, (_, read) in self._longest.items()}
        found = tournament.verify(export, self._evidence.keys, logs, self._given)
        if found.bad_seq is None:
            try:
                for event in export.events:
                    self._state_event(export.match, seq := event["seq"], event["hash"], name)
            except Unsound as fault:
                return TournamentReport(export.match, found.events, False, seq, str(fault))
        return found

    def other_findings(self, *, complete: bool, beside_logs: bool) -> list[Finding]:
        """With `complete`, a receipt or a proof whose log was not given is a fault.

        Otherwise, `beside_logs`, receipts of other matches count only if they contradict others.
        """
        spare: dict[str, list[tuple[str, Json]]] = defaultdict(list)
        for name, receipt in self._evidence.receipts:
            if (match_id := str(receipt["match"])) not in self._given:
                spare[match_id].append((name, receipt))
        found = [self._receipts_alone(*each, complete) for each in spare.items()]
        if beside_logs and not complete:
            found = [each for each in found if each.why.startswith(_TWO_HISTORIES)]
        return [*found, *self._proofs_alone(complete), *self._false_forks(), *self._findings]

    def count_spare_receipts(self) -> int:
        return sum(len(each) for of, each in self._receipts.items() if of not in self._given)

    def _trust(self, keys: Sequence[Any]) -> None:
        if self._evidence.keys is None:
            self._keys |= public_keys(keys)

    def _state(self, subject: Hashable, said: object, file: str, what: str) -> None:
        """Notes a signed statement. Raises Unsound if another file has a different one."""
        earlier, source = self._statements.setdefault(subject, (said, file))
        if earlier != said:
            raise Unsound(f"{_TWO_HISTORIES}: {source} has another {what}.")

    def _state_checkpoint(self, head: Checkpoint, file: str) -> None:
        self._state(head[:2], head.root, file, f"ledger of {counted(head.size, 'item')}")

    def _state_event(self, match_id: str, seq: int, digest: object, file: str) -> None:
        for name, copy in self._ledgers:
            for entry in copy.entries_of(match_id):
                if entry.get("seq") == seq:
                    self._state((match_id, seq), entry["hash"], name, f"event {seq}")
        self._state((match_id, seq), digest, file, f"event {seq}")

    def _state_subtree(self, origin: str, subtree: range, digest: bytes, file: str) -> None:
        what = f"entry between {subtree[0]} and {subtree[-1]}"
        for name, copy in self._ledgers:
            if self._origins[name] == origin and copy.differs_in(subtree, digest):
                raise Unsound(f"{_TWO_HISTORIES}: {name} has another {what}.")
        self._state((origin, subtree), digest, file, what)

    def _compare_with_earlier(
        self, name: str, read: Callable[[], Export], export: Export, found: Report
    ) -> None:
        other_name, other = self._longest.setdefault(export.match, (name, read))
        if other is read:
            return
        events = other().events
        for mine, theirs in zip(export.events, events, strict=False):
            if mine["hash"] != theirs["hash"]:
                found.bad_seq = mine["seq"]
                raise Unsound(f"{_TWO_HISTORIES}: {other_name} has another event here.")
        if len(export.events) > len(events):
            self._longest[export.match] = name, read

    def _compare_with_ledger(self, export: Export, found: Report) -> None:
        for number, (name, proof) in enumerate(self._evidence.proofs):
            entry = proof["entry"]
            if ledger.is_entry(entry) and match_hash_in(entry) == match_hash(export.match):
                self._proofs_used.add(number)
                entry, head = self._proved(name, proof)
                if not ledger.is_in_log(entry, export):
                    raise Unreadable(f"The proof in {name} {_LACKED}")
                found.proved.append(_entered(entry, head.origin))
        for name, copy in self._ledgers:
            entries = copy.entries_of(export.match)
            held = [each for each in entries if ledger.is_in_log(each, export)]
            if not entries:
                found.not_proved.append(f"That the match is in the ledger: {name} lacks it.")
            elif not held:
                raise Unreadable(f"Its entry in {name} {_LACKED}")
            else:
                found.proved.append(_entered(held[-1], name))
                if held[-1] != entries[-1]:
                    found.not_proved.append(f"That the log is whole: {name} has a later event.")

    def _proved(self, name: str, proof: Json) -> tuple[LedgerEntry, Checkpoint]:
        entry, head, subtrees = ledger.check_proof(proof, self._keys)
        self._state_checkpoint(head, name)
        for subtree, digest in subtrees.items():
            self._state_subtree(head.origin, subtree, digest, name)
        if "match_hash" not in entry:
            self._state_event(entry["match"], entry["seq"], entry["hash"], name)
        return entry, head

    def _false_forks(self) -> Iterator[Finding]:
        for fork_id, parent_id in self._parents.items():
            if parent_id in self._longest:
                (name, fork), (other, parent) = self._longest[fork_id], self._longest[parent_id]
                if not forks.starts_from(fork(), parent()):
                    why = f"It is a fork, but not from the position that it names in {other}."
                    yield Finding(name, False, why, fork_id)

    def _proofs_alone(self, complete: bool) -> Iterator[Finding]:
        for number, (name, proof) in enumerate(self._evidence.proofs):
            if number in self._proofs_used:
                continue
            try:
                entry, head = self._proved(name, proof)
            except (Unsound, Unreadable) as fault:
                yield Finding(name, False if isinstance(fault, Unsound) else None, str(fault))
                continue
            # Beside logs, a proof of none of them is most likely the wrong file.
            sound = False if complete else None if self._given else True
            why = f"{_entered(entry, head.origin)} No sound log of its match was given."
            yield Finding(name, sound, why, entry.get("match"))

    def _receipts_alone(
        self, match_id: str, receipts: list[tuple[str, Json]], complete: bool
    ) -> Finding:
        missing, unknown = f"The log of match {match_id} was not given.", None
        for name, receipt in receipts:
            try:
                if has_unknown_key(receipt, self._keys):
                    unknown = name
                elif fault := signature_fault(receipt, self._keys):
                    raise Unsound(f"A receipt {fault}, so it proves nothing.")
                elif type(receipt.get("seq")) is not int or not {"hash", "at"} <= receipt.keys():
                    raise Unsound("A receipt is signed, but names no event.")
                else:
                    self._state_event(match_id, receipt["seq"], receipt["hash"], name)
            except Unsound as fault:
                return Finding(name, False, str(fault), match_id)
        if unknown:
            why = f"{missing} A receipt's key is not known: give --keys the reply of /v1/keys."
            return Finding(unknown, False if complete else None, why, match_id)
        name, last = max(receipts, key=lambda each: each[1]["seq"])
        why = (
            f"{missing} The server signed that it had reached event {last['seq']} at {last['at']}."
        )
        return Finding(name, not complete, " ".join([why, *self._in_ledgers(match_id)]), match_id)

    def _in_ledgers(self, match_id: str) -> Iterator[str]:
        for name, copy in self._ledgers:
            if entries := copy.entries_of(match_id):
                yield f"It has ended: it is entry {entries[-1]['index']} of {name}."
            else:
                yield f"It is not in {name}, so the server does not admit that it has ended."

    def _add_ledger(self, name: str, note: str, lines: list[bytes], keys: list[Any]) -> None:
        self._trust(keys)
        try:
            copy, head = ledger.check_copy(note, lines, self._keys)
            self._state_checkpoint(head, name)
            for other_name, other in self._ledgers:
                if any(a != b for a, b in zip(copy.lines, other.lines, strict=False)):
                    origins = (
                        f"Its origin is {self._origins[other_name]}, and this is {head.origin}."
                    )
                    raise Unsound(f"{_TWO_HISTORIES}: {other_name} has other entries. {origins}")
        except (Unsound, Unreadable) as fault:
            sound = False if isinstance(fault, Unsound) else None
            self._findings.append(Finding(name, sound, str(fault)))
            return
        self._ledgers.append((name, copy))
        self._origins[name] = head.origin
        why = f"Its entries ({head.size}) are those that {head.origin} has signed."
        if self._evidence.keys is None:
            why += " The signer was not checked. Give --keys."
        self._findings.append(Finding(name, True, why))


def _entered(entry: LedgerEntry, ledger_name: str) -> str:
    return f"The match is entry {entry['index']} of the ledger {ledger_name}."
