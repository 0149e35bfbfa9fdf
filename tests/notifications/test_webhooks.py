"""Webhooks, sent by the real job to a server of the test's own."""

import ssl
import subprocess
import threading
from dataclasses import replace

import pytest
from standardwebhooks import Webhook

from service.settings import Settings
from tests.notifications.receiver import LOOPBACK, receiving
from tests.running import wait_until
from tests.service.client import Client, for_good
from workers.webhooks import client, store
from workers.webhooks.sender import Sender

HOOKS = "/v1/me/webhooks"
NETWORKS = Settings.from_environment({"HUSTINGS_WEBHOOK_NETWORKS": LOOPBACK}).webhook_networks
DAY_MS = 86_400_000


@pytest.fixture
def receiver(hustings, monkeypatch):
    monkeypatch.setattr(hustings, "settings", replace(hustings.settings, webhook_networks=NETWORKS))
    with receiving() as server:
        yield server


def send(hustings, networks=NETWORKS):
    Sender(hustings.store, hustings.accounts.names, networks).send_due(threading.Event())


def tell(hustings, player, *texts):
    for text in texts:
        hustings.notifications.about_account(player.id, text)


def texts(receiver):
    return [each.json["text"] for each in receiver.received]


def tries(player, hook):
    return player.items(f"{HOOKS}/{hook['id']}/deliveries")


def test_later_notifications_arrive_signed_and_in_order(hustings, receiver, ada):
    tell(hustings, ada, "Before")
    hook = ada.post(HOOKS, url=receiver.url).ok(201)
    tell(hustings, ada, "One", "Two")
    send(hustings)
    bodies = [Webhook(hook["secret"]).verify(each.body, each.headers) for each in receiver.received]
    player = {"player": {"id": ada.id, "name": "Ada"}}
    assert bodies == [each | player for each in ada.items("/v1/me/notifications")[1:]]
    assert [each["status"] for each in tries(ada, hook)] == [200, 200]
    assert ada.items(HOOKS) == [{name: hook[name] for name in hook if name != "secret"}]
    assert not hustings.webhooks.backlog().due


def test_only_the_chosen_types_are_sent(hustings, receiver, ada, ben):
    ada.post(HOOKS, url=receiver.url, types=["invitation"]).ok(201)
    tell(hustings, ada, *["Noise"] * 60)
    ben.create("me", ada)
    hustings.notifier.catch_up()
    send(hustings)
    assert [each.json["type"] for each in receiver.received] == ["invitation"]


def test_a_failure_is_retried_after_growing_pauses(hustings, clock, receiver, ada):
    hook = ada.post(HOOKS, url=receiver.url).ok(201)
    receiver.statuses += [500, 307, 404]
    tell(hustings, ada, "One", "Two")
    send(hustings)
    for pause_ms in (1000, 2000, 4000):
        clock.ms += pause_ms - 1
        assert hustings.webhooks.backlog() == (0, 1)
        clock.ms += 1
        send(hustings)
    assert texts(receiver) == ["One"] * 4 + ["Two"]
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 2
    assert {each.path for each in receiver.received} == {"/"}
    assert [each["status"] for each in tries(ada, hook)] == [200, 200, 404, 307, 500]


@pytest.mark.parametrize("statuses", [[410], [500] * 10])
def test_it_is_switched_off_with_a_notice(hustings, clock, receiver, ada, statuses):
    hook = ada.post(HOOKS, url=receiver.url).ok(201)
    receiver.statuses += statuses
    tell(hustings, ada, "One")
    for _ in statuses:
        assert ada.get(f"{HOOKS}/{hook['id']}").ok()["status"] == "on"
        send(hustings)
        clock.ms += DAY_MS // 9
    assert ada.get(f"{HOOKS}/{hook['id']}").ok()["status"] == "off"
    assert f"{hook['id']} is switched off" in ada.items("/v1/me/notifications")[-1]["text"]
    tell(hustings, ada, "Two")
    send(hustings)
    assert texts(receiver) == ["One"] * len(statuses)
    assert hustings.webhooks.backlog() == (0, 0)


def test_what_a_dead_worker_had_leased_is_sent_later(hustings, clock, receiver, ada):
    ada.post(HOOKS, url=receiver.url).ok(201)
    tell(hustings, ada, "One")
    [lease] = hustings.webhooks.lease(16)
    stale = hustings.webhooks.get(ada.id, lease.webhook_id)
    send(hustings)
    assert texts(receiver) == []
    clock.ms += store.LEASE_MS
    send(hustings)
    hustings.webhooks.release(lease, stale)
    send(hustings)
    assert texts(receiver) == ["One"]


