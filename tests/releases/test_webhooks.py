"""A webhook that a release stored is still delivered, signed with the secret that it was given."""

import json
import threading
from ipaddress import ip_network

import pytest
from standardwebhooks import Webhook

from events.operations import backup_file, restore
from tests.notifications.receiver import LOOPBACK, receiving
from tests.releases import frozen
from tests.releases.opened import SOON
from workers.notifications.keys import webhooks_key
from workers.webhooks.sender import Sender


def stored_webhooks(backup):
    """Returns each webhook by its id, as the release wrote it."""
    records = (each for each in backup_file.read(backup) if "webhooks" in each.get("key", ""))
    return {id_: json.loads(text) for each in records for id_, text in each.get("hash", {}).items()}


@pytest.mark.parametrize("release", frozen.RELEASES[1:], ids=lambda release: release.name)
def test_a_delivery_is_signed_with_the_stored_secret(release, hustings, clock, tmp_path):
    kept, backup = frozen.read(release, "kept.json"), release / "hustings.backup"
    clock.ms = 1000 * (kept["frozen_at"] + SOON)
    restore.restore(hustings.store, tmp_path / "keys", backup, lambda _: None)
    redis, webhooks = hustings.store.redis, stored_webhooks(backup)
    with receiving() as receiver:
        # The frozen addresses have a port that may now be anybody's.
        for id_, each in webhooks.items():
            key = webhooks_key(each["player"])
            moved = redis.hget(key, id_).decode().replace(each["url"], f"{receiver.url}/{id_}")
            redis.hset(key, id_, moved)
        failing = webhooks[kept["webhooks"]["failing"]]
        hustings.notifications.about_account(failing["player"], "Still there?")
        sender = Sender(hustings.store, hustings.accounts.names, [ip_network(LOOPBACK)])
        sender.send_due(threading.Event())

    sent = [each for each in receiver.received if each.path == f"/{failing['id']}"]
    bodies = [Webhook(failing["secret"]).verify(each.body, each.headers) for each in sent]
    assert bodies[-1]["text"] == "Still there?"
