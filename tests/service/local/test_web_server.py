"""What gunicorn does before or around the app."""

import http.client
import json

import pytest
from structlog.testing import capture_logs

from events.problem import Problem
from service.http import problems


@pytest.mark.parametrize(
    ("path", "headers", "status", "code"),
    [
        ("/sesame" * 1000, {}, 414, "too-large"),
        ("/", {"X-Long": "sesame" * 2000}, 431, "too-large"),
        ("/", {f"X-{n}": "sesame" for n in range(101)}, 431, "too-large"),
        ("/", {"Content-Length": "sesame"}, 400, "malformed"),
    ],
    ids=["long URL", "long header", "many headers", "bad header"],
)
def test_a_request_that_never_reaches_the_app_gets_a_problem(service, path, headers, status, code):
    connection = http.client.HTTPConnection("127.0.0.1", service.port, timeout=60)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as reply:
        body = reply.read().decode()
    assert (reply.status, reply.headers["Content-Type"]) == (status, "application/problem+json")
    assert (json.loads(body)["status"], json.loads(body)["code"]) == (status, code)
    assert "sesame" not in body + service.log


def test_the_process_that_forks_has_one_thread(service):
    assert service.parts("web")[0].num_threads() == 1


def test_titles_do_not_follow_the_python_version(monkeypatch):
    for status in (413, 422):
        monkeypatch.setattr(http.HTTPStatus(status), "phrase", "Another name")
    titles = [
        problems.respond(Problem(code, "")).json["title"] for code in ("too-large", "invalid")
    ]
    assert titles == ["Request Entity Too Large", "Unprocessable Entity"]


def test_the_text_of_a_bug_is_not_logged(app, hustings, monkeypatch):
    monkeypatch.setattr(hustings.keyring, "public", lambda: int("a hidden card"))
    with capture_logs() as lines:
        assert app.test_client().get("/v1/keys").status_code == 500
    [line] = [line for line in lines if line["event"] == "request failed"]
    assert line["error"] == "ValueError"
    assert "hidden card" not in str(line)