def test_a_receiver_that_hangs_delays_no_other(hustings, receiver, ada, ben):
    ada.post(HOOKS, url=f"{receiver.url}/hang").ok(201)
    hook = ben.post(HOOKS, url=receiver.url).ok(201)
    tell(hustings, ada, "Stuck")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(client, "TIMEOUT_SECONDS", 600)
        (job := threading.Thread(target=send, args=[hustings])).start()
        wait_until(lambda: receiver.received)
        tell(hustings, ben, "One", "Two")
        wait_until(lambda: len(tries(ben, hook)) == 2)
    assert ada.request("DELETE", f"{HOOKS}/{ada.items(HOOKS)[0]['id']}").status == 204
    receiver.closing.set()
    job.join()
    assert texts(receiver) == ["Stuck", "One", "Two"]


@pytest.mark.parametrize(
    ("path", "seconds", "outcome"),
    [("/hang", 0.05, "no reply"), ("/huge-header", 60, "too large"), ("/endless", 60, "200")],
)
def test_a_reply_is_bounded(hustings, clock, receiver, ada, monkeypatch, path, seconds, outcome):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", seconds)
    hook = ada.post(HOOKS, url=receiver.url + path).ok(201)
    tell(hustings, ada, "One")
    send(hustings)
    [tried] = tries(ada, hook)
    assert outcome in str(tried["error"] or tried["status"])


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_address_is_checked_as_it_is_connected_to(hustings, clock, receiver, ada, host):
    hook = ada.post(HOOKS, url=f"http://{host}:{receiver.server_port}").ok(201)
    tell(hustings, ada, "One")
    send(hustings, networks=())
    assert texts(receiver) == []
    assert "not a public one" in tries(ada, hook)[0]["error"]
    clock.ms += 1000
    send(hustings)
    assert texts(receiver) == ["One"]


def test_an_unknown_certificate_is_refused(hustings, clock, receiver, ada, tmp_path):
    pem = tmp_path / "own.pem"
    making = "req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1 -keyout - -out -"
    pem.write_bytes(subprocess.check_output(["openssl", *making.split()]))
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    with receiving(tls) as impostor:
        hook = ada.post(HOOKS, url=impostor.url).ok(201)
        tell(hustings, ada, "One")
        send(hustings)
    assert impostor.received == []
    assert "certificate" in tries(ada, hook)[0]["error"]


def test_an_app_has_only_its_own_which_end_with_its_token(hustings, receiver, ada, ben):
    own = ada.post(HOOKS, url=f"{receiver.url}/own").ok(201)
    token = ada.post("/v1/me/tokens", scope="delegate").ok(201)
    app = Client(ada.send, token=token["token"])
    apps = app.post(HOOKS, url=f"{receiver.url}/app").ok(201)
    assert [each["id"] for each in app.items(HOOKS)] == [apps["id"]]
    assert {each["id"] for each in ada.items(HOOKS)} == {own["id"], apps["id"]}
    for stranger in (app, ben):
        stranger.request("DELETE", f"{HOOKS}/{own['id']}").problem(404, "not-found")
        stranger.get(f"{HOOKS}/{own['id']}/deliveries").problem(404, "not-found")
    tell(hustings, ada, "One")
    assert ada.request("DELETE", f"/v1/me/tokens/{token['id']}").status == 204
    send(hustings)
    assert {each.path for each in receiver.received} == {"/own"}
    assert ada.request("DELETE", f"{HOOKS}/{own['id']}").status == 204
    assert [*hustings.store.redis.scan_iter("webhooks*")] == []
    assert [*hustings.store.redis.scan_iter("deliveries*")] == []


def test_bad_requests_and_the_quota(hustings, ada, monkeypatch):
    url = "https://example.org/never-sent"
    assert ada.post(HOOKS, url="https://127.0.0.1/").wrong_fields() == {"url"}
    assert ada.post(HOOKS, url=url, types=["move"]).wrong_fields() == {"types.0"}
    assert ada.post(HOOKS, url=url, types=[]).wrong_fields() == {"types"}
    monkeypatch.setattr(hustings.limits, "quota", lambda _: 1)
    ada.post(HOOKS, url=url).ok(201)
    for_good(ada.post(HOOKS, url=url))
