"""Files that are each sound, but cannot all be true."""

from pathlib import Path

import pytest

from tests.archive.past import finished
from tests.auditing.operator import run, verify
from tests.ledger.following import cancelled, checkpoint


def test_a_proof_and_a_longer_ledger_that_has_dropped_its_entry(server):
    checkpoint(server.ada)
    before = server.copy()
    server.download(cancelled(server.ada), "proof", "dropped")
    server.put_back(before)
    first = server.download(cancelled(server.ada), "proof", "first")
    second = server.download(cancelled(server.ada), "proof", "second")
    server.mirror()
    for other in (["mirror"], ["--proof", second]):
        assert verify(*other, "--proof", first).exit_code == 0
        done = verify(*other, "--proof", "dropped")
        assert (done.exit_code, "two histories" in done.stdout) == (1, True)


def test_an_honest_ledger_agrees_with_every_proof_from_before_and_after_it(server):
    matches, proofs = [], []
    for size in range(1, 7):
        matches.append(cancelled(server.ada))
        for index, match in enumerate(matches):
            proofs += ["--proof", server.download(match, "proof", f"{index}-{size}")]
        if size == 3:
            server.mirror()
    assert verify("mirror", *proofs).exit_code == 0


def test_a_receipt_and_a_ledger_with_no_log(server):
    match = server.ada.start(server.ben)
    before = server.copy()
    server.ben.act(match, "resign").ok(201)
    server.download(match, "head", "first")
    server.put_back(before)
    server.ada.act(match, "resign").ok(201)
    server.download(match, "head", "second")
    server.mirror("--tag", "none")
    assert verify("mirror", "--receipt", "second").exit_code == 0
    assert verify("mirror", "--receipt", "first").exit_code == 1


def test_a_private_log_that_has_none_of_its_entries_is_not_called_sound(server):
    match = server.ada.start(server.ben, visibility="private")
    before = server.copy()
    server.ben.act(match, "resign").ok(201)
    server.download(match, "export", "first")
    server.put_back(before)
    server.ada.act(match, "resign").ok(201)
    server.download(match, "export", "second")
    server.mirror()
    assert verify("mirror", "second").exit_code == 0
    assert verify("mirror", "first").exit_code == 2


def test_it_says_when_the_ledger_knows_more_or_less_than_the_log(server):
    grown = finished(server.ada, server.ben)
    server.download(grown, "export", "old")
    server.ben.act(grown, "disputes", seq=4, reason="Later").ok(201)
    server.mirror("--tag", "none")
    server.download(finished(server.ada, server.ben), "export", "new")
    for log, said in (("old", "That the log is whole"), ("new", "That the match is in the ledger")):
        done = verify("mirror", log)
        assert (done.exit_code, said in done.stdout.partition("Not proved")[2]) == (0, True)


def test_a_ledger_with_only_its_own_keys_says_so(server):
    server.mirror()
    assert "signer was not checked" in run("verify", "mirror").stdout
    assert "signer was not checked" not in verify("mirror").stdout


@pytest.mark.parametrize("keys", ["[]", '{"keys": 3}', "[" * 100_000], ids=["list", "3", "deep"])
def test_a_mirror_with_odd_keys_cannot_be_read(server, keys):
    server.mirror()
    Path("mirror/ledger/keys.json").write_text(keys)
    assert verify("mirror").exit_code == 2
    assert "is damaged" in server.mirror().stderr


def test_odd_proofs_and_signed_receipts_are_not_sound(server):
    match = finished(server.ada, server.ben)
    server.download(match, "export", "log")
    proof = server.ada.get(f"/v1/matches/{match['id']}/proof").ok()
    proof["entry"]["match"] = "\ud800"
    assert verify("log", "--proof", server.save("proof", proof)).exit_code == 1

    key = server.parts.keyring.current
    receipt = {"key_id": key.id, "match": "abc"}
    receipt["signature"] = key.sign(b'{"key_id":"%s","match":"abc"}' % key.id.encode())
    assert verify("--receipt", server.save("receipt", receipt)).exit_code == 1
