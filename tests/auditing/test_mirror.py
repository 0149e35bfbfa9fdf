"""`hustings export` follows the ledger, and loses no evidence."""

import json
from pathlib import Path

import pytest
from flask import request

from events.problem import Problem
from events.store.ledger.ledger import Ledger
from tests.archive.past import finished
from tests.auditing.operator import verify
from tests.ledger.following import cancelled


def saved(match):
    return Path(f"mirror/{match['id']}.jsonl")


def files():
    return {path: path.read_bytes() for path in Path("mirror").rglob("*") if path.is_file()}


@pytest.fixture(params=["with a ledger", "as release 1"])
def any_server(server, request):
    if request.param == "as release 1":
        server.app.before_request_funcs[None].append(no_ledger)
    return server


def no_ledger():
    if request.path.startswith("/v1/ledger"):
        raise Problem("not-found", "There is no such route.")


def test_it_keeps_the_ledger_and_fetches_only_what_is_new(server):
    ada, ben = server.ada, server.ben
    first = finished(ada, ben)
    cancelled(ada), finished(ada, ben, visibility="private")
    assert server.mirror().stdout == "Fetched 1; 0 were already in mirror.\n"
    assert server.mirror("--player", ada.id, "--token", ada.token).stdout.startswith("Fetched 1; 1")
    before = files()
    assert (server.mirror().exit_code, files()) == (0, before)

    ben.act(first, "disputes", seq=4, reason="Later").ok(201)
    finished(ada, ben)
    done = server.mirror()
    assert (done.exit_code, done.stdout) == (0, "Fetched 2; 1 were already in mirror.\n")
    assert len(Path("mirror/ledger/entries.jsonl").read_bytes().splitlines()) == 5
    assert verify("mirror").output.count(": sound") == 4


def test_a_server_that_is_put_back_is_named_and_both_logs_are_kept(any_server):
    server, ada, ben = any_server, any_server.ada, any_server.ben
    changed = ada.start(ben)
    before = server.copy()
    ben.act(changed, "resign").ok(201)
    dropped = finished(ada, ben)
    assert server.mirror().exit_code == 0
    evidence = files()

    server.put_back(before)
    ada.act(changed, "resign").ok(201)
    new = finished(ada, ben)
    for _ in range(2):
        done = server.mirror()
        assert done.exit_code == 1
        assert f"Match {changed['id']}: The server's log does not extend" in done.stderr
        assert f"Match {dropped['id']}: the server no longer has it" in done.stderr
        assert new["id"] not in done.stderr
        assert files().items() >= evidence.items()
    [rival] = Path("mirror/conflicts").glob("*.jsonl")
    assert saved(new).exists()
    assert verify(str(saved(changed)), str(rival)).exit_code == verify("mirror").exit_code == 1


def test_a_match_that_vanishes_is_named_though_the_ledger_stands(any_server):
    match = finished(any_server.ada, any_server.ben)
    any_server.mirror()
    any_server.delete(match)
    done = any_server.mirror()
    assert (done.exit_code, match["id"] in done.stderr, saved(match).exists()) == (1, True, True)


def test_a_dropped_entry_of_a_private_match_is_found(server):
    before = server.copy()
    finished(server.ada, server.ben, visibility="private")
    server.mirror()
    server.put_back(before)
    done = server.mirror()
    assert (done.exit_code, "the ledger has dropped its entry" in done.stderr) == (1, True)


def test_a_restore_that_lost_nothing_is_followed(server):
    finished(server.ada, server.ben)
    server.mirror()
    ledger = server.parts.ledger
    ledger.take_new_origin(ledger.head().origins, "2026-03-01T12:00:00.000Z", {})
    assert server.mirror().exit_code == 0
    origins = [path.read_text().split()[0] for path in Path("mirror/ledger").glob("checkpoint*")]
    assert sorted(origins) == sorted(each["origin"] for each in ledger.head().origins)


def test_entries_that_are_not_the_signed_ones_are_not_kept(server, monkeypatch):
    finished(server.ada, server.ben)
    server.settle()
    head, read = server.parts.ledger.checkpoint(), Ledger.read
    monkeypatch.setattr(Ledger, "checkpoint", lambda _: head)
    monkeypatch.setattr(
        Ledger,
        "read",
        lambda *args: [each.replace(b"resigned", b"playing") for each in read(*args)],
    )
    done = server.mirror()
    assert (done.exit_code, "not those that it signs" in done.stderr) == (1, True)
    assert not Path("mirror/ledger").exists()


def test_a_longer_log_that_is_not_sound_replaces_nothing(server, monkeypatch):
    match = finished(server.ada, server.ben)
    server.mirror()
    before = saved(match).read_bytes()
    server.ben.act(match, "disputes", seq=4, reason="Later").ok(201)
    monkeypatch.setattr("events.proof.keyring.Key.sign", lambda *_: "AAAA")
    assert "longer log is not sound" in server.mirror().stderr
    assert saved(match).read_bytes() == before


def test_a_damaged_copy_of_the_ledger_is_not_blamed_on_the_server(server):
    finished(server.ada, server.ben)
    server.mirror()
    entries = Path("mirror/ledger/entries.jsonl")
    entries.write_text(json.dumps(json.loads(entries.read_text()) | {"rated": True}))
    assert "mirror/ledger is damaged" in server.mirror().stderr
    assert "The entries are not those that the checkpoint signs" in verify("mirror").output


def test_a_third_ledger_overwrites_nothing_once_the_first_is_moved_away(server):
    before = server.copy()

    def start_again():
        server.put_back(before)
        cancelled(server.ada)
        return server.mirror()

    start_again(), start_again()
    Path("mirror/ledger").rename("moved")
    evidence = files()
    assert start_again().exit_code == 1
    assert files().items() > evidence.items()


def test_every_origins_last_checkpoint_is_kept(server):
    ledger = server.parts.ledger
    server.mirror()
    for _ in range(2):
        ledger.take_new_origin(ledger.head().origins, "2026-03-01T12:00:00.000Z", {})
        assert server.mirror().exit_code == 0
    assert len(list(Path("mirror/ledger").glob("checkpoint*"))) == 3


def test_a_server_cannot_silence_a_complaint_by_failing_afterwards(server, monkeypatch):
    before = server.copy()
    dropped = finished(server.ada, server.ben)
    server.mirror()
    server.put_back(before)

    def refuse_logs():
        if request.path.startswith("/v1/matches/"):
            raise Problem("forbidden", "Not today.")

    server.app.before_request_funcs[None].append(refuse_logs)
    said = server.mirror().stderr
    assert "Not today." in said
    assert f"Match {dropped['id']}: the ledger has dropped its entry" in said


@pytest.mark.parametrize("ending", ["", " \r\n\r\n"])
def test_white_space_from_an_editor_is_no_forgery(server, ending):
    cancelled(server.ada)
    server.mirror()
    for path in Path("mirror/ledger").iterdir():
        path.write_text(path.read_text().rstrip() + ending, encoding="utf-8-sig")
    assert verify("mirror").exit_code == server.mirror().exit_code == 0


def test_a_match_that_cannot_be_read_keeps_no_other_out(server, monkeypatch):
    bad, good = sorted((finished(server.ada, server.ben) for _ in range(2)), key=saved)

    def damaged():
        if bad["id"] in request.path:
            raise Problem("unavailable", "Damaged.")

    server.app.before_request_funcs[None].append(damaged)
    monkeypatch.setattr("service.mirror.server._TRIES", 1)
    done = server.mirror()
    assert (done.exit_code, bad["id"] in done.stderr, saved(good).exists()) == (1, True, True)
