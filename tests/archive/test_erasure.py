"""Erased words are gone from Redis, from the archive's files and from new backups."""

import base64
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest

from events.operations import backup, backup_file
from events.store.archive.errors import Damaged
from events.store.archive.whole_stream import decompressed
from events.verify.parsing import read_export
from events.verify.report import verify
from service.accounts import clean_ups
from tests.archive.past import archive_all, in_redis, select
from tests.service.accounts.test_leaving import work
from tests.service.client import Client, answer, at

pytestmark = pytest.mark.usefixtures("short_waits")

# All that is to be erased has this in it, and nothing else has.
MARK = "Zanzibar"


def keyed(player, path, **body):
    return player.request("POST", path, body, {"Idempotency-Key": path})


def in_a_backup(hustings, folder):
    """Everything in Redis that is truth, and the archive, as text."""
    backup.back_up(hustings.store, hustings.keyring, folder / "backup", lambda _: None)
    records = list(backup_file.read(folder / "backup"))
    bodies = [base64.b64decode(r["body"]) for r in records if r.get("kind") == "archived"]
    return f"{records} {[decompressed('', body) for body in bodies]}"


def in_the_archive(hustings):
    """Its rows, and for SQLite whatever else can be decompressed from its files."""
    frames = [bytes(row.body) for row in select(hustings, "SELECT body FROM hustings_streams")]
    if (url := hustings.store.archive_url).startswith("sqlite"):
        path, magic = Path(url.removeprefix("sqlite:///")), frames[0][:4]
        for file in path.parent.glob(f"{path.name}*"):
            frames += [magic + rest for rest in file.read_bytes().split(magic)[1:]]
    found = []
    for frame in frames:
        with suppress(Damaged):
            found.append(decompressed("", frame))
    return str(found)


def cancelled_with_talk(player, text):
    """Its row fits in one of SQLite's pages, so any copy that is left of it can be read."""
    match = player.create("me", "link", visibility="private")
    keyed(player, at(match, "messages"), text=text).ok(201)
    player.act(match, "cancel").ok(201)
    return match


def test_a_deletion_erases_every_word_and_the_logs_verify(
    hustings, api, ben, arbiter, tmp_path, monkeypatch
):
    monkeypatch.setattr(clean_ups, "_MATCHES_AT_ONCE", 2)
    account = hustings.accounts.register(MARK, arbiter=True)
    token = Client(api.send, **account).post("/v1/me/tokens", name=MARK).ok(201)["token"]
    zan = Client(api.send, **account | {"token": token})
    match = zan.start(ben, first_seat=0)
    zan.act(match, "moves", **answer(match), **{MARK: MARK}).problem(422, "invalid")
    moved = zan.move(match)["seq"]
    filed = keyed(zan, at(match, "disputes"), seq=moved, reason=MARK, receipts=[{MARK: 1}]).ok(201)
    replies = f"/v1/disputes/{filed['id']}/replies"
    keyed(ben, replies, reason="It was fair").ok(201)
    ben.act(match, "messages", text="Well played").ok(201)
    ben.act(match, "resign").ok(201)
    left, judged = ben.create("me", "open", "open"), ben.start("bot")
    zan.join(left)
    zan.act(left, "messages", text=MARK).ok(201)
    zan.act(left, "leave").ok(201)
    case = ben.act(judged, "disputes", seq=1, reason="Unfair").ok(201)["id"]
    keyed(zan, f"/v1/disputes/{case}/ruling", verdict="rejected", reason=MARK).ok(201)
    cancelled_with_talk(zan, MARK)
    log = api.export(match)[1:-1]
    assert archive_all(hustings) == 2
    assert MARK in in_a_backup(hustings, tmp_path)
    assert MARK in in_the_archive(hustings)

    assert zan.request("DELETE", "/v1/me").status == 204
    work(hustings)

    assert MARK not in in_a_backup(hustings, tmp_path) + in_the_archive(hustings)
    assert not in_redis(hustings, match)
    dispute = keyed(ben, replies, reason="It was fair").ok(201)
    assert (dispute["player"]["name"], dispute["reason"]) == ("Deleted player", None)
    assert dispute["replies"][0]["reason"] == "It was fair"
    assert (dispute["erased"], dispute["replies"][0]["erased"]) == (True, False)
    assert api.items(at(match, "messages"))[0]["text"] == "Well played"
    assert arbiter.get(at(match, f"audit/{moved}")).ok()["sent_with"]["name"] == ""
    assert api.export(match)[1:-1] == log
    assert verify(read_export(BytesIO(api.get(at(match, "export")).body))).sound


@pytest.mark.parametrize("remover", ["ada", "arbiter"])
def test_a_message_is_removed_from_an_archived_match(hustings, ada, tmp_path, request, remover):
    match = cancelled_with_talk(ada, MARK)
    kept = ada.act(match, "messages", text="Sorry").ok(201)
    archive_all(hustings)
    for _ in range(2):
        assert (
            request.getfixturevalue(remover).request("DELETE", at(match, "messages/1")).status
            == 204
        )

    removed, second = ada.items(at(match, "messages"))
    assert (removed["number"], removed["text"], removed["removed"], second) == (1, "", True, kept)
    assert keyed(ada, at(match, "messages"), text=MARK).ok(201) == removed
    assert MARK not in in_a_backup(hustings, tmp_path)
    assert MARK in in_the_archive(hustings)
    work(hustings)
    assert MARK not in in_the_archive(hustings)
    assert ada.act(match, "messages", text="Again").ok(201)["number"] == 3
