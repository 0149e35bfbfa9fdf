"""A deletion is finished though every process is killed in the middle of it."""

import pytest

from events.store import Store
from service.local.own_redis import OwnRedis
from tests.exports import verified
from tests.running import ONE_OF_EACH, Running, wait_until
from tests.service.client import at, over_the_wire
from workers.clean_up_queue import CleanUpQueue

pytestmark = pytest.mark.thorough


def test_a_deletion_survives_a_kill_of_everything(tmp_path):
    with Running(tmp_path, ONE_OF_EACH | {"HUSTINGS_ARCHIVE_AFTER": "0"}) as service:
        api = over_the_wire(service.url)
        ada, ben = api.sign_up("Ada"), api.sign_up("Ben")
        matches = [ada.start(ben) for _ in range(40)]
        for number, match in enumerate(matches):
            ada.act(match, "messages", text="Forget me").ok(201)
            if number % 2:
                ben.act(match, "resign").ok(201)
        tasks = CleanUpQueue(Store(OwnRedis(service.data).url)).retries

        assert ada.request("DELETE", "/v1/me").status == 204
        service.kill()
        with OwnRedis(service.data).running():
            assert tasks.items()
        service.start()

        def erased(match):
            return ben.items(at(match, "messages"))[0]["text"] == ""

        wait_until(lambda: all(map(erased, matches)))
        keys = api.get("/v1/keys").ok()["keys"]
        for number, match in enumerate(matches):
            assert verified(api.get(at(match, "export")).body, [], keys).sound
            assert ben.view(match)["result"]["winners"] == [0 if number % 2 else 1]
        assert not tasks.count_set_aside()
