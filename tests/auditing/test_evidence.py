"""What `hustings verify` takes beside one log, and what it says of a match."""

import json
import zipfile
from pathlib import Path

import pytest

from events.store.ledger import entering
from tests.archive.past import finished
from tests.auditing.operator import run, verify
from tests.service.client import Client


@pytest.fixture
def match(server):
    match = finished(server.ada, server.ben)
    for part, name in (("export", "log.jsonl"), ("proof", "proof.json"), ("head", "receipts.json")):
        server.download(match, part, name)
    return match


def edited(server, name, change):
    value = json.loads(Path(name).read_text())
    change(value)
    return server.save("edited", value)


def test_it_names_the_players_the_result_and_the_ruling_that_changed_it(server, match):
    ada, ben = server.ada, server.ben
    judge = Client(ada.send, **server.parts.accounts.register("Judge", arbiter=True))
    filed = ben.act(match, "disputes", seq=4, reason="No").ok(201)
    ruling = {"verdict": "upheld", "remedy": "void", "reason": "So it was."}
    judge.post(f"/v1/disputes/{filed['id']}/ruling", **ruling).ok(201)
    log = server.download(match, "export", "ruled")

    assert verify(log).stdout.splitlines()[1:5] == [
        f"Seat 0: Ada ({ada.id})",
        f"Seat 1: Ben ({ben.id}), who resigned",
        "Result: void.",
        f"Ruling in event {match['seq'] + 2}, by Judge ({judge.id}): void. "
        f"Before it: won by Ada ({ada.id}).",
    ]
    found = json.loads(verify(log, "--json").stdout)
    assert [(each["id"], each["name"]) for each in found["players"]] == [
        (ada.id, "Ada"),
        (ben.id, "Ben"),
    ]
    assert (found["result"], found["rulings"][0]["before"]) == (
        ada.view(match)["result"],
        match["result"],
    )


FORGERIES = {
    "entry": lambda proof: proof["entry"]["result"].update(winners=[1]),
    "index": lambda proof: proof["entry"].update(index=1),
    "hashes": lambda proof: proof["hashes"].append("00" * 32),
    "junk": lambda proof: proof["hashes"].append(7),
    "size": lambda proof: proof.update(checkpoint=proof["checkpoint"].replace("\n1\n", "\n2\n")),
    "unsigned": lambda proof: proof.update(checkpoint=proof["checkpoint"].partition("\n\n")[0]),
    "no entry": lambda proof: proof.update(entry={}),
}


def test_a_proof_is_checked_with_its_log_or_alone(server, match):
    assert (
        "The match is entry 0 of the ledger" in verify("log.jsonl", "--proof", "proof.json").stdout
    )
    assert verify("--proof", "proof.json").exit_code == 0
    assert run("verify", "--proof", "proof.json").exit_code == 2
    for name, forge in FORGERIES.items():
        forged = edited(server, "proof.json", forge)
        assert verify("log.jsonl", "--proof", forged).exit_code == 1, name
        assert verify("--proof", forged).exit_code == 1, name


def test_a_signed_entry_that_misreports_the_log_is_caught(server, monkeypatch):
    honest = entering.entry_for
    with monkeypatch.context() as cheating:
        cheating.setattr(entering, "entry_for", lambda *args: honest(*args) | {"result": None})
        match = finished(server.ada, server.ben)
        files = [server.download(match, part, part) for part in ("export", "proof")]
    done = verify(files[0], "--proof", files[1])
    assert (done.exit_code, "has another `result` than the log" in done.stdout) == (1, True)


def test_a_proof_of_a_later_event_or_another_match_is_not_called_a_forgery(server, match):
    server.ben.act(match, "disputes", seq=4, reason="Later").ok(201)
    other = finished(server.ada, server.ben, visibility="private")
    for each in (match, other):
        assert verify("log.jsonl", "--proof", server.download(each, "proof", "p")).exit_code == 2
    assert verify(server.download(other, "export", "other"), "--proof", "p").exit_code == 0


def test_receipts_are_checked_with_no_log(server, match):
    assert verify("--receipt", "receipts.json").exit_code == verify("receipts.json").exit_code == 0
    assert verify("--receipt", "receipts.json", "--complete").exit_code == 1
    assert run("verify", "--receipt", "receipts.json").exit_code == 2
    forged = edited(server, "receipts.json", lambda receipt: receipt.update(seq=99))
    assert verify("--receipt", forged).exit_code == 1


def test_complete_fails_for_a_receipt_whose_log_is_missing(server, match):
    other = server.download(finished(server.ada, server.ben), "head", "other")
    arguments = "log.jsonl", "--receipt", "receipts.json"
    assert verify(*arguments, "--complete").exit_code == 0
    assert verify(*arguments, "--receipt", other).exit_code == 0
    assert verify(*arguments, "--receipt", other, "--complete").exit_code == 1


def test_a_zip_file_brings_its_keys_receipts_and_proof(server, match):
    with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        for name in ("log.jsonl", "keys.json", "receipts.json", "proof.json"):
            bundle.write(name, f"folder/{name}")
    said = run("verify", "all.zip").stdout
    assert all(each in said for each in ("not checked", "receipt given (1)", "is entry 0"))
    assert "one of the keys given" in verify("all.zip").stdout

    zipfile.ZipFile("empty.zip", "w").close()
    assert run("verify", "empty.zip").exit_code == 2
    assert verify("log.jsonl", "--receipt", server.save("none", [])).exit_code == 0
