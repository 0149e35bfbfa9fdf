"""The consent page, and signing in with a password."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.service.client import Client
from tests.service.oauth.apps import App

pytestmark = pytest.mark.thorough

PASSWORD = "four score and a joker"


@pytest.fixture
def own_site(service):
    """The URL of an app's page on loopback. It tries to show the service in a frame."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            frame = f'<iframe src="{service.url}/device"></iframe>' * (self.path == "/framing")
            self.wfile.write(f"<h1>The app</h1>{frame}".encode())

    # A browser may open a connection that it never uses, which would hold up a single thread.
    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_a_newcomer_signs_up_and_allows_an_app_that_cannot_frame_the_page(
    service, visit, wire, own_site
):
    chat, back = App(wire), f"{own_site}/back"
    fay = visit(f"{service.url}/authorize?{chat.query(scope='read')}")
    expect(fay.page.locator(".host")).to_have_text("chat.example")
    fay.sees("see your matches?").inspect("consent-signed-out")

    fay.open(f"{service.url}/authorize?{chat.query(redirect_uri=back)}").sees("only a claim")
    expect(fay.page.locator(".host")).to_contain_text(urlsplit(back).netloc)
    fay.click("I am new").fill("Name", "Fay <b>Ford").fill("Password", PASSWORD).click("Sign up")
    fay.sees("Signed in as Fay <b>Ford").inspect("consent-loopback").click("Allow")
    fay.page.wait_for_url(f"{back}?*")
    told = dict(parse_qsl(urlsplit(fay.page.url).query))
    assert told["state"] == "a b&c"
    token = chat.exchange(told["code"], redirect_uri=back).ok()["access_token"]
    assert Client(wire.send, token=token).get("/v1/me").ok()["has_password"]

    fay.open(f"{service.url}/authorize?{chat.query(redirect_uri='https://other.example/')}")
    fay.sees("request is faulty").inspect("consent-faulty")
    fay.expects_error("status of 4")

    fay.open(f"{own_site}/framing")
    expect(fay.page.frame_locator("iframe").locator("#app")).to_have_count(0)
    fay.expects_error("frame-ancestors")
    fay.expects_error(f"a request for {own_site}")


def test_a_player_sets_a_password_and_answers_devices_from_another_browser(visit, wire):
    gus, chat = wire.sign_up("Gus Grant"), App(wire)
    home = visit("me", gus).fill("New password", PASSWORD).click("Set it").sees("is saved")

    allowed, denied = chat.start_device(), chat.start_device()
    away = visit(allowed["verification_uri"]).inspect("device-code")
    away.fill("The code", allowed["user_code"].lower()).click("Go on").sees("only a claim")
    away.fill("Name", "gus grant").fill("Password", "a guess").click("Sign in").sees("do not match")
    away.expects_error("status of 401")
    away.fill("Password", PASSWORD).click("Sign in").sees("Signed in as Gus Grant")
    away.inspect("consent-device").click("Allow").sees("is connected")
    app = Client(wire.send, token=chat.poll(allowed).ok()["access_token"])
    away.open(denied["verification_uri_complete"]).click("Deny").sees("was denied")
    assert chat.poll(denied).ok(400)["error"] == "access_denied"

    home.page.reload()
    home.sees("chat.example").inspect("account-with-app")
    line = home.page.get_by_role("listitem").filter(has_text="chat.example")
    line.get_by_role("button", name="Revoke").click()
    home.confirm("Revoke")
    expect(line).to_have_count(0)
    app.get("/v1/me").problem(401, "unauthenticated")
    home.click("Sign out").sees("Play the bots")
    gus.get("/v1/me").problem(401, "unauthenticated")
