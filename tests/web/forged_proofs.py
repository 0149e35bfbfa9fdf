"""Proofs from a ledger that a dishonest server keeps. It has the real signing key."""

import hashlib

from events.event import canonical
from events.proof import merkle
from events.proof.checkpoint import Checkpoint
from events.proof.ledger_entry import match_hash
from tests.exports import KEY
from tests.forgeries.receipts import STRANGER

OTHER_HASH = hashlib.sha256(b"other").hexdigest()


def proved(entry, size=11, key=KEY):
    """The reply of `/proof`, from a ledger of this size that does hold the entry."""
    leaves = [merkle.leaf_hash(b"entry %d" % number) for number in range(size)]
    leaves[entry["index"]] = merkle.leaf_hash(canonical(entry))
    path = merkle.inclusion_path(entry["index"], size)
    return {
        "entry": entry,
        "checkpoint": Checkpoint("hustings/1", size, merkle.root_of(leaves)).signed(key),
        "hashes": [merkle.root_of(leaves[each.start : each.stop]).hex() for each in path],
    }


def hidden(entry, match=None):
    """The entry as a match that is not public has it."""
    of = match_hash(match or entry["match"])
    return {"index": entry["index"], "match_hash": of, "hash": entry["hash"]}


def forged_proofs(entry, events):
    """Yields each forgery of a public entry's proof, with the verdict and words that it gets."""
    proof = proved(entry)
    hashes, note = proof["hashes"], proof["checkpoint"]
    text, signature = note.split("\n\n")

    for change, words in [
        ({"result": entry["result"] | {"winners": [1]}}, "another result"),
        ({"status": "cancelled"}, "another result"),
        ({"finished_seq": 4}, "another ending"),
        ({"seats": entry["seats"][::-1]}, "another list of players"),
        ({"rated": True}, "another effect on ratings"),
        ({"practice": not entry["practice"]}, "another effect on ratings"),
        ({"person_moved": False}, "another effect on ratings"),
        ({"game": "cubicles"}, "another game"),
        ({"tournament": "00" * 13}, "another tournament"),
        ({"match": "00" * 13}, "another event"),
        ({"seq": entry["seq"] + 1}, "another event"),
        ({"hash": OTHER_HASH}, "not of this log's end"),
        ({"hash": events[9]["hash"], "seq": 10}, "not of this log's end"),
    ]:
        yield proved(entry | change), "failed", words
    yield proved(hidden(entry)), "failed", "whether the match is public"

    for change in [
        {"hashes": [OTHER_HASH, *hashes[1:]]},
        {"hashes": [*hashes[:-1], OTHER_HASH]},
        {"hashes": hashes[::-1]},
        {"hashes": hashes[1:]},
        {"hashes": [OTHER_HASH, *hashes]},
        {"hashes": []},
        {"hashes": [hashes[0] + "0", *hashes[1:]]},
        *({"entry": entry | {"index": index}} for index in (entry["index"] + 1, -1, 11, "5")),
        {"entry": entry | {"teams": []}},
        {"checkpoint": proved(entry, size=12)["checkpoint"]},
    ]:
        yield proof | change, "failed", "not in the ledger that the server has signed"

    another_signature = proved(entry, size=12)["checkpoint"].split("\n\n")[1]
    for forged, words in [
        (f"{text}\n\n{another_signature}", "signature on the ledger is not valid"),
        # The path to this entry is the same in a tree of 12, so only the signature can tell.
        (note.replace("\n11\n", "\n12\n"), "signature on the ledger is not valid"),
        (note[:-6] + "\n", "signature on the ledger is not valid"),
        (f"{text}\n\n", "checkpoint is malformed"),
        (f"{text}\n\n{signature}more", "checkpoint is malformed"),
        (None, "checkpoint is malformed"),
    ]:
        yield proof | {"checkpoint": forged}, "failed", words

    yield proved(entry, key=STRANGER), "partial", "a key that the server does not list"
    for garbled in ({"checkpoint": note}, proof | {"hashes": None}, None):
        yield garbled, "error", "The check of the ledger"
