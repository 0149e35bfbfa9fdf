"""The commands in the manual's pages on apps and accounts."""

import pytest

from tests.manual import follow, needs

pytestmark = [pytest.mark.thorough, needs("curl", "jq")]


def test_the_page_on_apps(service, tmp_path):
    said = follow("apps.md", service, tmp_path)
    assert said.startswith(f"Open {service.url}/device and enter ")
    assert said.endswith("\nchat.example\nChatty Cho\n{}unauthenticated\n")


def test_the_page_on_accounts_and_clearing_a_password(service, wire, tmp_path):
    assert follow("accounts.md", service, tmp_path).startswith('["id","name","token"]\n')
    fay = wire.sign_up()
    fay.request("PUT", "/v1/me/password", {"password": "soon forgotten"})
    wire.post("/v1/sign-in", name=fay.name, password="soon forgotten").ok(201)
    assert service.run("player", "set", fay.name, "--clear-password").returncode == 0
    wire.post("/v1/sign-in", name=fay.name, password="soon forgotten").problem(
        401, "unauthenticated"
    )
