"""The tree, its proofs and its checkpoints."""

import itertools
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import rfc8785
from nacl.signing import VerifyKey

from events.proof import merkle
from events.proof.checkpoint import BadCheckpoint, Checkpoint, UnknownSigner
from events.proof.keyring import Key
from tests.archive.past import archive_all, finished
from tests.ledger.following import cancelled, checkpoint, entered, entries, note
from tests.service.client import at, over_the_wire

LEAVES = [b"leaf %d" % number for number in range(20)]
GO_PATH = Path("/usr/share/gocode")


def hashes(path):
    return [merkle.root_of([merkle.leaf_hash(LEAVES[n]) for n in subtree]) for subtree in path]


def root(size):
    return hashes([range(size)])[0]


def spoiled(proof):
    """Every proof that differs in one place."""
    yield [*proof, root(1)]
    for place in range(len(proof)):
        for other in ([], [bytes(32)], [b""]):
            yield [*proof[:place], *other, *proof[place + 1 :]]


def test_only_the_right_proof_shows_inclusion():
    for index, size in itertools.combinations(range(len(LEAVES) + 1), 2):
        proof, leaf = hashes(merkle.inclusion_path(index, size)), LEAVES[index]
        assert merkle.includes(root(size), size, index, leaf, proof)
        assert not merkle.includes(root(size), size, index, b"another", proof)
        assert not merkle.includes(root(size), size, index + 1, leaf, proof)
        assert not any(merkle.includes(root(size), size, index, leaf, p) for p in spoiled(proof))


def test_only_the_right_proof_shows_consistency():
    for old, size in itertools.combinations_with_replacement(range(len(LEAVES) + 1), 2):
        proof = hashes(merkle.consistency_path(old, size))
        assert merkle.extends(root(size), size, root(old), old, proof)
        assert not merkle.extends(root(size), size, bytes(32), old, proof)
        assert not old or not merkle.extends(bytes(32), size, root(old), old, proof)
        assert not any(merkle.extends(root(size), size, root(old), old, p) for p in spoiled(proof))
    assert not merkle.extends(root(2), 2, root(3), 3, [])


def test_a_checkpoint_is_read_only_with_its_own_signature():
    key, head = Key(bytes(32)), Checkpoint("hustings/1", 3, root(3))
    signed, keys = head.signed(key), [VerifyKey(key.public)]
    assert Checkpoint.verified(signed, keys) == head
    with pytest.raises(UnknownSigner):
        Checkpoint.verified(head.signed(Key(b"1" * 32)), keys)
    for forged in (
        signed.replace("\n3\n", "\n4\n"),
        signed[:-1],
        signed[:-6] + "\n",
        "",
        signed + "x",
    ):
        with pytest.raises(BadCheckpoint):
            Checkpoint.verified(forged, keys)


def test_a_match_s_proof_leads_to_the_signed_root(hustings, api, ada, ben):
    match, private = finished(ada, ben), finished(ada, ben, visibility="private")
    api.get(at(ada.start(ben), "proof")).problem(409, "wrong-status")
    api.get(at(match, "proof")).problem(409, "in-progress")
    entered(hustings)
    ben.act(match, "disputes", seq=4, reason="Once more").ok(201)
    for _ in range(9):
        cancelled(ada)
    archive_all(hustings)

    api.get(at(private, "proof")).problem(404, "not-found")
    for each in (match, private):
        proof, (_, size, top) = ada.get(at(each, "proof")).ok(), checkpoint(api)
        entry, path = proof["entry"], [bytes.fromhex(text) for text in proof["hashes"]]
        assert entry["hash"] == ada.get(at(each, "head")).ok()["hash"]
        assert proof["checkpoint"] == note(api)
        assert merkle.includes(top, size, entry["index"], rfc8785.dumps(entry), path)


def test_a_request_for_a_proof_can_wait_for_the_latest_event(service):
    wire = over_the_wire(service.url)
    ada = wire.sign_up()
    match = finished(ada, wire.sign_up())
    for _ in range(3):
        seq = ada.act(match, "disputes", seq=1, reason="Once more").ok(201)["filed_seq"]
        assert wire.get(at(match, "proof"), wait=30).ok()["entry"]["seq"] == seq


def test_a_wait_for_a_proof_ends_with_what_there_is(hustings, api, ada, ben):
    match = finished(ada, ben)
    api.get(at(match, "proof"), wait=0.01).problem(409, "in-progress")
    entered(hustings)
    seq = ada.act(match, "disputes", seq=1, reason="Once more").ok(201)["filed_seq"]
    assert api.get(at(match, "proof"), wait=0.01).ok()["entry"]["seq"] == seq - 1
    assert api.get(at(match, "proof"), wait=-1).wrong_fields() == {"wait"}


def test_a_proof_of_what_the_ledger_does_not_have_is_refused(hustings, api, ada):
    assert checkpoint(api)[1:] == (0, merkle.EMPTY_ROOT)
    cancelled(ada)
    entered(hustings)
    assert api.get("/v1/ledger/inclusion", index=1, size=1).wrong_fields() == {"index"}
    assert api.get("/v1/ledger/inclusion", index=0, size=2).wrong_fields() == {"size"}
    assert api.get("/v1/ledger/consistency", from_=1, to=0).wrong_fields() == {"from"}
    assert api.get("/v1/ledger/consistency", from_=1, to=2).wrong_fields() == {"to"}
    assert api.get("/v1/ledger", from_=5).ok() == {"items": [], "next": None}


@pytest.mark.thorough
@pytest.mark.skipif(
    not (shutil.which("go") and (GO_PATH / "src/golang.org/x/mod").exists()),
    reason="needs Debian's golang-go and golang-golang-x-mod-dev",
)
def test_go_s_sumdb_accepts_every_note_and_proof_and_not_a_forged_one(hustings, api, ada, ben):
    notes, size = [], 21
    for number in range(size):
        finished(ada, ben) if number == 2 else cancelled(ada, visibility="unlisted")
        archive_all(hustings) if number % 10 == 0 else entered(hustings)
        notes.append(note(api))
    leaves = [rfc8785.dumps(entry).decode() for entry in entries(api)]
    evidence = {"key": api.get("/v1/keys").ok()["keys"][0]["x"], "notes": notes}
    pairs = list(itertools.combinations(range(size + 1), 2))
    evidence["inclusions"] = [
        {"index": a, "size": b, "leaf": leaves[a]}
        | api.get("/v1/ledger/inclusion", index=a, size=b).ok()
        for a, b in pairs
    ]
    evidence["consistencies"] = [
        {"from": a + 1, "to": b} | api.get("/v1/ledger/consistency", from_=a + 1, to=b).ok()
        for a, b in pairs
    ]

    def go(text):
        env = {**os.environ, "GO111MODULE": "off", "GOPATH": str(GO_PATH)}
        command = ["go", "run", Path(__file__).with_name("check.go")]
        return subprocess.run(command, input=text, env=env, capture_output=True, text=True)

    checked = go(honest := json.dumps(evidence))
    assert (checked.stderr, checked.stdout) == ("", f"{size} {len(pairs)} {len(pairs)}\n")
    assert "invalid transparency proof" in go(honest.replace("resigned", "playing")).stderr
