"""Checks what the ledger says: one entry with its proof, or a mirror's whole copy."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, cast

import orjson

from events.event import Event, canonical
from events.match import Match
from events.proof import merkle
from events.proof.checkpoint import BadCheckpoint, Checkpoint, UnknownSigner
from events.proof.ledger_entry import LedgerEntry, entry_for, match_hash, match_hash_in
from events.verify.parsing import Export, Unreadable
from events.verify.receipts import Keys
from events.verify.redecide import Unsound
from games.shapes import Json


class LedgerCopy:
    """Entries from index 0 on, in their canonical form."""

    def __init__(self, lines: Iterable[bytes] = ()) -> None:
        self.lines: list[bytes] = []
        self._leaves: list[bytes] = []
        self._subtrees: dict[range, bytes] = {}
        self._by_match: dict[str, list[int]] = defaultdict(list)
        for line in lines:
            self.add(orjson.loads(line))

    def add(self, entry: Any) -> None:
        """Raises ValueError unless it has an entry's shape, and the next index."""
        if not is_entry(entry) or entry["index"] != len(self.lines):
            raise ValueError(f"Entry {len(self.lines)} is missing or malformed.")
        self._by_match[match_hash_in(entry)].append(len(self.lines))
        self.lines.append(canonical(entry))
        self._leaves.append(merkle.leaf_hash(self.lines[-1]))

    def is_signed_by(self, checkpoint: Checkpoint) -> bool:
        return (len(self.lines), merkle.root_of(self._leaves)) == checkpoint[1:]

    def differs_in(self, subtree: range, digest: bytes) -> bool:
        """Whether it has all of these entries, and they have another hash."""
        if subtree.stop > len(self.lines):
            return False
        if subtree not in self._subtrees:
            self._subtrees[subtree] = merkle.root_of(self._leaves[subtree.start : subtree.stop])
        return self._subtrees[subtree] != digest

    def entries(self) -> Iterable[LedgerEntry]:
        return map(orjson.loads, self.lines)

    def entries_of(self, match_id: str) -> list[LedgerEntry]:
        return self.entries_by_hash(match_hash(match_id))

    def entries_by_hash(self, of_match: str) -> list[LedgerEntry]:
        return [orjson.loads(self.lines[index]) for index in self._by_match.get(of_match, ())]


def is_entry(value: Any) -> bool:
    """Whether a value has the fields by which an entry is found and compared."""
    if not isinstance(value, dict):
        return False
    own = {"match_hash": str} if "match_hash" in value else {"match": str, "seq": int}
    return all(type(value.get(k)) is kind for k, kind in {"index": int, "hash": str, **own}.items())


def signed_checkpoint(note: str, keys: Keys) -> Checkpoint:
    """Raises Unsound if it is forged, or Unreadable if its key is not known."""
    try:
        return Checkpoint.verified(note, keys.values())
    except UnknownSigner as error:
        raise Unreadable(f"The checkpoint {error}. Give --keys the reply of /v1/keys.") from None
    except BadCheckpoint as error:
        raise Unsound(f"The checkpoint {error}.") from None


def check_proof(proof: Json, keys: Keys) -> tuple[LedgerEntry, Checkpoint, dict[range, bytes]]:
    """Returns an entry, its signed head and the subtrees that the proof shows. Raises otherwise."""
    head, entry = signed_checkpoint(proof["checkpoint"], keys), proof["entry"]
    try:
        hashes, leaf = [bytes.fromhex(each) for each in proof["hashes"]], canonical(entry)
    except (TypeError, ValueError):
        raise Unsound("The proof is malformed.") from None
    if not (
        is_entry(entry) and merkle.includes(head.root, head.size, entry["index"], leaf, hashes)
    ):
        raise Unsound("The entry is not in the ledger that the checkpoint signs.")
    return entry, head, merkle.subtrees_shown(head.size, entry["index"], leaf, hashes)


def check_copy(note: str, lines: Sequence[bytes], keys: Keys) -> tuple[LedgerCopy, Checkpoint]:
    """Returns a mirror's ledger, if it is the one that its checkpoint signs. Raises otherwise."""
    head = signed_checkpoint(note, keys)
    try:
        # A mirror that was interrupted may have entries past its checkpoint.
        copy = LedgerCopy(lines[: head.size])
    except (TypeError, ValueError):
        copy = None
    if not (copy and copy.is_signed_by(head)):
        raise Unsound("The entries are not those that the checkpoint signs.")
    return copy, head


def is_in_log(entry: LedgerEntry, export: Export) -> bool:
    """Whether a sound log has the event that an entry of its match names.

    Raises Unsound if the two contradict each other. False means that the entry may be later.
    """
    hashes = [event["hash"] for event in export.events]
    if entry["hash"] not in hashes:
        if "seq" in entry and entry["seq"] <= len(hashes):
            raise Unsound(f"The ledger has another event {entry['seq']} than the log.")
        return False
    events = cast(list[Event], export.events[: hashes.index(entry["hash"]) + 1])
    # A later release may add fields, so only those known here are compared.
    for name, value in entry_for(Match.replayed(events), entry["index"]).items():
        if name not in entry or canonical(entry.get(name)) != canonical(value):
            raise Unsound(f"The ledger's entry {entry['index']} has another `{name}` than the log.")
    return True
