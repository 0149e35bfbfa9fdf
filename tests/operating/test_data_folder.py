"""Signing keys that are lost, and a disk that is full."""

import resource
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
from structlog.testing import capture_logs

from events.operations import backup, disks, restore
from events.operations.signing_keys import SigningKeys
from events.proof.keyring import Keyring, KeysUnusable
from events.store import Store
from events.store.connections import connect
from events.store.referee import Referee
from service.settings import Settings
from service.wiring import Hustings
from tests.exports import verified
from tests.matches import started
from tests.redises import answers, free_port, redis_with
from tests.running import ONE_OF_EACH, Running, wait_for_health, wait_until
from tests.service.client import answer, app_of, at, in_process, over_the_wire, wanted


@pytest.fixture
def serve(tmp_path):
    """Starts a web process's app on a Redis, and gives its parts and a visitor."""
    with ExitStack() as stack:

        def start(url):
            hustings = Hustings(Settings(redis_url=url, data=tmp_path))
            stack.callback(hustings.close)
            return hustings, in_process(app_of(hustings))

        yield start


@pytest.fixture
def own(tmp_path):
    with redis_with(
        tmp_path / "server", port=(port := free_port()), appendfsync="everysec"
    ) as server:
        wait_until(lambda: answers(connect(f"redis://127.0.0.1:{port}")))
        yield SimpleNamespace(url=f"redis://127.0.0.1:{port}", pid=server.pid)


@pytest.mark.thorough
def test_keys_that_are_removed_while_it_runs(tmp_path):
    with Running(tmp_path, ONE_OF_EACH) as service:
        wire = over_the_wire(service.url)
        ada, [old] = wire.sign_up(), wire.get("/v1/keys").ok()["keys"]
        view = ada.create("me", "bot", first_seat=0)
        shutil.rmtree(service.data / "keys")
        receipt = ada.move(view)["receipt"]
        wait_for_health(wire, "signing keys are missing")
        service.wait_for("signing keys are missing")
        assert service.stop() == 0

        refused = service.run("up", "--port", 0)
        [line] = refused.stderr.splitlines()
        assert (refused.returncode, str(service.data / "keys") in line) == (1, True)
        assert service.run("keys", "rotate").returncode == 1
        assert not (service.data / "keys").exists()

        new = service.run("keys", "rotate", "--lost").stdout.strip()
        service.start()
        keys = wire.get("/v1/keys").ok()["keys"]
        assert [key["kid"] for key in keys] == [new, old["kid"]]
        ada.act(view, "resign").ok(201)
        assert verified(ada.get(at(view, "export")).body, [receipt], keys).sound


def test_a_web_process_that_starts_without_keys_stores_no_move(tmp_path, own, serve):
    first, api = serve(own.url)
    first.keyring.publish()
    ada, keys = api.sign_up(), api.get("/v1/keys").ok()
    view = ada.create("me", "bot", first_seat=0)
    (tmp_path / "keys").rename(tmp_path / "elsewhere")

    _, api = serve(own.url)
    ada = ada.through(api)
    ada.act(view, "moves", **answer(view)).problem(503, "unavailable")
    assert api.get("/health").problem(503, "unavailable")["down"] == ["keys"]
    assert (ada.view(view)["seq"], api.get("/v1/keys").ok()) == (view["seq"], keys)
    (tmp_path / "elsewhere").rename(tmp_path / "keys")
    assert ada.move(view)["seq"] == view["seq"] + 1


def test_a_damaged_key_is_named_and_the_one_in_memory_signs(tmp_path):
    keyring = Keyring(tmp_path)
    key = keyring.current
    (tmp_path / "1.key").write_text("cut")
    assert "damaged" in keyring.fault()
    assert keyring.current.id == key.id
    with pytest.raises(KeysUnusable, match="damaged"):
        Keyring(tmp_path)


def test_a_store_of_release_1_gets_no_new_key(tmp_path, redis_url):
    started(Referee(store := Store(redis_url)))
    with pytest.raises(KeysUnusable, match="missing"):
        SigningKeys(tmp_path / "keys", store)


def test_the_public_half_of_a_lost_key_is_noticed_and_backed_up(tmp_path, redis_url):
    keys = SigningKeys(tmp_path / "keys", store := Store(redis_url))
    lost = keys.rotate().jwk
    keys.publish()
    assert not keys.lacks_newest()
    (tmp_path / "keys" / "2.key").unlink()
    assert keys.lacks_newest()
    backup.back_up(store, keys, tmp_path / "backup", lambda _: None)
    store.redis.flushall()
    restore.restore(store, tmp_path / "new", tmp_path / "backup", lambda _: None)
    assert SigningKeys(tmp_path / "new", store).public() == [keys.current.jwk, lost]


def test_a_full_disk_under_the_data_folder_is_named(tmp_path, own, serve, monkeypatch):
    (tmp_path / "redis").mkdir()
    with capture_logs() as lines:
        _, api = serve(own.url)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
        assert disks.DATA_DISK_FULL in api.get("/health").ok()["causes"]
        wait_until(lambda: disks.DATA_DISK_FULL in [line["event"] for line in lines])
    psutil.Process(own.pid).kill()
    assert api.get("/health").problem(503, "unavailable")["detail"] == disks.DATA_DISK_FULL


def test_a_redis_that_cannot_write_its_files_is_named(own, serve):
    """A limit on the size of its files fails a real Redis's writes, as a full disk does."""
    _, api = serve(own.url)
    ada = api.sign_up()
    resource.prlimit(own.pid, resource.RLIMIT_FSIZE, (1, 1))
    wait_until(lambda: api.get("/health").status == 503)
    assert api.get("/health").json["detail"] == disks.REDIS_DISK_FAILS
    with capture_logs() as lines:
        ada.post("/v1/matches", **wanted("me", "open")).problem(503, "unavailable")
    assert disks.REDIS_DISK_FAILS in [line.get("cause") for line in lines]
