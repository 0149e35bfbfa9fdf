import json
import os
import socket

import pytest
import requests

from tests.running import Running, is_alive, wait_until, wait_until_gone


def healthy(service):
    return requests.get(f"{service.url}/health", timeout=30).json()["status"] == "ok"


def name_of(service, token):
    headers = {"Authorization": f"Bearer {token}"}
    return requests.get(f"{service.url}/v1/me", headers=headers, timeout=30).json()["name"]


def test_it_says_where_it_is_and_what_to_try(service):
    assert service.output.startswith(f"ready on {service.url}\n")
    [address] = [line.split()[1] for line in service.output.splitlines() if "curl" in line]
    assert requests.get(address, timeout=30).status_code == 200


def test_only_the_bots_give_way(service):
    wait_until(lambda: all(bots.nice() > os.nice(0) for bots in service.parts("bots")))
    assert len(service.parts("bots")) == 2
    assert [timeouts.nice() for timeouts in service.parts("timeouts")] == [os.nice(0)]


def test_a_malformed_header_does_not_reach_the_log(service):
    with socket.create_connection(("127.0.0.1", service.port)) as connection:
        connection.sendall(b"GET /v1/me HTTP/1.1\r\nAuthorization Bearer sesame\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert "sesame" not in service.log


@pytest.mark.thorough
def test_it_outlives_its_parts_and_leaves_nothing_behind_however_it_ends(tmp_path):
    """One test, because each start of the service costs seconds."""
    with Running(tmp_path, env={"HUSTINGS_WEB_WORKERS": "1", "HUSTINGS_BOT_WORKERS": "1"}) as up:
        token = json.loads(up.run("player", "add", "ada").stdout)["token"]

        master, worker = up.parts("web")
        [projector] = up.parts("projector")
        master.kill()
        projector.kill()
        wait_until_gone([master, worker, projector])
        wait_until(lambda: up.parts("projector") and healthy(up))
        assert name_of(up, token) == "ada"

        for killed in ("timeouts", "workers"):
            [timeouts] = wait_until(lambda: up.parts("timeouts"))
            up.parts(killed)[0].kill()
            wait_until_gone([timeouts])
        wait_until(lambda: up.parts("timeouts") and healthy(up))

        orphans = up.processes()
        up.process.kill()
        wait_until_gone(orphans)
        up.process.wait()

        up.start()
        assert name_of(up, token) == "ada"
        everything = up.processes()
        assert up.interrupt() == 0
        assert not any(map(is_alive, everything))
        assert "Traceback" not in up.log
