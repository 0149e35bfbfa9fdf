"""What an operator can mend gets one line, and no traceback."""

import socket

import pytest

from tests.running import refusal


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in refusal("up", "--port", port, "--data", tmp_path)


def test_a_second_up_on_the_same_folder(service):
    line = refusal("up", "--port", service.port, "--data", service.data)
    assert f"already running on {service.data}" in line


@pytest.mark.thorough
@pytest.mark.parametrize("variable", ["REDIS_URL", "HUSTINGS_QUEUE_URL"])
def test_an_unreachable_redis(tmp_path, redis_url, variable):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        env = {"REDIS_URL": redis_url, variable: f"redis://:sesame@{address}"}
        line = refusal("up", "--port", 0, "--data", tmp_path, **env)
    assert address in line
    assert "sesame" not in line


def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    data = tmp_path / "file" / "data"
    assert f"Cannot write to {data}" in refusal("up", "--port", 0, "--data", data)


def test_a_bad_setting(tmp_path):
    line = refusal("work", "--data", tmp_path, HUSTINGS_BOT_WORKERS="many")
    assert "HUSTINGS_BOT_WORKERS must be a whole number" in line


def test_a_name_that_is_refused(service):
    assert "name" in refusal("player", "add", "", "--data", service.data).lower()
