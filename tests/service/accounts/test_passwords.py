"""Passwords, and signing in with one."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import gevent
import pytest
from nacl.pwhash import argon2id

from events.operations import backup, restore
from events.problem import Problem
from service.accounts import hashing
from tests.running import PATIENCE
from tests.service.client import Client, delegate_of
from tests.service.oauth.apps import App, error_of

pytestmark = pytest.mark.usefixtures("short_waits")

PASSWORD = "four score and a joker"
NEVER_RESETS = 999_999


@pytest.fixture
def cheap(monkeypatch):
    """Hashes take a millisecond."""
    monkeypatch.setattr(argon2id, "MEMLIMIT_INTERACTIVE", argon2id.MEMLIMIT_MIN)


def set_password(player, password=PASSWORD, **more):
    return player.request("PUT", "/v1/me/password", {"password": password, **more})


def sign_in(api, name="Ada", password=PASSWORD):
    return api.post("/v1/sign-in", name=name, password=password)


def test_a_password_gives_a_new_token_and_only_its_hash_is_stored(hustings, api, ada):
    assert not ada.get("/v1/me").ok()["has_password"]
    assert set_password(ada, "cr\u00e8me br\u00fbl\u00e9e").status == 204
    again = Client(api.send, **sign_in(api, " aDA ", "cre\u0300me bru\u0302le\u0301e").ok(201))
    assert (again.id, again.name) == (ada.id, "Ada")
    assert again.token != ada.token
    assert again.get("/v1/me").ok()["has_password"]
    stored = hustings.store.redis.hget(f"player:{{{ada.id}}}", "password")
    assert stored.startswith(b"$argon2id$v=19$m=65536,t=2,")


def test_every_failure_to_sign_in_reads_the_same(cheap, api, ada, ben):
    set_password(ada)
    tries = [("Ada", "not this"), ("Ada", ""), ("Ben", ""), ("Nobody", PASSWORD)]
    tries += [("\u0410da", PASSWORD), (ada.id, PASSWORD)]
    assert (
        len({sign_in(api, *each).problem(401, "unauthenticated")["detail"] for each in tries}) == 1
    )


def test_changing_a_password_needs_the_current_one(cheap, api, ada):
    assert set_password(ada, "short").wrong_fields() == {"password"}
    set_password(ada)
    assert set_password(ada, "another one").wrong_fields() == {"current"}
    set_password(ada, "another one", current="a guess").problem(403, "forbidden")
    assert set_password(ada, "another one", current=PASSWORD).status == 204
    sign_in(api).problem(401, "unauthenticated")
    sign_in(api, password="another one").ok(201)


def test_the_player_is_told_of_each_change_and_sign_in(cheap, hustings, api, ada):
    set_password(ada)
    set_password(ada, current=PASSWORD)
    sign_in(api, password="a guess")
    sign_in(api)
    hustings.passwords.clear(ada.id)
    told = ada.get("/v1/me/notifications").ok()["items"]
    for each, words in zip(told, ("was set", "was changed", "signed in", "removed"), strict=True):
        assert each["type"] == "account"
        assert words in each["text"]


def test_of_two_first_passwords_at_once_only_one_is_set(cheap, hustings, api, ada, monkeypatch):
    set_password(ada)
    with monkeypatch.context() as patch:
        patch.setattr(hustings.passwords, "require", lambda *_: b"")
        set_password(ada, "the slower one").problem(403, "forbidden")
    sign_in(api).ok(201)


def test_only_the_owner_sets_a_password(ada):
    reader = Client(ada.send, token=ada.post("/v1/me/tokens", scope="read").ok(201)["token"])
    for other in (reader, delegate_of(ada)):
        set_password(other).problem(403, "forbidden")


def test_a_cleared_password_and_a_disabled_player_do_not_sign_in(cheap, hustings, api, ada, ben):
    for player in (ada, ben):
        set_password(player)
    assert hustings.passwords.clear(ada.id)
    sign_in(api).problem(401, "unauthenticated")
    assert set_password(ada, "a fresh start").status == 204
    hustings.accounts.disable("Ben")
    sign_in(api, "Ben").problem(403, "forbidden")
    assert hustings.tokens.of(ben.id) == []


def test_wrong_passwords_are_limited_by_name_and_stop_nobody_else(cheap, limited, ada, ben):
    api = limited(wrong_password_rate=f"2/{NEVER_RESETS}")
    for player in (ada, ben):
        set_password(player)
    assert [sign_in(api).status for _ in range(3)] == [201] * 3
    assert [sign_in(api, name, "a guess").status for name in ("Ada", "ADA")] == [401] * 2
    assert sign_in(api).problem(429, "rate-limited")["retry_after"]
    sign_in(api, "Ben").ok(201)
    owner = ada.through(api)
    assert set_password(owner, current=PASSWORD).status == 204
    assert [set_password(owner, current="a guess").status for _ in range(3)] == [403, 403, 429]


def test_tries_are_limited_by_address(cheap, limited):
    api = limited(sign_in_rate=f"2/{NEVER_RESETS}")
    assert [sign_in(api, name).status for name in "ABC"] == [401, 401, 429]


def test_no_try_is_taken_while_tries_cannot_be_counted(cheap, limited, ada, tmp_path):
    set_password(ada)
    api = limited(queue_url=f"unix://{tmp_path}/absent.sock")
    sign_in(api).problem(503, "unavailable")
    ada.through(api).get("/v1/me").ok()


def test_a_password_and_a_grant_survive_a_backup_and_a_code_does_not(
    cheap, hustings, api, ada, tmp_path
):
    set_password(ada)
    chat = App(api)
    granted, code = chat.granted_by(ada), chat.told_by(ada)["code"]
    granted.get("/v1/me").ok()
    [before] = [each for each in ada.items("/v1/me/tokens") if each["app"]]
    backup.back_up(hustings.store, hustings.keyring, tmp_path / "backup", lambda _: None)
    hustings.store.redis.flushall()
    restore.restore(hustings.store, tmp_path / "keys", tmp_path / "backup", lambda _: None)

    sign_in(api).ok(201)
    assert before["last_used_at"]
    assert before in ada.items("/v1/me/tokens")
    assert error_of(chat.exchange(code)) == "invalid_grant"


def test_at_the_quota_signing_in_retires_the_token_used_least_recently(
    cheap, limited, hustings, ada, monkeypatch
):
    # The uses are in another web process, which saves them while the sign-in waits.
    waiting = SimpleNamespace(sleep=lambda _: hustings.tokens.save_uses())
    monkeypatch.setattr("service.accounts.sign_in.time", waiting)
    api = limited(tokens=3)
    set_password(ada)
    for name in ("idle", "busy"):
        made = ada.post("/v1/me/tokens", name=name).ok(201)
    Client(ada.send, token=made["token"]).get("/v1/me").ok()
    ada.get("/v1/me").ok()
    sign_in(api).ok(201)
    assert {each["name"] for each in ada.items("/v1/me/tokens")} == {"first", "busy", "sign-in"}


def test_other_greenlets_run_while_a_password_is_hashed(monkeypatch):
    other_ran = threading.Event()
    monkeypatch.setattr(argon2id, "str", lambda *_: other_ran.wait(PATIENCE))
    gevent.spawn(other_ran.set)
    assert hashing.Hasher().hash(PASSWORD) is True


def test_hashes_beyond_the_bound_are_refused(monkeypatch):
    started, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(hashing, "MOST_WAITING", 1)
    monkeypatch.setattr(argon2id, "str", lambda *_: started.set() or finish.wait(PATIENCE))
    hasher = hashing.Hasher()
    with ThreadPoolExecutor() as threads:
        first = threads.submit(hasher.hash, PASSWORD)
        assert started.wait(PATIENCE)
        with pytest.raises(Problem, match="Too many"):
            hasher.hash(PASSWORD)
        finish.set()
    assert first.result()
    assert hasher.hash(PASSWORD)
